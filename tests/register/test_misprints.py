"""A corrected name leaves no second person behind."""

import pytest

from tests.desks import finish
from tests.workbench.visits import Client, opened

WRONG, RIGHT = "Walter Exampel", "Walter Example"
START = {"starts": [{"number": "1989Ard10", "players": {"Italy": WRONG}}]}
FINISH = {"finishes": [finish(Italy={"players": WRONG})]}
STANDBY = [
    {"starts": [{"number": "1989Ard10", "players": {"Italy": "First One"}}]},
    {"changes": [{"number": "1989A", "standbys": {"Italy": WRONG}}]},
]
LATER_STANDBY = {"changes": [{"number": "1989A", "standbys": {"Italy": "Third One"}}]}
WITH_A_STATEMENT = {"finishes": [finish(Italy={"players": WRONG}, statements={"Italy": "Alas."})]}
IN_THE_FINISH = {"positions": {"Italy": {"players": RIGHT}}}


def correct(desk, sections, keys):
    desk.issue(1, *sections)
    desk.issue(2, {"corrections": [{"number": "1989A", **keys}]})


@pytest.mark.parametrize(
    ("sections", "keys"),
    [
        ([START], {"players": {"Italy": RIGHT}}),
        ([START, FINISH], {"players": {"Italy": RIGHT}}),
        ([FINISH], {"players": {"Italy": RIGHT}}),
        ([{"starts": [{"number": "1989Ard10", "players": [WRONG]}]}, FINISH], {"players": [RIGHT]}),
        (STANDBY, {"standbys": {"Italy": RIGHT}}),
        ([*STANDBY, LATER_STANDBY], {"standbys": {"Italy": RIGHT}}),
        (
            [*STANDBY, {"finishes": [finish(Italy={"players": f"First One (dropped); {WRONG}"})]}],
            {"standbys": {"Italy": RIGHT}},
        ),
        ([WITH_A_STATEMENT], IN_THE_FINISH),
        ([FINISH], IN_THE_FINISH),
        ([START, FINISH], IN_THE_FINISH),
        ([{"starts": [{"number": "1989Ard10", "players": [WRONG]}]}, FINISH], IN_THE_FINISH),
        ([{"starts": [{"number": "1989Ard10", "gm": WRONG}]}], {"gm": RIGHT}),
        (
            [
                {"starts": [{"number": "1989Ard10"}]},
                {"changes": [{"number": "1989A", "standbys": {"Italy": WRONG}}]},
                {"finishes": [finish(Italy={"players": f"First One (dropped F1901); {WRONG}"})]},
            ],
            {"positions": {"Italy": {"players": f"First One (dropped F1901); {RIGHT}"}}},
        ),
    ],
)
def test_the_old_spelling_is_nobody(desk, sections, keys):
    correct(desk, sections, keys)
    assert "near-name" not in desk.codes()
    desk.run("lookup", WRONG, status=1)
    assert RIGHT in desk.run("lookup", "Walter").stdout
    assert WRONG not in desk.run("lookup", "1989A").stdout


def test_it_has_no_page_and_is_not_offered(desk):
    correct(desk, [START, FINISH], IN_THE_FINISH)
    desk.run("build", "--only", "html")
    pages = [name for name in desk.snapshot("out/site/players") if "walter" in name]
    assert pages == ["out/site/players/walter-example.html"]
    client = Client(opened(desk))
    for address in ("/office/names", "/numbers/"):
        assert WRONG not in client.get(address).response.text


def test_a_name_that_another_game_has_is_still_a_player(desk):
    other = {"starts": [{"number": "1989Brd10", "players": {"Italy": WRONG}}]}
    correct(desk, [START, other], {"players": {"Italy": RIGHT}})
    assert desk.codes() == ["near-name"]
    assert "1989B" in desk.run("lookup", WRONG).stdout


@pytest.mark.parametrize(
    ("typed", "printed"), [("Al McTest", "Al McTest"), ("al mctest", "Al Mctest")]
)
def test_a_correction_mends_capitals(desk, typed, printed):
    correct(desk, [{"starts": [{"number": "1989Ard10", "gm": "Al Mctest"}]}], {"gm": typed})
    assert desk.json("games")["games"][0]["gm"] == printed


def test_a_spelling_that_was_corrected_stays_behind_its_pseudonym(desk):
    desk.write("registry/people.yaml", "René Example: {pseudonym: The Sultan}")
    start = {"starts": [{"number": "1989Ard10", "gm": "Rene Example"}]}
    correct(desk, [start], {"gm": "René Example"})
    desk.run("build", "zed", 1, "--only", "text")
    [text] = desk.snapshot("out/text").values()
    assert b"The Sultan" in text and b"Rene" not in text


def test_a_finish_keeps_a_player_whom_the_start_never_named(desk):
    correct(desk, [START, {"finishes": [finish()]}], {"players": {"Italy": RIGHT}})
    assert desk.codes() == ["players"]
    assert "Player Italy" in desk.read_project().replayed.register.games()[0].players


def test_a_standby_is_corrected_in_the_workbench_and_in_print(desk):
    desk.issue(1, *STANDBY)
    desk.run("release", "zed", 1)
    desk.issue(2, "- text: Hello.")
    page = Client(opened(desk)).get("/numbers/correct?game=1989A")
    _, fields = page.form("Add the correction")
    [field] = [name for name, value in fields if value == WRONG]
    page.press("Add the correction", {field: RIGHT})
    desk.run("build", "zed", 2, "--only", "text")
    assert f"The standbys should read: Ita-{RIGHT}" in desk.read("out/text/zed-2.txt")


def test_only_a_standby_who_was_announced_can_be_corrected(desk):
    correct(desk, [START], {"standbys": {"Italy": RIGHT}})
    assert desk.codes()[0] == "not-in-game"
