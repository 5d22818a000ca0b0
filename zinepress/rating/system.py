"""The one interface that every rating system stands behind."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, Literal, NamedTuple

from zinepress.model.entries import Result
from zinepress.model.problems import Problem, error
from zinepress.model.rating_lists import FOR_EVER, Board, Census, RatingList, ReprintRow
from zinepress.model.sections import IssueRef
from zinepress.rating.figures import total
from zinepress.register.games import Ending, Game, Seat


class Carried(NamedTuple):
    """A reprint's rows under the names that the register publishes, and the games behind them."""

    source: str
    players: Mapping[str, ReprintRow]
    positions: Mapping[str, ReprintRow]
    census: Census | None
    through: IssueRef | None
    """The last issue whose games the reprint holds."""
    earlier_issues: frozenset[IssueRef]
    """The issues before that one, at which the list had not begun."""
    numbers: frozenset[str]
    """The games that the reprint says it rated, by year and letters."""

    def holds(self, game: Game) -> bool:
        assert game.ending
        issue = game.ending.issue
        return issue == self.through or issue in self.earlier_issues or game.id in self.numbers


ZERO = Fraction(0)
AVERAGE_PLACES = 3
"""The places of a reprint's averages."""
Extent = Literal["in full", "in part", "no"]


class Award(NamedTuple):
    game: Game
    seat: Seat
    player: str | None
    points: Fraction | None
    """None is no result, which differs from 0 in not counting as a game."""
    reason: str
    rule: str = ""
    standby: bool = False
    win: bool = False
    in_doubt: bool = False
    """The report lacks what it takes to rate him, so the game is rated in part."""


class Scoring(NamedTuple):
    awards: tuple[Award, ...] = ()
    positions: Mapping[str, Fraction] = {}
    """What each position earned, whoever got it."""
    workings: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()
    unrated: str = ""

    @property
    def extent(self) -> Extent:
        if self.unrated:
            return "no"
        in_part = any(award.in_doubt or award.player is None for award in self.awards)
        return "in part" if in_part else "in full"

    @property
    def results(self) -> Iterator[tuple[str, Award]]:
        return ((a.player, a) for a in self.awards if a.player and a.points is not None)


class CarriedPoints(NamedTuple):
    """Points that a sum takes from a reprint, and not from a game on this desk."""

    points: Fraction
    reason: str
    standby: bool = False
    is_derived: bool = False
    """They were worked back from the printed rating, and are not themselves in print."""


class Term(NamedTuple):
    """Results that enter a sum with the same weight."""

    awards: Sequence[Award]
    weight: str
    rule: str
    value: Fraction
    carried: Sequence[CarriedPoints] = ()
    """They are older than the awards."""


class Sum(NamedTuple):
    title: str
    terms: tuple[Term, ...]
    value: Fraction
    step: str = ""
    """How the terms' total becomes the value."""


class Rating(NamedTuple):
    value: Fraction
    sums: tuple[Sum, ...]
    verdict: str = ""
    """How the value comes from the sums, if there are several."""
    estimated: bool = False
    """It rests on a guess at the results behind a reprinted rating."""


class Unrated(Exception):
    """A game lacks what the system needs. The message is the reason, as the list prints it."""


class System(ABC):
    title: ClassVar[str]
    decimals: ClassVar[int] = 2
    """The places of a rating, unless the list says otherwise."""
    point_decimals: ClassVar[int] = 2
    boards: ClassVar[tuple[Board, ...]] = ()
    active_years: ClassVar[int | None] = None
    own_settings: ClassVar[tuple[str, ...]] = ()
    """The keys of a list that this system reads, beyond those that every list has."""
    carries_state: ClassVar[bool] = False
    """Whether a game's points depend on the games before it."""
    ranks_positions: ClassVar[bool] = False
    averages: bool = False
    """Whether the list prints each player's total points beside his rating."""
    can_continue: bool = False
    """Whether a list may start from a reprint. Such a system gives `row_problems` and `rate_on`."""
    carried: Carried | None = None
    """What the list starts from, if it continues a reprint."""

    def __init__(self, settings: RatingList) -> None:
        self.settings = settings
        self.places = self.decimals if settings.decimals is None else settings.decimals

    @property
    def years_active(self) -> int | None:
        years = self.settings.active_years or self.active_years
        return None if years == FOR_EVER else years

    def carried_row(self, name: str | None) -> ReprintRow | None:
        return self.carried.players.get(name) if self.carried and name else None

    @abstractmethod
    def score(self, game: Game, ending: Ending, result: Result, careers: "Careers") -> Scoring:
        """Scores a game that was played to a result, or raises Unrated."""

    @abstractmethod
    def rate(self, results: Sequence[Award]) -> Rating:
        """Rates a player from his results, oldest first. There is at least one."""

    def rules(self) -> dict[str, str]:
        """Returns the rules in words, each under the letter that awards cite, or else a word."""
        return {}

    def row_problems(self, row: ReprintRow) -> Iterator[Problem]:
        raise NotImplementedError

    def rate_on(self, row: ReprintRow, results: Sequence[Award]) -> Rating:
        """Rates a player from his row in a reprint and his results since, which may be none."""
        raise NotImplementedError


