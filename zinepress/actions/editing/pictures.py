"""Bringing a picture into the desk."""

import posixpath
import re
from itertools import count

from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.folder import LARGEST_FILE, Folder
from zinepress.desk.picture_lookup import PICTURE_SUFFIXES, check_picture
from zinepress.files.media.pictures import require_whole
from zinepress.model.problems import NOWHERE

_FOLDER = "pictures"
_LONGEST_STEM = 60


def add_picture(workspace: Workspace, *, called: str, data: bytes) -> str:
    with workspace.editing("", may_add_errors=True) as edit:
        name = put_picture(edit, called, data)
        edit.summary = f"Add the picture {name}"
        return name


def put_picture(edit: Edit, called: str, data: bytes) -> str:
    """Puts a picture in the desk's shared folder, and returns the name that any issue may use.

    It overwrites nothing: another picture of the same name gets a number.
    """
    stem, suffix = posixpath.splitext(posixpath.basename(called.replace("\\", "/")))
    stem = "-".join(re.findall(r"\w+", stem[:_LONGEST_STEM])) or "picture"
    suffix = suffix.lower()
    _require_picture(stem, suffix, data)
    folder = Folder(edit.root, {change.file: change.after for change in edit.changes})
    files = folder.public_files()
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
    while True:
        name = next(names)
        file = f"{_FOLDER}/{name}"
        # A picture of this name that lies beside a manifest would be printed in its place.
        alike = [one for one in files if posixpath.basename(one).casefold() == name.casefold()]
        if alike == [file] and folder.read(file) == data:
            return name
        if not alike and not (folder.root / file).exists():
            edit.write(file, data)
            return name


def _require_picture(stem: str, suffix: str, data: bytes) -> None:
    name = stem + suffix
    if suffix not in PICTURE_SUFFIXES:
        raise BadRequest(f"{name} is not a picture. Save it as PNG, JPEG or SVG.")
    if len(data) > LARGEST_FILE:
        raise BadRequest(f"{name} is over {LARGEST_FILE // 1_000_000} MB. Make it smaller.")
    check_picture(name, data, NOWHERE)
    require_whole(name, data, NOWHERE)
