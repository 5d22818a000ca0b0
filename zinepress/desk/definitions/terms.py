"""A zine's terms, and the destinations that its prices and the postage table name."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from zinepress.desk.values import DECIMAL, FLAG, LINE, LINES
from zinepress.files.shapes import Key, MapOf, RecordShape, Value
from zinepress.model.countries import all_countries, country
from zinepress.model.phrases import Phrase
from zinepress.model.post import ELSEWHERE, HOME
from zinepress.model.problems import suggest
from zinepress.model.terms import Terms, amount_of, bare_figure, currency_in


class Zone(NamedTuple):
    typed: str
    destinations: tuple[str, ...]


def _country(text: str) -> str:
    name = country(text)
    if not name:
        raise ValueError(f"{text} is not a country that is known. {suggest(text, all_countries())}")
    return name


def _zone(text: str) -> Zone:
    names = [name.strip() for name in text.split(",")]
    places = (n.lower() if n.lower() in (HOME, ELSEWHERE) else _country(n) for n in names)
    return Zone(text, tuple(places))


COUNTRY = Value(_country)
ZONE = Value(_zone)


def _price(text: str, currency: str = "") -> Decimal:
    amount = amount_of(text, currency)
    if amount < 0:
        raise ValueError(f"{text} is less than nothing. Write a price, as in 0.50.")
    return amount


def _page_price(text: str, currency: str) -> Decimal:
    """Reads the price of a page, which may be a fraction of a cent."""
    return DECIMAL.parse(bare_figure(text, currency))


def _as_typed(read: Callable[[str, str], Decimal]) -> Value[str]:
    """Returns a shape that checks an amount, but keeps it as text until its currency is known."""

    def check(text: str) -> str:
        read(text, currency_in(text))
        return text

    return Value(check)


def _terms(zones: Mapping[Zone, str] = {}, **typed: Any) -> Terms:
    currency = typed.get("currency", Terms().currency)
    for key in ("per_page", "price", "email_price", "back_issue"):
        if key in typed:
            read = _page_price if key == "per_page" else _price
            typed[key] = read(typed[key], currency)
    abroad: dict[str, Decimal] = {}
    for zone, price in zones.items():
        for name in zone.destinations:
            if name == HOME:
                raise ValueError(Phrase("home is not abroad. Give the price at home as {price}."))
            if name in abroad:
                raise ValueError(f"The prices abroad have {name} twice. Keep one of the two.")
            abroad[name] = _price(price, currency)
    return Terms(abroad=abroad, **typed)


PRICE = Value(_price)
PRICE_AS_TYPED = _as_typed(_price)
TERMS = RecordShape(
    _terms,
    {
        "currency": Key(LINE, "The sign before an amount; $ by default."),
        "per_page": Key(
            _as_typed(_page_price), "The price of a page. Postage and envelope come on top."
        ),
        "price": Key(PRICE_AS_TYPED, "A fixed price for an issue, postpaid."),
        "abroad": Key(
            MapOf(ZONE, PRICE_AS_TYPED),
            "Fixed prices for other countries and for elsewhere, named as in the postage table.",
            field="zones",
            heads=("Country", "Price"),
        ),
        "email_price": Key(
            PRICE_AS_TYPED,
            "The price by e-mail, if not the same less postage.",
            label="Price by e-mail",
        ),
        "back_issue": Key(PRICE_AS_TYPED, "The price of a back issue."),
        "free_to": Key(LINES, "The offices whose holders get it free."),
        "trades": Key(FLAG, "Whether it trades with other zines."),
    },
)
