"""What to call a form and its keys, and what to show beside it."""

from functools import cache
from typing import NamedTuple

from zinepress.actions.editing.forms import Form
from zinepress.actions.editing.places import Titles
from zinepress.actions.editing.typed_over import FilePart
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import beside
from zinepress.issues.sections.manifest import ENTRY_NOUNS, OFFERS, SECTION_SHAPES
from zinepress.issues.sections.summaries import entry_name
from zinepress.model.fields import keys_in, labels_in
from zinepress.model.sections import IssueRef, zine_file
from zinepress.project.json_schemas import SCHEMAS, schema_name


class FormHeading(NamedTuple):
    title: str
    belongs_to: str
    issue: IssueRef | None = None
    """The issue whose pages it changes."""
    prose_file: str = ""
    """The desk's path of the file that it prints, if it prints one."""
    has_preview: bool = False
    """Whether its prose can be shown as it is typed."""


def form_heading(workspace: Workspace, part: FilePart, form: Form) -> FormHeading:
    desk = workspace.read().desk
    file_title = Titles(desk).of_file(part.file)
    issue = next((one.ref for one in desk.issues if one.ref.manifest == part.file), None)
    if issue is None:
        keys = [step.replace("_", " ") for step in part.path if isinstance(step, str)]
        if not keys:
            has_issues = any(zine_file(one.ref.zine) == part.file for one in desk.issues)
            return FormHeading(file_title, "Back", has_preview=has_issues)
        return FormHeading(keys[-1][:1].upper() + keys[-1][1:], file_title)
    named = keys_in(form.value).get("file", "")
    printed = beside(part.file, str(named))
    prose_file = printed if printed in desk.files else ""
    has_preview = part.kind in ("text", "letters") or part.path[2:3] == ("finishes",)
    return FormHeading(_part_title(part, form), file_title, issue, prose_file, has_preview)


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
