"""Showing what an outside file holds, and adding it to a draft."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath, PureWindowsPath
from typing import NamedTuple

from zinepress.actions.games.draft_entries import mend_entry
from zinepress.actions.games.new_entries import why_unrated
from zinepress.actions.issues.drafts import draft
from zinepress.actions.json_answers import picked
from zinepress.actions.workspace import Workspace
from zinepress.desk.entry_edits import EntryEdits
from zinepress.desk.named_columns import read_naming, remembering
from zinepress.files.grids import Naming
from zinepress.files.yaml_text import dump_sections
from zinepress.importers import formats
from zinepress.importers.back_issues.differences import Difference as Difference
from zinepress.importers.json_files import is_json
from zinepress.importers.known import Known
from zinepress.importers.matching import Matched, Reading
from zinepress.importers.records import KINDS, FoundEntry, Keys, Remark, keys_of
from zinepress.model.entries import GAP
from zinepress.model.phrases import Phrase
from zinepress.model.problems import NOWHERE, Place, Problem, warning
from zinepress.model.registry import VARIANTS_FILE
from zinepress.model.sections import IssueRef
from zinepress.register.near_names import alternatives

LARGEST_IMPORT = formats.LARGEST_IMPORT
"""More bytes than this are refused, so a front end need read only one more."""
PASTE = "(paste)"


class ImportSource(NamedTuple):
    data: bytes
    name: str

    @property
    def file_name(self) -> str:
        return PureWindowsPath(self.name).name


class ImportResult(NamedTuple):
    entries: list[FoundEntry]
    """From `preview_import`, all that the source holds. Otherwise those new to the desk."""
    warnings: list[Problem]
    unused: list[Remark]
    """The source's lines that gave nothing."""
    written: list[str]
    """The desk's files that were written, or that would have been but for `preview`."""
    added_to: Sequence[str] = ()
    """The manifests that take the new entries."""
    differences: Sequence[Difference] = ()
    """Where a history differs from entries that the desk has, and what came of each."""
    deleted: Sequence[str] = ()
    """The imported manifests that were left with nothing in them."""
    version: str = ""
    """For a history, a digest of all that is written and deleted."""
    offered: Sequence[FoundEntry] = ()
    """The corrections that are ready made, and have not been added."""

    def offered_yaml(self) -> str:
        return dump_sections(_sections_of(self.offered))

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter[str](entry.kind for entry in self.entries)
        return {kind: counted[kind] for kind in KINDS if counted[kind]}

    @property
    def zines(self) -> list[str]:
        """The folders of the manifests that take the new entries."""
        return sorted({PurePosixPath(file).parent.name for file in self.added_to})

    @property
    def gaps(self) -> int:
        """How many gaps the editor will see, with any that the source itself had typed."""
        return str(self.as_sections()).count(GAP)

    @property
    def unknown_reasons(self) -> int:
        """How many of the gaps are only for why a player left."""
        return str(self.as_sections()).count(f"({GAP}")

    @property
    def adds_variants(self) -> bool:
        """Whether the catalogue gains variants that the source names."""
        return VARIANTS_FILE in self.written

    def summaries(self, most: int) -> list[tuple[FoundEntry, list[str]]]:
        """Returns the first entries, each with all that it says in a few lines."""
        return [(entry, _in_lines(keys_of(entry))) for entry in self.entries[:most]]

    def as_sections(self) -> dict[str, list[Keys]]:
        return _sections_of(self.entries)

    def as_json(self) -> object:
        return {
            "starts": [],
            "finishes": [],
            **self.as_sections(),
            "problems": self.warnings,
            "unused": self.unused,
            "offered": [keys_of(correction) for correction in self.offered],
            **picked(self, "written", "differences", "deleted"),
        }

    def as_yaml(self) -> str:
        return dump_sections(self.as_sections())


def _sections_of(entries: Sequence[FoundEntry]) -> dict[str, list[Keys]]:
    sections = {kind: [keys_of(one) for one in entries if one.kind == kind] for kind in KINDS}
    return {kind: of_kind for kind, of_kind in sections.items() if of_kind}


def _in_lines(keys: Keys) -> list[str]:
    """Returns a line of a game's facts, and then one for each of its positions."""
    facts = {key: value for key, value in keys.items() if key not in ("number", "positions")}
    positions = keys.get("positions", {})
    rows = positions if isinstance(positions, dict) else {"Positions": positions}
    return [_in_words(facts), *(f"{power}. {_in_words(row)}" for power, row in rows.items())]


def _in_words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if not isinstance(value, dict):
        return {"True": "yes", "False": "no"}.get(str(value), str(value))
    labels = ("GM" if key == "gm" else key.replace("_", " ") for key in value)
    said = map(_in_words, value.values())
    return "; ".join(f"{label}: {words}" for label, words in zip(labels, said, strict=True))


def joined_source(sources: Sequence[ImportSource]) -> ImportSource:
    """Returns several files as one source. Only a server's files belong together."""
    if len(sources) == 1:
        return sources[0]
    texts = [formats.json_text(*source) for source in sources]
    return ImportSource("\n".join(texts).encode(), sources[0].name)


