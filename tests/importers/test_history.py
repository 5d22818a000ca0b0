import io

import pytest
from openpyxl import Workbook

from tests.importers.games import assert_is_the_game, joined, only, players, read, table, turned
from zinepress.importers.records import keys_of
from zinepress.model.dates import IssueDate
from zinepress.model.problems import Refusal

BY_POSITION = """\
Our games,,,,,,,,

Miller No.,Variant,GM,Issue,Date,Country,Player,Final SCs,Result,Postage
1985Ard10,Stab,Al One,7,May 1986,Austria,Player A,18,Win,3
,,,,,England,Player E (dropped F03); Player X,16,Survived
,,,,,France,Player F,0,Dropped
1985Brd10,Stab,Bo Two,8,1986-07-01,Aus,Player A,17,draw
1985Brd10,Stab,Bo Two,8,1986-07-01,Eng,Player E,17,draw
1985Brd10,Stab,Bo Two,8,1986-07-01,Fra,,-,
"""


def workbook(*sheets):
    book, stream = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(stream)
    return stream.getvalue()


def finals(found):
    return {power: keys.get("final") for power, keys in keys_of(found)["positions"].items()}


@pytest.mark.parametrize("turn", [list, turned])
@pytest.mark.parametrize("zero", ["0", ""])
@pytest.mark.parametrize("years", [["1901", "1902", "1903", "1904", "1905"], list("12345")])
def test_one_chart_either_way_round(turn, zero, years):
    rows = turn(table(zero, years))
    assert_is_the_game(only(workbook([["Heron"], [], *(["", *row] for row in rows)]), "a.xlsx"))
    assert_is_the_game(only(joined(rows, ";").encode("utf-16"), "a.csv"))
    assert_is_the_game(only(joined([[f'"{cell}"' for cell in row] for row in rows], ","), "-"))


def test_a_row_for_each_position():
    in_file = read(BY_POSITION, "h.csv")
    first, second = in_file.entries
    assert keys_of(first)["number"] == "1985Ard10"
    assert first.printing[:2] == ("7", IssueDate(1986, 5))
    assert keys_of(first)["result"] == {"win": "Austria"}
    assert finals(first) == {"Austria": 18, "England": 16, "France": 0}
    assert list(players(first).values())[1:] == [
        "Player E (dropped F03); Player X",
        "Player F (dropped)",
    ]
    assert keys_of(second)["result"] == {"draw": ["Austria", "England"]}
    assert keys_of(second)["positions"]["France"] == {"players": "???", "final": 0}
    assert in_file.unused == [(1, "Our games")]


def test_a_workbook_reads_as_its_csv_does():
    rows = [line.split(",") for line in BY_POSITION.split("\n")]
    assert read(workbook(rows), "h.xlsx").entries == read(BY_POSITION, "h.csv").entries


@pytest.mark.parametrize(
    ("heads", "cells"),
    [
        ("Austria,Austria SCs,England,England SCs,Result", "Al,18,Bo,16,Austria wins"),
        ("Aus player,Eng player,Aus centres,Eng centres,Winner", "Al,Bo,18,16,Austria"),
        ("Austria,SC,England,SC,Result,Winners", "Al,18,Bo,16,win,A"),
        ("Austria Final,England Final,Result", "Al (18),Bo (16),Won by Al"),
        (
            "player_austria,final_austria,player_england,final_england,outcome",
            "Al,18,Bo,16,Austria",
        ),
    ],
)
def test_a_row_for_each_game(heads, cells):
    found = only(f"Number,{heads}\n1985Ard10,{cells}\n", "h.csv")
    assert players(found) == {"Austria": "Al", "England": "Bo"}
    assert finals(found) == {"Austria": 18, "England": 16}
    assert keys_of(found)["result"] == {"win": "Austria"}


@pytest.mark.parametrize(
    ("cells", "result"),
    [
        ("draw,Austria; England", {"draw": ["Austria", "England"]}),
        ("2-way draw,AE", {"draw": ["Austria", "England"]}),
        ("A/E draw,", {"draw": ["Austria", "England"]}),
        ("concession,Eng", {"concession": "England"}),
        ("abandoned,", "abandoned"),
        (",", "???"),
        ("draw,", "??? draw"),
        ("win,Mars", "??? win Mars"),
    ],
)
def test_results(cells, result):
    text = f"Number,Austria,England,France,Result,Winners\n85Ard10,Al (9),Bo (9),Cy (3),{cells}"
    assert keys_of(only(text, "h.csv"))["result"] == result


def test_a_column_for_each_year():
    rows = [["Game" if n == 0 else "1985Ard10", *row] for n, row in enumerate(table(""))]
    assert_is_the_game(only(joined(rows, ","), "h.csv"))


def test_starts_come_of_running_games_and_of_start_columns():
    running, start, finish = read(
        "Number,GM,Started in,Start date,Finished in,Austria,England,Winner\n"
        "1985Ard10,Cy,3,13/02/1985,,Al,Bo,\n"
        "1985Brd10,Cy,4,1/4/1985,9,Al (drop F02) Di,Bo,England\n"
    ).entries
    assert [found.kind for found in (running, start, finish)] == ["starts", "starts", "finishes"]
    assert keys_of(start)["players"] == {"Austria": "Al", "England": "Bo"}
    assert (start.printing[:2], finish.printing.issue) == (("4", IssueDate(1985, 4, 1)), "9")


@pytest.mark.parametrize("date", ["31545", "13-May-86", "5/13/86", "1986-05-13 00:00:00"])
def test_dates_and_figures_as_programs_save_them(date):
    found = only(f"Number,Issue,Date,Power,Final\n1985Ard10,7.0,{date},Austria,18.0", "h.csv")
    assert (found.printing[:2], finals(found)) == (("7", IssueDate(1986, 5, 13)), {"Austria": 18})


