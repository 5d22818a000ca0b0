"""Reading the readers' accounts: every balance, one statement, and who runs out next."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from zinepress.actions.readers.money_tables import MoneyRow, rows_blocks, rows_json
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.issues.edition.blocks import Block
from zinepress.model.names import by_surname
from zinepress.model.problems import Problem
from zinepress.model.terms import Terms, money
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.bookkeeping import currency_of
from zinepress.office.post.expiry import Outlook, outlooks
from zinepress.office.post.preconditions import open_accounts

_NOTHING = Decimal("0.00")


class BalancesResult(NamedTuple):
    """Every account's balance, by surname, and what the editor holds and is owed in all."""

    balances: dict[str, Decimal]
    held: Decimal
    owed: Decimal
    currency: str
    warnings: list[Problem]

    def blocks(self) -> list[Block]:
        """Returns the balances as a table, and the totals."""
        held, owed = money(self.held, self.currency), money(self.owed, self.currency)
        summary = f"You hold {held}, and are owed {owed}."
        return rows_blocks(self._rows(), self.currency, summary)

    def as_json(self) -> dict[str, object]:
        """Returns the readers for a script."""
        return {"readers": rows_json(self._rows())}

    def _rows(self) -> list[MoneyRow]:
        return [{"reader": name, "balance": balance} for name, balance in self.balances.items()]


def balances(workspace: Workspace) -> BalancesResult:
    """Returns every reader's balance."""
    project = workspace.read()
    accounts = open_accounts(project, needs_readers=False)
    by_name = {name: accounts.balance(name) for name in sorted(accounts.names(), key=by_surname)}
    held = sum((balance for balance in by_name.values() if balance > 0), _NOTHING)
    owed = sum((-balance for balance in by_name.values() if balance < 0), _NOTHING)
    return BalancesResult(by_name, held, owed, currency_of(project.desk), list(accounts.warnings()))


class StatementLine(NamedTuple):
    """An entry with its reader's balance. An opening not yet recorded has no number or day."""

    number: int | None
    day: date | None
    kind: str
    reader: str
    amount: Decimal
    balance: Decimal
    subject: str
    note: str

    @classmethod
    def of(cls, entry: AccountEntry, balance: Decimal) -> "StatementLine":
        """Returns the line that shows an entry."""
        number, day = (entry.number, entry.day) if entry.number else (None, None)
        return cls(
            number, day, entry.kind, entry.account, entry.amount, balance, entry.subject, entry.note
        )

    def row(self) -> MoneyRow:
        """Returns the line by its JSON keys."""
        return {
            "entry": self.number,
            "date": str(self.day) if self.day else None,
            "kind": self.kind,
            "reader": self.reader,
            "amount": self.amount,
            "balance": self.balance,
            "for": self.subject,
            "note": self.note,
        }


class StatementRequest(NamedTuple):
    """A reader, by his name or his account's."""

    reader: str


class StatementResult(NamedTuple):
    """One account's entries, each with the balance that it left."""

    account: str
    lines: list[StatementLine]
    balance: Decimal
    currency: str
    warnings: list[Problem]

    def blocks(self) -> list[Block]:
        """Returns the entries as a table, and the balance."""
        summary = f"{self.account}'s balance is {money(self.balance, self.currency)}."
        return rows_blocks([line.row() for line in self.lines], self.currency, summary)

    def as_json(self) -> dict[str, object]:
        """Returns the entries for a script."""
        return {"entries": rows_json([line.row() for line in self.lines])}


def statement(workspace: Workspace, request: StatementRequest) -> StatementResult:
    """Returns one reader's account."""
    project = workspace.read()
    accounts, currency = open_accounts(project, needs_readers=False), currency_of(project.desk)
    account = accounts.named(request.reader)
    lines, balance = statement_lines(accounts, account), accounts.balance(account)
    return StatementResult(account, lines, balance, currency, list(accounts.warnings()))


def statement_lines(accounts: Accounts, account: str) -> list[StatementLine]:
    """Returns an account's entries, each with the balance that it left."""
    lines, balance = [], _NOTHING
    for entry in accounts.statement(account):
        balance += entry.amount
        lines.append(StatementLine.of(entry, balance))
    return lines


class ExpiringRequest(NamedTuple):
    """A zine, and if only some readers are wanted, the most issues that they may have left."""

    zine: str
    within: int | None = None


class ExpiringResult(NamedTuple):
    """A zine's paying readers, soonest to run out first."""

    readers: list[Outlook]
    is_estimate: bool
    """The price is by the page, so issues are counted at what each reader last paid."""
    currency: str
    warnings: list[Problem]

    def blocks(self) -> list[Block]:
        """Returns the readers as a table."""
        summary = ""
        if not self.readers:
            summary = "Nobody is running out."
        elif self.is_estimate:
            summary = "Issues left are counted at the price that each reader last paid, if any."
        return rows_blocks(self._rows(), self.currency, summary)

    def as_json(self) -> dict[str, object]:
        """Returns the readers for a script."""
        return {"readers": rows_json(self._rows())}

    def _rows(self) -> list[MoneyRow]:
        return [
            {
                "reader": outlook.reader.account,
                "issues_left": outlook.issues_left,
                "balance": outlook.balance,
                "price": outlook.price,
                "last_issue": outlook.reader.last_issue or None,
            }
            for outlook in self.readers
        ]


def expiring(workspace: Workspace, request: ExpiringRequest) -> ExpiringResult:
    """Returns how many issues each of a zine's paying readers has left."""
    zine, within = request
    if within is not None and within < 0:
        raise BadRequest(f"Nobody has {within} issues left. Give 0 or more.")
    project = workspace.read()
    terms, accounts = project.desk.zine(zine).terms or Terms(), open_accounts(project)
    released = (issue.ref for issue in project.desk.issues if issue.released is not None)
    numbers = [ref.number for ref in released if ref.zine == zine]
    readers = outlooks(zine, terms, numbers, accounts, project.desk.post)
    if within is not None:
        readers = [outlook for outlook in readers if (outlook.issues_left or 0) <= within]
    is_estimate = terms.per_page is not None
    return ExpiringResult(readers, is_estimate, terms.currency, list(accounts.warnings()))
