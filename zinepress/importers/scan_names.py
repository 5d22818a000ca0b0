"""An issue's number and date, as far as the name of its scan tells them."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from zinepress.model.dates import MONTHS, parse_cover_date

_YEAR = r"(?:19[5-9]|20[0-9])[0-9]"
_NAMES = [*MONTHS, "Sept", *(m[:3] for m in MONTHS), "Spring", "Summer", "Autumn", "Fall", "Winter"]
_NAME = rf"(?<![a-z])(?:{'|'.join(_NAMES)})(?![a-z])"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?"
_IN_WORDS = rf"(?P<month>{_NAME}(?:[ &-]+{_NAME})?)[ .,-]*"
_DATES = (
    rf"(?P<year>{_YEAR})[ .-]?(?P<month>[01][0-9])[ .-]?(?P<day>[0-3][0-9])",
    rf"(?<![#.]){_DAY}[ -]?{_IN_WORDS}(?P<year>{_YEAR})",
    rf"{_IN_WORDS}{_DAY},? (?P<year>{_YEAR})",
    rf"{_IN_WORDS}(?P<year>{_YEAR}(?:-[0-9]{{2}}(?=\)|$))?)",
    rf"{_IN_WORDS}'?(?P<year>[0-9]{{2}})",
    rf"(?P<year>{_YEAR})[ .-]*(?P<month>{_NAME})",
    rf"(?P<year>{_YEAR})[.-](?P<month>[01][0-9])",
    rf"(?P<year>{_YEAR})",
)
_NUMBER = re.compile(r"[0-9]+(?:[.-][0-9]+)?(?:[a-z](?![a-z0-9]))?", re.IGNORECASE)
_FIRST_SHORT_YEAR = 60


def number_and_date(name: str, zine_title: str) -> tuple[str, str]:
    """Either is empty if it is in doubt. A date may also be the name of the file's folder."""
    path = PurePosixPath(name.replace("_", " "))
    title = r"\W*".join(re.findall(r"[^\W_]+", zine_title))
    stem = re.sub(f"(?i)^{title}", "", path.stem)
    readings = _readings(stem) or [(stem, next((d for _, d in _readings(path.parent.name)), ""))]
    # In "12 March 1987" the 12 is a day only if something else is left to be the number.
    rest, date = next((one for one in readings if _NUMBER.search(one[0])), readings[0])
    numbers = _NUMBER.findall(rest)
    return re.sub(r"(?<![0-9.])0+(?=[0-9])", "", numbers[0]) if len(numbers) == 1 else "", date


def _readings(words: str) -> list[tuple[str, str]]:
    """Returns each date that the words may hold, fullest first, after what is left of them."""
    readings = []
    for pattern in _DATES:
        for found in re.finditer(
            rf"(?:(?<![0-9])|(?=[a-z])){pattern}(?![0-9])", words, re.IGNORECASE
        ):
            year, month, day = (
                found.groupdict().get(key) or "" for key in ("year", "month", "day")
            )
            if len(year) == 2:
                year = ("19" if int(year) >= _FIRST_SHORT_YEAR else "20") + year
            typed = f"{day} {re.sub('[ &-]+', '/', month.title())} {year.replace('-', '/')}"
            with suppress(ValueError):
                date = parse_cover_date(
                    f"{year}-{month}-{day}".strip("-") if month.isdigit() else typed
                )
                readings.append((f"{words[: found.start()]} {words[found.end() :]}", str(date)))
    return readings
