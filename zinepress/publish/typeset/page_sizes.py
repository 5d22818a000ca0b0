"""Page sizes."""

from decimal import Decimal
from typing import NamedTuple

_POINTS_PER_MM = Decimal(72) / Decimal("25.4")
CHARACTER_EM = Decimal("0.6")
"""The width of every character in both monospaced fonts."""
SMALLEST_TYPE = 8
"""In points. Tightening stops here, and a booklet has nothing smaller."""
TIGHTEST = 4
"""The last step of tightness that a reader does not notice."""
_TYPE_STEP = Decimal("0.02")
_LEADING_STEP = Decimal("0.015")


class Page(NamedTuple):
    width: Decimal
    """In millimetres."""
    height: Decimal
    is_half: bool = False
    tightness: int = 0
    """From 0 to TIGHTEST. Each step makes the type, leading and margins a little smaller."""

    @property
    def leading(self) -> Decimal:
        """What a theme's line heights are multiplied by."""
        return 1 - self.tightness * _LEADING_STEP

    def characters(self, usual: int, margin: int) -> int:
        """Returns how many characters make a line, if `usual` do when nothing is tightened."""
        tightened = round(usual / (1 - self.tightness * _TYPE_STEP))
        most = int(self.type_size(1, margin) / SMALLEST_TYPE)
        return max(usual, min(tightened, most))

    def half(self) -> "Page":
        return self._replace(width=self.height / 2, height=self.width, is_half=True)

    def type_size(self, columns: int, margin: int) -> Decimal:
        """Returns the size in points at which so many characters just fill a line."""
        line = (self.width - 2 * Decimal(margin)) * _POINTS_PER_MM
        return (line / columns / CHARACTER_EM).quantize(Decimal("0.01"), "ROUND_DOWN")


PAPERS = {
    "letter": Page(Decimal("215.9"), Decimal("279.4")),
    "a4": Page(Decimal(210), Decimal(297)),
}
