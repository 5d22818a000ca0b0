"""Setting an issue's proof and its booklet's, and what a browser needs to show them."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from zinepress.desk.folder import digest
from zinepress.files import fonts
from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase
from zinepress.model.post import CopyForm
from zinepress.model.problems import NOWHERE, Problem, Refusal, error
from zinepress.model.sections import IssueRef
from zinepress.office.post.pricing import postage_line
from zinepress.publish.build.output_folder import OutputFolder, open_output_folder
from zinepress.publish.pdfs.copies import Copy
from zinepress.publish.pdfs.fit_checks import fit_hint, fit_problems
from zinepress.publish.pdfs.pages_and_price import paper_copy, settled_edition
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.pdfs.postage import pages_to_a_sheet, pages_with_address, sheets_for
from zinepress.publish.typeset.pdf_jobs import Pdf
from zinepress.publish.typeset.renderer import Surround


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
    tightness: int


def make_mailed_proof(maker: PdfMaker, issue: Issue) -> tuple[MailedProof, list[Problem]]:
    post = maker.project.desk.post
    mailed = paper_copy(maker, issue, post.form)
    booklet = paper_copy(maker, issue, "booklet") if post.form == "flat" else mailed
    edition = booklet.edition
    proof = MailedProof(
        maker.pdf(edition, maker.page_for(booklet.form)) if edition else issue_pdf(maker, issue),
        _facts(booklet),
        _facts(mailed),
        fit_hint(mailed, post),
        edition.tightness if edition else 0,
    )
    return proof, list(fit_problems(mailed))


def _facts(copy: Copy) -> CopyFacts:
    form = copy.form
    parcel = copy.parcel(replace(copy.desk.post, form=form))
    sides = sheets_for(parcel.pages, form) * pages_to_a_sheet(form)
    blanks = sides - pages_with_address(parcel.pages, form)
    postage = postage_line(parcel, copy.desk.zines[copy.issue.ref.zine])
    return CopyFacts(form, parcel.pages, blanks, parcel.sheets, parcel.enclosed_sheets, postage)


_SURROUND = Surround(head='<link rel="stylesheet" href="../fonts.css">')
_PIXELS_PER_POINT = 2


class Proof(NamedTuple):
    """An issue as the browser shows it. Without Pango it has no PDF."""

    ref: IssueRef
    name: str
    web: Mapping[str, bytes]
    """The web edition's index.html and its files."""
    pdf: Pdf | None = None
    tightness: int = 0

    @property
    def tag(self) -> str:
        """A digest that differs whenever there are new pages to show."""
        return self.pdf.recipe if self.pdf else ""

    @property
    def web_tag(self) -> str:
        """The same for the web edition."""
        return digest(b"".join(self.web.values()))


def web_proof(maker: PdfMaker, edition: Edition) -> Proof:
    page = maker.renderer.web(edition, _SURROUND)
    return Proof(edition.ref, edition.name, {**page.files, "index.html": page.html.encode()})


def issue_pdf(maker: PdfMaker, issue: Issue) -> Pdf:
    """Returns the PDF that a build puts in out/print/, which for a scanned issue is its scan."""
    if issue.scan:
        return maker.ready_made(issue.scan, issue.place.at("scan"))
    return maker.pdf(settled_edition(maker, issue))


def write_to_print(root: Path, ref: IssueRef, pdf: Pdf) -> list[Problem]:
    """Puts a PDF in out/print/, so that the editor prints what he sees. Returns any failure."""
    name = f"print/{ref.stem}.pdf"
    try:
        if OutputFolder(root).read(name) != pdf.data:
            with open_output_folder(root) as output:
                output.put(name, pdf.data, pdf.recipe)
                output.memory.pop("last", None)
    except OSError as fault:
        remedy = (
            f"{fault.strerror or fault}. Close any program that has it open, check that the "
            "disk has room, and save again."
        )
    except Refusal as refused:
        remedy = Phrase.of(*((p.file and f"{p.file}: ") + p.message for p in refused.problems))
    else:
        return []
    message = f"out/{name} could not be written, so do not print from it. " + remedy
    return [error("not-written", NOWHERE, message)]


def page_picture(pdf: Pdf | None, number: int) -> bytes | None:
    """Returns a PNG of a page, counting from 1, or None if there is no such page."""
    from zinepress.files.media import pdfium

    if not (pdf and 1 <= number <= pdf.pages):
        return None
    image = pdfium.page_picture(pdf.data, number - 1, _PIXELS_PER_POINT)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def font_css(address: str) -> str:
    return fonts.font_faces(address)


def font_file(name: str) -> bytes | None:
    for path in fonts.FOLDER.glob("*.ttf"):
        if path.name == name:
            return path.read_bytes()
    return None
