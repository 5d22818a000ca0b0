"""Who runs out next."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from zinepress.model.desk import Desk
from zinepress.model.post import Post
from zinepress.model.terms import Terms
from zinepress.office.accounts.balances import Accounts
from zinepress.office.post.dues import require_home_country
from zinepress.office.readers.readers import Reader, issue_order
from zinepress.publish.pdfs.postage import Tariff


class Outlook(NamedTuple):
    reader: Reader
    balance: Decimal
    price: Decimal | None
    issues_left: int | None
    """None until he has been charged once, where the price is not fixed."""


def outlooks(desk: Desk, zine: str, accounts: Accounts) -> list[Outlook]:
    found = _outlooks(desk, zine, accounts)
    return sorted(found, key=lambda o: (o.issues_left is None, o.issues_left, o.balance))


def _outlooks(desk: Desk, zine: str, accounts: Accounts) -> Iterator[Outlook]:
    terms, post = desk.zine(zine).terms or Terms(), desk.post
    require_home_country(terms, post)
    released = (issue.ref for issue in desk.issues if issue.released is not None)
    latest = max((_whole_number(ref.number) for ref in released if ref.zine == zine), default=0)
    for reader in (reader for reader in accounts.subscribers.of(zine) if reader.status == "pays"):
        balance = accounts.balance(reader.account)
        price = _next_price(reader, zine, terms, accounts, post)
        ahead = max(0, _whole_number(reader.last_issue) - latest)
        if price == 0 and not reader.last_issue:
            continue
        if balance <= 0 or price == 0:
            yield Outlook(reader, balance, price, ahead)
        elif price is None:
            yield Outlook(reader, balance, price, None)
        else:
            yield Outlook(reader, balance, price, ahead + int(balance // price))


def _next_price(
    reader: Reader, zine: str, terms: Terms, accounts: Accounts, post: Post
) -> Decimal | None:
    """Returns a reader's fixed price or, where that goes by the page, what he last paid."""
    if not reader.address and terms.email_price is not None:
        return terms.email_price
    if terms.per_page is not None:
        charges = accounts.charges(reader.account)
        paid = [-charge.amount for charge in charges if charge.subject.startswith(f"{zine}/")]
        return paid[-1] if paid else None
    if reader.address:
        return Tariff(terms).on_paper(post.destination(reader.address.country))
    return Tariff(terms).by_email()


def _whole_number(number: str) -> int:
    return next((piece for piece in issue_order(number) if isinstance(piece, int)), 0)
