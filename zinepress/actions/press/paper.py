"""Making a mailing in out/mail/. It charges nobody and sends nothing."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from zinepress.actions.press.paper_files import (
    MailRequest,
    mailing_folder,
    mailing_record,
    plan_mailing,
    recipe_file,
)
from zinepress.actions.workspace import Workspace
from zinepress.desk.private import IGNORE_ALL
from zinepress.model.desk import DESK_FILE
from zinepress.model.phrases import Phrase
from zinepress.model.post import POST_FILE, LabelSheet, Nudge
from zinepress.model.problems import Problem, require_no_errors
from zinepress.model.sections import IssueRef
from zinepress.office.post.edition_ids import edition_id
from zinepress.office.post.labels import Labels
from zinepress.office.post.paper_log import Printed, printed_file
from zinepress.office.post.paper_mailing import Mailing
from zinepress.office.post.run_sheet import RunSheet
from zinepress.publish.build.output_folder import open_output_folder
from zinepress.publish.pdfs import booklet

CALIBRATION_FILE = "out/mail/calibration.pdf"


class MailResult(NamedTuple):
    folder: str
    files: list[str]
    run_sheet: RunSheet
    warnings: list[Problem]


def mail(workspace: Workspace, request: MailRequest) -> MailResult:
    workspace.workers.open()  # They load WeasyPrint while the desk is read.
    root, ref, folder = workspace.folder.root, request.issue, mailing_folder(request.issue)
    files: dict[str, bytes] = {}
    record = b""
    try:
        mailing = plan_mailing(workspace, request)
        files = mailing.files()
        record = mailing_record(request, mailing, files)
    finally:
        # After a failure too, lest the last run's labels be taken for this one's.
        if files or (root / "out" / folder).is_dir():
            _put(root, ref, files, record)
    if not mailing.copy.drafts:
        _record_printing(workspace, mailing)
    paths = [f"out/{folder}{name}" for name in files]
    return MailResult(f"out/{folder}", paths, mailing.run_sheet, list(mailing.warnings()))


def _record_printing(workspace: Workspace, mailing: Mailing) -> None:
    ref, edition = mailing.issue.ref, edition_id(mailing.issue)
    accounts = mailing.recipients.countries()
    with workspace.editing(Phrase.of("Print ", ref)) as edit:
        last = Printed.decode(edit.read(printed_file(ref), b""))
        if last and last.edition == edition:
            accounts = last.accounts | accounts
        edit.write(printed_file(ref), Printed(date.today(), edition, accounts).encode())


def calibrate(
    workspace: Workspace, *, labels: LabelSheet | None = None, nudge: Nudge | None = None
) -> bytes:
    project = workspace.read()
    require_no_errors(error for error in project.errors if error.file in (POST_FILE, DESK_FILE))
    post = project.desk.post
    post = replace(post, labels=labels or post.labels, nudge=nudge or post.nudge)
    pdf = Labels.of(post, project.desk.settings.paper).calibration()
    pdf = booklet.at_true_size(pdf, "Calibration")
    with open_output_folder(project.folder.root) as output:
        output.put(CALIBRATION_FILE.removeprefix("out/"), pdf)
    return pdf


def _put(root: Path, ref: IssueRef, files: Mapping[str, bytes], record: bytes) -> None:
    folder = mailing_folder(ref)
    with open_output_folder(root) as output:
        output.put("mail/.gitignore", IGNORE_ALL)
        output.prune(folder, (folder + name for name in files))
        for name, data in files.items():
            output.put(folder + name, data)
        output.put(recipe_file(ref), record)
