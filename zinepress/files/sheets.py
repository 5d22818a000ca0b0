"""Spreadsheets, as programs really save them, to rows of text that know their lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from zinepress.files.encoding import decode
from zinepress.files.workbooks import Formatting, is_workbook, read_workbook
from zinepress.model.problems import Place, Problem, refusal

_DELIMITERS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_ROWS_SNIFFED = 200


class Row(NamedTuple):
    line: int
    """Where it starts in the file, or its number in a workbook."""
    cells: tuple[str, ...]
    """Stripped, and without the empty ones at the end. A line break in a cell is \\n."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    """Empty unless it is a workbook's."""
    rows: tuple[Row, ...]
    """Without the empty ones."""
    delimiter: str = ""
    """Empty for a workbook's."""
    encoding_warnings: tuple[Problem, ...] = ()
    formatting: Formatting = Formatting()
    """Only a workbook has any."""


def read_sheets(data: bytes, file: str) -> list[Sheet]:
    if not is_workbook(data):
        saved = decode(data, file)
        return [read_delimited(saved.text, file)._replace(encoding_warnings=saved.warnings)]
    sheets = (
        Sheet(name, _tidy(rows.items()), formatting=formatting)
        for name, rows, formatting in read_workbook(data, file)
    )
    return [sheet for sheet in sheets if sheet.rows]


def visible_and_hidden(sheets: Sequence[Sheet]) -> tuple[list[Sheet], list[Sheet]]:
    """Returns the sheets to read, and the hidden ones to pass over and mention.

    Hidden sheets are read only if there is no other.
    """
    visible = [sheet for sheet in sheets if not sheet.formatting.is_hidden]
    hidden = [sheet for sheet in sheets if sheet.formatting.is_hidden]
    return (visible, hidden) if visible else (hidden, [])


def read_delimited(text: str, file: str) -> Sheet:
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() - 1 :]
    lines = list(io.StringIO(text, newline="\n"))
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda d: _fit(lines, d))
    return Sheet("", _tidy(_records(lines, delimiter, file)), delimiter)


def _fit(lines: list[str], delimiter: str) -> tuple[int, int]:
    """Scores a delimiter. The right one splits the most rows, and splits them alike."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        records = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        for cells in islice(records, _ROWS_SNIFFED):
            # A quote in mid-cell means that a quoted cell was not seen to start.
            if len(cells) > 1 and not re.search('[\t,;|]"', cells[0]):
                widths[len(cells)] += 1
    if not widths:
        return 0, delimiter == ","
    width, alike = widths.most_common(1)[0]
    return widths.total() + alike, width


def _records(lines: list[str], delimiter: str, file: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while reader.line_num < len(lines):
        start = reader.line_num
        try:
            yield start + 1, next(reader)
        except csv.Error:
            yield start + 1, _mended(lines[start : reader.line_num], delimiter, file, start + 1)


def _mended(lines: list[str], delimiter: str, file: str, line: int) -> list[str]:
    """Returns the cells of a row with a stray quote, or refuses if the quote is left open.

    Text after a closing quote is harmless. An open quote would swallow the rows below.
    """
    if len(lines) == 1 and lines[0].count('"') % 2 == 0:
        with suppress(csv.Error):
            return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    message = (
        'A cell of this row opens a " that is never closed, or runs on for pages. '
        "Close the quote, or take it out."
    )
    raise refusal("syntax", message, Place(file, line))


def _tidy(records: Iterable[tuple[int, list[str]]]) -> tuple[Row, ...]:
    rows = []
    for line, raw in records:
        cells = [_plain(cell) if cell.startswith(("'", "=")) else cell.strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, tuple(cells)))
    return tuple(rows)


def _plain(cell: str) -> str:
    """Less the marks that keep a spreadsheet from taking text for a number or a formula."""
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return (kept[1] if kept else cell.removeprefix("'")).strip()
