"""Turning an edition, just as it is given, into a PDF, and saying what does not fit."""

import re
import textwrap
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from zinepress.desk.folder import digest
from zinepress.files.fonts import glyph_warning
from zinepress.files.media.pdf_pages import page_count
from zinepress.issues.edition.blocks import Edition
from zinepress.issues.themes.checks import place_in_theme, without_position
from zinepress.issues.themes.template_checks import template_warnings
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.post import CopyForm
from zinepress.model.problems import Place, Problem, Refusal, error, warning
from zinepress.project.project import Project
from zinepress.publish.typeset.page_sizes import PAPERS, Page
from zinepress.publish.typeset.pdf_jobs import Job, NoPango, Overrun, Pdf, ThinPage, no_subsetter
from zinepress.publish.typeset.pdf_workers import PdfWorkers
from zinepress.publish.typeset.renderer import Renderer


def overrun_error(overrun: Overrun, edition: Edition, issue: Issue) -> Problem:
    where, place = _section(overrun.part, edition, issue)
    words = textwrap.shorten(overrun.words, 40, placeholder="") or overrun.words[:40]
    what = f'the text "{words}"' if words else "a picture"
    edge = "its column" if overrun.is_in_column else "the margin"
    remedy = Phrase(
        "If the theme's CSS sets columns, margins or the size of tables, use {page_columns} or "
        "the theme's own columns and margin, instead."
    )
    message = f"{where}, {what} runs {overrun.millimetres} mm past {edge} on page {overrun.page}."
    return error("overflow", place, f"{message} " + (remedy if words else "Make it smaller."))


def thin_page_warning(thin: ThinPage, edition: Edition, issue: Issue) -> Problem:
    where, place = _section(thin.part, edition, issue)
    message = Phrase(
        "{}, a picture does not fit the {} mm left on page {}, which stays blank. Make it "
        "smaller, move it, or in its section {}."
    ).format(where, thin.millimetres, thin.page, do("set", "new_page", "true"))
    return warning("thin-page", place, message)


def _section(part: int | None, edition: Edition, issue: Issue) -> tuple[str, Place]:
    """Returns the words that name a section, and its line if the manifest still has it."""
    if part is None:
        return "Outside the sections", Place(edition.ref.manifest)
    title = edition.parts[part].title
    where = f'In the section "{title}"' if title else f"In section {part + 1}"
    if len(issue.sections) != len(edition.parts):
        return where, Place(edition.ref.manifest)
    return where, issue.sections[part].place


_MISSING_GLYPH = re.compile(r"\.notdef glyph.*\(U\+([0-9A-F]+)\)", re.DOTALL)
_JOBS_KEPT = 8
"""Settling an issue's price asks for the same few jobs over and over."""


class NotYetSet(Exception):
    """There is no answer without waiting for the workers."""


