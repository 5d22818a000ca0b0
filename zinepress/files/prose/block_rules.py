"""markdown-it rules for what a line starts with. Each returns whether it read anything."""

import re
import textwrap
from itertools import groupby, zip_longest

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

from zinepress.files.prose.link_targets import (
    TITLE,
    Definition,
    Target,
    definitions,
    is_address,
    label_of,
)

_LONGEST_CELL = 60
_LONGEST_ROW = 90
_START = re.compile(r"[>\s]*(?:(?:\(?\w{1,3}[.)]|[^\w\s]|o(?=\t))\s+)?")
# Typists leave two or three spaces after a sentence.
_GAP = re.compile(r"(?<=\S)(?!(?<=[a-z][.!?])  [A-Z])(?:\s{2,}|\t)(?=\S)")
_WIDE_GAP = re.compile(r"\S(?: *\t| {4})|[^\s.!?] {3}")
_MARKUP = re.compile(r"^\s*(```|~~~|#+ \S+( |$))|!\[|\]\[|\]\(")
_RULE = re.compile(r"[-=_+ ]{3,}")


def column_lines(lines: list[str], wrapped: frozenset[int]) -> frozenset[int]:
    found: set[int] = set()
    for can_be, run in groupby(range(len(lines)), lambda n: _can_be_row(lines[n])):
        numbers = list(run)
        if not can_be or len(numbers) < 2:
            continue
        rows = [n for n in numbers if _WIDE_GAP.search(_after_mark(lines[n]))]
        gaps = {n: _edges(lines[n], _GAP) for n in numbers}
        if len(rows) > 1 and not wrapped.isdisjoint(rows[1:]):
            # Justified lines have wide gaps too, but not beneath each other.
            rows = [n for n in rows if any(gaps[n] & gaps.get(n + s, set()) for s in (-1, 1))]
        for n in numbers[1:]:
            if n not in wrapped and gaps[n] & gaps[n - 1]:
                rows += [n - 1, n]
        if not rows:
            continue
        first, last = min(rows), max(rows)
        edges = set().union(*(gaps[n] for n in rows))
        while first > numbers[0] and _is_in_line(lines[first - 1], edges):
            first -= 1
        while last < numbers[-1] and _is_in_line(lines[last + 1], edges):
            last += 1
        if first < last:
            found.update(range(first, last + 1))
    return frozenset(found)


