from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.desks import POWERS, finish
from zinepress.model.numbers import serial_to_letters
from zinepress.rating.standings import Standings
from zinepress.rating.systems import SYSTEMS


@pytest.mark.parametrize(
    ("games", "covered"),
    [
        ("{variants: [Stab]}", ["1988A", "1989A"]),
        ("{categories: [abstract]}", ["1989C"]),
        ("{categories: r, gunboat: false}", ["1988A"]),
        ("{gunboat: true}", ["1989A", "1989B"]),
        ("{years: 1989-}", ["1989A", "1989B", "1989C"]),
        ("{years: 1988}", ["1988A"]),
    ],
)
def test_which_games(desk, games, covered):
    desk.write("ratings/x.yaml", f"system: calhamer\ngames: {games}")
    desk.issue(1, {"finishes": [finish("88Ard10")]}, date="May 1988")
    desk.issue(
        2, {"finishes": [finish("89Ard10", gunboat=True), finish("89Brb32"), finish("89Cuu01")]}
    )
    assert [game["game"] for game in desk.json("ratings", "x")["coverage"]] == covered


def test_a_minimum_of_games_and_ties(desk):
    desk.write("ratings/vprs.yaml", "system: vprs\nmin_games: 2\nboards: [{name: Top, size: 1}]")
    desk.issue(1, {"finishes": [finish(), finish("89Brd10", Austria={"players": "New"})]})
    rows = [
        (p["name"], p["rank"], p["tied"], p["board"])
        for p in desk.json("ratings", "vprs")["players"]
    ]
    assert rows[:3] == [
        ("Player England", 1, True, "Top"),
        ("Player France", 1, True, None),
        ("Player Germany", 3, True, None),
    ]
    assert ("New", None, False, None) in rows


@pytest.mark.parametrize(
    ("text", "code", "remedy"),
    [
        ("title: X\nsystem: vrps", "unknown-system", "vprs"),
        ("system: vprs\ngames: {variants: [rd11]}", "unknown-designator", "rd10"),
        ("system: vprs\ngames: {categories: [globl]}", "bad-value", "global"),
        ("system: vprs\nmin_game: 2", "unknown-key", "min_games"),
        ("system: vprs\ngunboat_weight: 2", "unknown-key", "jdpr"),
        ("system: vprs\ngames: {years: 1989-1985}", "bad-value", "1985-1989"),
    ],
)
def test_bad_settings(desk, text, code, remedy):
    desk.write("ratings/x.yaml", text)
    (problem,) = desk.problems()
    assert (problem.code, problem.file, problem.line) == (code, "ratings/x.yaml", 2)
    assert remedy in problem.message


def test_movement_is_from_the_list_as_it_was_printed(desk):
    desk.write(
        "ratings/vprs.yaml", "system: vprs\nboards: [{name: Top, size: 1}, {name: Next, size: 2}]"
    )
    desk.issue(1, {"finishes": [finish()]}, "- ratings: vprs")
    desk.run("release", "zed", 1)
    won = {"concession": "France"}
    desk.issue(2, {"finishes": [finish("89Brd10", won, Austria={"players": "Other"})]})
    desk.issue(
        3,
        {"finishes": [finish("89Crd10", Austria={"players": "New"})]},
        {"ratings": "vprs", "movement": True},
    )
    desk.run("build", "--only", "text")
    text = " ".join(desk.read("out/text/zed-3.txt").split())
    assert "4.20 Player France (1W) 3 89 up 1 " in text
    assert "3.80 Player Austria (1W) 1 89 down 1 " in text
    assert "Changed boards: Player France from Next; Player Austria from Top" in text
    assert "3.80 New (1W) 1 89 new" in text
    assert "Gone since last time: Player England" in text


@st.composite
def finishes(draw):
    names = draw(st.permutations([f"Player {n}" for n in range(10)]))
    stints = [
        "{}",
        "{}",
        "{} (dropped F01); Standby",
        "{} (resigned F02)",
        "{} (left S02); Standby",
    ]
    positions = {
        power: {
            "players": draw(st.sampled_from(stints)).format(name),
            "centres": [3, 3, draw(st.integers(power == "Austria", 4))],
        }
        for power, name in zip(POWERS, names, strict=False)
    }
    alive = [power for power, position in positions.items() if position["centres"][-1]]
    sharing = draw(st.lists(st.sampled_from(alive), min_size=1, unique=True))
    return {"result": {draw(st.sampled_from(["win", "draw"])): sharing}, "positions": positions}


def numbered(games, year=1989):
    return [
        game | {"number": f"{year}{serial_to_letters(n)}rd10"} for n, game in enumerate(games, 1)
    ]


