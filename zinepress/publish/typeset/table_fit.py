"""Fitting a table to a line: the widths of its columns, and its parts if it is too wide.

Widths are in characters. In a proportional face, a character is as wide as a figure.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from zinepress.issues.edition.blocks import Column, Link, Phrase, Row, Table
from zinepress.issues.edition.words import NO_BREAK, unbroken

GAP = 2
INDENT = 4
_WIDE_GAP = 4
_NARROWEST = 8
_NARROWEST_PLAYERS = 20
_NARROWEST_FOR_FEW = 16
_WORTH_CLOSING_UP = 0.85
"""Columns that wrap are set closer if that leaves no more than this share of the lines."""
_NAME_ENDING = r"(?:[JS]r\.?|[IVX]+|\([0-9]+W)\W*$"
_BEFORE_WINS = re.compile(r" (?=\([0-9]+W\)$)")

Length = Callable[[str], float]
"""Gives the width of one line of text."""


class TextRow(NamedTuple):
    cells: tuple[str, ...]
    under: tuple[str, ...]
    heading: str


class Fitted(NamedTuple):
    kind: str
    columns: tuple[Column, ...]
    rows: tuple[TextRow, ...]
    widths: tuple[float, ...]
    gaps: tuple[int, ...]
    """The space before each column."""
    line: float
    breaks_words: bool

    @property
    def width(self) -> float:
        return sum(self.widths) + sum(self.gaps)

    @property
    def has_heads(self) -> bool:
        return any(column.head for column in self.columns)

    @property
    def has_years(self) -> bool:
        """Whether it is the part of a chart that holds the counts."""
        return any(column.role == "year" for column in self.columns)

    def table(self) -> Table:
        return Table(self.kind, self.columns, tuple(Row(*row) for row in self.rows))

    def depth(self, row: TextRow, length: Length) -> int:
        cells = zip(row.cells, self.widths, strict=True)
        own = max(line_count(cell, width, length) for cell, width in cells)
        under = sum(line_count(text, self.line - INDENT, length) for text in row.under)
        return own + under + (line_count(row.heading, self.line, length) if row.heading else 0)


def typed(phrase: Phrase) -> str:
    if isinstance(phrase, str):
        return phrase
    text = "".join(unbroken(p.text) if isinstance(p, Link) else p for p in phrase)
    return _BEFORE_WINS.sub(NO_BREAK, text)


def line_count(text: str, width: float, length: Length = len) -> int:
    count = 0
    for line in text.split("\n"):
        count += 1
        if length(line) <= width:
            continue
        used = 0.0
        for word in map(length, line.split(" ")):
            if used and used + word > width:
                count, used = count + 1, 0
            count += int(word // (width + 1))
            used += word % (width + 1) + length(" ")
    return count


def fit_table(table: Table, width: float, length: Length = len) -> list[Fitted]:
    if not table.rows or not table.columns:
        return []
    return _Grid(table, width, length).parts()


class _Grid:
    def __init__(self, table: Table, width: float, length: Length) -> None:
        self.table, self.width, self.length = table, width, length
        self.columns = table.columns
        self.cells = [list(map(typed, row.cells)) for row in table.rows]
        self.natural = [self._widest(n) for n in range(len(table.columns))]
        self.years = [n for n, column in enumerate(table.columns) if column.role == "year"]

    def _widest(self, n: int) -> float:
        text = "\n".join([self.columns[n].head, *[row[n] for row in self.cells]])
        return max(1, *map(self.length, text.split("\n")))

    def _longest_word(self, n: int) -> float:
        words = (word for row in self.cells for word in row[n].split())
        return max(map(self.length, words), default=0)

    def _usual(self, n: int) -> float:
        """Returns the width that is enough for nine in ten of a column's cells."""
        lengths = sorted(max(map(self.length, row[n].split("\n"))) for row in self.cells)
        return max(lengths[len(lengths) * 9 // 10], _NARROWEST_FOR_FEW)

    def parts(self) -> list[Fitted]:
        every = range(len(self.columns))
        if self.years:
            players = range(1, self.years[0])
            whole = self._whole([((), 0, GAP), ((), 0, 1), (players, _NARROWEST_PLAYERS, 1)])
            return whole or self._roster_and_years(players)
        unwrapped = self._whole([((), 0, _WIDE_GAP), ((), 0, GAP), ((), 0, 1)])
        return unwrapped or self._wrapped() or self._split(every[1:])

    def _wrapped(self) -> list[Fitted]:
        every = range(len(self.columns))
        spaced, close = (self._whole([(every, _NARROWEST, gap)]) for gap in (GAP, 1))
        if spaced and self._depth(close[0]) <= self._depth(spaced[0]) * _WORTH_CLOSING_UP:
            return close
        return spaced

    def _depth(self, part: Fitted) -> int:
        return sum(part.depth(row, self.length) for row in part.rows)

    def _whole(self, ways: Sequence[tuple[Sequence[int], int, int]]) -> list[Fitted]:
        """Tries each way in turn: the columns that may wrap, their least width, and the gap."""
        for flexible, least, gap in ways:
            widths = self._fitted_widths(range(len(self.columns)), flexible, least, gap)
            if widths:
                return [self._part(widths, gap)]
        return []

    def _roster_and_years(self, players: range) -> list[Fitted]:
        """Returns a chart's players, and then its years. The outcome goes where it costs least."""
        for row in self.cells:
            row[1 : self.years[0]] = [row[n].replace("\n", "; ") for n in players]
        self.natural = [self._widest(n) for n in range(len(self.columns))]
        counts = range(self.years[0], len(self.columns))
        parts = self._split(players) + self._split(counts)
        if self.columns[-1].role != "text" or len(parts) < 3:
            return parts
        moved = self._split([*players, counts[-1]]) + self._split(counts[:-1])
        return min(parts, moved, key=lambda way: (len(way), sum(map(self._depth, way))))

    def _split(self, rest: Sequence[int]) -> list[Fitted]:
        """Returns the columns in the fewest even parts, with the first column repeated in each."""
        words = [n for n in (0, *rest) if self.columns[n].role == "text"]
        for count in range(1, len(rest) + 1):
            size = ceil(len(rest) / count)
            runs = [[0, *rest[start : start + size]] for start in range(0, len(rest), size)]
            least = 1 if size == 1 else _NARROWEST_PLAYERS
            for gap in (GAP, 1):
                fitted = [
                    self._fitted_widths(run, run if size == 1 else words, least, gap)
                    for run in runs
                ]
                if all(fitted):
                    return [self._part(widths, gap) for widths in fitted]
        return []

    def _fitted_widths(
        self, chosen: Sequence[int], flexible: Sequence[int], least: int, gap: int
    ) -> dict[int, float]:
        """Returns each column's width, narrowing the flexible ones, or nothing if none fits."""
        widths = {n: min(self.natural[n], self.width) for n in chosen}
        over = sum(widths.values()) + sum(self._gaps(chosen, gap)) - self.width
        candidates = [n for n in flexible if n in widths and over > 0]
        words = {n: min(self._longest_word(n), self.width // 3) for n in candidates}
        usual = {n: self._usual(n) for n in candidates}
        while over > 0:
            narrowable = [n for n in candidates if widths[n] > least]
            # A word, which may be a Miller number, is broken only as a last resort.
            without_breaking = [n for n in narrowable if widths[n] - 1 >= words[n]]
            if not narrowable:
                return {}
            # A few long cells wrap before many shorter ones do.
            wide_for_few = [n for n in without_breaking if widths[n] - 1 >= usual[n]]
            widest = max(wide_for_few or without_breaking or narrowable, key=widths.__getitem__)
            widths[widest] -= 1
            over -= 1
        return widths

    def _gaps(self, chosen: Sequence[int], gap: int) -> Iterator[int]:
        """Yields the space before each column. In a chart, only that between years varies."""
        yield 0
        for n in chosen[1:]:
            if self.years:
                yield gap if n in self.years[1:] else GAP
            elif self.columns[n].role == "text":  # It starts hard against the gap.
                yield max(gap, GAP)
            else:
                yield gap

    def _breakable(self, cell: str, width: float) -> str:
        """Lets a name that is wider than its column break between its words, not inside one."""
        if NO_BREAK not in cell or self.length(cell) <= width:
            return cell
        words = re.split("([ \n])", cell)
        return "".join(self._loosened(w, width) if self.length(w) > width else w for w in words)

    def _loosened(self, name: str, width: float) -> str:
        """Returns a name with plain spaces, but for one before a Jr. or a III that has room."""
        *first, last = re.split(f"{NO_BREAK}(?!{_NAME_ENDING})", name)
        if self.length(last) > width:
            last = last.replace(NO_BREAK, " ")
        return " ".join([*first, last])

    def _part(self, widths: dict[int, float], gap: int) -> Fitted:
        is_last = len(self.columns) - 1 in widths
        rows = [
            TextRow(
                tuple(self._breakable(cells[n], width) for n, width in widths.items()),
                tuple(map(typed, row.under)) if is_last else (),
                row.heading,
            )
            for row, cells in zip(self.table.rows, self.cells, strict=True)
        ]
        if any(n in widths for n in self.years[1:]) and self.years[0] not in widths:
            # A power that was out by these years needs no row among them.
            rows = [row for row in rows if any(row.cells[1:]) or row.under] or rows
        narrowed = [n for n in widths if widths[n] < self.natural[n]]
        return Fitted(
            kind=self.table.kind,
            columns=tuple(self.columns[n] for n in widths),
            rows=tuple(rows),
            widths=tuple(widths.values()),
            gaps=tuple(self._gaps(list(widths), gap)),
            line=self.width,
            breaks_words=any(widths[n] < self._longest_word(n) for n in narrowed),
        )
