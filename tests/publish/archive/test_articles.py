import io

import pytest
from pypdf import PdfReader, PdfWriter

from tests.desks import finish
from tests.project.test_gate import pdf_saying
from tests.publish.archive.sites import Site, text_of
from tests.publish.archive.test_browser import found, serious_findings, visit, width

FLYER = "zed/1/enclosed~flyer.pdf"


def article(title, by, text="Words."):
    return {"title": title, "by": by, "text": text}


def letters(*writers, **keys):
    return {"letters": [{"from": writer, "text": "Dear editor."} for writer in writers], **keys}


def test_the_index_lists_articles_by_title_and_each_leads_to_its_section(desk):
    desk.issue(
        1,
        {"contents": True},
        article("The Zeppelin <b>", "Reader One"),
        {"title": "Editorial", "text": "Unsigned."},
        {"title": "Deadline", "text": "Friday.", "box": True},
        {"finishes": [finish()]},
        {"title": "An Opening"},
        {"by": "Player Italy", "text": "Under a heading."},
        {"by": "Reader One", "text": "Under none."},
    )
    site = Site.built(desk)
    index = site["articles.html"]
    assert [row[:2] for row in index.rows("articles")] == [
        ["Editorial", ""],
        ["An Opening", "Player Italy"],
        ["Untitled", "Reader One"],
        ["The Zeppelin <b>", "Reader One"],
    ]
    anchors = [a.get("href").split("#")[1] for a in index.main.iterfind(".//th/a")]
    sections = (site["zed/1/index.html"].main.find(f".//*[@id='{a}']") for a in anchors)
    assert [list(map(text_of, section)) for section in sections] == [
        ["Editorial", "Unsigned."],
        ["An Opening"],
        ["by Reader One", "Under none."],
        ["The Zeppelin <b>", "by Reader One", "Words."],
    ]
    assert "not yet released" in index.text
    assert site["index.html"].links["4 articles"] == "articles.html"
    assert site.broken_links() == []


def test_a_persons_page_lists_what_he_wrote_under_any_of_his_names(desk):
    desk.write("registry/people.yaml", "Player Italy: {aliases: [Doge]}\n")
    desk.issue(1, {"finishes": [finish()]}, article("One", "player italy"), date="May 1989")
    desk.issue(2, article("Two", "Doge and Reader One"), letters("Doge, Venice", "Reader Two"))
    desk.run("release", "zed", 2, "--with-earlier")
    site = Site.built(desk)
    assert site["players/player-italy.html"].rows("articles") == [
        ["One", "player italy", "Zed #1", "May 1989"],
        ["Two", "Doge and Reader One", "Zed #2", "August 1989"],
        ["Letters", "Zed #2", "August 1989"],
    ]
    assert site["zed/2/index.html"].links["Doge"] == "players/player-italy.html"
    assert "Wrote 1 article." in site["players/reader-one.html"].text
    assert "Reader One" not in site["players/index.html"].text
    assert "players/reader-two.html" not in site.files


@pytest.mark.parametrize(
    "by, authors",
    [
        ("Reader A, Reader B, and Reader C", ["Reader A", "Reader B", "Reader C"]),
        ("Reader A, Jr. & Reader B (Leeds and York)", ["Reader A, Jr.", "Reader B"]),
        ("Reader A, New York", ["Reader A"]),
        ("One and Other Reader", ["One and Other Reader"]),
        ("Player Italy and friends", ["Player Italy"]),
        ("(Anon)", ["(Anon)"]),
        ("Reader A,", ["Reader A"]),
    ],
)
def test_a_byline_may_name_several_people(desk, by, authors):
    desk.issue(1, {"finishes": [finish()]}, article("One", by))
    index = Site.built(desk)["articles.html"]
    assert [text_of(link) for link in index.section("By author").iter("a")] == authors
    assert index.rows("articles")[0][1] == by


def test_a_later_pseudonym_takes_an_authors_name_off_everything(desk):
    desk.write("issues/zed/zine.yaml", "title: Zed\nposted_enclosures: [quentin-xylo.pdf]\n")
    desk.write("issues/zed/quentin-xylo.pdf", pdf_saying("A map"))
    sections = article("Quentin Xylo replies", "Quentin Xylo"), letters("Quux")
    desk.issue(1, *sections, enclose=["quentin-xylo.pdf"])
    desk.run("release", "zed", 1)
    assert "players/quentin-xylo.html" in Site.built(desk).files
    desk.write("registry/people.yaml", "Quentin Xylo: {pseudonym: Masked Man, aliases: [Quux]}\n")
    site = Site.built(desk)
    assert site.holding("xylo") + site.holding("quux") + site.broken_links() == []
    titles = [row[0] for row in site["players/masked-man.html"].rows("articles")]
    assert titles == ["Masked Man replies", "Letters"]


