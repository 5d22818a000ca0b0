"""How far each issue has gone to press, by the desk's own records."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from zinepress.actions.press.paper import made_mailing, mailing_folder
from zinepress.actions.press.releases import unnumbered_starts, unwritten_warnings
from zinepress.actions.workspace import Workspace
from zinepress.model.issues import Issue
from zinepress.model.names import fold
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import IssueRef
from zinepress.model.terms import Terms
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.post.charges import Payers, find_payers
from zinepress.office.post.dues import find_recipients
from zinepress.office.post.edition_ids import dated_editions, edition_id
from zinepress.office.post.email_deliveries import Delivery, find_deliveries
from zinepress.office.post.email_log import SentLog
from zinepress.office.post.email_server import SMTP_FILE
from zinepress.office.post.paper_log import Printed, printed_file, read_printed
from zinepress.office.post.preconditions import open_accounts
from zinepress.office.readers.readers import Reader
from zinepress.office.readers.subscribers import has_subscribers
from zinepress.project.earlier_drafts import drafts_before
from zinepress.project.project import Project
from zinepress.publish.build.digests import desk_digest
from zinepress.publish.build.old_secrets import safe_site
from zinepress.publish.build.output_folder import OutputFolder
from zinepress.publish.build.trial_build import setting_problems
from zinepress.publish.hosts.host_file import HOST_FILE
from zinepress.publish.hosts.upload_log import site_uploaded
from zinepress.publish.pdfs.pdf_maker import NotYetSet
from zinepress.publish.pdfs.postage import Tariff

# Who pays does not depend on an issue's length, which only typesetting would tell.
_ANY_PAGES = 100


class OnPaper:
    """The paper mailing that has been made, which no later payment or reader undoes."""

    def __init__(self, printed: Printed, issue: Issue, readers: Sequence[Reader]) -> None:
        edition = edition_id(issue)
        self.record, self.day, self.copies = printed, printed.day, len(printed.accounts)
        self.is_of_earlier_edition = edition != printed.edition
        self.is_done = bool(edition) and edition in (printed.edition, printed.stands_for)
        self.unlabelled = [one.name for one in readers if one.account not in printed.accounts]


class Charged(NamedTuple):
    entries: list[AccountEntry]
    total: Decimal
    to_charge: int
    """How many pay for the issue, and have not been charged."""


class Emailed:
    def __init__(self, deliveries: Sequence[Delivery], root: Path) -> None:
        states = Counter(one.state for one in deliveries)
        self.sent, self.waiting = states["current"], states["waiting"]
        self.unknown, self.left_out = states["unknown"], states["left-out"]
        self.outdated = [one.due.reader.name for one in deliveries if one.state == "outdated"]
        self.has_server = (root / SMTP_FILE).exists()


class Checklist:
    def __init__(self, workspace: Workspace, ref: IssueRef, *, sets_pages: bool = True) -> None:
        """To judge the issue or its files, it `sets_pages`."""
        project = workspace.read()
        desk, root = project.desk, project.folder.root
        issue, terms = desk.issue(ref), desk.zines[ref.zine].terms or Terms()
        self.ref, self.title, self.date = ref, desk.issue_title(ref), str(issue.date)
        self.is_released = issue.released is not None
        self.form, self.currency = desk.post.form, terms.currency
        when_set = setting_problems(project, workspace.workers, issue) if sets_pages else []
        self.problems = [*when_set, *_problems_before_release(project, issue)]
        self.has_errors = any(problem.is_error for problem in self.problems)
        self.has_list = has_subscribers(root)
        self.list_problems: Sequence[Problem] = ()
        """The errors that keep the readers or their accounts from being read."""
        self.charged, self.emailed = Charged([], Decimal("0.00"), 0), Emailed([], root)
        readers = []
        if self.has_list:
            try:
                accounts, tariff = open_accounts(project), Tariff(terms, _ANY_PAGES)
                recipients = find_recipients(ref, accounts, tariff, desk.post)
                self.emailed = Emailed(find_deliveries(root, issue, recipients), root)
                readers = [due.reader for due in recipients.dues if due.reader.address]
                payers = find_payers(root, desk, ref, tariff, accounts)
                self.charged = _charged(payers, accounts.charges_for(str(ref)))
            except Refusal as refused:
                self.list_problems = refused.problems
        self.knows_readers = self.has_list and not self.list_problems
        self.paper_copies = len(readers)
        self.mailing = made_mailing(workspace, ref) if sets_pages else None
        printed = read_printed(root, ref) or _unrecorded(root, issue, readers)
        self.on_paper = OnPaper(printed, issue, readers) if printed and printed.accounts else None
        self.has_host = (root / HOST_FILE).exists()
        gate = project.gate
        site = site_uploaded(root, gate) if self.has_host else safe_site(OutputFolder(root), gate)
        self.is_in_archive = site is not None and site.holds(issue)
        """The archive that was last uploaded or, with no host, the one last built."""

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


def keep_paper_copies(workspace: Workspace, ref: IssueRef) -> None:
    """Records that the copies of an earlier edition are not to be printed again."""
    with workspace.editing(Phrase.of("Keep the paper copies of ", ref)) as edit:
        issue = edit.project.desk.issue(ref)
        paper = Checklist(workspace, ref, sets_pages=False).on_paper
        if paper and issue.released:
            kept = replace(paper.record, stands_for=edition_id(issue))
            edit.write(printed_file(ref), kept.encode())


class ReleasePlan:
    """What releasing or reopening an issue would do."""

    def __init__(self, workspace: Workspace, ref: IssueRef) -> None:
        # First, so that a save meanwhile is not confirmed.
        self.version = desk_digest(workspace.folder)
        self.checklist, project = Checklist(workspace, ref), workspace.read()
        drafts = [] if self.checklist.has_errors else drafts_before(project, ref)
        titles = {draft.ref: project.desk.issue_title(draft.ref) for draft in drafts}
        sources = set(project.editions.rests_on(ref)) if drafts else set()
        self.rests_on = {one: title for one, title in titles.items() if one in sources}
        """The drafts whose games are in its lists and charts."""
        self.other_drafts = {one: title for one, title in titles.items() if one not in sources}
        self.earlier_drafts = self.rests_on | self.other_drafts


def is_set(workspace: Workspace, ref: IssueRef) -> bool:
    project = workspace.read()
    try:
        setting_problems(project, workspace.workers, project.desk.issue(ref), waits=False)
    except NotYetSet:
        return False
    return True


def _problems_before_release(project: Project, issue: Issue) -> list[Problem]:
    warnings = [p for p in project.problems if not p.is_error and p.file in issue.sources]
    if issue.released is None:
        warnings += unwritten_warnings(project.desk, issue.ref, "Write it, or take it out.")
    return [*project.errors_through(issue.ref), *unnumbered_starts([issue]), *warnings]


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


class PressLine:
    """An issue in the list of them all. A count is None if its record cannot be read."""

    def __init__(self, project: Project, issue: Issue, charges: Counter[str] | None) -> None:
        ref, root = issue.ref, project.folder.root
        self.ref, self.title, self.date = ref, project.desk.issue_title(ref), str(issue.date)
        self.is_released = issue.released is not None
        run_sheet = root / "out" / mailing_folder(ref) / "run-sheet.txt"
        self.has_mailing = run_sheet.exists() or (root / printed_file(ref)).exists()
        self.readers_charged = None if charges is None else charges[str(ref)]
        self.readers_emailed = None
        with suppress(Refusal):
            self.readers_emailed = SentLog(root, ref).sent_count


def press_lines(workspace: Workspace) -> list[PressLine]:
    project = workspace.read()
    charges = _charges_by_issue(project)
    return [PressLine(project, issue, charges) for issue in reversed(project.desk.issues)]


def _charges_by_issue(project: Project) -> Counter[str] | None:
    if not has_subscribers(project.folder.root):
        return Counter()
    try:
        standing = open_accounts(project).standing()
    except Refusal:
        return None
    return Counter(entry.subject for entry in standing if entry.kind == "charge")
