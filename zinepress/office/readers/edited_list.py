"""The subscriber list as a form edits it: one row at a time, and no other byte."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from zinepress.desk.folder import digest
from zinepress.desk.named_columns import read_naming
from zinepress.desk.private import LIST_FILES, read_private
from zinepress.files.encoding import DOS_END, Saved, decode
from zinepress.files.grids import IGNORE, Naming
from zinepress.files.sheets import Row, read_delimited, read_sheets
from zinepress.files.workbooks import is_workbook
from zinepress.model.desk import Desk
from zinepress.model.problems import Place, refusal
from zinepress.office.readers.header import find_listing
from zinepress.office.readers.subscriber_rows import ReaderRow, reader_rows
from zinepress.office.readers.subscribers import has_subscribers, list_file
from zinepress.register.export import as_text_cell

_SIGNED_FIGURE = re.compile(r"[-+][0-9]+(?:[.,][0-9]+)?")
# Every delimiter is quoted, since the file's own is known only by how well it fits.
_NEEDS_QUOTES = re.compile('[\t,;|"\r\n]')


class DelimitedFile:
    def __init__(self, data: bytes, file: str) -> None:
        self.file, self.saved = file, decode(data, file)
        self.sheet = read_delimited(self.saved.text, file)
        self.lines = list(io.StringIO(self.saved.raw.removesuffix(DOS_END), newline=""))

    def with_cells(self, line: int, cells: Mapping[int, str]) -> bytes:
        """Returns the list with new text, by position, in the row that starts on a line."""
        start, (row, stop) = line - 1, self._record(line)
        row += [""] * (max(cells, default=0) + 1 - len(row))
        for position, text in cells.items():
            row[position] = _as_text(text).replace("\n", self.saved.newline)
        last = self.lines[stop - 1]
        ending = last[len(last.rstrip("\r\n")) :]
        changed = self._with_lines(
            start, stop, self.sheet.delimiter.join(map(_quoted, row)) + ending
        )
        try:
            data = changed.encode()
        except UnicodeEncodeError as fault:
            message = (
                f"The list is saved in a way that has no {fault.object[fault.start]}. Spell it "
                "without, or first have your spreadsheet save the list as CSV UTF-8."
            )
            raise refusal("encoding", message) from None
        self._require_read_back(data, line, cells)
        return data

    def with_row_after(self, line: int, width: int) -> tuple[bytes, int]:
        """Returns the list with an empty row after the one on a line, and the new row's line."""
        _, stop = self._record(line)
        row, newline = self.sheet.delimiter * (width - 1), self.saved.newline
        is_ended = self.lines[stop - 1].endswith(("\r", "\n"))
        added = row + newline if is_ended else newline + row + newline
        return self._with_lines(stop, stop, added).encode(), stop + 1

    def _record(self, line: int) -> tuple[list[str], int]:
        """Returns the cells, as saved, of the row that starts on a line, and its last line."""
        lines = self.lines[line - 1 :]
        reader = csv.reader(lines, delimiter=self.sheet.delimiter, skipinitialspace=True)
        return next(reader), line - 1 + reader.line_num

    def _with_lines(self, start: int, stop: int, text: str) -> Saved:
        end = DOS_END if self.saved.raw.endswith(DOS_END) else ""
        return self.saved._replace(
            raw="".join([*self.lines[:start], text, *self.lines[stop:], end])
        )

    def _require_read_back(self, data: bytes, line: int, cells: Mapping[int, str]) -> None:
        rows = read_delimited(decode(data, self.file).text, self.file).rows
        others = [row.cells for row in rows if row.line != line]
        own = [row.cell(n) for row in rows if row.line == line for n in cells]
        if own != list(cells.values()) or others != [
            row.cells for row in self.sheet.rows if row.line != line
        ]:
            message = "This would not be read back as it was typed. Change it in your spreadsheet."
            raise refusal("cannot-edit", message, Place(self.file, line))


def _as_text(text: str) -> str:
    """A balance below nothing is no formula, and must stay a figure that a sheet can add up."""
    return text if _SIGNED_FIGURE.fullmatch(text) else as_text_cell(text)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


_Read = Callable[[str, bytes], bytes]
# With the mark by which spreadsheets know UTF-8.
_NEW_LIST = "\ufeffname,address,email,delivery,status,last issue,balance\r\n".encode()
_OFFERED = (
    *("address", "country", "email", "delivery", "status", "last issue", "balance", "zine"),
    "account",
)


