"""Seasons of a game."""

import re
from typing import NamedTuple

SPRING, FALL, WINTER = range(3)
_PHASES = {"s": SPRING, "spring": SPRING, "f": FALL, "fall": FALL, "autumn": FALL}
_PHASES |= {"w": WINTER, "winter": WINTER}
_SEASON = re.compile(r"([a-z]+)\.? ?['’‘]? ?([0-9]{1,4})")


class Season(NamedTuple):
    year: int
    phase: int
    short: bool = False
    """The year was typed without its century."""

    @classmethod
    def parse(cls, text: str) -> "Season":
        match = _SEASON.fullmatch(" ".join(text.lower().split()))
        if not match or match[1] not in _PHASES:
            raise ValueError(
                f"{text} is not a season. Write S, F or W and a year, as F1903, F03 or Fall 1903."
            )
        return cls(int(match[2]), _PHASES[match[1]], short=len(match[2]) <= 2)

    def in_game(self, first_year: int) -> "Season":
        """Returns the season with a short year read as the first such year of a game."""
        if not self.short:
            return self
        return Season(first_year + (self.year - first_year) % 100, self.phase)

    def moves_through(self, last: "Season") -> int:
        """Returns how many Springs and Falls there are from this season to `last`, inclusive."""
        return max(0, 2 * (last.year - self.year) + min(last.phase + 1, 2) - self.phase)

    def following(self) -> "Season":
        """Returns the next Spring or Fall."""
        if self.phase == SPRING:
            return self._replace(phase=FALL)
        return self._replace(year=self.year + 1, phase=SPRING)

    @property
    def words(self) -> str:
        return f"{('Spring', 'Fall', 'Winter')[self.phase]} {self.year}"

    @property
    def brief(self) -> str:
        return f"{'SFW'[self.phase]}{self.year % 100:02}"

    def __str__(self) -> str:
        return self.brief if self.short else f"{'SFW'[self.phase]}{self.year:03}"
