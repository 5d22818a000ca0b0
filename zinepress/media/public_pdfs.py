"""What readers get of a scan or an enclosure."""

import io

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import ArrayObject, DictionaryObject, PdfObject, StreamObject

from zinepress.media import pdfium
from zinepress.media.faults import DAMAGED, BadFile, naming
from zinepress.model.problems import Place

# A thumbnail shows its page as it was before any address was removed.
_METADATA_KEYS = ("/Metadata", "/PieceInfo", "/LastModified", "/Thumb")
# Exif and XMP, Photoshop's notes, and comments. The other segments bear on the colours.
_METADATA_SEGMENTS = (0xE1, 0xED, 0xFE)
_START_OF_PIXELS = 0xDA


def public_pdf(file: str, pdf: bytes, place: Place) -> bytes:
    """Returns the same pages without metadata, and with a viewer's marks made part of them."""
    with naming(file, "unreadable", place):
        try:
            return _without_metadata(PdfReader(io.BytesIO(pdfium.flattened(pdf))))
        except (PyPdfError, RecursionError):
            raise BadFile(DAMAGED) from None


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
