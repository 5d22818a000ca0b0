"""A supply-centre chart as it was found, whichever way round it was typed."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from zinepress.importers.found import Count
from zinepress.importers.lines import Line
from zinepress.importers.report.figures import Token

MOST_ROWS = 200


@dataclass
class Row:
    line: int
    label: list[str] = field(default_factory=list)
    """The power and its players, a line at a time."""
    counts: list[Count] = field(default_factory=list)
    tail: list[str] = field(default_factory=list)
    indent: int = 0
    beside: int = 0
    """Which line of the label has the first figures beside it."""
    cells: list[Token] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    final: Count = None
    column: int = 0
    """How many cells of a sheet stand before its first figure."""


@dataclass
class Chart:
    start: int
    end: int
    """It takes up lines[start:end]."""
    first_year: int | None = None
    """As typed, so perhaps without its century."""
    years: int = 0
    rows: list[Row] = field(default_factory=list)
    heads: str = ""
    """The words over the other columns."""
    faults: list[str] = field(default_factory=list)
    ended: str = ""
    edges: tuple[int, int] = (0, 0)
    """Where the first and the last year end, in a head that is lined up with spaces."""

    @property
    def last_year(self) -> int:
        return (self.first_year or 0) + self.years - 1


def text_lines(lines: list[Line], start: int) -> Iterator[int]:
    return (n for n in range(start, len(lines)) if lines[n].text)
