"""The latest good proof of an issue, and whatever is wrong with the desk now."""

import gc
import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from zinepress.desk.folder import Folder, digest
from zinepress.desk.loader import Memory, load
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.problems import Problem, Refusal, refusal
from zinepress.model.sections import IssueRef
from zinepress.press.compositor import Compositor
from zinepress.press.outbox import open_outbox
from zinepress.press.pricing import postage_line
from zinepress.press.reckoning import Books, Reckoning
from zinepress.typeset.printshop import NoPango, Pdf, Printshop
from zinepress.typeset.setter import Surround

_WEB_HEAD = '<link rel="stylesheet" href="/fonts.css">'


class Proof(NamedTuple):
    ref: IssueRef
    name: str
    web: Mapping[str, bytes]
    """The web edition's index.html and its files."""
    pdf: Pdf | None = None
    recipe: str = ""

    @property
    def tag(self) -> str:
        """Differs whenever there is something new to show."""
        return digest(self.recipe.encode() + self.web["index.html"])


class State(NamedTuple):
    version: int = 0
    proof: Proof | None = None
    problems: tuple[Problem, ...] = ()
    is_stale: bool = False
    """An error keeps the proof from showing the latest save."""
    postage: str = ""


class Proofreader:
    """One thread calls `refresh`; any may read `state` or wait for the next."""

    def __init__(
        self, folder: Folder, shop: Printshop, zine: str | None, number: str | None
    ) -> None:
        self.folder = folder
        self.state = State()
        self._shop = shop
        self._zine, self._number = zine, number
        self._following: IssueRef | None = None
        self._memory: Memory = {}
        self._books: Books | None = None
        self._page_counts: dict[str, int] = {}
        self._news = threading.Condition()

    def state_after(self, version: int, patience: float) -> State:
        with self._news:
            self._news.wait_for(lambda: self.state.version != version, patience)
            return self.state

    def refresh(self, saved: Collection[str] = ()) -> None:
        books = self._books
        self._read_proof(saved)
        # Between saves nobody is waiting. Old books are the only garbage that has lived long.
        gc.collect(1 if self._books is books else 2)

    def _read_proof(self, saved: Collection[str]) -> None:
        problems: list[Problem] = []
        proof, weigh = None, None
        try:
            reckoning = Reckoning(self.folder, load(self.folder, self._memory), self._books)
            self._books = reckoning.books
            problems += reckoning.problems
            issue = self._issue(reckoning.desk, saved)
            if not reckoning.errors_through(issue.ref):
                compositor = Compositor(reckoning, self._shop, self._page_counts)
                proof = self._proof(compositor, issue, problems)
                weigh = partial(postage_line, compositor, issue)
        except Refusal as refused:
            problems += refused.problems
        last = self.state
        postage = last.postage if proof in (None, last.proof) else ""
        self._publish(State(last.version, proof or last.proof, tuple(problems), not proof, postage))
        if proof and proof.pdf and proof is not last.proof:
            # What he sees is then also what he prints. The proof stands if out/ cannot be written.
            with suppress(OSError, Refusal), open_outbox(self.folder.root) as outbox:
                outbox.put(f"print/{proof.ref.stem}.pdf", proof.pdf.data, proof.recipe)
                outbox.memory.pop("last", None)
        if proof and proof.pdf and weigh:
            # Afterwards, because weighing a booklet means setting it too.
            with suppress(Refusal):
                self._publish(self.state._replace(postage=weigh()))

    def _publish(self, state: State) -> None:
        if state != self.state:
            with self._news:
                self.state = state._replace(version=state.version + 1)
                self._news.notify_all()

    def _issue(self, desk: Desk, saved: Collection[str]) -> Issue:
        """The issue named; or else the one last saved, and at first the newest."""
        if self._zine and self._number:
            return desk.issue(IssueRef(self._zine, self._number))
        issues = [issue for issue in desk.issues[::-1] if self._zine in (None, issue.ref.zine)]
        if not issues:
            raise refusal("unknown-issue", "There is no issue yet. Start one with: zinepress new")
        touched = (issue for issue in issues if not issue.sources.keys().isdisjoint(saved))
        followed = (issue for issue in issues if issue.ref == self._following)
        issue = next(touched, None) or next(followed, issues[0])
        self._following = issue.ref
        return issue

    def _proof(self, compositor: Compositor, issue: Issue, problems: list[Problem]) -> Proof:
        last, pdf, recipe = self.state.proof, None, ""
        try:
            edition = compositor.edition(issue)
            job = compositor.job(edition)
            recipe = job.digest()
            pdf = last.pdf if last and last.recipe == recipe else None
            if pdf is None:
                compositor.start(job)
            sheet = compositor.setter.web(edition, Surround(head=_WEB_HEAD))
            pdf = pdf or compositor.finish(job, edition)
        except NoPango as lack:
            problems += lack.problems
            edition = compositor.reckoning.editions.of(issue)
            sheet = compositor.setter.web(edition, Surround(head=_WEB_HEAD))
        problems += compositor.warnings
        self._page_counts = compositor.page_counts
        web = {**sheet.files, "index.html": sheet.html.encode()}
        proof = Proof(issue.ref, edition.name, web, pdf, recipe)
        return last if last and proof == last else proof
