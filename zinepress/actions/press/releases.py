"""Releasing an issue, and reopening it."""

from collections import deque
from collections.abc import Iterator
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple

from zinepress.actions.press.scan_reading import read_scans, readable_scans
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import Workspace, require_confirmed
from zinepress.desk.edition_files import Release
from zinepress.desk.spares import spare_of
from zinepress.issues.edition.blocks import Edition
from zinepress.issues.edition.storage import to_json
from zinepress.issues.sections.kinds.text import UNWRITTEN
from zinepress.model.desk import Desk
from zinepress.model.entries import Start
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, Refusal, error, refusal, warning
from zinepress.model.sections import IssueRef, zine_file
from zinepress.office.post.reopening import gone_out_warnings
from zinepress.project.earlier_drafts import drafts_before, release_warnings
from zinepress.publish.build.digests import desk_digest
from zinepress.publish.build.keeping import KeepingPdfMaker
from zinepress.publish.build.trial_build import finish_trial, start_trial
from zinepress.publish.pdfs.copies import Copy
from zinepress.publish.pdfs.pages_and_price import edition_to_release, public_copy
from zinepress.publish.pdfs.pdf_maker import PdfMaker

_TRIALS_AT_ONCE = 8
"""Enough to keep every worker busy."""


class ReleaseResult(NamedTuple):
    issues: list[IssueRef]
    warnings: list[Problem]
    was_released: bool


def release(
    workspace: Workspace, ref: IssueRef, *, with_earlier: bool = False, confirmed: str | None = None
) -> ReleaseResult:
    """Stores an issue's edition beside its manifest and, if asked, that of every earlier draft.

    If one of them is refused, none is released. Releasing twice changes nothing. `confirmed` is
    the `version` of the plan that was shown, if the desk must still be as it was then.
    """
    with workspace.editing(Phrase.of("Release ", ref)) as edit:
        project = edit.project
        _require_same_desk(workspace, confirmed)
        project.require_sound(ref)
        issue = project.desk.issue(ref)
        drafts = drafts_before(project, issue.ref) if with_earlier else []
        if issue.released is None:
            drafts.append(issue)
        unread = readable_scans(project.folder, drafts)
        if not unread:
            store_editions(workspace, edit, drafts)
    if unread:  # The gate must have a scan's words before it is released.
        faults: list[Problem] = []
        read_scans(workspace, unread, faults)
        if faults:
            raise Refusal(*faults)
        return release(workspace, ref, with_earlier=with_earlier)
    sources = {file for one in drafts for file in one.sources}
    warnings = [problem for problem in project.problems if problem.file in sources]
    for one in drafts:
        remedy = Phrase("To mend that before any reader has it, {}").format(do("reopen", *one.ref))
        warnings += unwritten_warnings(project.desk, one.ref, remedy)
    if not with_earlier:
        warnings += release_warnings(project, issue)
    return ReleaseResult([one.ref for one in drafts], warnings, issue.released is not None)


def store_editions(workspace: Workspace, edit: Edit, drafts: list[Issue]) -> None:
    unnumbered = unnumbered_starts(drafts)
    if unnumbered:
        raise Refusal(*unnumbered)
    pdf_maker = KeepingPdfMaker(edit.project, workspace.workers)
    trials: deque[list[Copy]] = deque()
    newest = {one.ref.zine: one for one in drafts}
    for one in workspace.progress(drafts, "Releasing the issues"):
        edition = edition_to_release(pdf_maker, one)
        # A back number is seldom mailed, and setting its booklet would double the wait.
        is_back_number = one is not newest[one.ref.zine] and not one.fit
        form = "flat" if is_back_number else edit.project.desk.post.form
        trials.append(start_trial(pdf_maker, one, edition, form))
        data = _stored(one, edition, pdf_maker)
        edit.write(one.ref.edition_file, data)
        edit.write(spare_of(one.ref.edition_file), data)
        if len(trials) > _TRIALS_AT_ONCE:
            finish_trial(trials.popleft())
    for trial in trials:
        finish_trial(trial)


def unwritten_warnings(desk: Desk, ref: IssueRef, remedy: str) -> Iterator[Problem]:
    before, found, _ = desk.texts.get(ref.manifest, "").partition(UNWRITTEN)
    if found:
        place = Place(ref.manifest, before.count("\n") + 1)
        message = Phrase('{} leaves out "{}", and a title with nothing else beneath it.').format(
            ref, UNWRITTEN
        )
        yield warning("unwritten", place, message + " " + remedy)


def _require_same_desk(workspace: Workspace, confirmed: str | None) -> None:
    if confirmed is not None:
        require_confirmed(confirmed, desk_digest(workspace.folder))


def _stored(issue: Issue, edition: Edition, pdf_maker: PdfMaker) -> bytes:
    enclosed = public_copy(pdf_maker, issue).enclosure_digests()
    edition = edition._replace(released_on=date.today().isoformat(), enclosed=enclosed)
    return Release.of(issue.sources, to_json(edition)).encode()


def unnumbered_starts(issues: list[Issue]) -> list[Problem]:
    message = Phrase("This start has no number yet. To give it one, {}").format(do("assign"))
    starts = (entry for issue in issues for entry in issue.entries() if isinstance(entry, Start))
    return [error("unnumbered", s.place, message) for s in starts if s.number is None]


def reopen(
    workspace: Workspace, ref: IssueRef, *, confirmed: str | None = None
) -> tuple[str, list[Problem]]:
    """Makes an issue a draft again. Returns where its edition is kept, and what still stands."""
    # A draft is held to more than a released issue is.
    with workspace.editing(Phrase.of("Reopen ", ref), may_add_errors=True) as edit:
        project = edit.project
        desk = project.desk
        _require_same_desk(workspace, confirmed)
        desk.issue(ref)
        # Reopened, it would forget the name that it was charged and sent under.
        own = (ref.edition_file, zine_file(ref.zine))
        for problem in desk.problems:
            if problem.code in ("renamed", "lost-edition") and problem.file in own:
                raise Refusal(problem)
        if not edit.exists(ref.edition_file):
            raise refusal(
                "not-released", Phrase("{} is a draft already.").format(ref), Place(ref.manifest)
            )
        kept = reopened_file(edit.root, ref)
        edit.remove(spare_of(ref.edition_file))
        edit.move(ref.edition_file, kept)
    return kept, list(gone_out_warnings(project, ref))


def reopened_file(root: Path, ref: IssueRef) -> str:
    names = (f"issues/{ref}.reopened-{n}.json" for n in count(1))
    return next(name for name in names if not (root / name).exists())
