"""What an issue of so many pages costs."""

from zinepress.edition.blocks import Edition
from zinepress.press.reckoning import Reckoning
from zinepress.typeset.pages import Page


def price_text(reckoning: Reckoning, edition: Edition, pages: int, page: Page) -> str:
    terms = reckoning.desk.zines[edition.zine].terms
    amount = terms and (terms.price or (terms.per_page and terms.per_page * pages))
    return terms.money(amount) if terms and amount else "nothing"
