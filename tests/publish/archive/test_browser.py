import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.actions.imports.test_scans import with_text
from tests.desks import finish
from tests.publish.archive.conftest import MARKUP
from tests.publish.archive.sites import Site
from zinepress.publish.archive import search

KINDS_OF_PAGE = [
    *("index.html", "arda/index.html", "arda/4/index.html", "alpha-omega/19/index.html"),
    *("theme-and-variations/2/index.html", "games/1986P.html", "games/1989V.html"),
    *("players/index.html", "players/david-anderson.html", "variants/index.html"),
    *("variants/gh09.html", "ratings/index.html", "ratings/vprs.html", "register/index.html"),
    *("register/1989.html", "search/index.html?q=colonia"),
]


def visit(tab, site, address):
    tab.goto(f"{site.root.as_uri()}/{address}")
    if address.startswith("search/"):
        tab.wait_for_selector("#results[aria-busy=false]", state="attached")
    tab.evaluate("document.fonts.ready")


def found(tab, site, query):
    if "/search/" not in tab.url:
        visit(tab, site, "search/index.html")
    tab.fill("main input", query)
    tab.keyboard.press("Enter")
    tab.wait_for_function(
        "q => document.querySelector('#status').textContent.includes(q)", arg=f"“{query}”"
    )
    links = tab.locator("#results a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    return [link.removeprefix("../").partition("#")[0] for link in links]


def width(tab):
    return tab.evaluate("document.documentElement.scrollWidth")


def serious_findings(tab, **options):
    """Of a long table the first rows will do. To preload would be to fetch, which file:// bars."""
    context = {"exclude": ["tr:nth-child(n+6)", ".together:nth-of-type(n+3)"]}
    options |= {"resultTypes": ["violations"], "preload": False}
    findings = Axe().run(tab, context, options).response["violations"]
    serious = (found for found in findings if found["impact"] in ("serious", "critical"))
    return [(found["id"], found["nodes"][0]["html"]) for found in serious]


@pytest.mark.parametrize("address", KINDS_OF_PAGE)
def test_each_kind_of_page_fits_a_telephone_and_is_accessible(tab, sample_site, address):
    visit(tab, sample_site, address)
    assert width(tab) == 360
    assert serious_findings(tab) == []


def test_dark_mode_is_dark_and_legible(tab, sample_site):
    tab.emulate_media(color_scheme="dark")
    for address in ("games/1986P.html", "search/index.html?q=bank"):
        visit(tab, sample_site, address)
        paper = tab.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        assert max(map(int, paper[4:-1].split(","))) < 64
        assert serious_findings(tab, runOnly=["color-contrast"]) == []


def test_a_page_prints_black_and_without_its_navigation(tab, sample_site):
    tab.emulate_media(media="print", color_scheme="dark")
    visit(tab, sample_site, "games/1986P.html")
    assert not tab.locator(".bar").is_visible()
    assert tab.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(0, 0, 0)"


def test_the_browser_takes_every_font(tab, sample_site):
    visit(tab, sample_site, "index.html")
    loaded = "Promise.all([...document.fonts].map(async font => (await font.load()).status))"
    assert tab.evaluate(loaded) == ["loaded"] * 12


def test_twelve_powers_can_be_read_on_a_telephone(tab, site):
    for address in ("games/1983A.html", "zed/3/index.html"):
        visit(tab, site, address)
        boxes = tab.locator("svg text").evaluate_all(
            "all => all.map(t => t.getBoundingClientRect().toJSON())"
        )
        assert tab.locator("svg").count() == 12 and width(tab) == 360
        assert all(
            box["height"] >= 11 and box["left"] >= 0 and box["right"] <= 360 for box in boxes
        )


def test_long_words_and_markup_break_no_page(tab, marked_up_site):
    for page in marked_up_site.pages:
        if not page.forwards_to:
            visit(tab, marked_up_site, page.address)
            assert (page.address, width(tab)) == (page.address, 360)
    visit(tab, marked_up_site, "index.html")
    assert "zed/1/index.html" in found(tab, marked_up_site, MARKUP)
    assert MARKUP in tab.inner_text("#results") and tab.locator("img").count() == 0


def test_a_reader_searches_from_the_front_page_and_follows_links(tab, sample_site):
    visit(tab, sample_site, "index.html")
    tab.get_by_role("searchbox").fill("86P")
    tab.keyboard.press("Enter")
    tab.locator("#results a").first.click()
    tab.get_by_role("link", name="Lee Kendter Jr.").first.click()
    tab.get_by_role("link", name="Alpha & Omega #19").first.click()
    tab.wait_for_url("**/alpha-omega/19/index.html")
    assert tab.title() == "Alpha & Omega #19, August 1989"


def test_search_puts_the_right_page_first(tab, site):
    firsts = {
        "games/1980A.html": ["80A", "80a", "1980 A", "1980Aje", "1980aje", "1980Ard10", "kling"],
        "games/1979Q.html": ["79Q", "zed/2/2", "otto stab 1979"],
        "players/player-austria.html": ["Player Austria", "archduke otto", "Otto, Archduke"],
        "variants/rd10.html": ["stab", "rd10", "je"],
        "zed/2/index.html": ["zeppelin", "Zed #2"],
        "ratings/vprs.html": ["vprs"],
    }
    for address, queries in firsts.items():
        assert {q: found(tab, site, q)[:1] for q in queries} == {q: [address] for q in queries}
    for query in ("soren muller ohara", "SØREN", "O’Hara"):
        assert found(tab, site, query)[0].startswith("players/s-ren-muller-ohara--")


def test_search_finds_a_variant_by_its_designer(tab, sample_site):
    assert found(tab, sample_site, "mcduffie")[0] == "variants/hn03.html"


def test_search_says_when_it_finds_nothing(tab, site):
    for query in ("Hidden Fellow", "constructor", "__proto__", "?!"):
        assert found(tab, site, query) == []
        assert tab.inner_text("#status").startswith("Nothing found")


def test_search_answers_as_one_types_with_an_excerpt(tab, site):
    visit(tab, site, "search/index.html")
    tab.keyboard.type("zepp")
    assert tab.inner_text("#results mark") == "zeppelin"
    assert tab.url.endswith("?q=zepp")


def test_search_finds_all_across_many_scripts_and_loads_few(tab, desk, monkeypatch):
    monkeypatch.setattr(search, "POSTINGS_A_SCRIPT", 12)
    monkeypatch.setattr(search, "ENTRIES_A_SCRIPT", 4)
    desk.issue(1, {"starts": [{"number": "1989Brd10-ADrd10"}]}, {"finishes": [finish()]})
    site = Site.built(desk)
    assert found(tab, site, "89AD")[0] == "games/1989AD.html"
    assert tab.locator("script").count() < 10 < sum("search/" in name for name in site.files) / 4
    assert len(found(tab, site, "stab 19")) == 20
    tab.get_by_role("button", name="More").click()
    tab.wait_for_selector("#more", state="hidden")
    assert tab.locator("#results a[href*=games]").count() == 30


def test_a_hit_leads_to_its_section_or_to_its_page_of_a_scan(tab, desk):
    desk.write("issues/zed/1 1986.pdf", with_text("A cover", "In 89A the zep-\npelin flew over."))
    desk.run("import-scans", "--zine", "zed")
    signed = {"title": "On Airships", "by": "Some Writer", "text": "No zeppelin ever won."}
    desk.issue(2, {"title": "Editorial", "text": "Hello."}, signed, {"finishes": [finish()]})
    site = Site.built(desk)
    found(tab, site, "zeppelin")
    links = tab.locator("#results a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert links == ["../zed/2/index.html#section-2", "../zed/1/zed-1.pdf#page=2"]
    article, scan = tab.locator("#results li").all_inner_texts()
    assert "On Airships" in article and "By Some Writer" in article
    assert "Zed #1, page 2" in scan and "the zeppelin flew over" in scan
    for query in ("1989A", "89A"):
        hits = found(tab, site, query)
        assert hits[0] == "games/1989A.html" and "zed/1/zed-1.pdf" in hits
    assert found(tab, site, "zeppelin 1986") == ["zed/1/zed-1.pdf"]
    found(tab, site, "airships")
    tab.get_by_role("link", name="On Airships").click()
    assert "No zeppelin" in tab.inner_text(":target")
    for address in ("zed/index.html", "zed/1/index.html", "games/1989A.html"):
        visit(tab, site, address)
        assert width(tab) == 360 and serious_findings(tab) == []


def test_all_but_the_search_works_without_javascript(browser, site):
    tab = browser.new_page(java_script_enabled=False)
    tab.goto(f"{site.root.as_uri()}/games/zed-2-2.html")
    tab.wait_for_url("**/games/1979Q.html")
    tab.get_by_role("button", name="Search").click()
    tab.get_by_role("link", name="players", exact=True).click()
    tab.get_by_role("link", name="Player Italy").click()
    assert tab.inner_text("h1") == "Player Italy"
    tab.close()


@pytest.mark.parametrize("address", ["games/1983A.html", "zed/3/index.html"])
def test_a_chart_keeps_its_powers_in_view_as_it_scrolls(tab, site, address):
    visit(tab, site, address)
    chart = tab.locator("table.chart").first
    power = chart.get_by_role("rowheader", name="Power L")
    power.scroll_into_view_if_needed()
    before = power.bounding_box()
    assert chart.evaluate("c => (c.parentNode.scrollLeft = 9999, c.parentNode.scrollLeft)") > 200
    assert power.bounding_box()["x"] == pytest.approx(before["x"], abs=1)
    # It covers the figures that pass beneath it, and leaves the outcome clear.
    assert power.evaluate("cell => getComputedStyle(cell).backgroundColor").startswith("rgb(")
    assert chart.get_by_text("WINS").bounding_box()["x"] >= before["x"] + before["width"]
