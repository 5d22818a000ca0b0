"""Writing the archive to out/site/, less the batches of files that are there already."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, msgpack

from zinepress.desk.folder import digest
from zinepress.issues.edition.blocks import Edition
from zinepress.issues.edition.storage import from_json, to_json
from zinepress.model.issues import Issue
from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import IssueRef
from zinepress.project.gate import Gate
from zinepress.publish.archive import search
from zinepress.publish.archive.bylines import Headed
from zinepress.publish.archive.published import PrintedRating, Published, Scanned, printed_ratings
from zinepress.publish.archive.site import Archive, IndexNotes
from zinepress.publish.build.output_folder import BATCH_RECORDS, OutputFolder
from zinepress.publish.build.request import Progress


class Listing(Struct):
    """What the archive's other pages need of an issue's edition and PDF."""

    edition: bytes
    """As JSON, with no blocks in its parts."""
    pdf_size: int
    ratings: tuple[PrintedRating, ...]
    finish_pictures: dict[str, str]
    sections: tuple[Headed, ...]
    enclosures: tuple[str, ...]
    scan_pages: int
    scan_numbers: dict[str, list[int]]


class Batch(Struct):
    """Files that are made together: those of one issue, or all the pages of the register."""

    digests: dict[str, str]
    """Of each file, by its name in out/."""
    notes: IndexNotes
    listing: Listing | None = None
    """Only an issue has one."""


class SiteIssue(NamedTuple):
    edition: Edition
    pdf: bytes | Path | None
    pdf_recipe: str
    sections: tuple[Headed, ...]
    enclosures: Mapping[str, tuple[bytes, str]]
    """Each PDF and its recipe, by its public name."""
    finish_pictures: dict[str, str]
    scan: Scanned | None
    has_problems: bool
    """If so its files are not kept, so that the next build tells of the problems again."""


class SiteWriter:
    def __init__(self, output: OutputFolder, spared: Callable[[str], bool] | None) -> None:
        """After a failure, `spared` tells which files of the last good site stay as they are."""
        self._output, self._spared = output, spared
        self._issues: dict[IssueRef, Batch] = {}
        self._to_make: dict[IssueRef, tuple[str, SiteIssue, Listing]] = {}
        self._refused: dict[object, Problem] = {}
        self.published: list[Published] = []

    @property
    def has_kept_issues(self) -> bool:
        return len(self._to_make) < len(self.published)

    def add(self, issue: Issue, recipe: str, prepare: Callable[[Issue], SiteIssue]) -> None:
        """Adds an issue, which is prepared only if its files are not those of this recipe."""
        batch = self._kept(recipe)
        if batch and batch.listing:
            self._issues[issue.ref], listing = batch, batch.listing
        else:
            prepared = prepare(issue)
            listing = _listing(prepared)
            self._to_make[issue.ref] = recipe, prepared, listing
        self.published.append(_published(issue, listing))

    def write(
        self, archive: Archive, gate: Gate, register_recipe: str, progress: Progress
    ) -> list[Problem]:
        """Writes all that is new, and deletes the files that the archive no longer has.

        Returns the errors of the files that the gate kept out.
        """
        self._gate = gate
        register = self._kept(register_recipe)
        if register:
            self._write_issues(archive, progress)
        else:
            notes = IndexNotes()
            with archive.register_files(notes) as files:
                self._write_issues(archive, progress)
                register = Batch(self._put(files), notes)
            self._keep(register_recipe, register)
        issue_notes = {ref: batch.notes for ref, batch in self._issues.items()}
        names = [*self._put(archive.index_files(register.notes, issue_notes))]
        for batch in (register, self._scans_index(issue_notes, progress), *self._issues.values()):
            names += batch.digests
        if not self._spared:
            self._output.prune("site/", names)
            self._output.prune_unused(BATCH_RECORDS)
        return list(self._refused.values())

    def _scans_index(self, notes: Mapping[IssueRef, IndexNotes], progress: Progress) -> Batch:
        """It is most of the search, and seldom changes."""
        entries = [one for i in self.published for one in notes[i.edition.ref].scan_entries]
        recipe = digest(msgpack.encode(entries))
        batch = self._kept(recipe)
        if not batch:
            pages = progress(entries, "Indexing the scans' pages")
            scripts = search.index_scripts("scans", map(search.indexed, pages))
            batch = Batch(self._put(scripts), IndexNotes())
            self._keep(recipe, batch)
        return batch

    def _write_issues(self, archive: Archive, progress: Progress) -> None:
        for ref in progress(list(self._to_make), "Setting the issues' web pages"):
            recipe, issue, listing = self._to_make[ref]
            notes = IndexNotes()
            files = archive.issue_files(issue.edition, issue.pdf, issue.scan, notes)
            digests = self._put(files, issue.pdf_recipe)
            for name, (pdf, pdf_recipe) in issue.enclosures.items():
                for address in archive.enclosure_addresses(ref, name):
                    digests |= self._put([(address, pdf)], pdf_recipe)
            self._issues[ref] = Batch(digests, notes, listing)
            if not issue.has_problems:
                self._keep(recipe, self._issues[ref])

    def _kept(self, recipe: str) -> Batch | None:
        """Returns the batch that was made from this recipe, if all its files are still whole."""
        record = self._output.made_from(BATCH_RECORDS + recipe, recipe)
        if record is None:
            return None
        batch = msgpack.decode(record, type=Batch)
        return batch if all(self._output.holds(*file) for file in batch.digests.items()) else None

    def _keep(self, recipe: str, batch: Batch) -> None:
        if not self._spared and not self._refused:
            self._output.put(BATCH_RECORDS + recipe, msgpack.encode(batch), recipe)

    def _put(
        self, files: Iterable[tuple[str, bytes | Path]], pdf_recipe: str = ""
    ) -> dict[str, str]:
        digests = {}
        for address, data in files:
            name = f"site/{address}"
            if self._spared and self._spared(name):
                continue
            # A PDF has been through the gate already, as a scan or as the HTML that was set.
            if isinstance(data, Path) or name.endswith(".pdf"):
                digests[name] = self._output.put(name, data, pdf_recipe)
                continue
            try:
                passed = self._gate.passed(f"out/{name}", data)
            except Refusal as refused:
                for problem in refused.problems:  # One line of the desk's may reach many files.
                    self._refused.setdefault(problem[:4] if problem.file else problem, problem)
            else:
                digests[name] = self._output.put(name, passed)
        return digests


def _listing(issue: SiteIssue) -> Listing:
    edition = issue.edition
    parts = tuple(part._replace(blocks=()) for part in edition.parts)
    bare = edition._replace(parts=parts, lists={})
    size = issue.pdf.stat().st_size if isinstance(issue.pdf, Path) else len(issue.pdf or b"")
    ratings, scan = tuple(printed_ratings(edition)), issue.scan or Scanned(b"", [])
    enclosures, pages = tuple(issue.enclosures), len(scan.texts)
    pictures, numbers = issue.finish_pictures, scan.numbers()
    return Listing(
        to_json(bare), size, ratings, pictures, issue.sections, enclosures, pages, numbers
    )


def _published(issue: Issue, listing: Listing) -> Published:
    return Published(
        from_json(listing.edition),
        is_draft=issue.released is None,
        is_scan=bool(issue.scan),
        pdf_size=listing.pdf_size,
        date=issue.date,
        is_imported=issue.is_imported,
        ratings=listing.ratings,
        finish_pictures=listing.finish_pictures,
        sections=listing.sections,
        enclosures=listing.enclosures,
        scan_pages=listing.scan_pages,
        scan_numbers=listing.scan_numbers,
    )
