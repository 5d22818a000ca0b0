"""A chart as it was found, whichever way round, and the figures in each of its lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec import Struct

from zinepress.importers.lines import LONGEST_LINE, Line
from zinepress.importers.records import Count

# Marks between two figures only part them: 4-5-6, 4.5.6, Austria....4
_PARTING = re.compile(
    r"(?<=[0-9])(?:[-–—=_~]{1,2}|\.{2,})(?=[0-9])|(?<=[^\W\d])(?:[._]{2,}|[-=](?=[0-9]+[-, ][0-9]))"
    r"|(?<=[0-9])\.(?=[0-9]+\.[0-9])|(?<=\.[0-9])\.(?=[0-9])|(?<=\.[0-9]{2})\.(?=[0-9])"
    r"|(?<![.\w])\.{2,}(?=[0-9])"
)
_TOKEN = re.compile(
    r"""
      (?P<word>[0-9]+[- ]?way\b|\#[ ]?[0-9]+|[0-9]+\.[0-9]+)
    | (?P<season>(?:spring|fall|autumn|winter|[sfw])\.?
        (?:[ ]?['’‘][0-9]{2}|[ ]?[0-9]{4}|[ ]?0[0-9]|[0-9]{2})(?!\w))
    | (?P<nil>(?:[-–—.·•_~*†=]+|x{1,3}|oo?|[ø∅×]|nil|none|zero|out|elim(?:inated)?\.?|dead|\(0\))
        (?![^\s,;:/]))
    | (?P<aside>[(\[][-+]?[0-9]{1,2}[)\]])
    | (?P<bracket>\([^()]{0,200}\)|\[[^][]{0,200}\])
    | (?P<figure>['’‘`]?[0-9]{1,4})(?:[*&+%^!†]{1,2}|\.(?![.\w]))?(?![\w'’?])
    | (?P<blot>(?:\?{1,3}|[0-9]{1,2}[?lo]|[?l][0-9]|n/a)(?![^\s,;:/]))
    | [^\s,;:/()]+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HEAD_WORDS = re.compile(
    r"(?:\W|\b(?:powers?|country|countries|nations?|empire|positions?|players?|names?|years?|game"
    r"|supply|cent(?:re|er)s?|scs?|counts?|chart|history|results?|outcome|fate|status|finish|final"
    r"|end|start|initial|notes?|remarks?|comments?|standbys?|winter|fall|rank|place|points|total"
    r"|pts|score"
    r"|played|by|of|cont|continued|s)\b)*+",
    re.IGNORECASE,
)
_GAIN = re.compile(r"^ ?[(\[][-+][0-9]{1,2}[)\]]")
_CELLS = ("figure", "nil", "blot")
_LARGEST_COUNT = 999


class Token(Struct, frozen=True):
    kind: str
    text: str
    start: int
    end: int

    @property
    def value(self) -> int:
        return int(self.text if self.text.isdecimal() else re.sub("[^0-9]", "", self.text))

    @property
    def count(self) -> Count:
        """The centre count that it stands for, or None if it cannot be read as one."""
        return self.value if self.kind == "figure" else 0 if self.kind == "nil" else None

    @property
    def is_plainly_a_year(self) -> bool:
        """Whether it is typed as no centre count would be."""
        return self.kind == "season" or (
            self.kind == "figure" and bool(re.match("[^0-9]|0[0-9]|[0-9]{3}", self.text))
        )


@lru_cache(maxsize=256)
def tokens(text: str) -> tuple[Token, ...]:
    """Returns a line's tokens, or none if the line is too long to be a chart's."""
    if len(text) > LONGEST_LINE:
        return ()
    spaced = _PARTING.sub(lambda marks: " " * len(marks[0]), text)
    return tuple(
        Token(m.lastgroup or "word", m[m.lastgroup or 0], m.start(), m.end())
        for m in _TOKEN.finditer(spaced)
    )


def is_head_words(text: str) -> bool:
    """Whether a text holds nothing but what stands over a chart's columns."""
    return bool(_HEAD_WORDS.fullmatch(text))


class Years(NamedTuple):
    before: str
    years: tuple[Token, ...]
    after: str

    @property
    def in_order(self) -> bool:
        return all(follows(a.value, b.value) for a, b in pairwise(self.years))


def follows(year: int, later: int) -> bool:
    return (later - year) % 100 == 1


def years_in(text: str) -> Years | None:
    """The longest run of anything that could be a year."""
    found = (token for token in tokens(text) if token.kind != "nil")
    runs = groupby(found, lambda token: token.kind in ("figure", "season"))
    run = max((tuple(run) for is_year, run in runs if is_year), key=len, default=None)
    return Years(text[: run[0].start], run, text[run[-1].end :]) if run else None


class Cut(NamedTuple):
    label: str
    cells: tuple[Token, ...]
    tail: str
    gaps: tuple[str, ...] = ()
    """What stands before each cell."""


def cut(text: str) -> Cut:
    """Splits a line into its label, its counts and what follows them."""
    found = [token for token in tokens(text) if token.kind != "aside"]
    runs = groupby(found, lambda token: token.kind == "bracket" or _is_cell(token))
    is_bare = all(map(_is_cell, found))
    trimmed = [_trimmed(list(run), is_bare) for is_run, run in runs if is_run]
    run = max(reversed(trimmed), key=len, default=[])
    if len(run) > 2 and _is_in_last_cell(run, text):
        run = _trimmed(run[1:], is_bare)
    run = run or _only_zeros(found, text)
    if not run:
        return Cut(text, (), "")
    cells = [token for token in run if token.kind != "bracket"]
    if _are_parted_by_marks(cells):
        cells = cells[::2]
    # A standby may be named at the year when he came in.
    label = " ".join([text[: run[0].start], *(t.text for t in run if t.kind == "bracket")])
    ends = [len(text[: run[0].start].rstrip()), *(cell.end for cell in cells)]
    gaps = tuple(text[end : cell.start] for end, cell in zip(ends, cells, strict=False))
    tail = _GAIN.sub("", text[run[-1].end :])
    return Cut(label.rstrip(" \t,;:/=-–—_"), tuple(cells), tail, gaps)


def _is_cell(token: Token) -> bool:
    if token.kind == "figure":
        return token.text.isdigit() and token.value <= _LARGEST_COUNT
    return token.kind in _CELLS


def _trimmed(run: list[Token], is_bare: bool) -> list[Token]:
    """A row starts at a figure, since dashes and dots may lead up to it."""
    first = next((n for n, token in enumerate(run) if token.kind == "figure"), len(run))
    is_all_zeros = is_bare and not any(token.count for token in run)
    run = run if is_all_zeros or (run and run[0].kind == "blot" and is_bare) else run[first:]
    while run and run[-1].kind == "bracket":
        run.pop()
    return run


def _only_zeros(found: list[Token], text: str) -> list[Token]:
    """A row with no figure at all, as that of a fallen power in a later block of years."""
    runs = groupby(found, lambda token: token.kind == "nil")
    zeros = max((list(run) for is_nil, run in runs if is_nil), key=len, default=[])
    if len(zeros) != 1:
        return zeros
    is_last_cell = zeros[0] is found[-1] and text[: zeros[0].start].endswith(("\t", "  "))
    return zeros if is_last_cell else []


def _is_in_last_cell(run: list[Token], text: str) -> bool:
    """Whether the first figure ends a name, as in `Player 1,4,5`."""
    before = text[: run[0].start]
    if not (before.endswith(" ") and before[-2:-1].isalpha()):
        return False
    first, second = (text[a.end : b.start] for a, b in pairwise(run[:3]))
    if run[1].kind == "bracket" or ("\t" in first and "\t" in second):
        return True
    return first.strip() == ":" != second.strip() or (first == second == "," and "," in before)


def _are_parted_by_marks(cells: list[Token]) -> bool:
    """As in `4 - 5 - 6`."""
    between = all(cell.kind == "nil" for cell in cells[1::2])
    return between and len(cells) > 2 and cells[0].kind == cells[2].kind == "figure"


MOST_ROWS = 200
MOST_LOST_IN_A_YEAR = 5
REACH = 120
"""How many lines from its chart anything may stand and still be that game's."""


class Row(Struct):
    line: int
    label: list[str] = []
    """The power and its players, a line at a time."""
    counts: list[Count] = []
    tail: list[str] = []
    indent: int = 0
    beside: int = 0
    """Which line of the label has the first figures beside it."""
    cells: list[Token] = []
    gaps: list[str] = []
    final: Count = None
    column: int = 0
    """How many cells of a sheet stand before its first figure."""
    power: str = ""
    """Where the layout itself shows it. The label then has only the players."""

    def add_standby(self, row: "Row") -> None:
        """Takes in a further row for the same power. The later count is the final one."""
        self.label = ["; ".join([" ".join([*self.label, *self.tail]), *row.label])]
        self.counts, self.tail = row.counts, row.tail


class Chart(Struct):
    start: int
    end: int
    """It takes up lines[start:end]."""
    first_year: int | None = None
    """As typed, so perhaps without its century."""
    years: int = 0
    rows: list[Row] = []
    years_told: set[int] = set()
    """The years that the report gives with a season, which may show the century."""
    heads: str = ""
    """The words over the other columns."""
    faults: list[str] = []
    ended: str = ""
    edges: tuple[int, int] = (0, 0)
    """Where the first and the last year end, in a head that is lined up with spaces."""
    says_centres: bool = False
    """Whether final counts are called centres, and so cannot be scores."""
    is_midway: bool = False
    """Whether its counts are said to be of some time before the end."""
    listed: list[Row] = []
    """The rows of a list of the same game's final counts, which may name its players."""

    @property
    def last_year(self) -> int:
        return (self.first_year or 0) + self.years - 1


def text_lines(lines: list[Line], start: int) -> Iterator[int]:
    return (n for n in range(start, len(lines)) if lines[n].text)
