"""The settings of a rating list, and tables reprinted from elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from zinepress.model.entries import Record
from zinepress.model.numbers import MillerNumber


@dataclass(frozen=True, kw_only=True)
class Board(Record):
    name: str
    size: int


@dataclass(frozen=True, kw_only=True)
class GameChoice(Record):
    """Which games a list covers. Whatever is left out does not narrow the choice."""

    variants: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    gunboat: bool | None = None
    years: range | None = None


@dataclass(frozen=True, kw_only=True)
class RatingList(Record):
    """None stands for the system's own default."""

    name: str = ""
    system: str
    title: str = ""
    boards: tuple[Board, ...] | None = None
    games: GameChoice = field(default_factory=GameChoice)
    active_years: int | None = None
    min_games: int = 0
    decimals: int | None = None
    count_left_as_dropped: bool = False
    rank_by: str | None = None
    variant_weights: Mapping[str, Decimal] = field(default_factory=dict)
    gunboat_weight: Decimal = Decimal(1)


@dataclass(frozen=True, kw_only=True)
class ReprintRow(Record):
    """Either a rating, or points and games from which we work out the average."""

    name: str
    rating: Decimal | None = None
    points: Decimal | None = None
    average: Decimal | None = None
    wins: int = 0
    games: int = 0
    standbys: int = 0
    last_year: int | None = None


@dataclass(frozen=True, kw_only=True)
class Census(Record):
    """The counts beneath a list. The last four are of players on no board."""

    recorded: int = 0
    active: int = 0
    one_or_higher: int = 0
    fractional: int = 0
    zero: int = 0
    inactive: int = 0


@dataclass(frozen=True, kw_only=True)
class ReprintedCoverage(Record):
    issue: str
    year: int
    rated: tuple[MillerNumber, ...] = ()
    in_part: tuple[MillerNumber, ...] = ()
    unrated: tuple[MillerNumber, ...] = ()
    not_yet: tuple[MillerNumber, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Reprint(Record):
    source: str
    like: str = ""
    """The list whose boards the players are seated on."""
    players: tuple[ReprintRow, ...] = ()
    positions: tuple[ReprintRow, ...] = ()
    census: Census | None = None
    coverage: tuple[ReprintedCoverage, ...] = ()
    games_claimed: int | None = None
