"""Lines of type and boxes, put at measured places straight into a PDF.

Labels need no laying out, and WeasyPrint would spend two seconds on each ten sheets of them.
"""

import io
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from fontTools.ttLib import TTFont

from zinepress.files import fonts
from zinepress.model.measures import INCH
from zinepress.model.post import Size

POINT = INCH / 72
_FONT = fonts.FOLDER / "IBMPlexMono-Regular.ttf"
_HAIRLINE = 0.5


class Box(NamedTuple):
    """A rectangle in millimetres from the sheet's top left. As a mark, it is drawn in outline."""

    left: Decimal
    top: Decimal
    width: Decimal
    height: Decimal

    def inset(self, across: Decimal, down: Decimal) -> "Box":
        return Box(
            self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down
        )


class Line(NamedTuple):
    """One line of type, placed in millimetres from the sheet's top left."""

    text: str
    left: Decimal
    baseline: Decimal
    size: Decimal
    """In points."""


Mark = Box | Line


def missing_glyphs(text: str) -> list[str]:
    return [c for c in dict.fromkeys(text) if ord(c) not in _characters()]


@cache
def _characters() -> frozenset[int]:
    with TTFont(_FONT, lazy=True) as font:
        return frozenset(font.getBestCmap())


def draw(size: Size, sheets: Iterable[Iterable[Mark]]) -> bytes:
    from zinepress.files.media.canvases import drawn

    pdf = io.BytesIO()
    with drawn(pdf, (_points(size.width), _points(size.height)), _FONT) as canvas:
        for marks in list(sheets) or [()]:
            canvas.setLineWidth(_HAIRLINE)
            for mark in marks:
                if isinstance(mark, Box):
                    bottom = size.height - mark.top - mark.height
                    canvas.rect(*map(_points, (mark.left, bottom, mark.width, mark.height)))
                elif mark.text:
                    canvas.setFontSize(float(mark.size))
                    canvas.drawString(
                        _points(mark.left), _points(size.height - mark.baseline), mark.text
                    )
            canvas.showPage()
    return pdf.getvalue()


def _points(millimetres: Decimal) -> float:
    return float(millimetres / POINT)
