"""One section as it is being typed, set for a browser as it would be for paper."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from zinepress.actions.editing.forms import Form
from zinepress.actions.issues.proofs import ProofRequest, Proofs, file_stamps
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.definitions.settings import ZINE
from zinepress.desk.folder import Folder
from zinepress.files.amending import amended
from zinepress.files.shapes import Shape
from zinepress.files.yaml_files import parse
from zinepress.issues.edition.blocks import Block, Edition
from zinepress.issues.edition.finishes import statement_blocks
from zinepress.issues.sections.context import Context, PublicIssue
from zinepress.issues.sections.editions import Editions
from zinepress.issues.sections.manifest import ANY_SECTION
from zinepress.issues.sections.section import Section
from zinepress.model.entries import Finish
from zinepress.model.fields import Typed, keys_in
from zinepress.model.issues import Issue, Zine
from zinepress.model.problems import Place, Problem, Refusal
from zinepress.model.sections import SectionRecord, zine_file
from zinepress.project.loader import Memory, with_attachments
from zinepress.project.project import Project
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.register.games import SignedStatement

_OF_ATTACHMENTS = ("missing-file", "bad-picture")


class Preview(NamedTuple):
    html: str
    """A whole page for paper, of which only one part is to be shown."""
    part: int | None
    """None is the masthead."""
    page_width: float
    """In millimetres."""
    problems: Sequence[Problem]


class _Statements(Section, frozen=True, kw_only=True):
    """A finish's prose. The rest of it would need the games to be replayed."""

    kind, key_sets = "finishes", ()

    finish: Finish

    def blocks(self, context: Context) -> Iterator[Block]:
        # Until a game has a result, a statement may tell who plays in it.
        said = self.finish.statements if self.finish.result else ()
        signed = (SignedStatement(one.author, "", one.text) for one in said)
        return statement_blocks(signed, "End-game statement: ")


class Previews:
    """Sets typing against the desk as last saved, which is read again only when it changes."""

    def __init__(self, workspace: Workspace, proofs: Proofs) -> None:
        self.files: dict[str, bytes] = {}
        """The public copies of the pictures and fonts that its pages show."""
        self._workspace, self._proofs = workspace, proofs
        self._memory: Memory = {}
        self._stamps: Mapping[str, object] = {}
        self._maker: PdfMaker | None = None
        self._saved_edition = lru_cache(1)(self._edition_of)
        self._lock = threading.Lock()

    def of_form(self, form: Form, typed: Typed, *, is_booklet: bool) -> Preview:
        file, path, is_new, _ = form.base.part
        with self._lock:
            desk = self._project().desk
            for issue in reversed(desk.issues):
                if file == zine_file(issue.ref.zine) and not path:
                    zine, problems = _read(typed, file, ZINE)
                    front = replace(issue, sections=(), released=None, scan="", cover="")
                    return self._set(front, None, problems, is_booklet, zine=zine)
            issue = self._issue(file)
            match path:
                case ("sections", int(n)):
                    section, problems = _read(typed, file, ANY_SECTION)
                case ("sections", int(n), "finishes", _):
                    finishes, problems = _read({"finishes": [typed]}, file, ANY_SECTION)
                    entries = finishes.entries()
                    section = _Statements(finish=entries[0] if entries else Finish())
                case _:
                    raise BadRequest("This is not printed in the issue.")
            if section.entries_field or not keys_in(typed):
                raise BadRequest("There is nothing to show yet.")
            # Waivers go by lines, so only the section that is known to be there has any.
            is_there = not is_new and form.base.data == self._workspace.folder.read(file)
            saved = issue.sections[n : n + 1] if is_there else ()
            section = replace(section, place=saved[0].place if saved else Place(file, 0))
            return self._set(_alone(issue, section), n, problems, is_booklet, is_new=is_new)

    def of_file(self, file: str, text: str, *, is_booklet: bool) -> Preview:
        """Shows the section that prints a file of prose."""
        with self._lock:
            place = self._project().desk.included.get(file)
            issue = self._issue(place.file if place else file)
            for n, section in enumerate(issue.sections):
                if place and section.place.at("file") == place:
                    unsaved = {file: text.encode()}
                    return self._set(_alone(issue, section), n, (), is_booklet, unsaved=unsaved)
            raise BadRequest("No section prints this file.")

    def _project(self) -> Project:
        stamps = file_stamps(self._workspace.folder)
        if self._maker is None or stamps != self._stamps:
            self._maker = PdfMaker(self._workspace.read(), self._workspace.workers)
            self._stamps, self.files = stamps, {}
            self._saved_edition.cache_clear()
        return self._maker.project

    def _issue(self, manifest: str) -> Issue:
        assert self._maker
        for issue in self._maker.project.desk.issues:
            if issue.ref.manifest == manifest and issue.released is None:
                return issue
        raise BadRequest("This is not part of a draft.")

    def _edition_of(self, manifest: str) -> Edition:
        assert self._maker
        return self._maker.project.editions.of(self._issue(manifest))

    def _set(
        self,
        issue: Issue,
        n: int | None,
        problems: Sequence[Problem],
        is_booklet: bool,
        *,
        zine: Zine | None = None,
        is_new: bool = False,
        unsaved: Mapping[str, bytes] | None = None,
    ) -> Preview:
        assert self._maker
        project, ref = self._maker.project, issue.ref
        # What has an error may be just what says that something is secret.
        if errors := [p for p in project.errors_through(ref) if p.code not in _OF_ATTACHMENTS]:
            raise Refusal(*errors)
        zine = zine or replace(project.desk.zines[ref.zine], masthead="", logo="")
        folder = Folder(project.folder.root, unsaved)
        issue, faults = with_attachments(folder, self._memory, issue, zine)
        desk = project.public_desk
        issues = {**desk.issues, ref: PublicIssue(issue, ((),) * len(issue.sections))}
        desk = desk._replace(issues=issues, zines={**desk.zines, ref.zine: zine})
        edition = Editions(desk, project.gate.edition).of(issue)._replace(last_line="")
        part = None if n is None else 0
        if n is not None and edition.page_columns == 2:
            # A short section goes in a column only if its neighbours do.
            saved, after = self._saved_edition(ref.manifest), n + (not is_new)
            before = saved.parts[max(n - 1, 0) : n]
            parts, part = (*before, *edition.parts, *saved.parts[after : after + 1]), len(before)
            edition = edition._replace(parts=parts, pictures={**saved.pictures, **edition.pictures})
        # Only the pages can tell how tight `fit` makes it, so this follows the last proof.
        state = self._proofs.of(ProofRequest(ref.zine, ref.number)).state
        proof = state.mailed if is_booklet else state.proof
        page = self._maker.page_for("booklet" if is_booklet else "flat")
        job = self._maker.job(edition._replace(tightness=proof.tightness if proof else 0), page)
        self.files.update(job.files)
        errors = [problem for problem in (*problems, *faults) if problem.is_error]
        return Preview(job.html, part, float(page.width), errors)


def _read(typed: Typed, file: str, shape: Shape[Any]) -> tuple[Any, Sequence[Problem]]:
    """Reads what was typed just as it would be read once saved."""
    parsed = parse(amended(b"", file, typed), file, shape)
    if parsed.value is None:
        raise Refusal(*parsed.problems) if parsed.problems else BadRequest("Nothing is typed yet.")
    return parsed.value, parsed.problems


def _alone(issue: Issue, section: SectionRecord) -> Issue:
    return replace(issue, sections=(section,), cover="")
