"""Reading a whole paste or spreadsheet into a table of players and one of positions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from statistics import mode
from typing import Any, NamedTuple

from zinepress.files.grids import Grid, Naming
from zinepress.files.sheets import Row, Sheet, visible_and_hidden
from zinepress.importers.records import Remark
from zinepress.importers.reprint.remarks import add_coverage, census_counts
from zinepress.importers.reprint.rows import (
    Ratings,
    RowKeys,
    count_figures,
    places_of,
    read_row,
    typed_cells,
    typed_heads,
)
from zinepress.importers.tables import table_sheets
from zinepress.model.names import fold
from zinepress.model.problems import Place, Problem, Refusal, error, refusal

_TITLE = re.compile(r"\W*(?:the )?(player|position)(?:s| rank\w*| rating\w*| standings)\b", re.I)
_GAMES_EACH = re.compile(r"after ([0-9]{1,6}) (?:completed |finished )?games?", re.I)
_BOARD = re.compile(r"\W*board \w+:", re.I)
_ROW_AT_FAULT = (
    "This looks like a row of the table, but its figures do not fit the columns. Mend it, or take "
    "it out."
)


class FoundRow(NamedTuple):
    line: int
    keys: RowKeys


class _Part(NamedTuple):
    table: str
    title: str
    rows: list[Row]


class FoundReprint:
    """All that a file says of one printed list, gathered line by line."""

    def __init__(self, file: str, naming: Naming) -> None:
        self.tables: dict[str, list[FoundRow]] = {"players": [], "positions": []}
        self.census: dict[str, int] = {}
        self.coverage: list[dict[str, Any]] = []
        self.unused: list[Remark] = []
        self.problems: list[Problem] = []
        self._file, self._naming = file, naming
        self._last_table = ""
        self._typed: set[int] = set()
        """The lines that only spaces part, where an empty cell leaves no mark."""

    def parts(self, sheet: Sheet) -> list[_Part]:
        """Cuts a sheet at each title and line of heads, and reads what stands between tables."""
        self.problems += sheet.encoding_warnings
        parts = [
            _Part("positions" if "position" in sheet.name.lower() else "players", sheet.name, [])
        ]
        for row in sheet.rows:
            text = " ".join(" ".join(row.cells).split())
            figures, title = count_figures(row.cells), _TITLE.match(text)
            if len(row.cells) == 1 and not figures:
                row = Row(row.line, typed_heads(row.cells[0]))
            if not figures and len(row.cells) > 1 and self._naming.count_heads(Ratings(), row):
                parts.append(parts[-1]._replace(rows=[row]))
            elif title and figures < 2:
                parts.append(_Part(f"{title[1].lower()}s", text, []))
            elif counts := census_counts(text):
                self.census |= counts
            elif not _BOARD.match(text):
                with self._faults_of(row):
                    if not add_coverage(text, self.coverage):
                        parts[-1].rows.append(row)
        return parts

    def grid(self, part: _Part) -> Grid:
        """Returns a part as a table, less the lines that are no rows of it."""
        heads = next((r for r in part.rows if r.cells[1:] and not count_figures(r.cells)), None)
        typed = [row.cells[0] for row in part.rows if len(row.cells) == 1]
        spaced = Counter(len(re.split(" {2,}", text)) for text in typed if "  " in text)
        width = max(spaced, key=spaced.__getitem__, default=0)
        width = len(heads.cells) if heads else width
        rows: list[Row] = []
        for row in part.rows:
            text, figures = " ".join(row.cells).strip(), count_figures(row.cells)
            cells = (
                typed_cells(text, width, has_heads=bool(heads))
                if len(row.cells) == 1 and figures
                else row.cells
            )
            is_typed_row = figures and (_looks_like_row(text) or len(cells) == width)
            if len(row.cells) > 1 and (figures or not rows or re.search("[0-9]", text)):
                rows.append(row)
            elif is_typed_row and len(cells) > 1:
                self._typed.add(row.line)
                rows.append(Row(row.line, cells))
            else:
                self.unused.append(Remark(row.line, " ".join(text.split())))
        games = _GAMES_EACH.search(part.title) if part.table == "positions" else None
        return self._naming.find(Ratings(int(games[1]) if games else None), rows)

    def read(self, table: str, grid: Grid) -> None:
        table = "positions" if "Position" in grid.roles else table
        self.leave(grid.above)
        width = len(grid.heads.cells) or mode(len(row.cells) for row in grid.rows)
        is_as_printed = not grid.heads.cells and not grid.answer.roles
        for row in grid.rows:
            with self._faults_of(row):
                is_full = is_as_printed or row.line in self._typed
                if len(row.cells) != width and (
                    is_full or len(row.cells) > len(grid.heads.cells) > 0
                ):
                    raise ValueError(_ROW_AT_FAULT)
                self._add(table, FoundRow(row.line, read_row(row, grid)), grid)

    def leave(self, rows: Sequence[Row]) -> None:
        self.unused += (Remark(row.line, " ".join(row.cells)) for row in rows if row.cells)

    @contextmanager
    def _faults_of(self, row: Row) -> Iterator[None]:
        try:
            yield
        except ValueError as fault:
            self.problems.append(error("bad-value", Place(self._file, row.line), str(fault)))

    def _add(self, table: str, row: FoundRow, grid: Grid) -> None:
        rows, keys = self.tables[table], row.keys
        if rows and self._last_table != table:
            message = f"A second table of {table} starts here. Import one list at a time."
            raise refusal("bad-value", message, Place(self._file, row.line))
        if table == "positions" and keys["name"].isupper() and len(keys["name"]) > 3:
            keys["name"] = keys["name"].title()
        if isinstance(grid.kind, Ratings) and grid.kind.games_each:
            keys.setdefault("games", grid.kind.games_each)
        if "points" in keys and not keys.get("games"):
            raise ValueError("This row has points but no games. Give them, or ignore the points.")
        rows.append(row)
        self._last_table = table


def _looks_like_row(text: str) -> bool:
    """Whether a short line has a decimal at one end, or a figure there and digits elsewhere."""
    words = text.split()
    has_decimal = any(re.fullmatch(r"[-−+]?[0-9]+\.[0-9]+", word) for word in (words[0], words[-1]))
    with_digits = [word for word in words if re.search("[0-9]", word)]
    is_edged = any(count_figures([word]) for word in (words[0], words[-1]))
    is_date = re.search(r"\b[0-9]{1,2},? (?:[A-Z][a-z]+ )?[0-9]{4}$", text) and len(words) <= 3
    return len(words) <= 10 and (has_decimal or len(with_digits) >= 2) and is_edged and not is_date


def read_reprint(data: bytes, file: str, naming: Naming) -> FoundReprint:
    """Returns the list that a paste or a spreadsheet holds. Refuses if any row is at fault."""
    found = FoundReprint(file, naming)
    sheets, _ = visible_and_hidden(table_sheets(data, file))
    grids = [(part.table, found.grid(part)) for sheet in sheets for part in found.parts(sheet)]
    most = max((len(grid.rows) for _, grid in grids), default=0)
    is_any_read = any(grid.is_enough and grid.rows for _, grid in grids)
    for table, grid in grids:
        # A page's menus and dates may look like small tables.
        is_stray = not grid.is_enough and len(grid.rows) < (2 if is_any_read else most)
        if grid.rows and not is_stray:
            found.read(table, naming.take(grid, file))
        else:
            found.leave([*grid.above, grid.heads, *grid.rows])
    naming.require_chosen_columns()
    found.problems += naming.questions(file)
    found.unused.sort()
    errors = [problem for problem in found.problems if problem.is_error]
    for rows in found.tables.values():
        errors += _repeated(rows, file)
        _pad_ratings(rows)
    if errors:
        raise Refusal(*sorted(errors, key=lambda problem: problem.line))
    if not any(found.tables.values()):
        message = (
            "No table of ratings was found here. Give it a line of heads, such as Name, Rating, "
            "Games, Year, or else Name, Games, Points."
        )
        raise refusal("nothing-found", message, Place(file))
    return found


def _repeated(rows: Sequence[FoundRow], file: str) -> Iterator[Problem]:
    first_lines: dict[str, int] = {}
    for line, keys in rows:
        name = fold(keys["name"])
        if name in first_lines:
            message = f"{keys['name']} already has a row, on line {first_lines[name]}. Keep one."
            yield error("repeated-key", Place(file, line), message)
        first_lines.setdefault(name, line)


def _pad_ratings(rows: Sequence[FoundRow]) -> None:
    """Gives back the noughts that a spreadsheet drops, as from 4.20."""
    rated = [row.keys for row in rows if "rating" in row.keys]
    places = max((places_of(keys["rating"]) for keys in rated), default=0)
    for keys in rated:
        keys["rating"] = round(keys["rating"], places)
