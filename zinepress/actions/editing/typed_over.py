"""Saving what was typed over a file that may have been changed, or renamed, in the meantime."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from zinepress.actions.editing.edited_file import editing
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.folder import LARGEST_TEXT, digest
from zinepress.desk.merging import Clash, Merge
from zinepress.files.encoding import decode
from zinepress.files.pairing import followed, likeness, name_of
from zinepress.files.yaml_files import yaml_value
from zinepress.issues.sections.kinds.text import UNWRITTEN
from zinepress.model.fields import KeyPath, Typed
from zinepress.model.problems import NOWHERE, Refusal, error
from zinepress.project.json_schemas import schema_name

_SAME_FILE = 0.7
"""How alike a new file must be to one that is gone, to be taken for it."""


AS_TEXT = "as text"
"""The `kind` of a whole file that is open as text."""


class FilePart(NamedTuple):
    file: str
    path: KeyPath = ()
    is_new: bool = False
    """It is to be put in at this path, before any item that is there now."""
    kind: str = ""
    """For a section, the key that tells its kind."""

    @property
    def form_name(self) -> "FilePart":
        """The form for a new item is the same one, however long its list has grown."""
        is_new_item = self.is_new and self.path and isinstance(self.path[-1], int)
        return self._replace(path=self.path[:-1]) if is_new_item else self


class Base(NamedTuple):
    """What the editor began typing over. His page carries it, so it outlasts the workbench."""

    part: FilePart
    data: bytes
    others: list[str]
    """The files of its sort that there were then, to none of which it can have been renamed."""

    @classmethod
    def of(cls, workspace: Workspace, part: FilePart, data: bytes) -> "Base":
        return cls(part, data, _files_like(workspace, part.file))

    @property
    def name(self) -> str:
        return digest(repr(self.part).encode() + self.data)

    def packed(self) -> str:
        head = json.dumps([self.part, self.others]).encode()
        return urlsafe_b64encode(zlib.compress(head + b"\n" + self.data)).decode()

    @classmethod
    def unpacked(cls, packed: str) -> "Base":
        with suppress(ValueError, zlib.error, msgspec.DecodeError):
            unpacker = zlib.decompressobj()
            whole = unpacker.decompress(urlsafe_b64decode(packed), 2 * LARGEST_TEXT)
            head, _, data = whole.partition(b"\n")
            part, others = msgspec.json.decode(head, type=tuple[FilePart, list[str]])
            if unpacker.eof:
                return cls(part, data, others)
        raise BadRequest("This page is damaged. Copy what you typed, and open it again.")

    def file_now(self, workspace: Workspace) -> str:
        """Returns the file's name, which is a new one if it has evidently been renamed."""
        file, now = self.part.file, _files_like(workspace, self.part.file)
        appeared = sorted(set(now) - {file, *self.others})
        if not (appeared and self.data):
            return file
        text = decode(self.data, file).text

        def alike(name: str) -> float:
            with suppress(Refusal):
                data = workspace.folder.read(name, limit=LARGEST_TEXT)
                return likeness(text, decode(data, name).text)
            return 0

        # Every new draft is like every other, so there the name is the better guide.
        if file in now and (UNWRITTEN in text or alike(file) >= _SAME_FILE):
            return file
        likest = max(appeared, key=alike)
        return likest if alike(likest) >= _SAME_FILE else file

    def part_now(self, workspace: Workspace) -> FilePart | None:
        """Returns where the part is now, or None if it is gone."""
        part = self.part._replace(file=self.file_now(workspace))
        if not self.data and not workspace.folder.path(part.file).exists():
            return part
        with suppress(Refusal):
            return part_in(workspace.folder.read(part.file, limit=LARGEST_TEXT), part, self.data)
        return None


def part_in(data: bytes, part: FilePart, earlier: bytes) -> FilePart | None:
    """Returns where in a file's bytes a part of its earlier ones is, or None if it is gone."""
    if data == earlier or not part.path:
        return part
    with suppress(Refusal):
        old, new = (yaml_value(one, part.file) for one in (earlier, data))
        known = len(part.path) - part.is_new
        path = followed(part.path[:known], old, new)
        return None if path is None else part._replace(path=path + part.path[known:])
    return None


def _files_like(workspace: Workspace, file: str) -> list[str]:
    suffix = PurePosixPath(file).suffix
    files = (one for one in workspace.read().desk.files if one.endswith(suffix))
    return sorted(one for one in files if schema_name(one) == schema_name(file))


class Question(NamedTuple):
    """A clash, in words. A version is empty where it was taken out."""

    key: str
    where: str
    mine: str
    theirs: str
    can_keep_both: bool


class Unanswered(Refusal):
    """Nothing was saved, because the same words were changed elsewhere too."""

    def __init__(self, clashes: list[Clash], message: str = "") -> None:
        message = message or (
            "The same words were changed elsewhere while you typed, so nothing is saved yet. "
            "Choose below, and save again."
        )
        super().__init__(error("changed", NOWHERE, message))
        self.questions = [
            Question(c.key, _where(c.path), _words(c.mine), _words(c.theirs), c.can_keep_both)
            for c in clashes
        ]


def _where(path: KeyPath) -> str:
    steps = (f" {step + 1}" if isinstance(step, int) else f", {step}" for step in path)
    return "".join(steps).lstrip(", ").replace("_", " ")


def _words(value: "Typed | None") -> str:
    if isinstance(value, dict):
        return "\n".join(f"{key}: {_words(one)}" for key, one in value.items())
    if isinstance(value, list):
        # Entries go by name alone, for another game's players may be secret.
        return "; ".join(name_of(one) if isinstance(one, dict) else _words(one) for one in value)
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else (value or "").rstrip()


def merged_fields(
    opened: Mapping[str, str],
    typed: Mapping[str, str],
    now: Mapping[str, str],
    answers: Mapping[str, str],
) -> dict[str, str]:
    """Merges a form of plain fields, of which any that was not sent is unchanged."""
    merge, names = Merge(answers), {**now, **typed}
    merged = {
        name: str(
            merge.value(
                opened.get(name, ""),
                typed.get(name, opened.get(name, "")),
                now.get(name, ""),
                (name,),
            )
        )
        for name in names
    }
    if merge.clashes:
        raise Unanswered(merge.asked)
    return merged


class Merged(NamedTuple):
    file: str
    data: bytes
    has_other_changes: bool
    broke_another: bool
    """Whether some other file has an error because of it."""


def save_over(
    workspace: Workspace, base: Base, typed: bytes, answers: Mapping[str, str], summary: str = ""
) -> Merged:
    """Saves the changes from `base` to `typed`, and keeps all that were made elsewhere."""
    file = base.file_now(workspace)
    with editing(workspace, file, summary) as edited:
        merge = Merge(answers)
        wanted = merge.data(file, base.data, typed, edited.data) or b""
        if merge.clashes:
            raise Unanswered(merge.asked)
        # Words that he gives up are saved first, so that the history has both versions.
        kept = {key: answer for key, answer in answers.items() if answer != "theirs"}
        first = Merge(kept).data(file, base.data, typed, edited.data) if kept != answers else wanted
        edited.write(first or b"")
        broke_another = False
        with suppress(Refusal):  # The desk's own settings may have been left unreadable.
            broke_another = any(problem.file != file for problem in edited.edit.added_errors())
    if first != wanted:
        with editing(workspace, file, f"Keep the other version in {file}") as edited:
            edited.write(Merge().data(file, first, wanted, edited.data) or b"")
    return Merged(file, wanted, wanted != typed, broke_another)
