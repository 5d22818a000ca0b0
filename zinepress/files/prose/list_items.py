"""The markdown-it rule for lists, in which any deeper indent makes a sub-list.

CommonMark asks for an indent as far as the item's words, and flattens the list otherwise.
"""

import re
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from markdown_it.rules_block import StateBlock, hr
from markdown_it.token import Token

from zinepress.files.prose.block_rules import DEEPEST, line_text
from zinepress.files.prose.line_ends import ends_mid_phrase

_NUMERALS = tuple(
    tens + units
    for tens in ("", "x", "xx")
    for units in ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
)
_LETTERS = rf"(?:[a-z]|{'|'.join(_NUMERALS)})"
LETTERED_MARK = rf"{_LETTERS}[.)]|\({_LETTERS}\)"


def is_lettered(mark: str) -> bool:
    return bool(re.fullmatch(LETTERED_MARK, mark))


def is_first(mark: str) -> bool:
    return mark.strip("(.)") in ("a", "i")


def follows(mark: str, earlier: str) -> bool:
    letters = earlier.strip("(.)")
    runs = (run for run in (tuple(ascii_lowercase), _NUMERALS) if letters in run[:-1])
    return any(mark == earlier.replace(letters, run[run.index(letters) + 1]) for run in runs)


# Word's bullets, the last few as they come out of their own fonts.
BULLET = r"[•◦▪▫■□●○‣⁃∙·➢➤❖]|[o§Øü✓](?=\t)"
# A line may begin "1989. A good year" or "007. " and still be prose.
_MARK = re.compile(rf"([-*+]|{BULLET}|(?:0|[1-9][0-9]{{0,2}})\.|{LETTERED_MARK})[ \t\xa0]+(?=\S)")
_SECOND_LEVEL = ("o", "◦", "○")


class _Item(NamedTuple):
    line: int
    indent: int
    mark: str
    width: int
    """Of the mark and the spaces after it."""

    @property
    def is_numbered(self) -> bool:
        return self.mark[0].isdigit()

    @property
    def is_lettered(self) -> bool:
        return is_lettered(self.mark)

    def is_like(self, other: "_Item") -> bool:
        """Whether both have numbers, both letters, or both bullets."""
        return (self.is_numbered, self.is_lettered) == (other.is_numbered, other.is_lettered)

    def holds(self, other: "_Item") -> bool:
        """Whether the other is of a sub-list. Numbers may be set flush right, as 9. over 10."""
        if self.is_like(other) and len(self.mark) > 1:
            is_flush = other.indent + len(other.mark) == self.indent + len(self.mark)
            return other.indent > self.indent and not is_flush
        return other.indent > self.indent


