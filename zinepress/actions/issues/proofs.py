"""Live proofs: the latest good proof of an issue, and whatever is wrong with the desk now."""

import threading
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from zinepress.actions.caching_workspace import CachingWorkspace
from zinepress.actions.issues.paper_proof import MailedProof, make_mailed_proof
from zinepress.actions.issues.proof_making import (
    IssuePdf,
    Proof,
    RepeatedPdf,
    ScreenPdfMaker,
    make_proof,
    write_to_print,
)
from zinepress.actions.workspace import Workspace
from zinepress.desk.change_tracking import notice_outside_edits
from zinepress.desk.folder import digest
from zinepress.desk.watching import saves
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.problems import Problem, Refusal, refusal
from zinepress.model.sections import IssueRef
from zinepress.project.project import Project
from zinepress.publish.pdfs.pages_and_price import settled_edition
from zinepress.publish.pdfs.pdf_maker import PdfMaker


class ProofRequest(NamedTuple):
    """The issue to show. With no number, it is whichever was saved last."""

    zine: str | None = None
    number: str | None = None


class ProofState(NamedTuple):
    """All that there is to show at one moment."""

    version: int = 0
    proof: Proof | None = None
    problems: tuple[Problem, ...] = ()
    is_stale: bool = False
    """An error keeps the proof from showing the latest save."""
    mailed: MailedProof | None = None
    """It is set after the proof, and is None until it is that of the proof on show."""
    quoted: tuple[str, ...] = ()
    """A digest of each file that has a problem: its lines may change while the problem stays."""

    @property
    def postage(self) -> str:
        """The weight and stamp of the copy that is mailed, if they are those of the latest save."""
        return self.mailed.mailed.postage if self.mailed and not self.is_stale else ""


def start_proofs(workspace: Workspace, request: ProofRequest) -> "LiveProof":
    """Returns a live proof, which shows nothing until it is refreshed or told to watch."""
    if not isinstance(workspace, CachingWorkspace):
        workspace = CachingWorkspace(workspace)
    return LiveProof(workspace, request)


class LiveProof:
    """An issue's proof, renewed at each save. One thread renews it, and any may read it."""

    def __init__(self, workspace: CachingWorkspace, request: ProofRequest) -> None:
        self.state = ProofState()
        self._workspace, self._request = workspace, request
        self._following: IssueRef | None = None
        self._screen_pdfs = RepeatedPdf(ScreenPdfMaker, workspace.workers)
        self._print_pdfs = RepeatedPdf(PdfMaker, workspace.workers)
        self._web_proof: Proof | None = None
        self._unfinished: tuple[PdfMaker, Issue, list[Problem]] | None = None
        self._printing = threading.Lock()
        self._written: tuple[IssueRef, str] | None = None
        self._changed = threading.Condition()

    def state_after(self, version: int, seconds: float) -> ProofState:
        """Returns the state once it is not of that version, or when the seconds have passed."""
        with self._changed:
            self._changed.wait_for(lambda: self.state.version != version, seconds)
            return self.state

    def pdf_to_print(self) -> bytes:
        """Returns the issue's PDF as the desk has it now, whatever is on show, or refuses."""
        project = self._workspace.read()
        issue = self._issue(project.desk, ())
        project.require_sound(issue.ref)
        return self._set_to_print(project, issue).pdf.data

    def _set_to_print(self, project: Project, issue: Issue) -> IssuePdf:
        with self._printing:
            maker = self._print_pdfs.maker(project)
            return self._print_pdfs.set(maker, issue, settled_edition(maker, issue))

    def watch(self, stop: threading.Event) -> Iterator[ProofState]:
        """Renews the proof at every save until told to stop, and yields each new state."""
        for saved in saves(self._workspace.folder, stop):
            before = self.state
            self.refresh(saved)
            if self.state is not before:
                yield self.state

    def refresh(self, saved: Collection[str] = ()) -> None:
        """Renews the proof after the given files were saved, and then the PDF in out/print/."""
        self._show(saved)
        self.finish()
        notice_outside_edits(self._workspace.folder.root)
        self._workspace.collect_garbage()

    def finish(self) -> None:
        """Writes the PDF of the proof on show and sets its booklet, unless that has been done."""
        if self._unfinished is None:
            return
        screen_maker, issue, problems = self._unfinished
        mailed = None
        try:
            problems += self._write(issue.ref, self._set_to_print(screen_maker.project, issue))
            mailed, fit_problems = make_mailed_proof(screen_maker, issue)
            problems += fit_problems
        except Refusal as refused:
            problems += refused.problems
        with self._changed:
            self._unfinished = None
            self._publish(self.state.proof, problems, mailed)
            self._changed.notify_all()

    def _show(self, saved: Collection[str]) -> None:
        problems: list[Problem] = []
        proof = None
        try:
            project = self._workspace.read()
            problems += project.problems_and_leaks
            issue = self._issue(project.desk, saved)
            if not project.errors_through(issue.ref):
                maker = self._screen_pdfs.maker(project)
                proof, setting_problems = make_proof(
                    maker, issue, self._screen_pdfs, self._show_web
                )
                problems += setting_problems
        except Refusal as refused:
            problems += refused.problems
        mailed = self.state.mailed if proof in (None, self.state.proof) else None
        with self._changed:
            if proof and proof.pdf:
                self._unfinished = maker, issue, problems
            self._publish(proof, problems, mailed)

    def _show_web(self, web_proof: Proof) -> None:
        """Puts a new web edition beside the issue's old pages, until the new ones are set."""
        shown, is_new = self.state.proof, web_proof != self._web_proof
        self._web_proof = web_proof
        if is_new and shown and shown.ref == web_proof.ref:
            with self._changed:
                proof = shown._replace(web=web_proof.web)
                self.state = self.state._replace(version=self.state.version + 1, proof=proof)
                self._changed.notify_all()

    def _write(self, ref: IssueRef, made: IssuePdf) -> list[Problem]:
        if self._written == (ref, made.recipe):
            return []
        failures = write_to_print(self._workspace.folder.root, ref, made)
        if not failures:
            self._written = ref, made.recipe
        return failures

    def _publish(
        self, proof: Proof | None, problems: list[Problem], mailed: MailedProof | None
    ) -> None:
        """Tells those who wait, if there is anything new. With no proof, the last one stays."""
        last = self.state
        state = ProofState(
            last.version,
            proof or last.proof,
            tuple(dict.fromkeys(problems)),
            is_stale=proof is None,
            mailed=mailed,
            quoted=self._digests(problems),
        )
        if state != last:
            self.state = state._replace(version=last.version + 1)
            self._changed.notify_all()

    def _digests(self, problems: list[Problem]) -> tuple[str, ...]:
        digests = []
        for file in sorted({problem.file for problem in problems if problem.file}):
            with suppress(Refusal):
                digests.append(digest(self._workspace.folder.read(file)))
        return tuple(digests)

    def _issue(self, desk: Desk, saved: Collection[str]) -> Issue:
        """Returns the issue named; or else the one last saved, and at first the newest."""
        zine, number = self._request
        if zine and number:
            return desk.issue(IssueRef(zine, number))
        issues = [issue for issue in desk.issues[::-1] if zine in (None, issue.ref.zine)]
        if not issues:
            raise refusal("unknown-issue", "There is no issue yet. Start one with: zinepress new")
        touched = (issue for issue in issues if not issue.sources.keys().isdisjoint(saved))
        followed = (issue for issue in issues if issue.ref == self._following)
        issue = next(touched, None) or next(followed, issues[0])
        self._following = issue.ref
        return issue
