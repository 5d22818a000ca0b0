"""A list as it stood after an issue: order, boards, census and coverage."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property

from zinepress.model.rating_lists import Board, Census, RatingList
from zinepress.model.sections import IssueRef
from zinepress.rating.careers import Career, Scored, Step
from zinepress.rating.computed_list import ActivePlayers, ComputedList, SortedRow
from zinepress.rating.list_rows import Standing, order, ranked, rating_needed
from zinepress.rating.positions import ranked_positions
from zinepress.rating.system import Extent
from zinepress.rating.systems import SYSTEMS


def boards_of(settings: RatingList) -> tuple[Board, ...]:
    return SYSTEMS[settings.system].boards if settings.boards is None else settings.boards


class Standings:
    def __init__(self, computed_list: ComputedList, through: IssueRef | None = None) -> None:
        self.computed_list = computed_list
        self.steps = computed_list.through(through)
        self.boards = boards_of(computed_list.settings)
        self.seats = sum(board.size for board in self.boards)
        years = computed_list.system.years_active
        self.active_since = (
            max(0, self.steps[-1].date.year - years + 1) if years and self.steps else 0
        )
        """The first year whose results keep a player active."""

    @cached_property
    def careers(self) -> dict[str, Career]:
        latest: dict[str, Career | None] = dict(self.computed_list.opening)
        for step in self.steps:
            latest.update(step.careers)
        return {name: career for name, career in latest.items() if career}

    @cached_property
    def games(self) -> dict[str, Scored]:
        return _latest_games(self.steps)

    @property
    def tally(self) -> Counter[Extent]:
        return self.steps[-1].tally if self.steps else Counter()

    @cached_property
    def _active(self) -> ActivePlayers:
        return self.computed_list.ranking.after(self.steps, self.active_since)

    def top(self, count: int | None) -> list[Standing]:
        # One more, to tell whether the last is tied.
        rows = self._active.listed[: None if count is None else count + 1]
        return ranked((row for _, row in rows), self.boards)[:count]

    @cached_property
    def players(self) -> list[Standing]:
        rows = (career.row for career in self.careers.values())
        inactive = (
            r._replace(active=False) for r in rows if (r.last_year or 0) < self.active_since
        )
        return [
            *self.top(None),
            *(row for _, row in self._active.too_few),
            *sorted(inactive, key=order),
        ]

    @property
    def too_few(self) -> int:
        return len(self._active.too_few)

    @property
    def needed(self) -> Decimal | None:
        """The rating that earns a seat on a board, once every seat is taken."""
        return rating_needed(self.top(self.seats), self.boards)

    @cached_property
    def positions(self) -> list[Standing]:
        system = self.computed_list.system
        if not system.ranks_positions:
            return []
        return ranked_positions(self.games.values(), system.carried, system.places)

    @property
    def census(self) -> Census:
        listed, too_few, recorded = self._active
        unseated = listed[self.seats :], too_few
        one_or_higher = sum(
            bisect_right(rows, Decimal(-1), key=_negated_rating) for rows in unseated
        )
        above_zero = sum(bisect_left(rows, Decimal(0), key=_negated_rating) for rows in unseated)
        return Census(
            recorded=recorded,
            active=len(listed) + len(too_few),
            one_or_higher=one_or_higher,
            fractional=above_zero - one_or_higher,
            zero=sum(map(len, unseated)) - above_zero,
            inactive=recorded - len(listed) - len(too_few),
        )

    def coverage(self, since: IssueRef | None = None) -> Iterator[tuple[Step, list[Scored]]]:
        """Yields each issue's step with its games, or only those added or corrected since one."""
        games = _latest_games(self.steps[len(self.computed_list.through(since)) if since else 0 :])
        by_issue: dict[IssueRef, list[Scored]] = defaultdict(list)
        endings = ((s.game.ending, s) for s in games.values() if s.game.ending)
        for ending, scored in sorted(endings, key=lambda pair: pair[0].order):
            by_issue[ending.issue].append(scored)
        return ((self.computed_list.through(ref)[-1], scored) for ref, scored in by_issue.items())


def _latest_games(steps: Iterable[Step]) -> dict[str, Scored]:
    latest = {key: scored for step in steps for key, scored in step.games.items()}
    return {key: scored for key, scored in latest.items() if scored}


def _negated_rating(entry: SortedRow) -> Decimal:
    return -entry[1].rating
