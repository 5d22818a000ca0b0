"""What readers get of a scan or an enclosure."""

import io
import re
import sys
from functools import lru_cache
from typing import cast

from PIL import ImageChops, ImageStat
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    StreamObject,
)

from zinepress.files.media import pdfium
from zinepress.files.media.areas import FAINTEST, at_least
from zinepress.files.media.covered_pages import page_as_shown
from zinepress.files.media.faults import DAMAGED, BadFile, naming
from zinepress.model.problems import Place

# A thumbnail shows its page as it was before any address was removed.
_METADATA_KEYS = ("/Metadata", "/PieceInfo", "/LastModified", "/Thumb")
# Exif and XMP, Photoshop's notes, and comments. The other segments bear on the colours.
_METADATA_SEGMENTS = (0xE1, 0xED, 0xFE)
_START_OF_PIXELS = 0xDA
_NEEDED_TO_SHOW = {
    "/Type",
    "/Pages",
    "/OCProperties",
    "/OutputIntents",
    "/Lang",
    "/ViewerPreferences",
}
_WORDS_OR_PIXELS = re.compile(rb"(?<!\S)(?:BI|T[jJ])\b|[)>\]]T[jJ]")
_NAME = re.compile(rb"/[^\s/\[\]()<>]+")


def public_pdf(file: str, pdf: bytes, place: Place) -> bytes:
    """Returns only what the pages show, with no metadata. One that hides anything is a picture."""
    with naming(file, "unreadable", place):
        try:
            return _public_copy(pdf)
        except (PyPdfError, RecursionError, ValueError, NotImplementedError):
            raise BadFile(DAMAGED) from None


@lru_cache(4)
def _public_copy(pdf: bytes) -> bytes:
    reader = PdfReader(io.BytesIO(pdfium.flattened(pdf)))
    flattened = pdfium.flattened(pdf, fields=True)
    if len(reader.pages) != pdfium.checked_page_count(pdf):
        raise BadFile(DAMAGED)
    has_pictured = False
    for n, page in enumerate(reader.pages):
        _drop_unused_resources(page)
        holds_more = _is_cropped(page) or _veils_a_picture(page, set())
        if picture := page_as_shown(flattened, n, holds_more=holds_more):
            # In place, for links and bookmarks lead to this object.
            kept = {key: value for key, value in page.items() if key in ("/Parent", "/UserUnit")}
            new = PdfReader(io.BytesIO(picture)).pages[0]
            stored = cast(DictionaryObject, reader.get_object(page.indirect_reference or 0))
            for one in (page, stored):
                one.clear()
                one.update({**new, NameObject("/CropBox"): new.mediabox, **kept})
            reader.trailer[NameObject("/Size")] = NumberObject(sys.maxsize)  # Or pypdf would warn.
            has_pictured = True
        elif isinstance(notes := page.get("/Annots", NullObject()).get_object(), ArrayObject):
            # Any other is hidden, or it would have been made part of the page.
            notes[:] = [
                one for one in notes if _entries(one).get("/Subtype") in ("/Link", "/Widget")
            ]
    if has_pictured:
        # Tags, bookmarks and form fields may all repeat a page that is gone.
        for key in reader.root_object.keys() - _NEEDED_TO_SHOW:
            del reader.root_object[key]
    return _without_metadata(reader)


def _is_cropped(page: PageObject) -> bool:
    if "/CropBox" not in page or "/MediaBox" not in page:
        return False
    shown, whole = page.cropbox, page.mediabox
    lost: float = max(abs(whole.width) - abs(shown.width), abs(whole.height) - abs(shown.height))
    return lost > 1


def _entries(item: PdfObject | None) -> DictionaryObject:
    found = None if item is None else item.get_object()
    return found if isinstance(found, DictionaryObject) else DictionaryObject()