Careers = Mapping[str, Sequence[Award]]


class PointsSystem(System):
    own_settings: ClassVar[tuple[str, ...]] = ("decimals", "rank_by")
    rank_by: ClassVar[str]

    def __init__(self, settings: RatingList) -> None:
        super().__init__(settings)
        self.averages = (settings.rank_by or self.rank_by) == "average"
        # Adding to the printed points is right only where a rating is their total or average.
        system = type(self)
        self.can_continue = (
            system.rate is PointsSystem.rate or system.rate_on is not PointsSystem.rate_on
        )
        if settings.start_from and self.averages and settings.decimals is None:
            self.places = max(self.places, AVERAGE_PLACES)

    @abstractmethod
    def points(self, seat: Seat, ending: Ending, result: Result) -> tuple[Fraction, str]:
        """Returns what a position earned, and why."""

    def score(self, game: Game, ending: Ending, result: Result, careers: Careers) -> Scoring:
        awards: list[Award] = []
        positions = {}
        for seat in ending.seats:
            points, reason = self.points(seat, ending, result)
            positions[seat.power] = points
            won = seat.in_result and result.is_win
            awards += self.share(Award(game, seat, None, points, reason, win=won))
        return Scoring(tuple(awards), positions)

    def share(self, earned: Award) -> Iterator[Award]:
        """Yields each player's award: the points to the finisher, and 0 to a starter who left."""
        for n, stint in enumerate(earned.seat.stints):
            award = earned._replace(player=stint.name, standby=n > 0)
            if stint.reason is None:
                yield award
            else:
                yield award._replace(points=None if n else ZERO, reason="did not finish", win=False)

    def rate(self, results: Sequence[Award]) -> Rating:
        return self._added(results, (), len(results))

    def rules(self) -> dict[str, str]:
        divided = ", divided by the number of his results" if self.averages else ""
        return {
            "Players": "Whoever finished a position gets its points. A starter who left gets 0, "
            "which counts as a game, and a standby who left has no result.",
            "Rating": f"A player's rating is the total of his points{divided}.",
        }

    def row_problems(self, row: ReprintRow) -> Iterator[Problem]:
        return lacking(row, self.settings, "points")

    def rate_on(self, row: ReprintRow, results: Sequence[Award]) -> Rating:
        printed = CarriedPoints(Fraction(row.points or 0), "points as printed")
        return self._added(results, (printed,), row.games + row.standbys + len(results))

    def _added(
        self, results: Sequence[Award], carried: Sequence[CarriedPoints], games: int
    ) -> Rating:
        points = total([*(a.points or ZERO for a in results), *(c.points for c in carried)])
        value = points / games if self.averages else points
        step = f"divided by {games}" if self.averages else ""
        term = Term(results, "1", "", points, carried)
        return Rating(value, (Sum("All games", (term,), value, step),))


def lacking(row: ReprintRow, settings: RatingList, *keys: str) -> Iterator[Problem]:
    missing = " and ".join(f"{key}:" for key in keys if key not in row.place.keys)
    if missing:
        message = (
            f"{row.name} has no {missing}, which the list {settings.name} needs to go on from "
            "this row. Take it from the printed table."
        )
        yield error("missing-key", row.place, message)


def final_centres(seat: Seat) -> int:
    if seat.final is None:
        raise Unrated(f"{seat.power}'s final centres are not known")
    return seat.final
