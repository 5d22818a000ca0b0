"""A slug: one line of type, cast once, that can be printed anywhere."""

import copy
from typing import Any, NamedTuple

from weasyprint.draw import draw_inline_level
from weasyprint.layout.background import layout_box_backgrounds
from weasyprint.pdf.fonts import Font
from weasyprint.pdf.stream import Stream
from weasyprint.text.fonts import get_pango_font_key

from zinepress.typeset.standing.rack import RACK


class Slug(NamedTuple):
    operators: bytes
    states: dict[str, Any]
    """The graphics states, such as opacities, that the operators name."""
    fonts: dict[tuple[int, float], Any]
    """By face and size, each with the glyphs that this line takes from it."""

    def print(self, stream: Any, x: float, y: float) -> None:
        for (face, _), font in self.fonts.items():
            if face not in stream._fonts:
                stream._fonts[face] = _unused(font, widths={})
            embedded = stream._fonts[face]
            if not font.to_unicode.keys() <= embedded.to_unicode.keys():
                for glyph, text in font.to_unicode.items():
                    embedded.to_unicode.setdefault(glyph, text)
                    embedded.widths.setdefault(glyph, font.widths[glyph])
        stream._resources["ExtGState"].update(self.states)
        stream.stream.append(b"q 1 0 0 1 %f %f cm\n%b\nQ" % (x, y, self.operators))


def cast(line: Any) -> Slug | None:
    """None if it lacks a glyph, for the number of the box that prints instead is the PDF's own."""
    mould = _Mould()
    line.translate(-line.position_x, -line.position_y)
    layout_box_backgrounds(None, line, None)
    draw_inline_level(mould, None, line)
    if any(font.missing for font in mould.used.values()):
        return None
    # WeasyPrint follows most glyphs with a kern of nothing, which is slow to compress.
    return Slug(b"\n".join(mould.stream).replace(b">0<", b""), mould.states, mould.used)


class _Mould(Stream):  # type: ignore[misc]
    """A page with nothing else on it."""

    def __init__(self) -> None:
        self.states: dict[str, Any] = {}
        self.used: dict[tuple[int, float], Any] = {}
        super().__init__({}, None, {"ExtGState": self.states}, {}, None, {}, None)

    def add_font(self, pango_font: Any) -> tuple[Any, float]:
        face, description, size = get_pango_font_key(pango_font)
        if (face, size) not in self.used:
            font = RACK.get(("font", face, size), lambda: Font(pango_font, description, size))
            self.used[face, size] = _unused(font, font.widths)
        return self.used[face, size], size


def _unused(font: Any, widths: dict[int, int]) -> Any:
    twin = copy.copy(font)
    twin.widths, twin.to_unicode, twin.missing = widths, {}, {}
    return twin
