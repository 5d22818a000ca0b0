"""E-mailing a released issue."""

import os
from collections.abc import Callable, Sequence

from zinepress.actions.workspace import Workspace, plan_version, require_confirmed
from zinepress.desk.change_tracking import notice_outside_edits
from zinepress.model.problems import refusal
from zinepress.model.sections import IssueRef
from zinepress.office.post.email_log import sending_lock
from zinepress.office.post.email_sending import EmailRun
from zinepress.office.post.email_sending import SendResult as SendResult
from zinepress.office.post.email_server import PASSWORD_VARIABLE
from zinepress.publish.pdfs.pdf_maker import PdfMaker


def send(
    workspace: Workspace,
    ref: IssueRef,
    *,
    corrected: bool = False,
    again: Sequence[str] = (),
    received: Sequence[str] = (),
    leave_out: Sequence[str] = (),
    dry_run: bool = False,
    ask_password: Callable[[], str | None] = lambda: None,
    confirm: Callable[[SendResult], bool] = lambda preview: True,
    confirmed: str | None = None,
) -> SendResult:
    """E-mails an issue to those who have not had it, or in a dry run only lists them.

    `confirmed` is the `version` of the plan that was shown, if no other may be carried out.
    """
    maker = _pdf_maker(workspace)
    issue = maker.project.desk.issue(ref)
    run = EmailRun(
        maker, issue, corrected=corrected, again=again, received=received, leave_out=leave_out
    )
    require_confirmed(confirmed, _version(run))
    preview = run.preview()
    if dry_run or not (confirm(preview) if preview.waiting else received or leave_out):
        return preview
    with sending_lock(run.root):
        require_confirmed(confirmed, _version(run))  # Another run may have gone first.
        result = run.send(lambda: _password(ask_password), workspace.progress)
    notice_outside_edits(workspace.folder.root)
    return result


class SendPlan:
    """What sending an issue would do now, and who has what."""

    def __init__(self, workspace: Workspace, ref: IssueRef) -> None:
        maker = _pdf_maker(workspace)
        run = EmailRun(maker, maker.project.desk.issue(ref))
        self.version, self.deliveries = _version(run), run.deliveries()
        self.email, self.server = run.issue_email, run.server
        self.warnings = [*run.warnings, *run.address_warnings(self.deliveries)]
        self.needs_password = bool(run.server.user) and not os.environ.get(PASSWORD_VARIABLE)


def _pdf_maker(workspace: Workspace) -> PdfMaker:
    workspace.workers.open(1)  # It loads WeasyPrint while the desk is read.
    return PdfMaker(workspace.read(), workspace.workers)


def _version(run: EmailRun) -> str:
    readers = [
        (one.due.reader.name, one.address, one.due.note, one.lines) for one in run.deliveries()
    ]
    email = run.issue_email
    return plan_version(run.server, email.sender, email.opening, run.editions, readers)


def _password(ask: Callable[[], str | None]) -> str:
    password = os.environ.get(PASSWORD_VARIABLE) or ask()
    if not password:
        message = f"No password was given. Type it when asked, or set {PASSWORD_VARIABLE}."
        raise refusal("no-password", message)
    return password
