"""Live proofs: the latest good proof of an issue, and whatever is wrong with the desk now."""

import threading
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from zinepress.actions.issues.proof_making import (
    MailedProof,
    Proof,
    issue_pdf,
    make_mailed_proof,
    web_proof,
    write_to_print,
)
from zinepress.actions.workspace import Workspace
from zinepress.desk.change_tracking import notice_outside_edits
from zinepress.desk.folder import Folder, digest
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Problem, Refusal, refusal
from zinepress.model.sections import IssueRef
from zinepress.publish.pdfs.pages_and_price import settled_edition
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.pdf_jobs import NoPango

_MOST_KEPT = 4


class ProofRequest(NamedTuple):
    """The issue to show. With no number, it is whichever was saved last."""

    zine: str | None = None
    number: str | None = None


class ProofState(NamedTuple):
    version: int = 0
    proof: Proof | None = None
    problems: tuple[Problem, ...] = ()
    is_stale: bool = False
    """An error keeps the proof from showing the latest save."""
    mailed: MailedProof | None = None
    """It is set after the proof, and is None until it is that of the proof on show."""
    quoted: tuple[str, ...] = ()
    """A digest of each file that has a problem: its lines may change while the problem stays."""


class LiveProof:
    """An issue's proof, renewed at each save. One thread renews it, and any may read it."""

    def __init__(self, workspace: Workspace, request: ProofRequest) -> None:
        self.state = ProofState()
        self.stamps: dict[str, tuple[int, ...]] = {}
        """Of the desk's files, when this was last renewed."""
        self._workspace, self._request = workspace, request
        self._following: IssueRef | None = None
        self._unsettled: Proof | None = None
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
        return issue_pdf(PdfMaker(project, self._workspace.workers), issue).data

    def refresh(self, saved: Collection[str] = ()) -> None:
        """Renews the proof, and its PDF in out/print/, after the given files were saved."""
        problems: list[Problem] = []
        proof = mailed = None
        try:
            project = self._workspace.read()
            problems += project.problems_and_leaks
            issue = self._issue(project.desk, saved)
            if not project.errors_through(issue.ref):
                maker = PdfMaker(project, self._workspace.workers)
                proof = self._set(maker, issue, problems)
                if proof.pdf:
                    problems += write_to_print(project.folder.root, issue.ref, proof.pdf)
                    if proof != self.state.proof:
                        self._publish(proof, problems, None)
                    mailed, fit_problems = make_mailed_proof(maker, issue)
                    problems += fit_problems
        except Refusal as refused:
            problems += refused.problems
        self._publish(proof, problems, mailed if proof else self.state.mailed)
        notice_outside_edits(self._workspace.folder.root)
        self._workspace.collect_garbage()

    def _set(self, maker: PdfMaker, issue: Issue, problems: list[Problem]) -> Proof:
        """The web edition is ready long before the pages, so it is shown beside the old ones."""
        unsettled = maker.project.editions.of(issue)
        proof, shown = web_proof(maker, unsettled), self.state.proof
        if proof != self._unsettled and shown and shown.ref == proof.ref:
            self._show(self.state._replace(proof=shown._replace(web=proof.web)))
        self._unsettled = proof
        try:
            edition = settled_edition(maker, issue)
            proof = proof if edition == unsettled else web_proof(maker, edition)
            proof = proof._replace(pdf=issue_pdf(maker, issue), tightness=edition.tightness)
        except NoPango as lack:
            problems += lack.problems
        problems += maker.warnings
        return proof

    def _publish(
        self, proof: Proof | None, problems: list[Problem], mailed: MailedProof | None
    ) -> None:
        """With no proof, the last one stays."""
        last, quoted = self.state, self._digests(problems)
        listed, is_stale = tuple(dict.fromkeys(problems)), proof is None
        self._show(ProofState(last.version, proof or last.proof, listed, is_stale, mailed, quoted))

    def _show(self, state: ProofState) -> None:
        with self._changed:
            if state != self.state:
                self.state = state._replace(version=state.version + 1)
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
            message = Phrase("There is no issue yet. To start one, {}").format(do("new"))
            raise refusal("unknown-issue", message)
        touched = (issue for issue in issues if not issue.sources.keys().isdisjoint(saved))
        followed = (issue for issue in issues if issue.ref == self._following)
        issue = next(touched, None) or next(followed, issues[0])
        self._following = issue.ref
        return issue


class Proofs:
    """The live proofs that were last asked for. One at a time is set, in the background."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._proofs: dict[ProofRequest, LiveProof] = {}
        self._setting: threading.Thread | None = None
        self._lock = threading.Lock()

    def of(self, request: ProofRequest) -> LiveProof:
        """Returns a proof as it stands, which at first shows nothing."""
        with self._lock:
            proof = self._proofs.pop(request, None) or LiveProof(self._workspace, request)
            self._proofs[request] = proof
            for oldest in list(self._proofs)[:-_MOST_KEPT]:
                del self._proofs[oldest]
        return proof

    def renewed(self, request: ProofRequest) -> LiveProof:
        """The one watcher: starts to set a proof again if a file has been saved since."""
        proof = self.of(request)
        with self._lock:
            if self.is_setting:
                return proof
            before, stamps = proof.stamps, file_stamps(self._workspace.folder)
            if stamps and stamps != before:
                proof.stamps = stamps
                saved = {file for file in stamps if before and stamps[file] != before.get(file)}
                self._setting = threading.Thread(target=proof.refresh, args=[saved], daemon=True)
                self._setting.start()
        return proof

    @property
    def is_setting(self) -> bool:
        """Whether a proof is being set, so that the one on show may be about to change."""
        return self._setting is not None and self._setting.is_alive()

    def wait(self) -> None:
        # Ctrl-C may have come before it was started.
        if self._setting and self._setting.is_alive():
            self._setting.join()


def file_stamps(folder: Folder) -> dict[str, tuple[int, ...]]:
    stamps: dict[str, tuple[int, ...]] = {}
    with suppress(FileNotFoundError):  # A folder that is being moved. We look again soon.
        for file in folder.public_files():
            with suppress(OSError):  # A text editor may be replacing it just now.
                status = folder.path(file).stat()
                stamps[file] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return stamps
