"""The desk's files, lines, forms and keys as the editor knows them, and the form for a line."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from typing import TypeVar

from zinepress.actions.editing.edited_file import EditedFile
from zinepress.actions.editing.forms import Form, open_form
from zinepress.actions.editing.typed_over import FilePart
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import beside
from zinepress.files.form_values import path_to_line
from zinepress.files.nodes import Node, compose
from zinepress.issues.sections.form_fields import LISTS_APART
from zinepress.issues.sections.manifest import ENTRY_NOUNS, OFFERS, SECTION_SHAPES
from zinepress.issues.sections.section import sections_of
from zinepress.issues.sections.summaries import entry_name
from zinepress.model.desk import DESK_FILE
from zinepress.model.entries import Record
from zinepress.model.fields import KeyPath, keys_in, labels_in
from zinepress.model.issues import Issue
from zinepress.model.post import POST_FILE
from zinepress.model.problems import Place, Problem, Refusal
from zinepress.model.registry import (
    BANK_FILE,
    NUMBER_LOG_FILE,
    NUMBERING_FILE,
    PEOPLE_FILE,
    RECAT_FILE,
    VARIANTS_FILE,
    WANTED_FILE,
)
from zinepress.model.sections import zine_file
from zinepress.project.json_schemas import SCHEMAS, schema_name

R = TypeVar("R", bound=Record)

_OF_LAYOUT = (
    *("syntax", "indent", "comment", "encoding", "needs-quotes", "wrong-shape", "repeated-key"),
    *("unknown-key", "two-kinds", "cannot-edit", "sync-copy", "stray-file", "template", "theme"),
)
_KEYED_SCHEMAS = ("variants", "recat", "people")
_TITLES = {
    DESK_FILE: "The desk's settings",
    POST_FILE: "Printing and postage",
    VARIANTS_FILE: "The catalogue",
    RECAT_FILE: "The old designators",
    WANTED_FILE: "The wanted variants",
    PEOPLE_FILE: "People's names",
    NUMBERING_FILE: "The numbering",
    NUMBER_LOG_FILE: "The log of numbers given",
    BANK_FILE: "The variant bank's terms",
}


def is_mended_as_text(problem: Problem) -> bool:
    is_of_yaml = not problem.file or schema_name(problem.file) is not None
    return problem.code in _OF_LAYOUT or not is_of_yaml


class Titles:
    def __init__(self, workspace: Workspace) -> None:
        self.desk = desk = workspace.read().desk
        self._issues = {issue.ref.manifest: issue for issue in desk.issues}
        self.by_file = dict(_TITLES)
        for issue in desk.issues:
            self.by_file[issue.ref.manifest] = desk.issue_title(issue.ref)
        for name, zine in desk.zines.items():
            self.by_file[zine_file(name)] = f"The settings of {zine.title}"
        for name, settings in desk.lists.items():
            self.by_file[f"ratings/{name}.yaml"] = settings.title or f"The list {name}"

    @cached_property
    def _catalogue(self) -> Node:
        return compose(self.desk.texts.get(VARIANTS_FILE, ""), VARIANTS_FILE)

    def has(self, file: str) -> bool:
        return file in self.desk.files or file in self.desk.copies

    def of_file(self, file: str) -> str:
        return self.by_file.get(file, file)

    def of_line(self, place: Place) -> str:
        """Returns a file's title, and the section and the game, or the variant, at the line."""
        issue = self._issues.get(place.file)
        parts = _parts_at(issue, place.line) if issue else []
        if place.file == VARIANTS_FILE:
            with suppress(Refusal):
                parts = [str(key) for key in path_to_line(self._catalogue, place.line)[:1]]
        return ", ".join([self.of_file(place.file), *filter(None, parts)])


def _parts_at(issue: Issue, line: int) -> list[str]:
    section = _last_begun(sections_of(issue), line)
    if section is None or line in issue.place.keys.values():
        return []
    entry = _last_begun(section.entries(), line)
    game = entry and (getattr(entry, "number", None) or entry.nickname or entry.variant)
    return [section.title or section.entries_field or section.usual_title, str(game or "")]


def _last_begun(records: Iterable[R], line: int) -> R | None:
    begun = [record for record in records if record.place.line <= line]
    return begun[-1] if begun else None


def form_at(workspace: Workspace, place: Place) -> FilePart | None:
    """Returns the form of the entry, section or file that has a line, if it can have one."""
    with suppress(Refusal):
        path = path_to_line(EditedFile(workspace, place.file).root, place.line)
        part = FilePart(place.file, _form_path(place.file, path))
        open_form(workspace, part)
        return part
    return None


def _form_path(file: str, path: KeyPath) -> KeyPath:
    schema = schema_name(file)
    if schema in _KEYED_SCHEMAS:
        return path[:1]
    if schema == "issue" and path[:1] == ("sections",) and len(path) > 1:
        is_in_an_entry = len(path) > 3 and path[2] in LISTS_APART
        return path[:4] if is_in_an_entry else path[:2]
    if schema == "reprint" and len(path) > 1 and isinstance(path[1], int):
        return path[:2]
    return ()


class FormHeading:
    """What to call a form, and what to show beside it."""

    def __init__(self, workspace: Workspace, part: FilePart, form: Form) -> None:
        titles = Titles(workspace)
        desk = titles.desk
        self.issue = next((one.ref for one in desk.issues if one.ref.manifest == part.file), None)
        self.belongs_to = titles.of_file(part.file)
        self.prose_file, self.has_preview = "", False
        keys = [step.replace("_", " ") for step in part.path if isinstance(step, str)]
        if self.issue:
            self.title = _part_title(part, form)
            printed = beside(part.file, str(keys_in(form.value).get("file", "")))
            self.prose_file = printed if printed in desk.files else ""
            self.has_preview = part.kind in ("text", "letters") or part.path[2:3] == ("finishes",)
        elif keys:
            self.title = keys[-1][:1].upper() + keys[-1][1:]
        else:
            self.title, self.belongs_to = self.belongs_to, "Back"
            self.has_preview = any(zine_file(one.ref.zine) == part.file for one in desk.issues)


def _part_title(part: FilePart, form: Form) -> str:
    typed = keys_in(form.value)
    match part.path:
        case ("sections", _):
            name = OFFERS.get(part.kind, OFFERS[""]).name
            return f"New section: {name}" if part.is_new else str(typed.get("title", name))
        case ("sections", _, str(key), _) if key in ENTRY_NOUNS:
            noun = ENTRY_NOUNS[key]
            return f"Add a {noun}" if part.is_new else f"{noun.capitalize()}: {entry_name(typed)}"
    return "Date, cover and style"


def key_labels(file: str) -> dict[str, str]:
    schema = schema_name(file)
    return _labels_of(schema) if schema else {}


@cache
def _labels_of(schema: str) -> dict[str, str]:
    _, shape = SCHEMAS[schema]
    sections = SECTION_SHAPES.values() if schema == "issue" else ()
    return labels_in(shape.field(), *(section.field() for section in sections))
