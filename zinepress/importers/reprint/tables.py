"""Reading a whole paste or spreadsheet into a table of players and one of positions."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from zinepress.files.encoding import decode
from zinepress.files.sheets import Row, Sheet, read_delimited, read_sheets
from zinepress.files.workbooks import is_workbook
from zinepress.importers.records import Remark
from zinepress.importers.reprint.remarks import add_coverage, census_counts
from zinepress.importers.reprint.rows import RowKeys, count_figures, heads_of, places_of, read_row
from zinepress.model.names import fold
from zinepress.model.problems import Place, Problem, Refusal, error, refusal, warning

_TITLE = re.compile(r"\W*(?:the )?(player|position)(?:s| rank\w*| rating\w*| standings)\b", re.I)
_GAMES_EACH = re.compile(r"after ([0-9]{1,6}) (?:completed |finished )?games?", re.I)
_BOARD = re.compile(r"\W*board \w+:", re.I)
_BETWEEN_CELLS = re.compile(r'[;|]|,"|[^0-9\s], ?[0-9]|[0-9], ?[^0-9\s]|[a-z],[A-Za-z]')
_ROW_AT_FAULT = (
    "This looks like a row of the table, but its figures do not fit. Mend it, take it out, or put "
    "a line of heads above the table, such as: Name, Rating, Games, Year."
)


class FoundRow(NamedTuple):
    line: int
    keys: RowKeys


class FoundReprint:
    def __init__(self, file: str) -> None:
        self.tables: dict[str, list[FoundRow]] = {"players": [], "positions": []}
        self.census: dict[str, int] = {}
        self.coverage: list[dict[str, Any]] = []
        self.unused: list[Remark] = []
        self.problems: list[Problem] = []
        self._file = file
        self._table = "players"
        self._heads: Sequence[str] = ()
        self._games_each: int | None = None
        self._last_table = ""

    def read_sheet(self, sheet: Sheet) -> None:
        """Adds what a sheet holds. Its name may say that it is the positions'."""
        self.problems += sheet.encoding_warnings
        self._begin("positions" if "position" in sheet.name.lower() else "players", sheet.name)
        for row in sheet.rows:
            try:
                self._read(row)
            except ValueError as fault:
                self.problems.append(error("bad-value", Place(self._file, row.line), str(fault)))

    def _begin(self, table: str, title: str) -> None:
        games = _GAMES_EACH.search(title)
        self._table, self._heads = table, ()
        self._games_each = int(games[1]) if games else None

    def _read(self, row: Row) -> None:
        text = " ".join(" ".join(row.cells).split())
        heads, title, counts = heads_of(row.cells), _TITLE.match(text), census_counts(text)
        if heads:
            self._read_heads(row, heads)
        elif title and count_figures(row.cells) < 2:
            self._begin(f"{title[1].lower()}s", text)
        elif counts:
            self.census |= counts
        elif not _BOARD.match(text) and not add_coverage(text, self.coverage):
            keys = read_row(row.cells, self._heads)
            if keys:
                self._add(FoundRow(row.line, keys))
            elif _looks_like_row(text):
                raise ValueError(_ROW_AT_FAULT)
            else:
                self.unused.append(Remark(row.line, text))

    def _read_heads(self, row: Row, heads: list[str]) -> None:
        known = [head for head in heads if head not in ("", "rank")]
        if len(set(known)) < len(known):
            raise ValueError("Two of these columns hold the same thing. Take one of them out.")
        self._heads = heads
        if "position" in heads:
            self._table = "positions"
        for head, cell in zip(heads, row.cells, strict=False):
            if cell and not head:
                message = f"The column {cell} was not used."
                self.problems.append(warning("import", Place(self._file, row.line), message))

    def _add(self, row: FoundRow) -> None:
        rows, keys = self.tables[self._table], row.keys
        if rows and self._last_table != self._table:
            message = f"A second table of {self._table} starts here. Import one list at a time."
            raise refusal("bad-value", message, Place(self._file, row.line))
        if self._table == "positions" and keys["name"].isupper() and len(keys["name"]) > 3:
            keys["name"] = keys["name"].title()
        if self._games_each and self._table == "positions":
            keys.setdefault("games", self._games_each)
        if "points" in keys and not keys.get("games"):
            raise ValueError(
                "This row has points but no games. Add a column of games or, above a table of "
                "positions, a line such as: Positions after 5 games."
            )
        rows.append(row)
        self._last_table = self._table


def _looks_like_row(text: str) -> bool:
    """Whether a short line has a decimal at one end, or a figure there and digits elsewhere."""
    words = text.split()
    has_decimal = any(re.fullmatch(r"[0-9]+\.[0-9]+", word) for word in (words[0], words[-1]))
    with_digits = [word for word in words if re.search("[0-9]", word)]
    is_edged = any(count_figures([word]) for word in (words[0], words[-1]))
    is_date = re.search(r"\b[0-9]{1,2},? (?:[A-Z][a-z]+ )?[0-9]{4}$", text) and len(words) <= 3
    return len(words) <= 10 and (has_decimal or len(with_digits) >= 2) and is_edged and not is_date


def read_reprint(data: bytes, file: str) -> FoundReprint:
    found = FoundReprint(file)
    for sheet in read_sheets(data, file) if is_workbook(data) else [_text_sheet(data, file)]:
        found.read_sheet(sheet)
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


def _text_sheet(data: bytes, file: str) -> Sheet:
    """Returns the cells of a spreadsheet's text or, for a table lined up by spaces, its lines."""
    saved = decode(data, file)
    lines = enumerate(saved.text.split("\n"), 1)
    rows = tuple(Row(n, (line.strip(),)) for n, line in lines if line.strip())
    # A comma in a name or a figure does not make cells, but a tab or several like marks do.
    if "\t" in saved.text:
        rows = read_delimited(f"sep=\t\n{saved.text}", file).rows
        rows = tuple(row._replace(line=row.line - 1) for row in rows)
    elif 2 * sum(bool(_BETWEEN_CELLS.search(row.cells[0])) for row in rows) > len(rows):
        rows = read_delimited(saved.text, file).rows
    return Sheet("", rows, encoding_warnings=saved.warnings)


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
