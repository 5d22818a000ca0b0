"""Orders for copies of variants: the price, the PDF and the sale of each."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from zinepress.actions.json_answers import picked
from zinepress.actions.paging import page_of
from zinepress.actions.readers.accounts import Books
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.files.writing import within
from zinepress.issues.edition.blocks import Block, Note
from zinepress.issues.edition.words import counted
from zinepress.model.dates import IssueDate
from zinepress.model.desk import DESK_FILE
from zinepress.model.phrases import Phrase, do
from zinepress.model.post import POST_FILE
from zinepress.model.problems import (
    NOWHERE,
    Place,
    Problem,
    Refusal,
    refusal,
    require_no_errors,
    warning,
)
from zinepress.model.registry import BANK_FILE, PEOPLE_FILE, VARIANTS_FILE, BankTerms
from zinepress.model.terms import amount_of, money
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.bookkeeping import currency_of
from zinepress.office.accounts.cash_sales import is_cash, with_cash
from zinepress.office.bank.bills import Bill, Slip, bank_sender, bill, bill_table, slip_pdf
from zinepress.office.bank.buyers import SOLD, address_note, find_buyer, noted_address, sent_to
from zinepress.office.bank.variant_copies import holdings, joined, make_copy
from zinepress.office.post.preconditions import open_accounts
from zinepress.project.project import Project
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.page_sizes import PAPERS

_FILES_THAT_MATTER = (BANK_FILE, VARIANTS_FILE, PEOPLE_FILE, DESK_FILE, POST_FILE)
_ORDERS_TO_A_PAGE = 25


class Quote(NamedTuple):
    """What a dry run found, to which the order itself can be held."""

    charge: Decimal
    """Nothing, if the order had been entered before."""
    last_entry: int
    """A like sale after this entry of the accounts is this very order, even with `again`."""


class OrderRequest(NamedTuple):
    buyer: str
    variants: Sequence[str]
    """Numbers or names. One that is given twice is copied twice."""
    address: Sequence[str] = ()
    """Its lines, if not those of the subscriber list."""
    cash: bool = False
    """Whether the money came with the order."""
    free: bool = False
    again: bool = False
    """Whether this is a new order, though he has had the very same before."""
    dry_run: bool = False
    day: date | None = None
    quote: Quote | None = None


class OrderResult(NamedTuple):
    buyer: str
    bill: Bill
    currency: str
    entry: int | None
    """None in a dry run of a new order."""
    is_repeat: bool
    """Whether the sale had been entered before, so that only the PDF was made."""
    file: str | None
    balance: Decimal
    quote: Quote
    sides: int
    sale: AccountEntry
    warnings: list[Problem]

    def blocks(self) -> list[Block]:
        return [bill_table(self.bill, self.currency), Note(_summary(self))]

    def as_json(self) -> dict[str, object]:
        return {
            **picked(self, "buyer", "entry", "balance", "file"),
            **picked(self.bill, "items", "sheets", "handling", "total"),
            "free": self.bill.is_free,
            "repeat": self.is_repeat,
        }


def order(workspace: Workspace, request: OrderRequest) -> OrderResult:
    """Prices copies, makes one PDF of them behind a packing slip, and enters the sale, once."""
    if not (request.buyer.strip() and request.variants):
        raise BadRequest("Give the buyer's name and at least one variant.")
    project = workspace.read()
    desk, currency = project.desk, currency_of(project.desk)
    terms = _terms(project, currency)
    held = holdings(project, request.variants)
    pdf_maker = PdfMaker(project, workspace.workers)
    copies = [make_copy(pdf_maker, holding, terms.sides) for holding in held]
    with workspace.editing("Fill an order", preview=request.dry_run) as edit:
        books = Books(edit, project)
        accounts = books.accounts
        buyer = find_buyer(accounts, request.buyer, request.address, desk.post)
        account, is_free = buyer.reader.account, request.free or buyer.is_bank(terms)
        priced = bill(terms, copies, is_free=is_free)
        new_sale = _sale(account, priced, request.address)
        earlier = _entered_before(accounts, new_sale, request, currency)
        entries = []
        if not earlier:
            _require_as_quoted(request.quote, priced, currency)
            entries = with_cash(new_sale) if request.cash else [new_sale]
        elif not request.address:
            buyer = sent_to(buyer, noted_address(earlier), desk.post)
        trial = books.enter(entries, request.day)
        sale, balance = earlier or trial.entries[-1], trial.accounts.balance(account)
        heading = f"Order {sale.number} of {IssueDate.of(sale.day)}, for {buyer.reader.name}"
        sender, left = bank_sender(project, terms), _balance_with(sale, trial.accounts)
        slip = Slip(sender, buyer.label(desk.post), heading, priced, currency, left)
        pieces = [slip_pdf(slip, PAPERS[desk.settings.paper]), *(copy.pdf for copy in copies)]
        file = order_file(sale.number)
        if not request.dry_run:
            edit.write(file, joined(pieces, terms.sides))
    warnings = [
        *(problem for problem in trial.warnings if problem.code != "entered-twice" or earlier),
        *buyer.label_warnings(desk.post, is_free=is_free),
        *(problem for holding in held for problem in holding.warnings()),
        *(problem for copy in copies for problem in copy.warnings()),
    ]
    if earlier and request.cash and balance < 0:
        message = Phrase(
            "The order was entered before, so no cash was. If money has come, {}"
        ).format(do("pay"))
        warnings.append(warning("cash-not-entered", NOWHERE, message))
    last_entry = max((entry.number for entry in accounts.entries), default=0)
    return OrderResult(
        buyer=account,
        bill=priced,
        currency=currency,
        entry=None if request.dry_run and not earlier else sale.number,
        is_repeat=earlier is not None,
        file=None if request.dry_run else file,
        balance=balance,
        quote=Quote(Decimal(0) if earlier else priced.total, last_entry),
        sides=terms.sides,
        sale=sale,
        warnings=list(dict.fromkeys(warnings)),
    )


def _balance_with(sale: AccountEntry, accounts: Accounts) -> Decimal:
    """Returns what a sale left its buyer. Later charges are not its debt, but payments meet it."""
    left = paid_since = Decimal(0)
    for entry in accounts.statement(sale.account):
        if entry.kind == "reversal" or entry.number in accounts.reversed:
            continue
        if entry.number <= sale.number:
            left += entry.amount
        elif entry.kind == "payment" and not is_cash(entry):
            paid_since += entry.amount
    return left if left >= 0 else min(left + paid_since, Decimal(0))


def order_file(entry: int) -> str:
    return f"private/orders/order-{entry}.pdf"


def _require_as_quoted(quote: Quote | None, priced: Bill, currency: str) -> None:
    if quote and quote.charge != priced.total:
        shown, now = money(quote.charge, currency), money(priced.total, currency)
        message = f"You were shown {shown}, and it now comes to {now}. Ask for the price again."
        raise refusal("changed", message)


def _terms(project: Project, currency: str) -> BankTerms:
    """Returns the bank's terms, or refuses if a file that they rest on has errors.

    A key that could not be read would otherwise be left out of the price.
    """
    require_no_errors(p for p in project.desk.problems if p.file in _FILES_THAT_MATTER)
    terms = project.desk.registry.bank
    if terms is None:
        message = Phrase(
            "The bank has no prices. Give them here, starting with {per_sheet}, such as 0.10."
        )
        raise refusal("no-price", message, Place(BANK_FILE))
    for key, typed in terms.as_typed:
        try:
            amount_of(typed, currency)
        except ValueError as fault:
            raise refusal("bad-value", str(fault), terms.place.at(key)) from None
    return terms


def _sale(account: str, priced: Bill, address: Sequence[str]) -> AccountEntry:
    subject = " ".join([SOLD, *sorted(item.designator for item in priced.items)])
    note = counted(priced.sheets, "sheet") + (", free" if priced.is_free else "")
    return AccountEntry("sale", account, -priced.total, subject, note + address_note(address))


def _entered_before(
    accounts: Accounts, sale: AccountEntry, request: OrderRequest, currency: str
) -> AccountEntry | None:
    """Returns the buyer's last standing sale of these variants. Refuses if its price differs."""
    same = [
        entry
        for entry in accounts.statement(sale.account)
        if (entry.kind, entry.subject) == ("sale", sale.subject)
        and entry.number not in accounts.reversed
    ]
    if request.again:
        same = [
            entry for entry in same if request.quote and entry.number > request.quote.last_entry
        ]
    if same and same[-1].amount != sale.amount:
        message = Phrase(
            "{} was charged {} for this order in entry {}, and it now comes to {}. Reverse that "
            "entry first or, if this is a new order, {}."
        ).format(
            sale.account,
            money(-same[-1].amount, currency),
            same[-1].number,
            money(-sale.amount, currency),
            do("--again"),
        )
        raise refusal("entered-twice", message, same[-1].place)
    return same[-1] if same else None


