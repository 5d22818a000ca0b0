"""What is printed around a rating list: the count of its players, and the games that it covers."""

import re
from typing import Any

from zinepress.model.numbers import MillerNumber

_CENSUS = {
    "recorded": r"players (?:are )?recorded",
    "active": r"(?:are )?active",
    "one_or_higher": r"(?:other )?(?:players )?(?:are )?rated 1\.00 or higher",
    "fractional": r"(?:have )?fractional",
    "zero": r"(?:have a 0\.00 rating|at zero)",
    "inactive": r"(?:are )?inactive",
}
_ISSUE = re.compile(r"[-*•]? ?# ?(\w+) \(([0-9]{4})\):? (.*)")
_ASIDE = re.compile(r"\[([^\]]*) (not rated|temporarily unrated)\]")
_ASIDE_KEYS = {"not rated": "unrated", "temporarily unrated": "not_yet"}


def census_counts(line: str) -> dict[str, int]:
    found = {
        key: re.search(rf"(?<![0-9.,])([0-9]{{1,6}}) {words}", line, re.IGNORECASE)
        for key, words in _CENSUS.items()
    }
    return {key: int(match[1]) for key, match in found.items() if match}


def add_coverage(line: str, coverage: list[dict[str, Any]]) -> bool:
    """Adds a line such as `#8 (1985): 82M, 83I/part` to the coverage, and says whether it was one.

    Raises ValueError for a Miller number at fault.
    """
    match = _ISSUE.fullmatch(line)
    if match:
        coverage.append({"issue": match[1], "year": int(match[2])})
    elif not (coverage and _ASIDE.fullmatch(line)):
        return False
    games = match[3] if match else line
    listed = [
        (_ASIDE_KEYS[why], n) for numbers, why in _ASIDE.findall(games) for n in _split(numbers)
    ]
    for number in _split(_ASIDE.sub("", games)):
        listed.append(("in_part" if number.endswith("/part") else "rated", number))
    for key, number in listed:
        parsed = MillerNumber.parse(number.removesuffix("/part"))
        coverage[-1][key] = f"{coverage[-1].get(key, '')} {parsed}".strip()
    return True


def _split(numbers: str) -> list[str]:
    return numbers.replace(",", " ").split()
