"""Adding to the readers' accounts: pay, charge, sell and reverse."""

from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from zinepress.actions.confirming import plan_version, require_confirmed
from zinepress.actions.readers.balances import StatementLine
from zinepress.actions.readers.money_tables import rows_blocks, rows_json
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.spares import ACCOUNTS_FILE
from zinepress.issues.edition.blocks import Block
from zinepress.issues.edition.words import counted
from zinepress.model.problems import Problem, refusal
from zinepress.model.sections import IssueRef
from zinepress.model.terms import Terms, money
from zinepress.office.accounts.accounts_file import AccountEntry, account_name
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.bookkeeping import (
    Recorded,
    currency_of,
    positive_amount,
    record,
    reversals,
)
from zinepress.office.accounts.cash_sales import with_cash
from zinepress.office.post.charges import find_charges, require_real_rates
from zinepress.office.post.preconditions import open_accounts, require_released
from zinepress.project.project import Project


class EntriesResult(NamedTuple):
    """The entries made, each with its reader's balance after all of them."""

    lines: list[StatementLine]
    currency: str
    warnings: list[Problem]
    own_warnings: Sequence[Problem]
    """Those of the warnings that these entries have caused."""

    def blocks(self) -> list[Block]:
        """Returns the entries as a table."""
        return rows_blocks([line.row() for line in self.lines], self.currency)

    def as_json(self) -> dict[str, object]:
        """Returns the entries for a script."""
        return {"entries": rows_json([line.row() for line in self.lines])}


class PayRequest(NamedTuple):
    """Money from a reader or, as a refund, to him. With no day, it is today's."""

    reader: str
    amount: Decimal | str
    """Above nothing either way. As text, it may have the desk's currency sign."""
    refund: bool = False
    note: str = ""
    day: date | None = None


def pay(workspace: Workspace, request: PayRequest) -> EntriesResult:
    """Records a payment or a refund."""
    project = workspace.read()
    currency = currency_of(project.desk)
    amount = positive_amount(request.amount, currency)
    kind, amount = ("refund", -amount) if request.refund else ("payment", amount)

    def entries(accounts: Accounts) -> list[AccountEntry]:
        return [AccountEntry(kind, accounts.named(request.reader), amount, note=request.note)]

    return _enter(workspace, project, entries, request.day, currency)


class SellRequest(NamedTuple):
    """A back issue and its buyer, who need not be a reader if he pays cash."""

    issue: IssueRef
    buyer: str
    price: Decimal | str | None = None
    """If not the back_issue price of the zine's terms."""
    cash: bool = False
    day: date | None = None


def sell(workspace: Workspace, request: SellRequest) -> EntriesResult:
    """Records the sale of a released issue."""
    project, ref = workspace.read(), request.issue
    currency = currency_of(project.desk)
    given = None if request.price is None else positive_amount(request.price, currency)
    require_released(project, ref, "sold")
    zine = project.desk.zines[ref.zine]
    price = given or (zine.terms or Terms()).back_issue
    if price is None:
        message = "Give the price with --price, or as back_issue: in the zine's terms."
        raise refusal("no-price", message, zine.place.at("terms"))

    def entries(accounts: Accounts) -> list[AccountEntry]:
        if request.cash:
            name = account_name(request.buyer) or "Cash"
            buyer = accounts.of_buyer(name) or name
            return with_cash(AccountEntry("sale", buyer, -price, str(ref)))
        return [AccountEntry("sale", accounts.named(request.buyer), -price, str(ref))]

    return _enter(workspace, project, entries, request.day, currency)


class ReverseRequest(NamedTuple):
    """The entries to undo: some by number, every charge for an issue, or both."""

    numbers: Sequence[int] = ()
    issue: IssueRef | None = None
    note: str = ""
    day: date | None = None
    dry_run: bool = False


