"""What an issue costs: by the zine's terms, its pages at full size, and the weight of a copy."""

from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from zinepress.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.post import CopyForm
from zinepress.model.terms import Terms, amount_of
from zinepress.post.postage import Parcel, Tariff
from zinepress.press.copies import Copies
from zinepress.press.reckoning import Reckoning
from zinepress.typeset.pages import Page
from zinepress.typeset.printshop import Printshop

if TYPE_CHECKING:
    from zinepress.press.compositor import Compositor


def tariff_of(compositor: "Compositor", issue: Issue) -> Tariff:
    """Sets the issue only if its price depends on how it comes out."""
    desk = compositor.reckoning.desk
    terms = desk.zines[issue.ref.zine].terms or Terms()
    if terms.per_page is None:
        return Tariff(terms, printed=_printed(compositor.reckoning.editions.of(issue), terms))
    edition, copies = compositor.edition(issue), Copies(compositor, desk.post)
    pages = edition.pages or copies.piece(issue, "flat").pages
    return Tariff(terms, pages, copies.parcel(issue), _printed(edition, terms))


def _printed(edition: Edition, terms: Terms) -> Decimal | None:
    with suppress(ValueError):
        if "{price}" in edition.last_line:
            return amount_of(edition.price.replace("nothing", "0"), terms.currency)
    return None


def price_text(reckoning: Reckoning, edition: Edition, pages: int, page: Page) -> str:
    """The price at home, for a last line that states so many pages."""
    if page.is_half:
        return edition.price
    desk = reckoning.desk
    terms = desk.zines[edition.zine].terms or Terms()
    if terms.per_page is None:
        return Tariff(terms).text()
    parcel = Parcel(desk.post, desk.settings.paper, pages)
    issue = desk.issue(edition.ref)
    if desk.post.postage and (issue.enclose or desk.post.form != "flat"):
        compositor = _spare_compositor(reckoning)
        with compositor.shop:
            dummy = _Dummies(compositor, desk.post).parcel(issue)
        parcel = dummy._replace(pages=pages) if desk.post.form == "flat" else dummy
    return Tariff(terms, pages, parcel).text()


@lru_cache(maxsize=1)
def _spare_compositor(reckoning: Reckoning) -> "Compositor":
    """It remembers what it has set, so a second weighing starts no process."""
    from zinepress.press.compositor import Compositor

    return Compositor(reckoning, Printshop())


class _Dummies(Copies):
    """Copies to weigh before the price is known, with a last line of the same length."""

    def _edition(self, issue: Issue, form: CopyForm) -> Edition:
        edition = self.compositor.reckoning.editions.of(issue)
        terms = self.desk.zines[issue.ref.zine].terms or Terms()
        price = edition.price or terms.money(Decimal(0))
        return edition._replace(pages=edition.pages or 10, price=price)
