"""The room that a block is set in: the width of its line, and the depth of its page."""

from decimal import Decimal
from math import ceil
from typing import NamedTuple

from zinepress.publish.typeset.page_sizes import CHARACTER_EM, SMALLEST_TYPE, Page

GUTTER = 3
"""The characters between two columns."""
_SPACE_ABOVE = 2
"""About how many blank lines end a block, and so add to a gap at the page's foot."""
_LINE_HEIGHT = 1.25
_POINTS_PER_MM = 72 / 25.4


class Measure(NamedTuple):
    """The room for a block, counted in the characters and lines of the theme's usual size."""

    characters: float
    lines: float
    """Those of a whole page."""
    size: float
    """The usual size of type, in points."""
    line_height: float
    """In points."""
    is_column: bool = False

    @classmethod
    def of(cls, page: Page, characters: int, margin: int) -> "Measure":
        size = float(page.type_size(characters, margin))
        depth = float(page.height - 2 * (Decimal(margin) + 3)) * _POINTS_PER_MM
        line_height = size * _LINE_HEIGHT * float(page.leading)
        return cls(characters, depth / line_height, size, line_height)

    @property
    def third(self) -> float:
        """The most lines that may move to the next page together, leaving this two-thirds full."""
        return self.lines / 3 - _SPACE_ABOVE

    @property
    def sixth(self) -> float:
        """The most lines worth leaving blank to keep a list whole, which reads as well divided."""
        return self.lines / 6

    @property
    def width(self) -> float:
        return self.characters * self.size * float(CHARACTER_EM)

    def points(self, lines: float) -> float:
        return lines * self.line_height

    def column(self) -> "Measure":
        return self._replace(characters=(self.characters - GUTTER) / 2, is_column=True)

    def whole(self) -> "Measure":
        return self._replace(characters=self.characters * 2 + GUTTER, is_column=False)

    def reduced(self, scale: float) -> float:
        """Returns the usual size reduced by the scale, but never to less than is easily read."""
        return min(self.size, max(ceil(self.size * scale * 20) / 20, SMALLEST_TYPE + 0.05))

    def characters_at(self, size: float) -> int:
        return int(self.characters * (self.size / size))
