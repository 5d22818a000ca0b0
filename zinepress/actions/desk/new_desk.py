"""Making a desk from the starter, which ships beside this file."""

from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from uuid import uuid4

from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder
from zinepress.desk.journal import settle
from zinepress.model.dates import IssueDate
from zinepress.model.desk import DESK_FILE
from zinepress.model.problems import refusal
from zinepress.project.json_schemas import schema_files, schema_line

_STARTER = Path(__file__).parent / "starter"
_EXAMPLE = _STARTER / "issues/my-zine/1.yaml"


def init(root: Path) -> None:
    write_desk(root, dict(starter_files()))


def write_desk(root: Path, contents: Mapping[str, bytes]) -> None:
    """Writes a new desk's files, and refuses if the folder has others in their way."""
    settle(root)
    if (root / DESK_FILE).exists():
        raise refusal("exists", f"{root} is a desk already. Name a new folder.")
    # desk.yaml comes last, so a folder is no desk until it is a whole one.
    files = dict(sorted(contents.items(), key=lambda file: file[0] == DESK_FILE))
    ignore = root / ".gitignore"
    if ignore.is_file():
        before = ignore.read_bytes()
        if files[".gitignore"] in before:
            del files[".gitignore"]
        else:
            files[".gitignore"] = before + b"\n" + files[".gitignore"]
    for file, data in files.items():
        if file != ".gitignore" and (root / file).exists() and (root / file).read_bytes() != data:
            raise refusal("exists", f"{root / file} is in the way. Name a new folder.")
    root.mkdir(parents=True, exist_ok=True)
    with Workspace(Folder(root)).editing("Make the desk", may_add_errors=True) as edit:
        edit.write_all(schema_files() | files)


def starter_files() -> Iterator[tuple[str, bytes]]:
    today = date.today()
    this_month = str(IssueDate(today.year, today.month))
    for path in sorted(_STARTER.rglob("*")):
        if path.is_file():
            # Named without its dot, lest it take effect in our own repository.
            file = path.relative_to(_STARTER).as_posix().replace("gitignore", ".gitignore")
            text = path.read_text("utf-8").replace("THIS MONTH", this_month)
            text = text.replace("NEW ID", str(uuid4()))
            yield file, (schema_line(file) + text).encode()


def is_example(manifest: str) -> bool:
    return _undated_lines(manifest) == _undated_lines(_EXAMPLE.read_text("utf-8"))


def _undated_lines(manifest: str) -> list[str]:
    return [line for line in manifest.splitlines() if not line.startswith(("date:", "# yaml-"))]
