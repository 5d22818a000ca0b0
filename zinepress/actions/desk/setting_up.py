"""Making a desk, from the starter or the editor's answers, and adding a zine or a list."""

from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from uuid import uuid4

from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.file_names import FileNames, is_fit_number, name_from
from zinepress.desk.folder import Folder
from zinepress.desk.journal import settle
from zinepress.files.amending import amended
from zinepress.files.yaml_files import parse, yaml_value
from zinepress.issues.sections.next_issue import first_sections
from zinepress.issues.themes import BUILT_IN
from zinepress.model.dates import IssueDate
from zinepress.model.desk import DESK_FILE
from zinepress.model.fields import Typed, keys_in
from zinepress.model.numbers import MillerNumber
from zinepress.model.problems import refusal, require_no_errors, suggest
from zinepress.model.registry import NUMBERING_FILE
from zinepress.model.sections import IssueRef, zine_file
from zinepress.project.json_schemas import SCHEMAS, schema_files, schema_line, schema_name
from zinepress.rating.systems import SYSTEMS

STYLES = BUILT_IN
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


def set_up(
    root: Path,
    *,
    title: str,
    editor: str,
    style: str,
    paper: str,
    last_given: str,
    first_issue: str,
) -> MillerNumber | None:
    """Makes a desk with one empty draft and no example games, and returns its next number."""
    today = date.today()
    ref = IssueRef(name_from(title, "zine"), first_issue.strip(" #"))
    if not is_fit_number(ref.number):
        raise BadRequest("Give the first issue's number, such as 1, 20 or 79.2.")
    last = _last_given(last_given, today.year)

    files = {file: data for file, data in starter_files() if not file.startswith("issues/")}
    files |= _new_zine_files(ref.zine, title, editor, style)
    files[DESK_FILE] = _with_keys(DESK_FILE, {"paper": paper}, files[DESK_FILE])
    if last:
        given: Typed = {str(last.year): last.letters}
        files[NUMBERING_FILE] = _with_keys(NUMBERING_FILE, {"issued_before": given})
    dated = f"date: {IssueDate(today.year, today.month)}\n"
    files[ref.manifest] = (schema_line(ref.manifest) + dated + first_sections()).encode()
    write_desk(root, files)
    return MillerNumber(last.year, last.serial + 1, "") if last else None


def _last_given(typed: str, this_year: int) -> MillerNumber | None:
    if not typed.strip():
        return None
    try:
        number = MillerNumber.parse(typed)
    except ValueError as fault:
        raise BadRequest(str(fault)) from None
    if number.year > this_year:
        raise BadRequest(f"{number} is of a year that has not begun. Check the last number given.")
    return number


def new_zine(workspace: Workspace, *, title: str, editor: str, style: str) -> str:
    """Adds a zine with no issue yet, and returns the name of its folder."""
    with workspace.editing(f"Add the zine {_line(title)}") as edit:
        zines = edit.project.desk.zines
        if _line(title).casefold() in (zine.title.casefold() for zine in zines.values()):
            raise BadRequest(f"The desk has {_line(title)} already.")
        name = name_from(title, "zine", taken=zines)
        edit.write_all(_new_zine_files(name, title, editor, style))
    return name


def _new_zine_files(name: str, title: str, editor: str, style: str) -> dict[str, bytes]:
    if not _line(title):
        raise BadRequest("Give the zine's name.")
    if style not in STYLES:
        raise BadRequest(f"There is no style {style}. {suggest(style, STYLES)}")
    keys: dict[str, Typed] = {"title": _line(title), "style": style}
    if _line(editor):
        keys["editor"] = _line(editor)
    file = zine_file(name)
    return {file: _with_keys(file, keys)}


def system_titles() -> dict[str, str]:
    return {name: system.title for name, system in SYSTEMS.items()}


def new_list(workspace: Workspace, *, title: str, system: str) -> str:
    """Adds a rating list of all finished games, and returns the path of its file."""
    title = _line(title)
    if not title:
        raise BadRequest("Give the list's heading.")
    if system not in SYSTEMS:
        raise BadRequest(f"There is no system {system}. {suggest(system, SYSTEMS)}")
    with workspace.editing(f"Add the list {title}") as edit:
        taken = FileNames(workspace.folder.public_files()).names("ratings")
        file = f"ratings/{name_from(title, 'list', taken)}.yaml"
        edit.write(file, _with_keys(file, {"system": system, "title": title}))
    return file


def _line(typed: str) -> str:
    return " ".join(typed.split())


def _with_keys(file: str, keys: dict[str, Typed], before: bytes = b"") -> bytes:
    """Returns a file's bytes with these keys set, and refuses a value that it may not have."""
    value = keys_in(yaml_value(before, file)) | keys
    data = amended(before or schema_line(file).encode(), file, value)
    _, shape = SCHEMAS[schema_name(file) or ""]
    require_no_errors(problem.without_place() for problem in parse(data, file, shape).problems)
    return data
