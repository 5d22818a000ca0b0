"""Tables as lines of equal-width characters, for print and for plain text.

That is how the originals were made, and WeasyPrint sets lines many times faster than tables.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from math import ceil

from zinepress.issues.edition.blocks import Column, Table
from zinepress.issues.edition.words import NO_BREAK
from zinepress.publish.typeset.table_fit import GAP, INDENT, Fitted, TextRow, fit_table


def wrap(text: str, width: int) -> list[str]:
    lines = []
    for line in text.split("\n"):
        if len(line) <= width:
            lines.append(line)
            continue
        # A name stays in one piece unless it could not fit even on a line of its own.
        words = (w.replace(NO_BREAK, " ") if len(w) > width else w for w in line.split(" "))
        whole_words = textwrap.wrap(
            " ".join(words), width, break_on_hyphens=False, break_long_words=False
        )
        lines += [piece for long in whole_words for piece in _divided(long, width)] or [""]
    return [line.replace(NO_BREAK, " ") for line in lines]


def _divided(word: str, width: int) -> Iterator[str]:
    """Yields a word in pieces that fit, which end at its own hyphens or slashes if they can."""
    while len(word) > width:
        end = max(word.rfind(mark, 1, width) for mark in "-/") + 1 or width
        yield word[:end]
        word = word[end:]
    yield word


def cell_lines(part: Fitted, cells: Sequence[str]) -> list[str]:
    template, widths = _line_template(part.columns, part.widths, part.gaps)
    line = template.format(*cells)
    if len(line) == sum(widths) + sum(part.gaps) and "\n" not in line:  # No cell has to wrap.
        return [line.replace(NO_BREAK, " ").rstrip()]
    wrapped = zip_longest(*map(wrap, cells, widths), fillvalue="")
    return [template.format(*line).rstrip() for line in wrapped]


@lru_cache(maxsize=16)
def _line_template(
    columns: tuple[Column, ...], widths: tuple[float, ...], gaps: tuple[int, ...]
) -> tuple[str, list[int]]:
    whole = list(map(int, widths))
    template = "".join(
        " " * gap + f"{{:{'<' if column.role == 'text' else '>'}{width}}}"
        for column, width, gap in zip(columns, whole, gaps, strict=True)
    )
    return template, whole


def head_lines(part: Fitted) -> list[str]:
    return cell_lines(part, [column.head for column in part.columns]) if part.has_heads else []


def row_lines(part: Fitted, row: TextRow) -> list[str]:
    room = int(part.line) - INDENT
    under = [" " * INDENT + line for text in row.under for line in wrap(text, room)]
    return cell_lines(part, row.cells) + under


def table_lines(table: Table, width: int) -> list[str]:
    lines: list[str] = []
    for part in fit_table(table, width):
        head = head_lines(part)
        lines += ["", *head]
        lines += [re.sub(r"\S", "-", line) for line in head[-1:]]
        for n, row in enumerate(part.rows):
            if n > 0 and row.heading:
                lines.append("")
            if row.heading:
                lines += wrap(row.heading, width)
            lines += row_lines(part, row)
    return lines[1:]


def in_columns(items: Sequence[str], width: int) -> list[str]:
    for count in range(min(4, len(items)), 0, -1):
        depth = ceil(len(items) / count)
        runs = [items[start : start + depth] for start in range(0, len(items), depth)]
        widths = [max(map(len, run)) for run in runs]
        spare = width - sum(widths)
        if len(runs) > 1 and spare >= GAP * (len(runs) - 1):
            gap = " " * min(6, spare // (len(runs) - 1))
            rows = zip_longest(*runs, fillvalue="")
            return [gap.join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [line for item in items for line in wrap(item, width)]
