"""A third frozen desk, with a scan, contributions, a corrected mailing, a host and a change log."""

import shutil
from pathlib import Path

import pytest

from tests.desks import TestDesk
from tests.pdfs import pdf_text
from tests.workbench.visits import Client, opened


@pytest.fixture
def frozen(tmp_path, shop):
    source = Path(__file__).parent / "format-1-mailed"
    return TestDesk(shutil.copytree(source, tmp_path / "desk"), shop)


def test_its_register_and_its_list(frozen):
    assert frozen.problems() == []
    assert [(g["number"], g["nickname"], g["status"]) for g in frozen.json("games")["games"]] == [
        ("1987Auu01", None, "finished"),
        ("1988Auu01", "Birch", "finished"),
    ]
    # 4, 3 and 0 centres share 100 as 16, 9 and 0 of 25; then 1, 2 and 5 as 1, 4 and 25 of 30.
    # The means are (64 + 3.33) / 2, (36 + 13.33) / 2 and (0 + 83.33) / 2.
    assert [(p["name"], p["rating"]) for p in frozen.json("ratings", "squares")["players"]] == [
        ("Player C", "41.67"),
        ("Player A", "33.67"),
        ("Player B", "24.67"),
    ]


@pytest.mark.slow
def test_its_issue_its_scan_and_its_archive(frozen):
    before = frozen.snapshot()
    frozen.run("build")
    released = pdf_text(frozen.root / "out/print/third-3.pdf")
    for words in ("Lines seldom hold.", "Unless someone blinks.", "The guest has the floor."):
        assert words in released
    # The scan does not show Gibraltar: that was typed among its kept words.
    searched = b"".join(frozen.snapshot("out/site/search/scans").values())
    assert (b"Zeppelin" in searched, b"Gibraltar" in searched) == (True, True)
    assert "On Stalemates" in frozen.read("out/site/players/writer-one.html")
    assert {file: frozen.snapshot()[file] for file in before} == before


@pytest.mark.slow
def test_it_remembers_who_has_which_edition_and_what_its_host_has(frozen):
    frozen.write("private/smtp.yaml", "host: smtp.example.org\n")
    # The first edition reached both, and the corrected one only Reader Two.
    plan = frozen.json("send", "third", 3, "--dry-run")
    assert (plan["sent_before"], plan["waiting"]) == (["two@example.org"], ["three@example.org"])
    with opened(frozen) as open_desk:
        assert "It is on your web host" in Client(open_desk).get("/press/third/3").text


def test_it_remembers_its_charges_and_its_columns(frozen):
    assert frozen.json("charge", "third", 3)["entries"] == []
    # 2.00 less 0.50 for paper; 1.00, and a payment of 3.00, each less 0.20 for e-mail.
    balances = {r["reader"]: r["balance"] for r in frozen.json("balances")["readers"]}
    assert balances == {"Reader One": "1.50", "Reader Two": "0.80", "Reader Three": "2.80"}
    [finish] = frozen.json("import", frozen.root / "private/history.csv")["finishes"]
    assert [str(row["final"]) for row in finish["positions"].values()] == ["4", "3", "0"]


def test_its_change_log_gives_back_a_section_and_its_spares_an_edition(frozen):
    edition = frozen.read("issues/third/3.edition.json")
    (frozen.root / "issues/third/3.edition.json").unlink()
    assert frozen.codes() == ["lost-edition"]
    frozen.run("recover")
    assert frozen.read("issues/third/3.edition.json") == edition
    # Change 17 took the apology out, and 18 made the post cheap.
    frozen.run("restore", 17)
    assert frozen.read("issues/third/4.yaml") == (
        "date: July 1989\nsections:\n"
        "  - title: Apology\n    text: We are late again.\n"
        "  - title: Prices\n    text: The post is cheap.\n"
    )
