"""The desk's manifests, with the changes that an import means to make to them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from zinepress.desk.entry_edits import EntryEdits
from zinepress.files.nodes import Collection, plain
from zinepress.importers.back_issues.log import PlacedEntry
from zinepress.importers.back_issues.placing import is_emptied, new_manifest, new_zine
from zinepress.importers.records import KINDS, Keys
from zinepress.model.dates import IssueDate
from zinepress.model.entries import Correction
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Refusal, refusal
from zinepress.model.sections import IssueRef
from zinepress.project.project import Project


class DeskEntry(NamedTuple):
    placed: PlacedEntry
    node: Collection


class Manifests:
    """Gathers changes, and gives the files that would result. It writes nothing."""

    def __init__(self, project: Project) -> None:
        """Refuses if a manifest cannot be read, for its games would be taken for new."""
        self.project = project
        desk = project.desk
        self.issues = {issue.ref: issue for issue in desk.issues}
        unread = desk.unread & {ref.manifest for ref in self.issues}
        if unread:
            raise Refusal(*(problem for problem in project.errors if problem.file in unread))
        self._before = {ref: project.folder.read(ref.manifest) for ref in self.issues}
        self.open = {ref: EntryEdits(data, ref.manifest) for ref, data in self._before.items()}
        self._added: dict[IssueRef, list[PlacedEntry]] = defaultdict(list)

    def entries(self) -> Iterator[DeskEntry]:
        for ref, manifest in self.open.items():
            for kind in KINDS:
                for node in manifest.entries(kind):
                    keys = plain(node)
                    assert isinstance(keys, dict)
                    yield DeskEntry(PlacedEntry(ref, kind, keys), node)

    def is_released(self, ref: IssueRef) -> bool:
        return ref in self.issues and self.issues[ref].released is not None

    def add(self, entry: PlacedEntry) -> None:
        self._added[entry.issue].append(entry)

    def remove(self, entry: DeskEntry) -> None:
        """Takes an entry out, unless a correction would then name another game than it did."""
        ref = entry.placed.issue
        finishes = [id(node) for node in self.open[ref].entries("finishes")]
        if id(entry.node) in finishes:
            first = finishes.index(id(entry.node)) + 1
            self._check_places(entry, {f"{ref}/{n}" for n in range(first, len(finishes) + 1)})
        self.open[ref].remove(entry.node)

    def _check_places(self, entry: DeskEntry, shifted: set[str]) -> None:
        for issue in self.issues.values():
            for other in issue.entries():
                if isinstance(other, Correction) and other.game in shifted:
                    message = Phrase(
                        "This names a game by its place, which would change if {} left {}. "
                        "Nothing was changed. Move or remove that game by hand, mend this line, "
                        "and import again."
                    ).format(entry.placed.label, entry.placed.issue)
                    raise refusal("cannot-edit", message, other.place.at("game"))

    def files(self, dates: Mapping[IssueRef, IssueDate | None]) -> dict[str, bytes | None]:
        """Returns each changed file, with None for one that is to go."""
        files: dict[str, bytes | None] = {}
        for name in sorted({ref.zine for ref in self._added} - self.project.desk.zines.keys()):
            files |= new_zine(name)
        for ref in [*self._added, *(ref for ref in self.issues if ref not in self._added)]:
            if ref not in self.issues:
                files[ref.manifest] = new_manifest(ref, dates.get(ref), self._sections(ref))
            elif ref in self._added or self.open[ref].has_changes:
                files[ref.manifest] = self._changed(ref)
        return files

    def _changed(self, ref: IssueRef) -> bytes | None:
        for kind, entries in self._sections(ref).items():
            self.open[ref].add(kind, entries)
        data = self.open[ref].encode()
        return None if is_emptied(ref, data) else data

    def _sections(self, ref: IssueRef) -> dict[str, list[Keys]]:
        sections = {
            kind: [e.keys_to_write for e in self._added[ref] if e.kind == kind] for kind in KINDS
        }
        return {kind: entries for kind, entries in sections.items() if entries}
