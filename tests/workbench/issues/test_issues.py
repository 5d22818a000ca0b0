import pytest
import yaml

from tests.workbench.visits import serious_findings, words
from zinepress.issues.sections.manifest import SECTION_SHAPES

FILE, ISSUE = "issues/zed/1.yaml", "/issues/zed/1"
MANIFEST = """\
date: August 1989
sections:
  - title: Words
    text: Dear readers.
  - starts:
      - {number: 1989Ard10, nickname: First, gm: Master One}
      - {number: 1989Brb32}
"""


@pytest.fixture(autouse=True)
def manifest(desk):
    desk.write(FILE, MANIFEST)


def part(page, name):
    return words(page.tree.find(f".//*[@id='{name}']"))


def links(page):
    return {words(link): link.get("href") for link in page.tree.iter("a")}


def test_the_next_draft_is_started_from_the_list(client):
    page = client.get("/issues/")
    assert "Zed #1 August 1989 Draft" in page.text
    assert page.press("Start the next issue").address == "/issues/zed/2"


def test_a_draft_may_have_any_number_and_a_bad_date_is_kept(client, desk):
    page = client.get("/issues/zed/").press("Start an issue", number="79.2", date="Soon")
    assert page.refusal
    page.press("Start an issue", date="May 1990")
    assert "date: May 1990" in desk.read("issues/zed/79.2.yaml")


def test_sections_and_entries_are_named_in_plain_words(client):
    page = client.get(ISSUE)
    assert "Words Prose" in part(page, "section-0")
    assert "1989Ard10 “First”, Stab, GM Master One" in part(page, "entry-1-0")


def test_moving_and_removing_can_be_undone_and_redone(client, desk):
    page = client.get(ISSUE).press("Move 1989Brb32 up").press("Remove Words")
    (section,) = yaml.safe_load(desk.read(FILE))["sections"]
    assert [start["number"] for start in section["starts"]] == ["1989Brb32", "1989Ard10"]
    edited = desk.read(FILE)
    page = page.press("Undo").press("Undo")
    assert desk.read(FILE) == MANIFEST
    page.press("Redo").press("Redo")
    assert desk.read(FILE) == edited


def test_the_buttons_of_a_stale_page_follow_their_section(client, desk):
    desk.issue(1, *({"title": title, "text": f"All about {title}."} for title in "ABC"))
    pages = [client.get(ISSUE) for _ in range(4)]
    desk.edit(FILE, "sections:\n", "sections:\n  - {title: N, text: New.}\n")
    desk.edit(FILE, "about C.", "about C. And more.")
    pages[0].press("Move C up")
    pages[1].press("Remove A")
    assert "no longer there" in pages[2].press("Move A down").refusal
    assert "has been changed" in pages[3].press("Remove C").refusal
    assert [one.title for one in desk.read_project().desk.issues[0].sections] == ["N", "C", "B"]


def test_a_problem_stands_beside_its_entry_or_the_section_that_prints_its_file(client, desk):
    desk.write(FILE, MANIFEST.replace("1989Brb32", "Soon") + "  - file: more.md\n")
    desk.write("issues/zed/more.md", "![A map](none.png)")
    page = client.get(ISSUE)
    assert "Soon is not a Miller number" in part(page, "entry-1-1")
    assert "none.png" in part(page, "section-2")
    assert links(page)["Open more.md"] == "/files/issues/zed/more.md"


@pytest.mark.parametrize("text", ["sections: [", "- one", "date: May 1990\nsections: none"])
def test_an_unreadable_manifest_leads_to_its_text(client, desk, text):
    desk.write(FILE, text)
    assert links(client.get(ISSUE))["Mend it as text."].startswith(f"/files/{FILE}")


def test_rubbish_among_the_sections_can_still_be_removed(client, desk):
    desk.write(FILE, "date: May 1990\nsections:\n- one\n- starts: [[], {number: {a: b}}]\n")
    client.get(ISSUE).press("Remove Heading").press("Remove New games")
    assert not yaml.safe_load(desk.read(FILE))["sections"]


def test_a_released_issue_has_no_buttons(client, desk):
    desk.run("release", "zed", 1)
    page = client.get(ISSUE)
    assert "has been released" in page.text
    assert page.tree.find(".//main//button") is None


def test_a_long_list_of_entries_has_pages(client, desk):
    desk.issue(1, "- starts:\n" + "".join(f"  - nickname: Game {n}\n" for n in range(45)))
    assert "Game 40" not in client.get(ISSUE).text
    assert "Game 40" in part(client.get(f"{ISSUE}?section=0&page=2"), "entry-0-40")


def test_every_kind_is_offered(client):
    page = client.get(f"{ISSUE}/add?before=1")
    assert "before “New games”" in page.text
    assert len(page.tree.findall(".//main//li")) == len(SECTION_SHAPES) + 1


def web_proof(page):
    page.goto(ISSUE)
    proof = page.frame_locator(".proof > iframe")
    proof.get_by_role("button", name="Web").click()
    return proof.frame_locator("#web")


def test_the_pages_follow_a_text_editor_and_a_form(desk, tab):
    web = web_proof(tab)
    web.get_by_text("Dear readers.").wait_for()
    desk.edit(FILE, "Dear readers.", "Dear all.")
    web.get_by_text("Dear all.").wait_for()
    assert serious_findings(tab) == []
    tab.get_by_role("link", name="Edit Words").click()
    tab.get_by_label("Text", exact=True).fill("Dear friends.")
    tab.get_by_role("button", name="Save and go on").click()
    web.get_by_text("Dear friends.").wait_for()


def test_a_desks_template_runs_no_script(desk, tab):
    script = "top.document.title = 'Taken'"
    desk.edit("issues/zed/zine.yaml", "alpha-omega", "own")
    desk.write(
        "templates/own/issue.html",
        f'<p>Ours</p><script>{script}</script><details open ontoggle="{script}"></details>',
    )
    page = tab.context.new_page()  # The browser complains of each script that it stops.
    web_proof(page).get_by_text("Ours").wait_for()
    assert page.title() == "Zed #1 · zinepress"
    assert script in page.goto("/proofs/zed/1/web/index.html").text()
    assert page.title() != "Taken"


def test_prose_is_listed_by_its_words_without_their_signs(desk, client):
    prose = "Lines **al**{}ways\nhold.[^1]\n\n# South\n\n|A|B|\n|-|-|\n|1|2|\n\n[^1]: Or not."
    desk.issue(1, {"text": prose}, {"text": "    A Bul*  holds"})
    listed = client.get("/issues/zed/1").tree.findall(".//p[@class='summary']")
    assert [p.text for p in listed] == ["Lines always hold. South A B 1 2 Or not.", "A Bul* holds"]
