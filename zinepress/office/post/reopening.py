"""What an issue that is reopened leaves behind it in the accounts and in readers' mailboxes."""

from collections.abc import Iterator
from contextlib import suppress

from zinepress.issues.edition.words import counted
from zinepress.model.problems import Place, Problem, Refusal, warning
from zinepress.model.sections import IssueRef
from zinepress.office.post.email_log import SentLog
from zinepress.office.post.preconditions import open_accounts
from zinepress.project.project import Project


def gone_out_warnings(project: Project, ref: IssueRef) -> Iterator[Problem]:
    """Warns if an issue has been charged or e-mailed, for releasing it again repeats neither."""
    # A fault in these files is for the commands that need them to report.
    with suppress(Refusal):
        charges = open_accounts(project).charges_for(str(ref))
        if charges:
            message = (
                f"{ref} stays charged to {counted(len(charges), 'reader')}. If its price "
                f"changes, undo the charges with: zinepress reverse --issue {ref}"
            )
            yield warning("gone-out", Place(ref.manifest), message)
    with suppress(Refusal):
        sent = SentLog(project.folder.root, ref).sent_count
        if sent:
            message = (
                f"{ref} has been e-mailed to {counted(sent, 'reader')}. To give them the "
                f"new edition, release it and run: zinepress send {' '.join(ref)} --corrected"
            )
            yield warning("gone-out", Place(ref.manifest), message)
