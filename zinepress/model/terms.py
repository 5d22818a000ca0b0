"""What a zine costs its readers."""

import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

from zinepress.model.entries import Record
from zinepress.model.phrases import Phrase
from zinepress.model.post import ELSEWHERE, HOME

CENT = Decimal("0.01")
# Thousands may be marked only where cents follow, and then by another mark than theirs.
_AMOUNT = re.compile(
    r"(?P<whole>[0-9]{0,9}|[1-9][0-9]{0,2}(?P<mark>[,.'\s])[0-9]{3}(?!(?P=mark))(?=[.,]))"
    r"(?:[.,](?P<cents>[0-9]{1,2}))?"
)
_MARKED = re.compile(r"([-−+(]*)\s*([^-−+()0-9]*?)\s*(-?[0-9.,]*[0-9])\s*([^-()0-9]*)([-)]?)")
_CURRENCY = re.compile(r"[A-Z]{0,3}[$£€¥₹]|[A-Z]{3}|DM|(?i:kr\.?|s?fr\.?|dollars?|pounds?|euros?)")
_OTHER_NAMES = {
    "$": ("$", "dollar", "dollars"),
    "£": ("£", "gbp", "pound", "pounds"),
    "€": ("€", "eur", "euro", "euros"),
}
_HUNDREDTHS = {
    **dict.fromkeys(("c", "¢", "ct", "cent", "cents"), ("$", "€", "USD", "CAD", "AUD", "EUR")),
    **dict.fromkeys(("p", "pence"), ("£", "GBP")),
}


class Terms(Record, frozen=True, kw_only=True):
    """A zine's prices. With neither `per_page` nor `price`, it is free."""

    currency: str = "$"
    per_page: Decimal | None = None
    """Postage and envelope come on top."""
    price: Decimal | None = None
    abroad: Mapping[str, Decimal] = {}
    """Fixed prices by country, or `elsewhere`."""
    email_price: Decimal | None = None
    back_issue: Decimal | None = None
    free_to: tuple[str, ...] = ()
    trades: bool = False

    def __post_init__(self) -> None:
        if self.per_page is not None and self.price is not None:
            raise ValueError(
                Phrase("An issue has a fixed {price} or a price {per_page}. Keep one.")
            )
        if self.per_page is not None and self.abroad:
            raise ValueError(
                Phrase(
                    "With a price {per_page}, each reader pays his own postage already. Take out "
                    "{abroad}, or give a fixed {price}."
                )
            )

    @property
    def is_free(self) -> bool:
        """Whether no reader pays, on paper or by e-mail."""
        fixed = (self.price, self.email_price, *self.abroad.values())
        return self.per_page is None and not any(fixed)

    def price_abroad(self, destination: str) -> Decimal | None:
        """Returns a destination's own price, or None if it has the price at home."""
        if destination == HOME:
            return None
        return self.abroad.get(destination, self.abroad.get(ELSEWHERE))

    def money(self, amount: Decimal) -> str:
        return money(amount, self.currency)

    def for_pages(self, pages: int) -> Decimal:
        if self.per_page is None:
            return self.price or Decimal(0)
        return (self.per_page * pages).quantize(CENT, ROUND_HALF_UP)


def money(amount: Decimal, currency: str) -> str:
    """Returns an amount as it is printed, such as -$0.50. Fractions of a cent are kept."""
    cents = amount.quantize(CENT)
    return f"{'-' if amount < 0 else ''}{currency}{abs(cents if cents == amount else amount)}"


def amount_of(text: str, currency: str = "") -> Decimal:
    """Reads money as people and spreadsheets write it. 1,000 is refused: it reads two ways."""
    bare = re.sub(r"(?<=[-+(])\s+|\s+(?=\))", "", bare_figure(text, currency))
    signed = re.fullmatch(r"[-−](.*)|\((.*)\)|(.*)-", bare)
    figure = "".join(signed.groups("")) if signed else bare.removeprefix("+")
    match = _AMOUNT.fullmatch(figure)
    if not figure or not match:
        raise ValueError(f"{text} is not an amount. Write it as {currency}5.00 or 0.50.")
    amount = Decimal(f"{re.sub('[^0-9]', '', match['whole']) or 0}.{match['cents'] or 0}")
    return (-amount if signed else amount).quantize(CENT)


def currency_in(text: str) -> str:
    """Returns the sign or name of a currency that stands beside an amount, if one does."""
    marked = _MARKED.fullmatch(text.strip())
    mark = (marked[2] or marked[4]).strip() if marked else ""
    return "" if mark.lower() in _HUNDREDTHS else mark


def bare_figure(text: str, currency: str) -> str:
    """Returns an amount without its currency, and 75c as 0.75. Another currency is refused.

    With no `currency` to go by, cents and pence are taken, and any sign is refused.
    """
    marked = _MARKED.fullmatch(text.strip())
    if not marked or bool(marked[2]) == bool(marked[4]):
        return text.replace(currency, "", 1).strip()
    opening, before, figure, after, closing = marked.groups()
    mark, own = (before or after).strip(), currency.strip()
    if mark == own or mark.lower() in _OTHER_NAMES.get(own[-1:], ()):
        return f"{opening}{figure}{closing}"
    wholes = _HUNDREDTHS.get(after.strip().lower(), ())
    if wholes and (not own or own.endswith(wholes)):
        # 0.75c may mean 75 cents, or three quarters of one.
        if not re.fullmatch(r"0|0?[1-9][0-9]{0,8}(\.[0-9]{1,4})?", figure):
            return text
        return f"{opening}{Decimal(figure) / 100:f}{closing}"
    if not wholes and not _CURRENCY.fullmatch(mark):
        return text.replace(currency, "", 1).strip()
    if own:
        raise ValueError(
            Phrase(
                "{} is not an amount in {}: it is in another currency. Convert it, and write it "
                "as {}5.00. A zine's currency is set by {currency} in its terms."
            ).format(text, own, currency)
        )
    raise ValueError(
        f"{text} names a currency, but amounts here are in the zine's own. Convert it if it is "
        "in another currency, and write the figure alone, as in 0.50."
    )
