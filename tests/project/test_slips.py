"""One slip gives one message, and never a wrong number, rating or name."""

import unicodedata

import pytest

from tests.desks import finish

MANIFEST = "issues/zed/1.yaml"
COLONIA = "gh09: {name: Colonia VI, powers: [Austria, China], first_year: 1751}"


@pytest.mark.parametrize(
    "rest",
    [
        "yaer: 1988",
        "game: 3",
        "nickname: [One, Two]",
        "nicknames:\n      - One\n      - GTDN #7",
        "games: 2\n    nicknames: [One, Two, Three]",
        "variant: Gunboat",
    ],
)
def test_a_start_in_doubt_waits_for_its_number(desk, rest):
    desk.issue(1, f"- starts:\n  - variant: Stab\n    {rest}\n  - variant: RB32")
    assert desk.run("assign", status=1).stdout.split()[0] == "1989Arb32"
    assert desk.read(MANIFEST).count("number:") == 1


def test_a_slip_on_the_same_line_stops_no_number(desk):
    desk.write("registry/recat.yaml", "je: {new: cd04, name: Dual Space}")
    desk.issue(1, "- starts:\n  - {variant: Stab, games: 2, gm: A, gm: B}\n  - variant: je")
    given = [line.split()[0] for line in desk.run("assign").stdout.splitlines()]
    assert given == ["1989Ard10-Brd10", "1989Ccd04"]


def test_assign_does_not_vouch_for_starts_that_it_cannot_see(desk):
    desk.issue(1, "- strats: [{variant: Stab}]")
    result = desk.run("assign")
    assert not result.stdout
    assert "Did you mean starts?" in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "code"), [("Stab", "Stab: x", "syntax"), ("number:", "numbr:", "unknown-key")]
)
def test_a_hidden_number_is_not_lost_and_cannot_be_voided(desk, old, new, code):
    desk.issue(1, "- starts:\n  - variant: Stab")
    desk.run("assign")
    desk.edit(MANIFEST, old, new)
    assert desk.codes() == [code]
    desk.run("void", "1989A", status=1)
    desk.run("start", "Stab", status=1)


def test_an_unread_file_has_no_echoes(desk):
    desk.issue(1, {"finishes": [finish()]})
    desk.issue(2, {"corrections": [{"number": "1989A", "gm": "The GM"}]})
    desk.write("registry/variants.yaml", "rd10: {name: Stab")
    assert desk.codes() == ["syntax"]
    desk.write(MANIFEST, "date: May 1989\nsections: [")
    assert desk.codes() == ["syntax", "syntax"]
    desk.write("registry/variants.yaml", "rd10: {nmae: Stab}")
    assert desk.codes() == ["syntax", "unknown-key"]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Pgh09", "Pqh09", "unknown-designator"),
        ("Pgh09", "pgh09", "bad-number"),
        ("Austria:", "Austira:", "unknown-power"),
        ("F1753", "1753", "bad-season"),
        ("result", "reslut", "unknown-key"),
        ("win: Austria", "win: Austria & China", "not-in-game"),
        ("F1752);", "F1752)", "bad-player"),
        ("F1752);", "F1752),", "bad-player"),
        ("(dropped F1752)", "dropped F1752", "bad-player"),
        ("(dropped F1752)", "(NMR)", "bad-player"),
        ("final: 3", "centres: 3 3,3", "needs-quotes"),
        ("1986P", "1996P", "number-year"),
    ],
)
def test_one_slip_in_a_finish_is_one_problem(desk, old, new, code):
    desk.write("registry/variants.yaml", COLONIA)
    desk.issue(
        1,
        """
        - finishes:
          - number: 1986Pgh09
            ended: F1753
            result: {win: Austria}
            positions:
              Austria:
                players: Smith (dropped F1752); Jones
                final: 9
              China: {players: Brown, final: 3}
        """,
    )
    assert desk.codes() == []
    desk.edit(MANIFEST, old, new)
    assert desk.codes() == [code]


def test_no_part_of_a_correction_is_passed_over(desk):
    starts = [{"number": "1989Brd10", "gm": "The GM"}]
    desk.issue(1, {"finishes": [finish()]}, {"starts": starts})
    desk.issue(2, {"corrections": [{"number": "1989A", "players": {"Aus": "Another"}}]})
    assert desk.codes() == []
    rated = [player["name"] for player in desk.json("ratings", "vprs")["players"]]
    assert (rated[0], "Player Austria" in rated) == ("Another", False)
    desk.issue(2, {"corrections": [{"number": "1989B", "unrated": "irregular"}]})
    assert desk.codes() == ["not-finished"]
    desk.issue(2, {"corrections": [{"number": "1989B", "gm": "unknown"}]})
    assert not desk.json("games")["games"][1]["gm"]


def test_a_pseudonym_reaches_all_his_prose_and_nobody_else(desk):
    desk.write("registry/people.yaml", "Zoë One: {pseudonym: The Sultan}")
    desk.write("issues/zed/a.md", unicodedata.normalize("NFD", "By Zoë One.\n\n> Zoë\n> One"))
    desk.issue(1, "- file: a.md", {"finishes": [finish(Italy={"players": "Zoë One-Two"})]})
    desk.run("build", "--only", "text")
    text = desk.read("out/text/zed-1.txt")
    assert text.count("The Sultan") == 2
    assert "Zoë One-Two" in text


@pytest.mark.parametrize("game", [{"number": "1989Arb32"}, {"variant": "Gunboat Youngstown"}])
def test_gunboat_players_stay_secret_through_a_correction(desk, game):
    start = {"number": "1989A", "players": {"Aus": "First Masked"}} | game
    mended = {"number": "1989A", "players": {"Aus": "Next Masked"}, "note": "Not First Masked."}
    desk.issue(1, {"starts": [start]}, {"corrections": [mended]})
    desk.run("build", "--only", "text,html")
    assert not [file for file, data in desk.snapshot("out").items() if b"Masked" in data]


def test_the_lost_manifest_of_an_issue_that_gave_numbers_is_one_problem(desk):
    desk.issue(1, "- starts:\n  - variant: Stab")
    desk.run("assign")
    desk.run("release", "zed", 1)
    (desk.root / MANIFEST).unlink()
    assert desk.codes() == ["missing-manifest"]


def test_a_number_that_an_older_log_left_pending_counts_as_given(desk):
    desk.issue(1, {"starts": [{"number": "1989Ard10"}]})
    lines = (f"- {{number: 1989{letter}rd10, issue: zed/1, pending: true}}\n" for letter in "AB")
    desk.write("registry/given.yaml", "".join(lines))
    assert desk.codes() == []
    assert desk.run("start", "Stab", "--year", 1989).stdout.split()[0] == "1989Crd10"
