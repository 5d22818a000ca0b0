import re

import pytest

from tests.desks import finish
from tests.pdfs import pixels
from tests.publish.archive.conftest import MARKUP
from tests.publish.archive.sites import Site, text_of
from zinepress.publish.archive import site_pages


@pytest.mark.slow
@pytest.mark.parametrize("which", ["sample_site", "site", "marked_up_site"])
def test_every_page_is_sound_html_whose_links_lead_somewhere(which, request):
    site = request.getfixturevalue(which)
    assert site.broken_links() == []
    own = [page for page in site.pages if not page.forwards_to]
    assert len({page.tree.find(".//title").text for page in own}) == len(own)
    for page in own:
        assert page.tree.find(".//meta[@name='description']").get("content")
        assert len(page.tree.findall(".//h1")) == 1


def test_every_page_can_be_reached_from_the_front(sample_site):
    reached, waiting = set(), ["index.html"]
    while waiting:
        if (address := waiting.pop()).endswith(".html") and address not in reached:
            reached.add(address)
            page = sample_site[address]
            waiting += (page.resolve(a.get("href")) for a in page.tree.iter("a"))
    assert reached == {page.address for page in sample_site.pages if not page.forwards_to}


def test_a_finished_game(site):
    page = site["games/1980A.html"]
    assert page.facts == {
        "Result": "won by Austria",
        "Started": "May 1980",
        "Ended": "Fall 1903",
        "Vote": "6 to 1",
        "GM": "Master One",
        "Zine": "Elsewhere",
    }
    assert page.rows("chart")[0] == ["Austria", "Player Austria", "5", "10", "18", "WINS"]
    assert page.plots[0] == "Austria's centres: 5 in 1901, 18 in 1903"
    # Of 21 points three survivors keep one each, and the winner takes the other 18.
    assert page.rows("explanation")[0][:4] == ["Austria", "19.0", "Player Austria", "19.0"]
    printed = [row[:3] for row in page.rows("mentions")]
    assert printed == [["Zed #1", "May 1980", "start"], ["Zed #2", "June 1982", "finish"]]
    assert page.links["Stab"] == "variants/rd10.html"
    assert page.links["Zed #2"] == "zed/2/index.html"


def test_a_running_game_shows_its_standbys_and_its_news(site):
    page = site["games/1980B.html"]
    assert page.rows("roster")[1] == ["Austria", "Late Comer", "standby from Fall 1903"]
    assert page.rows("mentions")[1][3] == "Late Comer takes over Austria from F1903"


def test_a_game_shows_its_corrections(site):
    assert "Found at last." in text_of(site["games/1979Q.html"].section("Corrections"))


def test_a_finish_that_joins_its_start_keeps_the_news_of_both(desk):
    desk.issue(
        1,
        {"starts": [{"number": "1989Ard10"}]},
        {"changes": [{"number": "1989A", "zine": "Other"}]},
    )
    desk.issue(2, {"finishes": [finish(None)]})
    desk.issue(3, {"corrections": [{"game": "zed/2/1", "number": "1989Ard10"}]})
    rows = Site.built(desk)["games/1989A.html"].rows("mentions")
    told = [["start", ""], ["change", "Moves to Other"], ["finish", ""], ["correction", ""]]
    assert [row[2:] for row in rows] == told


