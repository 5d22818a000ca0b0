"""Sheets on which everything has a measured place, in millimetres.

The type is monospaced, so whether an address fits is known before anything is set.
"""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from html import escape
from typing import NamedTuple

from zinepress.model.measures import INCH
from zinepress.model.post import HOME, Post, Size
from zinepress.model.problems import Place, Problem, Refusal, error
from zinepress.post.readers import Reader
from zinepress.typeset.fonts import lacking
from zinepress.typeset.pages import Page
from zinepress.typeset.printshop import Job

POINT = INCH / 72
LEADING = Decimal("1.15")
_CHARACTER_EM = Decimal("0.6")
_CSS = f"""
body {{ margin: 0; font-family: "IBM Plex Mono"; line-height: {LEADING} }}
section {{ position: relative; height: 1mm }}
section + section {{ break-before: page }}
section > * {{ position: absolute; margin: 0; white-space: pre; box-sizing: border-box }}
pre {{ font: 10pt/1.35 "IBM Plex Mono" }}
div {{ border: 0.2mm solid }}
"""


class Box(NamedTuple):
    left: Decimal
    top: Decimal
    width: Decimal
    height: Decimal

    def inset(self, across: Decimal, down: Decimal) -> "Box":
        return Box(
            self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down
        )

    def outline(self) -> str:
        return f'<div style="{_at(self)};height:{self.height:.3f}mm"></div>'

    def filled(self) -> str:
        return f'<p style="{_at(self)};height:{self.height:.3f}mm;background:black"></p>'


class Setting(NamedTuple):
    lines: Sequence[str]
    size: Decimal
    """In points."""

    @property
    def height(self) -> Decimal:
        return len(self.lines) * self.size * LEADING * POINT

    def at(self, box: Box, align: str = "left") -> str:
        style = f"{_at(box)};font-size:{self.size}pt;text-align:{align}"
        return f'<p style="{style}">{escape(chr(10).join(self.lines))}</p>'

    def midway_down(self, box: Box, align: str = "left") -> str:
        return self.at(box._replace(top=box.top + (box.height - self.height) / 2), align)


def _at(box: Box) -> str:
    return f"left:{box.left:.3f}mm;top:{box.top:.3f}mm;width:{box.width:.3f}mm"


class Addressee(NamedTuple):
    place: Place
    lines: tuple[str, ...]
    note: str = ""
    """His balance or last issue."""


def addressee(reader: Reader, post: Post, note: str) -> Addressee:
    """A foreign country stands alone on the last line, in capitals (USPS Publication 28)."""
    assert reader.address
    destination = post.destination(reader.address.country)
    abroad = [] if destination == HOME else [destination.upper()]
    return Addressee(reader.place, (reader.name, *reader.address.lines, *abroad), note)


def fitted(lines: Sequence[str], box: Box, largest: int, smallest: int) -> Setting | None:
    """The largest type that keeps each line whole, or failing that the largest that wraps."""
    sizes = [Decimal(half) / 2 for half in range(2 * largest, 2 * smallest - 1, -1)]
    for may_wrap in (False, True):
        for size in sizes:
            columns = int(box.width / (size * _CHARACTER_EM * POINT))
            setting = Setting(list(_wrapped(lines, columns)) if may_wrap else lines, size)
            if setting.height <= box.height and all(len(s) <= columns for s in setting.lines):
                return setting
    return None


def _wrapped(lines: Sequence[str], columns: int) -> Iterator[str]:
    for line in lines:
        yield from textwrap.wrap(
            line, max(columns, 2), subsequent_indent=" ", break_long_words=False
        )


def require_printable(unfit: Sequence[Addressee], everyone: Iterable[Addressee], on: str) -> None:
    message = (
        f"This address will not fit on {on}, even in the smallest type. "
        "Shorten it, or join its short lines."
    )
    problems = [error("address-too-long", one.place, message) for one in unfit]
    if problems := problems + [problem for one in everyone for problem in _unprintable(one)]:
        raise Refusal(*sorted(problems, key=lambda problem: problem.line))


def _unprintable(one: Addressee) -> Iterator[Problem]:
    if missing := dict.fromkeys(lacking().findall("".join((*one.lines, one.note)))):
        message = (
            f"The fonts lack {' '.join(list(missing)[:8])}, which would print as boxes. "
            "Write the address in Latin letters."
        )
        yield error("glyph", one.place, message)


def job(size: Size, sheets: Iterable[Iterable[str]]) -> Job:
    body = "\n".join(f"<section>{''.join(sheet)}</section>" for sheet in sheets)
    return _document(size, "0", body)


def typescript(page: Page, text: str) -> Job:
    return _document(Size(page.width, page.height), "20mm", f"<pre>{escape(text)}</pre>")


def _document(size: Size, margin: str, body: str) -> Job:
    page = f"@page {{ size: {size.width}mm {size.height}mm; margin: {margin} }}"
    return Job(f'<!DOCTYPE html><html lang="en"><style>{page}{_CSS}</style><body>{body}')
