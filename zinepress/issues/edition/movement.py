"""How the players of a rating list have moved since it was last printed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from zinepress.issues.edition.blocks import Note, Phrase, Placing, joined
from zinepress.issues.edition.words import player
from zinepress.rating.list_rows import Standing, ranked
from zinepress.rating.standings import Standings


class LastList(NamedTuple):
    printed: Mapping[str, Placing]
    unprinted: Mapping[str, Placing]
    """Those who stood below the last row printed, and so are not new."""

    def placing_of(self, name: str) -> Placing | None:
        return self.printed.get(name) or self.unprinted.get(name)


def placing(row: Standing) -> Placing:
    return Placing(row.name, row.rank or 0, row.board or "")


def opening_list(standings: Standings) -> LastList:
    rows = ranked((c.row for c in standings.computed_list.opening.values()), standings.boards)
    return LastList({row.name: placing(row) for row in rows}, {})


def row_limit(standings: Standings, top: int | None) -> int | None:
    """Returns the most rows that a list prints, or None if it prints everyone ranked."""
    if top is None:
        return standings.seats or None
    return top


def movement_of(row: Standing, last: LastList) -> str:
    before = last.placing_of(row.name)
    if before is None or row.rank is None:
        return "new"
    gain = before.rank - row.rank
    if gain == 0:
        return "same"
    return f"up {gain}" if gain > 0 else f"down {-gain}"


def board_changes(rows: Sequence[Standing], last: LastList) -> Iterator[Note]:
    leavers: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        before = last.placing_of(row.name)
        if before and before.board not in ("", row.board):
            leavers[before.board].append(row.name)
    groups = [joined([_linked(names), f" from {board}"]) for board, names in leavers.items()]
    if groups:
        yield Note(joined(["Changed boards: ", joined(groups, "; ")]), "key")


def departures(
    standings: Standings, rows: Sequence[Standing], top: int | None, last: LastList
) -> Iterator[Note]:
    """Yields the notes on those who were printed last time and are not among `rows`.

    A player whom a shorter list merely has no room for has not moved, and is not mentioned.
    """
    shown = {row.name for row in rows}
    missing = [name for name in last.printed if name not in shown]
    if not missing:
        return
    on_list = {row.name for row in standings.top(None)}
    had_room = set(list(last.printed)[: row_limit(standings, top)])
    overtaken = [name for name in missing if name in on_list and name in had_room]
    if top is None:
        gone = [name for name in missing if name in had_room or name not in on_list]
    else:
        gone = [name for name in missing if name not in on_list]
        if overtaken:
            yield _naming(f"Out of the top {top}: ", overtaken)
    if gone:
        yield _naming("Gone since last time: ", gone)


def _naming(opening: str, names: Sequence[str]) -> Note:
    return Note(joined([opening, _linked(names)]), "key")


def _linked(names: Sequence[str]) -> Phrase:
    return joined(map(player, names), ", ")
