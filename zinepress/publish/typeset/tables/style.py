"""What both styles of table share: the size that one is set in, and where a page may end in it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import ceil
from typing import NamedTuple

from zinepress.issues.edition.blocks import Table
from zinepress.publish.typeset.measure import GUTTER, Measure
from zinepress.publish.typeset.table_fit import Fitted, TextRow, fit_table

_SMALLER, _SMALLEST = 0.92, 0.84
"""The scales of type to try for a table that is too wide for a column."""
_MOST_WRAPPING = 1.45
"""A table suits a column if wrapping makes it no more than this much deeper."""
_ROWS_TO_A_WRAPPED_NAME = 25
_LINES_TOGETHER = 3
_HEAD_LINES = 1.3
_GROUP_SPACE = 0.75


class Run(NamedTuple):
    """Rows that a page may end before or after, but not among."""

    rows: Sequence[TextRow]
    is_long: bool
    """Whether it has a row so deep that a page may end within it after all."""


class SetTable(NamedTuple):
    fitted: Fitted
    measure: Measure
    size: float
    row_lines: tuple[int, ...]
    line_height: float
    """As a share of the page's usual line."""

    @property
    def depth(self) -> float:
        return self._head + sum(map(self._row_depth, range(len(self.row_lines))))

    @property
    def _head(self) -> float:
        return _HEAD_LINES * self.line_height if self.fitted.has_heads else 0

    def _row_depth(self, n: int) -> float:
        space = _GROUP_SPACE if self.fitted.rows[n].heading else 0
        return (self.row_lines[n] + space) * self.line_height

    def runs(self) -> list[Run]:
        """Returns the rows in runs of a few lines, so that no page or column gets a stray one."""
        rows = self.fitted.rows
        starts, lines = [0], 0
        for n in range(1, len(rows)):
            lines += self.row_lines[n - 1] - bool(rows[n - 1].heading)
            ahead = range(n, min(n + _LINES_TOGETHER, len(rows)))
            of_group = takewhile(lambda later: not rows[later].heading, ahead)
            would_stray = sum(self.row_lines[later] for later in of_group) < _LINES_TOGETHER
            is_enough = lines >= _LINES_TOGETHER or bool(rows[n - 1].under)
            if rows[n].heading or (is_enough and not would_stray):
                starts.append(n)
                lines = 0
        return [
            Run(rows[start:end], sum(self.row_lines[start:end]) > self.measure.third / 2)
            for start, end in pairwise([*starts, len(rows)])
        ]


class TableStyle(ABC):
    scale = 1.0
    """The size of its type, as a share of the theme's usual size."""
    line_height = 1.0
    """The depth of its lines, as a share of a typewriter's in the same size."""
    chart_line_height = 1.0

    @abstractmethod
    def length(self, text: str) -> float:
        """Returns the width of a line of text, in characters."""

    @abstractmethod
    def table_html(self, table: SetTable, *, is_short: bool) -> str:
        """Returns the HTML of a table. A short one is never broken."""

    @abstractmethod
    def lines_html(self, lines: Sequence[str], width: float) -> str:
        """Returns the HTML of items set one beneath another, in a column of that width."""

    def parts(self, table: Table, measure: Measure, scale: float = 0) -> list[SetTable]:
        size = measure.reduced(scale or self.scale)
        line_height = self.chart_line_height if table.kind == "chart" else self.line_height
        line_height *= size / measure.size
        parts = []
        for fitted in fit_table(table, measure.characters_at(size), self.length):
            lines = tuple(fitted.depth(row, self.length) for row in fitted.rows)
            parts.append(SetTable(fitted, measure, size, lines, line_height))
        return parts

    def in_column(self, table: Table, measure: Measure) -> SetTable | None:
        wide = self.parts(table, measure)
        if len(wide) != 1:
            return None
        lines = sum(wide[0].row_lines)
        most = 1 if wide[0].fitted.has_years else _MOST_WRAPPING
        if table.kind == "ratings":  # A list is read by its rows, one to a line.
            most = 1 + 1 / _ROWS_TO_A_WRAPPED_NAME
        for scale, wrapping in ((self.scale, 1), (_SMALLER, 1), (_SMALLEST, most)):
            narrow = self.parts(table, measure.column(), scale)
            is_whole = len(narrow) == 1 and not narrow[0].fitted.breaks_words
            if is_whole and sum(narrow[0].row_lines) <= lines * wrapping:
                return narrow[0]
        return None

    def item_columns(self, items: Sequence[str], measure: Measure) -> int:
        width = measure.characters
        lengths = sorted(map(self.length, items))
        usual = lengths[ceil(len(lengths) * 0.9) - 1] if lengths else 0
        longest_word = max(map(self.length, " ".join(items).split()), default=0)
        return max(
            1, min(4, len(items), int((width + GUTTER) // (max(usual, longest_word) + GUTTER)))
        )
