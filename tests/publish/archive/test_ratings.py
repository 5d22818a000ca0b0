"""Everyone in a printed list has a page, and can check his rating from the site alone."""

from urllib.parse import urlsplit

import pytest

from tests.desks import finish
from tests.publish.archive.conftest import small_desk
from tests.publish.archive.sites import Site, text_of
from tests.publish.archive.test_browser import serious_findings, visit, width

OLD_LIST = """
    source: Example Zine 12
    players:
      - {name: Player Austria, rating: 1.10, games: 6, standbys: 1}
      - {name: Old Hand, rating: 4.20, wins: 1, games: 2}
      - {name: Other Spelling, rating: 4.20, games: 2}
      - {name: Real Name, rating: 0.50, games: 1}
"""
OLD_AVERAGES = """
    source: Example Zine 13
    players: [{name: OLD HAND, points: 7.00, games: 2}]
    positions: [{name: Ottoman, points: 1.00, games: 1}]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, shop):
    desk = small_desk(tmp_path_factory.mktemp("ratings"), shop)
    desk.write("ratings/judge.yaml", "system: jdpr\nvariant_weights: {rd10: 0.5}\n")
    desk.write("ratings/shares.yaml", "system: calhamer\ngames: {variants: [Stab], years: 1985-}\n")
    desk.write("ratings/squares.yaml", "system: sum-of-squares\ncount_concession_as_win: false\n")
    desk.write("ratings/reprints/old.yaml", OLD_LIST)
    desk.write("ratings/reprints/averages.yaml", OLD_AVERAGES)
    draw = {"draw": ["Austria", "England", "France"]}
    desk.issue(
        1,
        {"reprint": "old", "title": "Top Four"},
        {"reprint": "averages"},
        {"finishes": [finish()]},
        {"ratings": "vprs", "title": "Ours"},
    )
    desk.run("release", "zed", 1)
    people = "Player Italy: {aliases: [Other Spelling]}\nReal Name: {pseudonym: The Mask}\n"
    desk.write("registry/people.yaml", people)
    unrated = finish("1989Drd10", unrated="two sides by one hand", Italy={"players": "Only Once"})
    standby = {"players": "Player Russia (dropped F1901); Late Comer"}
    finishes = [finish("1989Brd10", draw), finish("1989Crd10", draw, Russia=standby), unrated]
    desk.issue(2, {"finishes": finishes}, date="May 1990")
    return Site.built(desk)


def test_all_of_the_top_fifty_are_links(sample_site):
    page = sample_site["theme-and-variations/1/index.html"]
    [table] = [t for t in page.main.iter("table") if t.get("class") == "ratings"]
    assert (
        len({page.resolve(a.get("href")) for a in table.iter("a")} & sample_site.files.keys()) == 50
    )
    first = sample_site["players/russ-rusnak.html"].rows("printed")[-1]
    assert first[0].startswith("Theme and Variations #1") and first[2:] == ["1", "11.20", "2"]


def test_a_printed_rating_stays_as_printed_and_says_why_it_differs(site):
    page = site["players/player-austria.html"]
    # A win from two survivors is 1 + 18 points, doubled and divided by 10.
    assert page.rows("printed") == [
        ["Zed #1", "Ours", "1", "3.80", "1"],
        ["Zed #1", "Top Four (reprinted)", "3", "1.10", "6+1"],
    ]
    said = text_of(page.section("In printed lists"))
    assert "A rating below may differ" in said and "Reprinted from Example Zine 12." in said


def test_someone_known_only_from_print_has_one_page_however_he_is_cased(site):
    rows = site["players/old-hand.html"].rows("printed")
    assert [row[2:] for row in rows] == [["1", "3.500", "2"], ["1=", "4.20", "2"]]
    links = site["zed/1/index.html"].links
    assert links["Old Hand"] == links["OLD HAND"] == "players/old-hand.html"
    assert "Old Hand" in site["players/index.html"].links
    assert "players/ottoman.html" not in site.files


def test_an_alias_or_pseudonym_given_after_release_reaches_the_printed_list(site):
    assert site["players/player-italy.html"].rows("printed")[-1][3] == "4.20"
    assert site["players/the-mask.html"].rows("printed")[0][3] == "0.50"
    assert site.holding("Real Name") == site.holding("real-name") == []


def test_every_link_to_a_rule_finds_it(site):
    letters = set()
    for page in site.pages:
        for link in page.tree.iterfind(".//a[@href]"):
            anchor = urlsplit(link.get("href")).fragment
            if anchor.startswith("rule"):
                rules = site[page.resolve(link.get("href"))]
                assert rules.tree.find(f".//*[@id='{anchor}']") is not None
                if anchor != "rules":
                    assert (rules.address, anchor) == ("ratings/vprs.html", f"rule-{link.text}")
                    letters.add(link.text)
    assert letters == set("abcdehjk") and site.broken_links() == []


def test_each_list_states_its_own_rules(site):
    assert set("abcdefghijklmn") < site["ratings/vprs.html"].facts.keys()
    assert "rd10 0.5" in site["ratings/judge.html"].facts["Weight"]
    assert "by the centres" in site["ratings/squares.html"].facts["Concession"]
    games = site["ratings/shares.html"].facts["Games"]
    assert "game of Stab." in games and "in 1985 or later" in games


def test_a_jdpr_row_has_every_term(site):
    # Among seven newcomers E is 1 + 40/10, V is 7.5 * 0.5, and 5 * 3.75 * 6 is 112.5.
    working = "from 1000 after 0 games: E 5.000 × V 3.750 × (S 7.000 − X 1.000)"
    assert ["1989Ard10", "Austria", working, "113", "× 1"] in site[
        "players/player-austria.html"
    ].rows("results")
    assert "the strengths add up to 51.723" in site["games/1989A.html"].text  # 7e²


def test_only_a_sum_of_unrounded_figures_says_so(site):
    page = site["players/player-england.html"]
    assert "0.667. The figures shown are rounded" in text_of(page.section("Calhamer Points"))
    assert "rounded" not in text_of(page.section("Variant Player Rating System"))


def test_a_game_that_gives_no_result_stands_in_the_workings_with_its_reason(site):
    unrated = ["1989Drd10", "not rated: two sides by one hand"]
    assert site["players/player-austria.html"].rows("uncounted") == [unrated] * 4
    assert site["players/only-once.html"].rows("uncounted") == [unrated] * 4
    standby = ["1989Crd10", "standby who neither won nor drew (j)"]
    assert standby in site["players/late-comer.html"].rows("uncounted")


@pytest.mark.parametrize("screen", [360, 1280])
@pytest.mark.parametrize("address", ["players/player-austria.html", "games/1989C.html"])
def test_every_figure_is_in_view(tab, site, address, screen):
    tab.set_viewport_size({"width": screen, "height": 740})
    visit(tab, site, address)
    cells = tab.locator(":is(.explanation, .printed) :is(th, td)")
    edges = cells.evaluate_all("all => all.map(cell => cell.getBoundingClientRect().right)")
    assert len(edges) > 50 and max(edges) <= width(tab) == screen
    assert serious_findings(tab) == []


@pytest.mark.parametrize("screen", [360, 1280])
def test_a_reader_goes_from_a_reprint_to_his_page_and_back(tab, site, screen):
    tab.set_viewport_size({"width": screen, "height": 740})
    visit(tab, site, "zed/1/index.html")
    tab.get_by_role("link", name="Old Hand", exact=True).first.click()
    assert "4.20" in tab.inner_text(".printed") and width(tab) == screen
    tab.get_by_role("link", name="Zed #1").first.click()
    tab.wait_for_url("**/zed/1/index.html*")


def test_a_reader_follows_a_letter_to_its_rule(tab, site):
    visit(tab, site, "players/player-austria.html")
    tab.get_by_role("link", name="e", exact=True).first.click()
    assert "count twice" in tab.inner_text(":target + dd")
    assert 0 <= tab.locator(":target").bounding_box()["y"] < 740 and width(tab) == 360
