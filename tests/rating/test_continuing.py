"""Lists that go on from a reprint. The expected figures were worked by hand."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.desks import finish
from tests.pdfs import pdf_text
from zinepress.model.rating_lists import ReprintRow
from zinepress.rating.figures import to_places
from zinepress.rating.system import Award, PointsSystem, Rating, Scoring, System
from zinepress.rating.systems import SYSTEMS, vprs

REPRINT = "ratings/reprints/old.yaml"
RUSNAK = "name: Russ Rusnak, rating: 11.20, wins: 2, games: 2, last_year: 1987"
HYATT = "name: Fred Hyatt, rating: 6.70, wins: 4, games: 12, last_year: 1989"
BATY = "name: Ralph Baty, rating: 6.58, wins: 1, games: 8, last_year: 1988"
HYATTS_POINTS = "name: Fred Hyatt, points: 8.10, games: 2"


def start(desk, *rows, system="vprs", start_from="old", more=""):
    """Makes the desk's one list go on from a reprint, whose first row is on line 3."""
    desk.write("ratings/vprs.yaml", f"system: {system}\nstart_from: {start_from}\n")
    players = "".join(f"  - {{{row}}}\n" for row in rows)
    desk.write(REPRINT, f"source: Old Zine 1\nplayers:\n{players}{more}")


def won_by(name, number="1989Ard10", **changed):
    """A game worth 19 to the winner in the VPRS, and 1 to each of two survivors."""
    return finish(number, **{"Austria": {"players": name}} | changed)


def sole_survivor(name):
    """A game of seven that is worth 21."""
    out = {"centres": "5 3 0"}
    return won_by(name, England=out, France=out)


def players(desk, *options):
    return {row["name"]: row for row in desk.json("ratings", "vprs", *options)["players"]}


def figures(row, *keys):
    return tuple(row[key] for key in keys)


def said(desk, *arguments, status=0):
    return " ".join(desk.run(*arguments, status=status).output.split())


@pytest.fixture
def top_three(desk):
    start(desk, RUSNAK, HYATT, BATY)
    games = [sole_survivor("Fred Hyatt"), finish("1989Brd10", England={"players": "Russ Rusnak"})]
    desk.issue(1, {"finishes": games}, {"ratings": "vprs", "movement": True})
    return desk


def test_what_is_exact_stays_exact_and_the_rest_is_an_estimate(top_three):
    rows = players(top_three)
    keys = ("rating", "estimated", "games", "wins", "last_year")
    assert figures(rows["Russ Rusnak"], *keys) == ("11.40", False, 3, 2, 1989)
    assert figures(rows["Fred Hyatt"], *keys) == ("9.56", True, 13, 5, 1989)
    assert figures(rows["Ralph Baty"], *keys) == ("6.58", False, 8, 1, 1988)
    assert figures(rows["Player Austria"], *keys) == ("3.80", False, 1, 1, 1989)


def test_the_printed_list_marks_estimates_and_moves_from_the_reprint(top_three):
    top_three.run("build", "--only", "text")
    text = " ".join(top_three.read("out/text/zed-1.txt").split())
    for words in (
        " 11.40 Russ Rusnak (2W) 3 89 same",
        "~9.56 Fred Hyatt (5W) 13 89 same",
        "3.80 Player Austria (1W) 1 89 new",
        "A ~ marks an estimate",
        "Continued from Old Zine 1. A player who is not in that list starts from nothing",
    ):
        assert words in text


def test_explain_shows_what_was_carried_forward(top_three):
    hyatt = said(top_three, "explain", "Fred Hyatt")
    assert "Carried forward from Old Zine 1: 6.70 from 12 games, with 4 wins." in hyatt
    assert "10 × 6.70 / 10" in hyatt
    assert "68.800 + 20.100 + 6.700 = 95.600" in hyatt
    assert "The rating is estimated at 9.56." in hyatt
    assert "no result since. The rating is 6.58." in said(top_three, "explain", "ralph baty")
    assert "Nothing is carried forward" in said(top_three, "explain", "Player Italy")
    (workings,) = top_three.json("explain", "Fred Hyatt")["lists"]
    assert (workings["estimated"], workings["carried"]["rating"]) == (True, "6.70")
    assert len(workings["sums"][0]["carried"]) == 12


