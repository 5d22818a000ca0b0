"""How far each issue has gone to press, by the desk's own records."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from zinepress.actions.press.paper_files import MadeMailing, made_mailing, mailing_folder
from zinepress.actions.press.releases import unnumbered_starts, unwritten_warnings
from zinepress.actions.workspace import Workspace
from zinepress.model.issues import Issue
from zinepress.model.names import fold
from zinepress.model.post import CopyForm
from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import IssueRef
from zinepress.model.terms import Terms
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.post.charges import Payers, find_payers
from zinepress.office.post.dues import Due, find_recipients
from zinepress.office.post.edition_ids import dated_editions, edition_id
from zinepress.office.post.email_deliveries import Delivery, find_deliveries
from zinepress.office.post.email_log import SentLog
from zinepress.office.post.email_server import SMTP_FILE
from zinepress.office.post.paper_log import Printed, printed_file, read_printed
from zinepress.office.post.preconditions import open_accounts
from zinepress.office.readers.readers import Reader
from zinepress.office.readers.subscribers import has_subscribers
from zinepress.project.project import Project
from zinepress.publish.build.output_folder import OutputFolder
from zinepress.publish.build.released_site import site_to_post
from zinepress.publish.build.trial_build import setting_problems
from zinepress.publish.hosts.host_file import HOST_FILE
from zinepress.publish.hosts.upload_log import site_uploaded
from zinepress.publish.pdfs.pdf_maker import NotYetSet
from zinepress.publish.pdfs.postage import Tariff

# Who pays does not depend on an issue's length, which only typesetting would tell.
_ANY_PAGES = 100


class OnPaper(NamedTuple):
    """The paper mailing that has been made, which no later payment or reader undoes."""

    day: date
    copies: int
    is_of_earlier_edition: bool
    is_done: bool
    unlabelled: list[str]
    """Those who take it on paper now, and were not in it."""


class Charged(NamedTuple):
    entries: list[AccountEntry]
    total: Decimal
    to_charge: int
    """How many pay for the issue, and have not been charged."""


class Emailed(NamedTuple):
    has_server: bool
    sent: int
    waiting: int
    unknown: int
    left_out: int
    outdated: Sequence[str]
    """The names of those who have an earlier edition."""


class Checklist(NamedTuple):
    ref: IssueRef
    title: str
    date: str
    problems: list[Problem]
    """The errors that block it, and the warnings about it."""
    is_released: bool
    has_list: bool
    list_problems: Sequence[Problem]
    """The errors that keep the readers or their accounts from being read."""
    paper_copies: int
    form: CopyForm
    mailing: MadeMailing | None
    on_paper: OnPaper | None
    charged: Charged
    emailed: Emailed
    has_host: bool
    is_in_archive: bool
    """The archive that was last uploaded or, with no host, the one last built."""
    currency: str

    @property
    def has_errors(self) -> bool:
        return any(problem.is_error for problem in self.problems)

    @property
    def knows_readers(self) -> bool:
        return self.has_list and not self.list_problems

    @property
    def states(self) -> dict[str, str]:
        """Whether each step is done, still to do, or not needed, in the order of the steps."""
        charged, emailed = self.charged, self.emailed
        is_printed = self.on_paper is not None and self.on_paper.is_done
        to_email = emailed.waiting + emailed.unknown + len(emailed.outdated)
        return {
            "proof": _state(not self.has_errors),
            "release": _state(self.is_released),
            "print": self._readers_state(is_printed, self.paper_copies),
            "charge": self._readers_state(bool(charged.entries), charged.to_charge),
            "send": self._readers_state(
                emailed.sent + emailed.left_out > 0 and not to_email, to_email
            ),
            "archive": _state(self.is_in_archive),
        }

    @property
    def next_step(self) -> str:
        return next((step for step, state in self.states.items() if state == "to do"), "")

    def _readers_state(self, is_done: bool, readers_left: int) -> str:
        is_needed = is_done or readers_left or self.list_problems
        return _state(is_done) if is_needed else "not needed"


def _state(is_done: bool) -> str:
    return "done" if is_done else "to do"


def checklist(workspace: Workspace, ref: IssueRef, *, sets_pages: bool = True) -> Checklist:
    """Returns how far an issue has gone to press. To judge it or its files, it `sets_pages`."""
    project = workspace.read()
    desk, root = project.desk, project.folder.root
    issue, terms = desk.issue(ref), desk.zines[ref.zine].terms or Terms()
    list_problems: Sequence[Problem] = ()
    dues: list[Due] = []
    charged = Charged([], Decimal("0.00"), 0)
    deliveries: list[Delivery] = []
    if has_subscribers(root):
        try:
            accounts = open_accounts(project)
            recipients = find_recipients(ref, accounts, Tariff(terms, _ANY_PAGES), desk.post)
            deliveries = find_deliveries(root, issue, recipients)
            dues = recipients.dues
            payers = find_payers(root, desk, ref, Tariff(terms, _ANY_PAGES), accounts)
            charged = _charged(payers, accounts.charges_for(str(ref)))
        except Refusal as refused:
            list_problems = refused.problems
    has_host = (root / HOST_FILE).exists()
    site = site_uploaded(root) if has_host else site_to_post(OutputFolder(root))
    when_set = setting_problems(project, workspace.workers, issue) if sets_pages else []
    mailing = made_mailing(workspace, ref) if sets_pages else None
    return Checklist(
        ref=ref,
        title=desk.issue_title(ref),
        date=str(issue.date),
        problems=[*when_set, *problems_before_release(project, issue)],
        is_released=issue.released is not None,
        has_list=has_subscribers(root),
        list_problems=list_problems,
        paper_copies=sum(1 for due in dues if due.reader.address),
        form=desk.post.form,
        mailing=mailing,
        on_paper=_on_paper(root, issue, dues),
        charged=charged,
        emailed=_emailed(deliveries, (root / SMTP_FILE).exists()),
        has_host=has_host,
        is_in_archive=site is not None and site.holds(issue),
        currency=terms.currency,
    )


def is_set(workspace: Workspace, ref: IssueRef) -> bool:
    project = workspace.read()
    try:
        setting_problems(project, workspace.workers, project.desk.issue(ref), waits=False)
    except NotYetSet:
        return False
    return True


def problems_before_release(project: Project, issue: Issue) -> list[Problem]:
    warnings = [p for p in project.problems if not p.is_error and p.file in issue.sources]
    if issue.released is None:
        warnings += unwritten_warnings(project.desk, issue.ref, "Write it, or take it out.")
    return [*project.errors_through(issue.ref), *unnumbered_starts([issue]), *warnings]


def _on_paper(root: Path, issue: Issue, dues: Sequence[Due]) -> OnPaper | None:
    readers = [due.reader for due in dues if due.reader.address]
    printed = read_printed(root, issue.ref) or _unrecorded(root, issue, readers)
    if printed is None or not printed.accounts:
        return None
    edition, labelled = edition_id(issue), set(printed.accounts)
    return OnPaper(
        printed.day,
        len(labelled),
        is_of_earlier_edition=edition != printed.edition,
        is_done=bool(edition) and edition in (printed.edition, printed.stands_for),
        unlabelled=[reader.name for reader in readers if reader.account not in labelled],
    )


def _unrecorded(root: Path, issue: Issue, readers: Sequence[Reader]) -> Printed | None:
    """Returns a mailing from before they were recorded, going by its run sheet."""
    path = root / "out" / mailing_folder(issue.ref) / "run-sheet.txt"
    if not path.is_file() or b"Still a draft" in path.read_bytes():
        return None
    made = datetime.fromtimestamp(path.stat().st_mtime)
    before = [one.id for one in dated_editions(root, issue) if one.released_by <= made.isoformat()]
    accounts = {reader.account: "" for reader in readers}
    return Printed(made.date(), before[-1], accounts) if before else None


def _charged(payers: Payers, entries: list[AccountEntry]) -> Charged:
    accounts = {due.reader.account for due in payers.recipients.dues if due.price != 0}
    if payers.got_it and not entries:
        accounts = {account for account in accounts if fold(account) in payers.got_it} or accounts
    total = sum((-entry.amount for entry in entries), Decimal("0.00"))
    return Charged(entries, total, len(accounts - {entry.account for entry in entries}))


def _emailed(deliveries: Sequence[Delivery], has_server: bool) -> Emailed:
    states = Counter(one.state for one in deliveries)
    outdated = [one.due.reader.name for one in deliveries if one.state == "outdated"]
    return Emailed(
        has_server,
        states["current"],
        states["waiting"],
        states["unknown"],
        states["left-out"],
        outdated,
    )


class PressLine(NamedTuple):
    ref: IssueRef
    title: str
    date: str
    is_released: bool
    has_mailing: bool
    readers_charged: int | None
    """None if the accounts cannot be read."""
    readers_emailed: int | None
    """None if the sent log cannot be read."""


def press_lines(workspace: Workspace) -> list[PressLine]:
    project = workspace.read()
    desk, root = project.desk, project.folder.root
    charges = _charges_by_issue(project)
    lines = []
    for issue in reversed(desk.issues):
        ref = issue.ref
        run_sheet = root / "out" / mailing_folder(ref) / "run-sheet.txt"
        lines.append(
            PressLine(
                ref=ref,
                title=desk.issue_title(ref),
                date=str(issue.date),
                is_released=issue.released is not None,
                has_mailing=run_sheet.exists() or (root / printed_file(ref)).exists(),
                readers_charged=None if charges is None else charges[str(ref)],
                readers_emailed=_sent_count(root, ref),
            )
        )
    return lines


def _sent_count(root: Path, ref: IssueRef) -> int | None:
    try:
        return SentLog(root, ref).sent_count
    except Refusal:
        return None


def _charges_by_issue(project: Project) -> Counter[str] | None:
    if not has_subscribers(project.folder.root):
        return Counter()
    try:
        standing = open_accounts(project).standing()
    except Refusal:
        return None
    return Counter(entry.subject for entry in standing if entry.kind == "charge")
