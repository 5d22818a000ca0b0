"""A back history: a sheet with a row for each game, or for each position."""

from collections.abc import Iterator
from itertools import groupby

from zinepress.files.grids import Grid
from zinepress.files.sheets import Row
from zinepress.importers.dates import Dates
from zinepress.importers.history_game import HistoryGame, key_of
from zinepress.importers.history_result import Cells
from zinepress.importers.known import Known
from zinepress.importers.records import FoundInFile, Remark
from zinepress.importers.report.charts import MOST_ROWS
from zinepress.importers.report.headings import NUMBER
from zinepress.importers.report.labels import is_tally
from zinepress.model.problems import Place, Refusal, error

_TWICE = (
    "{} is typed both here and on line {}. Give one of the games its right number or, if they "
    "are one game, take out one of them."
)
_Rows = list[tuple[Row, Cells]]


def read_history(grid: Grid, file: str, known: Known) -> FoundInFile:
    """Returns a table's games. Refuses if two of them have one number."""
    in_file = FoundInFile(unused=[_unused(row) for row in grid.above])
    dated = [n for role, n in grid.columns.items() if role in ("Date", "Start date")]
    dates = Dates(row.cell(n) for row in grid.rows for n in dated)
    games = _games(grid, in_file.unused)
    repeats = [
        error("number-twice", Place(file, again.line), _TWICE.format(number, first.line))
        for number, first, again in _numbers_typed_twice(games)
    ]
    if repeats:
        raise Refusal(*repeats)
    for rows in known.progress(games, "Reading the games"):
        game = HistoryGame(rows, grid, dates, known)
        in_file.entries += game.entries()
        for designator, name in game.variants.items():
            in_file.variants.setdefault(designator, name)
    return in_file


def _unused(row: Row) -> Remark:
    return Remark(row.line, "\t".join(row.cells))


def _games(grid: Grid, unused: list[Remark]) -> list[_Rows]:
    """Returns each game's rows. One that names no game belongs to the one above."""
    games: list[_Rows] = []
    by_name: dict[str, _Rows] = {}
    named = [(key_of(role), n) for role, n in grid.columns.items() if role in grid.kind.heads]
    by_position = "Power" in grid.roles
    for row in grid.rows:
        cells = {name: " ".join(row.cell(n).split()) for name, n in named if row.cell(n)}
        if "surname" in cells:
            cells["players"] = f"{cells.get('players', '')} {cells.pop('surname')}".strip()
        name = cells.get("number") or cells.get("game") or cells.get("nickname", "")
        for head in cells.keys() & {"result", "winners", "drawers", "ended"}:
            if not cells[head].strip("-–—"):
                del cells[head]
        if row.cells == grid.heads.cells:
            continue
        if _is_no_game(row, cells, name, by_position):
            unused.append(_unused(row))
            continue
        game = by_name.get(name) if name else games[-1] if games else None
        if game is None or not by_position or _starts_afresh(game, cells):
            game = by_name[name] = []
            games.append(game)
        game.append((row, cells))
    return games


def _numbers_typed_twice(games: list[_Rows]) -> Iterator[tuple[str, Row, Row]]:
    """A game may have one row for its start and one for its end, and a power one for a standby."""
    firsts: dict[tuple[str, bool], Row] = {}
    for rows in games:
        row, cells = rows[0]
        number = NUMBER.fullmatch(cells.get("number") or cells.get("game", ""))
        if not number:
            continue
        has_end = bool(cells.keys() & {"result", "winners", "drawers", "ended"})
        first = firsts.setdefault((number[0], has_end), row)
        runs = [next(run) for _, run in groupby(rows, lambda each: each[1].get("power"))]
        powers = [cells.get("power") for _, cells in runs]
        again = [run[0] for n, run in enumerate(runs) if powers[n] and powers[n] in powers[:n]]
        if first.cells != row.cells:
            yield number[0], first, row
        elif 2 * len(again) > len(set(powers)):
            yield number[0], row, again[0]


def _is_no_game(row: Row, cells: Cells, name: str, by_position: bool) -> bool:
    if is_tally(cells.get("power") or next(filter(None, row.cells))):
        return True
    is_alone = sum(map(bool, row.cells)) == 1 and not NUMBER.fullmatch(name)
    return is_alone or (by_position and not name and "power" not in cells)


def _starts_afresh(game: list[tuple[Row, Cells]], cells: Cells) -> bool:
    """Whether a row begins another game, since this one has its power already.

    Unnumbered games may share a name, or have none, but a game has each power once.
    """
    above = game[-1][1]
    is_alike = "number" in above or above.get("power") == cells.get("power")
    if ("number" in game[0][1] and "number" in cells and is_alike) or _is_a_standby(cells, above):
        return False
    return any(each.get("power") == cells.get("power") for _, each in game[-MOST_ROWS:])


def _is_a_standby(cells: Cells, above: Cells) -> bool:
    """His row repeats the game and the power from the row above, as merged cells do."""
    is_named = bool(cells.keys() & {"game", "nickname"})
    differing = {head for head in cells if cells[head] != above.get(head, cells[head])}
    return is_named and "players" in differing and differing <= {"players", "result", "note"}
