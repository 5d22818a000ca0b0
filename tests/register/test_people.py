import itertools
import random

import pytest

from tests.desks import commands_in, finish
from zinepress.model.problems import NOWHERE
from zinepress.register import near_names
from zinepress.register.people import People


def near(*names):
    people = People([])
    for name in names:
        people.meet(name, NOWHERE)
    return dict(near_names.near_pairs(people))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Fred Hyatt", "Fred Hvatt"),
        ("Gene Prosnitz", "Gene Froznitz"),
        ("Lee Kendter Jr.", "Kee Kendter, Jr"),
        ("Lee Kendter Jr.", "Lee Kendter"),
        ("David Anderson", "Dave Anderson"),
        ("Robert Acheson", "Bob Acheson"),
        ("Michael Gonsalves", "Mike Gonsalves"),
        ("Melinda Holley", "Melinda Ann Holley"),
        ("Francois Cuerrier", "François Cuerrier"),
        ("Jack McHugh", "Jack Mc Hugh"),
        ("Fred Hyatt", "Hyatt, Fred"),
        ("Fred Hyatt", "Fred Hytat"),
        ("Fred Placeholder", "Fred Blaceholden"),
        ("Fred O'Holder", "Fred O'Halder"),
    ],
)
def test_near_names(one, other):
    assert len(near(one, other)) == len(near(other, one)) == 1


def test_the_kin_of_the_sources_are_not_near():
    kin = ["Lee Kendter Sr.", "Lee Kendter Jr.", "Karl Schuetz", "Eric Schuetz", "Doug Acheson"]
    assert near(*kin, "Bob Acheson", "Brad Wilson", "Brian Wilson", "Player 1", "Player 12") == {}


def test_an_initial_could_be_either():
    assert near("Brad Wilson", "Brian Wilson", "B. Wilson") == {
        "B. Wilson": ["Brad Wilson", "Brian Wilson"]
    }


def test_a_slip_is_found_behind_any_number_of_like_names():
    middles = itertools.product("bdfgkmn", "aeiou")
    crowd = [f"John Pla{''.join(middle) * 3}der" for middle in middles]
    found = near(*crowd, "John Placeholder", "John Placehalder")
    assert found == {"John Placehalder": ["John Placeholder"]}


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_just_what_comparing_every_pair_does(seed):
    pick = random.Random(seed)
    given = ["John"] * 8 + ["Jack", "Jon", "J.", "Dave", "David", "Al", "Jo Hn", "John A.", ""]

    families = ["".join(pick.choices("abcdefgh", k=length)) for length in range(2, 16)]

    def slipped(word):
        n, letter = pick.randrange(len(word) or 1), pick.choice("abxy")
        two = word[n : n + 2]
        added, dropped, changed, swapped = letter + two, two[1:], letter + two[1:], two[::-1]
        return word[:n] + pick.choice([added, dropped, changed, swapped]) + word[n + 2 :]

    def name():
        surname = pick.choice(families)
        for _ in range(pick.randint(0, 3)):
            surname = slipped(surname) or surname
        ending = pick.choice([""] * 8 + [" Jr.", " Sr.", "-b", " b", "1"])
        return f"{pick.choice(given)} {surname}{ending}".strip()

    people = People([])
    for _ in range(500):
        people.meet(name(), NOWHERE)
    names = [near_names.Name.of(person, person) for person in people.names()]
    expected = {}
    for earlier, later in itertools.combinations(names, 2):
        if near_names.are_near(earlier, later):
            expected.setdefault(later.person, []).append(earlier.person)
    assert len(expected) > 100
    assert dict(near_names.near_pairs(people)) == expected


def test_a_warning_counts_the_names_that_it_has_no_room_for():
    assert near_names.alternatives(list("ABCDEFG")) == "A or B or C or D or E or 2 more"


def two_games(desk, one, other):
    games = [
        finish(f"89{n}rd10", Austria={"players": p})
        for n, p in zip("AB", (one, other), strict=True)
    ]
    desk.issue(1, {"finishes": games})


def winners(desk):
    return {p["name"]: p["wins"] for p in desk.json("ratings", "vprs")["players"] if p["wins"]}


def test_spellings_make_no_difference(desk):
    two_games(desk, "Zoë Placeholder, JR", "zoe\u0308  placeholder jr.")
    assert (desk.codes(), winners(desk)) == ([], {"Zoë Placeholder Jr.": 2})


@pytest.mark.parametrize("surname", ["Placeholder", "O'Holder", "Ca$h-holder"])
def test_the_warning_gives_both_commands_and_nothing_merges_unasked(desk, surname):
    two_games(desk, f"David {surname}", f"Dave {surname}")
    (problem,) = desk.problems()
    assert len(winners(desk)) == 2
    join, part = commands_in(problem.message)
    desk.run(*join)
    assert (desk.codes(), winners(desk)) == ([], {f"David {surname}": 2})
    desk.run(*part)
    assert (desk.codes(), len(winners(desk))) == ([], 2)


def test_one_name_cannot_stand_for_two(desk):
    desk.write("registry/people.yaml", "Player A: {aliases: [Ace]}\nPlayer Zed: {pseudonym: Ace}")
    assert [(p.code, p.line) for p in desk.problems()] == [("name-clash", 2)]


def public_text(desk):
    desk.run("build", "--only", "html,text")
    desk.run("export")
    files = desk.snapshot("out")
    return " ".join([*files, *(data.decode(errors="replace") for data in files.values())]).lower()


@pytest.mark.slow
def test_a_later_pseudonym_reaches_a_released_issue(desk):
    prose = {"text": "Well done, Secret\nPERSON, and **Sec Person**! Not Secret Person Jr."}
    desk.issue(
        1,
        prose,
        {"finishes": [finish(gm="Secret Person", Austria={"players": "Secret Person"})]},
        "- ratings: vprs",
    )
    desk.run("release", "zed", 1)
    assert "secret person" in public_text(desk)
    desk.write(
        "registry/people.yaml", "Secret Person: {aliases: [Sec Person], pseudonym: The Sultan}"
    )
    text = public_text(desk).replace("secret person jr", "")
    assert "the sultan (1w)" in text
    assert not any(name in text for name in ("secret person", "secret-person", "sec person"))
    assert desk.json("explain", "Secret Person")["subject"] == "The Sultan"


def test_a_running_gunboat_game_keeps_its_players_secret_until_it_ends(desk):
    start = {
        "number": "1989Arb32",
        "players": {"Aus": "Hidden One"},
        "note": "Hidden One has paid.",
    }
    desk.issue(1, {"starts": [start]})
    desk.issue(2, {"changes": [{"number": "89A", "standbys": {"Eng": "Hidden Two"}}]})
    desk.issue(3, {"corrections": [{"number": "89A", "players": {"Fra": "Hidden Three"}}]})
    assert not any(f"hidden {n}" in public_text(desk) for n in ("one", "two", "three"))
    assert "Hidden" not in desk.run("lookup", "89A").stdout
    assert "Hidden One" in desk.run("lookup", "89A", "--private").stdout
    desk.issue(4, {"finishes": [finish("89A", Austria={"players": "Hidden One"})]})
    assert "hidden one" in public_text(desk)
    assert "Hidden" not in desk.read("out/text/zed-1.txt")
