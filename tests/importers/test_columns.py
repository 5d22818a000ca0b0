"""A column is read if its head is sure or the editor has named it, and is else asked about."""

import pytest

from tests.importers.games import keys_of
from zinepress.files.grids import Naming
from zinepress.importers.formats import read_any
from zinepress.importers.known import Known
from zinepress.importers.reprint.tables import read_reprint
from zinepress.model.problems import Refusal
from zinepress.model.registry import REGULAR_POWERS

POINTS = "Game,GM,Result,Austria,England\nNight Watch,Player G,England wins,0,12\n"
HISTORY = "Number,GM,Issue,Date,Result,Austria,England\n"
ROW = "1985{}rd10,Player G,7,May 1986,England wins,Player A,{}\n"


def games(text, **chosen):
    found = read_any(text.encode(), "(paste)", Known(naming=Naming((), chosen)))
    return [keys_of(entry) for entry in found.entries]


def finals(text, **chosen):
    (game,) = games(text, **chosen)
    return [position.get("final") for position in game["positions"].values()]


def ratings(text, chosen=None):
    rows = read_reprint(text.encode(), "(paste)", Naming((), chosen or {})).tables["players"]
    return [(row.keys["name"], float(row.keys["rating"])) for row in rows]


def test_figures_under_a_power_are_counts_only_if_he_says_so():
    assert finals(POINTS) == ["??? 0", "??? 12"]
    assert finals(POINTS, Austria="Austria Final", England="England Final") == [0, 12]


@pytest.mark.parametrize("head", ["Final", "End"])
@pytest.mark.parametrize("seasons", [("F1905", "F1910"), ("S1905M", "F1910M"), ("05", "10")])
def test_seasons_are_not_final_counts(head, seasons):
    text = "Power,Player,{},Result\nAustria,Player A,{},Eliminated\nEngland,Player E,{},Won\n"
    assert finals(text.format(head, *seasons)) == ["eliminated", "survived"]


@pytest.mark.parametrize("mark", [",", "\t", "   "])
def test_a_roster_under_a_title_loses_its_other_columns(mark):
    rows = "".join(f"1,{power},Player {power[0]},{len(power)}\n" for power in REGULAR_POWERS)
    (game,) = games(f"New game\n\nRound,Power,Player,Seed\n{rows}".replace(",", mark))
    assert game["players"] == {power: f"Player {power[0]}" for power in REGULAR_POWERS}


@pytest.mark.parametrize("mark", [",", "\t", "   "])
def test_a_column_of_a_report_is_named(mark):
    text = "England wins.\n\nPower,Who,Held\nAustria,Player A,16\nEngland,Player E,18\n"
    (game,) = games(text.replace(",", mark), Who="Player", Held="Final")
    assert game["positions"]["England"] == {"players": "Player E", "final": 18}


def test_a_table_of_players_alone_is_a_start():
    text = "Round,Power,Player Name,Player Id\n1,Austria,Player A,1\n1,England,Player E,2\n"
    assert games(text) == [{"players": {"Austria": "Player A", "England": "Player E"}}]


@pytest.mark.parametrize(
    "text",
    [
        "Number     Power    Player    Final\n1985Ard10  Austria  Player A  16\n"
        "1985Ard10  England  Player E  18\n",
        "| Number | Power | Player | Final |\n|---|---|---|--:|\n"
        "| 1985Ard10 | Austria | Player A | 16 |\n| | England | Player E | **18** |\n",
        "<table><tr><th>Number<th colspan=2>Power<th>Player<th>Final"
        "<tr><td rowspan=2>1985Ard10<td>Austria<td><td>Player A<td>16"
        "<tr><td colspan=2>England<td>Player E<td>18</table>",
    ],
)
def test_a_history_may_be_typed_drawn_or_on_a_page(text):
    (game,) = games(text)
    assert game["number"] == "1985Ard10"
    assert game["positions"]["England"] == {"players": "Player E", "final": 18}


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (games, "Tag,Land,Who,Held\n1985Ard10,Austria,Player A,16\n1985Ard10,England,Player E,18"),
        (ratings, "Handle,Country,Rating\nPlayer One,USA,16.5\nPlayer Two,UK,3.5"),
        (ratings, "Player One\t12\t3.5\t1.25\nPlayer Two\t5\t2.5\t4.75"),
    ],
)
def test_what_could_be_misread_is_asked_about(read, text):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert [(p.code, p.line) for p in refused.value.problems] == [("unnamed-columns", 1)]


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("First Name,Last Name,Rating\nPlayer,One,1650\nPlayer,Two,980", {}),
        ("Name\tRating\nPlayer One\t1,650\nPlayer Two\t980", {}),
        ("Name,Rating,Games\nPlayer One,1650.0,8.0\nPlayer Two,980.0,3.0", {}),
        ("1. Player One, 1650 points\n2. Player Two, 980 points", {"1": "Name", "2": "Rating"}),
        ("Player,Id,Overall\nPlayer One,7,1650\nPlayer Two,8,980", {"overall": "Rating"}),
    ],
)
def test_lists_as_clubs_and_servers_print_them(text, chosen):
    assert ratings(text, chosen) == [("Player One", 1650), ("Player Two", 980)]


def test_the_commands_remember_a_choice_and_refuse_a_slip(desk):
    def told(name, *options, status=0):
        table = f"Player,Overall\nPlayer {name},4.5\n"
        arguments = ("import-reprint", "-", name, "--source", "Zed 1", *options)
        return [p.code for p in desk.run(*arguments, stdin=table, status=status).problems]

    assert told("one", status=1) == ["unnamed-columns"]
    assert told("one", "--column", "Overal=Rating", status=1) == ["unknown-column"]
    assert told("one", "--column", "2=Ratng", status=1) == ["unknown-role"]
    assert told("one", "--column", "2=Rating") == told("two") == []
    assert "{name: Player two, rating: 4.5}" in desk.read("ratings/reprints/two.yaml")


def test_a_number_typed_twice_gets_one_message(desk):
    text = HISTORY + ROW.format("A", "Player E") + ROW.format("A", "Player F")
    (problem,) = desk.run("import", "-", "--back-issues", stdin=text, status=1).problems
    assert (problem.code, problem.line) == ("number-twice", 3)


def test_a_second_pasted_history_leaves_the_first_alone(desk):
    for letter in "AB":
        text = HISTORY + ROW.format(letter, "Player E")
        desk.run("import", "-", "--back-issues", "--remove-missing", stdin=text, status=None)
    assert all(f"1985{letter}rd10" in desk.read("issues/zed/7.yaml") for letter in "AB")


@pytest.mark.parametrize("mark", [",", "\t", "   "])
@pytest.mark.parametrize("head", ["Points", "Postage"])
def test_other_figures_in_a_chart_are_no_years(mark, head):
    text = f"Power,Player,{head},01,02,03\nAustria,Player A,6,5,7,9\nEngland,Player E,2,4,3,1\n"
    (game,) = games(text.replace(",", mark))
    assert game["positions"]["England"] == {"players": "Player E", "centres": [4, 3, 1]}
