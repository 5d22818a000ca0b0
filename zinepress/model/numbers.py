"""Miller numbers: a year, capital letters and a lower-case designator."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

DESIGNATOR = re.compile(r"[a-z]{1,2}(?:[0-9]{2})?(?:-[a-z])?")
_NUMBER = re.compile(rf"([0-9]{{4}}|[0-9]{{2}}) ?([A-Z]{{1,4}}) ?({DESIGNATOR.pattern})?")
_RANGE_DASH = re.compile(r" ?[-–—] ?(?=[0-9A-Z])")
_FIRST_SHORT_YEAR = 60  # Postal play began in the 1960s, so 89 is 1989 and 04 is 2004.
LONGEST_RANGE = 200
_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def letters_to_serial(letters: str) -> int:
    """Returns the place of some letters in their year: A is 1, Z is 26 and AA is 27."""
    serial = 0
    for letter in letters:
        serial = serial * 26 + ord(letter) - ord("A") + 1
    return serial


@lru_cache(maxsize=4096)
def serial_to_letters(serial: int) -> str:
    """Returns the letters of a place in the year: 1 is A and 27 is AA."""
    letters = ""
    while serial:
        serial, last = divmod(serial - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters


def counted_as(number: int, way: str) -> str:
    """Returns an item's number in "numbers", small "letters" or large "roman" numerals."""
    if way == "letters" and number > 0:
        return serial_to_letters(number).lower()
    if way == "roman" and 0 < number < 4000:
        numeral = ""
        for letters, value in _ROMAN.items():
            count, number = divmod(number, value)
            numeral += letters * count
        return numeral
    return str(number)


class MillerNumber(NamedTuple):
    """A game's number. It sorts by year, then fewer letters first, then alphabet."""

    year: int
    serial: int
    designator: str = ""

    @classmethod
    def parse(cls, text: str) -> "MillerNumber":
        text = " ".join(text.split())
        match = _NUMBER.fullmatch(text)
        if not match:
            raise ValueError(f"{text} is not a Miller number. {_remedy(text)}")
        year = int(match[1])
        if len(match[1]) == 2:
            year += 1900 if year >= _FIRST_SHORT_YEAR else 2000
        return cls(year, letters_to_serial(match[2]), match[3] or "")

    @property
    def letters(self) -> str:
        return serial_to_letters(self.serial)

    @property
    def id(self) -> str:
        """Year and letters, which alone identify the game."""
        return f"{self.year}{self.letters}"

    @property
    def short(self) -> str:
        """The year's last two figures and the letters, such as 89AH."""
        return self.id[2:]

    def __str__(self) -> str:
        return self.id + self.designator


def _remedy(text: str) -> str:
    rule = "Write the year, capital letters, then the designator in lower case"
    slip = re.fullmatch(r"([0-9]{4}) ?([A-Za-z]{1,2})[A-Za-z]?([A-Za-z]{2}[0-9]{2})", text)
    if slip:
        return f"{rule}: perhaps {slip[1]}{slip[2].upper()}{slip[3].lower()}?"
    return f"{rule}, as in 1989AHrb32."


class NumberRange(NamedTuple):
    first: MillerNumber
    games: int = 1

    @classmethod
    def parse(cls, text: str) -> "NumberRange":
        head, *tail = _RANGE_DASH.split(" ".join(text.split()), maxsplit=1)
        first = MillerNumber.parse(head)
        if not tail:
            return cls(first)
        last = MillerNumber.parse(tail[0] if tail[0][0].isdigit() else f"{first.year}{tail[0]}")
        designators = {first.designator, last.designator} - {""}
        games = last.serial - first.serial + 1
        if last.year != first.year or len(designators) > 1 or not 1 < games <= LONGEST_RANGE:
            raise ValueError(
                f"{text} is not a range of numbers. A range runs forward within one year and one "
                f"variant, for at most {LONGEST_RANGE} games, as in 1989Irb32-Orb32."
            )
        return cls(first._replace(designator="".join(designators)), games)

    @property
    def last(self) -> MillerNumber:
        return self.first._replace(serial=self.first.serial + self.games - 1)

    def numbers(self) -> Iterator[MillerNumber]:
        year, serial, designator = self.first
        return (MillerNumber(year, serial + step, designator) for step in range(self.games))

    def __str__(self) -> str:
        if self.games == 1:
            return str(self.first)
        return f"{self.first}-{self.last.letters}{self.last.designator}"
