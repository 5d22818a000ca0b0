"""Adding to the readers' accounts: pay, charge, sell and reverse."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from zinepress.actions.readers.balances import MoneyTable, entry_row
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace, plan_version, require_confirmed
from zinepress.desk.spares import ACCOUNTS_FILE
from zinepress.issues.edition.words import counted
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import Problem, Refusal, refusal
from zinepress.model.sections import IssueRef
from zinepress.model.terms import Terms, money
from zinepress.office.accounts.accounts_file import (
    MISSING_ENTRY,
    AccountEntry,
    account_name,
    numbered,
    with_entries,
    with_spare,
)
from zinepress.office.accounts.balances import Accounts, repeated_today
from zinepress.office.accounts.bookkeeping import currency_of, positive_amount, reversals
from zinepress.office.accounts.cash_sales import cash_left, with_cash
from zinepress.office.post.charges import find_charges, require_real_rates
from zinepress.office.post.preconditions import open_accounts, require_released
from zinepress.project.project import Project

_SUMMARY = "Add to the accounts"


class Entered(NamedTuple):
    entries: list[AccountEntry]
    accounts: Accounts
    currency: str
    warnings: list[Problem]
    own_warnings: Sequence[Problem] = ()
    """Those of the warnings that these entries have caused."""

    def table(self, summary: str = "") -> MoneyTable:
        rows = [entry_row(entry, self.accounts.balance(entry.account)) for entry in self.entries]
        return MoneyTable("entries", rows, self.currency, self.warnings, summary)


class Books:
    """The accounts, read within an edit so that no other entry or save can come between."""

    def __init__(self, edit: Edit, project: Project, *, needs_readers: bool = False) -> None:
        self.currency = currency_of(project.desk)
        self._edit, self._stored = edit, edit.read(ACCOUNTS_FILE, b"")
        self.accounts = open_accounts(project, needs_readers=needs_readers)

    def enter(self, entries: Sequence[AccountEntry], day: date | None) -> Entered:
        """Adds entries, dated today if not `day`, after any opening balances not yet recorded."""
        before = self.accounts
        if not entries:
            return Entered([], before, self.currency, list(before.warnings()))
        for doubt in before.subscribers.warnings:
            if doubt.code == MISSING_ENTRY:
                raise Refusal(doubt._replace(severity="error"))
        before.require_known(entry.account for entry in entries)
        new = list(numbered([*before.openings, *entries], before.entries, day or date.today()))
        self._edit.write_all(with_spare(with_entries(self._stored, new)))
        after = Accounts([*before.entries, *new], before.subscribers, before.issues, before.homes)
        undone = (entry for entry in before.standing() if entry.number in after.reversed)
        own = [*repeated_today(new, before.standing()), *cash_left(undone, after.standing())]
        warnings = [*after.warnings(), *before.opening_warnings(), *own]
        return Entered(new[len(before.openings) :], after, self.currency, warnings, own)


def pay(
    workspace: Workspace,
    reader: str,
    amount: str,
    *,
    refund: bool = False,
    note: str = "",
    day: date | None = None,
) -> Entered:
    """Records money from a reader or, as a refund, to him. Either way it is above nothing."""
    with workspace.editing(_SUMMARY) as edit:
        given = positive_amount(amount, currency_of(edit.project.desk))
        kind, signed = ("refund", -given) if refund else ("payment", given)
        books = Books(edit, edit.project)
        entry = AccountEntry(kind, books.accounts.named(reader), signed, note=note)
        return books.enter([entry], day)


def sell(
    workspace: Workspace,
    ref: IssueRef,
    buyer: str,
    *,
    price: str | None = None,
    cash: bool = False,
    day: date | None = None,
) -> Entered:
    """Records the sale of a released issue. One who pays cash need not be a reader."""
    with workspace.editing(_SUMMARY) as edit:
        project = edit.project
        given = None if price is None else positive_amount(price, currency_of(project.desk))
        require_released(project, ref, "sold")
        zine = project.desk.zines[ref.zine]
        amount = given or (zine.terms or Terms()).back_issue
        if amount is None:
            message = Phrase("Give the price {}, or as {back_issue} in the zine's terms.").format(
                AsTyped("with --price", "here")
            )
            raise refusal("no-price", message, zine.place.at("terms"))
        books, name = Books(edit, project), account_name(buyer) or "Cash"
        account = (books.accounts.of_buyer(name) or name) if cash else books.accounts.named(buyer)
        sale = AccountEntry("sale", account, -amount, str(ref))
        return books.enter(with_cash(sale) if cash else [sale], day)


def reverse(
    workspace: Workspace,
    numbers: Sequence[int] = (),
    *,
    issue: IssueRef | None = None,
    note: str = "",
    day: date | None = None,
    dry_run: bool = False,
) -> Entered:
    """Records the opposites of entries: some by number, every charge for an issue, or both."""
    if not (numbers or issue):
        raise BadRequest(
            Phrase("Give the number of an entry, or {}.").format(
                AsTyped("--issue", "choose an issue")
            )
        )
    with workspace.editing(_SUMMARY, preview=dry_run) as edit:
        books = Books(edit, edit.project)
        return books.enter(list(reversals(books.accounts, numbers, issue, note)), day)


class Charging(NamedTuple):
    """The charges made, or in a dry run those that would be."""

    entered: Entered
    total: Decimal
    summary: str
    version: str
    latecomers: Sequence[str]
    """Those who would pay, and were not charged with the rest."""


def charge(
    workspace: Workspace,
    ref: IssueRef,
    *,
    only: Sequence[str] = (),
    dry_run: bool = False,
    day: date | None = None,
    confirmed: str | None = None,
) -> Charging:
    """Charges for a released issue, once: all who pay, or `only` the readers named.

    `confirmed` is the `version` of a dry run, if nothing but its charges may be made.
    """
    # These load the typesetter, which the other entries have no need of.
    from zinepress.office.post.pricing import tariff_of
    from zinepress.publish.pdfs.pdf_maker import PdfMaker

    project = workspace.read()
    issue = require_released(project, ref, "charged")
    tariff = tariff_of(PdfMaker(project, workspace.workers), issue)
    require_real_rates(project.desk, tariff)
    with workspace.editing(Phrase.of("Charge for ", ref), preview=dry_run) as edit:
        books = Books(edit, project, needs_readers=True)
        charges = find_charges(edit.root, project.desk, ref, tariff, books.accounts, only)
        version = plan_version(charges.entries)
        require_confirmed(confirmed, version)
        entered = books.enter(charges.entries, day)
    entered.warnings.extend(charges.warnings)
    total = sum((-entry.amount for entry in charges.entries), Decimal("0.00"))
    if charges.entries:
        verb = "Would charge" if dry_run else "Charged"
        readers = counted(len(charges.entries), "reader")
        summary = f"{verb} {readers} {money(total, books.currency)} in all."
    elif books.accounts.charges_for(str(ref)):
        summary = Phrase.of(ref, " was charged already.")
    else:
        summary = Phrase("Nobody pays for {}.").format(ref)
    return Charging(entered, total, summary, version, charges.latecomers)
