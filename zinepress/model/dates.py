"""The date on an issue's cover, which often has no day."""

import re
from datetime import date, timedelta
from typing import NamedTuple

# Spelled out, because the calendar module's names follow the locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_YEAR, _MONTH = r"(?P<year>[0-9]{4})", r"(?P<month>[a-z]{3,9})\.?,?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?,?"
_PATTERNS = (
    rf"{_YEAR}[-/](?P<month>[0-9]{{1,2}})(?:[-/]{_DAY})?",
    rf"(?:{_DAY}[ -])?{_MONTH}[ -]{_YEAR}",
    rf"{_MONTH} {_DAY} {_YEAR}",
)


class IssueDate(NamedTuple):
    year: int
    month: int
    day: int | None = None
    words: str = ""
    """A cover date such as Summer 1990, as typed. It counts as the one month above."""
    months: int = 1
    """How many months, from that one, the words may stand for."""

    @classmethod
    def parse(cls, text: str) -> "IssueDate":
        tidy = " ".join(text.lower().split())
        for pattern in _PATTERNS:
            match = re.fullmatch(pattern, tidy)
            if match:
                day = int(match["day"]) if match["day"] else None
                parsed = cls(int(match["year"]), month_number(match["month"]), day)
                try:
                    parsed.as_date()
                except (ValueError, OverflowError):
                    break
                return parsed
        raise ValueError(
            f"{text} is not a date that can be read one way only. "
            "Write it as August 1989, 1 Aug 1989 or 1989-08-01."
        )

    @classmethod
    def of(cls, day: date) -> "IssueDate":
        return cls(day.year, day.month, day.day)

    def as_date(self) -> date:
        """Returns the calendar date. One with no day counts as the month's last."""
        if self.day is not None:
            return date(self.year, self.month, self.day)
        next_month = date(self.year, self.month, 28) + timedelta(days=4)
        return next_month - timedelta(days=next_month.day)

    def is_before(self, other: "IssueDate") -> bool:
        """Returns whether this date is the earlier, whichever day a bare month stands for."""
        return self.as_date() < date(other.year, other.month, other.day or 1)

    def __str__(self) -> str:
        if self.words:
            return self.words
        month = f"{MONTHS[self.month - 1]} {self.year}"
        return f"{self.day} {month}" if self.day else month


def month_number(text: str) -> int:
    """Returns the month that a figure, or the start of a name in lower case, means; or else 0."""
    if text.isdigit():
        return int(text)
    return next((n for n, name in enumerate(MONTHS, 1) if name.lower().startswith(text)), 0)
