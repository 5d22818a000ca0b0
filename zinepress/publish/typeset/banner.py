"""A title in large letters, each drawn out of itself."""

import re
from functools import cache
from typing import Any

from zinepress.model.names import unaccented

_LETTER_WIDTH = 6


@cache
def _figlet() -> Any:
    from pyfiglet import Figlet

    return Figlet(font="letter", width=10_000)


def banner(title: str, width: int) -> str:
    title = unaccented(title).upper().replace("’", "'")
    words = title.split()
    if not title.isascii() or not words or max(map(len, words)) * _LETTER_WIDTH > width:
        return ""
    if len(words) <= 3 and max(map(len, words)) * _LETTER_WIDTH * 2 <= width:
        # As in the original, the large words stand alone and the small ones stay small.
        rows = [_drawn("AND" if word == "&" else word, _is_large(word, words)) for word in words]
    else:
        most = width // _LETTER_WIDTH
        wrapped = re.findall(rf"(\S.{{0,{most - 1}}})(?: |$)", title)
        rows = [_drawn(row, large=False) for row in wrapped]
    widest = max(len(line) for row in rows for line in row)
    return "\n\n".join(_centred(row, widest) for row in rows)


def longest_word(title: str) -> int:
    return max(map(len, title.upper().split()), default=1)


def _is_large(word: str, words: list[str]) -> bool:
    return len(words) == 1 or word not in ("&", "AND", "THE", "OF", "A", "IN")


def _drawn(text: str, large: bool) -> list[str]:
    lines = [line.rstrip() for line in _figlet().renderText(text).rstrip().split("\n")]
    if large:
        return ["".join(mark * 2 for mark in line) for line in lines for _ in range(2)]
    return lines


def _centred(lines: list[str], width: int) -> str:
    margin = " " * ((width - max(map(len, lines))) // 2)
    return "\n".join((margin + line).rstrip() for line in lines)
