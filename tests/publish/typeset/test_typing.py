"""Kept lines, underlining, lettered rules, and characters from the fallback faces."""

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pdfs import font_names, page_lines, pdf_text
from zinepress.files.prose.misprints import misprints
from zinepress.issues.edition.blocks import Prose
from zinepress.issues.themes import BUILT_IN
from zinepress.publish.typeset.prose import to_html
from zinepress.publish.typeset.text import block_lines

RULES = """\
1. Points:
   a. Survive.
   b. Win:
      i. alone
      ii. or not
2. Ratings.

And then:

c. Double them.
d. Add c to b.
"""


def printed(desk, style, section):
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}\n")
    desk.issue(1, section)
    assert "[glyph]" not in desk.run("build", "--only", "pdf").stderr
    return desk.root / "out/print/zed-1.pdf"


def test_lettered_rules_nest_and_carry_on_after_prose():
    assert block_lines(Prose(RULES, "roman"), 40) == [
        *("  I. Points:", "      a. Survive.", "      b. Win:"),
        *("           i. alone", "          ii. or not", " II. Ratings."),
        *("", "And then:", "", " c. Double them.", " d. Add c to b."),
    ]
    assert misprints(RULES) == []


def test_paper_prints_each_rule_under_the_letter_that_was_typed(desk):
    pdf = printed(desk, "arda", {"text": RULES, "numbering": "roman"})
    assert (
        "I. Points: a. Survive. b. Win: i. alone ii. or not II. Ratings. "
        "And then: c. Double them. d. Add c to b."
    ) in pdf_text(pdf)


@pytest.mark.parametrize("typed", ["Austria\nv. Turkey", "See\np. 12 and\nc. 1900", "a. alone"])
def test_a_stray_letter_and_stop_start_no_list(typed):
    assert "<li" not in to_html(typed)


MARKS = ("a.", "b.", "c.", "a)", "b)", "(a)", "(b)", "i.", "ii.", "h.", "j.", "-", "Word", "")


@given(st.lists(st.tuples(st.integers(0, 7), st.sampled_from(MARKS)), max_size=12))
def test_no_mixture_of_marks_and_indents_loses_or_changes_a_word(lines):
    typed = "\n".join(
        mark and f"{' ' * indent}{mark} w{n}" for n, (indent, mark) in enumerate(lines)
    )
    assert " ".join(block_lines(Prose(typed), 78)).split() == typed.split()


def test_two_underscores_underline():
    assert to_html("__Due__ **now**, 19__") == "<p><u>Due</u> <strong>now</strong>, 19__</p>"


def test_kept_lines_keep_their_signs_and_spaces_in_text():
    typed = "# 1.  A Vie*\n    - *verse*\n\n\n7. one two three four five six"
    assert block_lines(Prose(typed, keep_lines=True), 20) == [
        *("# 1.  A Vie*", "    - _verse_", "", "7. one two three", "    four five six")
    ]


@pytest.mark.parametrize("style", BUILT_IN)
def test_kept_lines_stay_apart_and_in_their_columns_on_paper(desk, style):
    typed = "Italy:     A Ven, A Rom, F Nap, and a few words more\nGermany:   A Ber\n  7. A Mun"
    pdf = printed(desk, style, {"text": typed, "keep_lines": True})
    assert {"Germany: A Ber", "7. A Mun"} <= set(page_lines(pdf)[0])
    with pdfplumber.open(pdf) as document:
        left = {word["text"]: word["x0"] for word in document.pages[0].extract_words()}
    assert left["Ven,"] == pytest.approx(left["Ber"], abs=0.1)
    assert left["7."] > left["Germany:"] + 8


@pytest.mark.parametrize("style", BUILT_IN)
def test_greek_arrows_suits_and_ticks_print(desk, style):
    signs = "Ωαβγ ⇒ ♠♥♦♣ ✓✗"
    pdf = printed(desk, style, {"text": f"{signs}\n\n**λόγος**"})
    assert set(f"{signs}λόγος") <= set(pdf_text(pdf).replace("\u2126", "Ω"))
    assert any(name.startswith("DejaVu") for name in font_names(pdf))
