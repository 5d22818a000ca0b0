"""Real tables, in IBM Plex Serif with thin rules.

Their columns are measured here, for WeasyPrint is slow at it and would let a table overrun.
"""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from zinepress.files import fonts
from zinepress.publish.typeset.line_breaks import with_whole_numbers
from zinepress.publish.typeset.table_fit import Fitted, TextRow
from zinepress.publish.typeset.tables.style import Run, SetTable, TableStyle

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_UNITS_PER_EM = 1000
_UNITS_PER_FIGURE = 600
_SLACK = 0.1
"""Allows for kerning and rounding, so that a cell that was measured to fit does not wrap."""
_WIDE_ENOUGH_TO_STRETCH = 0.6
_UNTIED = re.compile(r"^([0-9.]+)\xa0$")
_STARRED = re.compile(r"^[0-9]+\.[0-9]+\*$")
_CURLED = {"'": "\u2019", '"': "”"}


class RuledTables(TableStyle):
    scale = 0.94
    line_height = 1.08
    chart_line_height = 1.22 / 1.25  # Its rows have no padding.

    def length(self, text: str) -> float:
        # A rank that is not tied ends in a space, which is set as wide as an =.
        return sum(map(_width, _UNTIED.sub(r"\1=", text))) + _SLACK

    def table_html(self, table: SetTable, *, is_short: bool) -> str:
        part = table.fitted
        widths = _column_widths(part, table.measure.is_column)
        cols = "".join(f'<col style="width: {width / sum(widths):.3%}">' for width in widths)
        classes = [
            f"g{gap}" if column.role == "text" else f"'n g{gap}'"
            for column, gap in zip(part.columns, part.gaps, strict=True)
        ]
        heads = "".join(
            f"<th class={name}>{_text(column.head)}</th>"
            for name, column in zip(classes, part.columns, strict=True)
        )
        thead = f"<thead><tr>{heads}</tr></thead>" if part.has_heads else ""
        body = "".join(
            _row(row, classes, part.widths, _row_class(run, n))
            for run in table.runs()
            for n, row in enumerate(run.rows)
        )
        # The table's own border would be drawn in mid-air where rows were sent overleaf.
        body = "<tr data-last class=".join(body.rsplit("<tr class=", 1))
        kind = f"{'short ' if is_short else ''}{escape(part.kind)}"
        style = f"font-size: {table.size}pt; width: {sum(widths) / part.line:.3%}"
        return (
            f'<table class="ruled {kind}" style="{style}">'
            f"<colgroup>{cols}</colgroup>{thead}<tbody>{body}</tbody></table>"
        )

    def lines_html(self, lines: Sequence[str], width: float) -> str:
        html = "".join(f"<div>{_text(line)}</div>" for line in lines)
        return f'<div class="listed items">{html}</div>'


def _column_widths(part: Fitted, is_column: bool) -> list[float]:
    widths = [width + gap for width, gap in zip(part.widths, part.gaps, strict=True)]
    has_long_lines = any(row.under or row.heading for row in part.rows)
    if not (is_column or has_long_lines or part.width >= part.line * _WIDE_ENOUGH_TO_STRETCH):
        return widths
    wanted = "year" if part.has_years else "text"
    stretching = [n for n, column in enumerate(part.columns) if column.role == wanted] or [0]
    if part.has_years:
        stretching = [*range(stretching[0]), *stretching]
    elif part.kind == "chart":  # Its players stay close to their powers.
        stretching = stretching[1:2] or stretching
    # Figures that were closed up to fit get their gaps back first.
    close = [n for n, gap in enumerate(part.gaps) if gap == 1 and not part.has_years]
    for n in close:
        widths[n] += min((part.line - part.width) / len(close), 1)
    share = (part.line - sum(widths)) / sum(widths[n] for n in stretching)
    return [width * (1 + share) if n in stretching else width for n, width in enumerate(widths)]


def _row_class(run: Run, place: int) -> str:
    if run.is_long:
        return "long"
    return "kept" if place else ""


def _row(row: TextRow, classes: Sequence[str], widths: Sequence[float], row_class: str) -> str:
    cells = "".join(
        f"<td class={name}>{_cell(cell, width)}</td>"
        for name, cell, width in zip(classes, row.cells, widths, strict=True)
    )
    html, span = f"<tr class='{row_class}'>{cells}</tr>", len(classes)
    if row.heading:
        html = (
            f"<tr class=heading><td class=group colspan={span}>{_text(row.heading)}</td></tr>{html}"
        )
    if row.under:
        under = _text("\n".join(row.under))
        html += f"<tr class=kept><td class=under colspan={span}>{under}</td></tr>"
    return html


def _cell(text: str, width: float) -> str:
    may_wrap = " " in text
    return with_whole_numbers(_text(text), width) if may_wrap else _text(text)


def _text(text: str) -> str:
    html = escape(text, quote=False).replace("\n", "<br>")
    html = _STARRED.sub(r'<span class="starred">\g<0></span>', html)
    return _UNTIED.sub(r'<span class="untied">\1</span>', html)


@cache
def _width(character: str) -> float:
    return _face().getlength(_CURLED.get(character, character)) / _UNITS_PER_FIGURE


@cache
def _face() -> "FreeTypeFont":
    from PIL import ImageFont

    file = fonts.FOLDER / fonts.FAMILIES["IBM Plex Serif"].format("Regular")
    return ImageFont.truetype(file, _UNITS_PER_EM, layout_engine=ImageFont.Layout.BASIC)