class Head(NamedTuple):
    """A column that the list has, or that it could be given."""

    name: str
    """As the list has it, with a number if it is there twice."""
    column: str
    """What it is read as. Empty for one of the editor's own."""
    position: int | None


class EditedList:
    """A list's bytes and rows. Each edit returns a new one, and none is saved here."""

    def __init__(self, data: bytes, file: str, desk: Desk, naming: Naming) -> None:
        self.data, self.file, self._desk, self._naming = data, file, desk, naming
        self.is_workbook = is_workbook(data)
        self._listing = find_listing(read_sheets(data, file), file, naming)
        self.rows = {row.place.line: row for row in reader_rows(self._listing, file, desk)}

    @classmethod
    def of(cls, root: Path, desk: Desk, read: _Read | None = None) -> "EditedList":
        """Returns the desk's list, or a new one if it has none. An edit gives its own `read`."""
        file = list_file(root) if has_subscribers(root) else LIST_FILES[0]
        if read:
            data = read(file, _NEW_LIST)
        else:
            data = read_private(root, file) if (root / file).is_file() else _NEW_LIST
        return cls(data, file, desk, read_naming(root))

    def editable(self) -> "EditedList":
        if self.is_workbook:
            raise refusal("workbook", "Your list is a workbook. Change it in your spreadsheet.")
        return self

    def heads(self) -> list[Head]:
        """Returns the list's columns, and then the usual ones that it lacks."""
        heads, seen = [], Counter[str]()
        for position, cell in enumerate(self._listing.header.cells):
            name = " ".join(cell.split())
            seen[name] += 1
            if name:
                numbered = name if seen[name] == 1 else f"{name} ({seen[name]})"
                role = self._listing.grid.roles[position]
                heads.append(Head(numbered, "" if role == IGNORE else role, position))
        lacking = (column for column in _OFFERED if column not in self._listing.columns)
        return [*heads, *(Head(column, column, None) for column in lacking)]

    def head_of(self, column: str) -> str:
        return next(head.name for head in self.heads() if head.column == column)

    def cells(self, line: int) -> dict[str, str]:
        row = self.rows[line].row if line in self.rows else Row(line, ())
        return {h.name: "" if h.position is None else row.cell(h.position) for h in self.heads()}

    def version(self, line: int) -> str:
        """Returns a text that changes when the row does, wherever it is and whatever is added."""
        filled = sorted((head, text) for head, text in self.cells(line).items() if text)
        return digest(ascii(filled).encode())

    def line_of(self, version: str, last_seen: int) -> int | None:
        """Returns the line that a row is on now, or None if it has been changed or taken out."""
        lines = sorted(self.rows, key=lambda line: abs(line - last_seen))
        return next((line for line in lines if self.version(line) == version), None)

    def row(self, line: int) -> ReaderRow:
        """Returns the row on a line, even if it would be passed over as no reader's."""
        row = next((row for row in self._listing.rows if row.line == line), Row(line, ()))
        return ReaderRow(self._listing, row, Place(self.file, line), self._desk)

    def with_new_row(self, cells: Mapping[str, str]) -> tuple["EditedList", int]:
        """Returns the list with a row after the last reader's, and that row's line."""
        header = self._listing.header
        last = max(self.rows, default=header.line)
        data, line = DelimitedFile(self.data, self.file).with_row_after(last, len(header.cells))
        return EditedList(data, self.file, self._desk, self._naming).with_cells(line, cells), line

    def with_cells(self, line: int, cells: Mapping[str, str]) -> "EditedList":
        """Returns the list with a row changed, and with any column added that this takes."""
        header, before = self._listing.header, self.cells(line)
        changed: dict[int, str] = {}
        new_heads: dict[int, str] = {}
        for head in self.heads():
            name, position = head.name, head.position
            if cells.get(name, before[name]) == before[name]:
                continue
            if position is None:
                position = self._width() + len(new_heads)
                new_heads[position] = name
            changed[position] = cells[name]
        if not changed:
            return self
        data = DelimitedFile(self.data, self.file).with_cells(line, changed)
        if new_heads:
            data = DelimitedFile(data, self.file).with_cells(header.line, new_heads)
        return EditedList(data, self.file, self._desk, self._naming)

    def _width(self) -> int:
        """A new column must not take in what some row has beyond the last head."""
        return max(len(row.cells) for row in (self._listing.header, *self._listing.rows))
