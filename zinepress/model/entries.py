"""What an issue says about games, as the editor typed it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from zinepress.model.numbers import MillerNumber, NumberRange
from zinepress.model.problems import NOWHERE, Place
from zinepress.model.seasons import Season
from zinepress.model.stints import Stint

GAP = "???"
"""Starts a value that the editor has yet to fill in."""


class Record(Struct, frozen=True, kw_only=True):
    """Something that the editor typed, which knows where he typed it."""

    place: Place = NOWHERE


class Result(NamedTuple):
    kind: Literal["win", "concession", "draw", "abandoned"]
    powers: tuple[str, ...] = ()

    @property
    def is_win(self) -> bool:
        return self.kind in ("win", "concession")


class Player(Record, frozen=True, kw_only=True):
    """A player at a game's start. A round robin's players have no power."""

    power: str = ""
    name: str | None = None


class Position(Record, frozen=True, kw_only=True):
    """One power's row in a finish: who played it, and its centres year by year."""

    power: str = ""
    players: tuple[Stint, ...] = ()
    centres: tuple[int, ...] = ()
    final: int | Literal["survived", "eliminated"] | None = None


class Statement(Record, frozen=True, kw_only=True):
    author: str
    text: str


class Entry(Record, frozen=True, kw_only=True):
    """What any entry may say of its game. None means that it does not say."""

    variant: str | None = None
    gunboat: bool | None = None
    nickname: str | None = None
    gm: str | None = None
    zine: str | None = None
    note: str | None = None
    same_game: bool | None = None
    """The editor's word on whether it is the game that it seems to be."""


class Start(Entry, frozen=True, kw_only=True):
    number: NumberRange | None = None
    year: int | None = None
    games: int | None = None
    nicknames: tuple[str, ...] = ()
    players: tuple[Player, ...] = ()

    @property
    def game_count(self) -> int:
        """How many games start, going by the numbers, `games` or the nicknames."""
        return self.number.games if self.number else self.games or len(self.nicknames) or 1


class Finish(Entry, frozen=True, kw_only=True):
    number: MillerNumber | None = None
    first_year: int | None = None
    ended: Season | None = None
    result: Result | None = None
    vote: str | None = None
    unrated: str | None = None
    positions: tuple[Position, ...] = ()
    statements: tuple[Statement, ...] = ()
    picture: str | None = None


class Correction(Finish, frozen=True, kw_only=True):
    """An erratum: whatever it says replaces what the game's start or finish said."""

    game: str | None = None
    void: bool | None = None
    players: tuple[Player, ...] = ()
    standbys: tuple[Player, ...] = ()


class Opening(Entry, frozen=True, kw_only=True):
    waiting: tuple[str, ...] = ()
    players: int | None = None


class Change(Entry, frozen=True, kw_only=True):
    number: MillerNumber
    standbys: tuple[Player, ...] = ()
    season: Season | None = None
