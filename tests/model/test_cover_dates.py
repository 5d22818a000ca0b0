import pytest

from zinepress.model.dates import following, parse_cover_date


@pytest.mark.parametrize(
    ("typed", "year", "month"),
    [
        ("Summer 1990", 1990, 6),
        ("FALL, 1990", 1990, 9),
        ("July/August 1990", 1990, 7),
        ("Sept.-Oct. 1990", 1990, 9),
        ("May & June 1990", 1990, 5),
        ("Spring/Summer 1990", 1990, 3),
        ("Autumn/Winter 1990", 1990, 9),
        ("Fall/Winter 1990-91", 1990, 9),
        ("Winter/Spring 1991", 1991, 1),
        ("Winter 1990/91", 1990, 12),
        ("Winter 1999/2000", 1999, 12),
        ("Winter 1999-00", 1999, 12),
        ("Summer 1990/91", 1990, 12),
        ("December 1990/January 1991", 1990, 12),
        ("Dec/Jan 1990/91", 1990, 12),
    ],
)
def test_a_cover_date_is_kept_as_typed_and_counts_as_its_first_month(typed, year, month):
    date = parse_cover_date(typed)
    assert (str(date), date.year, date.month) == (typed, year, month)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Summer", "Summer 1990"),
        ("Sumer 1990", "Summer 1990"),
        ("July/Augest 1990", "Summer 1990"),
        ("31 June 1990", "one way only"),
        ("Winter 1990/92", "do not follow"),
        ("December/January 1990", "give both"),
        ("July/August 1990/91", "does not span"),
        ("July 1990/91", "does not span"),
        ("December 1990/91", "does not span"),
    ],
)
def test_a_cover_date_that_would_need_a_guess_is_refused(typed, said):
    with pytest.raises(ValueError, match=said):
        parse_cover_date(typed)


@pytest.mark.parametrize(
    ("before", "typed", "counts_as"),
    [
        ("July 1990", "Summer 1990", (1990, 7)),
        ("November 1990", "Summer 1990", (1990, 6)),
        ("Autumn 1990", "Winter 1990", (1990, 12)),
        ("Autumn 1989", "Winter 1990", (1990, 1)),
        ("February 1990", "Winter 1990", (1990, 2)),
        ("January 1991", "Winter 1990/91", (1991, 1)),
    ],
)
def test_a_season_follows_an_issue_that_came_out_in_it(before, typed, counts_as):
    assert following(parse_cover_date(before), parse_cover_date(typed))[:2] == counts_as


def test_a_quarterly_is_replayed_in_order_and_prints_its_dates(desk):
    dates = ["July 1990", "Summer 1990", "Autumn 1990", "Winter 1990/91"]
    for number, date in enumerate(dates, 1):
        desk.issue(number, "- text: Words.", date=date)
    desk.run("new", "zed", "--date", "March/April 1991")
    assert desk.codes() == []
    issues = desk.read_project().desk.issues
    assert [str(issue.date) for issue in issues] == [*dates, "March/April 1991"]
    desk.run("build", "--only", "text")
    assert "Winter 1990/91" in desk.read("out/text/zed-4.txt")
