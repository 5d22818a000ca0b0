"""What one reader gets: the issue, and whatever it encloses."""

import posixpath
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from zinepress.desk.folder import beside, digest
from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.post import CopyForm, Post
from zinepress.model.problems import Place, Refusal
from zinepress.model.sections import IssueRef
from zinepress.project.references import enclosure_problems
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.pdfs.postage import Parcel, sheets_for


class Piece(NamedTuple):
    title: str
    file_name: str
    pdf: bytes
    """In reading order."""
    pages: int
    form: CopyForm
    recipe: str
    """A digest of all that it shows."""


EditionSource = Callable[[PdfMaker, Issue, CopyForm], Edition]
_PendingPiece = Callable[[], Piece]


class Copy:
    def __init__(
        self, pdf_maker: PdfMaker, issue: Issue, form: CopyForm, edition_of: EditionSource
    ) -> None:
        self.pdf_maker, self.issue, self.form = pdf_maker, issue, form
        self._edition_of = edition_of
        self.desk = pdf_maker.project.desk
        self._pending: list[_PendingPiece] = []

    @cached_property
    def contents(self) -> list[Issue | str]:
        """The issues, and the paths of PDFs. What an enclosed issue encloses stays behind."""
        problems = list(enclosure_problems(self.desk, self.issue))
        if problems:
            raise Refusal(*problems)
        contents: list[Issue | str] = [self.issue]
        for name in self.issue.enclose:
            if name.lower().endswith(".pdf"):
                contents.append(beside(self.issue.ref.manifest, name))
            else:
                ref = IssueRef.parse(name)
                self.pdf_maker.project.require_sound(ref)
                contents.append(self.desk.issue(ref))
        for issue in contents:
            if isinstance(issue, Issue):
                self.pdf_maker.project.gate.require_clear(issue)
        return contents

    @cached_property
    def edition(self) -> Edition | None:
        """The issue's own edition as it is set in this form, or None for a scan."""
        return None if self.issue.scan else self._edition_of(self.pdf_maker, self.issue, self.form)

    @property
    def drafts(self) -> list[IssueRef]:
        return [one.ref for one in self.contents if isinstance(one, Issue) and one.released is None]

    def enclosure_digests(self) -> tuple[str, ...]:
        read = self.pdf_maker.project.folder.read
        return tuple(
            digest(" ".join([one.ref.number, *one.sources.values()]).encode())
            if isinstance(one, Issue)
            else digest(read(one, self.issue.place.at("enclose")))
            for one in self.contents[1:]
        )

    def start(self) -> None:
        """Hands every piece to the workers, without waiting for any."""
        self._pending = self._pending or list(self._started())

    @cached_property
    def pieces(self) -> list[Piece]:
        self.start()
        return [collect() for collect in self._pending]

    def parcel(self, post: Post) -> Parcel:
        own, *enclosed = self.pieces
        sheets = sum(sheets_for(piece.pages, piece.form) for piece in enclosed)
        return Parcel(post, self.desk.settings.paper, own.pages, sheets)

    def _started(self) -> Iterator[_PendingPiece]:
        """An enclosed issue is folded if this one is, but a PDF is left as it is."""
        inner_form: CopyForm = "flat" if self.form == "flat" else "booklet"
        for one in self.contents:
            if isinstance(one, Issue):
                yield self._start(one, self.form if one is self.issue else inner_form)
            else:
                name, place = posixpath.basename(one), self.issue.place.at("enclose")
                yield partial(self._ready_made, name, name, one, "flat", place)

    def _start(self, issue: Issue, form: CopyForm) -> _PendingPiece:
        title, name = self.desk.issue_title(issue.ref), f"{issue.ref.stem}.pdf"
        if issue.scan:
            return partial(self._ready_made, title, name, issue.scan, form, issue.place.at("scan"))
        edition = self._edition_of(self.pdf_maker, issue, form)
        job = self.pdf_maker.job(edition, self.pdf_maker.page_for(form))
        self.pdf_maker.start(job)

        def collect() -> Piece:
            pdf = self.pdf_maker.finish(job, edition)
            return Piece(title, name, pdf.data, pdf.pages, form, pdf.recipe)

        return collect

    def _ready_made(self, title: str, name: str, file: str, form: CopyForm, place: Place) -> Piece:
        pdf = self.pdf_maker.ready_made(file, place)
        return Piece(title, name, pdf.data, pdf.pages, form, pdf.recipe)
