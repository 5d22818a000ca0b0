"""Calhamer points by total: Ann has 4 wins, Bob 3, Cy 2 and Di 1, all over Loser."""

from string import ascii_uppercase

import pytest

from zinepress.issues.edition.blocks import Note, plain

WINNERS = ["Ann"] * 4 + ["Bob"] * 3 + ["Cy"] * 2 + ["Di"]


def wins(year, winners):
    games = [
        {
            "number": f"{year}{letter}uu01",
            "result": {"win": "North"},
            "positions": {
                "North": {"players": name, "final": 18},
                "South": {"players": "Loser", "final": 1},
            },
        }
        for letter, name in zip(ascii_uppercase, winners, strict=False)
    ]
    return {"finishes": games}


def second_list(desk, first_top, top, *news, is_released=True, boards=""):
    """Each player's move, and the notes, in the second printing of the list."""
    desk.write("ratings/wins.yaml", f"system: calhamer\nrank_by: total\n{boards}")

    def listing(top):
        return {"ratings": "wins", "show": ["players"]} | ({"top": top} if top else {})

    desk.issue(1, wins(1988, WINNERS), listing(first_top))
    if is_released:
        desk.run("release", "zed", 1)
    desk.issue(2, *news, listing(top) | {"movement": True})
    project = desk.read_project()
    assert project.errors == []
    _, table, *notes = project.editions.of(project.desk.issues[1]).parts[-1].blocks
    moves = {plain(row.cells[2]).split()[0]: row.cells[-1] for row in table.rows}
    said = (plain(note.words) for note in notes if isinstance(note, Note))
    return moves, [words for words in said if words.startswith(("Out of", "Gone"))]


@pytest.mark.parametrize("is_released", [True, False])
def test_a_shorter_list_calls_nobody_gone(desk, is_released):
    moves, notes = second_list(desk, None, 2, is_released=is_released)
    assert (moves, notes) == ({"Ann": "same", "Bob": "same"}, [])


@pytest.mark.parametrize("is_released", [True, False])
def test_a_longer_list_calls_nobody_new(desk, is_released):
    moves, notes = second_list(desk, 2, None, is_released=is_released)
    assert (moves, notes) == (dict.fromkeys(["Ann", "Bob", "Cy", "Di", "Loser"], "same"), [])


@pytest.mark.parametrize("first_top", [None, 2])
def test_who_is_overtaken_is_out_of_the_top_and_who_climbs_is_not_new(desk, first_top):
    moves, notes = second_list(desk, first_top, 2, wins(1989, ["Di"] * 4))
    assert (moves, notes) == ({"Di": "up 3", "Ann": "down 1"}, ["Out of the top 2: Bob"])


def test_who_is_no_longer_ranked_is_gone_and_a_first_result_is_new(desk):
    void = {"corrections": [{"number": "1988J", "void": True}]}
    moves, notes = second_list(desk, None, 1, void, wins(1989, ["Eve"] * 5))
    assert (moves, notes) == ({"Eve": "new"}, ["Out of the top 1: Ann", "Gone since last time: Di"])


def test_the_boards_after_a_longer_list_call_nobody_gone(desk):
    moves, notes = second_list(desk, 4, None, boards="boards: [{name: Top, size: 2}]")
    assert (moves, notes) == ({"Ann": "same", "Bob": "same"}, [])
