"""Printed tables, laid out as Overby's and Hyatt's were, become reprints."""

import io
from decimal import Decimal

import openpyxl
import pytest

from tests.desks import finish
from zinepress.files.grids import Naming
from zinepress.importers.reprint.tables import read_reprint

OVERBY = """\
- #8 (1985): 82M, 83I/part [83J not rated]
- #11 (1986): 82N
[84H temporarily unrated]

August 1, 1989: games through Zed #18
295 players are recorded; 241 active (since 1985).

Board One: The Youngstown Board [#1-10]

11.20\tRuss Rusnak (2W)\t2\t87
4.63\tLee Kendter Sr. (2W)\t6+1\t89

Board Two: The Woolworth Board [#11-15]

2.65\tRonald J. Brown\t5\t88
2.40\tAndy Lischett (1W)\t0+2\t87

17 other players are rated 1.00 or higher; 98 have fractional ratings;
76 have a 0.00 rating; 54 are inactive.
"""
OVERBYS_ROWS = """\
players:
  - {name: Russ Rusnak, rating: 11.20, wins: 2, games: 2, last_year: 1987}
  - {name: Lee Kendter Sr., rating: 4.63, wins: 2, games: 6, standbys: 1, last_year: 1989}
  - {name: Ronald J. Brown, rating: 2.65, games: 5, last_year: 1988}
  - {name: Andy Lischett, rating: 2.40, wins: 1, games: 0, standbys: 2, last_year: 1987}
"""
HYATT = """\
PLAYER RANKING:

NAME OF PLAYER\tGAMES PLAYED\tPOINTS\tGAME AVERAGE
Karl Schuetz\t3\t7.31\t2.655
Lee Kendter, Jr\t2\t3.45\t1.725

POSITION RANKING AFTER 5 COMPLETED GAMES:

OTTOMAN\t10.84\t2,168
SPAIN\t3.62\t0,724
"""
HYATTS_FILE = """\
source: Zed 1
players:
  - {name: Karl Schuetz, games: 3, points: 7.31, average: 2.655}
  - {name: Lee Kendter Jr., games: 2, points: 3.45, average: 1.725}
positions:
  - {name: Ottoman, games: 5, points: 10.84, average: 2.168}
  - {name: Spain, games: 5, points: 3.62, average: 0.724}
"""
FILE = "ratings/reprints/old.yaml"


def paste(desk, table, *options, status=0):
    arguments = ("import-reprint", "-", "old", "--source", "Zed 1", *options)
    return desk.run(*arguments, stdin=table, status=status).output


@pytest.mark.parametrize("gap", ["\t", "   ", " ", "\xa0 "])
def test_overbys_layout(desk, gap):
    said = paste(desk, OVERBY.replace("\t", gap))
    assert desk.read(FILE) == (
        "source: Zed 1\ncensus: {recorded: 295, active: 241, one_or_higher: 17, fractional: 98, "
        f"zero: 76, inactive: 54}}\n{OVERBYS_ROWS}coverage:\n"
        "  - {issue: 8, year: 1985, unrated: 1983J, rated: 1982M, in_part: 1983I}\n"
        "  - {issue: 11, year: 1986, rated: 1982N, not_yet: 1984H}\n"
    )
    assert "5: August 1, 1989" in said
    assert desk.problems() == []


