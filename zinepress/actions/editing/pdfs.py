"""Bringing a PDF into the desk, beside the manifest that is to name it."""

import posixpath
import re
from itertools import count

from zinepress.actions.editing.edited_file import EditedFile
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.folder import LARGEST_FILE, Folder, beside
from zinepress.files.media.pdf_pages import page_count
from zinepress.model.problems import Place

_LONGEST_STEM = 60


def add_pdf(workspace: Workspace, manifest: str, *, called: str, data: bytes) -> str:
    with workspace.editing(f"Add {_stem(called)}.pdf", may_add_errors=True) as edit:
        if not EditedFile(workspace, manifest, edit).exists:
            raise BadRequest(f"There is no longer a {manifest}.")
        return put_pdf(edit, manifest, called, data)


def put_pdf(edit: Edit, manifest: str, called: str, data: bytes) -> str:
    """Returns its name. It overwrites nothing, for a released issue may have last month's."""
    if len(data) > LARGEST_FILE:
        raise BadRequest(f"{called} is over {LARGEST_FILE // 1_000_000} MB. Make it smaller.")
    page_count(called, data, Place(called))
    stem = _stem(called)
    folder = Folder(edit.root, {change.file: change.after for change in edit.changes})
    taken = {file.casefold(): file for file in folder.public_files()}
    for name in (f"{stem}-{n}.pdf" if n > 1 else f"{stem}.pdf" for n in count(1)):
        file = beside(manifest, name)
        if file.casefold() not in taken:
            edit.write(file, data)
            break
        if file in taken.values() and folder.read(file) == data:
            break
    return name


def _stem(called: str) -> str:
    stem = posixpath.splitext(posixpath.basename(called.replace("\\", "/")))[0]
    return "-".join(re.findall(r"\w+", stem[:_LONGEST_STEM])) or "pages"
