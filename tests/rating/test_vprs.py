"""The figures are those of Overby's rules and of the finishes in Alpha & Omega 19, by hand."""

from decimal import Decimal

import pytest

from tests.desks import finish
from zinepress.model.numbers import serial_to_letters
from zinepress.rating.list_rows import reprinted
from zinepress.rating.standings import boards_of


def points(desk, game):
    (vprs,) = desk.json("explain", game, "--list", "vprs")["lists"]
    return {result["player"]: result["points"] for result in vprs["results"]}, vprs


def listed(desk, *arguments):
    return {
        player["name"]: player for player in desk.json("ratings", "vprs", *arguments)["players"]
    }


@pytest.mark.parametrize(
    ("game", "pool", "expected"),
    [
        (
            "alpha-omega/19/1",
            10,
            {
                "Paul Watson": "7.0",
                "Cathy Ozog": "2.0",
                "Brad Wilson": "1.0",
                "David Anderson": "6.0",
                "Gordon Clarry": None,
                "David Rice": None,
            },
        ),
        (
            "1986P",
            20,
            {
                "Lee Kendter Jr.": "21.0",
                "Karl Schuetz": "1.0",
                "Robert Stimmel": "0.0",
                "Phil Cooper": "1.0",
                "David Rice": "0.0",
                "Ted Reiner": "0.0",
            },
        ),
        ("alpha-omega/19/3", 9, {"David Rice": "6.5", "Fred Davis": "2.0", "Rob Lowes": "1.0"}),
        ("alpha-omega/19/4", 16, {"Grigsby": "17.0", "Brown": "1.0", "Stewart": "0.0"}),
        (
            "1988W",
            9,
            {
                "David Lang": "5.0",
                "Eric Schuetz": "2.0",
                "Bernie Oaklyn": "1.0",
                "Rory Noble": "0.0",
            },
        ),
        ("alpha-omega/19/6", 8, {"Marc Peters": "6.0", "John Crosby": "2.0", "Brad Wilson": "1.0"}),
        (
            "1988HK",
            8,
            {
                "Bob Gossage": "4.7",
                "Ray Scott": "3.7",
                "Tom Swider": "0.0",
                "Dan Huffman": "0.0",
                "John Hoffmann": "0.0",
                "Eric Walton": "0.0",
            },
        ),
    ],
)
def test_the_seven_finishes(built_sample, game, pool, expected):
    got, explanation = points(built_sample, game)
    assert {name: got[name] for name in expected} == expected
    assert f"the pool is {pool};" in explanation["workings"][-1]


def test_positions_in_civil_disorder_that_hold_a_centre_survived(built_sample):
    positions = built_sample.read_project().computed_list("vprs").games["1988HK"].scoring.positions
    assert (positions["Italy"], positions["Austria"]) == (2, 1)


@pytest.mark.parametrize(
    ("power", "players", "expected"),
    [
        ("Austria", "A (dropped S1902); B", {"A": "0.0", "B": "18.0"}),
        ("Austria", "A (resigned F1902); B", {"A": "1.0", "B": None}),
        ("Austria", "A (dropped S1901); B (dropped F1901); C", {"B": None, "C": "18.0"}),
        ("Austria", "A (dropped S1901); B (from F1902)", {"B": None}),
        ("Austria", "A (left S1902)", {"A": None}),
        ("England", "A (dropped S1901); B", {"A": "0.0", "B": None}),
        ("Turkey", "A (resigned F1901); B", {"A": "0.0"}),
        ("Turkey", "A (left F1901); B", {"A": "0.0"}),
    ],
)
def test_players_who_come_and_go(desk, power, players, expected):
    # Three survive and Austria wins: its 1, and a pool of 21 - 3.
    desk.issue(1, {"finishes": [finish(**{power: {"players": players}})]})
    got, _ = points(desk, "89A")
    assert {name: got[name] for name in expected} == expected


def test_a_list_may_count_leaving_as_dropping(desk):
    desk.write("ratings/vprs.yaml", "system: vprs\ncount_left_as_dropped: true")
    desk.issue(1, {"finishes": [finish(Austria={"players": "A (left S1902)"})]})
    assert (points(desk, "89A")[0]["A"], desk.codes()) == ("0.0", [])


def test_a_share_is_rounded_half_up(desk):
    # A joint win of four among six: 18 - 5 survivors is 13, and 3.25 each.
    positions = {p: {"players": p, "final": int(p != "F")} for p in "ABCDEF"}
    desk.issue(1, {"finishes": [{"result": {"win": list("ABCD")}, "positions": positions}]})
    assert points(desk, "zed/1/1")[0]["A"] == "4.3"


def career(desk, *results):
    """Gives the player Star these results, oldest first. A string is a standby's result."""
    games = []
    for n, result in enumerate(results, 1):
        # Against k eliminated rivals, a winner gets 3k + 3.
        won = {
            "players": "X (dropped S01); Star" if isinstance(result, str) else "Star",
            "centres": "1 1",
        }
        rivals = (int(result) + isinstance(result, str) - 3) // 3
        positions = {"Won": won} | {f"P{k}": {"final": 0} for k in range(max(rivals, 0))}
        if result == 0:
            positions = {"Won": {"final": 1}, "Lost": {"players": "Star", "final": 0}}
        games.append(
            {
                "number": f"89{serial_to_letters(n)}uu01",
                "result": {"win": "Won"},
                "positions": positions,
            }
        )
    desk.issue(1, {"finishes": games[::-1]})
    return listed(desk)["Star"]


