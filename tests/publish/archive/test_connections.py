"""The site connects what it knows, and offers as issues only those that were published."""

import pytest

from tests.desks import finish
from tests.publish.archive.sites import Site, text_of
from tests.publish.archive.test_browser import found, serious_findings, visit, width
from tests.publish.archive.test_feeds import feed_of


def corrected_since(page):
    return [text_of(p) for p in page.tree.iter("p") if p.get("class") == "corrected"]


def test_an_issue_points_to_later_corrections_of_its_games(desk):
    desk.issue(1, {"starts": [{"number": "1989Ard10"}]})
    desk.issue(2, {"finishes": [finish()]}, {"corrections": [{"number": "1989A", "gm": "A GM"}]})
    desk.issue(3, {"finishes": [finish("1989Brd10")]})
    desk.issue(4, {"corrections": [{"number": "1989A", "zine": "Elsewhere"}]})
    site = Site.built(desk)
    assert [corrected_since(site[f"zed/{n}/index.html"]) for n in (1, 2, 3, 4)] == [
        ["Corrected since: 1989Ard10 in Zed #2 draft; 1989Ard10 in Zed #4 draft"],
        ["Corrected since: 1989Ard10 in Zed #4 draft"],
        [],
        [],
    ]
    assert site["zed/1/index.html"].links["Zed #4"] == "zed/4/index.html"


@pytest.mark.parametrize("screen", [360, 1280])
def test_a_reader_goes_from_a_years_records_to_the_correction(desk, tab, screen):
    desk.write("issues/back-history/zine.yaml", "title: Back History\n")
    desk.issue(1987, {"finishes": [finish("1987Ard10")]}, zine="back-history", date="May 1987")
    desk.issue(1, {"finishes": [finish()]}, imported=True)
    desk.issue(2, {"corrections": [{"number": n, "gm": "A GM"} for n in ("1987A", "1989A")]})
    site = Site.built(desk)
    tab.set_viewport_size({"width": screen, "height": 740})
    for address in ("back-history/1987/index.html", "zed/1/index.html"):
        visit(tab, site, address)
        assert width(tab) == screen and serious_findings(tab) == []
        tab.locator(".corrected").get_by_role("link", name="Zed #2").click()
        tab.wait_for_url("**/zed/2/index.html*")


def test_a_former_nickname_finds_its_game(desk, tab):
    desk.issue(1, {"finishes": [finish(None, variant="Stab", nickname="Orgeon")]})
    desk.issue(
        2, {"corrections": [{"game": "zed/1/1", "number": "1989Ard10", "nickname": "Oregon"}]}
    )
    site = Site.built(desk)
    assert site["games/1989A.html"].facts["Formerly"] == "Orgeon"
    assert found(tab, site, "orgeon")[0] == found(tab, site, "oregon")[0] == "games/1989A.html"


def test_a_variant_links_to_its_lists_and_keeps_gunboat_results_apart(desk):
    desk.write("ratings/other.yaml", "system: calhamer\ntitle: Other\ngames: {variants: [uu01]}\n")
    gunboat = finish("1989Brd10", {"win": "England"}, gunboat=True)
    desk.issue(1, {"finishes": [finish(), gunboat]})
    site = Site.built(desk)
    stab = site["variants/rd10.html"]
    assert stab.links[stab.facts["Rated in"]] == "ratings/vprs.html"
    assert site["variants/uu01.html"].facts["Rated in"] == "Other"
    austria = [row[:3] for row in stab.rows("statistics") if row[0] == "Austria"]
    assert austria == [["Austria", "1", "1"], ["Austria", "1", "0"]]
    assert "England" in text_of(stab.section("Gunboat results by power"))


def test_games_with_no_issue_are_not_offered_as_a_zine(desk):
    desk.write("issues/back-history/zine.yaml", "title: Back History\n")
    desk.issue(1987, {"finishes": [finish("1987Ard10")]}, zine="back-history", date="May 1987")
    site = Site.built(desk)
    assert site.holding("Back History") == site.holding("back-history-1987") == []
    assert "No such issue was published." in site["back-history/1987/index.html"].text
    assert site["games/1987A.html"].links["Records of 1987"] == "back-history/1987/index.html"
    assert not any("back-history" in to for to in site["index.html"].links.values())
    assert feed_of(site).entries == [] and site.broken_links() == []


def test_an_imported_issue_does_not_name_todays_editor(desk):
    desk.write("sheet.csv", "Number,Issue,Date\n1987Ard10,1,May 1987\n")
    desk.run("import", desk.root / "sheet.csv", "--back-issues")
    desk.issue(2, {"starts": [{"number": "1988Ard10"}]}, imported=True, editor="Old Editor")
    desk.issue(3, {"text": "Words."})
    site = Site.built(desk)
    assert [name for name in site.holding("The Editor") if name.startswith("zed/")] == [
        name for name in site.files if name.startswith(("zed/3/", "zed/index"))
    ]
    assert "Old Editor" in site["zed/2/index.html"].text
    assert "not the issue as it was printed" in text_of(site["zed/1/index.html"].tree)
    assert [row[2] for row in site["zed/index.html"].rows("issues")[1:]] == ["Its games only"] * 2
    assert len(feed_of(site).entries) == len(site["index.html"].rows("issues")) == 1


def test_no_typed_link_is_dead_where_its_prose_is_shown_again(desk):
    links = "See [this issue](../1/index.html) and [the club](https://example.org/club)."
    desk.write("issues/zed/zine.yaml", f"title: Zed\nmasthead: {links}\n")
    desk.write("registry/bank/rd10.md", links)
    desk.write("registry/variants.yaml", "rd10: {name: Stab, rules: rd10.md, public: true}\n")
    desk.issue(1, {"finishes": [finish("1983Ard10", statements={"GM": links})]})
    site = Site.built(desk)
    assert {url for _, url in site.broken_links()} == {"https://example.org/club"}
    assert site["zed/1/index.html"].links["this issue"] == "zed/1/index.html"
    for address in ("zed/index.html", "games/1983A.html", "variants/rd10.html"):
        assert "See this issue and the club." in site[address].text
        assert "the club" in site[address].links


def test_a_link_that_leads_nowhere_is_warned_of_and_stops_no_pdf(desk):
    desk.write("issues/zed/rules.md", "See [the moves](#moves).\n\nOr [the club](example.org).\n")
    desk.issue(1, {"file": "rules.md"})
    found = [(p["code"], p["file"], p["line"]) for p in desk.json("check")["problems"]]
    assert found == [("markdown", "issues/zed/rules.md", line) for line in (1, 3)]
    desk.run("build")
    assert "See the moves." in desk.read("out/text/zed-1.txt")
    assert b"#moves" not in Site(desk).files["zed/1/index.html"]