def test_a_desk_with_no_issues_shows_the_reprint(desk):
    start(desk, BATY, RUSNAK)
    assert [figures(row, "rank", "rating") for row in players(desk).values()] == [
        (1, "11.20"),
        (2, "6.58"),
    ]


def award(points, *, standby=False):
    return Award(None, None, "One", Fraction(points), "", standby=standby)


@pytest.mark.parametrize(
    ("rating", "games", "standbys", "new", "then", "estimated"),
    [
        ("4.20", 1, 0, [award(1)] * 3, "2.70", False),  # 2 * 3 + 21
        ("4.00", 2, 0, [award(1)] * 2, "3.40", True),  # 2 * (1 + 1 + 10) + 10
        ("1.80", 3, 0, [award(0)], "1.50", True),
        ("2.10", 4, 0, [award(0)], "1.80", True),
        ("2.40", 5, 0, [award(0)], "2.10", True),
        ("2.70", 6, 0, [award(0)], "2.40", True),
        ("3.00", 7, 0, [award(0)], "2.40", True),
        ("2.40", 0, 2, [award(1)], "2.60", True),  # Two results of 6.
        ("1.60", 1, 1, [award(1)], "1.80", True),
        ("2.81", 10, 2, [award(6, standby=True)], "3.12", True),  # Mean of 2.81 and 3.447.
        ("2.65", 8, 0, [award(1, standby=True)], "2.65", True),  # It would not raise it.
    ],
)
def test_a_rating_stands_for_equal_results(rating, games, standbys, new, then, estimated):
    row = ReprintRow(name="One", rating=Fraction(rating), games=games, standbys=standbys)
    rated = vprs.continued_rating(row, new)
    assert (rated.value, rated.estimated) == (Fraction(then), estimated)


RESULTS = st.lists(
    st.integers(0, 300).map(lambda n: award(Fraction(n, 10))), min_size=1, max_size=8
)


@given(RESULTS.map(lambda results: results[:3]), RESULTS)
def test_a_rating_not_marked_is_that_of_the_whole_career(old, new):
    row = ReprintRow(name="One", rating=to_places(vprs.career_rating(old).value, 2), games=len(old))
    continued = vprs.continued_rating(row, new)
    assert continued.estimated == (len(old) > 1 and len(old + new) > 3)
    assert continued.estimated or continued.value == vprs.career_rating(old + new).value


def test_known_results_make_it_exact(desk):
    # Without the standby game 2.10, with it 3.00. Then 5.60 and 6.80.
    start(desk, "name: Some One, rating: 2.55, results: 3 0 7.5 6s, last_year: 1988")
    desk.issue(1, {"finishes": [won_by("Some One")]})
    assert desk.problems() == []
    row = players(desk)["Some One"]
    assert figures(row, "rating", "estimated", "games", "standbys") == ("6.20", False, 4, 1)
    desk.edit(REPRINT, "2.55", "2.56")
    (problem,) = desk.problems()
    assert (problem.code, problem.line) == ("reprint-results", 3)
    assert "give Some One 2.55, not 2.56" in problem.message


