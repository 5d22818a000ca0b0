"""Monospaced type, fitted into boxes and put at measured places straight into a PDF.

Labels need no laying out, and WeasyPrint would spend two seconds on each ten sheets of them.
"""

import io
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from fontTools.ttLib import TTFont

from zinepress.files import fonts
from zinepress.model.countries import country
from zinepress.model.measures import INCH
from zinepress.model.post import HOME, Post, Size
from zinepress.model.problems import Place, Problem, Refusal, error
from zinepress.office.readers.readers import Reader
from zinepress.publish.typeset.page_sizes import CHARACTER_EM, Page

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


_LEADING, _BASELINE = Decimal("1.15"), Decimal("0.9")
_TYPESCRIPT_MARGIN, _TYPESCRIPT_SIZE = Decimal(20), Decimal(10)
_ROOM_TO_THE_LEFT = {"left": Decimal(0), "centre": Decimal("0.5"), "right": Decimal(1)}


class TextBlock(NamedTuple):
    lines: Sequence[str]
    size: Decimal
    """In points."""

    @property
    def height(self) -> Decimal:
        return len(self.lines) * self.size * _LEADING * POINT

    def at(self, box: Box, align: str = "left") -> Iterator[Line]:
        em = self.size * POINT
        for n, text in enumerate(self.lines):
            indent = (box.width - len(text) * CHARACTER_EM * em) * _ROOM_TO_THE_LEFT[align]
            yield Line(
                text, box.left + indent, box.top + (n * _LEADING + _BASELINE) * em, self.size
            )

    def midway_down(self, box: Box, align: str = "left") -> Iterator[Line]:
        return self.at(box._replace(top=box.top + (box.height - self.height) / 2), align)


class Addressee(NamedTuple):
    place: Place
    lines: tuple[str, ...]
    note: str = ""
    """His balance or last issue."""

    @property
    def name(self) -> str:
        return self.lines[0] if self.lines else "the sender"


def addressee(reader: Reader, post: Post, note: str) -> Addressee:
    """Returns a reader's name and address as they are printed.

    A foreign country stands alone on the last line, in capitals (USPS Publication 28).
    """
    assert reader.address
    lines, land = reader.address.lines, reader.address.country
    if post.destination(land) != HOME:
        lines += (land.upper(),)
    elif land not in ("", post.country) and not _names(lines[1:] or lines, land):
        lines += (land,)  # Inland, but a town in Guam must still say so.
    return Addressee(reader.place, (reader.name, *lines), note)


def _names(lines: Sequence[str], land: str) -> bool:
    text = " ".join(lines)
    return land.lower() in text.lower() or land in map(country, re.findall(r"\b[A-Z]{2}\b", text))


def fitted(lines: Sequence[str], box: Box, largest: int, smallest: int) -> TextBlock | None:
    """Returns the largest type that keeps each line whole, or else the largest that wraps."""
    sizes = [Decimal(half) / 2 for half in range(2 * largest, 2 * smallest - 1, -1)]
    for may_wrap in (False, True):
        for size in sizes:
            columns = int(box.width / (size * CHARACTER_EM * POINT))
            block = TextBlock(list(_wrapped(lines, columns)) if may_wrap else lines, size)
            if block.height <= box.height and all(len(s) <= columns for s in block.lines):
                return block
    return None


def _wrapped(lines: Sequence[str], columns: int) -> Iterator[str]:
    for line in lines:
        yield from textwrap.wrap(
            line, max(columns, 2), subsequent_indent=" ", break_long_words=False
        )


def require_printable(unfit: Sequence[Addressee], everyone: Iterable[Addressee], on: str) -> None:
    """Refuses with every address that does not fit, or has a letter that the font lacks."""
    fault = f"will not fit on {on}, even in the smallest type. Shorten it, or join its short lines."
    problems = [
        error("address-too-long", one.place, f"The address of {one.name} {fault}") for one in unfit
    ]
    problems += [problem for one in everyone for problem in _unprintable(one)]
    if problems:
        raise Refusal(*sorted(problems, key=lambda problem: problem.line))


def _unprintable(one: Addressee) -> Iterator[Problem]:
    missing = missing_glyphs("".join((*one.lines, one.note)))
    if missing:
        message = (
            f"The font lacks {' '.join(missing[:8])}, which would print as boxes. "
            f"Write the address of {one.name} in Latin letters."
        )
        yield error("glyph", one.place, message)


def typescript(page: Page, text: str) -> bytes:
    size = Size(page.width, page.height)
    box = Box(Decimal(0), Decimal(0), *size).inset(_TYPESCRIPT_MARGIN, _TYPESCRIPT_MARGIN)
    depth = int(box.height / TextBlock([""], _TYPESCRIPT_SIZE).height)
    return draw(size, (TextBlock(lines, _TYPESCRIPT_SIZE).at(box) for lines in _pages(text, depth)))


def _pages(text: str, depth: int) -> Iterator[list[str]]:
    """Yields each page's lines. Only a paragraph or table that is longer than a page is split."""
    lines: list[str] = []
    # An underlined heading stays with what follows it.
    for paragraph in re.split(r"(?<!--)\n\n+", text.strip("\n")):
        more = paragraph.split("\n")
        if len(more) <= depth < len(lines) + len(more):
            yield lines
            lines = []
        lines += more
        while len(lines) > depth:
            yield lines[:depth]
            lines = lines[depth:]
        lines.append("")
    yield lines
