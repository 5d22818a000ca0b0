"""One invented game of England, France and Italy, in each of the server's files."""

import json

import pytest

from tests.importers.games import only, players, read
from zinepress.actions.imports.importing import (
    ImportSource,
    joined_source,
    preview_import,
)
from zinepress.importers.records import keys_of
from zinepress.model.problems import Refusal

# Of these territories, 1, 4, 5, 9, 13 and 14 are no centres on the classic map.
OPENING = {1: [1, 2, 3, 4, 6], 2: [46, 47, 49], 3: [13, 14, 15]}
AFTER_1901 = {1: [1, 2, 3, 4, 5, 6], 2: [7, 8, 9, 46, 47, 49], 3: [13, 14, 15]}
AFTER_1902 = {1: [1, 2, 3, 4, 5, 6], 2: [7, 8, 9, 15, 46, 47, 49], 3: [13, 14]}
CHART = {"England": [3, 3], "France": [5, 6], "Italy": [1, 0]}
DRAW = {"draw": ["England", "France"]}


def phase(turn, name, owned, *, played=True):
    return {
        "turn": turn,
        "phase": name,
        "turnText": f"{('Spring', 'Autumn')[turn % 2]}, {1901 + turn // 2}",
        "centers": [{"terrID": t, "countryID": c} for c, lands in owned.items() for t in lands],
        "orders": [{"countryID": 1, "type": "Hold"}] if played else [],
    }


PHASES = [
    phase(0, "Diplomacy", OPENING),
    phase(1, "Diplomacy", OPENING),
    phase(1, "Builds", AFTER_1901),
    phase(2, "Diplomacy", AFTER_1901),
    phase(3, "Diplomacy", AFTER_1901),
    phase(3, "Builds", AFTER_1902),
    phase(4, "Diplomacy", AFTER_1902, played=False),
    phase(4, "Finished", AFTER_1902, played=False),
]
HISTORY = {"schema": 1, "gameID": 7, "file": "history", "phases": PHASES}


def game(statuses=("Drawn", "Drawn", "Defeated"), finals=(3, 6, 0), **keys):
    members = [
        {
            "countryID": n + 1,
            "country": power,
            "status": statuses[n],
            "supplyCenterNo": finals[n],
            "user": {"userID": n, "username": f"Player {power[0]}"},
        }
        for n, power in enumerate(CHART)
    ]
    return {
        "schema": 1,
        "gameID": 7,
        "file": "game",
        "name": "Heron",
        "variant": {"id": 1, "name": "Classic"},
        "turn": 4,
        "turnText": "Spring, 1903",
        "phase": "Finished",
        "gameOver": "Won" if "Won" in statuses else "Drawn",
        "anon": False,
        "members": members,
        "civilDisorders": [],
    } | keys


def of(*files):
    return only("\n".join(map(json.dumps, files)))


def column(found, key):
    return {power: keys.get(key) for power, keys in keys_of(found)["positions"].items()}


def test_territories_that_are_no_centres_are_not_counted():
    found = of({"gameID": 7, "variantID": 1, "gameOver": "Drawn", "phases": PHASES})
    assert column(found, "centres") == CHART
    assert keys_of(found)["ended"] == "F1902"


@pytest.mark.parametrize(
    ("keys", "wanted"), [({}, "game.json"), ({"variantID": 19}, "variant.json")]
)
def test_no_map_is_taken_for_the_classic_one(keys, wanted):
    found = of(HISTORY | keys)
    assert all(keys_of(found)[key].startswith("???") for key in ("variant", "positions", "result"))
    assert wanted in found.remarks[0].text


@pytest.mark.parametrize("order", [list, reversed])
def test_a_game_and_its_history_make_one_finish(order):
    found = of(*order([game(), HISTORY]))
    assert keys_of(found) == {
        "nickname": "Heron",
        "ended": "F1902",
        "result": DRAW,
        "positions": {p: {"players": f"Player {p[0]}", "centres": row} for p, row in CHART.items()},
    }


