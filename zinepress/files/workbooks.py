"""An xlsx workbook's cells as the sheet shows them, read by openpyxl within our limits.

openpyxl is slow to import, so it is loaded only when there is a workbook to read.
"""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from datetime import datetime, time
from decimal import Decimal
from typing import Any, NamedTuple

from zinepress.model.problems import Place, refusal

_ESCAPE = re.compile("_x(00[0-9A-F]{2})_")
_PADDED = re.compile(r"0[0 -]*0")
_LONGEST_FORMAT = 255
_FAILURE = re.compile(
    r"#(?:N/A|N/D|NV|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG)!|#{3,})"
    r"|Err:[0-9]{3}"
)


def is_failed_formula(text: str) -> bool:
    """Whether a cell is such as #N/A. Saved as CSV, a failure is known only by its text."""
    return _FAILURE.fullmatch(text) is not None


def cell_text(value: object, number_format: str) -> str:
    """Returns the text of a value from openpyxl. Dates are in ISO form, whatever their format."""
    number_format = number_format[:_LONGEST_FORMAT]
    match value:
        case str():
            text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value)
            return text.replace("\r\n", "\n").replace("\r", "\n")
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            return _figure(value, number_format)
        case datetime() if value.time() == time():
            return _date(value, number_format)
        case _:
            return str(value)


def _date(day: datetime, number_format: str) -> str:
    """Returns a date cell's text, with its day only if the cell shows one.

    A sheet keeps August 1989 as its first day, and only the format tells the two apart.
    """
    codes = re.sub(r"\[[^][]*\]", "", number_format).lower()
    if "d" in codes or codes == "general":
        return day.date().isoformat()
    return f"{day.year:04}-{day.month:02}"


def _figure(number: float, number_format: str) -> str:
    """Zeros that the format adds are kept. No digit is ever rounded away."""
    text = format(Decimal(f"{number:.15g}"), "f")
    if "0" not in number_format:
        return text
    pattern = re.sub(r'["\\]', "", number_format.partition(";")[0])
    if text.isdigit() and _PADDED.fullmatch(pattern) and len(text) <= pattern.count("0"):
        digits = iter(text.zfill(pattern.count("0")))
        return "".join(next(digits) if mark == "0" else mark for mark in pattern)
    places = re.search(r"0\.(0+)(?!0*[%E])", pattern)
    if places:
        whole, _, fraction = text.partition(".")
        return f"{whole}.{fraction.ljust(len(places[1]), '0')}"
    return text


LARGEST_UNPACKED = 100_000_000
MOST_CELLS = 5_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# openpyxl has no exception of its own for a part that is not as it expects.
_DAMAGE = (
    *(ArithmeticError, AttributeError, EOFError, LookupError, OSError, RuntimeError),
    *(SyntaxError, TypeError, ValueError, zipfile.BadZipFile, zlib.error),
)
_MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s[^<>]*?\bref=.([A-Z0-9$:]+)")
_HIDDEN_ROW = re.compile(rb"row\s[^<>]*\bhidden=.[1t]")
_FORMULA_WITHOUT_VALUE = re.compile(rb"(?:[/:]f>|[<:]f\b[^<>]*/>)(?!\s*<(?:\w+:)?v>[^<])")
_RESAVE = "Save it again as an Excel workbook (.xlsx) with no password, or as CSV."

warnings.filterwarnings("ignore", module="openpyxl")  # Of what it would lose in saving.


class Merge(NamedTuple):
    """A block of cells shown as one. Each of its rows has the text, in its first column."""

    lines: range
    columns: range


class Formatting(NamedTuple):
    """What a workbook knows of a sheet beyond the text of its cells.

    A cell is named by its line, from 1, and its column, from 0.
    """

    is_hidden: bool = False
    hidden_lines: frozenset[int] = frozenset()
    """Rows that were hidden by hand or by a filter."""
    merges: tuple[Merge, ...] = ()
    error_cells: frozenset[tuple[int, int]] = frozenset()
    """Cells whose text, such as #N/A, is a formula's failure and was never typed."""
    number_formats: Mapping[tuple[int, int], str] = {}
    """The format of each cell that holds a number, which may have lost zeros or gained noise."""

    def merged_from_above(self) -> dict[tuple[int, int], tuple[int, int]]:
        """Returns each cell that repeats a merged cell's text, with the cell that holds it."""
        return {
            (line, merge.columns[0]): (merge.lines[0], merge.columns[0])
            for merge in self.merges
            for line in merge.lines[1:]
        }


class WorkbookSheet(NamedTuple):
    name: str
    rows: dict[int, list[str]]
    formatting: Formatting


class _TooLarge(Exception):
    pass


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, file: str) -> list[WorkbookSheet]:
    if b"word/document.xml" in data or "WordDocument".encode("utf-16-le") in data:
        message = "This is a Word document. As an article, drop it on its issue or give it to "
        message += "import-article. For a report or a table in it, copy that and paste it."
        raise refusal("unreadable", message, Place(file))
    if data.startswith(_OLD_EXCEL):
        message = f"This is in an old Office format, or is locked. {_RESAVE}"
        raise refusal("unreadable", message, Place(file))
    try:
        return _read_sheets(data, file)
    except _TooLarge:
        message = (
            f"This workbook unpacks to over {LARGEST_UNPACKED // 1_000_000} MB, or has over "
            f"{MOST_CELLS:,} cells. Copy the rows that matter into a new one."
        )
        raise refusal("too-large", message, Place(file)) from None
    except _DAMAGE:
        message = f"This is not an ordinary xlsx workbook, or it is damaged. {_RESAVE}"
        raise refusal("unreadable", message, Place(file)) from None


