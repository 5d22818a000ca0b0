"""The `terms` section."""

from collections.abc import Iterator

from zinepress.desk.values import FLAG
from zinepress.files.shapes import Key
from zinepress.issues.edition.blocks import Block, Note
from zinepress.issues.edition.words import listed
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.post import ELSEWHERE
from zinepress.model.terms import Terms


class SubscriptionTerms(Section, frozen=True, kw_only=True):
    kind = "subscriptionterms"
    offers = (Offer("Subscription terms", "What the zine costs, from its settings."),)
    key_sets = ({"terms": Key(FLAG, "Prints the zine's terms.")},)

    terms: bool = True

    def stands_by_default(self) -> bool:
        return True

    def blocks(self, context: Context) -> Iterator[Block]:
        if self.terms:
            terms = context.desk.zines[context.issue.ref.zine].terms or Terms()
            yield Note(" ".join(_sentences(terms)), "terms")


def _sentences(terms: Terms) -> Iterator[str]:
    if terms.per_page is not None:
        yield f"An issue costs {terms.money(terms.per_page)} a page, plus postage and envelope."
    elif terms.price:
        yield f"An issue costs {terms.money(terms.price)}, postpaid."
    else:
        yield "It is free at home." if terms.abroad else "It is free."
    if terms.abroad:
        yield f"Abroad it is {listed(list(_prices_abroad(terms)))}."
    if terms.email_price is not None:
        price = terms.money(terms.email_price) if terms.email_price else "free"
        yield f"By e-mail it is {price}."
    if terms.back_issue is not None:
        yield f"Back issues are {terms.money(terms.back_issue)} each."
    if terms.trades:
        yield "Trades with other zines are welcome."
    if terms.free_to:
        yield f"It goes free to {listed(terms.free_to)}."


def _prices_abroad(terms: Terms) -> Iterator[str]:
    countries: dict[str, list[str]] = {}
    for destination, price in terms.abroad.items():
        if destination != ELSEWHERE:
            countries.setdefault(terms.money(price), []).append(destination)
    for amount, names in countries.items():
        yield f"{amount} ({', '.join(names)})"
    if ELSEWHERE in terms.abroad:
        amount = terms.money(terms.abroad[ELSEWHERE])
        yield f"{amount} elsewhere" if countries else amount
