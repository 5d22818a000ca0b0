"""Opening a registry file for a change."""

from zinepress.actions.transaction import Edit
from zinepress.model.problems import Refusal
from zinepress.project.json_schemas import schema_line


def file_to_edit(edit: Edit, file: str) -> bytes:
    """Returns a file's bytes, or a new file's. Refuses one with errors, which is read in part."""
    errors = [problem for problem in edit.project.errors if problem.file == file]
    if errors:
        raise Refusal(*errors)
    has_schemas = (edit.root / ".schemas").is_dir()
    return edit.read(file, missing=schema_line(file).encode() if has_schemas else b"")
