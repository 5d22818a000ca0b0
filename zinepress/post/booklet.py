"""Pages to sheets, in the order that folds into a booklet."""

import io
import logging
from collections.abc import Iterator

from pypdf import PageObject, PdfReader, PdfWriter, Transformation
from pypdf.generic import NameObject

from zinepress.model.problems import Place, refusal
from zinepress.typeset.pages import Page

_POINTS_PER_MM = 72 / 25.4

# pypdf remarks on every flaw that it gets past in other people's files.
logging.getLogger("pypdf").setLevel(logging.ERROR)


def saddle_order(pages: int) -> Iterator[tuple[int, int]]:
    """The left and right page of each side in turn, for a multiple of four."""
    for low in range(1, pages // 2 + 1):
        high = pages + 1 - low
        yield (high, low) if low % 2 else (low, high)


def page_count(pdf: bytes, file: str, place: Place) -> int:
    try:
        if pages := len(PdfReader(io.BytesIO(pdf)).pages):
            return pages
    except Exception:  # pypdf raises whatever the damage happens to cause.
        pass
    message = f"{file} is not a PDF, or is damaged or locked. Save it again with no password."
    raise refusal("unreadable", message, place)


def impose(pdf: bytes, sheet: Page, title: str, address_page: bytes | None = None) -> bytes:
    """Blank pages pad the end, but an address page stays last."""
    writer = PdfWriter()
    pages: list[PageObject | None] = list(_pages(pdf))
    last = _pages(address_page) if address_page else []
    pages += [None] * (-(len(pages) + len(last)) % 4) + last
    width, height = float(sheet.height) * _POINTS_PER_MM, float(sheet.width) * _POINTS_PER_MM
    for left, right in saddle_order(len(pages)):
        side = writer.add_blank_page(width, height)
        for number, x in ((left, 0.0), (right, width / 2)):
            if (page := pages[number - 1]) is not None:
                side.merge_transformed_page(page, _onto_half(page, width / 2, height).translate(x))
        side.compress_content_streams()
    writer.add_metadata({"/Title": title, "/Producer": "zinepress"})
    return _at_true_size(writer, duplex=True)


def _pages(pdf: bytes) -> list[PageObject]:
    pages = list(PdfWriter(clone_from=io.BytesIO(pdf)).pages)
    for page in pages:
        page.pop("/Annots", None)  # Links mean nothing on paper.
        if page.rotation:
            page.transfer_rotation_to_content()
    return pages


def _onto_half(page: PageObject, width: float, height: float) -> Transformation:
    """A scan is shrunk to fit. A wide page is turned: on the back, its foot is at the fold."""
    box = page.cropbox
    across, down = float(box.width), float(box.height)
    centred = Transformation().translate(-box.left - across / 2, -box.bottom - down / 2)
    if across > down:
        centred, across, down = centred.rotate(90), down, across
    return centred.scale(min(width / across, height / down)).translate(width / 2, height / 2)


def at_true_size(pdf: bytes) -> bytes:
    """Asks the print dialogue not to shrink the page, which would put every label out."""
    return _at_true_size(PdfWriter(clone_from=io.BytesIO(pdf)))


def _at_true_size(writer: PdfWriter, *, duplex: bool = False) -> bytes:
    preferences = writer.create_viewer_preferences()
    preferences[NameObject("/PrintScaling")] = NameObject("/None")
    preferences[NameObject("/Duplex")] = NameObject(
        "/DuplexFlipShortEdge" if duplex else "/Simplex"
    )
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()
