import xml.etree.ElementTree as ET

import pytest

from tests.desks import finish
from tests.publish.archive.sites import Site


@pytest.mark.parametrize(
    ("dates", "order", "warned"),
    [
        (["December 2026", "28 December 2026"], "1 2", []),
        (["December 2026", "1 December 2026"], "1 2", []),
        (["5 Dec 2026", "Dec 2026", "Dec 2026", "9 Dec 2026", "Dec 2026"], "1 2 3 4 5", []),
        (["Dec 2026", "30 Nov 2026"], "2 1", [2]),
        (["20 Dec 2026", "10 Dec 2026"], "2 1", [2]),
        (["20 Dec 2026", "Dec 2026", "10 Dec 2026"], "2 3 1", [3]),
    ],
)
def test_numbers_decide_where_the_dates_allow_and_otherwise_it_warns(desk, dates, order, warned):
    for number, date in enumerate(dates, 1):
        desk.issue(number, {"text": "Words."}, date=date)
    assert [issue.ref.number for issue in desk.read_project().desk.issues] == order.split()
    assert [(p.code, p.file) for p in desk.problems()] == [
        ("issue-order", f"issues/zed/{number}.yaml") for number in warned
    ]


def test_another_zine_keeps_its_place_by_date(desk):
    desk.write("issues/abe/zine.yaml", "title: Abe")
    dates = {"zed/9": "Dec", "zed/10": "20 Dec", "abe/1": "10 Dec", "abe/2": "Dec"}
    for ref, date in dates.items():
        zine, number = ref.split("/")
        desk.issue(number, {"text": "Words."}, zine=zine, date=f"{date} 2026")
    refs = [str(issue.ref) for issue in desk.read_project().desk.issues]
    assert refs == ["abe/1", "zed/9", "zed/10", "abe/2"]


def test_the_list_and_the_feed_put_an_issue_with_no_day_before_the_next(desk):
    desk.issue(1, {"finishes": [finish()]}, date="December 1989")
    desk.issue(2, {"finishes": [finish("89Brd10")]}, "- ratings: vprs", date="28 December 1989")
    desk.run("release", "zed", 2)
    assert "2 games: 2 rated in full" in desk.read("issues/zed/2.edition.json")
    entries = ET.fromstring(Site.built(desk).files["feed.xml"]).iterfind("{*}entry")
    assert [(e.findtext("{*}title")[:6], e.findtext("{*}published")[:10]) for e in entries] == [
        ("Zed #2", "1989-12-28"),
        ("Zed #1", "1989-12-01"),
    ]
