"""markdown-it rules for what a line starts with. Each returns whether it read anything."""

import re

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

from zinepress.files.prose.addresses import (
    TITLE,
    Definition,
    Target,
    definitions,
    is_address,
    label_of,
)
from zinepress.files.prose.columns import lined_up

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
