"""Opening any part of a desk's file as a form, and saving, moving or removing it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from operator import attrgetter
from typing import Any, NamedTuple

from zinepress.actions.editing.edited_file import EditedFile, editing, part_name
from zinepress.actions.editing.typed_over import Base, FilePart, Merged, part_in, save_over
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.files.amending import amended
from zinepress.files.encoding import decode
from zinepress.files.form_values import changed, lines_at, node_at, path_to_line, shown
from zinepress.files.nodes import Collection, Node, plain
from zinepress.files.pairing import followed
from zinepress.files.shapes import Shape
from zinepress.files.yaml_files import parse, yaml_tree, yaml_value
from zinepress.issues.sections.form_fields import LISTS_APART, field_at, first_key, is_section
from zinepress.issues.sections.manifest import MANIFEST
from zinepress.model.fields import Field, KeyPath, RecordField, Typed, keys_in, value_at
from zinepress.model.problems import Problem, Refusal, refusal
from zinepress.project.json_schemas import SCHEMAS, schema_line, schema_name

FieldProblems = list[tuple[KeyPath, Problem]]


class Form(NamedTuple):
    base: Base
    field: Field
    value: "Typed | None"
    stored: "Typed | None"
    """The value in the file, with any keys that the form has no field for."""
    problems: Sequence[tuple[KeyPath, Problem]] = ()
    why_read_only: str = ""


class RefusedFields(Refusal):
    def __init__(self, problems: FieldProblems) -> None:
        super().__init__(*(problem for _, problem in problems))
        self.by_field = problems


def open_form(workspace: Workspace, part: FilePart) -> Form:
    edited = EditedFile(workspace, part.file)
    form = form_of(Base.of(workspace, part, edited.data))
    problems = [] if part.is_new else _problems(edited, part.path)
    return form._replace(problems=problems, why_read_only=edited.why_read_only)


def form_of(base: Base) -> Form:
    """Returns a form as it was first opened, whatever has become of its file."""
    file, path, is_new, kind = base.part
    shape, root = _shape(file), yaml_tree(base.data, file)
    node = None if is_new else node_at(root, path)
    stored = plain(node) if node else None
    if node and is_section(shape, path):
        stored_kind = first_key(stored)
        kind = kind or stored_kind
        stored = stored if kind == stored_kind else None
    field = field_at(shape, plain(root), path, kind)
    if field is None:
        raise BadRequest(f"{file} has no such part. Perhaps it was taken out.")
    value = shown(field, node, decode(base.data, file).text) if node else None
    return Form(base._replace(part=base.part._replace(kind=kind)), field, value, stored)


def _problems(edited: EditedFile, path: KeyPath) -> FieldProblems:
    lines = lines_at(edited.root, path)
    problems = []
    for problem in edited.project.problems_in(edited.file):
        # One in a Markdown file stands by the line that brings that in.
        brought_in = edited.project.desk.included.get(problem.file)
        line = brought_in.line if brought_in else problem.line
        if line in lines:
            problems.append((_field_path(edited.root, path, line, problem.key), problem))
    if _shape(edited.file) is MANIFEST:
        return [(at, p) for at, p in problems if not (len(at) > 1 and at[0] in LISTS_APART)]
    return problems


class SavedForm(NamedTuple):
    part: FilePart | None
    """Where it now is, unless it was taken out elsewhere and he has left it so."""
    has_errors: bool
    merged: Merged


def save_form(
    workspace: Workspace, form: Form, typed: Typed, answers: Mapping[str, str]
) -> SavedForm:
    """Merges a form's changes into its file. `answers` are to the questions of `Unanswered`.

    A value that cannot be read is refused. One that only disagrees with others is saved, for the
    editor may be halfway through.
    """
    base = form.base
    file, path, is_new, kind = base.part
    value = changed(form.stored, form.value, typed)
    if kind and isinstance(value, dict) and kind not in value:
        value[kind] = _unfilled(form)
    if value in ("", {}) and is_new:
        raise BadRequest("Nothing has been filled in.")
    whole, path = _with(yaml_value(base.data, file), path, value, is_new=is_new)
    data = amended(base.data or schema_line(file).encode(), file, whole)
    _require_readable(base, data, path)
    summary = f"{'Add' if is_new else 'Edit'} {part_name(file, path, value)}"
    merged = save_over(workspace, base, data, answers, summary)
    part = part_in(merged.data, FilePart(merged.file, path), data)
    problems: FieldProblems = []
    with suppress(Refusal):  # Another program may have left the file unreadable.
        problems = _problems(EditedFile(workspace, part.file), part.path) if part else []
    return SavedForm(part, any(p.is_error for _, p in problems), merged)


def _unfilled(form: Form) -> Typed:
    """Returns the value of the key that tells a section's kind, where the form gave it none."""
    key = form.field.keys.get(form.base.part.kind) if isinstance(form.field, RecordField) else None
    return True if key and key.default else ""


