"""What a zine costs its readers."""

from dataclasses import dataclass
from decimal import Decimal

from zinepress.model.entries import Record


@dataclass(frozen=True, kw_only=True)
class Terms(Record):
    """With neither `per_page` nor `price`, the zine is free."""

    currency: str = "$"
    per_page: Decimal | None = None
    """Postage and envelope come on top."""
    price: Decimal | None = None
    back_issue: Decimal | None = None
    free_to: tuple[str, ...] = ()
    trades: bool = False

    def money(self, amount: Decimal) -> str:
        cents = amount.quantize(Decimal("0.01"))
        figure = abs(cents if cents == amount else amount)
        return f"{'-' if amount < 0 else ''}{self.currency}{figure}"
