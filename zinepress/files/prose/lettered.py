"""The marks of lettered rules: `a.`, `a)` and `(a)`, and the same with small Roman numerals."""

import re
from string import ascii_lowercase

_NUMERALS = tuple(
    tens + units
    for tens in ("", "x", "xx")
    for units in ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
)
_LETTERS = rf"(?:[a-z]|{'|'.join(_NUMERALS)})"
LETTERED_MARK = rf"{_LETTERS}[.)]|\({_LETTERS}\)"


def is_lettered(mark: str) -> bool:
    return bool(re.fullmatch(LETTERED_MARK, mark))


def is_first(mark: str) -> bool:
    return mark.strip("(.)") in ("a", "i")


def follows(mark: str, earlier: str) -> bool:
    letters = earlier.strip("(.)")
    runs = (run for run in (tuple(ascii_lowercase), _NUMERALS) if letters in run[:-1])
    return any(mark == earlier.replace(letters, run[run.index(letters) + 1]) for run in runs)
