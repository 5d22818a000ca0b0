"""Joining names, and telling people apart."""

import pytest

from tests.desks import finish

FILE = "registry/people.yaml"
DAVID, DAVE, DAVOD = "David Placeholder", "Dave Placeholder", "Davod Placeholder"


def won_by(desk, *names):
    games = [finish(f"89{'ABCD'[n]}rd10", Austria={"players": p}) for n, p in enumerate(names)]
    desk.issue(1, {"finishes": games})
    return desk


def winners(desk):
    return {p["name"]: p["wins"] for p in desk.json("ratings", "vprs")["players"] if p["wins"]}


@pytest.fixture
def two(desk):
    return won_by(desk, DAVID, DAVE)


def refused(desk, *arguments, status=1):
    before = desk.snapshot()
    output = desk.run("people", *arguments, status=status).output
    assert desk.snapshot() == before
    return " ".join(output.split())


def test_joining_prints_the_first_name(two):
    assert two.run("people", "dave  placeholder", DAVID, "--same").stdout.endswith(
        f"are one person, printed as {DAVE}.\nUpdated {FILE}\n"
    )
    assert two.read(FILE) == f"{DAVE}:\n  aliases: [{DAVID}]\n"
    assert (two.codes(), winners(two)) == ([], {DAVE: 2})


@pytest.mark.parametrize("flag", ["--same", "--different"])
def test_saying_it_twice_changes_nothing(two, flag):
    two.run("people", DAVID, DAVE, flag)
    before = two.snapshot()
    assert "knew that already" in two.run("people", DAVE, DAVID, flag).stdout
    assert two.snapshot() == before


def test_each_undoes_the_other(two):
    two.run("people", DAVE, DAVID, "--different")
    assert (two.codes(), winners(two)) == ([], {DAVID: 1, DAVE: 1})
    two.run("people", DAVID, DAVE, "--same")
    assert two.read(FILE) == f"{DAVID}:\n  aliases: [{DAVE}]\n"
    two.run("people", DAVE, DAVID, "--different")
    assert two.read(FILE) == f"{DAVID}:\n  distinct_from: [{DAVE}]\n"
    assert (two.codes(), winners(two)) == ([], {DAVID: 1, DAVE: 1})


def test_two_entries_become_one_and_nothing_typed_is_lost(two):
    two.write(
        FILE,
        f"""
        # My notes.
        {DAVID}:   # of Exampletown
          # He signs so.
          aliases:
            - "Big #1"
            - D. O'Holder  # it's true
        Other One:   {{aliases: Another}}   # untouched
        {DAVE}: {{aliases: Davey P, distinct_from: [Other One], pseudonym: The Sultan}} # asked
        """,
    )
    assert "printed as The Sultan." in two.run("people", DAVID, DAVE, "--same").stdout
    assert two.read(FILE).splitlines() == [
        "# My notes.",
        f"{DAVID}:   # of Exampletown",
        "  # He signs so.",
        "  aliases:",
        '    - "Big #1"',
        "    - D. O'Holder  # it's true",
        f"    - {DAVE}",
        "    - Davey P",
        "  distinct_from: [Other One]",
        "  pseudonym: The Sultan",
        "Other One:   {aliases: Another}   # untouched",
        "# asked",
    ]
    assert (two.codes(), winners(two)) == ([], {"The Sultan": 2})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{DAVID}:", f"{DAVID}:\n  aliases: [{DAVE}]\n"),
        (f"{DAVID}: {{aliases: D}} # note", f"{DAVID}: {{aliases: [D, {DAVE}]}}  # note\n"),
        ("{Other: {}}\n", f"Other: {{}}\n{DAVID}:\n  aliases: [{DAVE}]\n"),
        ("# Nobody yet", f"# Nobody yet\n{DAVID}:\n  aliases: [{DAVE}]\n"),
        ("  Zoë:\r\n", f"  Zoë:\r\n  {DAVID}:\r\n    aliases: [{DAVE}]\r\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_stays_as_it_was_saved(two, before, after, encoding):
    path = two.write(FILE, before.encode(encoding))
    two.run("people", DAVID, DAVE, "--same")
    assert path.read_bytes() == after.encode(encoding)


@pytest.mark.parametrize(
    ("people", "arguments", "words"),
    [
        ("", (DAVID, "Dave Placeholdr", "--same"), f"Did you mean {DAVE}?"),
        ("", ("Xy", "Zw", "--different"), 'Put each name in "quotes".'),
        (f"{DAVID}: {{alias: X}}", (DAVID, DAVE, "--same"), "alias is not a key here"),
        ("{Other One: }", (DAVID, DAVE, "--same"), "needs-quotes"),
        (f"Other: {{aliases: {DAVE}}}", (DAVID, DAVE, "--same"), "already stands for Other"),
        (f"Other: {{aliases: {DAVE}}}", (DAVE, DAVID, "--same"), "already stands for Other"),
        (f"Other: {{aliases: [{DAVE}, {DAVID}]}}", (DAVE, DAVID, "--different"), "Both stand"),
        (
            f"{DAVID}: {{pseudonym: Ace}}\n{DAVE}: {{pseudonym: King}}",
            (DAVID, DAVE, "--same"),
            "Each has a pseudonym, Ace and King.",
        ),
        (
            f"{DAVID}: {{aliases: {DAVE}, pseudonym: Ace}}",
            (DAVID, DAVE, "--different"),
            f"would let {DAVE} be published",
        ),
    ],
)
def test_what_is_unsafe_is_refused(two, people, arguments, words):
    two.write(FILE, people)
    assert words in refused(two, *arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        (DAVID, DAVE),
        (DAVID, DAVE, "--same", "--different"),
        (DAVID, " ", "--same"),
        (DAVID, DAVID.upper(), "--different"),
    ],
)
def test_wrong_usage(two, arguments):
    assert "Usage:" in refused(two, *arguments, status=2)


def test_joining_two_rows_of_a_reprint_is_refused(two):
    rows = "".join(f"- {{name: {name}, points: 1, games: 1}}\n" for name in (DAVID, DAVE))
    two.write("ratings/reprints/old.yaml", f"source: Old Zine 1\nplayers:\n{rows}")
    two.write("ratings/vprs.yaml", "system: calhamer\nstart_from: old")
    assert "old.yaml:4: error [repeated-key]" in refused(two, DAVID, DAVE, "--same")


def test_joining_two_players_of_one_game_is_warned_of(two):
    assert two.told("people", DAVID, "Player Italy", "--same") == [
        ("players", "issues/zed/1.yaml:3")
    ]


def test_an_error_elsewhere_does_not_stand_in_the_way(desk):
    won_by(desk, DAVID, DAVE, DAVOD).issue(2, {"starts": [{"number": "1989Dzz99"}]})
    desk.run("people", DAVID, DAVE, DAVOD, "--same")
    assert desk.codes() == ["unknown-designator"]
