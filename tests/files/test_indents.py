"""A wrong indent is blamed on its own line, with the number of spaces that mends it."""

import re

import pytest

from zinepress.files.yaml_files import parse
from zinepress.issues.sections.manifest import MANIFEST

SOUND = """\
date: August 1989
sections:
  - title: From the editor
    text: |
      One line,
      another,
      and a third.

  - starts:
      # A comment.
      - number: 1989Brb32
        gm: Example GM
        zine: Example Zine
      - number: 1989Crb32
        gm: Example GM
      - number: 1989Drb32

  - finishes:
      - number: 1989Ard10
        result: {win: England}
        positions:
          Austria: {players: Player 1, centres: 4 3 0}
          England:
            players: Player 2
            centres: 5 9 18
          France: {players: Player 3, centres: 5 7 9}
        gm: Example GM

  - ratings: vprs
    top: 5
"""


def shifted(text, first, last, by):
    lines = text.split("\n")
    for n in range(first - 1, last):
        lines[n] = " " * by + lines[n] if by > 0 else lines[n][-by:]
    return "\n".join(lines)


def read(text):
    return parse(text.encode(), "1.yaml", MANIFEST)


def followed(text, problem):
    """The text after doing just what the message says."""
    verb, count, last = re.search(
        r"(add|take out) (\d+)(?:, on each of lines \d+ to (\d+))?", problem.message
    ).groups()
    by = int(count) if verb == "add" else -int(count)
    return shifted(text, problem.line, int(last or problem.line), by)


@pytest.mark.parametrize("by", [-2, -1, 1, 2])
@pytest.mark.parametrize("line", [3, 11, 12, 13, 14, 15, 18, 19, 20, 21, 22, 24, 25, 26, 29, 30])
def test_one_slipped_line_is_named_and_its_remedy_restores_it(line, by):
    text = shifted(SOUND, line, line, by)
    problems = [problem for problem in read(text).problems if "It needs" in problem.message]
    assert [problem.line for problem in problems] == [line]
    assert followed(text, problems[0]) == SOUND


@pytest.mark.parametrize(("first", "last", "by"), [(5, 5, 1), (6, 6, -3), (5, 7, -6), (14, 15, 1)])
def test_prose_and_pasted_lines_are_moved_together(first, last, by):
    text = shifted(SOUND, first, last, by)
    (problem,) = read(text).problems
    assert followed(text, problem) == SOUND


def test_the_message_shows_the_neighbours_and_counts_their_spaces():
    (problem,) = read(shifted(SOUND, 22, 22, 1)).problems
    assert problem.full_text.split("\n") == [
        "This line starts with 11 spaces. It needs 10 spaces: take out 1.",
        "     line  spaces",
        "       20       8 |         result: {win: England}",
        "       21       8 |         positions:",
        "  >    22      11 |            Austria: {players: Player 1, centres: 4 3 0}",
        "       23      10 |           England:",
        "       24      12 |             players: Player 2",
    ]


def test_the_first_of_two_slips_is_found_far_down_a_long_file():
    text = shifted(shifted(SOUND, 12, 12, 1), 25, 25, -1)
    text = text.replace("sections:\n", "sections:\n" + "  - text: Words.\n" * 500)
    (problem,) = read(text).problems
    assert problem.line == 512
    assert "It needs 8 spaces" in problem.message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("zine: Example", "zine Example"),
        ("- starts:", "starts:"),
        ("- number: 1989C", "number: 1989C"),
        ("{win: England}", "{win: England"),
        ("top: 5", "tpo: 5"),
    ],
)
def test_another_slip_is_not_taken_for_an_indent(old, new):
    (problem,) = read(SOUND.replace(old, new)).problems
    assert "It needs" not in problem.message


def test_an_item_that_joins_the_one_above_is_pointed_out():
    text = "date: May 1989\nsections:\n  - columns:\n      - One\n       - Two\n"
    (problem,) = read(text).problems
    assert (problem.code, problem.line) == ("indent", 5)
    assert read(followed(text, problem)).problems == ()
    assert read(text.replace("columns:", "text: |")).problems == ()


def test_a_section_that_joins_the_prose_above_is_pointed_out():
    text = shifted(SOUND, 9, 16, 4)
    (problem,) = read(text).problems
    assert (problem.code, problem.line) == ("indent", 9)
    mended = read(followed(text, problem))
    prose, starts, *_ = mended.value["sections"]
    assert (mended.problems, len(starts.starts)) == ((), 3)
    assert prose.text == "One line,\nanother,\nand a third.\n"


def test_prose_may_have_a_line_that_starts_with_a_word_and_a_colon():
    assert read(SOUND.replace("and a third.", "result: a draw.")).problems == ()
