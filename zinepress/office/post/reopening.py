"""What an issue that is reopened leaves behind it in the accounts and in readers' mailboxes."""

from collections.abc import Iterator
from contextlib import suppress

from zinepress.issues.edition.words import counted
from zinepress.model.phrases import Phrase, do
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
            message = Phrase("{} stays charged to {}. If its price changes, {}").format(
                ref, counted(len(charges), "reader"), do("reverse", "--issue", ref)
            )
            yield warning("gone-out", Place(ref.manifest), message)
    with suppress(Refusal):
        sent = SentLog(project.folder.root, ref).sent_count
        if sent:
            message = Phrase(
                "{} has been e-mailed to {}. To give them the new edition, release it and {}"
            ).format(ref, counted(sent, "reader"), do("send", *ref, "--corrected"))
            yield warning("gone-out", Place(ref.manifest), message)
