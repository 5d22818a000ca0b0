"""ReportLab, set up to give the same bytes at each run."""

import io
from functools import cache
from pathlib import Path

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0  # It would make every picture a quarter larger.


def new_canvas(width: float, height: float, font: Path) -> Canvas:
    """Returns an empty PDF, measured in points, whose type is all in one font."""
    return Canvas(io.BytesIO(), (width, height), invariant=1, initialFontName=_registered(font))


@cache
def _registered(font: Path) -> str:
    registerFont(TTFont(font.stem, font))
    return font.stem
