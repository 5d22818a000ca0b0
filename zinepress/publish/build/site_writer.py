"""Writing the archive to out/site/, less the batches of files that are there already."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from zinepress.issues.edition.blocks import Edition
from zinepress.model.problems import Problem, Refusal
from zinepress.project.gate import Gate
from zinepress.publish.archive import search
from zinepress.publish.archive.published import Published, Scanned
from zinepress.publish.archive.search import IndexNotes
from zinepress.publish.archive.site import Archive
from zinepress.publish.build.output_folder import OutputFolder
from zinepress.publish.build.recipes import Recipes
from zinepress.publish.build.request import Progress
from zinepress.publish.build.store import Store
from zinepress.publish.reads import Reads, Recorder, fingerprint


class Batch(Struct):
    """Files that are made together, such as those of one issue or the pages of a year's games."""

    notes: IndexNotes
    reads: Reads | None = None
    """What they read beyond what is in their recipe."""
    digests: dict[str, str] = {}
    """Of each file, by its name in out/."""
    gate: str = ""
    """The recipe of the gate that last passed them."""
    is_altered: bool = False
    """Whether that gate changed any."""


class SiteIssue(NamedTuple):
    edition: Edition
    published: Published
    pdf: bytes | Path | None
    pdf_recipe: str
    enclosures: Mapping[str, tuple[bytes, str]]
    """Each PDF and its recipe, by its public name."""
    scan: Scanned | None


class SiteWriter:
    def __init__(
        self,
        output: OutputFolder,
        store: Store,
        gate: Gate,
        recipes: Recipes,
        spared: Callable[[str], bool] | None,
    ) -> None:
        """After a failure, `spared` tells which files of the last good site stay as they are."""
        self._output, self._store, self._spared = output, store, spared
        self._gate, self._recipes = gate, recipes
        self._refused: dict[object, Problem] = {}

    def write(
        self, archive: Archive, with_pdfs: Callable[[], Sequence[SiteIssue]], progress: Progress
    ) -> list[Problem]:
        """Writes all that is new, and deletes the files that the archive no longer has.

        `with_pdfs` waits for the issues' PDFs, so the register is begun first. Returns the errors
        of the files that the gate kept out.
        """
        pages = archive.register_pages
        recipes = {name: self._recipes.of_register_batch(pages, name) for name in pages.batches}
        kept = {name: self._kept(recipe, pages.contents) for name, recipe in recipes.items()}
        register = {name: batch for name, batch in kept.items() if batch}
        stale = [name for name in kept if name not in register]
        with pages.making(stale, progress) as made:
            issues = with_pdfs()
            of_issues = [self._issue(archive, i) for i in progress(issues, "Setting the web pages")]
            for name in progress(stale, "Writing the register"):
                files, notes, reads = next(made)
                register[name] = self._put(Batch(notes, reads), files)
                self._keep(recipes[name], register[name])
        of_register = [register[name] for name in recipes]
        indexes = archive.index_files([b.notes for b in of_register], [b.notes for b in of_issues])
        batches = [*of_register, *of_issues, self._put(Batch(IndexNotes()), indexes)]
        batches.append(self._scans_index(of_issues, progress))
        if not self._spared:
            self._output.prune("site/", (name for batch in batches for name in batch.digests))
            self._store.prune_unused("batch")
        return list(self._refused.values())

    def _scans_index(self, issues: Iterable[Batch], progress: Progress) -> Batch:
        """It is most of the search, and seldom changes."""
        entries = [entry for issue in issues for entry in issue.notes.scan_entries]
        recipe = fingerprint(entries)
        batch = self._kept(recipe)
        if not batch:
            pages = progress(entries, "Indexing the scans' pages")
            scripts = search.index_scripts("scans", map(search.indexed, pages))
            batch = self._put(Batch(IndexNotes()), scripts)
            self._keep(recipe, batch)
        return batch

    def _issue(self, archive: Archive, issue: SiteIssue) -> Batch:
        edition, published, pdf, pdf_recipe, enclosures, scan = issue
        enclosed = [recipe for _, recipe in enclosures.values()]
        recipe = self._recipes.of(edition, published, bool(pdf), pdf_recipe, enclosed, scan)
        batch = self._kept(recipe, archive.sources)
        if not batch:
            batch, recorder = Batch(IndexNotes()), Recorder(archive.sources)
            files = archive.issue_files(recorder.source, edition, published, pdf, scan, batch.notes)
            self._put(batch, files, pdf_recipe)
            for name, (data, its_recipe) in enclosures.items():
                copies = archive.enclosure_addresses(edition.ref, name)
                self._put(batch, [(address, data) for address in copies], its_recipe)
            batch.reads = recorder.reads()
            self._keep(recipe, batch)
        return batch

    def _kept(self, recipe: str, source: object = None) -> Batch | None:
        """Returns the batch of this recipe, if all that it read is the same and its files whole."""
        batch = self._store.get("batch", recipe, Batch)
        if not batch or (batch.reads and not batch.reads.hold_for(source)):
            return None
        if not all(self._output.holds(*file) for file in batch.digests.items()):
            return None
        if batch.gate != self._recipes.gate:
            if batch.is_altered or not all(map(self._still_passes, batch.digests)):
                return None
            self._keep(recipe, batch)
        return batch

    def _still_passes(self, name: str) -> bool:
        if name.endswith(".pdf") or not self._gate:
            return True
        data = self._output.read(name) or b""
        try:
            return self._gate.passed(f"out/{name}", data) == data
        except Refusal:
            return False

    def _keep(self, recipe: str, batch: Batch) -> None:
        if not self._spared and not self._refused:
            batch.gate = self._recipes.gate
            self._store.put("batch", recipe, batch)

    def _put(
        self, batch: Batch, files: Iterable[tuple[str, bytes | Path]], pdf_recipe: str = ""
    ) -> Batch:
        passed: dict[str, bytes] = {}
        for address, data in files:
            name = f"site/{address}"
            if self._spared and self._spared(name):
                continue
            # A PDF has been through the gate already, as a scan or as the HTML that was set.
            if isinstance(data, Path) or name.endswith(".pdf"):
                batch.digests[name] = self._output.put(name, data, pdf_recipe)
                continue
            try:
                passed[name] = self._gate.passed(f"out/{name}", data)
                batch.is_altered |= passed[name] != data
            except Refusal as refused:
                for problem in refused.problems:  # One line of the desk's may reach many files.
                    self._refused.setdefault(problem[:4] if problem.file else problem, problem)
        self._output.log(passed)
        batch.digests |= {name: self._output.put(name, data) for name, data in passed.items()}
        return batch
