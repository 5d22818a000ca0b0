"""The readers as the editor looks them up: each with his balance and the issues he has left."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from zinepress.actions.workspace import Workspace
from zinepress.model.desk import Desk
from zinepress.model.names import by_surname, fold, holds_words
from zinepress.model.post import POST_FILE
from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import UNPLACED, IssueRef
from zinepress.model.terms import Terms
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.bookkeeping import currency_of
from zinepress.office.post.expiry import outlooks
from zinepress.office.post.preconditions import open_accounts
from zinepress.office.readers.edited_list import EditedList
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


class Readership:
    """Every reader and buyer by surname, or else the errors that keep the list from being read."""

    def __init__(self, workspace: Workspace) -> None:
        project, root = workspace.read(), workspace.folder.root
        self.currency, self.totals = currency_of(project.desk), ""
        edited = EditedList.of(root, project.desk) if has_subscribers(root) else None
        self.file, self.is_workbook = (edited.file, edited.is_workbook) if edited else ("", False)
        self.lines: list[ReaderLine] = []
        self.unpriced: list[Problem] = []
        """Why the issues left of some zine cannot be counted."""
        try:
            accounts = open_accounts(project, needs_readers=False)
        except Refusal as refused:
            self.problems = refused.problems
        else:
            self.problems = tuple(accounts.warnings()) if edited else ()
            self.lines = _lines(project.desk, accounts, self.unpriced)
            self.totals = accounts.totals(self.currency)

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


class ReaderAccount:
    def __init__(self, workspace: Workspace, name: str) -> None:
        project = workspace.read()
        desk, accounts = project.desk, open_accounts(project, needs_readers=False)
        self.account = account = accounts.named(name)
        self.balance, self.currency = accounts.balance(account), currency_of(desk)
        self.entries, self.reversed = accounts.running_balances(account), accounts.reversed
        self.rows = [
            row for row in _lines(desk, accounts, []) if fold(row.account) == fold(account)
        ]
        edited = EditedList.of(workspace.folder.root, desk)
        lines = [row.reader.place.line for row in self.rows if row.reader]
        self.row_versions = {line: edited.version(line) for line in lines if not edited.is_workbook}
        """By line, for the rows that can be changed here."""
        self.titles = {name: zine.title for name, zine in desk.zines.items()}
        self.titles |= {str(issue.ref): desk.issue_title(issue.ref) for issue in desk.issues}

    def can_reverse(self, entry: AccountEntry) -> bool:
        return bool(entry.number) and entry.kind != "reversal" and entry.number not in self.reversed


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


class ReaderForm:
    """The row on a line of the list, be it right or wrong."""

    def __init__(self, workspace: Workspace, line: int) -> None:
        desk = workspace.read().desk
        edited = EditedList.of(workspace.folder.root, desk).editable()
        self.heads, self.cells = edited.heads(), edited.cells(line)
        self.zines = [zine.title for zine in desk.zines.values()]
        self.name = self.fault = ""
        try:
            self.name = edited.row(line).name()
            edited.row(line).reader()
        except ValueError as wrong:
            self.fault = str(wrong) if line else ""


def reader_names(workspace: Workspace) -> dict[int, str]:
    names = {}
    with suppress(Refusal):
        for line, row in EditedList.of(workspace.folder.root, workspace.read().desk).rows.items():
            with suppress(ValueError):
                names[line] = row.name()
    return names


class Prices:
    """What the desk charges for its zines, and what it pays to post them."""

    def __init__(self, workspace: Workspace) -> None:
        project = workspace.read()
        desk = project.desk
        self.zines = {name: zine for name, zine in desk.zines.items() if name != UNPLACED}
        self.post, self.labels = desk.post, desk.post.label_sheet(desk.settings.paper)
        self.problems = [problem for problem in project.problems if problem.file == POST_FILE]
        self.currency = ""
        try:
            self.currency = currency_of(desk)
        except Refusal as refused:  # This is where it is mended, so it must not shut the page.
            self.problems += refused.problems
