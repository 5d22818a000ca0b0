"""Columns, and the width that each block is set for, on real PDFs."""

import pytest

from tests.desks import finish
from tests.publish.typeset.good_pages import set_pages
from zinepress.issues.themes import BUILT_IN

PARAGRAPH = "The custodian acknowledges every correspondent's unconventional recommendations. " * 4
PROSE = {"text": "Opening " + f"{PARAGRAPH}\n\n" * 6 + "Closing"}
LONG_ROWS = {power: {"centres": "3 " * 12} for power in ("England", "France")}


def zine(desk, style="theme-and-variations", columns=2):
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}\npage_columns: {columns}")


def theme(desk, body="", css="", parent="arda"):
    desk.write("templates/mine/issue.html", f'{{% extends "{parent}/issue.html" %}}{body}')
    desk.write("templates/mine/paper.css", css)
    zine(desk, "mine", 1)


def name_list(count, word="Name"):
    return {"table": [[n, f"{word}{n}"] for n in range(1, count + 1)], "heads": ["No", "Who"]}


def crosses_the_gutter(pages):
    middle = pages.width / 2
    words = pages.words(0)
    top = pages.find("Opening")["top"]
    return any(w["x0"] < middle < w["x1"] and w["top"] >= top for w in words)


@pytest.mark.parametrize(
    ("of_zine", "of_issue", "of_section", "expected"),
    [(1, 0, 0, 1), (2, 0, 0, 2), (1, 2, 0, 2), (2, 1, 0, 1), (1, 0, 2, 2), (2, 2, 1, 1)],
)
def test_the_nearest_page_columns_decides(desk, of_zine, of_issue, of_section, expected):
    zine(desk, "arda", of_zine)
    section = PROSE | ({"page_columns": of_section} if of_section else {})
    desk.issue(1, section, **({"page_columns": of_issue} if of_issue else {}))
    assert crosses_the_gutter(set_pages(desk)) == (expected == 1)


def test_three_columns_are_an_error_with_its_line(desk):
    desk.issue(1, "- text: Words.\n  page_columns: 3")
    assert [(p.is_error, p.line) for p in desk.problems()] == [(True, 4)]


@pytest.mark.parametrize("style", BUILT_IN)
def test_only_the_desktop_style_hyphenates_and_justifies(desk, style):
    zine(desk, style)
    desk.issue(1, PROSE)
    pages = set_pages(desk)
    ends = [round(word["x1"]) for word in pages.words(0)]
    flush_right = ends.count(round(pages.width - pages.side))
    is_hyphenated = any(line.endswith("-") for line in pages.lines(0))
    assert (is_hyphenated, flush_right > 15) == (style == "theme-and-variations",) * 2


@pytest.mark.parametrize("style", BUILT_IN)
def test_a_wide_chart_spans_both_columns_beneath_the_prose(desk, style):
    zine(desk, style)
    desk.issue(1, PROSE, {"finishes": [finish(result="abandoned", **LONG_ROWS)]})
    pages = set_pages(desk)
    assert pages.centres("England") == [3] * 12
    assert pages.find("Power")["x0"] == pytest.approx(pages.side, abs=1)
    assert pages.find("Outcome")["x0"] > pages.width / 2
    assert pages.find("Closing")["x0"] > pages.width / 2
    assert pages.faults() == {}


@pytest.mark.parametrize("style", BUILT_IN)
def test_a_narrow_list_runs_down_two_columns_with_its_heads_over_each(desk, style):
    zine(desk, style, 1)
    desk.issue(1, name_list(40))
    pages = set_pages(desk)
    assert pages.find("Name15")["x1"] < pages.width / 2 < pages.find("Name26")["x0"]
    assert pages.lines(0).count("No Who") == 2


def test_one_column_keeps_a_narrow_list_single(desk):
    desk.issue(1, name_list(30) | {"page_columns": 1})
    pages = set_pages(desk)
    assert pages.find("Name30")["x0"] == pages.find("Name1")["x0"]


def test_two_small_tables_stand_side_by_side(desk):
    desk.issue(1, name_list(4, "Left"), name_list(6, "Right"))
    pages = set_pages(desk)
    left, right = pages.find("Left1"), pages.find("Right1")
    assert left["top"] == pytest.approx(right["top"], abs=0.5)
    assert left["x1"] < pages.width / 2 < right["x0"]


def test_a_long_list_of_short_items_spans_the_columns(desk):
    zine(desk, "arda")
    desk.issue(1, {"columns": [f"Item{n}" for n in range(80)]}, PROSE)
    pages = set_pages(desk)
    assert len({word["x0"] for word in pages.words(0) if word["text"].startswith("Item")}) == 4


def test_ruled_tables_are_in_the_text_face_with_their_figures_in_line(desk):
    zine(desk, columns=1)
    desk.issue(1, {"finishes": [finish()]})
    pages = set_pages(desk)
    assert all("IBM-Plex-Serif" in char["fontname"] for char in pages.chars[0])
    # The last year's head, and Austria's and England's counts in it.
    ends = [pages.find(text)["x1"] for text in ("03", "18", "9")]
    assert ends == pytest.approx([ends[0]] * 3, abs=0.2)


@pytest.mark.parametrize(
    ("css", "edge"),
    [(".issue { columns: 2 }", "its column"), (".typed { font-size: 20pt }", "the margin")],
)
def test_an_overrun_is_an_error_that_names_its_section(desk, css, edge):
    theme(desk, css=css)
    games = {"title": "Ended", "finishes": [finish(result="abandoned", **LONG_ROWS)]}
    desk.issue(1, PROSE, games)
    stderr = " ".join(desk.run("build", "--only", "pdf", status=1).stderr.split())
    assert "1.yaml:4: error [overflow]" in stderr
    assert 'In the section "Ended", the text' in stderr
    assert f"mm past {edge} on page" in stderr
    assert desk.snapshot("out") == {}


def test_a_theme_keeps_its_line_and_its_blocks_in_columns_and_pairs(desk):
    theme(
        desk,
        "{% set columns = 60 %}"
        "{% block heading %}<h2>{{ loop.index }}. {{ part.title }}</h2>{% endblock %}"
        "{% block item %}<div>{{ typeset(item) }}</div>{% endblock %}",
    )
    tables = (name_list(3) | {"title": title} for title in ("Left", "Right"))
    desk.issue(1, {"title": "Words", "text": "A few."}, *tables, name_list(20) | {"title": "Last"})
    pages = set_pages(desk)
    lines = " ".join(line for page in range(len(pages)) for line in pages.lines(page))
    assert all(title in lines for title in ("1. WORDS", "2. LEFT", "3. RIGHT", "4. LAST"))
    letter = (pages.find("few.")["x1"] - pages.find("few.")["x0"]) / 4
    assert 60 * letter == pytest.approx(pages.width - 2 * pages.side, abs=1)


def test_a_theme_may_have_typewriter_tables_under_serif_prose(desk):
    theme(desk, '{% set tables = "typed" %}', parent="theme-and-variations")
    desk.issue(1, name_list(3))
    assert "IBM-Plex-Mono" in set_pages(desk).chars[0][-1]["fontname"]


def test_a_misspelt_kind_of_table_is_an_error_in_the_theme(desk):
    theme(desk, '{% set tables = "rulled" %}')
    desk.issue(1, name_list(3))
    stderr = desk.run("build", "--only", "pdf", status=1).stderr
    assert "templates/mine/issue.html" in stderr
    assert "Did you mean ruled?" in stderr
