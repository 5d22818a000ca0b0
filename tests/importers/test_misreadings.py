"""Things that stand beside a name or a count, and must not be taken for one."""

import json

import pytest

from tests.importers.games import PLAYERS, ROWS, counts, joined, only, players, read, table
from zinepress.importers.formats import read_any
from zinepress.importers.known import Known, near_miss
from zinepress.importers.records import keys_of
from zinepress.model.problems import Refusal

CHART = joined(table())


def with_a_zine(text):
    known = Known()
    known.learn("Stab", "Player M", "The Sample Sheet")
    return read_any(text.encode(), "report.txt", known).entries[0]


@pytest.mark.parametrize("aside", ["(out 04)", "(elim 04)"])
def test_a_short_year_is_no_player(aside):
    assert players(only(CHART.replace("Player A", f"Player A {aside}"))) == PLAYERS


def test_a_gain_is_no_player():
    found = only("  01 02\nAustria 5(+2) 4(-1)\nEngland 4(+1) 6(+2)\n")
    assert players(found) == {"Austria": "???", "England": "???"}
    assert counts(found) == {"Austria": [5, 4], "England": [4, 6]}


def test_a_footnote_is_no_part_of_a_count():
    rows = "".join(f"<tr><td>{'<td>'.join(row)}" for row in table())
    assert counts(only(f"<table>{rows}</table>".replace(">8", ">8<sup>1</sup>"))) == ROWS


def test_a_decimal_comma_parts_no_counts():
    rows = [[f"{c},0" if c.isdigit() and len(c) < 3 else c for c in row] for row in table()]
    assert counts(only(joined(rows, ";"), "chart.csv")) == ROWS


def test_points_are_no_year():
    found = only("Power 01 02 Pts\nAustria  5  7  35\nEngland  4  3  10\n")
    assert counts(found) == {"Austria": [5, 7], "England": [4, 3]}


@pytest.mark.parametrize(
    ("title", "nickname"),
    [
        ("Game 1989Ard10", None),
        ("1989Ard10 - final", None),
        ("Subject: Fwd: end of 1989Ard10", None),
        ('Here\'s the end game report for "Hector" (1989Ard10)', "Hector"),
        ("OPERATION HECTOR", None),
        ("Dear Editor", None),
    ],
)
def test_only_a_name_is_a_nickname(title, nickname):
    assert keys_of(only(f"{title}\n\n{CHART}")).get("nickname") == nickname


def test_a_known_zine_is_found_with_its_issue():
    assert keys_of(with_a_zine(f"The Sample Sheet #44\n\n{CHART}"))["zine"] == "The Sample Sheet"


@pytest.mark.parametrize(
    "line", ["Stab - The Sample Sheet - Player M", "Stab  GM: Player M  (The Sample Sheet)"]
)
def test_a_known_zine_is_told_from_its_gm(line):
    keys = keys_of(with_a_zine(f"1990Ard10 {line}\n"))
    assert (keys["gm"], keys["zine"]) == ("Player M", "The Sample Sheet")


def test_a_slip_is_near_but_another_figure_is_not():
    names = {"sample sheet": "Sample Sheet", "sample #12": "Sample #12"}
    assert near_miss("Sampel Sheet", names) == "Sample Sheet"
    assert near_miss("Sample Sheet", names) is None
    assert near_miss("Sample #13", names) is None


@pytest.mark.parametrize(("head", "final"), [("ENG", "??? 18"), ("ENG SCs", 18)])
def test_a_figure_after_a_name_may_be_points_though_the_figures_fill_the_board(head, final):
    text = f"MN,Name,Result,AUS,{head}\n1984Ard10,Hector,England wins,Player A 16,Player E 18\n"
    keys = keys_of(only(text, "history.csv"))
    assert keys["nickname"] == "Hector"
    assert keys["positions"]["England"] == {"players": "Player E", "final": final}


def test_stray_figures_are_no_game():
    with pytest.raises(Refusal):
        read("01\n1 2\n" * 2000)


def test_final_counts_with_their_players_in_a_sentence():
    text = "Final centres: Austria 18 (Player A), England 16 (Player E), France 0 (Player F).\n"
    assert keys_of(only(text))["positions"] == {
        "Austria": {"players": "Player A", "final": 18},
        "England": {"players": "Player E", "final": 16},
        "France": {"players": "Player F", "final": 0},
    }


