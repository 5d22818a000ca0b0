"""The cover, the logo, the contents and the title, on real pages."""

import io
import re

import html5lib
import pytest
from PIL import Image

from tests.office.post.postroom import halves, mailed, subscribe
from tests.pdfs import blank_pdf, font_names, images, overflow, page_lines, pdf_text

STYLES = ("alpha-omega", "theme-and-variations", "arda")
PDF = "out/print/zed-1.pdf"
WEB = "out/site/zed/1/index.html"
TITLES = ("Editorial", "Letters", "Rules", "Gossip", "Wanted", "Farewell")
PARAGRAPH = "The fleets went out and the armies came home, and nobody wrote to anybody. " * 4


def picture(width=400, height=520, kind="PNG"):
    Image.new("RGB", (width, height), "grey").save(stream := io.BytesIO(), kind)
    return stream.getvalue()


def set_zine(desk, title="Zed", **keys):
    lines = "".join(f"{key}: {value}\n" for key, value in {"title": title, **keys}.items())
    desk.write("issues/zed/zine.yaml", lines)


def booklet_pages(desk):
    """The lines of each page of the mailed booklet, in reading order."""
    subscribe(desk, "Reader One,Box 10001")
    desk.run("mail", "zed", "1")
    sides = halves(mailed(desk, "booklet.pdf"))
    front = [side[1 - n % 2] for n, side in enumerate(sides)]
    back = [side[n % 2] for n, side in enumerate(sides)]
    return [text.split("\n") for text in (*front, *reversed(back))]


def long_issue(desk, **keys):
    sections = ({"title": title, "text": f"{PARAGRAPH}\n\n" * 7} for title in TITLES)
    desk.issue(1, {"contents": True}, *sections, **keys)


def listed_and_found(pages):
    """The page that the contents give for each title, and the page that has it as a heading."""
    text = "\n".join(line for page in pages for line in page)
    listed = {title: int(re.search(rf"{title}[ .]+(\d+)", text)[1]) for title in TITLES}
    found = {
        title: n
        for n, page in enumerate(pages, 1)
        for line in page
        for title in TITLES
        if line.replace(" ", "").lower() == title.lower()
    }
    return listed, found


@pytest.mark.parametrize("style", STYLES)
def test_the_contents_give_each_form_its_own_page_numbers(desk, style):
    desk.write("issues/zed/cover.png", picture())
    long_issue(desk, style=style, cover="cover.png")
    desk.run("build", "--only", "pdf")
    at_full_size, found = listed_and_found(page_lines(desk.root / PDF))
    assert at_full_size == found
    in_booklet, found = listed_and_found(booklet_pages(desk))
    assert in_booklet == found
    assert in_booklet != at_full_size
    assert at_full_size["Farewell"] > at_full_size["Editorial"] == 2


def test_the_contents_are_links_on_the_web_and_titles_in_text_even_once_released(desk):
    desk.issue(1, {"contents": True}, {"text": "Untitled."}, {"title": "Q & <A>", "text": "Words."})
    desk.run("release", "zed", "1")
    desk.run("build", "--only", "html,text")
    page = html5lib.parse(desk.read(WEB), namespaceHTMLElements=False)
    (link,) = page.findall(".//nav[@aria-label='Contents']//a")
    assert link.text == page.find(f".//*[@id='{link.get('href')[1:]}']/h2").text == "Q & <A>"
    assert "CONTENTS\n========\n\n- Q & <A>\n" in desk.read("out/text/zed-1.txt")


def test_contents_with_nothing_to_list_print_nothing(desk):
    desk.issue(1, {"contents": True}, {"text": "Untitled."})
    desk.run("build", "--only", "text")
    assert "CONTENTS" not in desk.read("out/text/zed-1.txt")


@pytest.mark.parametrize("opening", ["<div>", '<div id="own">'])
def test_a_theme_that_sets_its_own_parts_still_gets_page_numbers(desk, opening):
    desk.write(
        "templates/own/issue.html",
        '{% extends "arda/issue.html" %}{% block part %}' + opening + "<h2>{{ part.title }}</h2>"
        "{% for item in part.blocks %}{{ typeset(item) }}{% endfor %}</div>{% endblock %}",
    )
    long_issue(desk, style="own")
    desk.run("build", "--only", "pdf")
    listed, found = listed_and_found(page_lines(desk.root / PDF))
    assert listed == found


@pytest.mark.parametrize(("name", "kind"), [("cover.png", "PNG"), ("cover.pdf", "PDF")])
def test_a_cover_is_page_one_alone_and_the_banner_follows_with_no_running_head(desk, name, kind):
    desk.write(f"issues/zed/{name}", picture(kind=kind))
    desk.issue(1, "- text: Words.", cover=name, style="theme-and-variations")
    desk.run("build")
    second = ["ZED #1", "August 1989", "Editor: The Editor", "Words.", "2"]
    assert page_lines(desk.root / PDF) == [[""], second]
    (image,) = images(desk.root / PDF)
    assert image["page_number"] == 1
    assert image["height"] > 700
    assert image["width"] / image["height"] == pytest.approx(400 / 520, abs=0.01)
    assert 'alt="The cover of Zed #1"' in desk.read(WEB)


