"""The scalars of the desk's files."""

import re
from decimal import Decimal

from zinepress.files.prose.characters import plain_characters
from zinepress.files.shapes import ListOf, Value
from zinepress.model.dates import parse_cover_date
from zinepress.model.fields import FLAG_WORDS, TextField
from zinepress.model.numbers import DESIGNATOR, MillerNumber, NumberRange
from zinepress.model.seasons import Season
from zinepress.model.sections import IssueRef

LONGEST_LINE = 2000


def line(text: str) -> str:
    if len(text) > LONGEST_LINE:
        raise ValueError(f"This runs past {LONGEST_LINE} characters. Put it in a text section.")
    return " ".join(plain_characters(text).split())


def _address(text: str) -> str:
    if len(text) > LONGEST_LINE:
        raise ValueError(f"This address runs past {LONGEST_LINE} characters. Shorten it.")
    return plain_characters(text)


def flag(text: str) -> bool:
    """Reads true, yes or on, and their opposites."""
    if text.lower() not in FLAG_WORDS:
        raise ValueError(f"{text} is neither true nor false. Write one of the two.")
    return FLAG_WORDS[text.lower()]


def whole(least: int, most: int) -> Value[int]:
    def parse(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
            raise ValueError(f"{text} will not do. Write a whole number from {least} to {most}.")
        return int(text)

    return Value(parse, {"type": "integer", "minimum": least, "maximum": most})


def _decimal(text: str) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?|\.[0-9]{1,9}", text):
        raise ValueError(f"{text} is not a figure. Write digits and a decimal point, as in 0.50.")
    return Decimal(text)


def _designator(text: str) -> str:
    if not DESIGNATOR.fullmatch(text):
        raise ValueError(f"{text} is not a designator. Write it in lower case, as in rb32.")
    return text


ADDRESS = Value(_address, free_text=True, form=TextField("lines"))
LINE = Value(line, free_text=True)
LINES = ListOf(LINE)
SENTENCE = Value(line, free_text=True, form=TextField(is_long=True))
PICTURE = LINE.naming("pictures")
VARIANT = LINE.naming("variants")
WORD = Value(line)
STYLE = WORD.naming("styles")
FLAG = Value(flag, {"enum": [True, False, *FLAG_WORDS]}, form=TextField("flag"))
COUNT = whole(0, 999_999)
PAGE_COLUMNS = whole(1, 2)
YEAR = whole(1000, 9999)
GAME_YEAR = whole(0, 9999)
DECIMAL = Value(_decimal)
DATE = Value(parse_cover_date, code="bad-date")
SEASON = Value(Season.parse, code="bad-season")
NUMBER = Value(MillerNumber.parse, code="bad-number")
NUMBERS = Value(NumberRange.parse, code="bad-number")
CODE = Value(_designator, code="bad-designator")
ISSUE = Value(IssueRef.parse).naming("issues")
