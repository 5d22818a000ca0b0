"""Taking variants in, one at a time and from a spreadsheet."""

from datetime import date

import pytest
from openpyxl import Workbook

VARIANTS = "registry/variants.yaml"


def variant(desk, designator):
    return desk.read_project().view.variants[designator]


def test_a_new_variant_gets_the_number_after_the_highest(bank):
    bank.write("registry/recat.yaml", "zz: {new: hn07, name: Only in the Recat}")
    rules, before = bank.write("in/Rules.MD", "Move."), bank.read(VARIANTS)
    words = ("receive", "hn", "Waterloo: 1815", "--rules", rules, "--year", 1975, "--public")
    assert "would be hn08" in bank.run(*words, "--dry-run").output
    assert bank.read(VARIANTS) == before
    bank.run(*words)
    new = variant(bank, "hn08")
    assert (new.name, new.year, new.public, new.is_held) == ("Waterloo: 1815", 1975, True, True)
    assert new.powers == () and bank.read("registry/bank/hn08.md") == "Move."
    assert bank.read(VARIANTS).startswith(before)
    assert "already, as hn08" in bank.run(*words, status=1).output


def test_a_wanted_variant_arrives(bank):
    bank.run("receive", "ts19", "--rules", bank.write("r.md", "Move."), "--designer", "A, B")
    line = 'ts19: {name: Unseen, copy: held, designer: "A, B", rules: ts19.md}  # Ask about this.'
    assert line in bank.read(VARIANTS)


def test_an_entry_for_a_gunboat_of_the_recat_keeps_its_secret(bank):
    bank.write("registry/recat.yaml", "zz: {new: rb40, name: Gunboat II, provisional: true}")
    bank.run("receive", "rb40", "--year", 1970)
    assert variant(bank, "rb40").gunboat and variant(bank, "rb40").provisional


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["hn03", "Another Name"], 1),
        (["hn03", "--rules", "other.md"], 1),
        (["hn", "New", "--map", "map.png"], 1),
        (["hn"], 1),
        (["jj", "New"], 2),
        (["hn", "New", "--year", "soon"], 2),
    ],
)
def test_a_mistake_changes_nothing(bank, monkeypatch, words, status):
    monkeypatch.chdir(bank.write("other.md", "Other rules.").parent)
    bank.write("map.png", "Not a picture.")
    before = bank.snapshot()
    bank.run("receive", *words, status=status)
    assert bank.snapshot() == before


def test_a_word_processors_file_is_refused_by_its_own_name(bank):
    words = ("receive", "hn", "New", "--rules", bank.write("in/My rules.docx", b"PK"))
    assert "My rules.docx cannot be printed" in bank.run(*words, status=1).output


def test_headings_between_the_rows_are_passed_over_with_a_warning(bank):
    sheet = bank.write("bank.csv", "number,name\nC: CHANGED BOARDS,\ncb01,Good\n")
    answer = bank.json("import-catalogue", sheet)
    assert [(p["code"], p["line"]) for p in answer["problems"]] == [("row-unread", 2)]
    assert [one["designator"] for one in answer["variants"]] == ["cb01"]


def test_a_spreadsheet_adds_and_fills_in_but_overwrites_nothing(bank):
    sheet = bank.write(
        "bank.csv",
        """
        The Bank's catalogue
        No.;Variant;Author;Year;Held?;Shelf;Centers
        hn;Unnumbered;;?;;;
        *HN04/05;Five Kings;Zoë Designer;1971;yes;3;40
        hn03;Napoleonic;;1970;;;44
        """,
    )
    answer = bank.json("import-catalogue", sheet)
    assert [(p["code"], p["line"]) for p in answer["problems"]] == [
        ("unnamed-columns", 2),
        ("catalogue-differs", 5),
    ]
    kings, old = variant(bank, "hn04"), variant(bank, "hn03")
    assert (kings.designer, kings.players, kings.centres) == ("Zoë Designer", 5, 40)
    assert kings.provisional and kings.is_held
    assert (old.year, old.centres, variant(bank, "hn05").name) == (1969, 44, "Unnumbered")
    assert bank.json("import-catalogue", sheet)["variants"] == []


def test_a_workbook_is_read_but_for_its_hidden_sheets(bank):
    book = Workbook()
    for sheet, name in ((book.active, "Old"), (book.create_sheet("Now"), "1914")):
        sheet.append(["Number", "Name", "Year"])
        sheet.append(["cb01", name, 1969])
    book.worksheets[0].sheet_state, book.active = "hidden", 1
    book.save(bank.root / "bank.xlsx")
    assert "not read" in bank.run("import-catalogue", bank.root / "bank.xlsx").output
    assert (variant(bank, "cb01").name, variant(bank, "cb01").year) == ("1914", 1969)


def test_a_workbook_may_merge_its_categories_and_give_whole_dates(bank):
    book = Workbook()
    book.active.append(["Cat.", "No.", "Name", "Designer(s)", "Date", "Held?"])
    book.active.append(["hm", 1, "Alpha", "Designer One", 1970, False])
    book.active.append([None, 2, "Beta", "Designer Two", date(1971, 5, 1), "✓"])
    book.active.merge_cells("A2:A3")
    book.save(bank.root / "bank.xlsx")
    assert bank.json("import-catalogue", bank.root / "bank.xlsx")["problems"] == []
    beta = variant(bank, "hm02")
    assert (beta.designer, beta.year, beta.is_held) == ("Designer Two", 1971, True)
    assert not variant(bank, "hm01").is_held


@pytest.mark.parametrize(
    "row", ["cb01,Twice,", "hn03,Other,", "cb02,,", "cb02,X,c.1970", "cb02,#N/A,", "7,X,", ",X,"]
)
def test_a_bad_row_is_named_and_nothing_is_added(bank, row):
    sheet = bank.write("bank.csv", f"number,name,year\ncb01,Good,1970\n{row}\n")
    before = bank.snapshot()
    (problem,) = bank.json("import-catalogue", sheet, status=1)["problems"]
    assert (problem["file"], problem["line"]) == ("bank.csv", 3)
    assert bank.snapshot() == before


def test_every_bad_cell_of_a_row_is_told_at_once(bank):
    sheet = bank.write("bank.csv", "number,name,year,sheets\ncb01,Bad,19x5,lots\n")
    (problem,) = bank.json("import-catalogue", sheet, status=1)["problems"]
    assert "19x5" in problem["message"] and "lots" in problem["message"]


def test_a_wrong_file_is_replaced_only_when_asked_and_is_kept(bank):
    old = bank.read("registry/bank/hn03.md")
    words = ("receive", "hn03", "--rules", bank.write("r.md", "Right."))
    assert "--replace" in bank.run(*words, status=1).output
    for _ in range(2):
        bank.run(*words, "--replace")
        assert variant(bank, "hn03").rules == "hn03-2.md"
    assert bank.read("registry/bank/hn03-2.md") == "Right."
    bank.run("receive", "hn03", "--rules", bank.root / "registry/bank/hn03.md", "--replace")
    assert bank.read(f"registry/bank/{variant(bank, 'hn03').rules}") == old