def every_list(desk, through=None):
    computed_lists = desk.read_project().computed_lists.items()
    return {
        name: Standings(computed_list, through).players for name, computed_list in computed_lists
    }


@pytest.fixture
def desk_of_all(desk):
    for system in SYSTEMS:
        desk.write(f"ratings/{system}.yaml", f"system: {system}")
    return desk


@given(game=finishes())
def test_vprs_points_add_up_to_three_a_position(desk, game):
    desk.issue(1, {"finishes": numbered([game])})
    scoring = desk.read_project().computed_list("vprs").games["1989A"].scoring
    winners = len(*game["result"].values())
    assert abs(sum(scoring.positions.values()) - 21) <= Fraction(winners, 20)
    for power, earned in scoring.positions.items():
        assert 0 <= sum(a.points or 0 for a in scoring.awards if a.seat.power == power) <= earned


@pytest.mark.slow
@given(games=st.lists(finishes(), min_size=2, max_size=5).map(numbered), data=st.data())
def test_the_order_of_numbered_games_changes_nothing(desk_of_all, games, data):
    desk_of_all.issue(1, {"finishes": games})
    before = every_list(desk_of_all)
    desk_of_all.issue(1, {"finishes": data.draw(st.permutations(games))})
    assert every_list(desk_of_all) == before


@pytest.mark.slow
@given(early=st.lists(finishes(), min_size=1, max_size=3), late=finishes())
def test_a_list_as_of_an_issue_ignores_every_later_one(desk_of_all, early, late):
    (desk_of_all.root / "issues/zed/2.yaml").unlink(missing_ok=True)
    desk_of_all.issue(1, {"finishes": numbered(early)})
    before = every_list(desk_of_all)
    erratum = {"corrections": [late | {"number": "1989A"}]}
    desk_of_all.issue(2, {"finishes": numbered([late], 1970)}, erratum, date="May 1999")
    assert every_list(desk_of_all, ("zed", "1")) == before


@pytest.mark.slow
@given(early=st.lists(finishes(), min_size=2, max_size=3), right=finishes())
def test_a_corrected_game_rates_as_if_it_had_been_right(desk_of_all, early, right):
    desk_of_all.issue(1, {"finishes": numbered([right, *early[1:]])})
    desk_of_all.issue(2)
    expected = every_list(desk_of_all)
    desk_of_all.issue(1, {"finishes": numbered(early)})
    desk_of_all.issue(2, {"corrections": [right | {"number": "1989A"}]})
    assert every_list(desk_of_all) == expected


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("left", [None, "S1901", "F1902"])
def test_nothing_is_divided_by_zero(desk_of_all, system, left):
    gone = {power: {"players": f"{power} (dropped {left})"} for power in POWERS}
    desk_of_all.issue(1, {"finishes": [finish(**gone)] if left else []}, {"ratings": system})
    desk_of_all.run("build", "--only", "text")
    rated = {player["rating"] for player in desk_of_all.json("ratings", system)["players"]}
    assert system == "jdpr" or all(float(rating) == 0 for rating in rated)
    assert left or not rated


def test_each_game_is_listed_once_unless_all_are_asked_for(desk):
    desk.issue(1, {"finishes": [finish(), finish("89Brd10")]}, "- ratings: vprs")
    erratum = {"corrections": [{"number": "89A", "unrated": "local"}]}
    desk.issue(2, {"finishes": [finish("89Crd10")]}, erratum, "- ratings: vprs")
    desk.issue(3, {"ratings": "vprs", "all_games": True})
    desk.run("build", "--only", "text")
    second, third = (desk.read(f"out/text/zed-{n}.txt").partition("covered")[2] for n in (2, 3))
    assert "3 games: 2 rated in full, 0 in part, 1 not rated." in second
    assert [number in second for number in ("89A", "89B", "89C")] == [True, False, True]
    assert all(number in third for number in ("89A", "89B", "89C"))


@pytest.mark.slow
@given(games=st.lists(finishes(), min_size=4, max_size=4), asked=st.permutations("1234"))
def test_a_list_is_the_same_whichever_were_asked_for_before(desk, games, asked):
    desk.write("ratings/vprs.yaml", "system: vprs\nmin_games: 2\nactive_years: 2")
    for n, game in enumerate(games, 1):
        desk.issue(n, {"finishes": numbered([game], 1980 + n)}, date=f"May {1980 + n}")
    computed_list = desk.read_project().computed_list("vprs")
    for number in asked:
        fresh = Standings(desk.read_project().computed_list("vprs"), ("zed", number))
        kept = Standings(computed_list, ("zed", number))
        assert (kept.players, kept.census) == (fresh.players, fresh.census)
