import csv
import io
import json
from datetime import date
from xml.etree import ElementTree

import feedparser

from tests.desks import TestDesk
from tests.publish.archive.conftest import MARKUP
from tests.publish.archive.sites import Site
from zinepress.actions.desk.setting_up import init
from zinepress.publish.archive import feeds

SITEMAP = "{http://www.sitemaps.org/schemas/sitemap/0.9}"


def feed_of(site):
    feed = feedparser.parse(io.BytesIO(site.files["feed.xml"]))
    assert not feed.bozo and feed.version == "atom10"
    return feed


def places(xml):
    return [place.text for place in ElementTree.fromstring(xml).iter(f"{SITEMAP}loc")]


def test_the_feed_has_the_newest_issue_first(site):
    feed = feed_of(site)
    titles = ["Zed #3, July 1983 (draft)", "Zed #2, June 1982", "Zed #1, May 1980"]
    assert [entry.title for entry in feed.entries] == titles
    assert feed.entries[0].link == "https://example.org/a&b/zed/3/index.html"
    assert feed.feed.updated_parsed[:3] == (1983, 7, 1)


def test_an_entry_keeps_its_id_through_every_change(desk):
    desk.issue(1, {"text": "Words."})
    [before] = feed_of(Site.built(desk)).entries
    desk.write("desk.yaml", "format: 1\nsite: {title: Other, url: 'https://example.org/'}\n")
    desk.write("issues/zed/zine.yaml", "title: Renamed\n")
    desk.issue(1, {"text": "Others."}, date="May 1990")
    desk.issue(2, {"text": "More."}, date="May 1991")
    second, first = feed_of(Site.built(desk)).entries
    assert before.id == first.id != second.id


def test_no_issue_is_dated_in_the_future(desk):
    for number, cover in enumerate(("15 May 1990", "May 1990", "May 2990", "June 2990"), 1):
        desk.issue(number, {"text": "Words."}, date=cover)
    before = date.today()
    desk.run("release", "zed", 3, "--with-earlier")
    days = [date(*entry.updated_parsed[:3]) for entry in feed_of(Site.built(desk)).entries]
    assert before <= days[0] == days[1] <= date.today()
    assert days[2:] == [date(1990, 5, 15)] * 2


def test_two_new_desks_share_no_ids(tmp_path, shop):
    ids = []
    for name in ("one", "other"):
        init(tmp_path / name)
        feed = feed_of(Site.built(TestDesk(tmp_path / name, shop)))
        ids += [feed.feed.id, feed.entries[0].id]
    assert len(set(ids)) == 4


def test_a_desk_with_no_id_keeps_the_entry_ids_of_format_1(site):
    assert feed_of(site).entries[-1].id == "urn:uuid:60a3f145-5d03-5fd0-8b5e-0e3edf8c27fd"


def test_markup_stays_text_in_the_feed(marked_up_site):
    entry = feed_of(marked_up_site).entries[0]
    assert (entry.summary, entry.summary_detail.type) == (MARKUP, "text/plain")


def test_the_sitemap_lists_every_page(site):
    pages = [page.address for page in site.pages if not page.forwards_to]
    assert places(site.files["sitemap.xml"]) == [f"https://example.org/a&b/{p}" for p in pages]


def test_there_is_no_sitemap_without_an_address_for_the_site(marked_up_site):
    assert "sitemap.xml" not in marked_up_site.files


def test_a_sitemap_holds_fifty_thousand_addresses_at_most():
    files = dict(feeds.sitemaps("https://example.org/", [f"{n}.html" for n in range(50_001)]))
    named = [url.removeprefix("https://example.org/") for url in places(files["sitemap.xml"])]
    assert [len(places(files[name])) for name in named] == [50_000, 1]


def test_the_register_can_be_taken_away(site):
    numbers = ["1979Qrd10", "1980Aje", "1980Brd10", "1980Crb32", "1983Auu01", "1983Brd10"]
    games = json.loads(site.files["register/register.json"])["games"]
    rows = csv.DictReader(io.StringIO(site.files["register/register.csv"].decode("utf-8-sig")))
    assert [game["number"] for game in games] == sorted({row["number"] for row in rows}) == numbers
