"""What each line end means. It is kept, unless a margin evidently forced it."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from zinepress.files.prose.order_patterns import ORDER

_NARROWEST_MAIL = 56
_NARROWEST_TYPING = 41
_RAGGED = 12
"""How far short of the margin a typist may end a line."""
_LONGEST_WORD = 15
_WIDEST_MARGIN = 120
_PAGE_WIDTH = 80

_QUOTED = re.compile(r"(?:\s*>(?![0-9=]))*")
_OPENERS = "\"'“‘([*_"
_STOP = re.compile(r"""[.!?…:]["'”’)\]*_]*$""")
_PAUSE = re.compile(r"""[,;–—-]["'”’)\]*_]*$""")
_INNER_STOP = re.compile(r"""[a-z][.!?]["”’)]* +["“(]?[A-Z]""")
_LABEL = re.compile(r"(\(?([0-9]{1,2}|[a-z]|[IVX]+)\)|[IVX]{2,}\.|\*+)\s")
_ITEM = re.compile(r"\s*(\(?\w{1,3}[.)]|[^\w\s>])\s")
_SPEAKER = re.compile(r"[(\[*_]*[A-Z][^\s,:]*( (to|[-–]|[A-Z0-9(][^\s,:]*)){0,4}:[*_]*\s")
_ADDRESS = re.compile(r"<?(\w+://|www\.|\S+@\w)")
_ORDER = re.compile(rf"(?:[^:]{{1,30}}:\s+)?[*_]*{ORDER}")
_LEADS_ON = re.compile(
    r"(?<!\S)(an?|the|and|or|but|of|to|in|at|by|for|from|with|than|as|my|his|their|our|your)$"
)


class _Line(NamedTuple):
    number: int
    typed: str
    depth: int
    """Of quotation."""
    words: str

    @property
    def width(self) -> int:
        return len(self.typed.rstrip().expandtabs())

    @property
    def is_indented(self) -> bool:
        return self.typed.startswith(("  ", "\t"))

    @property
    def has_stop(self) -> bool:
        return bool(_STOP.search(self.words[-9:]))

    @property
    def has_pause(self) -> bool:
        return bool(_PAUSE.search(self.words[-9:]))

    @property
    def leads_on(self) -> bool:
        return bool(_LEADS_ON.search(self.words[-9:]))

    @property
    def starts_small(self) -> bool:
        return self.words.lstrip(_OPENERS)[:1].islower() and not _ADDRESS.match(self.words)

    @property
    def is_orders(self) -> bool:
        return bool(_ORDER.match(self.words))

    @property
    def is_running_text(self) -> bool:
        """Whether most words have no capital, unlike a title's or an address's. Or all shout."""
        words = self.words.split()
        small = sum(word[0].islower() for word in words)
        return small * 2 >= len(words) or (self.words.isupper() and not self.is_orders)


class LineEnds(NamedTuple):
    """Lines, counted from 0, by how each follows the one above. Any other is a line of its own."""

    wrapped: frozenset[int] = frozenset()
    new_paragraphs: frozenset[int] = frozenset()


def line_ends(typed: list[str]) -> LineEnds:
    lines = [_line(number, text) for number, text in enumerate(typed)]
    blocks = [list(run) for has_words, run in groupby(lines, lambda n: bool(n.words)) if has_words]
    evident = [set(_evidently_wrapped(block)) for block in blocks]
    # A paragraph too short to show its own margin is likely to have that of the rest.
    usual = _margin(lines, set().union(*evident))
    wrapped: set[int] = set()
    for block, found in zip(blocks, evident, strict=True):
        wrapped |= found | set(_also_wrapped(block, found, _margin(lines, found) or usual))
    paragraphs = (number for block in blocks for number in _new_paragraphs(block, wrapped))
    return LineEnds(frozenset(wrapped), frozenset(paragraphs))


def ends_mid_phrase(line: str) -> bool:
    """Returns whether a full line ends with a word such as "to", which no list item ends with."""
    is_full = len(line) > _NARROWEST_TYPING
    return is_full and _line(0, line).leads_on and not line.rstrip().endswith((" and", " or"))


def _line(number: int, typed: str) -> _Line:
    words = _QUOTED.sub("", typed, count=1)
    return _Line(number, typed, typed[: len(typed) - len(words)].count(">"), words.strip())


def _margin(lines: list[_Line], wrapped: set[int]) -> int:
    return max((lines[number - 1].width for number in wrapped), default=0)


def _reach(above: _Line, below: _Line) -> int:
    """Returns how long the line would have been with the next word."""
    return above.width + 1 + min(len(below.words.split()[0]), _LONGEST_WORD)


def _joinable(block: list[_Line]) -> Iterator[tuple[_Line, _Line]]:
    """Yields each two lines, unless the second is plainly a line of its own."""
    for above, below in pairwise(block):
        is_new_order = below.is_orders and (above.is_orders or not below.has_stop)
        is_new_order &= not below.is_running_text or above.is_orders or above.has_stop
        is_new = (is_new_order or _SPEAKER.match(below.words)) and not above.leads_on
        is_indented = below.is_indented and not above.is_indented and above.has_stop
        is_indented &= not _ITEM.match(above.typed)
        is_quoted = below.depth > above.depth and not below.starts_small
        if not (is_new or is_indented or is_quoted or _LABEL.match(below.words)):
            yield above, below


