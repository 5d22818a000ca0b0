"""Writing the issues and the archive to out/."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from zinepress.desk.folder import beside, digest
from zinepress.files.media.pictures import SUFFIXES, PublicPicture, public_picture
from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import NOWHERE, Place, Problem, Refusal, refusal, warning
from zinepress.model.sections import IssueRef
from zinepress.project.earlier_drafts import site_warnings
from zinepress.project.project import Project
from zinepress.publish.archive.addresses import enclosure, issue_folder, issue_pdf
from zinepress.publish.build.keeping import OF_PDFS, OF_TEXTS, KeepingPdfMaker
from zinepress.publish.build.old_secrets import clear_site, clear_the_rest, gunboat_scan_warnings
from zinepress.publish.build.output_folder import OutputFolder
from zinepress.publish.build.public_scans import OF_SCANS, scan_copy, scanned
from zinepress.publish.build.recipes import Recipes
from zinepress.publish.build.request import Outcome, Progress, Request
from zinepress.publish.pdfs.fit_checks import require_fit
from zinepress.publish.pdfs.pages_and_price import paper_copy, recounted, settled_edition
from zinepress.publish.typeset.pdf_jobs import Job, NoPango
from zinepress.publish.typeset.pdf_workers import PdfWorkers

if TYPE_CHECKING:
    from zinepress.publish.archive.site_contents import SiteContents
    from zinepress.publish.build.site_writer import SiteIssue

_PICTURES = ".cache/picture-"


class Build:
    def __init__(
        self,
        project: Project,
        request: Request,
        output: OutputFolder,
        workers: PdfWorkers,
        progress: Progress,
    ) -> None:
        self.request, self.output, self.progress = request, output, progress
        self.problems: list[Problem] = list(project.problems_and_leaks)
        if "html" in request.kinds:
            self.problems += gunboat_scan_warnings(project)
        if request.released_only:
            self.problems += site_warnings(project)
        self.outputs: list[str] = []
        self.project = project
        self.asked = self._asked()
        self.issues = self._wanted(project.sound_issues)
        self.is_sound = len(self.issues) == len(self._wanted(project.desk.issues))
        # Issues that were picked out answer only for themselves and those before them.
        picked = (request.zine or request.released_only) and self.asked
        self.failed = bool(project.errors_through(picked[-1] if picked else None))
        self.pdf_maker = KeepingPdfMaker(self.project, workers)
        self.pdf_maker.archival |= request.archival
        self.pdf_maker.renderer.public_picture = self._public_picture
        self._editions: dict[IssueRef, Edition] = {}
        self._passed_scans: set[str] = set()
        self._being_set: list[tuple[Issue, Job]] = []

    def _asked(self) -> list[IssueRef]:
        desk, zine, number = self.project.desk, self.request.zine, self.request.number
        if zine and number:
            named = self._wanted([desk.issue(IssueRef(zine, number))])
            if not named:
                raise refusal(
                    "not-released",
                    Phrase("{}/{} is a draft. {}.").format(
                        zine, number, AsTyped("Leave --released out", "Release it first")
                    ),
                )
            return [named[0].ref]
        if zine:
            desk.zine(zine)
        return [issue.ref for issue in self._wanted(desk.issues) if zine in (None, issue.ref.zine)]

    def _wanted(self, issues: Iterable[Issue]) -> list[Issue]:
        return [i for i in issues if i.released is not None or not self.request.released_only]

    def run(self) -> Outcome:
        kinds, asked = self.request.kinds, set(self.asked)
        chosen = [issue for issue in self.issues if issue.ref in asked]
        gate = self.project.gate
        for issue in self.issues if "html" in kinds and not self.request.zine else chosen:
            with self._noting_failure():
                gate.require_clear(issue)
        if "html" not in kinds or not self.is_sound:
            clear_site(self.output, gate)
        if "pdf" in kinds:
            self._start_pdfs(chosen)
        if "text" in kinds:
            self._write_texts(chosen)
        if "html" in kinds and (self.issues or not self.project.errors):
            with self._noting_failure():
                self._write_archive()
        self._finish_pdfs()
        if self.failed and self.is_sound:
            clear_site(self.output, gate)
        clear_the_rest(self.output, gate, {*self.outputs, *self._passed_scans})
        self._remove_stale_files()
        problems = list(dict.fromkeys([*self.problems, *self.pdf_maker.warnings]))
        outputs = sorted(self.outputs, key=lambda name: not name.startswith("out/print/"))
        return Outcome(problems, outputs, not self.failed)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        """One issue's failure leaves the others to be built."""
        try:
            yield
        except Refusal as refusal:
            self.problems += refusal.problems
            self.failed = True

    def _edition(self, issue: Issue) -> Edition:
        if issue.ref not in self._editions:
            try:
                self._editions[issue.ref] = settled_edition(self.pdf_maker, issue)
            except NoPango as lack:
                message = Phrase("{} is without its last line, which counts its pages. {}").format(
                    issue.ref, lack
                )
                self.problems.append(warning("no-pango", NOWHERE, message))
                self._editions[issue.ref] = self.project.editions.of(issue)
        return self._editions[issue.ref]

    def _put(self, name: str, data: bytes | Path, recipe: str = "") -> None:
        self.output.put(name, data, recipe)
        self.outputs.append(f"out/{name}")

    def _write_texts(self, issues: list[Issue]) -> None:
        for issue in issues:
            if issue.sections or not issue.scan:
                with self._noting_failure():
                    name = f"text/{issue.ref.stem}.txt"
                    text = self.pdf_maker.renderer.text(self._edition(issue))
                    self._put(name, self.project.gate.passed(f"out/{name}", text.encode()))

    def _start_pdfs(self, issues: list[Issue]) -> None:
        self._start_early(issues)
        for issue in self.progress(issues, "Preparing PDFs"):
            with self._noting_failure():
                if issue.scan:
                    name = f"print/{issue.ref.stem}.pdf"
                    self._put(name, *scan_copy(self.project, self.output, issue))
                else:
                    self._being_set.append((issue, self._start(self._edition(issue))))

    def _finish_pdfs(self) -> None:
        started, self._being_set = self._being_set, []
        for issue, job in self.progress(started, "Setting PDFs") if started else ():
            name, recipe = f"print/{issue.ref.stem}.pdf", job.digest()
            with self._noting_failure():
                data = self.output.made_from(name, recipe)
                data = data or self.pdf_maker.finish(job, self._edition(issue)).data
                self._put(name, data, recipe)
        # Only now, so that the editor has the PDF to choose his cuts from.
        for issue, _ in started:
            if issue.fit and issue.released is None:
                with self._noting_failure():
                    require_fit(paper_copy(self.pdf_maker, issue, self.project.desk.post.form))

    def _start_early(self, issues: list[Issue]) -> None:
        """The latest draft is the likeliest to have changed. Stated pages are counted again."""
        for issue in issues[::-1]:
            is_counted = issue.released is not None and "{pages}" in issue.last_line
            is_latest = issue is issues[-1] and issue.released is None
            if not issue.scan and (is_counted or is_latest):
                with self._noting_failure():
                    stored = self.project.editions.of
                    self._start(stored(issue) if is_counted else self._edition(issue))

    def _start(self, edition: Edition) -> Job:
        job = self.pdf_maker.job(edition)
        if self.output.recipe_of(f"print/{edition.ref.stem}.pdf") != job.digest():
            self.pdf_maker.start(job)
        return job

    def _write_archive(self) -> None:
        from zinepress.publish.archive.site import Archive
        from zinepress.publish.archive.site_contents import SiteContents
        from zinepress.publish.build.public_bank_files import posted_files
        from zinepress.publish.build.site_writer import SiteWriter

        project = self.project.of_only(self.issues)
        recipes = Recipes(self.project, project)
        gathered = self.progress(self.issues, "Gathering the issues")
        issues = [self._site_issue(issue, recipes) for issue in gathered]
        site, renderer = project.desk.settings.site, self.pdf_maker.renderer
        posted, warnings = posted_files(project, renderer.public_picture)
        self.problems += warnings
        listed = [issue.published for issue in issues]
        contents = SiteContents(site, listed, project.view, project.computed_lists)
        archive = Archive(contents, renderer, posted, project.desk.renamed)
        spared = None if self.is_sound else self._is_spared
        writer = SiteWriter(self.output, self.pdf_maker.store, self.project.gate, recipes, spared)
        refused = writer.write(archive, partial(self._with_pdfs, issues, contents), self.progress)
        if refused:
            raise Refusal(*refused)
        self.outputs.append("out/site/index.html")

    def _is_spared(self, name: str) -> bool:
        """After a failure the last good site stays as it is, but for an issue asked for by name."""
        renewed = (f"site/{issue_folder(ref)}/" for ref in self.asked if self.request.number)
        return not name.startswith(tuple(renewed)) and self.output.path(name).exists()

    def _site_issue(self, issue: Issue, recipes: Recipes) -> "SiteIssue":
        from zinepress.publish.archive.bylines import headed_sections
        from zinepress.publish.archive.published import published
        from zinepress.publish.build.public_bank_files import without_private_reprints
        from zinepress.publish.build.site_writer import SiteIssue

        variants = self.project.view.variants
        edition = without_private_reprints(self._edition(issue).public(), variants)
        pdf: bytes | Path | None = None
        recipe, scan = "", None
        if issue.scan:
            with self._noting_failure():
                pdf, recipe = scan_copy(self.project, self.output, issue)
                if isinstance(pdf, Path):
                    self._passed_scans.add(
                        f"out/{pdf.relative_to(self.output.path('')).as_posix()}"
                    )
                store = self.pdf_maker.store
                scan, warnings = scanned(self.project, store, issue, pdf, recipe, recipes.gate)
                self.problems += warnings
        enclosures = dict(self._posted_enclosures(issue))
        listed = published(
            issue,
            edition,
            finish_pictures=self.pdf_maker.renderer.finish_pictures(edition),
            sections=tuple(headed_sections(edition, self.project.view.secrets)),
            enclosures=tuple(enclosures),
            scan=scan,
        )
        return SiteIssue(edition, listed, pdf, recipe, enclosures, scan)

    def _with_pdfs(self, issues: "list[SiteIssue]", contents: "SiteContents") -> "list[SiteIssue]":
        self._finish_pdfs()
        whole = []
        for issue, one in zip(self.issues, issues, strict=True):
            pdf, recipe = one.pdf, one.pdf_recipe
            if not issue.scan:
                pdf, recipe = self._public_pdf(issue, one.edition, f"site/{issue_pdf(issue.ref)}")
            size = pdf.stat().st_size if isinstance(pdf, Path) else len(pdf or b"")
            contents.pdf_sizes[issue.ref] = size
            whole.append(one._replace(pdf=pdf, pdf_recipe=recipe))
        return whole

    def _posted_enclosures(self, issue: Issue) -> Iterator[tuple[str, tuple[bytes, str]]]:
        gate, place = self.project.gate, issue.place.at("enclose")
        posted = self.project.desk.zines[issue.ref.zine].posted_enclosures
        for typed in (
            one for one in issue.enclose if one in posted and one.lower().endswith(".pdf")
        ):
            file, name = beside(issue.ref.manifest, typed), gate.passed_name(typed[:-4])
            with self._noting_failure():
                recipe = self.project.folder.digest(file, place)
                gate.require_clear_pdf(file)
                made = self.output.made_from(f"site/{enclosure(issue.ref, name)}", recipe)
                yield name, (made or self.pdf_maker.ready_made(file, place).data, recipe)

    def _public_pdf(self, issue: Issue, edition: Edition, name: str) -> tuple[bytes | None, str]:
        """Returns an up-to-date PDF for the site, or none, and its recipe."""
        copies = (f"print/{issue.ref.stem}.pdf", name)
        is_printed = f"out/{copies[0]}" in self.outputs
        if not is_printed and not any(self.output.path(copy).exists() for copy in copies):
            return None, ""
        if edition.pages:
            edition = recounted(self.pdf_maker, edition, self._edition(issue))
        job = self.pdf_maker.job(edition)
        recipe = job.digest()
        data = self.output.made_from(copies[0], recipe) or self.output.made_from(name, recipe)
        if data is None and "pdf" in self.request.kinds:
            with self._noting_failure():
                # The editor mends the pages of the paper copy, which may fall elsewhere.
                data = self.pdf_maker.finish(job, edition, warns_of_thin_pages=False).data
        return data, recipe

    def _public_picture(self, file: str, data: bytes, place: Place) -> PublicPicture:
        """Keeps each copy between builds, for a photograph takes half a second to scale."""
        recipe = digest(data)
        for suffix in SUFFIXES:
            if stored := self.output.made_from(f"{_PICTURES}{recipe}{suffix}", recipe):
                return PublicPicture(stored, suffix)
        picture = public_picture(file, data, place)
        self.output.put(f"{_PICTURES}{recipe}{picture.suffix}", picture.data, recipe)
        return picture

    def _remove_stale_files(self) -> None:
        if self.request.zine or self.failed:
            return
        kinds, store = self.request.kinds, self.pdf_maker.store
        if "pdf" in kinds:
            store.prune_unused(*OF_PDFS)
        if "text" in kinds:
            store.prune_unused(*OF_TEXTS)
        if "html" in kinds and not self.request.released_only:
            store.prune_unused(*OF_SCANS)
            # The pictures of an issue that was not set this time may be wanted again.
            sources = {one for issue in self.issues for one in issue.sources.values()}
            made = self.output.made_under(_PICTURES)
            self.output.prune_unused(_PICTURES, (name for name in made if made[name] in sources))
        stems = [issue.ref.stem for issue in self.project.desk.issues]
        self.output.prune("print/", (f"print/{stem}.pdf" for stem in stems))
        self.output.prune("text/", (f"text/{stem}.txt" for stem in stems))
