"""Setting one proof of an issue: first for the screen, and then to print."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from zinepress.desk.folder import digest
from zinepress.files.media.pdf_pages import page_count
from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.problems import NOWHERE, Problem, Refusal, error
from zinepress.model.sections import IssueRef
from zinepress.project.project import Project
from zinepress.publish.build.output_folder import open_output_folder
from zinepress.publish.pdfs.pages_and_price import settled_edition
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.pages import Page
from zinepress.publish.typeset.pdf_jobs import Job, NoPango, Pdf
from zinepress.publish.typeset.pdf_workers import PdfWorkers
from zinepress.publish.typeset.renderer import Surround

_SURROUND = Surround(head='<link rel="stylesheet" href="../fonts.css">')


class Proof(NamedTuple):
    """An issue as the browser shows it."""

    ref: IssueRef
    name: str
    web: Mapping[str, bytes]
    """The web edition's index.html and its files."""
    pdf: Pdf | None = None
    """For pictures of the pages, and never to print."""
    recipe: str = ""

    @property
    def tag(self) -> str:
        """A digest that differs whenever there are new pages to show."""
        return digest(self.recipe.encode())

    @property
    def web_tag(self) -> str:
        """The same for the web edition."""
        return digest(b"".join(self.web.values()))


class IssuePdf(NamedTuple):
    """An issue's PDF, with the digest of what it was set from and the warnings that it gave."""

    pdf: Pdf
    recipe: str
    warnings: tuple[Problem, ...] = ()


class ScreenPdfMaker(PdfMaker):
    """Makes PDFs with the proof cache, which are fit only for the screen."""

    def job(self, edition: Edition, page: Page | None = None) -> Job:
        """Returns the usual job, marked as being for the screen."""
        return super().job(edition, page)._replace(for_screen=True)


class RepeatedPdf:
    """Sets an issue's PDF after each save, unless the save has changed nothing in it."""

    def __init__(self, kind: type[PdfMaker], workers: PdfWorkers) -> None:
        self._kind, self._workers = kind, workers
        self._page_counts: dict[str, int] = {}
        self._last: IssuePdf | None = None

    def maker(self, project: Project) -> PdfMaker:
        """Returns a PDF maker that knows the page counts which the last one found."""
        maker = self._kind(project, self._workers, self._page_counts)
        self._page_counts = maker.page_counts
        return maker

    def set(self, maker: PdfMaker, issue: Issue, edition: Edition) -> IssuePdf:
        """Returns the issue's PDF, which for a scanned issue is its scan."""
        if issue.scan:
            return _scan(maker.project, issue)
        job = maker.job(edition)
        if self._last is None or self._last.recipe != job.digest():
            pdf = maker.finish(job, edition)
            self._last = IssuePdf(pdf, job.digest(), tuple(maker.warnings))
        return self._last


def make_proof(
    maker: PdfMaker, issue: Issue, pdfs: RepeatedPdf, show_first: Callable[[Proof], None]
) -> tuple[Proof, list[Problem]]:
    """Returns an issue's proof and the problems met in setting it. Without Pango it has no PDF.

    The web edition is ready long before the pages, so `show_first` is given a proof of that alone.
    """
    unsettled = maker.project.editions.of(issue)
    web = _web_files(maker, unsettled)
    show_first(Proof(issue.ref, unsettled.name, web))
    try:
        edition = settled_edition(maker, issue)
        pdf, recipe, warnings = pdfs.set(maker, issue, edition)
        problems = [*maker.warnings, *warnings]
    except NoPango as lack:
        edition, pdf, recipe = unsettled, None, ""
        problems = [*lack.problems, *maker.warnings]
    if edition != unsettled:
        web = _web_files(maker, edition)
    return Proof(issue.ref, edition.name, web, pdf, recipe), problems


def _web_files(maker: PdfMaker, edition: Edition) -> dict[str, bytes]:
    page = maker.renderer.web(edition, _SURROUND)
    return {**page.files, "index.html": page.html.encode()}


def write_to_print(root: Path, ref: IssueRef, made: IssuePdf) -> list[Problem]:
    """Puts a PDF in out/print/, so that the editor prints what he sees. Returns any failure."""
    name = f"print/{ref.stem}.pdf"
    try:
        with open_output_folder(root) as output:
            output.put(name, made.pdf.data, made.recipe)
            output.memory.pop("last", None)
    except OSError as fault:
        remedy = (
            f"{fault.strerror or fault}. Close any program that has it open, check that the "
            "disk has room, and save again."
        )
    except Refusal as refused:
        remedy = " ".join(
            f"{p.file}: {p.message}" if p.file else p.message for p in refused.problems
        )
    else:
        return []
    message = f"out/{name} could not be written, so do not print from it. {remedy}"
    return [error("not-written", NOWHERE, message)]


def _scan(project: Project, issue: Issue) -> IssuePdf:
    from zinepress.files.media.public_pdfs import public_pdf

    place = issue.place.at("scan")
    data = public_pdf(issue.scan, project.gate.read(issue.scan, place), place)
    return IssuePdf(Pdf(data, page_count(issue.scan, data, place)), digest(data))
