"""The active players in order, kept up from one issue to the next.

Sorting everyone afresh for each issue would take time as the square of the archive's size.
"""

from bisect import bisect_left, insort
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from zinepress.rating.careers import Career, Step
from zinepress.rating.rows import Standing, order

SortedRow = tuple[tuple[Any, ...], Standing]
"""A row, after the key that it sorts by."""


class ActivePlayers(NamedTuple):
    listed: list[SortedRow]
    too_few: list[SortedRow]
    """Those with too few games to be ranked."""
    recorded: int
    """How many players have a result, active or not."""


class Ranking:
    def __init__(self, min_games: int, opening: Mapping[str, Career]) -> None:
        """`opening` are the careers that the list starts with."""
        self._opening = opening
        self._min_games = min_games
        self._steps_applied = self._active_since = 0
        self._rows: dict[str, Standing] = {}
        self._listed: list[SortedRow] = []
        self._too_few: list[SortedRow] = []

    def after(self, steps: Sequence[Step], active_since: int) -> ActivePlayers:
        """Returns the active players after some steps.

        It is quick when asked for the steps of the last time and a few more.
        """
        if len(steps) < self._steps_applied:
            self._steps_applied, self._rows, self._listed, self._too_few = 0, {}, [], []
        if active_since != self._active_since:
            self._active_since = active_since
            for group in (self._listed, self._too_few):
                group[:] = [entry for entry in group if self._group_of(entry[1]) is group]
        changed: dict[str, Career | None] = {} if self._steps_applied else dict(self._opening)
        for step in steps[self._steps_applied :]:
            changed.update(step.careers)
        for name, career in changed.items():
            if name in self._rows:
                self._remove(self._rows.pop(name))
            if career:
                self._rows[name] = career.row
                self._insert(career.row)
        self._steps_applied = len(steps)
        return ActivePlayers(self._listed.copy(), self._too_few.copy(), len(self._rows))

    def _group_of(self, row: Standing) -> list[SortedRow] | None:
        if (row.last_year or 0) < self._active_since:
            return None
        return self._listed if row.games + row.standbys >= self._min_games else self._too_few

    def _remove(self, row: Standing) -> None:
        group = self._group_of(row)
        if group is not None:
            del group[bisect_left(group, (order(row), row))]

    def _insert(self, row: Standing) -> None:
        group = self._group_of(row)
        if group is not None:
            insort(group, (order(row), row))
