import pytest

from tests.desks import POWERS, finish
from tests.importers.games import joined, table
from zinepress.publish.typeset.web import Phrases

PLAYERS = {power: f"Player {power}" for power in POWERS}
STRANGERS = {power: {"players": f"Reader {n}"} for n, power in enumerate(POWERS)}
START = {"number": "1989Ard10", "nickname": "Long Knives", "gm": "Host One", "players": PLAYERS}
REPORT = f"1990Ard10 Heron\nGM: Al One\n\n{joined(table())}\n"


def errors(desk):
    return [problem.code for problem in desk.problems() if problem.is_error]


@pytest.mark.parametrize(
    ("entry", "codes", "status"),
    [
        (finish("1989A", nickname="Cold Comfort", **STRANGERS), ["other-game"], "running"),
        (finish("1989Arb32"), ["other-game"], "running"),
        (finish("1989A", same_game=True, **STRANGERS), [], "finished"),
        (finish(gm="Host Two", **{p: STRANGERS[p] for p in POWERS[:3]}), [], "finished"),
        (finish(None, variant="Stab", nickname="Long Knives"), ["running-game"], "running"),
        (finish("1989Crd10"), ["running-game"], "running"),
        (finish(None, variant="Stab", same_game=False), [], "running"),
        (finish("1989HArd10", **STRANGERS), ["letter-jump"], "running"),
    ],
)
def test_a_finish_ends_only_its_own_game(desk, entry, codes, status):
    desk.issue(1, {"starts": [START]})
    desk.issue(2, {"finishes": [entry]})
    assert errors(desk) == codes
    assert desk.read_project().replayed.register.games()[0].status == status


@pytest.mark.parametrize(
    ("number", "more", "codes"),
    [
        ("1989Arb32", {}, ["other-game"]),
        ("1989Arb32", {"nickname": "Long Knives"}, []),
        ("1989Arb32", {"gm": "Host One"}, []),
        ("1989Ard10", {}, []),
    ],
)
def test_a_number_alone_from_another_gm_frees_no_secret_players(desk, number, more, codes):
    desk.issue(1, {"starts": [START | {"number": number}]})
    desk.issue(2, {"finishes": [{"number": "1989A", "gm": "Al Two", "result": "abandoned"} | more]})
    assert errors(desk) == codes


def test_a_void_game_cannot_finish(desk):
    desk.issue(1, {"starts": [START]}, {"corrections": [{"number": "1989A", "void": True}]})
    desk.issue(2, {"finishes": [finish()]})
    assert errors(desk) == ["void-game"]


def test_a_running_game_gets_no_second_number_unasked(desk):
    desk.issue(1, {"starts": [START]})
    asked = ("start", "Stab", "--nickname", "Long Knives", "--gm", "Host One", "--year", 1989)
    desk.run(*asked, status=1)
    assert desk.json(*asked, "--another")["number"] == "1989Brd10"


def test_the_command_can_say_that_it_is_the_same_game(desk):
    desk.issue(1, {"starts": [START | {"number": "1990Ard10"}]})
    for flags, codes in (((), ["other-game"]), (("--same-game",), [])):
        desk.issue(2, {"text": "Hello."}, date="May 1991")
        desk.run("import", "-", "--into", "zed", 2, *flags, stdin=REPORT)
        assert errors(desk) == codes


def test_a_second_letter_brings_its_correction(desk):
    for number in (1, 2):
        desk.issue(number, {"text": "Hello."}, date="May 1991")
    desk.run("import", "-", "--into", "zed", 1, stdin=REPORT)
    letter = desk.write("letter.txt", REPORT.replace("Player T", "Reader One"))
    offered = {"number": "1990Ard10", "positions": {"Turkey": {"players": "Reader One"}}}
    assert desk.json("import", letter)["offered"] == [offered]
    desk.run("import", letter, "--into", "zed", 2, "--correct")
    assert errors(desk) == desk.json("import", letter)["offered"] == []


def test_a_boardman_number_gets_no_link():
    linked = Phrases(lambda link: "page").with_numbers
    assert "<a" not in linked("Boardman numbers 1989A and 1989B; 1989C (a Boardman number)")
    assert "<a" in linked("John Boardman won 1989A.")


def test_a_misnumbered_report_read_twice_offers_no_correction(desk):
    desk.issue(1, {"starts": [START | {"number": "1990Ard10"}]})
    desk.issue(2, {"text": "Hello."}, date="May 1991")
    desk.run("import", "-", "--into", "zed", 2, stdin=REPORT)
    assert desk.json("import", desk.write("letter.txt", REPORT))["offered"] == []


def test_a_title_of_variant_and_nickname_finds_its_start(desk):
    desk.issue(1, {"starts": [START | {"players": {}}]})
    letter = desk.write("letter.txt", f'Stab game "Long Knives"\n\n{joined(table())}\n')
    assert desk.json("import", letter)["finishes"][0]["number"] == "??? 1989Ard10"


def test_a_released_stranger_leaves_a_gunboat_running_until_it_is_vouched_for(desk):
    desk.issue(1, {"starts": [START | {"gunboat": True}]})
    desk.issue(2, {"finishes": [finish("1989Brd10", **STRANGERS)]})
    desk.run("release", "zed", 2)
    desk.edit("issues/zed/1.yaml", "1989A", "1989B")
    assert [(p.severity, p.code) for p in desk.problems()] == [("warning", "other-game")]
    assert desk.read_project().replayed.register.games()[0].status == "running"
    desk.issue(3, {"corrections": [{"number": "1989B", "same_game": True}]})
    assert [game.status for game in desk.read_project().replayed.register.games()] == ["finished"]