def separate_reports(sources: Sequence[ImportSource]) -> list[ImportSource]:
    """Returns each file as a report of its own, but a game server's files as one."""
    of_servers = [s for s in sources if is_json(s.data[:1000].decode("utf-8-sig", "replace"))]
    others = [source for source in sources if source not in of_servers]
    return [*others, joined_source(of_servers)] if of_servers else others


def preview_import(
    workspace: Workspace | None,
    *sources: ImportSource,
    same_game: bool = False,
    confirm: bool = False,
    columns: Mapping[str, str] = {},
) -> ImportResult:
    """Reads sources and writes nothing. With no desk, they are matched against no register."""
    if workspace is None:
        files = [formats.read_any(*source, Known(naming=Naming((), columns))) for source in sources]
    else:
        naming = read_naming(workspace.folder.root, columns)
        reading = Reading(workspace.read(), same_game=same_game, naming=naming)
        files = [reading.of(*source).in_file for source in workspace.progress(sources, "Reading")]
    return _together([Matched(each, each.entries) for each in files], sources, confirm=confirm)


def _together(
    files: Sequence[Matched], sources: Sequence[ImportSource], *, confirm: bool
) -> ImportResult:
    whole = ImportResult([], [], [], [])
    for matched, source in zip(files, sources, strict=True):
        for entry in matched.in_file.entries:
            if confirm and len(entry.offers) == 1:
                entry.remark(f"{entry.offers[0].words}, as you confirmed.", entry.offers[0].line)
                entry.confirm(entry.offers[0])
        one = import_result(matched, source, [])
        name = f"{source.file_name}: " if len(sources) > 1 else ""
        whole.entries.extend(one.entries)
        whole.warnings.extend(one.warnings)
        whole.unused.extend(Remark(line, name + text) for line, text in one.unused)
        whole = whole._replace(offered=[*whole.offered, *one.offered])
    return whole


def import_into_draft(
    workspace: Workspace,
    source: ImportSource,
    ref: IssueRef,
    *more: ImportSource,
    preview: bool = False,
    same_game: bool = False,
    correct: bool = False,
    confirm: bool = False,
    columns: Mapping[str, str] = {},
) -> ImportResult:
    """Adds to a draft those of the sources' entries that the desk does not have yet.

    `correct` also adds the corrections that come of reports which differ from the register.
    `confirm` takes the result that a report's prose names, where it names only one.
    """
    sources = [source, *more]
    summary = Phrase("Import {} into {}").format(", ".join(s.file_name for s in sources), ref)
    # Its gaps are errors, to be filled in the draft.
    with workspace.editing(summary, may_add_errors=True, preview=preview) as edit:
        draft(edit.project.desk, ref)
        naming = read_naming(edit.root, columns)
        reading = Reading(edit.project, same_game=same_game, naming=naming)
        files = [reading.of(*each) for each in workspace.progress(sources, "Reading")]
        answers = [grid.answer for each in files for grid in each.in_file.grids]
        edit.write_all(remembering(naming, [answer for answer in answers if answer.roles]))
        for matched in files if correct else ():
            matched.new.extend(e.correction for e in matched.in_file.entries if e.correction)
        result = _together(files, sources, confirm=confirm)
        if result.entries:
            manifest = EntryEdits(edit.read(ref.manifest), ref.manifest)
            for kind, entries in result.as_sections().items():
                mend = partial(mend_entry, edit.project, manifest, ref.manifest)
                if new := [k for k in entries if kind != "corrections" or mend(k) is None]:
                    manifest.add(kind, new)
            edit.write(ref.manifest, manifest.encode())
        if "finishes" in result.counts:
            result.warnings.extend(warning("unrated", NOWHERE, why) for why in why_unrated(edit))
    written = [ref.manifest] if result.entries else []
    return result._replace(written=written, added_to=written)


def import_result(matched: Matched, source: ImportSource, written: list[str]) -> ImportResult:
    entries = matched.in_file.entries
    repeats = {Remark(entry.line, entry.why_not_new) for entry in entries if entry.why_not_new}
    remarks = sorted(
        repeats.union(*(entry.remarks for entry in entries), *map(_questions, entries))
    )
    warnings = [warning("import", Place(source.name, line), text) for line, text in remarks]
    warnings[:0] = [grid.question(source.name) for grid in matched.in_file.grids if grid.unsure]
    if matched.in_file.encoding_remark:
        line, text = matched.in_file.encoding_remark
        warnings.insert(0, warning("encoding", Place(source.name, line), text))
    offered = [e.correction for e in entries if e.correction and e.correction not in matched.new]
    return ImportResult(matched.new, warnings, matched.in_file.unused, written, offered=offered)


def _questions(entry: FoundEntry) -> Iterator[Remark]:
    """Yields in words what the workbench offers as buttons."""
    for name, others in entry.near_names.items():
        yield Remark(entry.line, f"{name} is new to the register. Is it {alternatives(others)}?")
    for offer in entry.offers:
        yield Remark(offer.line, f"This may be the result: {offer.words}.")