@pytest.mark.parametrize(
    "by", ["QUENTIN  O’XYLO, JR", "Quentin O'Xylo Jr", "Quentin. O'Xylo Jr.", "Quentin, O'Xylo Jr."]
)
def test_no_spelling_of_a_real_name_leads_to_the_pseudonym(desk, by):
    desk.write("registry/people.yaml", "Quentin O'Xylo Jr.: {pseudonym: Masked Man}\n")
    desk.issue(1, article("One", by))
    site = Site.built(desk)
    assert set(site.holding("xylo")).isdisjoint(site.holding("masked"))


def test_nobody_is_listed_beside_a_secret_game_whether_he_plays_in_it_or_not(desk):
    start = {"number": "1989Arb32", "players": {"Aus": "Quentin Xylo"}}
    signed = [article("On 1989A", by) for by in ("Quentin Xylo", "Reader One")]
    others = article("On chess", "Quentin Xylo"), letters("Quentin Xylo", title="Press of 1989A")
    desk.issue(1, {"starts": [start]}, *signed, *others)
    site = Site.built(desk)
    assert [row[1] for row in site["articles.html"].rows("articles")] == ["", "", "Quentin Xylo"]
    assert "1989A" not in site["players/quentin-xylo.html"].text


def test_a_long_index_runs_on_under_its_titles(desk):
    desk.issue(1, *({"title": f"No. {n:03}", "text": "Words."} for n in range(251)))
    site = Site.built(desk)
    assert site["articles.html"].links["No. 250"] == "articles~2.html"
    assert len(site["articles~2.html"].rows("articles")) == 1


@pytest.mark.parametrize("rest", ["sections: [{text: Words.}]", "scan: 1.pdf"])
def test_an_enclosure_is_posted_only_while_the_editor_says_so(desk, rest):
    flyer, data = PdfWriter(io.BytesIO(pdf_saying("Come to the con"))), io.BytesIO()
    flyer.add_metadata({"/Author": "Home Computer"})
    flyer.write(data)
    desk.write("issues/zed/flyer.pdf", data.getvalue())
    for name in ("1", "members") if "scan" in rest else ("members",):
        desk.write(f"issues/zed/{name}.pdf", pdf_saying(name))
    desk.write("issues/zed/1.yaml", f"date: May 1989\nenclose: [flyer.pdf, members.pdf]\n{rest}\n")
    desk.run("release", "zed", 1)
    before = Site.built(desk).files
    assert not [name for name in before if "enclosed" in name]

    desk.edit("issues/zed/zine.yaml", "title:", "posted_enclosures: [flyer.pdf]\ntitle:")
    site = Site.built(desk)
    assert site.files.keys() - before.keys() == {FLYER}
    assert site["zed/1/index.html"].links["Enclosed: flyer (PDF)"] == FLYER
    posted = PdfReader(io.BytesIO(site.files[FLYER]))
    assert posted.pages[0].extract_text().strip() == "Come to the con"
    assert "/Author" not in (posted.metadata or {})

    desk.edit("issues/zed/zine.yaml", "flyer.pdf", "flier.pdf")
    assert [(p.code, p.file) for p in desk.problems()] == [("not-enclosed", "issues/zed/zine.yaml")]
    assert Site.built(desk).files == before


def test_a_posted_enclosure_goes_when_a_name_in_it_is_withdrawn(desk):
    desk.write("issues/zed/zine.yaml", "title: Zed\nposted_enclosures: [flyer.pdf]\n")
    desk.write("issues/zed/flyer.pdf", pdf_saying("Ask Quentin Xylo"))
    desk.issue(1, {"text": "Words."}, enclose=["flyer.pdf"])
    assert FLYER in Site.built(desk).files
    desk.write("registry/people.yaml", "Quentin Xylo: {pseudonym: Masked Man}\n")
    assert {told[0] for told in desk.told("build", "--only", "html", status=1)} == {"real-name"}
    assert FLYER not in Site(desk).files


def test_from_a_disk_a_hit_leads_to_its_section_and_on_to_its_author(desk, tab):
    filler = {"title": "Editorial", "text": "Words.\n\n" * 60}
    desk.issue(1, filler, article("Lepanto", "Reader One", "A zeppelin flew."))
    site = Site.built(desk)
    assert found(tab, site, "reader one") == ["players/reader-one.html", "zed/1/index.html"]
    assert found(tab, site, "zeppelin") == ["zed/1/index.html"]
    assert "By Reader One. Zed #1" in tab.inner_text("#results")
    tab.get_by_role("link", name="Lepanto").click()
    assert tab.locator(":target h2").text_content() == "Lepanto"
    tab.get_by_role("link", name="Reader One").click()
    tab.wait_for_url("**/players/reader-one.html")
    assert (serious_findings(tab), width(tab)) == ([], 360)
    visit(tab, site, "articles.html")
    assert (serious_findings(tab), width(tab)) == ([], 360)