class _Budget:
    def __init__(self) -> None:
        self.size = self.cells = 0

    def spend(self, *, size: int = 0, cells: int = 0) -> None:
        self.size += size
        self.cells += cells
        if self.size > LARGEST_UNPACKED or self.cells > MOST_CELLS:
            raise _TooLarge


def _measured_parts(data: bytes) -> list[bytes]:
    """Returns a workbook's XML, once it is known that openpyxl can build it within our limits."""
    from openpyxl.worksheet.cell_range import CellRange

    budget = _Budget()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a part declares.
        budget.spend(size=sum(part.file_size for part in archive.infolist()))
        parts = [archive.read(name) for name in archive.namelist() if "/media/" not in name]
    for part in parts:
        if b"<!DOCTYPE" in part.replace(b"\0", b""):
            raise ValueError("No spreadsheet declares entities, and they can expand for ever.")
        # A cell takes at least two tags, and openpyxl makes one for each place in a merge.
        budget.spend(cells=part.count(b"<") // 2)
        for size in (CellRange(merge.decode()).size for merge in _MERGE.findall(part)):
            budget.spend(cells=size["rows"] * size["columns"])
    return parts


def _worksheets(data: bytes, **options: bool) -> list[Any]:
    from openpyxl import load_workbook

    worksheets = load_workbook(io.BytesIO(data), keep_links=False, **options).worksheets
    if not worksheets:
        raise ValueError("openpyxl finds no sheets in Strict Open XML.")
    return list(worksheets)


def _read_sheets(data: bytes, file: str) -> list[WorkbookSheet]:
    """Cells are read in read-only mode, which makes none up, not even from a link left behind."""
    parts, budget = _measured_parts(data), _Budget()
    if any(map(_FORMULA_WITHOUT_VALUE.search, parts)):
        _require_values(data, file)
    sheets = [_read_sheet(one, budget) for one in _worksheets(data, read_only=True, data_only=True)]
    if not any(_MERGE.search(part) or _HIDDEN_ROW.search(part) for part in parts):
        return sheets
    # Only a whole workbook knows its merged cells and hidden rows.
    return [_laid_out(*pair, budget) for pair in zip(sheets, _worksheets(data), strict=True)]


def _cells(worksheet: Any, budget: _Budget) -> Iterator[Any]:
    worksheet.reset_dimensions()  # Programs state them wrongly.
    for row in worksheet.iter_rows():
        budget.spend(cells=len(row) or 1)
        yield from row


def _require_values(data: bytes, file: str) -> None:
    """Refuses a formula that has no saved value, and so would look like an empty cell."""
    books = (_worksheets(data, read_only=True, data_only=only) for only in (False, True))
    budget = _Budget()
    for formulas, values in zip(*books, strict=True):
        for cell, saved in zip(_cells(formulas, budget), _cells(values, _Budget()), strict=True):
            if cell.data_type == "f" and saved.value is None and saved.data_type != "str":
                message = (
                    f"The formula in cell {cell.coordinate} was saved without its value. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
                raise refusal("unreadable", message, Place(file, cell.row))


def _read_sheet(worksheet: Any, budget: _Budget) -> WorkbookSheet:
    cells = {(c.row, c.column - 1): c for c in _cells(worksheet, budget) if c.value is not None}
    rows: dict[int, list[str]] = {}
    for (line, column), cell in cells.items():
        row = rows.setdefault(line, [])
        row += [""] * (column - len(row))
        row.append(cell_text(cell.value, cell.number_format))
        budget.spend(size=len(row[-1]))
    formatting = Formatting(
        is_hidden=worksheet.sheet_state != "visible",
        error_cells=frozenset(at for at, cell in cells.items() if cell.data_type == "e"),
        number_formats={at: c.number_format for at, c in cells.items() if c.data_type == "n"},
    )
    return WorkbookSheet(worksheet.title, rows, formatting)


def _laid_out(sheet: WorkbookSheet, whole: Any, budget: _Budget) -> WorkbookSheet:
    merges = tuple(
        Merge(range(merge.min_row, merge.max_row + 1), range(merge.min_col - 1, merge.max_col))
        for merge in sorted(whole.merged_cells.ranges, key=lambda merge: merge.top[0])
    )
    for merge in merges:
        _fill_down(sheet.rows, merge, budget)
    hidden = frozenset(line for line, row in whole.row_dimensions.items() if row.hidden)
    return sheet._replace(formatting=sheet.formatting._replace(hidden_lines=hidden, merges=merges))


def _fill_down(rows: dict[int, list[str]], merge: Merge, budget: _Budget) -> None:
    """Gives a merged cell's text to its lower rows, but for those with nothing of their own."""
    first, top = merge.columns[0], rows.get(merge.lines[0], [])
    text = top[first] if first < len(top) else ""
    for row in (rows[line] for line in merge.lines if line in rows):
        budget.spend(size=len(text), cells=max(0, merge.columns.stop - len(row)))
        row += [""] * (merge.columns.stop - len(row))
        # Some programs keep what the merge covered, which the sheet does not show.
        row[first : merge.columns.stop] = [""] * len(merge.columns)
        if row is top or any(row):
            row[first] = text
