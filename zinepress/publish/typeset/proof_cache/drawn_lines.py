"""A line of text that is drawn once, and can then be placed anywhere."""

import copy
from logging import LogRecord
from typing import Any, NamedTuple

from weasyprint import LOGGER
from weasyprint.draw import draw_inline_level
from weasyprint.layout.background import layout_box_backgrounds
from weasyprint.pdf.fonts import Font
from weasyprint.pdf.stream import Stream
from weasyprint.text.fonts import get_pango_font_key

from zinepress.publish.typeset.proof_cache.store import STORE


class DrawnLine(NamedTuple):
    """The PDF operators that draw one line, and the resources that they need."""

    operators: bytes
    states: dict[str, Any]
    """The graphics states that the operators name."""
    fonts: dict[tuple[int, float], Any]
    """By face and size, each with the glyphs that this line takes from the face."""
    last_opacity: float | None

    def draw(self, stream: Any, x: float, y: float) -> None:
        """Adds the line to a page's stream, at the given place."""
        for (face, _), font in self.fonts.items():
            if face not in stream._fonts:
                stream._fonts[face] = _font_copy(font, widths={}, texts={})
            embedded = stream._fonts[face]
            if not font.to_unicode.keys() <= embedded.widths.keys():
                for glyph, text in font.to_unicode.items():
                    embedded.to_unicode.setdefault(glyph, text)
                    if glyph in font.widths:  # Or else it was set in another size.
                        embedded.widths.setdefault(glyph, font.widths[glyph])
        stream._resources["ExtGState"].update(self.states)
        stream.stream.append(b"q 1 0 0 1 %f %f cm\n%b\nQ" % (x, y, self.operators))
        if self.last_opacity is not None:
            # WeasyPrint paints a picture with whatever opacity the last text left.
            stream.set_alpha(self.last_opacity)


def draw_once(line: Any) -> DrawnLine | None:
    """Returns a line as drawn at the origin, or None if it lacks a glyph.

    The box that prints for a missing glyph has a number that only its own PDF knows.
    """
    scratch = _ScratchPage()
    line.translate(-line.position_x, -line.position_y)
    layout_box_backgrounds(None, line, None)
    # The line may never be printed. If it is, it will be drawn again and complain then.
    LOGGER.addFilter(_is_not_about_a_glyph)
    try:
        draw_inline_level(scratch, None, line)
    finally:
        LOGGER.removeFilter(_is_not_about_a_glyph)
    if any(font.missing for font in scratch.used.values()):
        return None
    # WeasyPrint follows most glyphs with a kern of nothing, which is slow to compress.
    operators = b"\n".join(scratch.stream).replace(b">0<", b"")
    return DrawnLine(operators, scratch.states, scratch.used, scratch.opacity)


def _is_not_about_a_glyph(record: LogRecord) -> bool:
    return not record.getMessage().startswith(".notdef")


class _ScratchPage(Stream):  # type: ignore[misc]
    """A page with nothing else on it."""

    def __init__(self) -> None:
        self.states: dict[str, Any] = {}
        self.used: dict[tuple[int, float], Any] = {}
        self.opacity: float | None = None
        self._texts: dict[int, dict[int, str]] = {}
        super().__init__({}, None, {"ExtGState": self.states}, {}, None, {}, None)

    def add_font(self, pango_font: Any) -> tuple[Any, float]:
        face, description, size = get_pango_font_key(pango_font)
        if (face, size) not in self.used:
            font = STORE.get(("font", face, size), lambda: Font(pango_font, description, size))
            self.used[face, size] = _font_copy(font, font.widths, self._texts.setdefault(face, {}))
        return self.used[face, size], size

    def set_color(self, color: Any, stroke: bool = False) -> None:
        super().set_color(color, stroke)
        if not stroke:
            self.opacity = color.alpha


def _font_copy(font: Any, widths: dict[int, int], texts: dict[int, str]) -> Any:
    """Returns the same font, with its own record of the glyphs used."""
    duplicate = copy.copy(font)
    duplicate.widths, duplicate.to_unicode, duplicate.missing = widths, texts, {}
    return duplicate
