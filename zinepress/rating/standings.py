"""A list as it stood after an issue: order, boards, census and coverage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple

from zinepress.model.lists import Board, Census, RatingList
from zinepress.model.names import by_surname
from zinepress.model.sections import IssueRef
from zinepress.rating.figures import to_places, total
from zinepress.rating.history import Career, History, Scored, Step
from zinepress.rating.systems import SYSTEMS


class Standing(NamedTuple):
    """A row of a list, whether computed or reprinted."""

    name: str
    rating: Decimal
    wins: int = 0
    games: int = 0
    standbys: int = 0
    last_year: int | None = None
    points: Decimal | None = None
    """The total, where the rating is an average."""
    remainder: Fraction | int = 0
    """What rounding took off the rating, which still tells in the order."""
    active: bool = True
    rank: int | None = None
    """Equal ratings share the rank of the first of them."""
    tied: bool = False
    board: str | None = None


def in_order(rows: Iterable[Standing]) -> list[Standing]:
    """By rating, then more wins, more games started, and surname."""
    return sorted(
        rows, key=lambda r: (-r.rating, -r.remainder, -r.wins, -r.games, by_surname(r.name))
    )


def ranked(rows: Iterable[Standing], boards: Sequence[Board] = ()) -> list[Standing]:
    rows = in_order(rows)
    seats = chain(*(repeat(board.name, board.size) for board in boards), repeat(None))
    ranks: dict[Decimal, list[int]] = defaultdict(list)
    for place, row in enumerate(rows, 1):
        ranks[row.rating].append(place)
    return [
        row._replace(rank=ranks[row.rating][0], tied=len(ranks[row.rating]) > 1, board=board)
        for row, board in zip(rows, seats, strict=False)
    ]


def boards_of(settings: RatingList) -> tuple[Board, ...]:
    return SYSTEMS[settings.system].boards if settings.boards is None else settings.boards


def averaged(name: str, points: Fraction, games: int, places: int) -> Standing:
    average = points / games
    rating, shown = to_places(average, places), to_places(points, 2)
    return Standing(name, rating, games=games, points=shown, remainder=average - Fraction(rating))


@dataclass(frozen=True)
class Standings:
    history: History
    through: IssueRef | None = None
    """None covers every issue."""

    @cached_property
    def steps(self) -> list[Step]:
        return self.history.through(self.through)

    @cached_property
    def careers(self) -> dict[str, Career]:
        latest = {name: career for step in self.steps for name, career in step.careers.items()}
        return {name: career for name, career in latest.items() if career}

    @cached_property
    def games(self) -> dict[str, Scored]:
        latest = {key: scored for step in self.steps for key, scored in step.games.items()}
        return {key: scored for key, scored in latest.items() if scored}

    @property
    def boards(self) -> tuple[Board, ...]:
        return boards_of(self.history.settings)

    @cached_property
    def active_since(self) -> int | None:
        """The first year whose results keep a player active."""
        years = self.history.settings.active_years or self.history.system.active_years
        since = self.steps[-1].date.year - years + 1 if years and self.steps else 0
        return since if since > 0 else None

    @cached_property
    def players(self) -> list[Standing]:
        """The ranked, then those with too few games, then the inactive."""
        listed, too_few, inactive = [], [], []
        for career in self.careers.values():
            row = self._row(career)
            if not row.active:
                inactive.append(row)
            elif len(career.results) < self.history.settings.min_games:
                too_few.append(row)
            else:
                listed.append(row)
        return [*ranked(listed, self.boards), *in_order(too_few), *in_order(inactive)]

    def _row(self, career: Career) -> Standing:
        system, value, year = self.history.system, career.rating.value, career.last_year
        rounded = 10**system.places % value.denominator
        return Standing(
            career.name,
            career.figure,
            career.wins,
            career.games,
            career.standbys,
            year,
            points=to_places(career.points, system.point_decimals) if system.averages else None,
            remainder=value - Fraction(career.figure) if rounded else 0,
            active=year >= (self.active_since or 0),
        )

    @cached_property
    def positions(self) -> list[Standing]:
        """Each power by its average, for the systems that rank them."""
        system = self.history.system
        earned: dict[str, list[Fraction]] = defaultdict(list)
        for _, scoring in self.games.values() if system.ranks_positions else ():
            for power, points in scoring.positions.items():
                earned[power].append(points)
        return ranked(
            averaged(p, total(all_), len(all_), system.places) for p, all_ in earned.items()
        )

    @cached_property
    def census(self) -> Census:
        active = [row for row in self.players if row.active]
        unseated = [row.rating for row in active if row.board is None]
        return Census(
            recorded=len(self.players),
            active=len(active),
            one_or_higher=sum(rating >= 1 for rating in unseated),
            fractional=sum(0 < rating < 1 for rating in unseated),
            zero=sum(rating <= 0 for rating in unseated),
            inactive=len(self.players) - len(active),
        )

    def coverage(self) -> Iterator[tuple[Step, list[Scored]]]:
        """The games that each issue brought to the list."""
        by_issue: dict[IssueRef, list[Scored]] = defaultdict(list)
        endings = ((s.game.ending, s) for s in self.games.values() if s.game.ending)
        for ending, scored in sorted(endings, key=lambda pair: pair[0].order):
            by_issue[ending.issue].append(scored)
        return ((step, by_issue[step.ref]) for step in self.steps if step.ref in by_issue)


def rating_needed(rows: Sequence[Standing], boards: Sequence[Board]) -> Decimal | None:
    """The rating of the last player on the last board, once every seat is taken."""
    seated = [row for row in rows if row.board]
    full = seated and len(seated) == sum(board.size for board in boards)
    return seated[-1].rating if full else None
