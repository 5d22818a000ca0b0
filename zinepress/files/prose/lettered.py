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
    """Returns whether an item's mark is a letter or a small Roman numeral."""
    return bool(re.fullmatch(LETTERED_MARK, mark))


def is_first(mark: str) -> bool:
    """Returns whether a mark is that of a list's first item."""
    return mark.strip("(.)") in ("a", "i")


def follows(mark: str, earlier: str) -> bool:
    """Returns whether one mark comes straight after another, as `b.` does after `a.`."""
    letters = earlier.strip("(.)")
    runs = (run for run in (tuple(ascii_lowercase), _NUMERALS) if letters in run[:-1])
    return any(mark == earlier.replace(letters, run[run.index(letters) + 1]) for run in runs)