@pytest.mark.parametrize(
    ("results", "rating"),
    [
        ([3] * 3, "1.80"),
        ([3] * 5, "2.40"),
        ([3] * 7, "3.00"),
        ([3] * 30, "3.00"),
        ([21, 0, 0, 0], "2.10"),
        ([0, 0, 0, 21], "4.20"),
        # The mean of the oldest four is 0.75, which rounds to 0.8.
        ([3, 0, 0, 0, 0, 0, 0, 0, 0, 0], "0.08"),
        # Without the standby game 4.20; with it 21 * 2 + 5 * 2 = 5.20.
        ([21, "5"], "4.70"),
        # Without 12.60; with it (21 + 21 + 2) * 2 + 21 = 10.90, which is lower.
        ([21, 21, 21, "2"], "12.60"),
        # Without 0.08; with it 2 * 2 + 3 / 5 = 0.46; the mean is 0.27. One more 0: 0.06 and 0.45.
        ([3, *[0] * 9, "2"], "0.27"),
        ([3, *[0] * 10, "2"], "0.25"),
        (["5"], "0.50"),
    ],
)
def test_careers(desk, results, rating):
    star = career(desk, *results)
    assert star["rating"] == rating
    assert star["standbys"] == sum(isinstance(result, str) for result in results)
    assert star["wins"] == sum(result != 0 for result in results)
    assert desk.json("explain", "Star")["lists"][0]["rating"] == rating


def test_results_go_by_issue_then_unnumbered_then_number_and_a_correction_keeps_its_place(desk):
    numbers = ("89AArd10", None, "89Zrd10", None)
    desk.issue(1, {"finishes": [finish(number, same_game=False) for number in numbers]})
    desk.issue(2, {"finishes": [finish("80Ard10", same_game=False)]})
    desk.issue(3, {"corrections": [{"game": "zed/1/2", "number": "89ABrd10"}]})
    (only,) = desk.json("explain", "Player Austria")["lists"][0]["sums"]
    assert [(r["game"], r["weight"]) for r in only["results"]] == [
        ("1980A", "2"),
        ("1989AA", "2"),
        ("1989Z", "2"),
        ("zed/1/4", "1"),
        ("1989AB", "1"),
    ]


def test_who_is_active_and_the_census(desk):
    desk.write("ratings/vprs.yaml", "system: vprs\nboards: [{name: Top, size: 1}]")
    desk.issue(
        1, {"finishes": [finish("84Ard10", Austria={"players": "Old Hand"})]}, date="Dec 1984"
    )
    desk.issue(2, {"finishes": [finish("85Ard10")]}, date="Jan 1985")
    desk.issue(3, date="Dec 1988")
    desk.issue(4, date="Dec 1989")
    assert listed(desk, "--through", "zed/3")["Old Hand"]["active"]
    ratings = desk.json("ratings", "vprs")
    last = ratings["players"][-1]
    assert (last["name"], last["rank"], last["board"], last["last_year"]) == (
        "Old Hand",
        None,
        None,
        1984,
    )
    assert ratings["census"] == {
        "recorded": 8,
        "active": 7,
        "inactive": 1,
        "needed": "3.80",
        "one_or_higher": 0,
        "fractional": 2,
        "zero": 4,
    }


def test_the_order_and_boards_of_the_top_fifty(built_sample):
    desk = built_sample.read_project().desk
    rows = reprinted(desk.reprints["top-fifty"].players, boards_of(desk.lists["vprs"]))
    printed = """
        Rusnak Hyatt Baty Frueh Lincoln Goltz Olsen Sr. Iverson Palter
        Addison Brown Blau Schuetz McKee
        Bowen Ditter Wall Anderson Brown Wulff Hutton
        Keller Langley Dorsey Frieporster Lischett Minshall Cheek
        McCooley Andahl Lewis Berch Christie Charnley Wrobel Prosnitz
        Caruso Luedi Holley Bongard Cooper Givan Gonsalves Martin Hoffman Jackson Young Arnawoodian Carter
    """  # noqa: E501
    boards = ["Youngstown", "Woolworth", "Abstraction", "Atlantica", "Downfall", "Mercator"]
    lines = zip(boards, printed.strip().split("\n"), strict=True)
    assert [(r.board, r.name.split()[-1]) for r in rows] == [
        (b, n) for b, line in lines for n in line.split()
    ]
    assert rows[-1].rating == Decimal("1.50")


def test_coverage_says_what_is_rated_in_part_or_not_at_all(desk):
    desk.issue(
        1,
        {"finishes": [finish("89Ard10"), finish("89Brd10", Italy={"players": "unknown"})]},
        {"finishes": [finish("89Crd10", "abandoned"), finish("89Drd10", unrated="a local game")]},
    )
    text = " ".join(desk.run("ratings", "vprs").stdout.split())
    assert "4 games: 1 rated in full, 1 in part, 2 not rated." in text
    assert "89A, 89B/part [89C not rated: abandoned] [89D not rated: a local game]" in text