def test_colonia_adds_to_players_and_positions(desk):
    positions = "positions:\n  - {name: AUSTRIA, points: 0.60, games: 5}\n"
    start(desk, HYATTS_POINTS, system="colonia", more=positions)
    game = finish("1989Auu01", Austria={"players": "Fred Hyatt", "centres": "5 10 50"})
    desk.issue(1, {"finishes": [game]})
    keys = ("points", "games", "rating", "estimated")
    assert figures(players(desk)["Fred Hyatt"], *keys) == ("17.60", 3, "5.867", False)
    austria = desk.json("ratings", "vprs")["positions"][0]
    assert figures(austria, "name", *keys) == ("Austria", "10.10", 6, "1.683", False)
    assert "8.10 points from 2 games" in said(desk, "explain", "Fred Hyatt")
    desk.edit(REPRINT, "AUSTRIA", "Austira")
    (problem,) = desk.problems()
    assert (problem.code, problem.line) == ("reprint-positions", 5)
    assert "Did you mean Austria?" in problem.message


@pytest.mark.parametrize(
    ("system", "rating"), [("calhamer", "9.100"), ("sum-of-squares", "36.033")]
)
def test_other_points_are_added_to(desk, system, rating):
    start(desk, HYATTS_POINTS, system=system)
    desk.issue(1, {"finishes": [won_by("Fred Hyatt")]})
    assert figures(players(desk)["Fred Hyatt"], "rating", "games") == (rating, 3)


def test_jdpr_goes_on_from_the_rating_and_the_games(desk):
    # V = 7.5 * 8/7 and Σe^(R/500) = e³ + 6e², so X is 2.1825 for him and 0.8029 for the others.
    start(desk, "name: Some One, rating: 1500, games: 10", system="jdpr")
    desk.issue(1, {"finishes": [won_by("Some One")]})
    rows = players(desk)
    assert figures(rows["Some One"], "rating", "games", "estimated") == ("1624", 11, False)
    assert rows["Player Italy"]["rating"] == "966"
    desk.issue(2, {"corrections": [{"number": "1989A", "unrated": "a hoax"}]})
    assert figures(players(desk)["Some One"], "rating", "games") == ("1500", 10)


@pytest.fixture
def two_issues(desk):
    desk.issue(1, {"finishes": [won_by("Fred Hyatt")]})
    desk.issue(2, {"finishes": [won_by("Fred Hyatt", "1989Brd10")]})
    return desk


@pytest.mark.parametrize(
    ("start_from", "more", "games"),
    [
        ("old", "", 4),
        ("{reprint: old, through: zed/1}", "", 3),
        ("{reprint: old, through: zed/2}", "", 2),
        ("old", "coverage: [{issue: 1, year: 1989, rated: 89B, not_yet: 89A}]", 3),
        ("old", "coverage: [{issue: 1, year: 1989, rated: 89B, in_part: 89A}]", 2),
    ],
)
def test_no_game_counts_twice(two_issues, start_from, more, games):
    start(two_issues, HYATTS_POINTS, system="calhamer", start_from=start_from, more=more)
    assert players(two_issues)["Fred Hyatt"]["games"] == games


def test_a_game_that_the_reprint_holds_stays_out_when_corrected(two_issues):
    desk = two_issues
    start(desk, HYATTS_POINTS, system="calhamer", start_from="{reprint: old, through: zed/1}")
    assert "already counted in the reprint" in said(desk, "explain", "1989A")
    desk.issue(3, {"corrections": [{"number": "1989A", "nickname": "Harmless"}]})
    assert desk.problems() == []
    desk.issue(
        4, {"corrections": [{"number": "1989A", "result": {"draw": ["Austria", "England"]}}]}
    )
    assert desk.codes() == ["reprint-games"]
    assert figures(players(desk)["Fred Hyatt"], "rating", "games") == ("9.100", 3)


def test_games_older_than_the_reprints_printing_are_queried(two_issues):
    start(two_issues, HYATTS_POINTS, system="calhamer")
    two_issues.issue(3, {"reprint": "old"})
    assert two_issues.codes() == ["reprint-games"]
    two_issues.edit("ratings/vprs.yaml", "old", "{reprint: old, through: zed/3}")
    assert two_issues.problems() == []