@pytest.mark.parametrize("style", STYLES)
def test_a_logo_stands_in_for_the_banner_and_the_issue_is_still_named(desk, style):
    desk.write("pictures/logo.png", picture(3000, 2000))
    set_zine(desk, logo="logo.png", style=style)
    desk.issue(1, "- text: Words.")
    desk.run("build")
    (image,) = images(desk.root / PDF)
    assert image["bottom"] < 792 / 3
    text = pdf_text(desk.root / PDF).upper()
    assert "#1" in text.replace(" ", "")
    assert "AUGUST 1989" in text
    assert "ZZZ" not in text
    assert '<img class="logo"' in desk.read(WEB)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("title", ["Bushwacker", "The Whamdammermommawommawhammo Times"])
def test_a_title_is_never_broken_inside_a_word(desk, style, title):
    set_zine(desk, title, style=style, waive="[glyph]")
    desk.issue(1, "- text: Words.")
    lines = [line.replace(" ", "").upper() for line in booklet_pages(desk)[0]]
    longest = max(title.upper().split(), key=len)
    starts = [line for line in lines if longest[:6] in line]
    assert starts
    assert all(longest in line for line in starts)
    assert overflow(mailed(desk, "booklet.pdf")) == []


def test_one_issue_has_an_editor_and_a_style_of_its_own(desk):
    set_zine(desk, editor="The Editor")
    desk.issue(1, "- text: Words.")
    desk.issue(2, "- text: Words.", editor="Guest Editor", style="arda")
    desk.run("build")
    guest = desk.root / "out/print/zed-2.pdf"
    assert "Editor: Guest Editor" in pdf_text(guest)
    assert all("Courier" in name for name in font_names(guest))
    assert "Editor: The Editor" in pdf_text(desk.root / PDF)
    assert "Edited by The Editor" in desk.read("out/site/zed/index.html")


@pytest.mark.parametrize(
    ("keys", "key", "said"),
    [
        ({"cover": "lost.png"}, "cover", "lost.png"),
        ({"cover": "two.pdf"}, "cover", "has 2 pages"),
        ({"style": "ardda"}, "style", "arda"),
        ({"fit": 0}, "fit", "from 1"),
        ({"scan": "two.pdf", "fit": 4}, "fit", "A scan is printed as it is"),
        ({"scan": "two.pdf", "cover": "cover.png"}, "cover", "A scan is printed as it is"),
        ({"style": "bare", "cover": "cover.png"}, "cover", "no place for the cover"),
    ],
)
def test_a_key_that_cannot_be_honoured_is_an_error_at_its_line(desk, keys, key, said):
    if "two.pdf" in keys.values():
        desk.write("issues/zed/two.pdf", blank_pdf(2))
    desk.write("issues/zed/cover.png", picture())
    desk.write("templates/bare/issue.html", "<h1>{{ issue.name }}</h1>")
    lines = desk.issue(1, "- text: Words.", **keys).read_text("utf-8").split("\n")
    (problem,) = desk.problems()
    assert problem.is_error
    assert lines[problem.line - 1].startswith(f"{key}:")
    assert said in problem.message


@pytest.mark.parametrize("style", STYLES)
def test_the_contents_name_the_authors(desk, style):
    signed = {"title": "Openings", "by": "Reader One", "text": "Go north."}
    desk.issue(1, {"contents": True}, signed, {"title": "Gossip", "text": "None."}, style=style)
    desk.run("build")
    assert re.search(r"Openings, by Reader One[ .]+1 Gossip[ .]+1", pdf_text(desk.root / PDF))
    assert "- Openings, by Reader One\n- Gossip\n" in desk.read("out/text/zed-1.txt")
    assert "Reader One" in re.search('<nav class="contents.*?</nav>', desk.read(WEB))[0]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "title", ["Zed", "Wombwomwow Mammoth", "The Mad Policeman of Warsaw Weekly"]
)
def test_a_cover_carries_the_title_number_and_date(desk, style, title):
    set_zine(desk, title, style=style)
    desk.write("issues/zed/cover.png", picture())
    desk.issue(1, {"text": "Inside."}, cover="cover.png", cover_title=True)
    desk.run("build", "--only", "pdf")
    cover, inside = page_lines(desk.root / PDF)
    assert "".join(cover).replace(" ", "") == f"{title.upper()}Number1·August1989".replace(" ", "")
    assert all(word.upper() in "\n".join(cover).replace(" ", "") for word in title.split())
    assert [image["page_number"] for image in images(desk.root / PDF)] == [1]
    assert "Inside." in inside
