"""A supply-centre chart as it was found, whichever way round it was typed."""

from collections.abc import Iterator

from msgspec import Struct

from zinepress.importers.lines import Line
from zinepress.importers.records import Count
from zinepress.importers.report.figures import Token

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
