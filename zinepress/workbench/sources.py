"""The pastes and files that are being looked over. They are held in memory, and never written."""

import hashlib

from flask import current_app, flash, request

from zinepress.actions.imports.importing import LARGEST_IMPORT, PASTE, ImportSource, joined_source
from zinepress.actions.workspace import BadRequest

_MOST_HELD = 40


def sent_source() -> ImportSource:
    return joined_source(sent_sources())


def sent_sources() -> list[ImportSource]:
    files = [
        ImportSource(upload.read(LARGEST_IMPORT + 1), upload.filename)
        for upload in request.files.getlist("file")
        if upload.filename
    ]
    if len(files) > _MOST_HELD:
        raise BadRequest(f"Bring in {_MOST_HELD} files or fewer at a time.")
    if files:
        return files
    text = request.form.get("text", "").replace("\r\n", "\n")
    if not text.strip():
        raise BadRequest("Paste the text into the box, or choose a file.")
    return [ImportSource(text.encode(), PASTE)]


def hold(source: ImportSource) -> str:
    """Holds a source, and returns a key for it that is the same whenever it is brought in."""
    key = hashlib.sha256(repr(source.name).encode() + source.data).hexdigest()[:16]
    sources = _sources()
    sources.pop(key, None)
    sources[key] = source
    for oldest in list(sources)[:-_MOST_HELD]:
        del sources[oldest]
    return key


def held(key: str) -> ImportSource | None:
    return _sources().get(key)


def still_held(key: str) -> ImportSource:
    source = held(key)
    if source is None:
        raise BadRequest("The workbench no longer holds this. Paste it, or choose its file, again.")
    return source


def clear_paste(key: str, address: str) -> None:
    """Lets the browser forget an accepted paste, which it has kept in the form at the address."""
    source = held(key)
    if source and source.name == PASTE:
        flash(address, "saved")


def _sources() -> dict[str, ImportSource]:
    sources: dict[str, ImportSource] = current_app.extensions.setdefault("sources", {})
    return sources