def test_a_date_that_reads_two_ways_is_remarked_on():
    found = only("Number,GM,Date,Result\n1985Ard10,Cy,1/4/1986,abandoned", "h.csv")
    assert "1/4/1986" in found.remarks[0].text


def test_rows_that_disagree_are_kept_out_of_print():
    in_file = read(BY_POSITION.replace("Bo Two,8,1986-07-01,Eng", "Bo Tow,8,1986-07-01,Eng"))
    assert keys_of(in_file.entries[1])["note"].startswith("??? This game's rows disagree")


def test_an_unclosed_quote_is_refused():
    with pytest.raises(Refusal, match="never closed"):
        read(BY_POSITION.replace("Al One", '"Al One'), "h.csv")


@pytest.mark.parametrize("head", ["Result", "Winner", "Status"])
@pytest.mark.parametrize(
    "said",
    ["still running", "Still in progress", "not yet finished", "running (F1905)", "TBD", "-"],
)
def test_a_game_that_is_not_over_is_a_start(head, said):
    assert only(f"Number,GM,{head}\n1987Hzz32,Al One,{said}\n", "h.csv").kind == "starts"


def test_counts_so_far_do_not_end_a_running_game():
    rows = "Number,Power,Final,Result\n1987Hrd10,Austria,0,eliminated\n,England,9,playing\n"
    assert only(rows, "h.csv").kind == "starts"
    both = only(rows.replace("0,eliminated", "18,won"), "h.csv")
    assert keys_of(both)["note"] == '??? This game is given an end, but also as "playing".'


@pytest.mark.parametrize("number", ["1987Hzz32", "1987Hrd10"])
@pytest.mark.parametrize("head", ["Result", "Winner"])
@pytest.mark.parametrize("said", ["Unknown", "N/A", "None", "ask the GM", "No winner", "?"])
def test_words_that_name_no_power_win_nothing(number, head, said):
    found = only(f"Number,GM,{head}\n{number},Al One,{said}\n", "h.csv")
    assert keys_of(found)["result"] == f"??? {said}"


@pytest.mark.parametrize(("said", "result"), [("England", {"win": "England"}), ("E", "??? E")])
def test_a_result_may_be_the_winner_alone(said, result):
    assert keys_of(only(f"Number,GM,Result\n1987Hrd10,Al One,{said}\n"))["result"] == result


def merged_workbook(text, *merges, hidden=""):
    book, stream = Workbook(), io.BytesIO()
    old = book.create_sheet("Old")
    old.sheet_state = "hidden"
    for sheet, lines in ((book.active, text), (old, hidden)):
        for line in lines.splitlines():
            sheet.append([cell or None for cell in line.split(",")])
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("head, game", [("Number", "1987Hrd10"), ("Game", "Heron")])
def test_a_merged_cell_belongs_to_each_of_its_rows(head, game):
    text = (
        f"{head},Power,Player,Final,Result\n{game},Austria,Al One,15,draw\n"
        ",England,Bo Two (dropped F03),14,\n,,Cy Three,,\n,France,,5,survived"
    )
    found = only(merged_workbook(text, "A2:A5", "B3:B4", "D3:D4", "E2:E4", "C4:C5"), "h.xlsx")
    assert keys_of(found)["result"] == {"draw": ["Austria", "England"]}
    assert finals(found) == {"Austria": 15, "England": 14, "France": 5}
    assert list(players(found).values()) == ["Al One", "Bo Two (dropped F03); Cy Three", "Cy Three"]


def test_cells_merged_over_several_games():
    text = "Number,GM,Issue,Result,Winner\n1987Hrd10,Al One,7,win,England\n1987Ird10,,,,France"
    _, second = read(merged_workbook(text, "B2:B3", "C2:C3", "D2:D3"), "h.xlsx").entries
    assert (second.gm, second.printing.issue) == ("Al One", "7")
    assert keys_of(second)["result"] == {"win": "France"}


def test_heads_merged_over_two_rows():
    text = "Number,Power,Player,Centres,\n,,,1901,1902\n1987Hrd10,Austria,Al One,5,7"
    found = only(merged_workbook(text, "A1:A2", "B1:B2", "C1:C2", "D1:E1"), "h.xlsx")
    assert keys_of(found)["positions"] == {"Austria": {"players": "Al One", "centres": [5, 7]}}


def test_a_hidden_sheet_is_listed_and_not_read():
    text = "Number,GM,Winner\n1987Hrd10,Al One,England"
    in_file = read(merged_workbook(text, hidden=text.replace("England", "France")), "h.xlsx")
    assert [keys_of(found)["result"] for found in in_file.entries] == [{"win": "England"}]
    assert [remark.text for remark in in_file.unused] == ["The hidden sheet Old"]


def test_a_failed_formula_is_no_name():
    found = only("Number,GM,Power,Player,Final\n1987Hrd10,#REF!,Austria,#N/A,18\n", "h.csv")
    assert players(found) == {"Austria": "??? #N/A"}
    assert keys_of(found)["note"].startswith("??? #REF! is a formula that failed")


def test_a_number_typed_twice_gets_one_message_where_only_first_rows_are_numbered():
    rows = "1985Ard10,Austria,Player {},18\n,England,Player E,16\n"
    with pytest.raises(Refusal) as refused:
        read("Number,Power,Player,Final\n" + rows.format("A") + rows.format("B"), "h.csv")
    assert [(p.code, p.line) for p in refused.value.problems] == [("number-twice", 4)]
