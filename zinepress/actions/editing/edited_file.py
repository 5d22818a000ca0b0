"""A desk's file as the editing actions see it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.file_names import is_fit_name
from zinepress.desk.folder import digest
from zinepress.files.encoding import decode
from zinepress.files.nodes import Node, compose
from zinepress.files.pairing import name_of
from zinepress.files.spellings import on_disk
from zinepress.model.desk import Desk
from zinepress.model.fields import KeyPath, Typed, keys_in
from zinepress.model.problems import Place, refusal, require_no_errors
from zinepress.model.registry import NUMBER_LOG_FILE
from zinepress.model.sections import zine_file
from zinepress.project.json_schemas import schema_line, schema_name


def file_to_edit(edit: Edit, file: str) -> bytes:
    """Returns a file's bytes, or a new file's. Refuses one with errors, which is read in part."""
    require_no_errors(problem for problem in edit.project.errors if problem.file == file)
    has_schemas = (edit.root / ".schemas").is_dir()
    return edit.read(file, missing=schema_line(file).encode() if has_schemas else b"")


class EditedFile:
    """One public file as it is now on disk. It may not be there yet."""

    def __init__(self, workspace: Workspace, file: str, edit: Edit | None = None) -> None:
        self.file, self.edit = file, edit or workspace.trying()
        self.project = self.edit.project
        self.exists = file in self.project.desk.files or file in self.project.desk.copies
        if not (self.exists or all(map(is_fit_name, file.split("/")))):
            raise BadRequest(f"{file} will not do as the name of a file.")
        is_missing = not self.exists and not on_disk(self.edit.root, file).exists()
        is_to_be_made = is_missing and _may_be_made(file, self.project.desk)
        self.data = b"" if is_to_be_made else self.edit.read_public(file)
        self.version = digest(self.data)

    @cached_property
    def text(self) -> str:
        """The file's text, with Unix line ends."""
        return decode(self.data, self.file).text

    @cached_property
    def root(self) -> Node:
        """The file as YAML. Asking for it is refused if it cannot be read."""
        return compose(self.text, self.file)

    @cached_property
    def why_read_only(self) -> str:
        if self.file == NUMBER_LOG_FILE:
            return "zinepress keeps this log itself, so that no number is given twice."
        for issue in self.project.desk.issues:
            if issue.released is not None and self.file in issue.sources:
                title = self.project.desk.issue_title(issue.ref)
                return f"{title} has been released. Print a correction in a later issue."
        return ""

    def require_version(self, version: str) -> None:
        if version != self.version:
            message = f"{self.file} has changed since this page was opened, so it was left alone."
            raise refusal("changed", message)

    def write(self, data: bytes) -> None:
        if data != self.data:
            self.edit.write(self.file, data)


def _may_be_made(file: str, desk: Desk) -> bool:
    """Whether saving a form may make a file. Issues and zines have actions of their own."""
    if file in map(zine_file, desk.zines):
        return True
    return schema_name(file) not in (None, "issue", "zine") and file.count("/") < 3


@contextmanager
def editing(workspace: Workspace, file: str, summary: str = "") -> Iterator[EditedFile]:
    """Yields a file that may be changed. Its mistakes are saved too, for he may be halfway."""
    with workspace.editing(summary or f"Edit {file}", may_add_errors=True) as edit:
        edited = EditedFile(workspace, file, edit)
        if edited.why_read_only:
            raise refusal("read-only", edited.why_read_only, Place(file))
        yield edited


def part_name(file: str, path: KeyPath, value: "Typed | None") -> str:
    if not path:
        return file
    name = name_of(keys_in(value)) if isinstance(path[-1], int) else path[-1]
    return f'"{name}" in {file}' if name else f"an item in {file}"
