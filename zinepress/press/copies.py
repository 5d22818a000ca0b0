"""What goes into one reader's envelope: the issue, and whatever it encloses."""

import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from zinepress.desk.folder import beside
from zinepress.edition.blocks import Edition
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.post import CopyForm, Post
from zinepress.model.problems import Place, Refusal
from zinepress.model.sections import IssueRef
from zinepress.post.postage import Parcel, sheets_for
from zinepress.press.references import enclosure_problems

if TYPE_CHECKING:
    from zinepress.press.compositor import Compositor


class Piece(NamedTuple):
    title: str
    pdf: bytes
    """In reading order."""
    pages: int
    form: CopyForm

    @property
    def sheets(self) -> int:
        return sheets_for(self.pages, self.form)


def enclosures(desk: Desk, issue: Issue) -> Iterator[Issue | str]:
    """Other issues, and the paths of PDFs. What those issues enclose stays behind."""
    if problems := list(enclosure_problems(desk, issue)):
        raise Refusal(*problems)
    for name in issue.enclose:
        is_file = name.lower().endswith(".pdf")
        yield beside(issue.ref.manifest, name) if is_file else desk.issue(IssueRef.parse(name))


class Copies:
    def __init__(self, compositor: "Compositor", post: Post) -> None:
        self.compositor, self.post = compositor, post
        self.desk = compositor.reckoning.desk

    def pieces(self, issue: Issue) -> list[Piece]:
        """The issue comes first. An enclosed issue is folded as it is; a PDF is left as it is."""
        inner_form: CopyForm = "flat" if self.post.form == "flat" else "booklet"
        pieces = [self.piece(issue, self.post.form)]
        for enclosed in enclosures(self.desk, issue):
            if isinstance(enclosed, Issue):
                self.compositor.reckoning.require_sound(enclosed.ref)
                pieces.append(self.piece(enclosed, inner_form))
            else:
                title = posixpath.basename(enclosed)
                pieces.append(self._ready_made(title, enclosed, "flat", issue.place.at("enclose")))
        return pieces

    def parcel(self, issue: Issue) -> Parcel:
        own, *enclosed = self.pieces(issue)
        paper = self.desk.settings.paper
        return Parcel(self.post, paper, own.pages, sum(piece.sheets for piece in enclosed))

    def piece(self, issue: Issue, form: CopyForm) -> Piece:
        title = self.desk.issue_title(issue.ref)
        if issue.scan:
            return self._ready_made(title, issue.scan, form, issue.place.at("scan"))
        page = self.compositor.page if form == "flat" else self.compositor.page.half()
        pdf = self.compositor.pdf(self._edition(issue, form), page)
        return Piece(title, pdf.data, pdf.pages, form)

    def _edition(self, issue: Issue, form: CopyForm) -> Edition:
        """A booklet's last line counts the booklet's own pages, at the issue's one price."""
        edition = self.compositor.edition(issue)
        if form == "flat" or "{pages}" not in edition.last_line:
            return edition
        return self.compositor.counted(edition, self.compositor.page.half())

    def _ready_made(self, title: str, file: str, form: CopyForm, place: Place) -> Piece:
        from zinepress.post.booklet import page_count

        pdf = self.compositor.reckoning.folder.read(file, place)
        return Piece(title, pdf, page_count(pdf, file, place), form)
