import re

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.desks import finish
from tests.pdfs import blank_pdf, column_lines, page_lines
from tests.workbench.editing.test_prose_and_pictures import png
from tests.workbench.visits import serious_findings

FILE = "issues/zed/1.yaml"
GUNBOAT = {"starts": [{"number": "1989Arb32", "players": {"Austria": "Hidden Player"}}]}
LONG = "\n\n".join(f"Paragraph {n} has some words in it." for n in range(90))
SENTENCE = "The fleet in the North Sea convoys the army to Norway, and nobody is surprised. "


def form(*path, more=""):
    steps = ",".join(f'"{step}"' if isinstance(step, str) else str(step) for step in path)
    return f'/edit/{FILE}?at=["sections",{steps}]{more}'


@pytest.fixture
def preview(client):
    def preview(address, typed):
        _, fields = client.get(address).form("Save")
        return client.http.post("/preview/", data=dict(fields) | typed).json

    return preview


def test_typing_is_shown_with_its_pictures_and_nothing_is_saved(desk, client, preview):
    desk.issue(1, {"title": "Editorial", "text": "Old."}, {"text": "Another section."})
    desk.write("pictures/map.png", png())
    before = desk.snapshot()
    html = preview(form(0), {"v.text": "New *words* <script>\n\n![Map](map.png)"})["html"]
    assert "New <em>words</em> &lt;script&gt;" in html and "Editorial" in html
    assert "Old." not in html and "Another section." not in html
    picture = re.search('picture-[^"]+', html)[0]
    assert client.http.get(f"/preview/{picture}").mimetype == "image/png"
    assert client.http.get(f"/preview/{FILE}").status_code == 404
    assert "nosuch.png" in preview(form(0), {"v.text": "![](nosuch.png)"})["note"]
    assert desk.snapshot() == before


def test_letters_statements_files_and_the_masthead_are_shown(desk, client, preview):
    desk.write("issues/zed/article.md", "Old.")
    letters = {"letters": [{"from": "Reader One", "text": "Old."}]}
    finishes = {"finishes": [finish(statements={"Austria": "Old."})]}
    desk.issue(1, letters, finishes, {"title": "From a file", "file": "article.md"})
    for address, beside in (
        (form(0), "From Reader One"),
        (form(1, "finishes", 0), "End-game statement: Austria"),
        ("/files/issues/zed/article.md", "From a file"),
    ):
        _, fields = client.get(address).form("Save")
        typed = {name: "Newer." for name, value in fields if value.strip() == "Old."}
        html = preview(address, typed)["html"]
        assert "Newer." in html and beside in html
    assert "Newer." in preview("/edit/issues/zed/zine.yaml", {"v.masthead": "Newer."})["html"]


def test_secrets_are_kept_even_those_saved_a_moment_ago(desk, preview):
    desk.issue(1, {"text": "Old."}, GUNBOAT)
    typed = {"v.text": "Hidden Player leads in 1989A.\n\nReal Name wrote."}
    html = preview(form(0), typed)["html"]
    assert "Hidden" not in html and "leads in" in html and "Real Name" in html
    desk.write("registry/people.yaml", "Real Name: {pseudonym: The Mask}")
    html = preview(form(0), typed)["html"]
    assert "Real Name" not in html and "The Mask" in html
    desk.write("registry/people.yaml", "Real Name: {pseudonym: The Mask")
    assert "html" not in preview(form(0), typed)


def test_a_waiver_holds_only_for_its_own_section(desk, preview):
    desk.issue(1, {"text": "Old.", "waive": ["secret-player"]}, {"text": "Old."}, GUNBOAT)
    typed = {"v.text": "Hidden Player leads in 1989A."}
    assert "Hidden" in preview(form(0), typed)["html"]
    assert "Hidden" not in preview(form(1), typed)["html"]
    assert "Hidden" not in preview(form(0, more="&new=yes&kind=text"), typed)["html"]