class PdfMaker:
    def __init__(self, project: Project, workers: PdfWorkers, *, waits: bool = True) -> None:
        self.project = project
        self.workers, self._waits = workers, waits
        self.renderer = Renderer(project.themes, project.gate.read)
        self.page = PAPERS[project.desk.settings.paper]
        self.archival = project.desk.settings.archival
        self.warnings: list[Problem] = []
        self._styles_checked: set[str] = set()
        self._started: dict[str, Future[Pdf]] = {}
        self._recent_jobs: deque[tuple[Edition, Page, Job]] = deque(maxlen=_JOBS_KEPT)

    def job(self, edition: Edition, page: Page | None = None) -> Job:
        page = (page or self.page)._replace(tightness=edition.tightness)
        for its_edition, its_page, job in self._recent_jobs:  # An edition cannot be hashed.
            if its_edition == edition and its_page == page:
                return job
        html, files = self.renderer.paper(edition, page)
        job = Job(*self.project.gate.passed_page(f"{edition.ref}", html, files), self.archival)
        self._recent_jobs.append((edition, page, job))
        return job

    def page_for(self, form: CopyForm) -> Page:
        return self.page if form == "flat" else self.page.half()

    def start(self, job: Job) -> Future[Pdf]:
        key = job.digest()
        if key not in self._started:
            if not (self._waits or self.workers.has_set(job)):
                raise NotYetSet
            self._started[key] = self.workers.submit(job)
        return self._started[key]

    def _whole(self, job: Job, place_of: Callable[[str], Place]) -> Pdf:
        """Waits for a job's PDF, and refuses it if WeasyPrint had to leave something out."""
        try:
            pdf = self.workers.collect(self.start(job))
        except NoPango:
            raise
        except Refusal as refusal:
            placed = (error(p.code, place_of(""), p.message) for p in refusal.problems)
            raise Refusal(*placed) from None
        if pdf.errors:
            message = f"The PDF would lack something: {pdf.errors[0]}. Mend the picture or theme."
            raise Refusal(error("pdf-failed", place_of(pdf.errors[0]), message))
        return pdf

    def of_html(self, file: str, html: str, files: dict[str, bytes], place: Place) -> Pdf:
        """Sets a file that is no part of an issue, such as a variant's rules."""
        pdf = self._whole(Job(*self.project.gate.passed_page(file, html, files)), lambda _: place)
        if pdf.overrun:
            message = f"Something in {file} is too wide for the page. Make it narrower."
            raise Refusal(error("pdf-failed", place, message))
        return pdf

    def finish(self, job: Job, edition: Edition, *, warns_of_thin_pages: bool = True) -> Pdf:
        pdf = self._whole(job, lambda message: self._place(message, edition))
        issue = self.project.desk.issue(edition.ref)
        if pdf.overrun:
            raise Refusal(overrun_error(pdf.overrun, edition, issue))
        # The pictures of a released issue can no longer be moved.
        if warns_of_thin_pages and issue.released is None:
            self.warnings += (thin_page_warning(thin, edition, issue) for thin in pdf.thin_pages)
        self.warnings += self._warnings(pdf, edition)
        if pdf.lacked_subsetter and no_subsetter() not in self.warnings:
            self.warnings.append(no_subsetter())
        return pdf

    def pdf(self, edition: Edition, page: Page | None = None) -> Pdf:
        return self.finish(self.job(edition, page), edition)

    def ready_made(self, file: str, place: Place) -> Pdf:
        # This loads the PDF libraries, which most builds have no need of.
        from zinepress.files.media.public_pdfs import public_pdf

        source = self.project.gate.read(file, place)
        data = public_pdf(file, source, place)
        return Pdf(data, page_count(file, data, place), digest(source))

    def _place(self, message: str, edition: Edition) -> Place:
        """Returns the line of the theme that WeasyPrint's message is about, or else the issue."""
        in_theme = place_in_theme(self.project.themes, edition.style, message)
        return in_theme or Place(edition.ref.manifest)

    def _warnings(self, pdf: Pdf, edition: Edition) -> Iterator[Problem]:
        for message in pdf.warnings:
            glyph = _MISSING_GLYPH.match(message)
            if not glyph:
                said = f"The PDF is set without this. WeasyPrint says: {without_position(message)}"
                yield warning("typesetting", self._place(message, edition), said)
                continue
            character = chr(int(glyph[1], 16))
            # Typed as itself, it has been reported with its own line.
            if not any(character in text for text in self.project.desk.texts.values()):
                yield glyph_warning(character, Place(edition.ref.manifest))

    def check_style(self, style: str) -> None:
        # Not left to `check`, which would have to load Jinja for it.
        if style not in self._styles_checked:
            self._styles_checked.add(style)
            self.warnings += template_warnings(self.project.themes, style)

    def page_count(self, edition: Edition, page: Page) -> int:
        return self.finish(self.job(edition, page), edition, warns_of_thin_pages=False).pages