def reverse(workspace: Workspace, request: ReverseRequest) -> EntriesResult:
    """Undoes entries by recording their opposites."""
    if not (request.numbers or request.issue):
        raise BadRequest("Give the number of an entry, or --issue.")
    project = workspace.read()

    def entries(accounts: Accounts) -> list[AccountEntry]:
        return list(reversals(accounts, request.numbers, request.issue, request.note))

    return _enter(
        workspace, project, entries, request.day, currency_of(project.desk), request.dry_run
    )


class ChargeRequest(NamedTuple):
    """A released issue to charge for: to all who pay, or only to the readers named."""

    issue: IssueRef
    only: Sequence[str] = ()
    dry_run: bool = False
    day: date | None = None
    confirmed: str | None = None
    """The `version` of a dry run, if nothing but its charges may be made."""


class ChargeResult(NamedTuple):
    """The charges made, or in a dry run those that would be, and what they come to."""

    lines: list[StatementLine]
    total: Decimal
    summary: str
    currency: str
    warnings: list[Problem]
    version: str
    latecomers: Sequence[str]
    """Those who would pay, and were not charged with the rest."""

    def blocks(self) -> list[Block]:
        """Returns the charges as a table, and the summary."""
        return rows_blocks([line.row() for line in self.lines], self.currency, self.summary)

    def as_json(self) -> dict[str, object]:
        """Returns the entries for a script."""
        return {"entries": rows_json([line.row() for line in self.lines])}


def charge(workspace: Workspace, request: ChargeRequest) -> ChargeResult:
    """Charges the paying readers for an issue, once."""
    # These load the typesetter, which the other entries have no need of.
    from zinepress.office.post.pricing import tariff_of
    from zinepress.publish.pdfs.pdf_maker import PdfMaker

    project, ref = workspace.read(), request.issue
    root, currency = project.folder.root, currency_of(project.desk)
    issue = require_released(project, ref, "charged")
    tariff = tariff_of(PdfMaker(project, workspace.workers), issue)
    require_real_rates(project.desk, tariff)
    with workspace.editing(f"Charge for {ref}", preview=request.dry_run) as edit:
        stored = edit.read(ACCOUNTS_FILE, b"")
        accounts = open_accounts(project)
        charges = find_charges(root, project.desk, ref, tariff, accounts, request.only)
        version = plan_version(charges.entries)
        require_confirmed(request.confirmed, version)
        day = request.day or date.today()
        recorded = record(stored, accounts, charges.entries, day)
        edit.write_all(recorded.files)
    total = sum((-entry.amount for entry in charges.entries), Decimal("0.00"))
    if charges.entries:
        verb = "Would charge" if request.dry_run else "Charged"
        readers = counted(len(charges.entries), "reader")
        summary = f"{verb} {readers} {money(total, currency)} in all."
    elif accounts.charges_for(str(ref)):
        summary = f"{ref} was charged already."
    else:
        summary = f"Nobody pays for {ref}."
    warnings = [*recorded.warnings, *charges.warnings]
    return ChargeResult(
        _lines(recorded), total, summary, currency, warnings, version, charges.latecomers
    )


def _enter(
    workspace: Workspace,
    project: Project,
    entries: Callable[[Accounts], list[AccountEntry]],
    day: date | None,
    currency: str,
    dry_run: bool = False,
) -> EntriesResult:
    """Reads the accounts and adds to them under one lock, so that no other entry comes between."""
    with workspace.editing("Add to the accounts", preview=dry_run) as edit:
        stored = edit.read(ACCOUNTS_FILE, b"")
        accounts = open_accounts(project, needs_readers=False)
        recorded = record(stored, accounts, entries(accounts), day or date.today())
        edit.write_all(recorded.files)
    return EntriesResult(_lines(recorded), currency, recorded.warnings, recorded.own_warnings)


def _lines(recorded: Recorded) -> list[StatementLine]:
    balance = recorded.accounts.balance
    return [StatementLine.of(entry, balance(entry.account)) for entry in recorded.entries]
