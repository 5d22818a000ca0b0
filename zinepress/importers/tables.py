"""A workbook, a saved page or a paste as rows of cells."""

import re
from collections.abc import Iterable

from zinepress.files.encoding import decode
from zinepress.files.sheets import Row, Sheet, read_delimited, read_sheets
from zinepress.files.workbooks import is_workbook
from zinepress.importers.lines import Line, lines_of
from zinepress.importers.webpage import is_page, page_lines

_BETWEEN_CELLS = re.compile(r'[;|]|,"|[^0-9\s], ?[0-9]|[0-9], ?[^0-9\s]|[a-z],[A-Za-z]')


def table_sheets(data: bytes, file: str) -> list[Sheet]:
    """Returns a source's sheets. A line of a table that is lined up by spaces is one cell."""
    if is_workbook(data):
        return read_sheets(data, file)
    saved = decode(data, file)
    lines = enumerate(saved.text.split("\n"), 1)
    rows = tuple(Row(n, (line.strip(),)) for n, line in lines if line.strip())
    if is_page(saved.text):
        rows = tuple(rows_of(page_lines(saved.text)))
    elif "\t" in saved.text and not file.lower().endswith(".csv"):
        rows = read_delimited(f"sep=\t\n{saved.text}", file).rows
        rows = tuple(row._replace(line=row.line - 1) for row in rows)
    elif file.lower().endswith(".csv") or (
        # A comma in a name or a figure does not make cells, but several like marks do.
        2 * sum(bool(_BETWEEN_CELLS.search(row.cells[0])) for row in rows) > len(rows)
    ):
        rows = text_sheet(saved.text, file).rows
    return [Sheet("", rows, encoding_warnings=saved.warnings)]


def text_sheet(text: str, file: str) -> Sheet:
    """A table that is drawn with bars has rules and stressed words, which are no cells."""
    sheet = read_delimited(text, file)
    return sheet._replace(rows=tuple(rows_of(lines_of(text)))) if sheet.delimiter == "|" else sheet


def rows_of(lines: Iterable[Line], between: str = "\t") -> list[Row]:
    cells = ((line.number, re.split(between, line.text.strip(" "))) for line in lines if line.text)
    return [Row(number, tuple(map(str.strip, each))) for number, each in cells]