def _hangs(above: _Line, below: _Line) -> bool:
    """Returns whether a line is set in beneath the words of a list's item."""
    mark = _ITEM.match(above.typed)
    return bool(mark and below.typed.startswith(" " * mark.end()) and not _ITEM.match(below.typed))


def _end_by_choice(block: list[_Line]) -> bool:
    """Returns whether nearly every lower-case line rhymes, pauses or stops short."""
    widest = max(line.width for line in block)
    if any(line.leads_on or re.search("[.!?;:] ", line.words) for line in block):
        return False
    if any(a.width * 2 < widest or not b.starts_small for a, b in pairwise(block)):
        return False
    sounds = ["".join(filter(str.isalpha, line.words[-9:]))[-2:] for line in block]
    chosen = [
        above.has_stop
        or above.has_pause
        or _reach(above, below) <= widest
        or sounds[max(n - 2, 0) : n + 3].count(sounds[n]) > 1
        for n, (above, below) in enumerate(pairwise(block))
    ]
    # The widest line fills the margin, whatever it is.
    return chosen.count(False) <= max(1, len(chosen) // 4)


def _is_verse(block: list[_Line]) -> bool:
    """Returns whether each line starts with a capital, and no sentence ends within one.

    Lines that all end with a stop or a comma need no capitals, nor do those that end by choice.
    """
    if len(block) > 3 and all(line.has_stop or line.has_pause for line in block):
        return True
    if len(block) > 3 and _end_by_choice(block):
        return True
    are_capitals = all(line.words.lstrip(_OPENERS)[:1].isupper() for line in block)
    return (
        len(block) > 2
        and are_capitals
        and not any(
            line.leads_on or line.words.isupper() or _INNER_STOP.search(line.words)
            for line in block
        )
    )


def _evidently_wrapped(block: list[_Line]) -> Iterator[int]:
    """Yields the lines that carry on a sentence from a full line."""
    pairs = list(_joinable(block))
    widest = max(line.width for line in block)
    # A narrow margin is believed only of several lines that all keep to it.
    is_even = len(pairs) > 2 and all(_reach(*pair) > widest for pair in pairs)
    least = _NARROWEST_TYPING if is_even and widest >= _NARROWEST_TYPING else _NARROWEST_MAIL
    is_verse = _is_verse(block)
    for above, below in pairs:
        reach = _reach(above, below)
        if reach < least or above.has_stop or (is_verse and above.has_pause):
            continue
        if (
            (below.starts_small and not is_verse)
            or above.leads_on
            or (_hangs(above, below) and reach > widest - _RAGGED)
        ):
            yield below.number
        elif reach > widest and not is_verse and not above.has_pause:
            is_sentence = below.has_stop or below.width > widest - _RAGGED
            if above.is_running_text and is_sentence and above.width <= _WIDEST_MARGIN:
                yield below.number


def _also_wrapped(block: list[_Line], evident: set[int], margin: int) -> Iterator[int]:
    """Yields the lines whose words prove nothing, but which the margin accounts for."""
    if not margin or _is_verse(block):
        return
    margin = max(margin, _NARROWEST_TYPING)
    for above, below in _joinable(block):
        # Mail that is wrapped twice has a few words on every other line.
        if evident and not above.has_stop and (below.starts_small or above.leads_on):
            yield below.number
        elif below.depth == above.depth and above.width <= min(margin + _RAGGED, _WIDEST_MARGIN):
            is_sentence = below.has_stop or below.number + 1 in evident
            is_sentence |= bool(evident) and below.width > margin - _RAGGED
            slack = 0 if above.has_stop else _RAGGED
            is_prose = bool(evident) or above.is_running_text
            if is_sentence and is_prose and _reach(above, below) > margin - slack:
                yield below.number


def _new_paragraphs(block: list[_Line], wrapped: set[int]) -> Iterator[int]:
    """Yields the lines that start a paragraph: by an indent, or as each of Word's lines does."""

    def is_paragraph(line: _Line) -> bool:
        is_alone = not {line.number, line.number + 1} & wrapped
        return is_alone and line.width > _PAGE_WIDTH and not line.is_orders

    def is_sentence(line: _Line) -> bool:
        return line.has_stop and not line.is_orders and not _LABEL.match(line.words)

    is_from_word = any(is_paragraph(line) and line.has_stop for line in block)
    for above, below in pairwise(block):
        if below.number in wrapped or above.typed.endswith("  "):
            continue
        is_indented = below.is_indented and not above.is_indented and below.number + 1 in wrapped
        are_sentences = is_from_word and is_sentence(above) and is_sentence(below)
        ends_paragraph = is_paragraph(above) and above.has_stop and above.words[-1] != ":"
        if (
            is_indented
            or are_sentences
            or ends_paragraph
            or (is_paragraph(below) and below.has_stop)
        ):
            yield below.number
