"""A renderer and a PDF maker that set nothing which an earlier build or release has set."""

from collections.abc import Callable
from concurrent.futures import Future

from msgspec import Struct

from zinepress.desk.folder import digest
from zinepress.issues.edition.blocks import Edition
from zinepress.model.problems import Place
from zinepress.project.project import Project
from zinepress.publish.build.recipes import templates_recipe
from zinepress.publish.build.store import Store
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.reads import Reads, Recorder, fingerprint
from zinepress.publish.typeset.page_sizes import Page
from zinepress.publish.typeset.pdf_jobs import Job, Pdf
from zinepress.publish.typeset.pdf_workers import PdfWorkers
from zinepress.publish.typeset.renderer import HtmlPage, Renderer

OF_PDFS = ("pdf", "paper", "shown")
OF_TEXTS = ("text",)
"""The kinds of thing that are put in the store."""


class _Rendered(Struct):
    text: str
    files: dict[str, str]
    """The digest of each. They are stored apart, for many pages show the same picture."""
    reads: Reads


class KeepingRenderer(Renderer):
    """What it keeps has not been through the gate, which thus sees it at every build."""

    def __init__(self, project: Project, store: Store) -> None:
        super().__init__(project.themes, project.gate.read)
        self._store, self._templates = store, templates_recipe(project)

    def paper(self, edition: Edition, page: Page) -> HtmlPage:
        return self._kept("paper", (edition, page), lambda r: Renderer.paper(r, edition, page))

    def text(self, edition: Edition) -> str:
        return self._kept("text", edition, lambda r: HtmlPage(Renderer.text(r, edition))).html

    def _kept(self, kind: str, given: object, make: Callable[[Renderer], HtmlPage]) -> HtmlPage:
        store, recipe = self._store, fingerprint(self._templates, given)
        kept = store.get(kind, recipe, _Rendered)
        if kept and kept.reads.hold_for(self.read):
            found = ((name, store.get("shown", key, bytes)) for name, key in kept.files.items())
            files = {name: data for name, data in found if data is not None}
            if len(files) == len(kept.files):
                return HtmlPage(kept.text, files)
        recorder = Recorder(self.read)
        page = make(self.reading(recorder.source))
        digests = {name: digest(data) for name, data in page.files.items()}
        for name, key in digests.items():
            store.put("shown", key, page.files[name])
        store.put(kind, recipe, _Rendered(page.html, digests, recorder.reads()))
        return page


class KeepingPdfMaker(PdfMaker):
    def __init__(self, project: Project, workers: PdfWorkers) -> None:
        super().__init__(project, workers)
        self.store = Store(project.folder.root)
        self.renderer = KeepingRenderer(project, self.store)
        self._stored: set[str] = set()

    def start(self, job: Job) -> Future[Pdf]:
        key = job.digest()
        if key not in self._started and (pdf := self.store.get("pdf", key, Pdf)):
            self._stored.add(key)
            self._started[key] = Future()
            self._started[key].set_result(pdf)
        return super().start(job)

    def _whole(self, job: Job, place_of: Callable[[str], Place]) -> Pdf:
        pdf, key = super()._whole(job, place_of), job.digest()
        if key not in self._stored:
            self._stored.add(key)
            # The library may be there by the time that this is used again.
            self.store.put("pdf", key, pdf._replace(lacked_subsetter=False))
        return pdf
