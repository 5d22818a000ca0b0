"""A back history: a sheet with a row for each game, or for each position."""

from collections.abc import Iterator, Sequence

from zinepress.files.sheets import Row
from zinepress.importers.columns import Columns
from zinepress.importers.dates import Dates
from zinepress.importers.history_game import HistoryGame
from zinepress.importers.history_result import Cells
from zinepress.importers.known import Known
from zinepress.importers.records import FoundInFile, Remark
from zinepress.importers.report.charts import MOST_ROWS
from zinepress.importers.report.headings import NUMBER
from zinepress.importers.report.labels import is_tally

_ROWS_ABOVE_THE_HEADS = 20


def read_history(rows: Sequence[Row], known: Known) -> FoundInFile | None:
    for n, row in enumerate(rows[:_ROWS_ABOVE_THE_HEADS]):
        columns = Columns.of(row.cells, known)
        if columns.are_a_history and not _runs_on(row, rows[n + 1 : n + 2], known):
            in_file = _History(columns, rows[n + 1 :], known).read(row)
            in_file.unused += (Remark(above.line, _text(above)) for above in rows[:n])
            return in_file if in_file.entries else None
    return None


def _runs_on(heads: Row, below: Sequence[Row], known: Known) -> bool:
    """Heads that are merged over two rows stand in both, and the lower row says more."""
    return any(
        row.cells[0] == heads.cells[0] and Columns.of(row.cells, known).are_a_history
        for row in below
    )


def _text(row: Row) -> str:
    return "\t".join(row.cells)


class _History:
    def __init__(self, columns: Columns, rows: Sequence[Row], known: Known) -> None:
        self.columns, self.rows, self.known = columns, rows, known
        self.in_file = FoundInFile()
        dated = [n for name, n in columns.named.items() if name.endswith("_date")]
        self.dates = Dates(row.cell(n) for row in rows for n in dated)

    def read(self, heads: Row) -> FoundInFile:
        if self.columns.unknown:
            self.in_file.unused.append(
                Remark(heads.line, f"Columns: {', '.join(self.columns.unknown)}")
            )
        for rows in self._games(heads):
            game = HistoryGame(rows, self.columns, self.dates, self.known)
            self.in_file.entries += game.entries()
            for designator, name in game.variants.items():
                self.in_file.variants.setdefault(designator, name)
        return self.in_file

    def _games(self, heads: Row) -> Iterator[list[tuple[Row, Cells]]]:
        """Yields each game's rows. One that names no game belongs to the one above."""
        games: list[list[tuple[Row, Cells]]] = []
        by_name: dict[str, list[tuple[Row, Cells]]] = {}
        named = self.columns.named.items()
        by_position = "power" in self.columns.named
        for row in self.rows:
            cells = {name: " ".join(row.cell(n).split()) for name, n in named if row.cell(n)}
            name = cells.get("number") or cells.get("game") or cells.get("nickname", "")
            for head in cells.keys() & {"result", "winners", "drawers", "ended"}:
                if not cells[head].strip("-–—"):
                    del cells[head]
            if row.cells == heads.cells:
                continue
            if any(row.cells[len(heads.cells) :]) or _is_no_game(row, cells, name, by_position):
                self.in_file.unused.append(Remark(row.line, _text(row)))
                if not any(row.cells[len(heads.cells) :]) or not cells:
                    continue
            game_above = games[-1] if games else None
            game = by_name.get(name) if name else game_above
            if game is None or not by_position or _starts_afresh(game, cells):
                game = []
                games.append(game)
                by_name[name] = game
            game.append((row, cells))
        yield from games


def _is_no_game(row: Row, cells: Cells, name: str, by_position: bool) -> bool:
    if is_tally(cells.get("power") or next(filter(None, row.cells))):
        return True
    is_alone = sum(map(bool, row.cells)) == 1 and not NUMBER.fullmatch(name)
    return is_alone or (by_position and not name and "power" not in cells)


def _starts_afresh(game: list[tuple[Row, Cells]], cells: Cells) -> bool:
    """Whether a row begins another game, since this one has its power already.

    Unnumbered games may share a name, or have none, but a game has each power once.
    """
    is_numbered = "number" in game[0][1] and "number" in cells
    if is_numbered or _is_a_standby(cells, game[-1][1]):
        return False
    return any(each.get("power") == cells.get("power") for _, each in game[-MOST_ROWS:])


def _is_a_standby(cells: Cells, above: Cells) -> bool:
    """His row repeats the game and the power from the row above, as merged cells do."""
    is_named = bool(cells.keys() & {"game", "nickname"})
    differing = {head for head in cells if cells[head] != above.get(head, cells[head])}
    return is_named and "players" in differing and differing <= {"players", "result", "note"}
