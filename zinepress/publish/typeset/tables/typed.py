"""Tables as typewriter lines.

The original zines had these, and WeasyPrint sets them much faster than real tables.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape

from zinepress.publish.typeset import typewriter
from zinepress.publish.typeset.table_fit import Fitted, TextRow
from zinepress.publish.typeset.tables.style import Run, SetTable, TableStyle


class TypedTables(TableStyle):
    def length(self, text: str) -> float:
        return len(text)

    def table_html(self, table: SetTable, *, is_short: bool) -> str:
        part = table.fitted
        head, kind = _head(part), escape(part.kind)
        size = "" if table.size == table.measure.size else f' style="font-size: {table.size}pt"'
        # Starts have lines beneath them, so each is a run of its own, with space round it.
        if kind == "starts":
            runs = [Run([row], is_long=False) for row in part.rows]
        elif is_short:
            head = head and f'<div class="head">{head}</div>'
            return f'<div class="typed short {kind}"{size}>{head}{_run(part, part.rows)}</div>'
        else:
            runs = table.runs()
        # A table of one column, for the sake of the head that it repeats on every page.
        thead = head and f"<thead><tr><td class=head>{head}</td></tr></thead>"
        body = "".join(
            f"<tr{' class=long' if run.is_long else ''}><td>{_run(part, run.rows)}</td></tr>"
            for run in runs
        )
        return f'<table class="typed {kind}"{size}>{thead}<tbody>{body}</tbody></table>'

    def lines_html(self, lines: Sequence[str], width: float) -> str:
        html = []
        for line in lines:
            first, *rest = typewriter.wrap(line, int(width))
            more = typewriter.wrap(" ".join(rest), int(width) - 2) if rest else []
            html.append(f"<div>{_lines([first, *(f'  {text}' for text in more)])}</div>")
        return f'<div class="typed items">{"".join(html)}</div>'


def _head(part: Fitted) -> str:
    lines = []
    for line in typewriter.head_lines(part):
        start, cells = 0, []
        for gap, width in zip(part.gaps, part.widths, strict=True):
            end = start + gap + int(width)
            cells.append(re.sub(r"\S(.*\S)?", r"<u>\g<0></u>", _lines([line[start:end]])))
            start = end
        lines.append("".join(cells))
    return "\n".join(lines)


def _run(part: Fitted, rows: Sequence[TextRow]) -> str:
    html = []
    for n, row in enumerate(rows):
        if row.heading:
            heading = _lines(typewriter.wrap(row.heading, int(part.line)))
            html.append(f'<div class="group">{heading}</div>')
        elif n > 0:
            html.append("\n")
        html.append(_lines(typewriter.row_lines(part, row)))
    return "".join(html)


def _lines(lines: Iterable[str]) -> str:
    return escape("\n".join(lines), quote=False)
