"""Finding the desk's public files, and editing any of them as plain text."""

from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import count
from typing import NamedTuple

from zinepress.actions.editing.edited_file import EditedFile, editing
from zinepress.actions.editing.typed_over import AS_TEXT, Base, FilePart, Merged, save_over
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.file_names import MARKDOWN_SUFFIXES, why_unfit
from zinepress.desk.folder import LARGEST_TEXT, PUBLIC_FOLDERS
from zinepress.files.encoding import DOS_END, Saved, decode
from zinepress.issues.sections.kinds.ratings import Ratings
from zinepress.issues.sections.section import sections_of
from zinepress.model.desk import Desk
from zinepress.model.issues import natural_key
from zinepress.model.problems import (
    Place,
    error,
    refusal,
    require_no_errors,
    suggest,
)
from zinepress.project.json_schemas import schema_name

_TEXT_SUFFIXES = (".yaml", ".yml", ".html", ".css", *MARKDOWN_SUFFIXES)


def is_text_file(file: str) -> bool:
    return file.lower().endswith(_TEXT_SUFFIXES)


class Listing(NamedTuple):
    folders: dict[str, int]
    """Each folder with the number of such files in it, at any depth."""
    files: list[str]


def list_folder(workspace: Workspace, folder: str) -> Listing:
    prefix = f"{folder}/" if folder else ""
    inside = (file for file in workspace.folder.public_files() if file.startswith(prefix))
    listing = Listing(Counter(), [])
    for file in sorted(filter(is_text_file, inside), key=natural_key):
        name, is_deeper, _ = file.removeprefix(prefix).partition("/")
        if is_deeper:
            listing.folders[prefix + name] += 1
        else:
            listing.files.append(file)
    return listing


class TextFile(EditedFile):
    """A file as it is opened for typing."""

    def __init__(self, workspace: Workspace, file: str) -> None:
        _require_text_file(file)
        super().__init__(workspace, file)
        desk, problems = self.project.desk, list(self.project.problems_in(file))
        if file.startswith("templates/"):
            from zinepress.publish.build.theme_trial import theme_problems

            problems += theme_problems(self.project, workspace.workers, file)
        problems.sort(key=lambda p: (not p.is_error, p.file != file, p.line))
        self.problems = list(dict.fromkeys(problems))
        self.base = Base.of(workspace, FilePart(file, kind=AS_TEXT), self.data)
        self.is_prose = file.lower().endswith(MARKDOWN_SUFFIXES)
        self.is_utf8 = decode(self.data, file).encoding == "utf-8"
        self.has_form = schema_name(file) is not None
        self.is_printed = file in desk.included
        self.can_set_aside = _is_unneeded(desk, file)


def save_text(
    workspace: Workspace,
    base: Base,
    text: str,
    answers: Mapping[str, str],
    *,
    as_utf8: bool = False,
) -> tuple[Merged, bool]:
    """Merges the text into its file, mistakes and all, in the file's encoding and line ends.

    Also returns whether it became UTF-8, as asked or because its encoding lacked a character.
    """
    file = base.part.file
    _require_text_file(file)
    saved = decode(base.data, file)
    raw = _with_line_ends(Saved(text).text, saved)
    data = raw.encode() if as_utf8 else saved._replace(raw=raw).encode_or_utf8()
    became_utf8 = as_utf8 or data != (saved.mark + raw).encode(saved.encoding, "replace")
    if len(data) > LARGEST_TEXT:
        raise BadRequest(f"This is over {LARGEST_TEXT // 1_000_000} MB. Make it shorter.")
    return save_over(workspace, base, data, answers), became_utf8


def _with_line_ends(text: str, saved: Saved) -> str:
    """Ends new lines as the file ends its first, and leaves the others as they are stored."""
    body = saved.raw.removesuffix(DOS_END)
    end_mark = saved.raw.removeprefix(body)
    if body == saved.text.replace("\n", saved.newline):
        return text.replace("\n", saved.newline) + end_mark
    stored, before, after = _lines(body), _lines(saved.text), _lines(text)
    lines = [line.replace("\n", saved.newline) for line in after]
    for old, new, size in SequenceMatcher(None, before, after).get_matching_blocks():
        lines[new : new + size] = stored[old : old + size]
    return "".join(lines) + end_mark


def _lines(text: str) -> list[str]:
    # Bytes split only at real line ends, where text would split at form feeds too.
    return [line.decode() for line in text.encode().splitlines(keepends=True)]


def set_aside(workspace: Workspace, file: str, version: str) -> str:
    """Moves a file that no issue needs out of the public folders, and returns where it now is."""
    with editing(workspace, file, f"Set {file} aside") as edited:
        edited.require_version(version)
        if not _is_unneeded(edited.project.desk, file):
            raise refusal("in-use", f"The desk needs {file}, so it was left where it is.")
        return _move_aside(edited.edit, file)


def set_list_aside(workspace: Workspace, name: str) -> str:
    """Moves a rating list that no draft or reprint needs, and returns where it now is."""
    file = f"ratings/{name}.yaml"
    with workspace.editing(f"Set the list {name} aside") as edit:
        desk = edit.project.desk
        if file not in desk.texts:
            raise BadRequest(f"There is no list {name}. {suggest(name, desk.lists)}")
        message = "This needs the list, so it was left where it is. Change this first."
        require_no_errors(error("in-use", at, message) for at in _places_naming_list(desk, name))
        return _move_aside(edit, file)


def _places_naming_list(desk: Desk, name: str) -> Iterator[Place]:
    for reprint in desk.reprints.values():
        if reprint.like == name:
            yield reprint.place.at("like")
    for draft in (issue for issue in desk.issues if issue.released is None):
        for section in sections_of(draft):
            if isinstance(section, Ratings) and section.ratings == name:
                yield section.place


def _move_aside(edit: Edit, file: str) -> str:
    names = (f"private/set-aside/{n}/{file}" for n in count(1))
    kept = next(name for name in names if not edit.exists(name))
    edit.move(file, kept)
    return kept


def _is_unneeded(desk: Desk, file: str) -> bool:
    """Returns whether a file is a sync tool's copy, or prose that no issue prints."""
    is_prose = file.startswith("issues/") and file.lower().endswith(MARKDOWN_SUFFIXES)
    is_read = file in desk.texts
    # A manifest that cannot be read may well name it.
    return not is_read and (file in desk.copies or (is_prose and not desk.unread))


def _require_text_file(file: str) -> None:
    if not is_text_file(file):
        raise BadRequest(f"{file} is not a file that can be opened as text.")


def new_prose(workspace: Workspace, *, folder: str, name: str) -> str:
    name = "-".join(name.split())
    if not name:
        raise BadRequest("Give the file a name.")
    if not name.lower().endswith(MARKDOWN_SUFFIXES):
        name += ".md"
    if why_unfit(name):
        raise refusal("bad-name", why_unfit(name))
    folders = folder.split("/")
    if folders[0] not in PUBLIC_FOLDERS or any(map(why_unfit, folders)):
        raise BadRequest(f"{folder} is not one of the desk's public folders.")
    file = f"{folder}/{name}"
    with workspace.editing(f"Make {file}", may_add_errors=True) as edit:
        if file.casefold() in map(str.casefold, workspace.folder.public_files()):
            raise refusal("exists", f"{name} is there already. Choose another name.")
        edit.write(file, b"")
    return file
