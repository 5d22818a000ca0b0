"""What must be in order before an issue is sold, charged, mailed or sent."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import NOWHERE, Problem, Refusal, refusal, warning
from zinepress.model.sections import IssueRef
from zinepress.office.accounts.accounts_file import damage_to_accounts, read_entries
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.homes import remember_homes
from zinepress.office.accounts.subjects import IssueNames
from zinepress.office.post.email_log import SentLog, damage_to_logs
from zinepress.office.post.private_sync_copies import copies_in_private, warnings_or_refusal
from zinepress.office.readers.subscribers import Subscribers, has_subscribers, load_subscribers
from zinepress.project.project import Project

_NO_LIST = (
    "There is no subscriber list in private/, so no address or opening balance comes from it."
)


def open_accounts(
    project: Project, subscribers: Path | None = None, *, needs_readers: bool = True
) -> Accounts:
    """Returns the accounts with the subscriber list, unless a sync tool's copy has more entries.

    Without `needs_readers`, a desk may keep its buyers' accounts and have no list.
    """
    root = project.folder.root
    warnings = warnings_or_refusal([*copies_in_private(root), *_accounts_damage(project)])
    entries = read_entries(root)
    if needs_readers or has_subscribers(root):
        readers = load_subscribers(root, project.desk, subscribers)
    else:
        readers = Subscribers("", (), (warning("no-subscribers", NOWHERE, _NO_LIST),))
    readers = readers._replace(warnings=(*warnings, *readers.warnings))
    homes = remember_homes(root, () if subscribers else readers.readers)
    return Accounts(entries, readers, IssueNames(project.desk), homes)


def lost_records(project: Project) -> list[Problem]:
    refs = (issue.ref for issue in project.desk.issues)
    return [*_accounts_damage(project), *damage_to_logs(project.folder.root, refs)]


def _accounts_damage(project: Project) -> list[Problem]:
    """Returns what the accounts have lost, going by their spare or else by the sent logs."""
    return damage_to_accounts(project.folder.root, _sent_before_spares(project))


def _sent_before_spares(project: Project) -> Iterator[tuple[IssueRef, str]]:
    root, desk = project.folder.root, project.desk
    logs = {path.stem for path in root.glob("private/sent/*.txt")}
    for ref in (issue.ref for issue in desk.issues if issue.ref.stem in logs):
        terms = desk.zines[ref.zine].terms
        if terms and not terms.is_free:
            with suppress(Refusal):
                older = [line for line in SentLog(root, ref).lines if not line.account]
                yield from ((ref, line.time.partition("T")[0]) for line in older[:1])


def require_released(project: Project, ref: IssueRef, done: str) -> Issue:
    """Returns the issue if it is sound and released. `done` is what a draft cannot be."""
    project.require_sound(ref)
    issue = project.desk.issue(ref)
    if issue.released is None:
        message = Phrase("{} is a draft, and cannot be {}. First {}").format(
            ref, done, do("release", *ref)
        )
        raise refusal("not-released", message)
    return issue