def test_a_history_with_a_row_for_each_player():
    text = (
        "Number,Power,Player,Final,Result\n1984Ard10,Austria,Player A,0,Drop\n"
        "1984Ard10,Austria,Player X,17,D2\n1984Ard10,England,Player E,17,D2\n"
        "1984Ard10,France,Player F,0,E\n"
    )
    keys = keys_of(only(text, "history.csv"))
    assert keys["positions"]["Austria"] == {"players": "Player A (dropped); Player X", "final": 17}
    assert keys["result"] == {"draw": ["Austria", "England"]}
    assert "note" not in keys


def test_a_history_drops_no_words_from_a_players_cell():
    text = "Number,Power,Player,Final\n1984Ard10,Austria,Player A; 7,18\n"
    assert players(only(text, "history.csv")) == {"Austria": "??? Player A; 7"}


def test_a_draw_in_every_row_is_not_taken_for_a_win():
    text = "Number,Power,Final,Result\n1984Ard10,Austria,17,D2\n1984Ard10,England,17,D2\n"
    assert keys_of(only(text, "history.csv"))["result"] == "??? D2"


@pytest.mark.parametrize(
    "words", ["Al from the Post Office", "Al One and Bo Two", "Al at New Town"]
)
def test_a_remark_after_a_name_is_no_standby(words):
    assert players(only(CHART.replace("Player I", words)))["Italy"] == f"??? {words}"


@pytest.mark.parametrize(("told", "year"), [("It began in Spring 1861.", 1861), ("", "???")])
def test_a_chart_far_from_1901_is_given_no_century_by_guess(told, year):
    found = only(f"{told}\n\nYear 61 62 63\nChina  4 5 6\nJapan  4 3 2\n")
    assert str(keys_of(found)["first_year"]).split()[0] == str(year)


def test_a_roster_is_whole_or_has_gaps():
    lines = [f"{n}. {PLAYERS[p]} {'-' * (n % 2 + 1)} {p.upper()}" for n, p in enumerate(ROWS, 1)]
    text = "A new game.\n\n" + "\n   1 High St\n\n".join(lines)
    assert keys_of(only(text.replace("AUSTRIA", "AUSTRIA-HUNGARY")))["players"] == PLAYERS
    assert keys_of(only(text.replace("TURKEY", "the rest")))["players"]["Turkey"] == "???"


def test_a_judges_vassal_is_no_player():
    text = "Summary of game a through F1902M.\n\n Italy: Al One\n France: vassal of Italy *"
    assert players(only(text)) == {"Italy": "Al One", "France": "??? vassal of Italy"}


def test_a_servers_names_lose_their_escapes():
    member = {"countryID": 1, "user": {"username": "Zo&euml; O&#39;One"}}
    game = {"gameID": 1, "file": "game", "name": "Q &amp; A", "variantID": 1, "gameOver": "No"}
    keys = keys_of(only(json.dumps(game | {"members": [member]})))
    assert (keys["nickname"], keys["players"]) == ("Q & A", {"England": "Zoë O'One"})


def test_the_server_form_of_the_diplomacy_package():
    def state(italy, france):
        return {"centers": {"ITALY": ["X"] * italy, "FRANCE": ["X"] * france}}

    powers = {
        "ITALY": {"centers": ["X"] * 18, "controller": {"9": "dummy", "10": "Al One"}},
        "FRANCE": {"centers": ["X"] * 2, "controller": {"10": "Cy Three", "9": "Bo Two"}},
    }
    history = {"F1901M": state(3, 3), "F1902M": state(9, 4), "S1902M": state(9, 4)}
    game = {"game_id": "a", "map_name": "standard", "powers": powers, "state_history": history}
    start = keys_of(only(json.dumps(game | {"phase": "SPRING 1903 MOVEMENT"})))
    assert start == {"nickname": "a", "players": {"Italy": "Al One", "France": "Bo Two"}}
    finish = keys_of(only(json.dumps(game | {"phase": "COMPLETED"})))
    assert (finish["result"], finish["ended"]) == ({"win": "Italy"}, "F1902")
    assert finish["positions"]["France"] == {"players": "Bo Two (???); Cy Three", "centres": [4, 2]}