def test_games_of_which_little_is_known(desk):
    desk.write("ratings/judge.yaml", "system: jdpr\n")
    desk.write("registry/variants.yaml", "rd10: {name: Stab, subgames: {a: Short}}\n")
    desk.write("registry/given.yaml", "- {number: 1989Erd10, void: given twice}\n")
    finals = {"Rome": {"players": "Player A", "final": 9}, "Gaul": {"final": "eliminated"}}
    finishes = [
        {"number": "1989Ard10-a", "result": "abandoned"},
        {"result": {"win": "Rome"}, "positions": finals},
        finish("1989Brd10"),
    ]
    robin = {"number": "1989Crd10-Drd10", "players": ["Player A", "Player B"]}
    desk.issue(1, {"starts": [robin, {"variant": "Stab"}]}, {"finishes": finishes})
    desk.issue(2, {"corrections": [{"number": "1989B", "void": True}]})
    site = Site.built(desk)
    assert site.broken_links() == []
    standings = [row[-1] for row in site["register/1989.html"].rows("games")]
    assert standings == ["abandoned", "void", "running", "running", "void", "running"]
    assert [row[-1] for row in site["players/player-a.html"].rows("played")] == [
        "running",
        "running",
        "won",
    ]
    assert site["players/player-austria.html"].rows("played")[0][-1] == "void"
    assert site["games/zed-1-2.html"].plots == []
    assert site["variants/rd10.html"].links["Stab: Short"] == "variants/rd10-a.html"


def test_a_player(site):
    page = site["players/player-austria.html"]
    assert "Also known as Archduke Otto." in page.text
    assert [(row[0], *row[3:]) for row in page.rows("played")] == [
        ("1979Qrd10", "Austria", "2-way draw"),
        ("1980Aje", "Austria", "won"),
        ("1983Brd10", "Austria", "survived"),
    ]
    # The win is 19 points and the draw 2 + 11/2; then he survives a win, for 1. Each counts twice.
    assert page.rows("progress") == [
        ["Zed #2", "1982", "2", "5.30"],
        ["Zed #3 draft", "1983", "3", "5.50"],
    ]
    assert page.plots == ["The rating after each issue that changed it, from 5.30 to 5.50"]
    assert page.facts == {"Rating": "5.50", "Rank": "1", "Board": "Youngstown", "Wins": "1"}
    assert "The rating is 5.50." in page.text


def test_a_gm(site):
    assert [row[0] for row in site["players/master-one.html"].rows("games")] == [
        "1980Aje",
        "1980Brd10",
    ]


def test_a_variant(site):
    page = site["variants/rd10.html"]
    assert "Centres" not in page.facts, "the catalogue does not say"
    assert page.rows("recat") == [["je", "rd10", "Stab"]]
    assert page.rows("statistics")[0] == ["Austria", "3", "1", "1", "1", "0"]
    assert len(page.rows("games")) == 4


def test_a_rating_list_has_its_boards_and_everyone_off_them(sample_site):
    page = sample_site["ratings/vprs.html"]
    rows = page.rows("ratings")
    assert rows[0] == ["Board One: The Youngstown Board [#1-10]"]
    assert rows[1][1:3] == ["11.20", "Russ Rusnak (2W)"]
    assert page.links["86P"] == "games/1986P.html"


def test_inactive_players_are_listed_apart(desk):
    desk.issue(1, {"finishes": [finish()]})
    desk.issue(2, {"text": "Years pass."}, date="May 1999")
    assert "Player Turkey" in text_of(Site.built(desk)["ratings/vprs.html"].section("Inactive"))


def test_the_register_by_year(site):
    page = site["register/index.html"]
    assert page.rows("statistics")[:4] == [
        ["1979", "1", "0", "0"],
        ["1980", "3", "3", "0"],
        ["1982", "0", "0", "2"],
        ["1983", "2", "0", "2"],
    ]
    assert page.plots == ["Starts in each year from 1979 to 1983"]
    assert site["register/1980.html"].rows("games")[0] == [
        "1980Aje",
        "Stab",
        "Klinger",
        "Master One",
        "won by Austria",
    ]


def test_numbers_and_names_in_an_issue_are_links(site):
    links = site["zed/2/index.html"].links
    assert links["80A"] == links["1980Aje"] == "games/1980A.html"
    assert links["1980 Brd10"] == "games/1980B.html"
    assert links["80C"] == "zed/1/index.html"
    assert "1985Z" not in links
    assert links["Player Italy"] == "players/player-italy.html"
    assert site["zed/3/index.html"].links["Master One"] == "players/master-one.html"