def test_a_game_alone_has_final_counts_and_no_sure_last_season():
    found = of(game(anon=True))
    assert column(found, "final") == {"England": 3, "France": 6, "Italy": 0}
    assert (found.variant, found.gunboat) == ("Gunboat", True)
    assert keys_of(found)["ended"] == "??? F1902 or S1903"


def test_the_members_give_the_last_fall_that_the_history_lacks():
    won = game(("Survived", "Won", "Defeated"), (2, 18, 0), turn=3)
    found = of(won, HISTORY | {"phases": [*PHASES[:5], phase(3, "Finished", AFTER_1901)]})
    assert column(found, "centres") == {"England": [3, 2], "France": [5, 18], "Italy": [1, 0]}
    assert (keys_of(found)["result"], keys_of(found)["ended"]) == ({"win": "France"}, "F1902")
    assert found.first_doubt == ""


@pytest.mark.parametrize(
    ("statuses", "result"),
    [
        (("Defeated", "Won", "Defeated"), {"concession": "France"}),
        (("Drawn", "Drawn", "Resigned"), DRAW),
        (("Resigned", "Drawn", "Resigned"), "??? France"),
    ],
)
def test_results(statuses, result):
    assert keys_of(of(game(statuses, (3, 6, 1))))["result"] == result


def test_civil_disorders_give_the_earlier_players():
    disorders = [
        {"username": "Player X", "countryID": 1, "turn": 1},
        {"username": "Player I", "countryID": 3, "turn": 2},
        {"username": "x; y (z)", "countryID": 2, "turn": 3},
    ]
    found = of(game(("Drawn", "Drawn", "Resigned"), civilDisorders=disorders), HISTORY)
    assert players(found) == {
        "England": "Player X (dropped F1901); Player E",
        "France": "??? x y z (dropped F1902); Player F",
        "Italy": "Player I (dropped S1902)",
    }


@pytest.mark.parametrize("phases", [PHASES[:4], PHASES[:2]])
def test_a_history_that_was_fetched_before_the_end_is_kept_out_of_print(phases):
    assert "does not end where" in keys_of(of(game(), HISTORY | {"phases": phases}))["note"]


def test_another_map_has_a_chart_only_with_its_variant_file():
    moon = game(finals=(1, 1, 0), variant={"id": 99, "name": "Moon"}, turnText="Spring, 2052")
    assert column(of(moon, HISTORY), "centres") == dict.fromkeys(CHART)
    lands = [{"id": n, "supply": n in (1, 9)} for n in range(1, 50)]
    found = of(moon, HISTORY, {"variantID": 99, "countries": [], "territories": lands})
    assert column(found, "centres") == {"England": [1, 1], "France": [1, 1], "Italy": [0, 0]}
    assert (found.variant, found.first_year, str(found.ended)) == ("Moon", 2050, "F2051")


def test_a_running_game_is_a_start_and_keeps_its_secrets():
    found = of(game(("Playing",) * 3, gameOver="No", anon=True), HISTORY)
    assert found.kind == "starts"
    assert keys_of(found) == {"variant": "Gunboat", "gunboat": True, "nickname": "Heron"}


def test_the_files_of_different_games_are_not_mixed():
    assert len(read(json.dumps([game(), HISTORY | {"gameID": 8}])).entries) == 2


def test_a_damaged_game_is_refused():
    with pytest.raises(Refusal, match="missing or damaged"):
        of(game(members=[{"countryID": 1}]))


def test_files_are_imported_together_only_if_each_is_sound_json():
    first = ImportSource(json.dumps(game()).encode(), "game.json")
    second = ImportSource(json.dumps(HISTORY).encode("utf-8-sig"), "history.json")
    (found,) = preview_import(None, joined_source([first, second])).entries
    assert column(found, "centres") == CHART
    for data, words in ((second.data[:-9], "cut short"), (b"England 18", "by itself")):
        with pytest.raises(Refusal, match=words) as refused:
            joined_source([first, ImportSource(data, "other")])
        assert refused.value.problems[0].file == "other"