def test_the_list_cannot_be_had_as_of_an_issue_before_the_reprint(two_issues):
    desk = two_issues
    start(desk, HYATT, start_from="{reprint: old, through: zed/2}")
    assert "cannot be had as of zed/1" in said(
        desk, "ratings", "vprs", "--through", "zed/1", status=1
    )
    desk.issue(3, {"ratings": "vprs", "through": "zed/1"})
    assert desk.codes() == ["before-reprint"]


def test_a_part_of_the_desk_still_knows_what_the_reprint_holds(two_issues):
    start(two_issues, HYATT, start_from="{reprint: old, through: zed/2}")
    project = two_issues.read_project()
    assert project.of_only(project.desk.issues[:1]).computed_lists["vprs"].games == {}


def test_renaming_the_issue_follows_it_into_the_list(two_issues):
    start(two_issues, HYATT, start_from="{reprint: old, through: zed/1}")
    two_issues.run("rename", "zed", "wye")
    assert "through: wye/1" in two_issues.read("ratings/vprs.yaml")


def test_aliases_pseudonyms_and_near_names_reach_the_reprint(desk):
    start(desk, HYATT, BATY)
    desk.issue(1, {"finishes": [sole_survivor("Frederick Hyatt")]})
    assert [(p.code, p.file, p.line) for p in desk.problems()] == [("near-name", REPRINT, 3)]
    people = "Frederick Hyatt: {aliases: [Fred Hyatt]}\nRalph Baty: {pseudonym: The Sultan}"
    desk.write("registry/people.yaml", people)
    rows = players(desk)
    assert (rows["Frederick Hyatt"]["rating"], rows["The Sultan"]["rating"]) == ("9.56", "6.58")
    assert "Baty" not in json.dumps(rows)


def test_a_carried_player_lapses(desk):
    start(desk, RUSNAK, BATY)
    desk.issue(1, {"text": "News."}, date="May 1992")
    assert [figures(row, "name", "active") for row in players(desk).values()] == [
        ("Ralph Baty", True),
        ("Russ Rusnak", False),
    ]


@pytest.mark.parametrize(
    ("system", "row", "words"),
    [
        ("vprs", "points: 3, games: 1, last_year: 1988", "has no rating:"),
        ("vprs", "rating: 3, last_year: 1988", "has no games"),
        ("vprs", "rating: 3, games: 1", "has no last_year:"),
        ("vprs", "rating: 3, games: 2, results: 15, last_year: 1988", "holds 1 started"),
        ("vprs", "rating: 3, results: 1.25, last_year: 1988", "1.25 is not a result"),
        ("colonia", "rating: 3, games: 1", "has no points:"),
        ("calhamer", "points: 3", "points: and games:"),
        ("jdpr", "rating: 1200", "has no games:"),
        ("jdpr", "rating: 1200.5, games: 3", "not a whole number"),
    ],
)
def test_a_row_that_lacks_what_its_system_needs(desk, system, row, words):
    start(desk, f"name: Some One, {row}", system=system)
    (problem,) = desk.problems()
    assert (problem.is_error, problem.file, problem.line) == (True, REPRINT, 3)
    assert words in problem.message


@pytest.mark.parametrize(
    ("start_from", "code"),
    [("odl", "unknown-list"), ("{reprint: old, through: zed/9}", "unknown-issue")],
)
def test_a_start_that_is_not_there(desk, start_from, code):
    start(desk, HYATT, start_from=start_from)
    assert [(p.code, p.file, p.line) for p in desk.problems()] == [(code, "ratings/vprs.yaml", 2)]


def test_two_rows_of_one_person(desk):
    start(desk, HYATT, HYATT.replace("Fred", "Frederick"))
    desk.write("registry/people.yaml", "Fred Hyatt: {aliases: [Frederick Hyatt]}")
    assert [(p.code, p.line) for p in desk.problems()] == [("repeated-key", 4)]


