"""The accounts as tables: every balance, one statement, and who runs out next."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.issues.edition.blocks import Block, Note, Row, Table, columns
from zinepress.model.names import by_surname
from zinepress.model.problems import Problem
from zinepress.model.terms import Terms, money
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.bookkeeping import currency_of
from zinepress.office.post.expiry import outlooks
from zinepress.office.post.preconditions import open_accounts

_FIGURES = ("entry", "amount", "balance", "price", "issues_left")


class MoneyTable(NamedTuple):
    name: str
    rows: Sequence[Mapping[str, object]]
    """By their JSON keys, which also head the table."""
    currency: str
    warnings: Sequence[Problem]
    summary: str

    def blocks(self) -> list[Block]:
        """Returns the table without its empty columns, and then the summary."""
        all_keys = self.rows[0] if self.rows else ()
        keys = [key for key in all_keys if any(row[key] not in ("", None) for row in self.rows)]
        cells = (Row(tuple(_cell(row[key], self.currency) for key in keys)) for row in self.rows)
        return [Table("grid", columns(*map(_head, keys)), tuple(cells)), Note(self.summary)]

    def as_json(self) -> dict[str, object]:
        return {self.name: self.rows}


def entry_row(entry: AccountEntry, balance: Decimal) -> dict[str, object]:
    """An opening that is not yet recorded has no number or date."""
    return {
        "entry": entry.number or None,
        "date": entry.day if entry.number else None,
        "kind": entry.kind,
        "reader": entry.account,
        "amount": entry.amount,
        "balance": balance,
        "for": entry.subject,
        "note": entry.note,
    }


def _head(key: str) -> str:
    words = key.replace("_", " ").capitalize()
    return f">{words}" if key in _FIGURES else words


def _cell(value: object, currency: str) -> str:
    if value is None:
        return ""
    return money(value, currency) if isinstance(value, Decimal) else str(value)


def balances(workspace: Workspace) -> MoneyTable:
    project = workspace.read()
    accounts, currency = open_accounts(project, needs_readers=False), currency_of(project.desk)
    names = sorted(accounts.names(), key=by_surname)
    rows = [{"reader": name, "balance": accounts.balance(name)} for name in names]
    totals = accounts.totals(currency)
    return MoneyTable("readers", rows, currency, list(accounts.warnings()), totals)


def statement(workspace: Workspace, reader: str) -> MoneyTable:
    """Returns the entries of a reader, who is known by his name or his account's."""
    project = workspace.read()
    accounts, currency = open_accounts(project, needs_readers=False), currency_of(project.desk)
    account = accounts.named(reader)
    rows = [entry_row(*line) for line in accounts.running_balances(account)]
    summary = f"{account}'s balance is {money(accounts.balance(account), currency)}."
    return MoneyTable("entries", rows, currency, list(accounts.warnings()), summary)


def expiring(workspace: Workspace, zine: str, *, within: int | None = None) -> MoneyTable:
    """Returns a zine's paying readers by the issues that they have left, if it is `within`."""
    if within is not None and within < 0:
        raise BadRequest(f"Nobody has {within} issues left. Give 0 or more.")
    project = workspace.read()
    terms, accounts = project.desk.zine(zine).terms or Terms(), open_accounts(project)
    rows = [
        {
            "reader": reader.account,
            "issues_left": issues_left,
            "balance": balance,
            "price": price,
            "last_issue": reader.last_issue or None,
        }
        for reader, balance, price, issues_left in outlooks(project.desk, zine, accounts)
        if within is None or (issues_left or 0) <= within
    ]
    summary = ""
    if not rows:
        summary = "Nobody is running out."
    elif terms.per_page is not None:
        summary = "Issues left are counted at the price that each reader last paid, if any."
    return MoneyTable("readers", rows, terms.currency, list(accounts.warnings()), summary)
