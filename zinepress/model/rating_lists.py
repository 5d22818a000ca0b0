"""The settings of a rating list, and tables reprinted from elsewhere."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from zinepress.model.entries import Record
from zinepress.model.numbers import MillerNumber
from zinepress.model.sections import IssueRef

FOR_EVER = 9999
"""The last year of an open span, and the `active_years` of a list where nobody lapses."""


class Board(Record, frozen=True, kw_only=True):
    name: str
    size: int


class GameChoice(Record, frozen=True, kw_only=True):
    """Which games a list covers. Whatever is left out does not narrow the choice."""

    variants: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    gunboat: bool | None = None
    years: range | None = None


class StartFrom(Record, frozen=True, kw_only=True):
    """The reprint that a list continues, and the last issue whose games it already holds."""

    reprint: str
    through: IssueRef | None = None
    holds_no_games: bool = False


Through = IssueRef | Literal["none"]


def parse_through(text: str) -> Through:
    """Reads the last issue whose games a printed list holds, or the word none."""
    return "none" if text.lower() == "none" else IssueRef.parse(text)


class RatingList(Record, frozen=True, kw_only=True):
    """None stands for the system's own default."""

    name: str = ""
    system: str
    title: str = ""
    start_from: StartFrom | None = None
    boards: tuple[Board, ...] | None = None
    games: GameChoice = GameChoice()
    active_years: int | None = None
    min_games: int = 0
    decimals: int | None = None
    count_left_as_dropped: bool = False
    count_concession_as_win: bool = True
    rank_by: str | None = None
    variant_weights: Mapping[str, Decimal] = {}
    gunboat_weight: Decimal = Decimal(1)


class PrintedResult(NamedTuple):
    points: Decimal
    standby: bool = False


class ReprintRow(Record, frozen=True, kw_only=True):
    """Either a rating, or points and games from which we work out the average."""

    name: str
    rating: Decimal | None = None
    points: Decimal | None = None
    average: Decimal | None = None
    wins: int = 0
    games: int = 0
    standbys: int = 0
    last_year: int | None = None
    results: tuple[PrintedResult, ...] = ()
    """Oldest first, where they are known."""


class Census(Record, frozen=True, kw_only=True):
    """The counts beneath a list. The last four are of players on no board."""

    recorded: int = 0
    active: int = 0
    one_or_higher: int = 0
    fractional: int = 0
    zero: int = 0
    inactive: int = 0


class ReprintedCoverage(Record, frozen=True, kw_only=True):
    issue: str
    year: int
    rated: tuple[MillerNumber, ...] = ()
    in_part: tuple[MillerNumber, ...] = ()
    unrated: tuple[MillerNumber, ...] = ()
    not_yet: tuple[MillerNumber, ...] = ()


class Reprint(Record, frozen=True, kw_only=True):
    source: str
    like: str = ""
    """The list whose boards the players are seated on."""
    players: tuple[ReprintRow, ...] = ()
    positions: tuple[ReprintRow, ...] = ()
    census: Census | None = None
    coverage: tuple[ReprintedCoverage, ...] = ()
    games_claimed: int | None = None
