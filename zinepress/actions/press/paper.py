"""A mailing in out/mail/: making its files, and which of them are still right.

A file is judged by planning the mailing again from today's desk. It is current if it would be
drawn from the very same arguments, so nothing has to list what it depends on.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from zinepress.actions.workspace import Workspace
from zinepress.desk.definitions.post import POST
from zinepress.desk.folder import digest
from zinepress.desk.private import IGNORE_ALL, name_of
from zinepress.files.yaml_files import parse
from zinepress.model.desk import DESK_FILE
from zinepress.model.phrases import Phrase
from zinepress.model.post import POST_FILE, CopyForm, LabelSheet, Nudge
from zinepress.model.problems import Problem, Refusal, require_no_errors
from zinepress.model.sections import IssueRef
from zinepress.office.post.edition_ids import edition_id
from zinepress.office.post.labels import Labels
from zinepress.office.post.paper_log import Printed, printed_file
from zinepress.office.post.paper_mailing import Mailing
from zinepress.office.post.run_sheet import RunSheet
from zinepress.project.project import Project
from zinepress.publish.build.output_folder import OutputFolder, open_output_folder
from zinepress.publish.build.recipes import recipe_of_call
from zinepress.publish.pdfs import booklet
from zinepress.publish.pdfs.pdf_maker import PdfMaker

CALIBRATION_FILE = "out/mail/calibration.pdf"
_TITLES = {
    "booklet": "The booklet",
    "issue": "The issue",
    "enclosure": "Enclosure",
    "labels": "The labels",
    "envelopes": "The envelopes",
    "run": "The run sheet",
}


class MailRequest(NamedTuple):
    issue: IssueRef
    subscribers: Path | None = None
    settings: Path | None = None
    """A file to use instead of post.yaml."""
    form: CopyForm | None = None
    labels: LabelSheet | None = None
    nudge: Nudge | None = None
    start: int = 1
    """The first unused label."""
    envelopes: bool = False


def plan_mailing(workspace: Workspace, asked: MailRequest) -> Mailing:
    project = workspace.read()
    guesses: tuple[Problem, ...] = ()
    if asked.settings:
        name = name_of(project.folder.root, asked.settings)
        parsed = parse(asked.settings.read_bytes(), name, POST)
        if parsed.value is None or any(problem.is_error for problem in parsed.problems):
            raise Refusal(*parsed.problems)
        project = Project(
            project.folder, replace(project.desk, post=parsed.value), [project.computed]
        )
        guesses = parsed.encoding_warnings
    project.require_sound(asked.issue)
    post = project.desk.post
    labels, nudge = asked.labels or post.labels, asked.nudge or post.nudge
    pdf_maker = PdfMaker(project, workspace.workers)
    pdf_maker.warnings += guesses
    return Mailing(
        pdf_maker,
        project.desk.issue(asked.issue),
        replace(post, form=asked.form or post.form, labels=labels, nudge=nudge),
        subscribers=asked.subscribers,
        start=asked.start,
        has_envelopes=asked.envelopes,
    )


def mailing_folder(ref: IssueRef) -> str:
    return f"mail/{ref.stem}/"


def recipe_file(ref: IssueRef) -> str:
    return f".cache/mailings/{ref.stem}.txt"


class _Record(NamedTuple):
    day: date
    asked: MailRequest
    seals: dict[str, str]


def _seal(printout: partial[bytes], data: bytes) -> str:
    return recipe_of_call(printout) + digest(data)


def mailing_record(asked: MailRequest, mailing: Mailing, files: Mapping[str, bytes]) -> bytes:
    seals = {name: _seal(printout, files[name]) for name, printout in mailing.printouts()}
    record = _Record(date.today(), asked, {name: seals[name] for name in files if name in seals})
    return msgspec.json.encode(record, enc_hook=lambda path: str(path.resolve()))


class MadeMailing(NamedTuple):
    day: date
    current: dict[str, bytes]
    """Those that show what they would if they were made now, in the order of printing."""
    stale: list[str]

    @property
    def pdfs(self) -> dict[str, str]:
        return {name: _title(name) for name in self.current if name.endswith(".pdf")}

    @property
    def stale_titles(self) -> list[str]:
        return list(dict.fromkeys(map(_title, self.stale)))


def _title(name: str) -> str:
    kind, _, rest = Path(name).stem.partition("-")
    return f"{_TITLES[kind]} {rest}" if rest.isdecimal() else _TITLES[kind]


def made_mailing(workspace: Workspace, ref: IssueRef) -> MadeMailing | None:
    """Returns an issue's mailing, if one was made. Nothing is current that cannot be made now."""
    output = OutputFolder(workspace.folder.root)
    try:
        stored = output.read(recipe_file(ref)) or b""
        day, asked, seals = msgspec.json.decode(
            stored, type=_Record, dec_hook=lambda kind, text: kind(text)
        )
    except msgspec.DecodeError:
        return None
    planned = {}
    with suppress(Refusal, OSError):
        planned = dict(plan_mailing(workspace, asked).printouts())
    current = {}
    for name, seal in seals.items():
        data = output.read(mailing_folder(ref) + name)
        if data and name in planned and _seal(planned[name], data) == seal:
            current[name] = data
    return MadeMailing(day, current, [name for name in seals if name not in current])


def mailing_pdf(workspace: Workspace, ref: IssueRef, name: str) -> bytes | None:
    made = made_mailing(workspace, ref)
    return made.current[name] if made and name in made.pdfs else None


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
