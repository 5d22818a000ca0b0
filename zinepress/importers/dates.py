"""An issue's date, as a spreadsheet may have saved it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from zinepress.model.dates import IssueDate, parse_cover_date
from zinepress.model.entries import GAP

_IN_FIGURES = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{2}|[0-9]{4})")
_FIRST_SHORT_YEAR = 60
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class Dates:
    """1/8/1989 is read only if other dates beside it show whether the day comes first."""

    def __init__(self, texts: Iterable[str]) -> None:
        figures = filter(None, (_IN_FIGURES.fullmatch(_day(text)) for text in texts))
        self._orders = {n for match in figures for n in (1, 2) if int(match[n]) > 12}

    def read(self, text: str) -> IssueDate | None:
        """Returns the date that a cell holds, or None unless it can be read one way only."""
        text = _day(text)
        match = _IN_FIGURES.fullmatch(text)
        if match:
            if len(self._orders) != 1 and int(match[1]) != int(match[2]):
                return None
            day = min(self._orders, default=1)
            text = f"{_year(match[3])}-{match[3 - day]}-{match[day]}"
        elif re.fullmatch("[2-5][0-9]{4}", text):
            text = str(_SPREADSHEET_EPOCH + timedelta(days=int(text)))
        elif match := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{4})", text):
            text = f"{match[2]}-{match[1]}"
        elif match := re.fullmatch(r"(.*[a-z]\.?)[- ]'?([0-9]{2})", text, re.IGNORECASE):
            text = f"{match[1]} {_year(match[2])}"
        with suppress(ValueError):
            return parse_cover_date(text)
        return None


def unclear_date(text: str, *, is_of_an_issue: bool) -> IssueDate | None:
    """Returns a gap for a date that shows only its year. A game with no issue needs no more."""
    year = re.search(r"\b(19[6-9]|20[0-9])[0-9]\b", text)
    if not year:
        return None
    in_year = parse_cover_date(year[0])
    return in_year._replace(words=f"{GAP} {' '.join(text.split())}") if is_of_an_issue else in_year


def _day(text: str) -> str:
    return re.sub(r"[ T][0-9]{1,2}:[0-9]{2}.*", "", text[:40])


def _year(text: str) -> int:
    year = int(text)
    return year if len(text) > 2 else year + (1900 if year >= _FIRST_SHORT_YEAR else 2000)