def _shape(file: str) -> Shape[Any]:
    name = schema_name(file)
    if name is None:
        raise BadRequest(f"{file} has no form. Open it as text.")
    return SCHEMAS[name][1]


def _with(holder: Typed, path: KeyPath, value: Typed, *, is_new: bool) -> tuple[Typed, KeyPath]:
    """Returns the holder with a value put at a path, and the path that it then has."""
    if not path:
        return value, ()
    step, rest = path[0], path[1:]
    is_added = is_new and not rest
    if isinstance(step, int) and isinstance(holder or [], list):
        items = list(holder) if isinstance(holder, list) else []
        step = min(step, len(items))
        if is_added or step == len(items):
            items.insert(step, "")
        items[step], rest = _with(items[step], rest, value, is_new=is_new)
        return items, (step, *rest)
    if isinstance(step, str) and isinstance(holder or {}, dict):
        keys = dict(keys_in(holder))
        if is_added and step in keys:
            raise refusal("exists", f"{step} is there already. Open that one, or use another name.")
        keys[step], rest = _with(keys.get(step, ""), rest, value, is_new=is_new)
        return keys, (step, *rest)
    raise BadRequest("The file has something else in this place. Open it as text, and mend that.")


def _require_readable(base: Base, data: bytes, path: KeyPath) -> None:
    """Refuses new bytes in which a value cannot be read that could be before."""
    file, shape = base.part.file, _shape(base.part.file)
    fault = attrgetter("code", "key", "subject")
    errors = [p for p in parse(data, file, shape).problems if p.is_error and p.code != "gap"]
    known = Counter(map(fault, parse(base.data, file, shape).problems))
    added = Counter(map(fault, errors)) - known
    new = [problem for problem in errors if fault(problem) in added]
    if new:
        found = problems_by_field(yaml_tree(data, file), path, new)
        raise RefusedFields([(at, problem.without_place()) for at, problem in found])


def problems_by_field(root: Node, path: KeyPath, problems: Iterable[Problem]) -> FieldProblems:
    return [(_field_path(root, path, p.line, p.key), p) for p in problems]


def field_at_line(form: Form, line: int, key: str) -> KeyPath:
    """Returns the path, within a form, of the field that has a problem's line and key."""
    file, path, *_ = form.base.part
    return _field_path(yaml_tree(form.base.data, file), path, line, key)


def _field_path(root: Node, path: KeyPath, line: int, key: str) -> KeyPath:
    """The key tells more than the line, if its record lacks it or is all on one line."""
    at = path_to_line(root, line)
    if key and key not in at:
        holder = node_at(root, at)
        is_record = isinstance(holder, Collection) and holder.is_mapping
        at = (*(at if is_record else at[: max(len(path), len(at) - 1)]), key)
    return at[len(path) :] if at[: len(path)] == path else ()


def remove_item(workspace: Workspace, seen: Base, *, path: KeyPath) -> None:
    """Takes an item out, wherever it has gone, unless it holds something that he has not seen."""
    with _list_of(workspace, seen, path, "Take out") as (items, place):
        if items.pop(place) != value_at(yaml_value(seen.data, seen.part.file), path):
            message = "It has been changed since this page was opened. Look at it again first."
            raise refusal("changed", message)


def move_item(workspace: Workspace, seen: Base, *, path: KeyPath, by: int) -> None:
    """Moves an item so many places down its list, or up it."""
    with _list_of(workspace, seen, path, "Move") as (items, place):
        if not 0 <= place + by < len(items):
            raise BadRequest("It cannot be moved any further.")
        items.insert(place + by, items.pop(place))


@contextmanager
def _list_of(
    workspace: Workspace, seen: Base, path: KeyPath, verb: str
) -> Iterator[tuple[list[Typed], int]]:
    """Yields the list that now has the item, and its place there. Then saves the list."""
    with editing(workspace, seen.file_now(workspace)) as edited:
        value = plain(edited.root)
        now = followed(path, yaml_value(seen.data, seen.part.file), value)
        items = value_at(value, now[:-1]) if now else None
        if not now or not isinstance(items, list) or value_at(value, now) is None:
            message = "It is no longer there as this page shows it, so nothing was changed."
            raise refusal("changed", message)
        edited.edit.summary = f"{verb} {part_name(edited.file, now, value_at(value, now))}"
        yield items, int(now[-1])
        edited.write(amended(edited.data, edited.file, value))