@pytest.mark.parametrize("gap", ["\t", "  ", ";"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_hyatts_layout(desk, gap, encoding):
    said = paste(desk, HYATT.replace("\t", gap).replace("\n", "\r\n").encode(encoding))
    assert desk.read(FILE) == HYATTS_FILE
    assert "7.31 over 3 games is 2.437" in " ".join(said.split())


SHEET = [
    ["Rank", "Player", "Year", "Wins", "Games", "Standbys", "Rating", "Town"],
    [1, "Russ Rusnak", 1987, 2, 2, None, 11.2, "Here"],
    [2, "Lee Kendter Sr.", 89, 2, 6, 1, 4.63],
    [3, "Ronald J. Brown", 88, None, 5, None, 2.65],
    [4, "Andy Lischett", 87, 1, 0, 2, 2.4],
]


def test_a_csv_file_with_heads(desk):
    table = "\n".join(",".join("" if c is None else str(c) for c in row) for row in SHEET)
    assert "8 (Town)" in paste(desk, table)
    assert desk.read(FILE) == f"source: Zed 1\n{OVERBYS_ROWS}"


def test_a_workbook_with_a_sheet_of_positions(desk):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in SHEET:
        book.active.append(row)
    positions = book.create_sheet("Positions")
    for row in (["Name", "Games", "Points"], ["Spain", 5, 3.62]):
        positions.append(row)
    book.save(saved)
    path = desk.write("private/table.xlsx", saved.getvalue())
    answer = desk.json("import-reprint", path, "old", "--source", "Zed 1")
    assert (answer["positions"], answer["written"]) == (["Spain"], [FILE])
    assert OVERBYS_ROWS in desk.read(FILE)


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        (OVERBY.replace("2.65", "2.6S"), 15, "2.6S is not a figure"),
        (OVERBY.replace("\t5\t88", ""), 15, "its figures do not fit"),
        (OVERBY.replace("Ronald J. Brown", "RUSS RUSNAK"), 15, "already has a row, on line 10"),
        (OVERBY.replace("82N", "8N"), 2, "not a Miller number"),
        (HYATT.replace("7.31", "7.3l"), 4, "7.3l is not a figure"),
        (HYATT.replace(" AFTER 5 COMPLETED GAMES", ""), 9, "[unnamed-columns]"),
        (HYATT + "THE PLAYERS:\nAnother One\t1\t0.24\t0.24", 12, "one list at a time"),
        ("Name\tRating\nSome One\t1,234", 2, "may be 1234 or 1.234"),
        ("Name\tRating\tGames\nSome One\t\t2", 2, "either a rating"),
        ("Dear Sir,\nNothing here.", 1, "No table of ratings"),
        ("", 1, "No table of ratings"),
    ],
)
def test_a_row_at_fault_stops_the_import(desk, table, line, words):
    before = desk.snapshot()
    said = paste(desk, table, status=1)
    assert f"(paste):{line}: error" in said
    assert words in said
    assert desk.snapshot() == before


def test_a_preview_writes_nothing_and_warns_at_the_tables_own_line(desk):
    desk.issue(1, {"finishes": [finish(Austria={"players": "Russ Rusnack"})]})
    before = desk.snapshot()
    said = paste(desk, OVERBY, "--preview", "--continue", "vprs")
    assert "(paste):10: warning [near-name]" in said
    assert "Would write" in said
    assert desk.snapshot() == before


def test_it_starts_a_list_and_doing_so_twice_changes_nothing(desk):
    desk.issue(1, {"finishes": [finish()]})
    desk.write("ratings/vprs.yaml", b"system: vprs  # mine\r\n")
    options = ("--continue", "vprs", "--through", "zed/1")
    paste(desk, OVERBY, *options)
    after = desk.snapshot()
    assert after["ratings/vprs.yaml"] == (
        b"system: vprs  # mine\r\nstart_from: {reprint: old, through: zed/1}\r\n"
    )
    ratings = [player["rating"] for player in desk.json("ratings", "vprs")["players"]]
    assert ratings == ["11.20", "4.63", "2.65", "2.40"]
    assert "has it already" in paste(desk, OVERBY, *options)
    assert desk.snapshot() == after


def test_a_hand_edit_is_overwritten_only_when_asked(desk):
    paste(desk, HYATT)
    desk.edit(FILE, "Karl", "Carl")
    assert "A different reprint has this name" in paste(desk, HYATT, status=1)
    assert "Carl" in desk.read(FILE)
    paste(desk, HYATT, "--replace")
    assert desk.read(FILE) == HYATTS_FILE


def test_a_table_that_the_list_cannot_go_on_from_is_refused(desk):
    before = desk.snapshot()
    said = paste(desk, HYATT, "--continue", "vprs", status=1)
    assert "(paste):4: error" in said
    assert "Karl Schuetz has no rating:" in said
    assert "There is no list" in paste(desk, HYATT, "--continue", "vrps", status=1)
    assert desk.snapshot() == before


def test_a_name_may_hold_a_figure_where_wide_gaps_part_the_cells():
    table = b"Rating  Name       Games\n4.20    Dipper 42  6\n"
    [row] = read_reprint(table, "list.txt", Naming()).tables["players"]
    assert row.keys == {"name": "Dipper 42", "rating": Decimal("4.20"), "games": 6}