def _veils_a_picture(
    owner: DictionaryObject, seen: set[int], is_tiled: bool = False, is_masked: bool = False
) -> bool:
    """Tells whether a page or a form has words or pixels in a fill pattern, or behind a mask."""
    if id(owner) in seen:
        return False
    seen.add(id(owner))
    resources = _entries(owner.get("/Resources"))
    placed, patterns, states = (
        [_entries(one) for one in _entries(resources.get(kind)).values()]
        for kind in ("/XObject", "/Pattern", "/ExtGState")
    )
    pictures = [one for one in placed if one.get("/Subtype") == "/Image"]
    drawing = owner.get_data() if is_tiled and isinstance(owner, StreamObject) else b""
    is_masked |= any(_entries(state.get("/SMask")) for state in states)
    return (
        bool(((is_tiled or is_masked) and pictures) or _WORDS_OR_PIXELS.search(drawing))
        or any(map(_has_masked_pixels, pictures))
        or any(_veils_a_picture(form, seen, is_tiled, is_masked) for form in placed)
        or any(_veils_a_picture(pattern, seen, True) for pattern in patterns)
    )


def _has_masked_pixels(picture: DictionaryObject) -> bool:
    """A logo's clear ground is all of one colour, where a rubbed-out address is not."""
    if "/Mask" in picture or picture.get("/SMaskInData"):
        return True
    if "/SMask" not in picture:
        return False
    try:
        image = cast(StreamObject, picture).decode_as_image().convert("RGBA")
    except Exception:  # pypdf and Pillow each have their ways to fail on a rare format.
        return True
    clear = ImageChops.invert(at_least(FAINTEST, image.getchannel("A")))
    bands = ImageStat.Stat(image.convert("RGB"), clear).extrema
    return any(most - least >= FAINTEST for least, most in bands)


def _drop_unused_resources(page: PageObject) -> None:
    """A picture may have been deleted from the page, or belong to another, and still be listed."""
    contents = page.get_contents()
    _keep_used_resources(page, b"" if contents is None else contents.get_data(), set())
    branch = _entries(page.indirect_reference)
    branch.update(page)
    while branch := _entries(branch.get("/Parent")):
        branch.pop("/Resources", None)


def _keep_used_resources(owner: DictionaryObject, drawing: bytes, seen: set[int]) -> None:
    resources = DictionaryObject(_entries(owner.get("/Resources")))
    owner[NameObject("/Resources")] = resources
    names = set(_NAME.findall(drawing))
    offered = _entries(resources.get("/XObject"))
    for name, one in offered.items():
        form = _entries(one)
        is_form = isinstance(form, StreamObject) and form.get("/Subtype") == "/Form"
        if is_form and name.renumber() in names and id(form) not in seen:
            seen.add(id(form))
            inner = cast(StreamObject, form).get_data()
            if "/Resources" in form:
                _keep_used_resources(form, inner, seen)
            else:
                names.update(_NAME.findall(inner))
    for kind in resources.keys() & {"/XObject", "/Pattern"}:
        used = {
            key: one for key, one in _entries(resources[kind]).items() if key.renumber() in names
        }
        resources[NameObject(kind)] = DictionaryObject(used)


def _without_metadata(reader: PdfReader) -> bytes:
    for key in ("/Info", "/ID"):
        reader.trailer.pop(key, None)
    waiting: list[PdfObject] = [reader.root_object]
    seen = set()
    while waiting:
        item = waiting.pop().get_object()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, StreamObject) and item.get("/Filter") in ("/DCTDecode", ["/DCTDecode"]):
            # The base class's methods take the bytes as they are stored.
            StreamObject.set_data(item, _bare_jpeg(StreamObject.get_data(item)))
        if isinstance(item, DictionaryObject):
            for key in _METADATA_KEYS:
                item.pop(key, None)
            waiting += item.values()
        elif isinstance(item, ArrayObject):
            waiting += item
    # Only what the pages still refer to is copied.
    writer = PdfWriter(clone_from=reader)
    writer.metadata = None
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()


def _bare_jpeg(jpeg: bytes) -> bytes:
    """Drops a photographed page's metadata. Saving it afresh would blur its small print."""
    kept, at = [jpeg[:2]], 2
    while at + 4 <= len(jpeg) and jpeg[at] == 0xFF and jpeg[at + 1] not in (_START_OF_PIXELS, 0xFF):
        end = at + 2 + int.from_bytes(jpeg[at + 2 : at + 4])
        if jpeg[at + 1] not in _METADATA_SEGMENTS:
            kept.append(jpeg[at:end])
        at = end
    return b"".join([*kept, jpeg[at:]])
