"""A workbook cell's value as the text that the sheet shows."""

import re
from datetime import datetime, time
from decimal import Decimal

_ESCAPE = re.compile("_x(00[0-9A-F]{2})_")
_PADDED = re.compile(r"0[0 -]*0")
_LONGEST_FORMAT = 255
_FAILURE = re.compile(
    r"#(?:N/A|N/D|NV|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG)!|#{3,})"
    r"|Err:[0-9]{3}"
)


def is_failed_formula(text: str) -> bool:
    """Whether a cell is such as #N/A. Saved as CSV, a failure is known only by its text."""
    return _FAILURE.fullmatch(text) is not None


def cell_text(value: object, number_format: str) -> str:
    """Returns the text of a value from openpyxl. Dates are in ISO form, whatever their format."""
    number_format = number_format[:_LONGEST_FORMAT]
    match value:
        case str():
            text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value)
            return text.replace("\r\n", "\n").replace("\r", "\n")
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            return _figure(value, number_format)
        case datetime() if value.time() == time():
            return _date(value, number_format)
        case _:
            return str(value)


def _date(day: datetime, number_format: str) -> str:
    """Returns a date cell's text, with its day only if the cell shows one.

    A sheet keeps August 1989 as its first day, and only the format tells the two apart.
    """
    codes = re.sub(r"\[[^][]*\]", "", number_format).lower()
    if "d" in codes or codes == "general":
        return day.date().isoformat()
    return f"{day.year:04}-{day.month:02}"


def _figure(number: float, number_format: str) -> str:
    """Zeros that the format adds are kept. No digit is ever rounded away."""
    text = format(Decimal(f"{number:.15g}"), "f")
    if "0" not in number_format:
        return text
    pattern = re.sub(r'["\\]', "", number_format.partition(";")[0])
    if text.isdigit() and _PADDED.fullmatch(pattern) and len(text) <= pattern.count("0"):
        digits = iter(text.zfill(pattern.count("0")))
        return "".join(next(digits) if mark == "0" else mark for mark in pattern)
    places = re.search(r"0\.(0+)(?!0*[%E])", pattern)
    if places:
        whole, _, fraction = text.partition(".")
        return f"{whole}.{fraction.ljust(len(places[1]), '0')}"
    return text
