"""Bringing a picture or a PDF into the desk.

Nothing is overwritten, for a released issue may print the file that is there. Another file of the
same name gets a number.
"""

import posixpath
import re
from collections.abc import Iterator
from itertools import count

from zinepress.actions.editing.edited_file import EditedFile
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.folder import LARGEST_FILE, Folder, beside
from zinepress.desk.picture_lookup import PICTURE_SUFFIXES, check_picture
from zinepress.files.media.pdf_pages import page_count
from zinepress.files.media.pictures import require_whole
from zinepress.files.spellings import composed
from zinepress.model.problems import NOWHERE, Place

_LONGEST_STEM = 60


def add_picture(workspace: Workspace, *, called: str, data: bytes) -> str:
    with workspace.editing("", may_add_errors=True) as edit:
        name = put_picture(edit, called, data)
        edit.summary = f"Add the picture {name}"
        return name


def put_picture(edit: Edit, called: str, data: bytes) -> str:
    """Puts a picture in the desk's shared folder, and returns the name that any issue may use."""
    stem, suffix = _stem_and_suffix(called, "picture")
    if suffix not in PICTURE_SUFFIXES:
        raise BadRequest(f"{stem}{suffix} is not a picture. Save it as PNG, JPEG or SVG.")
    _require_small(stem + suffix, data)
    check_picture(stem + suffix, data, NOWHERE)
    require_whole(stem + suffix, data, NOWHERE)
    return _put(edit, (f"pictures/{name}" for name in _names(stem, suffix)), data, shared=True)


def add_pdf(workspace: Workspace, manifest: str, *, called: str, data: bytes) -> str:
    with workspace.editing("", may_add_errors=True) as edit:
        if not EditedFile(workspace, manifest, edit).exists:
            raise BadRequest(f"There is no longer a {manifest}.")
        name = put_pdf(edit, manifest, called, data)
        edit.summary = f"Add {name}"
        return name


def put_pdf(edit: Edit, manifest: str, called: str, data: bytes) -> str:
    """Puts a PDF beside the manifest that is to name it, and returns that name."""
    _require_small(called, data)
    page_count(called, data, Place(called))
    stem, _ = _stem_and_suffix(called, "pages")
    return _put(edit, (beside(manifest, name) for name in _names(stem, ".pdf")), data, shared=False)


def _stem_and_suffix(called: str, usual: str) -> tuple[str, str]:
    stem, suffix = posixpath.splitext(posixpath.basename(composed(called).replace("\\", "/")))
    return "-".join(re.findall(r"\w+", stem[:_LONGEST_STEM])) or usual, suffix.lower()


def _names(stem: str, suffix: str) -> Iterator[str]:
    return (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))


def _require_small(name: str, data: bytes) -> None:
    if len(data) > LARGEST_FILE:
        raise BadRequest(f"{name} is over {LARGEST_FILE // 1_000_000} MB. Make it smaller.")


def _put(edit: Edit, choices: Iterator[str], data: bytes, *, shared: bool) -> str:
    """Takes the first file that is free, or that holds these very bytes, and returns its name."""
    folder = Folder(edit.root, {change.file: change.after for change in edit.changes})
    files = folder.public_files()
    # A picture that lies beside a manifest would be printed in place of a shared one of its name.
    known_by = posixpath.basename if shared else posixpath.normpath
    while True:
        file = next(choices)
        alike = [one for one in files if known_by(one).casefold() == known_by(file).casefold()]
        is_free = not alike and not (folder.root / file).exists()
        if is_free or (alike == [file] and folder.read(file) == data):
            edit.write(file, data)
            return posixpath.basename(file)
