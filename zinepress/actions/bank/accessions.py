"""Taking variants into the bank: one with its files, or a catalogue from a spreadsheet."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path, PurePath
from typing import NamedTuple

from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.bank_files import read_files
from zinepress.desk.file_names import MARKDOWN_SUFFIXES
from zinepress.desk.folder import LARGEST_FILE, LARGEST_TEXT, Folder
from zinepress.desk.named_columns import read_naming, remembering
from zinepress.desk.private import name_of
from zinepress.desk.registry_edits import with_keys
from zinepress.files.media.pictures import SUFFIXES as PICTURE_SUFFIXES
from zinepress.importers.tables import table_sheets
from zinepress.issues.edition.blocks import Block, Note, Row, Table, columns
from zinepress.issues.edition.words import counted
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import NOWHERE, Problem, Refusal, refusal, require_no_errors
from zinepress.model.registry import (
    BANK_FOLDER,
    NUMBER_LOG_FILE,
    RECAT_FILE,
    VARIANTS_FILE,
    Variant,
)
from zinepress.office.bank.accessions import (
    Accession,
    Facts,
    Intake,
    Listed,
    read_catalogue,
    read_fact,
    read_number,
)
from zinepress.project.project import Project

_MOST_SHOWN = 40
_PRINTABLE_SUFFIXES = (".pdf", *MARKDOWN_SUFFIXES, *PICTURE_SUFFIXES)
_BEFORE_A_DESIGNATOR = r"""\b(?:[0-9]{2}){1,2} ?[A-Z][-–A-Z ]{0,10}|\bvariant"?: *["']?"""
_DESIGNATOR_IN_USE = re.compile(rf"(?:{_BEFORE_A_DESIGNATOR})([a-z]{{2}}[0-9]{{2}})\b")

GivenFile = Path | ImportSource
"""A file on this computer, or an upload, whose name is never taken for a path."""


class AccessionsResult(NamedTuple):
    accessions: list[Accession]
    summary: str
    warnings: list[Problem]

    def blocks(self) -> list[Block]:
        rows = tuple(
            Row((one.designator, one.name, ", ".join(one.keys))) for one in self.accessions
        )
        shown = rows if len(rows) <= _MOST_SHOWN else ()
        return [Table("grid", columns("No.", "Name", "Keys written"), shown), Note(self.summary)]

    def as_json(self) -> dict[str, object]:
        return {"variants": self.accessions}


def receive(
    workspace: Workspace,
    number: str,
    name: str,
    typed: Mapping[str, str],
    given: Mapping[str, GivenFile | None],
    *,
    replace: bool = False,
    dry_run: bool = False,
) -> AccessionsResult:
    """Gives a variant its number, copies its files into the bank and adds it to the catalogue.

    `number` is a sub-category's two letters, for its next number, or else a whole number. Its
    facts are `typed` by the keys of registry/variants.yaml, and it may be `given` rules and a map.
    """
    try:
        number, facts = read_number(number)
        typed = {"name": name, **typed}
        facts |= {key: read_fact(key, text) for key, text in typed.items() if text.strip()}
    except ValueError as fault:
        raise BadRequest(str(fault)) from None
    with workspace.editing(f"Receive {name or number}", preview=dry_run) as edit:
        project = _sound_catalogue(edit.project)
        intake = _intake(project)
        namesake = intake.namesake(name)
        if namesake and number.isalpha():
            message = (
                f"{name} is in the catalogue already, as {namesake}. Give that number to "
                "add to it, or a name that tells the two apart."
            )
            raise refusal("same-variant", message)
        designator = intake.next_number(number, NOWHERE) if number.isalpha() else number
        files = _files(project, designator, given, facts, replace=replace)
        known = project.replayed.catalogue.variants.get(designator)
        old = {role: getattr(known, role, "") for role in ("rules", "map") if role in facts}
        replaced = {role: file for role, file in old.items() if file not in ("", facts[role])}
        one = intake.take(designator, facts, NOWHERE, replaced)
        _add(edit, intake, files)
    if not one.keys:
        summary = f"The catalogue has all this of {one.name} already."
    elif one.is_new:
        summary = f"{one.name} {'would be' if dry_run else 'is'} {designator}."
    else:
        summary = f"{'Would add' if dry_run else 'Added'} to {designator}, {one.name}."
    for role, file in replaced.items():
        summary += f" {facts[role]} takes the place of {file}, which stays in {BANK_FOLDER}/."
    return AccessionsResult([one] if one.keys else [], summary, intake.warnings)