@pytest.mark.parametrize("columns", [1, 2])
def test_lines_break_as_they_do_on_paper(desk, tab, columns):
    desk.issue(1, {"text": "Old."}, {"text": LONG}, page_columns=columns)
    tab.goto(form(0))
    tab.get_by_label("Text", exact=True).fill(SENTENCE * 2)
    page = tab.frame_locator("#preview iframe").locator("html")
    expect(page.locator("body")).to_have_text(SENTENCE * 2)
    # The body is replaced whenever the proof moves on, so no part of it is held over a wait.
    first_line = page.evaluate(
        """async (page) => {
            await page.ownerDocument.fonts.ready;
            const p = page.querySelector("p");
            p.normalize();
            const [range, text] = [new Range(), p.firstChild];
            range.setStart(text, 0);
            for (let end = 1; ; end++) {
                range.setEnd(text, end);
                if (range.getClientRects().length > 1) return text.data.slice(0, end - 1).trim();
            }
        }"""
    )
    assert serious_findings(tab) == []
    desk.edit(FILE, "Old.", SENTENCE * 2)
    desk.run("build", "--only", "pdf")
    lines = column_lines(desk.root / "out/print/zed-1.pdf")[0]
    assert next(line for line in lines if line.startswith("The fleet")) == first_line


def test_it_is_as_tight_as_the_proof_and_follows_it_to_the_booklet(desk, tab):
    desk.write("post.yaml", "form: flat")
    desk.issue(1, {"text": "A line.\n" * 50}, fit=1)
    desk.run("build", "--only", "pdf")
    with pdfplumber.open(desk.root / "out/print/zed-1.pdf") as printed:
        points = printed.pages[0].search("A line")[0]["chars"][0]["size"]
    assert points < 9.7  # It is 9.76 with no `fit`.
    tab.goto(form(0))
    tab.get_by_label("Text", exact=True).focus()
    shown = tab.frame_locator("#preview iframe").locator("body")
    expect(shown).to_have_css("font-size", re.compile(f"^{points * 4 / 3:.3f}"[:-2]))
    tab.frame_locator(".proof > iframe").get_by_role("button", name="Booklet").click()
    expect(shown).to_have_css("width", re.compile(r"^444\."))  # 139.7 mm, less 11 at each side.


def test_the_proof_opens_at_a_saved_section_and_a_click_opens_its_form(desk, tab):
    desk.issue(1, {"text": LONG}, {"title": "Late", "text": LONG, "new_page": True})
    desk.run("build", "--only", "pdf")
    pages = page_lines(desk.root / "out/print/zed-1.pdf")
    late = next(n for n, lines in enumerate(pages, 1) if "LATE" in " ".join(lines).upper())
    tab.goto("/issues/zed/1")
    tab.get_by_label("Edit Late").click()
    tab.get_by_label("Text", exact=True).fill(f"Newer.\n\n{LONG}")
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.get_by_text("Saved.").wait_for()
    paper = tab.frame_locator(".proof > iframe").locator("#paper")
    expect(paper.get_by_alt_text(f"Page {late}")).to_be_in_viewport(ratio=0.4)
    expect(paper.get_by_alt_text("Page 1", exact=True)).not_to_be_in_viewport()
    paper.get_by_alt_text(f"Page {late}").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Late")
    paper.hover()
    tab.mouse.wheel(0, -1)
    paper.get_by_alt_text("Page 2").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Prose")


def test_a_pdf_is_brought_in_on_its_form_and_overwrites_none(desk, tab):
    desk.issue(1, {"text": "Words."})
    desk.write("issues/zed/Sub-zine.pdf", blank_pdf(1))
    tab.goto("/issues/zed/1/add")
    tab.get_by_role("link", name="Finished pages").click()
    for pdf, said in ((blank_pdf(2)[:-60], "cut short"), (blank_pdf(2), "as Sub-zine-2.pdf")):
        chosen = {"name": "Sub zine.pdf", "mimeType": "application/pdf", "buffer": pdf}
        tab.get_by_label("Bring in a PDF").set_input_files(chosen)
        tab.get_by_text(said).wait_for()
    tab.get_by_role("button", name="Save", exact=True).click()
    expect(tab.frame_locator(".proof > iframe").locator("#facts")).to_contain_text("3 pages")
    assert "pages: Sub-zine-2.pdf" in desk.read(FILE)