def listing(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads a list. Each item's token keeps the typed mark as its `markup`."""
    first = _item_at(state, line)
    if first is None or not _may_start(state, first):
        return False
    if silent:
        return _ends_paragraph(state, first, end)
    if state.level == 0 and first.mark in "*+" and not _has_second_item(state, first, end):
        return False  # It is a footnote.
    kind, tag = ("ordered_list", "ol") if first.is_numbered else ("bullet_list", "ul")
    if first.is_lettered:
        kind, tag = "lettered_list", "ol"
    opening = state.push(f"{kind}_open", tag, 1)
    start = len(state.tokens)
    item: _Item | None = first
    while item and item.is_like(first) and item.indent >= state.blkIndent:
        _read_item(state, item, end)
        last = state.line
        item = _item_at(state, last) if last < end else None
        if item and item.mark[-1] != first.mark[-1] and state.isEmpty(last - 1):
            break
    while state.isEmpty(last - 1):
        last -= 1
    if not any(state.isEmpty(n) for n in range(line, last)):
        for token in state.tokens[start:]:
            if token.tag == "p" and token.level == state.level + 1:
                token.hidden = True
    if first.is_numbered:
        items = [t for t in state.tokens[start:] if t.level == state.level and t.nesting == 1]
        _number(opening, items)
    state.push(f"{kind}_close", tag, -1)
    return True


def _may_start(state: StateBlock, first: _Item) -> bool:
    words = line_text(state, first.line)
    is_listing = state.is_code_block(first.line) and not re.match(BULLET, words)
    is_row = state.parentType == "table" and "|" in words
    return not (is_listing or is_row or state.level > DEEPEST)


def _number(opening: Token, items: list[Token]) -> None:
    """Gives each item the number that was typed. A list that is all ones counts on."""
    numbers = [int(item.markup[:-1]) for item in items]
    if numbers[0] != 1:
        opening.attrSet("start", numbers[0])
    if set(numbers) != {1}:
        for item, (before, number) in zip(items[1:], pairwise(numbers), strict=True):
            if number != before + 1:
                item.attrSet("value", number)


def _item_at(state: StateBlock, line: int) -> _Item | None:
    match = _MARK.match(line_text(state, line))
    if not match or line in state.env["columns"] or hr(state, line, line + 1, True):
        return None
    if match[1][0].isdigit() and _ends_a_sentence(state, line, int(match[1][:-1])):
        return None
    if is_lettered(match[1]) and not _is_in_a_run(state, line, match[1]):
        return None
    if match[1] in _SECOND_LEVEL and not state.sCount[line]:  # Word leaves out the indent.
        state.sCount[line] = 2
    return _Item(line, state.sCount[line], match[1], match.end())


def _ends_a_sentence(state: StateBlock, line: int, number: int) -> bool:
    """Tells a figure that was wrapped onto a new line, as in "comes to" and "18.", from a rule."""
    is_wrapped = line in state.env["wrapped"] and ends_mid_phrase(line_text(state, line - 1))
    return is_wrapped and number > 1 and _marks(state.src).get(f"{number - 1}.", [line])[0] >= line


def _is_in_a_run(state: StateBlock, line: int, mark: str) -> bool:
    """Tells a lettered rule from a line of prose that starts with "v. Turkey" or "p. 12"."""
    marks = _marks(state.src).items()
    if is_first(mark):
        return any(follows(later, mark) for later, lines in marks if lines[-1] > line)
    return any(follows(mark, earlier) for earlier, lines in marks if lines[0] < line)


@lru_cache(maxsize=1)
def _marks(source: str) -> dict[str, list[int]]:
    """Returns each mark's lines. A line that is being read as an item has lost its own."""
    marks: dict[str, list[int]] = {}
    for n, line in enumerate(source.split("\n")):
        if match := _MARK.match(line.lstrip("> \t")):
            marks.setdefault(match[1], []).append(n)
    return marks


def _ends_paragraph(state: StateBlock, item: _Item, end: int) -> bool:
    """Tells an item from a line of prose that happens to start with a dash or a number."""
    if state.listIndent >= 0 and (item.indent < state.blkIndent or not item.is_numbered):
        return True
    is_bullet = re.match(BULLET, line_text(state, item.line))
    is_announced = is_bullet or item.is_lettered or line_text(state, item.line - 1).endswith(":")
    if is_announced or (state.listIndent >= 0 and item.mark == "1."):
        return True
    return _has_second_item(state, item, end)


def _has_second_item(state: StateBlock, first: _Item, end: int) -> bool:
    for line in range(first.line + 1, end):
        item = _item_at(state, line)
        if item and item.indent <= state.listIndent < first.indent:
            break  # It is of an outer list.
        if item and (first.holds(item) or item.mark[-1] == first.mark[-1]):
            return True
        is_paragraph = state.isEmpty(line - 1) and not state.isEmpty(line)
        if is_paragraph and state.sCount[line] <= first.indent:
            break
    return False


def _inner_indent(state: StateBlock, item: _Item, end: int) -> int:
    """Returns the indent of what the item holds: that of its words, or of a shallower sub-list."""
    indent = item.indent + item.width
    for line in range(item.line + 1, end):
        other = _item_at(state, line)
        if other and not item.holds(other):
            break
        if other:
            indent = min(indent, other.indent)
        elif state.isEmpty(line - 1) and not state.isEmpty(line) and state.sCount[line] < indent:
            break
    return indent


def _read_item(state: StateBlock, item: _Item, end: int) -> None:
    token = state.push("list_item_open", "li", 1)
    token.markup, token.map = item.mark, [item.line, item.line + 1]
    line, indent = item.line, _inner_indent(state, item, end)
    outer = state.blkIndent, state.listIndent, state.bMarks[line], state.tShift[line]
    # The first line is read from after its mark, as if it stood at the inner indent.
    state.blkIndent, state.listIndent, state.sCount[line] = indent, item.indent, indent
    state.bMarks[line] += state.tShift[line] + item.width
    state.tShift[line] = 0
    state.md.block.tokenize(state, line, end)
    state.blkIndent, state.listIndent, state.bMarks[line], state.tShift[line] = outer
    state.sCount[line] = item.indent
    state.push("list_item_close", "li", -1)
