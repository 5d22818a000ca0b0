import codecs
import subprocess
import sys
from datetime import date

import pytest

from tests.desks import finish

MANIFEST = "issues/zed/1.yaml"


def numbers(desk):
    return [game["number"] for game in desk.json("games")["games"]]


def unnumbered(desk, *starts, **keys):
    desk.issue(1, {"starts": [{"variant": "Stab"} | start for start in starts]}, **keys)


TYPED = """\
# Zoë's notes
date: August 1989
sections:
- starts:
  - variant: Stab   # asked by post
    gm: 'The GM'

  -   {variant: rb32, games: 3}
  - number:
    variant: Gunboat
    year: 1990
  - variant: Stab"""
NUMBERED = """\
# Zoë's notes
date: August 1989
sections:
- starts:
  - variant: Stab   # asked by post
    number: 1989Ard10
    gm: 'The GM'

  -   {number: 1989Brb32-Drb32, variant: rb32, games: 3}
  - number: 1990Arb32
    variant: Gunboat
    year: 1990
  - variant: Stab
    number: 1989Erd10
"""


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
    ],
)
def test_assign_changes_no_other_byte_and_gives_nothing_twice(desk, save):
    path = desk.write(MANIFEST, save(TYPED))
    desk.run("assign")
    assert path.read_bytes() == save(NUMBERED)
    before = desk.snapshot()
    assert "Every start has its number" in desk.run("assign").stdout
    assert desk.snapshot() == before


@pytest.mark.parametrize(
    ("registry", "given"),
    [
        ("issued_before: {1989: Y}", ["1989Z", "1989AA", "1989AB", "1989AC"]),
        ("reserved: [{from: 1989A, to: 1989B}]", ["1989C", "1989D", "1989E", "1989F"]),
        ("reserved: [{from: 1989D, to: 1989E}]", ["1989A", "1989F", "1989G", "1989H"]),
        (
            "issued_before: {1988: Y}\nreserved: [{from: 88A, to: 88Z}]",
            ["1989A", "1989B", "1989C", "1989D"],
        ),
    ],
)
def test_the_next_number(desk, registry, given):
    desk.write("registry/numbers.yaml", registry)
    unnumbered(desk, {}, {"nicknames": ["x", "y", "z"]})
    desk.run("assign")
    assert numbers(desk) == [f"{number}rd10" for number in given]


def test_the_highest_counts_finishes_and_later_issues_but_not_reserved_blocks(desk):
    desk.write("registry/numbers.yaml", "reserved: [{from: 1989HA, to: 1989HZ}]")
    unnumbered(desk, {})
    desk.issue(2, {"finishes": [finish("1989Drd10")]}, {"starts": [{"number": "1989HKrb32"}]})
    assert desk.run("assign").stdout.startswith("1989Erd10")


def test_a_deleted_number_is_an_error_until_voided_and_is_never_reused(desk):
    desk.issue(0, date="May 1989")
    unnumbered(desk, {})
    desk.run("assign")
    assert "zed/1 prints 1989A" in desk.run("void", "1989A", status=1).stderr
    unnumbered(desk, {})
    assert desk.codes() == ["number-lost"]
    desk.run("assign", status=1)
    desk.run("build", "zed", 0, "--only", "text")
    desk.run("void", "89A", "The GM withdrew: #sad")
    desk.run("assign")
    assert [(g["number"], g["status"]) for g in desk.json("games")["games"]] == [
        ("1989Ard10", "void"),
        ("1989Brd10", "running"),
    ]
    desk.issue(2, {"starts": [{"number": "1989Ard10"}]})
    assert desk.codes() == ["number-void"]


@pytest.mark.parametrize(
    "other",
    [
        "- starts: [{number: 1989Ahrb32}]",
        "- starts: [{number: 1989Brb32}, {number: 1989Brd10}]",
        "- starts: [{numbr: 1989Arb32}]",
        "- strats: [{number: 1989Arb32}]",
        "- starts: [{number: 1989Arb32",
    ],
)
def test_a_numbering_error_stops_every_number(desk, other):
    unnumbered(desk, {})
    desk.issue(2, other)
    before = desk.snapshot()
    desk.run("assign", status=1)
    desk.run("start", "Stab", "--in", "zed/1", status=1)
    assert desk.snapshot() == before


def test_no_other_error_does(desk):
    unnumbered(desk, {}, {"variant": "Stabb"}, {"year": "89"}, {"gn": "a slip"})
    desk.issue(2, {"finishes": [finish("88Ard10", {"win": "Spain"})]}, "- picture: gone.png")
    result = desk.run("assign", status=1)
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["1989Ard10", "1989Brd10"]
    assert "Did you mean rd10, Stab?" in result.stderr