class Centres(PointsSystem):
    title = "Centres"
    rank_by = "total"

    def points(self, seat, ending, result):
        return Fraction(seat.final), "a point a centre"


class BestGame(Centres):
    def rate(self, results):
        return Rating(max(each.points for each in results), ())


class Attendance(System):
    title = "Attendance"

    def score(self, game, ending, result, careers):
        seats = ending.seats
        return Scoring(tuple(Award(game, s, s.stints[0].name, Fraction(1), "came") for s in seats))

    def rate(self, results):
        return Rating(Fraction(len(results)), ())


def test_a_third_partys_points_are_added_to(two_issues, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "own", Centres)
    start(two_issues, HYATTS_POINTS, system="own")
    assert players(two_issues)["Fred Hyatt"]["rating"] == "44.10"


@pytest.mark.parametrize(("system", "rating"), [(BestGame, "18.00"), (Attendance, "2.00")])
def test_a_system_with_its_own_sums_works_but_does_not_continue(
    two_issues, monkeypatch, system, rating
):
    monkeypatch.setitem(SYSTEMS, "own", system)
    start(two_issues, HYATTS_POINTS, system="own")
    assert two_issues.codes() == ["cannot-continue"]
    two_issues.write("ratings/vprs.yaml", "system: own")
    assert players(two_issues)["Fred Hyatt"]["rating"] == rating


@pytest.mark.parametrize(("setting", "rating"), [("true", "100.00"), ("false", "71.37")])
def test_sum_of_squares_may_score_a_concession_by_its_centres(desk, setting, rating):
    desk.write("ratings/vprs.yaml", f"system: sum-of-squares\ncount_concession_as_win: {setting}")
    desk.issue(
        1, {"finishes": [finish(result={"concession": "Austria"}), won_by("Other", "89Brd10")]}
    )
    rows = players(desk)
    assert (rows["Player Austria"]["rating"], rows["Other"]["rating"]) == (rating, "100.00")


def test_the_sample_carries_the_top_fifty_through_the_seven_finishes(sample):
    sample.run("build", "theme-and-variations", 2, "--only", "text")
    text = " ".join(sample.read("out/text/theme-and-variations-2.txt").split())
    for words in (
        "no such issue was published",
        "1 11.20 Russ Rusnak (2W) 2 87 same",
        "7 5.20 Lee Kendter Jr. (1W) 2 89 new",  # 2 * (21 + 5)
        "~3.86 David Anderson (2W) 11+3 89 up 4",  # The mean of 3.547 and 4.185.
        "~2.68 Gene Prosnitz 5 89 up 15",  # 2 * (5 + 2.8 + 2.8) + 2.8 + 2.8
        "Gone since last time: Steve Arnawoodian, Dave Carter",
    ):
        assert words in text


def test_the_samples_colonia_list_does_not_count_oregon_twice(sample):
    rows = {row["name"]: row for row in sample.json("ratings", "colonia")["players"]}
    assert figures(rows["Fred Hyatt"], "points", "games") == ("8.10", 2)
    assert figures(rows["Eric Schuetz"], "points", "games") == ("0.17", 1)


@pytest.mark.parametrize("in_full", [False, True])
def test_paper_has_signs_and_a_short_key_and_the_web_has_every_note(top_three, in_full):
    top_three.edit("issues/zed/1.yaml", '"movement": true', f'"movement": true, "notes": {in_full}')
    top_three.run("release", "zed", 1)
    top_three.run("build")
    paper = pdf_text(top_three.root / "out/print/zed-1.pdf")
    assert "9.56* Fred Hyatt (5W) 13 89 \u2013" in paper
    assert "~" not in paper
    assert "Continued from Old Zine 1." in paper
    assert ("* estimated" in paper) != in_full
    for note in ("marks an estimate", "starts from nothing", "recorded"):
        assert (note in paper) == in_full
        assert note in top_three.read("out/site/zed/1/index.html")