def lined_up(text: str) -> str:
    """Returns the rows with spaces alone. A word processor's tab stops could be anywhere."""
    lines = text.rstrip().split("\n")
    rows = [re.split(r" *\t\s*", line.rstrip()) for line in lines]
    if len({len(row) for row in rows if len(row) > 1}) > 1:
        if "\t\t" in text:
            return textwrap.dedent(text.expandtabs()).rstrip()
        rows = [line.split("\t") for line in lines]
    columns = zip_longest(*(row for row in rows if len(row) > 1), fillvalue="")
    widths = [max(map(len, column)) + 3 for column in columns] or [0]
    return textwrap.dedent("\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows))


def _after_mark(line: str) -> str:
    return _START.sub("", line, count=1).rstrip()


def _can_be_row(line: str) -> bool:
    cells = _GAP.split(_after_mark(line))
    longest = max(map(len, cells))
    is_short = 0 < longest <= _LONGEST_CELL or bool(_RULE.fullmatch(line) and line.strip())
    is_row = len(cells) > 1 and len(line) <= _LONGEST_ROW and line.rstrip()[-1] not in ".!?"
    return (is_short or is_row) and not _MARKUP.search(line)


def _edges(line: str, gap: re.Pattern[str]) -> set[int]:
    """Returns where each word after a gap starts and, as a negative, where each figure ends."""
    spaced = line.rstrip().expandtabs()
    mark = line.rstrip().removesuffix(_after_mark(line)).expandtabs()
    starts = {found.end() for found in gap.finditer(spaced, len(mark))}
    figures = re.finditer(r"[-+$£]?[0-9][0-9.,]*", spaced)
    return starts | {-figure.end() for figure in figures if figure.start() in starts}


def _is_in_line(line: str, edges: set[int]) -> bool:
    """Returns whether a line beside some rows is one more, though it has no wide gap."""
    if line.rstrip().endswith((".", ":", "!", "?")):
        return False
    has_column = not edges.isdisjoint(_edges(line, re.compile(" +")))
    return has_column or line.startswith((" ", "\t")) or bool(_RULE.fullmatch(line))


DEEPEST = 24
"""Deeper lists and quotations print as typed: at its own limit, markdown-it drops the text."""

_DEFINITION = re.compile(rf"\[(?P<label>[^\[\]]{{1,99}})\]: *<?(?P<address>[^\s<>]+)>?{TITLE}")
_HEADING = re.compile(r"(?P<marks>#{1,6})\s+(?!of\b)(?P<words>\S.*)")
_WIDEST_LISTING = 100
_QUOTED_WORD = re.compile(r"^[> ]*> ?[^\W\d]", re.MULTILINE)
_FENCE = re.compile(r"(`{3,}|~~~) ?[a-z]*")


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads `# A heading`, but not `# of centres` or a # alone."""
    match = _HEADING.fullmatch(line_text(state, line))
    if not match or not rules_block.heading(state, line, end, silent):
        return False
    if not silent:
        # markdown-it would drop the last sign of "Game #".
        marks, words = match["marks"], match["words"]
        state.tokens[-2].content = words if marks == "#" else words.removesuffix(f" {marks}")
    return True


def underlined_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads one line with a row of - or = beneath it."""
    if line + 1 >= end or not re.fullmatch("-{3,}|={3,}", line_text(state, line + 1)):
        return False
    return rules_block.lheading(state, line, line + 2, silent)


def quotation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads `> A quotation`, but not `>17 centres`."""
    if state.level > DEEPEST or not re.match(r">[> ]*[^> ]", line_text(state, line)):
        return False
    if re.match(r">+[=0-9]", line_text(state, line)):
        return False
    is_figure = re.match(r">+ [0-9]+ ", line_text(state, line))
    if is_figure and line + 1 not in state.env["wrapped"] and not _QUOTED_WORD.search(state.src):
        return False
    # An answer may stand straight beneath what it quotes.
    answers = (n for n in range(line, end) if line_text(state, n)[:1] != ">")
    end = next((n for n in answers if n not in state.env["wrapped"]), end)
    return rules_block.blockquote(state, line, end, silent)


def indented(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads lines that are set off by an indent, but not the indented first line of a paragraph."""
    below = line + 1
    if below < end and not state.isEmpty(below) and not state.is_code_block(below):
        return False
    words = line_text(state, line)
    is_paragraph = len(words) > _WIDEST_LISTING and "   " not in words
    if is_paragraph or {line, below} & state.env["new_paragraphs"]:
        return False
    return rules_block.code(state, line, end, silent)


def columns(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads lines whose words are lined up beneath each other."""
    if line not in state.env["columns"] or line_text(state, line).startswith(">"):
        return False
    rows = range(line, next((n for n in range(line, end) if n not in state.env["columns"]), end))
    if all(map(state.is_code_block, rows)):
        return False
    if not silent:
        text = state.getLines(line, rows.stop, 0, False)
        state.push("columns", "pre", 0).content = lined_up(text)
        state.line = rows.stop
    return True


def paragraph(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads lines as far as an empty one, a new paragraph or a block of another kind."""
    outer, state.parentType = state.parentType, "paragraph"
    last = next((n for n in range(line + 1, end) if _ends_paragraph(state, n, end)), end)
    state.parentType, state.line = outer, last
    state.push("paragraph_open", "p", 1).map = [line, last]
    words = state.push("inline", "", 0)
    words.content = state.getLines(line, last, state.blkIndent, False).strip()
    words.map, words.children = [line, last], []
    state.push("paragraph_close", "p", -1)
    return True


def _ends_paragraph(state: StateBlock, line: int, end: int) -> bool:
    if state.isEmpty(line) or line in state.env["new_paragraphs"] or line in state.env["columns"]:
        return True
    carries_on = line in state.env["wrapped"] or line_text(state, line)[:1].islower()
    if 0 <= state.sCount[line] <= state.listIndent and not carries_on:
        return True  # It is not of the list's item.
    others = state.md.block.ruler.getRules("paragraph")
    return state.sCount[line] >= 0 and any(rule(state, line, end, True) for rule in others)


def fence(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads lines between two of ```, but not an ornament such as `~~~ The End ~~~`."""
    opening = _FENCE.fullmatch(line_text(state, line))
    if not opening or all(line_text(state, n) != opening[1] for n in range(line + 1, end)):
        return False
    return rules_block.fence(state, line, end, silent)


def definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads `[label]: address`, but not press such as `[Vienna]: Surrender!`."""
    match = _DEFINITION.fullmatch(line_text(state, line))
    if not match or state.is_code_block(line) or not is_address(match["address"]):
        return False
    if not silent:
        definitions(state.env).append(Definition(label_of(match["label"]), Target.of(match), line))
        state.line = line + 1
    return True
