"""The readers as the editor looks them up: each with his balance and the issues he has left."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from zinepress.actions.workspace import Workspace
from zinepress.model.desk import Desk
from zinepress.model.names import by_surname, fold, holds_words
from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import IssueRef
from zinepress.model.terms import Terms
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.bookkeeping import currency_of
from zinepress.office.post.expiry import outlooks
from zinepress.office.post.preconditions import open_accounts
from zinepress.office.readers.edited_list import EditedList, Head
from zinepress.office.readers.readers import Reader
from zinepress.office.readers.subscribers import has_subscribers

_FEW_ISSUES = 2


class ReaderLine(NamedTuple):
    """An account with a row of the list or, if it is only a buyer's, with none."""

    name: str
    account: str
    reader: Reader | None
    balance: Decimal
    issues_left: dict[str, int]
    """By the title of each zine that he pays for, where its price is known."""

    @property
    def is_running_out(self) -> bool:
        """Whether he has two issues left of any zine, or fewer."""
        return any(left <= _FEW_ISSUES for left in self.issues_left.values())


class Readership(NamedTuple):
    """Every reader and buyer by surname, or else the errors that keep the list from being read."""

    lines: list[ReaderLine]
    problems: Sequence[Problem]
    file: str
    """Empty if there is no list."""
    is_workbook: bool
    currency: str
    unpriced: Sequence[Problem] = ()
    """Why the issues left of some zine cannot be counted."""
    totals: str = ""

    def matching(self, words: str) -> list[ReaderLine]:
        """Returns those in whose name, address or e-mail address all these words are."""
        return [line for line in self.lines if holds_words(words, _texts(line))]

    def warnings_about(self, lines: Sequence[ReaderLine]) -> list[Problem]:
        places = {(self.file, line.reader.place.line) for line in lines if line.reader}
        return [problem for problem in self.problems if (problem.file, problem.line) in places]

    def running_out(self) -> list[ReaderLine]:
        lines = (line for line in self.lines if line.is_running_out)
        return sorted(lines, key=lambda line: (min(line.issues_left.values()), line.balance))


def _texts(line: ReaderLine) -> list[str]:
    reader, words = line.reader, [line.name, line.account]
    if reader:
        words.append(reader.email)
    if reader and reader.address:
        words += [*reader.address.lines, reader.address.country]
    return words


def readership(workspace: Workspace) -> Readership:
    project, root = workspace.read(), workspace.folder.root
    desk, currency = project.desk, currency_of(project.desk)
    found = Readership([], (), "", False, currency)
    if has_subscribers(root):
        edited = EditedList.of(root, desk)
        found = Readership([], (), edited.file, edited.is_workbook, currency)
    try:
        accounts = open_accounts(project, needs_readers=False)
    except Refusal as refused:
        return found._replace(problems=refused.problems)
    warnings = list(accounts.warnings()) if found.file else []
    unpriced: list[Problem] = []
    lines = _lines(desk, accounts, unpriced)
    totals = accounts.totals(currency)
    return found._replace(lines=lines, problems=warnings, unpriced=unpriced, totals=totals)


def _lines(desk: Desk, accounts: Accounts, unpriced: list[Problem]) -> list[ReaderLine]:
    lines = {
        reader.place.line: ReaderLine(
            reader.name, reader.account, reader, accounts.balance(reader.account), {}
        )
        for reader in accounts.subscribers.readers
    }
    for name, zine in desk.zines.items():
        try:
            for outlook in outlooks(desk, name, accounts):
                if outlook.issues_left is not None and zine.terms:
                    lines[outlook.reader.place.line].issues_left[zine.title] = outlook.issues_left
        except Refusal as refused:
            unpriced += refused.problems
    listed = {fold(line.account) for line in lines.values()}
    buyers = (name for name in accounts.names() if fold(name) not in listed)
    unlisted = [ReaderLine(name, name, None, accounts.balance(name), {}) for name in buyers]
    return sorted([*lines.values(), *unlisted], key=lambda line: by_surname(line.name))


class ReaderAccount(NamedTuple):
    account: str
    rows: list[ReaderLine]
    row_versions: dict[int, str]
    """By line, for the rows that can be changed here."""
    entries: list[tuple[AccountEntry, Decimal]]
    """Each with the balance that it left."""
    titles: dict[str, str]
    """The title of each zine and issue, by the name that rows and entries have for it."""
    reversed: set[int]
    balance: Decimal
    currency: str

    def can_reverse(self, entry: AccountEntry) -> bool:
        return bool(entry.number) and entry.kind != "reversal" and entry.number not in self.reversed


def reader_account(workspace: Workspace, name: str) -> ReaderAccount:
    project = workspace.read()
    desk, accounts = project.desk, open_accounts(project, needs_readers=False)
    account, edited = accounts.named(name), EditedList.of(workspace.folder.root, desk)
    rows = [line for line in _lines(desk, accounts, []) if fold(line.account) == fold(account)]
    lines = [row.reader.place.line for row in rows if row.reader and not edited.is_workbook]
    titles = {name: zine.title for name, zine in desk.zines.items()}
    titles |= {str(issue.ref): desk.issue_title(issue.ref) for issue in desk.issues}
    return ReaderAccount(
        account=account,
        rows=rows,
        row_versions={line: edited.version(line) for line in lines},
        entries=accounts.running_balances(account),
        titles=titles,
        reversed=accounts.reversed,
        balance=accounts.balance(account),
        currency=currency_of(desk),
    )


class BackIssue(NamedTuple):
    ref: IssueRef
    title: str
    price: Decimal | None


def back_issues_for_sale(workspace: Workspace) -> list[BackIssue]:
    desk = workspace.read().desk
    refs = [issue.ref for issue in reversed(desk.issues) if issue.released is not None]
    return [
        BackIssue(ref, desk.issue_title(ref), (desk.zines[ref.zine].terms or Terms()).back_issue)
        for ref in refs
        if not ref.is_unplaced
    ]


class ReaderForm(NamedTuple):
    heads: list[Head]
    cells: dict[str, str]
    name: str
    zines: list[str]
    """The titles of the desk's zines."""
    fault: str


def reader_form(workspace: Workspace, line: int = 0) -> ReaderForm:
    """Returns the row on a line of the list, be it right or wrong."""
    desk = workspace.read().desk
    edited = EditedList.of(workspace.folder.root, desk).editable()
    name = fault = ""
    try:
        name = edited.row(line).name()
        edited.row(line).reader()
    except ValueError as wrong:
        fault = str(wrong) if line else ""
    zines = [zine.title for zine in desk.zines.values()]
    return ReaderForm(edited.heads(), edited.cells(line), name, zines, fault)


def reader_names(workspace: Workspace) -> dict[int, str]:
    names = {}
    with suppress(Refusal):
        for line, row in EditedList.of(workspace.folder.root, workspace.read().desk).rows.items():
            with suppress(ValueError):
                names[line] = row.name()
    return names
