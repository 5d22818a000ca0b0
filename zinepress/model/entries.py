"""What an issue says about games, as the editor typed it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from zinepress.model.numbers import MillerNumber, NumberRange
from zinepress.model.problems import NOWHERE, Place
from zinepress.model.seasons import Season
from zinepress.model.stints import Stint

GAP = "???"
"""Starts a value that the editor has yet to fill in."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Record:
    """Knows where it was typed. Records that say the same are equal wherever they stand."""

    place: Place = field(default=NOWHERE, compare=False, repr=False)


class Result(NamedTuple):
    kind: Literal["win", "concession", "draw", "abandoned"]
    powers: tuple[str, ...] = ()

    @property
    def is_win(self) -> bool:
        return self.kind in ("win", "concession")


@dataclass(frozen=True, kw_only=True, slots=True)
class Player(Record):
    """A player at a game's start. A round robin's players have no power."""

    power: str = ""
    name: str | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Position(Record):
    power: str = ""
    players: tuple[Stint, ...] = ()
    centres: tuple[int, ...] = ()
    final: int | Literal["survived", "eliminated"] | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry(Record):
    """What any entry may say of its game. None means that it does not say."""

    variant: str | None = None
    gunboat: bool | None = None
    nickname: str | None = None
    gm: str | None = None
    zine: str | None = None
    note: str | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Start(Entry):
    number: NumberRange | None = None
    year: int | None = None
    games: int | None = None
    nicknames: tuple[str, ...] = ()
    players: tuple[Player, ...] = ()

    @property
    def game_count(self) -> int:
        return self.number.games if self.number else self.games or len(self.nicknames) or 1


@dataclass(frozen=True, kw_only=True, slots=True)
class Finish(Entry):
    number: MillerNumber | None = None
    first_year: int | None = None
    ended: Season | None = None
    result: Result | None = None
    vote: str | None = None
    unrated: str | None = None
    positions: tuple[Position, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Correction(Finish):
    """An erratum: whatever it says replaces what the game's start or finish said."""

    game: str | None = None
    void: bool | None = None
    players: tuple[Player, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Change(Entry):
    """News of a running game."""

    number: MillerNumber
    standbys: tuple[Player, ...] = ()
    season: Season | None = None
