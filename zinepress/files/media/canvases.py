"""ReportLab, set up to give the same bytes at each run."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames, registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0  # It would make every picture a quarter larger.
_LOCK = threading.Lock()  # Every canvas reads a font through the same cursor.


@contextmanager
def drawn(pdf: BinaryIO, size: tuple[float, float], font: Path) -> Iterator[Canvas]:
    """Gives a canvas, measured in points, whose type is all in one font. Then writes the PDF."""
    with _LOCK:
        if font.stem not in getRegisteredFontNames():
            registerFont(TTFont(font.stem, font))
        canvas = Canvas(pdf, size, invariant=1, initialFontName=font.stem)  # type: ignore[arg-type]
        yield canvas
        canvas.save()
