"""What must be in order before an issue is sold, charged, mailed or sent."""

from pathlib import Path

from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import NOWHERE, refusal, warning
from zinepress.model.sections import IssueRef
from zinepress.office.accounts.accounts_file import read_entries
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.homes import remember_homes
from zinepress.office.accounts.subjects import IssueNames
from zinepress.office.post.lost_records import accounts_damage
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
    warnings = warnings_or_refusal([*copies_in_private(root), *accounts_damage(project)])
    entries = read_entries(root)
    if needs_readers or has_subscribers(root):
        readers = load_subscribers(root, project.desk, subscribers)
    else:
        readers = Subscribers("", (), (warning("no-subscribers", NOWHERE, _NO_LIST),))
    readers = readers._replace(warnings=(*warnings, *readers.warnings))
    homes = remember_homes(root, () if subscribers else readers.readers)
    return Accounts(entries, readers, IssueNames(project.desk), homes)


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
