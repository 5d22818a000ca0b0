import json

import pytest

from tests.importers.games import only, read
from zinepress.importers.records import keys_of
from zinepress.model.problems import Refusal


def saved_game(*phases, note=""):
    states = [
        {
            "name": name,
            "state": {"centers": {p: ["X"] * n for p, n in counts.items()}, "note": note},
        }
        for name, counts in phases
    ]
    return json.dumps({"id": "abc", "map": "standard", "phases": states})


def status(over, *phases):
    turns = [
        {"turn": turn, "phase": phase, "centers": [{"countryID": c} for c in owners]}
        for turn, phase, owners in phases
    ]
    return json.dumps({"gameID": "7", "variantID": "1", "gameOver": over, "phases": turns})


def rows(found):
    return {power: keys["centres"] for power, keys in keys_of(found)["positions"].items()}


OPENING = [
    ("S1901M", {"FRANCE": 3, "ITALY": 3}),
    ("F1901M", {"FRANCE": 3, "ITALY": 3}),
    ("F1901R", {"FRANCE": 3, "ITALY": 3}),
    ("W1901A", {"FRANCE": 5, "ITALY": 2}),
    ("F1902M", {"FRANCE": 5, "ITALY": 2}),
]
TURNS = [(0, "Diplomacy", [1, 2, 0]), (1, "Builds", [1, 2]), (2, "Diplomacy", [1, 2, 2, 0])]


def test_a_years_count_is_that_of_the_first_phase_after_its_fall():
    found = only(saved_game(*OPENING, ("S1903M", {"FRANCE": 7}), ("F1903M", {"FRANCE": 7})))
    assert rows(found) == {"France": [5, 7], "Italy": [2, 0]}
    assert (keys_of(found)["ended"], keys_of(found)["result"]) == ("S1903", "???")
    assert keys_of(found)["positions"]["France"]["players"] == "???"


@pytest.mark.parametrize(
    ("counts", "note", "result"),
    [
        ({"FRANCE": 18}, "", {"win": "France"}),
        ({"FRANCE": 9, "ITALY": 2}, "Victory by: FRA, ITA", {"draw": ["France", "Italy"]}),
        ({"FRANCE": 9, "ITALY": 2}, "", "???"),
    ],
)
def test_a_completed_game(counts, note, result):
    found = only(saved_game(*OPENING, ("COMPLETED", counts), note=note))
    assert (keys_of(found)["result"], rows(found)["France"]) == (result, [5, counts["FRANCE"]])


@pytest.mark.parametrize(
    ("agreed_in", "ended", "france"),
    [
        ("W1901A", "F1901", {"centres": [5]}),
        ("S1902M", "F1901", {"centres": [5]}),
        ("F1902M", "S1902", {"centres": [5]}),
        ("F1902R", "F1902", {"centres": [5], "final": "???"}),
    ],
)
def test_the_phase_in_which_a_draw_was_agreed_was_never_played(agreed_in, ended, france):
    names = ["W1901A", "S1902M", "F1902M", "F1902R"]
    later = [*names[: names.index(agreed_in) + 1], "COMPLETED"]
    phases = [*OPENING[:2], *((name, {"FRANCE": 5, "ITALY": 2}) for name in later)]
    keys = keys_of(only(saved_game(*phases, note="Victory by: FRA, ITA")))
    assert (keys["ended"], keys["result"]) == (ended, {"draw": ["France", "Italy"]})
    assert keys["positions"]["France"] == {"players": "???", **france}


def test_a_fall_that_was_played_counts_though_no_centre_changed_hands():
    saved = json.loads(saved_game(*OPENING, ("COMPLETED", {"FRANCE": 5, "ITALY": 2})))
    saved["phases"][-2]["orders"] = {"FRANCE": ["A PAR H"], "ITALY": None}
    assert rows(only(json.dumps(saved)))["France"] == [5, 5]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (saved_game(*OPENING, ("S1903M", {"FRANCE": 20, "ITALY": 15})), "1902 add up to 35"),
        (status("Drawn", (1, "Builds", [1] * 30 + [2] * 6)), "1901 add up to 36"),
        ("Number,Power,Final\n1990Ard10,France,20\n,Italy,17\n", "the end add up to 37"),
        ("Number,Power,Centres\n1990Arz99,France,5 20\n,Italy,4 17\n", "1902 add up to 37"),
        ("Power\t1901\t1902\nFrance\t5\t19\nItaly\t4\t19\n", "1902 add up to 38"),
        (
            "Summary of game 'x' through F1901B.\n\n  Variant: Standard.\n\n"
            "Power 1900 '01\nFrance 3 20\nItaly 3 20\nIndex: 9 400\n",
            "1901 add up to 40",
        ),
    ],
    ids=range(6),
)
def test_no_importer_passes_more_centres_than_the_board_has(content, note):
    assert keys_of(only(content))["note"] == f"??? The centres for {note}, and the board has 34."


@pytest.mark.parametrize("game", ["1990Agh01,China", "1990Axz99,France", "1990Arz99,Gondor"])
def test_a_board_of_unknown_size_holds_any_number(game):
    assert "note" not in keys_of(only(f"Number,Power,Final\n{game},40\n"))


def test_a_file_of_saved_games_one_to_a_line():
    assert [f.line for f in read(f"{saved_game(*OPENING)}\n" * 2).entries] == [1, 2]


def test_stale_centres_are_not_printed_as_the_final_count():
    found = only(status("Won", *TURNS, (3, "Diplomacy", [1, 2, 2])))
    assert rows(found) == {"England": [1], "France": [2]}
    assert keys_of(found)["positions"]["France"]["final"] == "???"
    assert keys_of(found)["result"].startswith("???")
    assert "stale" in found.remarks[0].text
    assert "The chart stops at 1901." in found.remarks[0].text


def test_the_older_form_does_not_say_which_survivors_drew():
    keys = keys_of(only(status("Drawn", *TURNS)))
    assert (keys["ended"], keys["result"]) == ("S1902", "??? draw England France")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (saved_game(*OPENING)[:-20], "cut short"),
        ('{"gameID": 1, "phases": [{"turn": "x"}]}', "missing or damaged"),
        ("[" * 100_000, "nested more than"),
    ],
    ids=range(3),
)
def test_damaged_files_are_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)
