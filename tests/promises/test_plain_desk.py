"""A desk of format 1 opens whole. The frozen desk never changes."""

import shutil
from pathlib import Path

import pytest

from tests.desks import TestDesk
from tests.pdfs import pdf_text

HERE = Path(__file__).parent


@pytest.fixture
def frozen(tmp_path, shop):
    return TestDesk(shutil.copytree(HERE / "format-1", tmp_path / "desk"), shop)


def test_the_register_of_a_format_1_desk(frozen):
    assert frozen.problems() == []
    assert [
        (g["number"], g["variant"], g["gm"], g["status"]) for g in frozen.json("games")["games"]
    ] == [
        ("1980Aje", "Dual Space", None, "finished"),
        ("1985Auu01", "Pairs", None, "finished"),
        ("1989Brb32", "Gunboat", "Host One", "finished"),
        ("1989Crb32", "Gunboat", "Host Two", "running"),
        ("1989Duu01", "Pairs", None, "running"),
        ("1989Erb32", "Gunboat", None, "void"),
    ]
    assert frozen.json("start", "Pairs", "--year", 1989)["number"] == "1989Fuu01"


def test_its_ratings(frozen):
    def rated(name):
        return [(p["name"], p["rating"]) for p in frozen.json("ratings", name)["players"]]

    # A has 6 and 3, C has 3 and 1, D has 4 as a standby, and B has 0 twice.
    assert rated("vprs") == [
        ("Player A", "1.80"),
        ("The Sultan", "0.80"),
        ("Player D", "0.40"),
        ("Player B", "0.00"),
    ]
    assert rated("calhamer") == [
        ("Player A", "1.500"),
        ("The Sultan", "0.500"),
        ("Player B", "0.000"),
    ]


@pytest.mark.slow
def test_its_issues_and_its_post_room(frozen):
    before = frozen.snapshot()
    frozen.run("build")
    released = pdf_text(frozen.root / "out/print/old-2.pdf")
    for words in (
        "II. Another",
        "North Player A 5 18 WINS",
        "0.60 The Sultan",
        "Nor North",
        "COSTS $0.50",
        "Own theme of Old Zine #2.",
    ):
        assert words in released
    assert "is that of 1985Auu01" in frozen.read("out/text/old-3.txt")
    frozen.run("mail", "old", 3)
    frozen.run("charge", "old", 2)
    assert "two@example.org" not in frozen.run("send", "old", 2, "--dry-run").stdout
    assert all(f in frozen.run("balances").stdout for f in ("$1.50", "$4.50"))
    assert {file: frozen.snapshot()[file] for file in before} == before