def test_start_gives_a_number_in_the_year_of_asking_with_a_reply(desk):
    desk.run("new", "zed")
    options = ["--gm", "The GM", "--nickname", 'GTDN #7: "yes"', "--player", "Aus=Player 1, Jr."]
    answer = desk.json("start", "stab", *options)
    assert answer["number"] == f"{date.today().year}Ard10"
    assert answer["number"] in answer["reply"]
    (game,) = desk.json("lookup", answer["number"])["games"]
    assert (game["nickname"], game["players"][0]["name"]) == ('GTDN #7: "yes"', "Player 1 Jr.")
    assert (
        desk.json("start", "Gunboat", "--games", 7, "--year", 1989, "--last", "none")["number"]
        == "1989Arb32-Grb32"
    )
    assert desk.problems() == []


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["fh"], "Colonia III, Colonia IV, Colonia V"),
        (["Stab", "--player", "Spain=Player 1"], "Choose from: Austria"),
        (["Stab", "--in", "alpha-omega/18"], "no issue 18"),
    ],
)
def test_a_bad_request_changes_nothing(sample, arguments, remedy):
    before = sample.snapshot()
    assert remedy in sample.run("start", *arguments, status=1).stderr
    assert sample.snapshot() == before


@pytest.mark.slow
def test_commands_at_once_give_nothing_twice(desk):
    desk.issue(1, "- starts:\n  - variant: Stab")
    program = [sys.executable, "-m", "zinepress", "-C", desk.root]
    commands = [["assign"], ["assign"], *[["start", "Stab", "--year", "1989"]] * 3]
    running = [subprocess.Popen([*program, *c], stdout=subprocess.DEVNULL) for c in commands]
    assert [process.wait() for process in running] == [0] * 5
    assert numbers(desk) == [f"1989{letter}rd10" for letter in "ABCD"]
    assert desk.read("registry/given.yaml").count("number:") == 4


def test_a_year_before_the_last_number_given_needs_its_own_last(desk):
    desk.write("registry/numbers.yaml", "issued_before: {1989: K}  # his letter\n")
    unnumbered(desk, {"year": 1988})
    before = desk.snapshot()
    [problem] = desk.json("start", "Stab", "--year", 1988, status=1)["problems"]
    assert problem["code"] == "last-number-unknown"
    assert f"{MANIFEST}:3" in desk.run("assign", status=1).stderr
    for wrong in ("1987F", "f?"):
        desk.run("start", "Stab", "--year", 1988, "--last", wrong, status=2)
    assert desk.snapshot() == before
    assert (
        desk.json("start", "Stab", "--year", 1988, "--last", "1988Frb32")["number"] == "1988Grd10"
    )
    assert desk.run("assign").stdout.startswith("1988Hrd10")
    desk.run("start", "Stab", "--year", 1988, "--last", "B", status=2)
    assert desk.json("start", "Stab", "--year", 1987, "--last", "none")["number"] == "1987Ard10"
    given = [desk.json("start", "Stab", "--year", year)["number"] for year in (1987, 1989, 1990)]
    assert given == ["1987Brd10", "1989Lrd10", "1990Ard10"]
    assert "# his letter" in desk.read("registry/numbers.yaml")


def test_a_history_shows_that_earlier_years_were_another_custodians(desk):
    desk.issue(0, {"starts": [{"number": "1989Krd10"}]}, date="May 1989", imported=True)
    desk.issue(1)
    [problem] = desk.json("start", "Stab", "--year", 1988, status=1)["problems"]
    assert problem["code"] == "last-number-unknown"
    assert desk.json("start", "Stab", "--year", 1989)["number"] == "1989Lrd10"


@pytest.mark.parametrize("mended", ["1989Arb32-Crb32", "1989Ard10-Drd10", "1989Ard10"])
def test_the_reply_has_the_number_as_it_was_mended(desk, mended):
    desk.issue(1)
    desk.run("start", "Stab", "--games", 3, "--year", 1989)
    desk.edit(MANIFEST, "1989Ard10-Crd10", mended)
    assert f" is {mended}.\n" in desk.run("reply", "1989A").stdout
    desk.run("reply", "1989Z", status=1)


@pytest.mark.parametrize("finished", [[], [finish("1988Crd10")]])
def test_a_year_before_the_desks_first_number_needs_its_own_last(desk, finished):
    desk.issue(1, {"starts": [{"number": "1989Ard10"}]}, {"finishes": finished})
    start = ("start", "Stab", "--year")
    [problem] = desk.json(*start, 1988, status=1)["problems"]
    assert problem["code"] == "last-number-unknown"
    assert desk.json(*start, 1987, "--last", "B")["number"] == "1987Crd10"
    desk.run(*start, 1988, status=1)
    assert desk.json(*start, 1988, "--last", "F")["number"] == "1988Grd10"
    assert desk.json(*start, 1990)["number"] == "1990Ard10"
