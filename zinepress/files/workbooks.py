"""An xlsx workbook's cells, read by openpyxl within our limits.

openpyxl is slow to import, so it is loaded only when there is a workbook to read.
"""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Mapping
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from zinepress.files.cell_text import cell_text
from zinepress.model.problems import Place, refusal

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, MergedCell
    from openpyxl.worksheet.worksheet import Worksheet

LARGEST_UNPACKED = 100_000_000
MOST_CELLS = 5_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# openpyxl has no exception of its own for a part that is not as it expects.
_DAMAGE = (
    *(ArithmeticError, AttributeError, EOFError, LookupError, OSError, RuntimeError),
    *(SyntaxError, TypeError, ValueError, zipfile.BadZipFile, zlib.error),
)
_MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s[^<>]*?\bref=.([A-Z0-9$:]+)")
_HYPERLINKS_TAG = re.compile(rb"(</?(?:\w+:)?)hyperlinks\b")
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
    """One sheet's name, and the text of its cells by the number of their row."""

    name: str
    rows: dict[int, list[str]]
    formatting: Formatting


class _TooLarge(Exception):
    pass


def is_workbook(data: bytes) -> bool:
    """Returns whether a file starts as an Excel workbook does, new or old."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, file: str) -> list[WorkbookSheet]:
    """Returns every sheet of a workbook, with its cells as the sheet shows them."""
    if data.startswith(_OLD_EXCEL):
        message = f"This is in an old Office format, or is locked. {_RESAVE}"
        raise refusal("unreadable", message, Place(file))
    try:
        workbook = _load_values(data, file)
        budget = _Budget()
        return [_read_sheet(worksheet, budget) for worksheet in workbook.worksheets]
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
    """The bytes and cells that one pass over a workbook has used."""

    def __init__(self) -> None:
        self.size = self.cells = 0

    def spend(self, *, size: int = 0, cells: int = 0) -> None:
        self.size += size
        self.cells += cells
        if self.size > LARGEST_UNPACKED or self.cells > MOST_CELLS:
            raise _TooLarge


class _Archive(zipfile.ZipFile):
    """A workbook's parts, each measured before openpyxl builds anything from it."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.budget = _Budget()
        self.may_lack_values = False
        # zipfile never unpacks more than a part declares.
        if sum(part.file_size for part in self.infolist()) > LARGEST_UNPACKED:
            raise _TooLarge

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        with super().open(name, *args, **kwargs) as stream:
            part = stream.read()
        # A cell takes at least two tags, and openpyxl makes one for each place in a merge.
        self.budget.spend(size=len(part), cells=part.count(b"<") // 2 + _merged_cells(part))
        if b"<!DOCTYPE" in part.replace(b"\0", b""):
            raise ValueError("No spreadsheet declares entities, and they can expand for ever.")
        if _FORMULA_WITHOUT_VALUE.search(part):
            self.may_lack_values = True
        # openpyxl would fill a cleared cell with the address that it once linked to.
        return io.BytesIO(_HYPERLINKS_TAG.sub(rb"\1unread", part))


def _merged_cells(part: bytes) -> int:
    from openpyxl.worksheet.cell_range import CellRange

    sizes = (CellRange(ref.decode()).size for ref in _MERGE.findall(part))
    return sum(size["rows"] * size["columns"] for size in sizes)


def _load(archive: _Archive, data: bytes, *, data_only: bool) -> "Workbook":
    """Loads the whole workbook, since read-only mode knows no merged cells or hidden rows."""
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), data_only=data_only, keep_links=False)
    reader.archive = archive
    reader.read()
    if not reader.wb.worksheets:
        raise ValueError("openpyxl finds no sheets in Strict Open XML.")
    return reader.wb


def _load_values(data: bytes, file: str) -> "Workbook":
    """Returns the workbook with each formula's saved value, and refuses one that has none."""
    archive = _Archive(data)
    workbook = _load(archive, data, data_only=True)
    if not archive.may_lack_values:
        return workbook
    # Among values, such a formula looks like an empty cell.
    for formulas in _load(_Archive(data), data, data_only=False).worksheets:
        for formula in (cell for cell in _cells(formulas) if cell.data_type == "f"):
            saved = workbook[formulas.title][formula.coordinate]
            if saved.value is None and saved.data_type != "str":
                message = (
                    f"The formula in cell {formula.coordinate} was saved without its value. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
                raise refusal("unreadable", message, Place(file, saved.row))
    return workbook


def _cells(worksheet: "Worksheet") -> "list[Cell | MergedCell]":
    """Returns the cells that the file holds, in reading order.

    `iter_rows` would make every cell up to the last, and a stray one can lie a million rows down.
    """
    return [cell for _, cell in sorted(worksheet._cells.items())]


def _read_sheet(worksheet: "Worksheet", budget: _Budget) -> WorkbookSheet:
    rows: dict[int, list[str]] = {}
    filled = [cell for cell in _cells(worksheet) if cell.value is not None]
    for cell in filled:
        text = cell_text(cell.value, cell.number_format)
        row = rows.setdefault(cell.row, [])
        budget.spend(size=len(text), cells=cell.column - len(row))
        row += [""] * (cell.column - 1 - len(row))
        row.append(text)
    formatting = _formatting(worksheet, filled)
    for merge in formatting.merges:
        _fill_down(rows, merge, budget)
    return WorkbookSheet(worksheet.title, rows, formatting)


def _fill_down(rows: dict[int, list[str]], merge: Merge, budget: _Budget) -> None:
    """Gives a merged cell's text to its lower rows, but for those with nothing of their own."""
    column, top = merge.columns[0], rows.get(merge.lines[0], [])
    if column >= len(top):
        return
    for row in (rows[line] for line in merge.lines[1:] if line in rows):
        missing = max(0, column + 1 - len(row))
        budget.spend(size=len(top[column]), cells=missing)
        row += [""] * missing
        row[column] = top[column]


def _formatting(worksheet: "Worksheet", filled: "list[Cell]") -> Formatting:
    merges = (
        Merge(range(merge.min_row, merge.max_row + 1), range(merge.min_col - 1, merge.max_col))
        for merge in sorted(worksheet.merged_cells.ranges, key=lambda merge: merge.top[0])
    )
    cells = {(cell.row, cell.column - 1): cell for cell in filled}
    return Formatting(
        is_hidden=worksheet.sheet_state != "visible",
        hidden_lines=frozenset(n for n, row in worksheet.row_dimensions.items() if row.hidden),
        merges=tuple(merges),
        error_cells=frozenset(at for at, cell in cells.items() if cell.data_type == "e"),
        number_formats={at: c.number_format for at, c in cells.items() if c.data_type == "n"},
    )
