from zinepress.actions.editing.completions import (
    completions,
    game_facts,
)
from zinepress.actions.workspace import Workspace

STARTS = """\
- starts:
    - {number: 1989Ard10, nickname: First, gm: Master One, players: {Aus: Player One}}
"""


def test_names_come_from_the_register_and_the_files(desk):
    desk.issue(1, STARTS)
    for file in ("pictures/map.png", "issues/zed/Own.JPG", "issues/other/far.png"):
        desk.write(file, "")
    kinds = ["people", "running-games", "pictures"]
    offered = completions(Workspace.find(desk.root), kinds, file="issues/zed/1.yaml")
    assert {kind: list(words) for kind, words in offered.items()} == {
        "people": ["Master One", "Player One"],
        "running-games": ["1989Ard10"],
        "pictures": ["map.png", "Own.JPG"],
    }


def test_a_short_number_finds_the_board_and_its_players(desk):
    desk.issue(1, STARTS)
    facts = game_facts(Workspace.find(desk.root), number="89A")
    assert (facts.powers[0], facts.first_year) == ("Austria", 1901)
    assert facts.players == {"Austria": "Player One"}


def test_a_half_typed_number_offers_nothing(desk):
    assert game_facts(Workspace.find(desk.root), number="19", variant="Gunb").powers == ()
