"""The date on an issue's cover, which often has no day, and may name a season or two months."""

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


_FIRST_MONTHS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_DECEMBER = 12
_TO = r" ?(?:[-/–—&]| and | to ) ?"
_NAME, _FULL_YEAR = r"[a-z]{3,9}", r"[1-9][0-9]{3}"
_SPAN = re.compile(
    rf"(?P<first>{_NAME})\.?,?(?: (?P<first_year>{_FULL_YEAR})(?={_TO}[a-z]))?"
    rf"(?:{_TO}(?P<last>{_NAME})\.?,?)?"
    rf" (?P<year>{_FULL_YEAR})(?:{_TO}(?P<next_year>[0-9]{{4}}|[0-9]{{1,2}}))?"
)


def parse_cover_date(text: str) -> IssueDate:
    """Reads any plain date, or one such as Summer 1990, July/August 1990 or just 1990."""
    typed = " ".join(text.split())
    if re.fullmatch(_FULL_YEAR, typed):
        return IssueDate(int(typed), 1, words=typed, months=12)
    try:
        return IssueDate.parse(typed)
    except ValueError as fault:
        span = _SPAN.fullmatch(typed.lower())
        if not span or not _months_of(span["first"]) or not _months_of(_last_name(span)):
            others = "Summer 1990, July/August 1990 and Winter 1990/91 will also do."
            raise ValueError(f"{fault} {others}") from None
    return _spanning(span, typed)


def following(before: IssueDate, date: IssueDate) -> IssueDate:
    """Returns the date, counted from the issue before it if that came out within its months.

    So Summer 1990 follows July 1990, and Winter 1990 may open its year or close it.
    """
    elapsed = (before.year - date.year) * 12 + before.month - date.month
    if not 0 < elapsed < date.months:
        return date
    is_winter = date.months == 12 and date.month == 1 and not date.words.isdecimal()
    if is_winter and before.month >= _FIRST_MONTHS["spring"]:
        return date._replace(month=_DECEMBER, months=1)
    return date._replace(year=before.year, month=before.month, months=date.months - elapsed)


def _last_name(span: re.Match[str]) -> str:
    return span["last"] or span["first"]


def _months_of(name: str) -> range:
    """Returns the months of a season or month, in which 13 is next January; or else none."""
    if name in _FIRST_MONTHS:
        # A season runs on to the solstice or equinox, in its fourth month.
        return range(_FIRST_MONTHS[name], _FIRST_MONTHS[name] + 4)
    month = month_number(name)
    return range(month, month + 1) if month else range(0)


def _spanning(span: re.Match[str], typed: str) -> IssueDate:
    first, last = _months_of(span["first"]), _months_of(_last_name(span))
    year = int(span["first_year"] or span["year"])
    is_one_season = span["first"] in _FIRST_MONTHS and not span["last"]
    has_two_years = bool(span["next_year"]) or year != int(span["year"])
    if has_two_years and not str(year + 1).endswith(span["next_year"] or span["year"]):
        raise ValueError(f"The years of {typed} do not follow. Write it as Winter 1990/91.")
    if is_one_season and has_two_years:
        # South of the equator, this is the summer.
        return IssueDate(year, _DECEMBER, words=typed, months=4)
    if span["first"] == "winter" and not has_two_years:
        return IssueDate(year, 1, words=typed, months=12 if is_one_season else last[-1])
    months = last[-1] - first[0] + 1
    if has_two_years and last[0] != _DECEMBER:
        months += 12
    if months < 1:
        raise ValueError(f"{typed} runs over a new year, so give both: December 1990/January 1991.")
    if months > 12 or (has_two_years and first[0] + months <= 13):
        raise ValueError(f"{typed} does not span those years. Write it as July/August 1990.")
    return IssueDate(year, first[0], words=typed, months=months)
