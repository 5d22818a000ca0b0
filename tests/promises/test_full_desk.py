"""A second frozen desk, with departments, a cover, a bank, a history and a continued list."""

import shutil
from pathlib import Path

import pytest

from tests.desks import TestDesk
from tests.pdfs import pdf_text


@pytest.fixture
def frozen(tmp_path, shop):
    source = Path(__file__).parent / "format-1-full"
    return TestDesk(shutil.copytree(source, tmp_path / "desk"), shop)


def test_its_register_and_its_continued_list(frozen):
    assert frozen.problems() == []
    assert [(g["number"], g["status"]) for g in frozen.json("games")["games"]] == [
        ("1987Auu01", "finished"),
        ("1988Auu01", "finished"),
    ]
    # The printed list holds 1987A. In 1988A the winner gets 5, and the survivor 1.
    # 11.20 is two results of 28, so 2 * (28 + 28 + 1) / 10.
    # 6.70 is taken for twelve of 6.7, so (2 * (5 + 6.7 + 6.7) + 3 * 6.7 + 6.7) / 10.
    assert [
        (p["name"], p["rating"], p["estimated"], p["games"], p["wins"])
        for p in frozen.json("ratings", "vprs")["players"]
    ] == [("Veteran One", "11.40", False, 3, 2), ("Veteran Two", "6.36", True, 13, 5)]


@pytest.mark.slow
def test_its_issues_and_its_archive(frozen):
    before = frozen.snapshot()
    frozen.run("build")
    released = pdf_text(frozen.root / "out/print/next-2.pdf")
    for words in (
        "Summer 1989",
        "Contents",
        "by Guest Editor",
        "Orders are due in November.",
        "Editor: People play it.",
        "1 more wanted",
        "North Veteran Two 5 18",
        "I owe it all to South.",
        "6.70 Veteran Two (4W)",
        "~6.36 Veteran Two (5W)",
        "Paris supports a triple army.",
        "This issue costs $0.50.",
    ):
        assert words in released
    draft = frozen.read("out/text/next-3.txt")
    assert ("Borodino" in draft, "Waterloo" in draft) == (True, False)
    assert "Nobody missed a move." in frozen.read("out/site/games/1988A.html")
    assert "Paris supports" in frozen.read("out/site/variants/hn01.html")
    assert "Its games only" in frozen.read("out/site/next/index.html")
    assert {file: frozen.snapshot()[file] for file in before} == before


def test_it_remembers_its_history_its_charges_and_its_order(frozen):
    before = frozen.snapshot()
    assert frozen.json("charge", "next", 2)["entries"] == []
    order = frozen.json("order", "Reader One", "hn01")
    assert (order["repeat"], order["total"]) == (True, "0.70")
    # 2.00 less 0.50 and the order; 5.00 less the price abroad.
    balances = {r["reader"]: r["balance"] for r in frozen.json("balances")["readers"]}
    assert balances == {"Reader One": "0.80", "Reader Two": "3.50"}
    again = frozen.json("import", frozen.root / "private/history.csv", "--back-issues")
    assert (again["written"], again["differences"]) == ([], [])
    assert {file: frozen.snapshot()[file] for file in before} == before
    assert "No orders by telephone." in frozen.read(frozen.run("new", "next").stdout.strip())
