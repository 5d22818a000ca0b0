"""Where lines end, and where columns begin, on real PDFs."""

import pytest

from tests.desks import finish
from tests.publish.typeset.good_pages import set_pages
from tests.publish.typeset.test_layout import PARAGRAPH, zine
from zinepress.issues.themes import BUILT_IN
from zinepress.publish.typeset.typewriter import wrap

SERIF = "theme-and-variations"


def all_lines(pages):
    return [line for page in range(len(pages)) for line in pages.lines(page)]


def at_every_place(words):
    """Thirty sentences, which bring the words to each place in a line."""
    return [f"{'so ' * n}{words} it was." for n in range(1, 31)]


def count(words, pages):
    return sum(line.count(words) for line in all_lines(pages))


@pytest.mark.parametrize("style", BUILT_IN)
@pytest.mark.parametrize("words", ["(1989Irb32-Orb32),", "Omega #19,"])
def test_a_number_in_prose_stays_on_one_line(desk, style, words):
    zine(desk, style, 1)
    desk.issue(1, {"text": "\n\n".join(at_every_place(words))})
    pages = set_pages(desk, "booklet")
    assert (count(words, pages), pages.outside()) == (30, "")


def test_a_number_in_a_ruled_table_stays_on_one_line(desk):
    zine(desk, SERIF, 1)
    desk.issue(1, {"table": [["Games", cell] for cell in at_every_place("88HK/part,")]})
    assert count("88HK/part,", set_pages(desk, "booklet")) == 30


def test_a_name_is_not_hyphenated(desk):
    zine(desk)
    desk.issue(1, {"text": "\n\n".join(at_every_place("Papadopoulos,"))})
    assert count("Papadopoulos,", set_pages(desk, "booklet")) == 30


def test_a_number_too_long_for_a_column_is_still_printed_within_it(desk):
    zine(desk, "arda")
    desk.issue(1, {"text": f"{PARAGRAPH} {'1989Arb32/' * 6}end"})
    pages = set_pages(desk, "booklet")
    assert (pages.outside(), pages.overlaps()) == ("", set())


def test_a_typed_name_too_long_for_its_cell_breaks_at_its_own_hyphen():
    assert wrap("Kit Featherstonehaugh-Smythe", 20) == ["Kit", "Featherstonehaugh-", "Smythe"]
    assert wrap("abcdefghij", 4) == ["abcd", "efgh", "ij"]


def test_a_finishs_facts_break_between_one_and_the_next(desk):
    desk.issue(1, {"finishes": [finish(vote="103 yes, 32 no, 2 NVR")]})
    lines = all_lines(set_pages(desk, "booklet"))
    assert "Result: won by Austria. Ended: Fall 1903." in lines
    assert "Vote: 103 yes, 32 no, 2 NVR." in lines


def test_an_issues_number_is_not_alone_on_a_line_of_the_title(desk):
    desk.write("issues/zed/zine.yaml", f"title: The Diplomatic Intelligencer\nstyle: {SERIF}")
    desk.issue(1, {"text": "Words."})
    assert set_pages(desk).lines(0)[:2] == ["THE DIPLOMATIC", "INTELLIGENCER #1"]


@pytest.mark.parametrize("style", BUILT_IN)
def test_a_heading_at_the_top_of_the_second_column_is_level_with_the_first(desk, style):
    zine(desk, style)
    desk.issue(1, {"text": f"## Left\n\n{PARAGRAPH}\n\n## Right\n\n{PARAGRAPH}"})
    pages = set_pages(desk)
    left, right = pages.find("Left"), pages.find("Right")
    assert right["x0"] > pages.width / 2
    assert right["top"] == pytest.approx(left["top"], abs=0.5)


def test_a_sections_two_small_tables_stand_level_under_its_title(desk):
    zine(desk)
    desk.issue(1, {"finishes": [finish(), finish("1989Brd10")]}, date="July 1989")
    desk.issue(2, {"statistics": ["year", "variant"]})
    pages = set_pages(desk, stem="zed-2")
    assert pages.find("year")["top"] == pytest.approx(pages.find("variant")["top"], abs=0.5)


def test_a_power_that_is_out_has_no_row_among_a_charts_later_years(desk):
    positions = {
        "Lasting": {"players": "Player One", "centres": [12] * 30},
        "Fallen": {"players": "Player Two", "centres": [3, 1, 0]},
    }
    game = {"number": "1989Auu01", "result": "abandoned", "positions": positions}
    desk.issue(1, {"finishes": [game]})
    pages = set_pages(desk, "booklet")
    rows = [line for line in all_lines(pages) if line.startswith("Fallen")]
    assert rows == ["Fallen Player Two eliminated", "Fallen 3 1 0"]
    assert pages.centres("Lasting") == [12] * 30


@pytest.mark.parametrize("style", ["alpha-omega", "arda"])
def test_words_that_just_fill_a_line_before_emphasis_stay_on_it(desk, style):
    paragraphs = (f"First {'word ' * 13}{'x' * n} *and* so on." for n in range(1, 20))
    desk.issue(1, {"text": "\n\n".join(paragraphs)}, style=style)
    pages = set_pages(desk)
    starts = [line for n in range(len(pages)) for line in pages.lines(n) if "First" in line]
    assert len(starts) == 19
    assert all(line.count("word") == 13 for line in starts)
