"""What a list is made of: scored games and players' careers, issue by issue."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from zinepress.model.dates import IssueDate
from zinepress.model.rating_lists import ReprintRow
from zinepress.model.sections import IssueRef
from zinepress.rating.figures import to_places
from zinepress.rating.list_rows import Standing
from zinepress.rating.system import Award, Extent, Rating, Scoring, System
from zinepress.register.games import Game

_NOTHING_CARRIED = ReprintRow(name="")


class Scored(NamedTuple):
    game: Game
    scoring: Scoring


class Career(Struct, frozen=True, dict=True):
    """A player's results up to some issue, oldest first. One carried forward may have none."""

    name: str
    results: tuple[Award, ...]
    system: System

    @property
    def carried(self) -> ReprintRow | None:
        return self.system.carried_row(self.name)

    @cached_property
    def rating(self) -> Rating:
        if self.carried:
            return self.system.rate_on(self.carried, self.results)
        return self.system.rate(self.results)

    @cached_property
    def figure(self) -> Decimal:
        return to_places(self.rating.value, self.system.places)

    @cached_property
    def row(self) -> Standing:
        system, rating, before = self.system, self.rating, self.carried or _NOTHING_CARRIED
        ending = self.results[-1].game.ending if self.results else None
        standbys = sum(award.standby for award in self.results)
        points = rating.sums[0].terms[0].value if system.averages else None
        is_rounded = 10**system.places % rating.value.denominator != 0
        return Standing(
            self.name,
            self.figure,
            before.wins + sum(award.win for award in self.results),
            before.games + len(self.results) - standbys,
            before.standbys + standbys,
            max(ending.year, before.last_year or 0) if ending else before.last_year,
            points=None if points is None else to_places(points, system.point_decimals),
            remainder=rating.value - Fraction(self.figure) if is_rounded else 0,
            estimated=rating.estimated,
        )


class Step(NamedTuple):
    """What one issue did to a list. None marks what a correction took off it."""

    ref: IssueRef
    date: IssueDate
    games: dict[str, Scored | None]
    careers: dict[str, Career | None]
    tally: Counter[Extent]
