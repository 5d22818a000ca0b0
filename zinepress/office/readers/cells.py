"""A subscriber list's cells, where a spreadsheet holds something other than what was meant."""

import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from zinepress.files.sheets import Row
from zinepress.files.workbooks import is_failed_formula
from zinepress.model.terms import CENT, amount_of
from zinepress.office.readers.columns import Listing

_FLOAT = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?(?:[Ee]-[0-9]{1,2})?")
_NOISE = Decimal("1e-9")
_SHOWS_CENTS = re.compile(r"0\.00(?![0#%E])")
_SIGN_IN_FORMAT = re.compile(r"\[\$([^]-]+)|(?<!\[)([$£€¥])")
_NEVER_SHARED = ("name", "balance")


def require_sound_cells(listing: Listing, row: Row) -> None:
    """Raises ValueError for a failed formula, or a merged cell that two readers cannot share."""
    for column, position in _positions(listing):
        text, head = row.cell(position), listing.header.cell(position)
        source = listing.merged.get((row.line, position))
        if (row.line, position) in listing.formatting.error_cells or is_failed_formula(text):
            raise ValueError(
                f"{text} under {head} is a spreadsheet's mark for a value that it could not "
                "work out or show. Mend the formula, or type the value."
            )
        if text and source and column in _NEVER_SHARED and source[0] > listing.header.line:
            raise ValueError(
                f"{text} under {head} is merged with line {source[0]}, so it would count twice. "
                f"Give each reader one row, with a {column} of his own."
            )


def _positions(listing: Listing) -> Iterator[tuple[str, int]]:
    for column, positions in listing.columns.items():
        yield from ((column, position) for position in positions)


def read_balance(text: str, number_format: str, currency: str) -> Decimal:
    """Returns a balance as the sheet shows it, without the noise of a formula's arithmetic.

    `number_format` is empty unless the cell is a workbook's and holds a number.
    """
    figure = text.replace(",", ".")
    # To three places, as in 1.000, it may be thousands.
    if _FLOAT.fullmatch(figure) and (number_format or not re.search(r"\.[0-9]{3}$", figure)):
        exact = Decimal(figure)
        cents = exact.quantize(CENT, ROUND_HALF_UP) + 0  # Adding turns -0.00 into 0.00.
        if abs(exact - cents) < _NOISE or _SHOWS_CENTS.search(number_format):
            text = str(cents)
    sign = _SIGN_IN_FORMAT.search(number_format)
    return amount_of(f"{sign[1] or sign[2]}{text}" if sign else text, currency)