def _summary(result: OrderResult) -> str:
    sale = result.sale
    total, balance = (money(sum_, result.currency) for sum_ in (result.bill.total, result.balance))
    if result.is_repeat:
        said: str = Phrase(
            "{} had this order on {}, in entry {}, and is not charged twice. If this is a new "
            "order, {}."
        ).format(result.buyer, sale.day, sale.number, do("--again"))
    elif result.entry is None:
        said = f"Would charge {result.buyer} {total}, leaving a balance of {balance}."
    else:
        said = f"Charged {result.buyer} {total} in entry {sale.number}. The balance is {balance}."
    sides = "both sides" if result.sides == 2 else "one side"
    return f"{said}\nPrint {result.file} on {sides} of the sheet." if result.file else said


class FilledOrder(NamedTuple):
    sale: AccountEntry
    price: str
    is_reversed: bool
    has_pdf: bool


class OrderBook:
    """The orders that have been filled, and what it takes to fill another."""

    def __init__(self, workspace: Workspace, page: int = 1) -> None:
        project = workspace.read()
        self.terms, variants = project.desk.registry.bank, project.view.variants
        self.copyable = {key: v.name for key, v in variants.items() if v.is_held and v.rules}
        self.buyers: list[str] = []
        self.problems: Sequence[Problem] = ()
        """Why the accounts cannot be read, if they cannot."""
        filled = []
        if self.terms:
            try:
                accounts = open_accounts(project, needs_readers=False)
                filled, self.buyers = list(_filled(project, accounts)), accounts.names()
            except Refusal as refused:
                self.problems = refused.problems
        self.orders = page_of(filled, page, _ORDERS_TO_A_PAGE)


def _filled(project: Project, accounts: Accounts) -> Iterator[FilledOrder]:
    currency = currency_of(project.desk)
    for sale in reversed(accounts.entries):
        if sale.kind == "sale" and sale.subject.startswith(f"{SOLD} "):
            price, pdf = (
                money(-sale.amount, currency),
                project.folder.root / order_file(sale.number),
            )
            yield FilledOrder(sale, price, sale.number in accounts.reversed, pdf.is_file())


def order_pdf(workspace: Workspace, entry: int) -> bytes:
    path = within(workspace.folder.root, order_file(entry))
    if not path.is_file():
        message = f"Order {entry} has no PDF. Fill it again, and it will not be charged twice."
        raise refusal("missing-file", message)
    return path.read_bytes()
