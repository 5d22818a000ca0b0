"""registry/bank.yaml."""

from collections.abc import Mapping
from typing import Any

from zinepress.desk.definitions.terms import PRICE_AS_TYPED
from zinepress.desk.values import LINES, WORD, whole
from zinepress.files.shapes import Either, Key, MapOf, RecordShape, Then, Value
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.registry import BankTerms
from zinepress.model.terms import amount_of, currency_in


def _most_sheets(text: str) -> int | str:
    if text.lower() == "more":
        return "more"
    if not text.isdecimal():
        how = AsTyped("Write it as {20: 0.50, more: 1.00}.", "Give a number, or the word more.")
        raise ValueError(Phrase.of(text, " is not a count of sheets. ", how))
    return int(text)


def _terms(per_sheet: str, handling: Mapping[int | None, str] = {}, **keys: Any) -> BankTerms:
    return BankTerms(
        per_sheet=amount_of(per_sheet, currency_in(per_sheet)),
        handling={most: amount_of(text, currency_in(text)) for most, text in handling.items()},
        as_typed=(("per_sheet", per_sheet), *(("handling", text) for text in handling.values())),
        **keys,
    )


_STEPS = Then(
    MapOf(Value(_most_sheets), PRICE_AS_TYPED),
    lambda steps: {None if most == "more" else most: price for most, price in steps.items()},
)
BANK = RecordShape(
    _terms,
    {
        "per_sheet": Key(PRICE_AS_TYPED, "Give the price of a sheet, such as 0.10.", required=True),
        "handling": Key(
            Either(Then(PRICE_AS_TYPED, lambda price: {None: price}), mapping=_STEPS),
            "The charge on an order: one amount, or one for up to so many sheets and for more.",
            heads=("Most sheets, or more", "Charge"),
        ),
        "sides": Key(whole(1, 2), "2 if copies are printed on both sides of the sheet."),
        "free_to": Key(LINES, "The other banks, each by a buyer's name or a reader's office."),
        "zine": Key(WORD, "The zine whose title and address head a packing slip."),
    },
)
