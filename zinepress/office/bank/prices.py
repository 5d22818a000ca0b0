"""What an order of copies comes to."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import refusal
from zinepress.model.registry import BankTerms
from zinepress.office.bank.copies import Copy

_NOTHING = Decimal("0.00")


class Item(NamedTuple):
    designator: str
    name: str
    sheets: int
    price: Decimal


class Bill(NamedTuple):
    items: list[Item]
    handling: Decimal
    is_free: bool

    @property
    def sheets(self) -> int:
        """The sheets of all the copies, not counting the packing slip."""
        return sum(item.sheets for item in self.items)

    @property
    def total(self) -> Decimal:
        return sum((item.price for item in self.items), self.handling)


def bill(terms: BankTerms, copies: Sequence[Copy], *, is_free: bool) -> Bill:
    per_sheet = _NOTHING if is_free else terms.per_sheet
    sized = ((copy.variant, copy.variant.sheets or copy.sheets) for copy in copies)
    items = [Item(one.designator, one.name, sheets, per_sheet * sheets) for one, sheets in sized]
    handling = _NOTHING if is_free else _handling(terms, sum(item.sheets for item in items))
    return Bill(items, handling, is_free)


def _handling(terms: BankTerms, sheets: int) -> Decimal:
    if not terms.handling:
        return _NOTHING
    most = min((most for most in terms.handling if most and sheets <= most), default=None)
    if most not in terms.handling:
        message = Phrase("No handling charge covers {} sheets. Add one{}.").format(
            sheets, AsTyped(", as in more: 1.00", " for more")
        )
        raise refusal("no-price", message, terms.place.at("handling"))
    return terms.handling[most]
