"""Pages to sheets, in the order that folds into a booklet."""

import io
from collections.abc import Iterator

from pypdf import PdfWriter
from pypdf.generic import NameObject

from zinepress.files.media import pdfium
from zinepress.files.media.finished_pages import fitting
from zinepress.publish.typeset.page_sizes import Page

_POINTS_PER_MM = 72 / 25.4


def saddle_order(pages: int) -> Iterator[tuple[int, int]]:
    """Yields the left and right page of each side in turn, for a multiple of four."""
    for low in range(1, pages // 2 + 1):
        high = pages + 1 - low
        yield (high, low) if low % 2 else (low, high)


def impose(pdf: bytes, sheet: Page, title: str, address_page: bytes | None = None) -> bytes:
    """Returns the PDF's pages two to a side, in the order that folds into a booklet.

    Blank pages pad the end, but an address page stays last.
    """
    width, height = float(sheet.height) * _POINTS_PER_MM, float(sheet.width) * _POINTS_PER_MM
    pdfs = [pdf, address_page] if address_page else [pdf]
    sizes = [pdfium.page_sizes(one) for one in pdfs]
    last = [(1, 0)] if address_page else []
    blanks = [None] * (-(len(sizes[0]) + len(last)) % 4)
    pages = [*((0, n) for n in range(len(sizes[0]))), *blanks, *last]

    def side(numbers: tuple[int, int]) -> Iterator[pdfium.Placing]:
        for half, number in enumerate(numbers):
            if page := pages[number - 1]:
                source, n = page
                fitted = fitting(sizes[source][n], width / 2, height)
                yield pdfium.Placing(source, n, fitted.translate(half * width / 2, 0).ctm)

    booklet = pdfium.imposed(pdfs, (width, height), map(side, saddle_order(len(pages))))
    return at_true_size(booklet, title, duplex=True)


def at_true_size(pdf: bytes, title: str, *, duplex: bool = False) -> bytes:
    """Returns the PDF, marked so that the print dialogue does not shrink its pages."""
    writer = PdfWriter()
    # The pages alone, so that no date or random ID makes two runs differ.
    writer.append(io.BytesIO(pdf))
    writer.compress_identical_objects()  # PDFium gives each page its own copy of the fonts.
    writer.add_metadata({"/Title": title, "/Producer": "zinepress"})
    preferences = writer.create_viewer_preferences()
    preferences[NameObject("/PrintScaling")] = NameObject("/None")
    preferences[NameObject("/Duplex")] = NameObject(
        "/DuplexFlipShortEdge" if duplex else "/Simplex"
    )
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()