def test_an_issue_has_its_pdf_its_text_and_its_neighbours(sample_site):
    links = sample_site["theme-and-variations/1/index.html"].links
    assert sample_site.files[links["PDF"]].startswith(b"%PDF")
    assert "THEME AND VARIATIONS #1" in sample_site.files[links["Text"]].decode("utf-8-sig")
    assert links["Theme and Variations #2"] == "theme-and-variations/2/index.html"
    assert len(sample_site["theme-and-variations/index.html"].rows("issues")) == 2


def test_a_scan_is_listed_with_its_pdf(desk, sample_site):
    scan = sample_site.files["arda/4/arda-4.pdf"]
    desk.write("issues/zed/old.pdf", scan)
    desk.write("issues/zed/1.yaml", "date: May 1975\nscan: old.pdf\n")
    site = Site.built(desk)
    assert pixels(site.files[site["zed/index.html"].links["Scan"]]) == pixels(scan)
    assert "only as a scan" in site["zed/1/index.html"].text
    assert site.broken_links() == []


def test_a_desk_with_no_issues_has_an_archive(desk):
    site = Site.built(desk)
    assert site.broken_links() == []
    assert "0 games" in site["register/index.html"].text


def test_pictures_in_a_masthead_break_no_link(desk):
    desk.write(
        "issues/zed/logo.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    )
    desk.write("issues/zed/zine.yaml", "title: Zed\nmasthead: 'Our zine. ![Arms](logo.svg)'\n")
    desk.issue(1, {"text": "Words."})
    assert Site.built(desk).broken_links() == []


def test_what_the_editor_typed_stays_text(marked_up_site):
    for page in marked_up_site.pages:
        assert page.tree.find(".//img") is None
        scripts = [script.get("src") for script in page.tree.iter("script")]
        assert scripts == {
            "search/index.html": ["../assets/search.js"],
            "report.html": ["assets/grids.js", "assets/letter.js", "assets/gm-form.js"],
            "ask.html": ["assets/letter.js", "assets/gm-form.js"],
        }.get(page.address, [])
    assert marked_up_site["games/1989A.html"].facts["Vote"] == MARKUP
    assert marked_up_site["games/1989A.html"].plots[0].startswith(MARKUP)
    assert not [name for name in marked_up_site.holding("</script") if name.endswith(".js")]


def test_text_that_reads_like_our_own_markup_is_still_text(desk):
    link = '<a href="../variants/rd10.html">Stab</a>'
    desk.issue(1, {"starts": [{"number": "1989Ard10", "nickname": link}]})
    assert Site.built(desk)["register/1989.html"].rows("games")[0][1:3] == ["Stab", link]


def test_a_long_table_runs_on_to_further_pages(desk, monkeypatch):
    monkeypatch.setattr(site_pages, "ROWS_A_PAGE", 3)
    desk.issue(1, {"starts": [{"number": "1989Brd10-Hrd10"}]}, {"finishes": [finish()]})
    site = Site.built(desk)
    first = site["register/1989.html"]
    leaves = [first, site["register/1989~2.html"], site["register/1989~3.html"]]
    letters = ["".join(row[0][4] for row in leaf.rows("games")) for leaf in leaves]
    assert letters == ["ABC", "DEF", "GH"]
    assert first.links["1989Grd10"] == "register/1989~3.html"
    assert site.broken_links() == []


def test_the_fonts_in_use_come_with_their_licences(site, sample_site):
    for one, licences in ((site, ["IBMPlex"]), (sample_site, ["CourierPrime", "IBMPlex"])):
        named = re.findall(r'url\("(.*?)"\)', one.files["assets/site.css"].decode())
        wanted = {*named, *(f"fonts/OFL-{name}.txt" for name in licences)}
        assert {f"assets/{n}" for n in wanted} == {n for n in one.files if "/fonts/" in n}


def test_a_desk_may_add_to_the_style_sheet(desk):
    desk.write("templates/archive/site.css", "h1 { color: navy }")
    assert Site.built(desk).files["assets/site.css"].endswith(b"h1 { color: navy }")
