"""Lines, columns and numbers print as typed, whichever program the prose came from."""

import json
import re
import textwrap

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.pdfs import page_lines, pdf_text
from zinepress.desk.edition_files import Release
from zinepress.files.yaml_text import dump_value
from zinepress.issues.themes import BUILT_IN
from zinepress.publish.typeset.prose import to_html
from zinepress.publish.typeset.text_prose import prose_lines

STORY = (
    "Nobody knew where the Turk had gone, or why. England alone was awake, and in the spring he "
    "ordered A Lvp-Edi and hoped for the best. It did not help him. By 1903 France had come to "
    "Liverpool, Germany to Edinburgh, and I to the end of my patience."
)
RULES = (
    "1. One\n\n7. The most that a power needs to hold in order to win comes to\n"
    "   18. No less.\n\n9. Nine"
)


def lines(typed):
    return prose_lines(typed, "numbers", 400)


@pytest.mark.parametrize(
    "typed",
    [
        "F Ankara - Black Sea\nA Smyrna supports A Constantinople - Bulgaria (cut, and dislodged)\n"
        "F Mid-Atlantic Ocean convoys A Brest - North Africa, as it was asked\nArmy Munich holds",
        "Vienna to Rome: You will regret this, my friend, and sooner than you think\n"
        "Rome to Vienna: I regret nothing, except ever having answered your letters.",
        "Send your orders to the gamesmaster before the first of the month\nReader One\n"
        "Flat 2, The Old Rectory, 1 Example Street, Little Example\nreader.one@example.org",
        "The Sultan sat in Ankara and counted up his fleets,\n"
        "While all the Tsar's battalions were parading in the streets;\n"
        "He wrote a letter full of love and sealed it with a kiss\n"
        "And ordered Black Sea northward, for he knew he could not miss.",
        "Who never could keep to his dates;\n    He promised me Greece\nand then took it",
        "it sails at dawn, it sails at dusk, it sails when you're in bed,\n" * 3 + "and so to sea.",
        "the sultan sat in ankara and counted up his fleets\n"
        "while all the tsar's battalions were parading in the streets\n"
        "he wrote a letter full of love and sealed it with a kiss\n"
        "and ordered black sea northward for he knew he could not miss",
        "i have counted the centres again and again by lamplight\n"
        "and every time there is one fewer than there was when the post came\n"
        "nobody writes to an austrian in the autumn of the year\n"
        "so i sit with my armies and listen to the rain",
        "Fleet London moves to the North Sea, supported from Edinburgh\nArmy Wales moves to York.",
        "From: Reader One <one@example.org>\nSee <https://example.org>",
        "Austria  5\nEngland  4\nTurkey  12",
        "North          South\n  F Alpha        A Delta",
        "1.  Player One     10\n1.  Player Two     10",
    ],
)
def test_orders_press_addresses_verse_and_columns_keep_their_lines(typed):
    assert lines(typed) == typed.split("\n")


@pytest.mark.parametrize("margin", range(60, 79, 3))
@pytest.mark.parametrize(("first", "rest"), [("", ""), ("> ", "> "), (" - ", ""), (" 4. ", "    ")])
def test_wrapped_mail_is_joined(margin, first, rest):
    indents = {"initial_indent": first, "subsequent_indent": rest}
    assert lines(textwrap.fill(STORY, margin, break_on_hyphens=False, **indents)) == [first + STORY]


def test_an_answer_is_not_part_of_what_it_quotes():
    assert lines("> Is it played?\n> 1901 was its year.\nIt is.") == [
        *("> Is it played?", "> 1901 was its year.", "", "It is.")
    ]


def test_words_lines_are_paragraphs_and_its_bullets_lists():
    typed = f"Title\n\t{STORY}\nShort.\n\uf0b7\tOne\no\tInner\n•\tTwo\nAfter."
    assert to_html(typed).replace("\n", "") == (
        f"<p>Title</p><p>{STORY}</p><p>Short.</p>"
        '<ul><li class="bullet">One<ul><li class="bullet">Inner</li></ul></li>'
        '<li class="bullet">Two</li></ul><p>After.</p>'
    )


@pytest.mark.parametrize("style", BUILT_IN)
def test_a_bullet_prints_as_a_bullet(desk, style):
    desk.issue(1, {"text": "\uf0b7\tOne\n•\tTwo"}, style=style)
    desk.run("build")
    assert "• One • Two" in pdf_text(desk.root / "out/print/zed-1.pdf")


def test_tabs_line_up_however_long_the_words():
    assert lines("Power\tCentres\nAustria-Hungary\t5") == [
        *("Power             Centres", "Austria-Hungary   5")
    ]


@pytest.mark.parametrize("style", BUILT_IN)
def test_wide_columns_are_not_wrapped(desk, style):
    rows = [f"{'Left':{n}}Right\n{'Under':{n}}Last\n" for n in (66, 73, 80, 90, 110)]
    desk.issue(1, {"text": "\n".join(rows)}, style=style)
    desk.run("build")
    assert page_lines(desk.root / "out/print/zed-1.pdf")[0].count("Left Right") == 5
    assert len(re.findall("Left +Right", desk.read("out/text/zed-1.txt"))) == 5


