"""The proof of what is mailed: the booklet's pages, and what a copy takes in paper and stamps."""

from typing import NamedTuple

from msgspec.structs import replace

from zinepress.model.issues import Issue
from zinepress.model.post import CopyForm
from zinepress.model.problems import Problem
from zinepress.office.post.pricing import postage_line
from zinepress.publish.pdfs.copies import Copy
from zinepress.publish.pdfs.fit_checks import fit_hint, fit_problems
from zinepress.publish.pdfs.pages_and_price import paper_copy
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.pdfs.postage import pages_to_a_sheet, pages_with_address, sheets_for
from zinepress.publish.typeset.pdf_jobs import Pdf


class CopyFacts(NamedTuple):
    form: CopyForm
    pages: int
    """The issue's own, without blanks or an address page."""
    blanks: int
    sheets: int
    """With those of the enclosures."""
    enclosed_sheets: int
    postage: str
    """The weight and the stamp at home, or nothing if there is no postage table."""


class MailedProof(NamedTuple):
    """An issue's booklet in reading order, and the copy that the desk's settings would mail."""

    pdf: Pdf
    booklet: CopyFacts
    mailed: CopyFacts
    """The same as `booklet`, unless the desk mails its issues flat."""
    hint: str
    """The fit that would save a sheet, if there is one."""


def make_mailed_proof(maker: PdfMaker, issue: Issue) -> tuple[MailedProof, list[Problem]]:
    post = maker.project.desk.post
    mailed = paper_copy(maker, issue, post.form)
    booklet = paper_copy(maker, issue, "booklet") if post.form == "flat" else mailed
    own = booklet.pieces[0]
    proof = MailedProof(
        Pdf(own.pdf, own.pages, own.recipe),
        _facts(booklet),
        _facts(mailed),
        fit_hint(mailed, post),
    )
    return proof, list(fit_problems(mailed))


def _facts(copy: Copy) -> CopyFacts:
    form = copy.form
    parcel = copy.parcel(replace(copy.desk.post, form=form))
    sides = sheets_for(parcel.pages, form) * pages_to_a_sheet(form)
    blanks = sides - pages_with_address(parcel.pages, form)
    postage = postage_line(parcel, copy.desk.zines[copy.issue.ref.zine])
    return CopyFacts(form, parcel.pages, blanks, parcel.sheets, parcel.enclosed_sheets, postage)
