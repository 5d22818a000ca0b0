"""Changing one row of a CSV or TSV list, and no other byte of it."""

import csv
import io
import re
from collections.abc import Mapping

from zinepress.files.encoding import DOS_END, Saved, decode
from zinepress.files.sheets import read_delimited
from zinepress.model.problems import Place, refusal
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