def test_a_table_may_number_its_rows():
    assert to_html("Place | Name\n---|---\n1. | One\n2. | Two").count("<tr>") == 3


@pytest.mark.parametrize(("mark", "tag"), [("*", "em"), ("**", "strong"), ("_", "em")])
def test_emphasis_leaves_a_unit_its_star(mark, tag):
    assert to_html(f"{mark}A Bul*, F Nth-Nwy{mark}") == f"<p><{tag}>A Bul*, F Nth-Nwy</{tag}></p>"


PIECES = ("", "Word", "small", STORY, STORY[:62], STORY[:95], "A Par-Bur", "a   b", "c\td", "End.")


@given(st.lists(st.tuples(st.sampled_from(["", "  ", "\t", "- ", "7. "]), st.sampled_from(PIECES))))
def test_no_mixture_of_lines_loses_or_joins_words(pairs):
    typed = "\n".join(start + words for start, words in pairs)
    assert " ".join(lines(typed)).split() == typed.split()


def test_rules_keep_their_numbers_in_every_medium(desk):
    desk.issue(1, {"text": f"{RULES}\n\n10. Ten\n\nOr:\n\n1. A\n1. B"})
    assert desk.codes() == []
    desk.run("build")
    for text in (pdf_text(desk.root / "out/print/zed-1.pdf"), desk.read("out/text/zed-1.txt")):
        assert re.findall(r"\b([0-9]{1,2})\.\s", text) == ["1", "7", "18", "9", "10", "1", "2"]
    assert re.findall('<li value="(.*?)"', desk.read("out/site/zed/1/index.html")) == ["7", "9"]


@pytest.mark.parametrize(("is_older", "numbers"), [(False, "179"), (True, "123")])
def test_a_released_issue_keeps_the_numbers_that_it_printed(desk, is_older, numbers):
    desk.issue(1, {"text": "1. One\n7. Seven\n9. Nine"})
    desk.run("release", "zed", "1")
    if is_older:
        stored = json.loads(desk.read("issues/zed/1.edition.json"))
        del stored["edition"]["has_typed_numbers"]
        older = Release.of(stored["sources"], json.dumps(stored["edition"]).encode())
        desk.write("issues/zed/1.edition.json", older.encode())
    desk.run("build", "--only", "text")
    assert re.findall(r"(?m)^ ([0-9])\. ", desk.read("out/text/zed-1.txt")) == list(numbers)


FROM_WORD = "One\x0btwo\x1ethree arti\x1fcle (???)\x0cfour \uf04a"


@pytest.mark.parametrize(
    "section", [f"- text: |\n    {FROM_WORD}", f"- text: {dump_value(FROM_WORD)}", "- file: a.txt"]
)
def test_words_characters_are_neither_refused_nor_boxes(desk, section):
    desk.write("issues/zed/a.txt", FROM_WORD.encode())
    desk.write("issues/zed/1.yaml", f"date: May 1989\nsections:\n{section}\n".encode())
    assert desk.codes() == []
    desk.run("build", "--only", "text")
    assert "One\ntwo-three article (???)\n\nfour ☺" in desk.read("out/text/zed-1.txt")


@pytest.mark.parametrize(("text", "code"), [('"???"', "gap"), (r'"C:\files"', "bad-value")])
def test_an_unfilled_text_and_a_stray_backslash_are_still_errors(desk, text, code):
    desk.issue(1, f"- text: {text}")
    assert desk.codes() == [code]


def test_no_line_ends_in_an_order_or_hyphenates_an_address(desk):
    words = "F Nth-Nwy or F Ankara - Black Sea at www.internationalchampionship.example"
    text = " ".join(f"{'I ' * n}{words}" for n in range(14))
    desk.issue(1, {"text": text}, style="theme-and-variations", page_columns=2)
    desk.run("build")
    with pdfplumber.open(desk.root / "out/print/zed-1.pdf") as pdf:
        assert "".join(char["text"] for char in pdf.chars).count("internationalchampionship") == 14
    paper = "\n".join(page_lines(desk.root / "out/print/zed-1.pdf")[0])
    for printed in (paper, desk.read("out/text/zed-1.txt"), desk.read("out/site/zed/1/index.html")):
        assert printed.count("Nth-Nwy") == printed.count("Ankara - Black") == 14


@pytest.mark.parametrize("name", ["fax.tif", "fax.png", "fax.jpg"])
def test_a_fax_is_not_squashed(desk, name):
    Image.new("L", (408, 196)).save(desk.root / "issues/zed" / name, dpi=(204, 98))
    desk.issue(1, {"text": f"![]({name})"})
    desk.run("build", "--only", "pdf")
    with pdfplumber.open(desk.root / "out/print/zed-1.pdf") as pdf:
        (picture,) = pdf.images
    assert picture["width"] == pytest.approx(picture["height"], rel=0.01)


def test_a_problem_keeps_its_line_below_words_breaks(desk):
    desk.write("issues/zed/a.txt", b"One\x0bTwo\x0cThree\r\n\r\n[a](#b)\r\n\r\n![Map](no.png)")
    desk.issue(1, {"file": "a.txt"})
    assert sorted((p.file, p.line) for p in desk.problems()) == [
        ("issues/zed/a.txt", line) for line in (3, 5)
    ]
