"""Corrections, changes and finishes that start from the game."""

import pytest
import yaml

from tests.desks import POWERS, finish
from tests.workbench.visits import Client, opened

FINISHED, RUNNING = "/numbers/correct?game=1989A", "/numbers/correct?game=1989B"


@pytest.fixture(autouse=True)
def issues(desk):
    ended = finish(
        gm="Host",
        nickname="Alder",
        unrated="irregular",
        statements={"Italy": "I was *robbed*.\n\nTwice."},
        Germany={"players": "Player Germany (dropped F1902); Standby"},
    )
    roster = {power: f"Starter {power}" for power in POWERS}
    started = {"number": "1989Brd10", "gm": "Host", "players": roster}
    desk.issue(
        1,
        {"starts": [started]},
        {
            "finishes": [
                ended,
                finish(None, variant="Stab", same_game=False, England={"centres": "5 8 8"}),
            ]
        },
    )
    desk.issue(2, date="September 1989")


def added(desk, kind):
    sections = yaml.safe_load(desk.read("issues/zed/2.yaml"))["sections"] or []
    return [entry for section in sections for entry in section.get(kind, [])]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"v.gm": "Other Host", "v.note": "Sorry."}, {"gm": "Other Host", "note": "Sorry."}),
        ({"v.gm": ""}, {"gm": "unknown"}),
        ({"v.unrated": ""}, {"unrated": "no"}),
        ({"v.gunboat": "true"}, {"gunboat": True}),
        (
            {"v.statements.0.value": "I was *robbed*. Twice."},
            {"statements": {"Player Italy": "I was *robbed*. Twice."}},
        ),
        ({"v.void": "true"}, {"void": True}),
        ({"v.variant": "Gunboat"}, {"number": "1989A", "variant": "Gunboat"}),
        ({"v.positions.2.cell": ["5", "6", "7"]}, {"positions": {"France": {"centres": "5 6 7"}}}),
        ({"v.positions.4.players": "Al One"}, {"positions": {"Italy": {"players": "Al One"}}}),
        (
            {"v.result": "draw", "v.result.powers": ["Austria", "England"]},
            {"result": {"draw": ["Austria", "England"]}},
        ),
    ],
)
def test_a_correction_says_only_what_was_changed(desk, client, typed, said):
    page = client.get(FINISHED).press("Add the correction", typed)
    assert "The correction of 1989Ard10 has been added" in page.text
    assert added(desk, "corrections") == [{"number": "1989Ard10"} | said]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({}, "Nothing has been changed"),
        ({"v.gunboat": "false", "v.void": "false"}, "Nothing has been changed"),
        ({"v.nickname": ""}, "not taken away"),
        ({"v.positions.6.cell": []}, "not taken away"),
        ({"v.positions.2.cell": ["5", "7", "17"]}, "add up to 44"),
    ],
)
def test_a_correction_that_cannot_stand_is_refused(desk, client, typed, said):
    assert said in client.get(FINISHED).press("Add the correction", typed).refusal
    assert added(desk, "corrections") == []


def test_a_gunboat_variant_can_be_said_not_to_be_one(desk, client):
    desk.edit("issues/zed/1.yaml", "1989Ard10", "1989Arb32")
    client.get(FINISHED).press("Add the correction", {"v.gunboat": "false"})
    assert added(desk, "corrections") == [{"number": "1989Arb32", "gunboat": False}]


def test_an_unnumbered_finish_gets_its_number(desk, client):
    client.get("/numbers/correct?game=zed/1/2").press("Add the correction", {"v.number": "1987C"})
    assert added(desk, "corrections") == [{"game": "zed/1/2", "number": "1987C"}]


def test_a_form_opened_before_another_correction_does_not_undo_it(desk, client):
    stale = client.get(FINISHED)
    client.get(FINISHED).press("Add the correction", {"v.gm": "Other Host"})
    stale.press("Add the correction", {"v.vote": "5-0"})
    assert added(desk, "corrections")[1:] == [{"number": "1989Ard10", "vote": "5-0"}]


@pytest.mark.parametrize(("answer", "said"), [("mine", {"gm": "Third"}), ("theirs", {})])
def test_a_field_that_was_corrected_meanwhile_is_asked_about(desk, client, answer, said):
    stale = client.get(FINISHED)
    client.get(FINISHED).press("Add the correction", {"v.gm": "Other Host"})
    page = stale.press("Add the correction", {"v.gm": "Third", "v.vote": "5-0"})
    assert added(desk, "corrections")[1:] == []
    page.choose(answer)
    assert added(desk, "corrections")[1:] == [{"number": "1989Ard10", "vote": "5-0"} | said]


def test_a_change_of_player_and_then_the_finish(desk, client):
    typed = {"v.standbys.0.4.value": "Standby", "v.season": "F1902"}
    client.get(f"{RUNNING}&kind=changes").press("Add the change", typed)
    change = {"number": "1989Brd10", "standbys": {"Italy": "Standby"}, "season": "F1902"}
    assert added(desk, "changes") == [change]

    page = client.get(f"{RUNNING}&kind=finishes")
    typed = {f"v.positions.{n}.cell": ["4", "4"] for n in range(7)} | {"v.result": "abandoned"}
    page = page.press("Add the finish", typed)
    assert "???" in page.refusal
    italy = "Starter Italy (dropped F1902); Standby"
    assert ("v.positions.4.players", italy.replace("dropped", "???")) in page.form("Check it")[1]
    page.press("Add the finish", {"v.positions.4.players": italy})
    (ended,) = added(desk, "finishes")
    assert list(ended) == ["number", "result", "positions"]
    assert ended["positions"]["Italy"] == {"players": italy, "centres": "4 4"}
    assert ended["positions"]["Turkey"]["players"] == "Starter Turkey"


def test_a_game_is_found_by_nickname_or_person(client):
    assert "Add the correction" in client.get("/numbers/correct?game=alder").text
    assert "1989Brd10 Stab Host running 1989Ard10" in client.get("/numbers/correct?game=Host").text
    assert "No issue has printed" in client.get("/numbers/correct?game=1950Z").text
    assert "can only be corrected" in client.get(f"{FINISHED}&kind=finishes").refusal


def test_an_untouched_form_changes_nothing_in_games_of_every_sort(sample):
    games = sample.read_project().replayed.register.games()
    by_variant = {(game.variant.name, game.status): game for game in games if game.ending}
    with opened(sample) as open_desk:
        client = Client(open_desk)
        for game in by_variant.values():
            page = client.get(f"/numbers/correct?game={game.id}").press("Add the correction")
            assert "Nothing has been changed" in page.refusal, game.id


def test_a_correction_that_was_put_back_may_be_made_again_in_the_same_draft(desk, client):
    gms = ["Other Host", "Host", "Other Host"]
    for gm in gms:
        assert client.get(FINISHED).press("Add the correction", {"v.gm": gm}).refusal == ""
    assert [entry["gm"] for entry in added(desk, "corrections")] == gms
