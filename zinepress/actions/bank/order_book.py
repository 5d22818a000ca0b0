"""The orders that the variant bank has filled, and what it takes to fill another."""

from typing import NamedTuple

from zinepress.actions.bank.orders import order_file
from zinepress.actions.paging import Page, page_of
from zinepress.actions.workspace import Workspace
from zinepress.files.writing import within
from zinepress.model.problems import Problem, Refusal, refusal
from zinepress.model.registry import BankTerms
from zinepress.model.terms import money
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.bookkeeping import currency_of
from zinepress.office.bank.buyers import SOLD
from zinepress.office.post.preconditions import open_accounts

_ORDERS_TO_A_PAGE = 25


class FilledOrder(NamedTuple):
    sale: AccountEntry
    price: str
    is_reversed: bool
    has_pdf: bool


class OrderBook(NamedTuple):
    terms: BankTerms | None
    copyable: dict[str, str]
    """The names of the variants whose rules are on file, by designator."""
    buyers: list[str]
    orders: Page[FilledOrder]
    problems: list[Problem]
    """Why the accounts cannot be read, if they cannot."""


def order_book(workspace: Workspace, page: int = 1) -> OrderBook:
    project = workspace.read()
    terms, root = project.desk.registry.bank, project.folder.root
    copyable = {key: v.name for key, v in project.view.variants.items() if v.is_held and v.rules}
    book = OrderBook(terms, copyable, [], page_of([], page), [])
    if terms is None:
        return book
    try:
        accounts, currency = open_accounts(project, needs_readers=False), currency_of(project.desk)
    except Refusal as refused:
        return book._replace(problems=list(refused.problems))
    orders = [
        FilledOrder(
            sale,
            price=money(-sale.amount, currency),
            is_reversed=sale.number in accounts.reversed,
            has_pdf=(root / order_file(sale.number)).is_file(),
        )
        for sale in reversed(accounts.entries)
        if sale.kind == "sale" and sale.subject.startswith(f"{SOLD} ")
    ]
    return book._replace(buyers=accounts.names(), orders=page_of(orders, page, _ORDERS_TO_A_PAGE))


def order_pdf(workspace: Workspace, entry: int) -> bytes:
    path = within(workspace.folder.root, order_file(entry))
    if not path.is_file():
        message = f"Order {entry} has no PDF. Fill it again, and it will not be charged twice."
        raise refusal("missing-file", message)
    return path.read_bytes()