def _files(
    project: Project,
    designator: str,
    by_role: Mapping[str, GivenFile | None],
    facts: Facts,
    *,
    replace: bool,
) -> dict[str, bytes]:
    """Returns the files to put in the bank, and adds their names to the facts."""
    bank, files = project.folder.root / BANK_FOLDER, {}
    known = project.replayed.catalogue.variants.get(designator)
    for role, given in by_role.items():
        if given is None:
            continue
        suffix = _printable_suffix(role, given)
        data = _read(given, LARGEST_TEXT if suffix in MARKDOWN_SUFFIXES else LARGEST_FILE)
        # Nothing is overwritten, for a released issue may print the file that is there.
        stem = f"{designator}{'-map' if role == 'map' else ''}"
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
        name = next(n for n in names if not (bank / n).exists() or (bank / n).read_bytes() == data)
        if isinstance(given, Path) and given.resolve().is_relative_to(bank):
            name = given.resolve().relative_to(bank).as_posix()
        on_file = getattr(known, role, "")
        if on_file not in ("", name) and not replace:
            message = Phrase(
                "The bank has {}/{} already, and nothing was changed. To put this one in its "
                "place, {}."
            ).format(BANK_FOLDER, on_file, do("--replace"))
            raise refusal("file-exists", message)
        facts[role], files[f"{BANK_FOLDER}/{name}"] = name, data
    if by_role.get("rules"):
        facts["copy"] = "held"
    trial = Variant(rules=str(facts.get("rules", "")), map=str(facts.get("map", "")))
    list(read_files(Folder(project.folder.root, files), project.desk.files, trial))
    return files


def _file_name(given: GivenFile) -> str:
    return given.name if isinstance(given, Path) else given.file_name


def _printable_suffix(role: str, given: GivenFile) -> str:
    name = _file_name(given)
    suffix = PurePath(name).suffix.lower()
    if suffix not in _PRINTABLE_SUFFIXES:
        message = f"{name} cannot be printed as it is. Save the {role} as a PDF, and give that."
        raise refusal("unreadable", message)
    return suffix


def _read(given: GivenFile, limit: int) -> bytes:
    size = given.stat().st_size if isinstance(given, Path) else len(given.data)
    if size > limit:
        message = f"{_file_name(given)} is over {limit // 1_000_000} MB. Make it smaller."
        raise refusal("too-large", message)
    return given.read_bytes() if isinstance(given, Path) else given.data


def import_catalogue(
    workspace: Workspace,
    given: GivenFile,
    *,
    dry_run: bool = False,
    columns: Mapping[str, str] = {},
) -> AccessionsResult:
    """Adds a spreadsheet's variants, and the facts that the catalogue lacks: all, or none."""
    name = name_of(workspace.folder.root, given) if isinstance(given, Path) else given.file_name
    naming = read_naming(workspace.folder.root, columns)
    rows, warnings = read_catalogue(table_sheets(_read(given, LARGEST_TEXT), name), name, naming)
    with workspace.editing(f"Import the catalogue {name}", preview=dry_run) as edit:
        project = _sound_catalogue(edit.project)
        intake, problems = _intake(project), list[Problem]()
        # Numbers are given only once all those of the sheet are known.
        rows.sort(key=lambda row: row.number.isalpha())
        for row in workspace.progress(rows, "Reading the variants"):
            try:
                _take_row(intake, row)
            except Refusal as refused:
                problems += refused.problems
        if problems:
            raise Refusal(*sorted(problems, key=lambda problem: problem.line))
        _add(edit, intake, remembering(naming))
    taken = [one for one in intake.accessions.values() if one.keys]
    new = sum(one.is_new for one in taken)
    verb = "Would add" if dry_run else "Added"
    summary = f"{verb} {counted(new, 'variant')}"
    summary += f", and facts to {len(taken) - new}." if len(taken) > new else "."
    if len(rows) > len(taken):
        summary += f" It found nothing new in {counted(len(rows) - len(taken), 'row')}."
    return AccessionsResult(taken, summary, [*warnings, *intake.warnings])


def _take_row(intake: Intake, row: Listed) -> None:
    designator, name = row.number, str(row.facts.get("name", ""))
    if designator.isalpha():
        designator = intake.namesake(name, designator) or intake.next_number(designator, row.place)
    if designator in intake.accessions:
        other = intake.accessions[designator].name
        message = f"Another row has {designator} too, as {other}. Keep one, or renumber this."
        raise refusal("number-taken", message, row.place)
    intake.take(designator, row.facts, row.place)


def _intake(project: Project) -> Intake:
    """Designators are sought in the text, so that no mistake in a manifest can hide one."""
    files = [NUMBER_LOG_FILE, *(issue.ref.manifest for issue in project.desk.issues)]
    texts = (project.desk.texts.get(file, "") for file in files)
    in_use = (designator for text in texts for designator in _DESIGNATOR_IN_USE.findall(text))
    return Intake(project.replayed.catalogue, in_use)


def _sound_catalogue(project: Project) -> Project:
    """Returns the project, or refuses if the catalogue has errors.

    An entry that could not be read would seem to leave its number free.
    """
    files = (VARIANTS_FILE, RECAT_FILE)
    require_no_errors(p for p in project.errors if project.desk.copies.get(p.file, p.file) in files)
    return project


def _add(edit: Edit, intake: Intake, files: Mapping[str, bytes]) -> None:
    edit.write_all(files)
    records = {one.designator: one.keys for one in intake.accessions.values() if one.keys}
    if records:
        data = edit.read(VARIANTS_FILE, missing=b"")
        edit.write(VARIANTS_FILE, with_keys(data, VARIANTS_FILE, records))
