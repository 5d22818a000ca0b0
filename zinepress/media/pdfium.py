"""All our calls of PDFium, which crashes if two threads enter it at once.

pypdfium2 frees a forgotten object whenever the garbage collector runs, in any thread and without
our lock. So whatever is opened here is closed under the lock, and only plain values are returned.
"""

import io
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from math import sqrt
from typing import Any, NamedTuple

from PIL import Image
from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from zinepress.media.faults import DAMAGED, BadFile
from zinepress.media.memo import kept_by_content

PRINT_SCALE = 300 / 72
"""Pixels to the point, for a picture that will be printed."""

_LOCK = threading.RLock()
_LAST_BYTES = 2048
_MOST_PIXELS = 20_000_000
_NOT_MARKS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)


class Placing(NamedTuple):
    """A page of one of several PDFs, both counted from 0, and the matrix that puts it on a side."""

    pdf: int
    page: int
    matrix: Sequence[float]


@contextmanager
def _opened(pdf: bytes | None) -> Iterator[PdfDocument]:
    """Opens a PDF, or a new one for None."""
    try:
        with _LOCK, PdfDocument.new() if pdf is None else PdfDocument(pdf) as document:
            yield document
    except PdfiumError:
        raise BadFile(DAMAGED) from None


def _saved(document: PdfDocument) -> bytes:
    stream = io.BytesIO()
    document.save(stream, flags=raw.FPDF_REMOVE_SECURITY)
    return stream.getvalue()


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """Returns each page's width and height as shown, in points."""
    with _opened(pdf) as document:
        return [document.get_page_size(n) for n in range(len(document))]


@kept_by_content
def checked_page_count(pdf: bytes) -> int:
    """Raises `BadFile` unless the PDF is whole, and every mark on it can be drawn."""
    # PDFium would open a PDF that lacks its end, and show the lost pages blank.
    if b"%%EOF" not in pdf.rstrip(b"\0 \r\n")[-_LAST_BYTES:]:
        raise BadFile(DAMAGED)
    with _opened(pdf) as document:
        for n in range(len(document)):
            with closing(document[n]) as page:
                _draw_marks(page)
        return len(document)


def page_texts(pdf: bytes) -> list[str]:
    """Returns all the text that can be copied from each page, whether or not it shows."""
    texts = []
    with _opened(pdf) as document:
        for n in range(len(document)):
            with closing(document[n]) as page, closing(page.get_textpage()) as text:
                # U+FFFE stands for a hyphen and the line's end after it.
                texts.append(text.get_text_range().replace("\r\n", "\n").replace("\ufffe", "-\n"))
    return texts


def page_fillings(pdf: bytes, first: int, margin: float) -> list[tuple[int, float]]:
    """Returns the lines of type, and the depth of the pictures, on each page from `first` on.

    `margin` is the share of the height, at the head and the foot, whose lines are not counted.
    """
    fillings = []
    with _opened(pdf) as document:
        for n in range(first, len(document)):
            with closing(document[n]) as page, closing(page.get_textpage()) as text:
                height = page.get_height()
                body = text.get_text_bounded(bottom=height * margin, top=height * (1 - margin))
                boxes = [one.get_bounds() for one in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
                fillings.append((len(body.splitlines()), sum(box[3] - box[1] for box in boxes)))
    return fillings


def page_picture(pdf: bytes, index: int, scale: float) -> Image.Image:
    """Returns a page as a viewer shows it, at so many pixels to the point, or fewer if vast."""
    with _opened(pdf) as document, closing(document[index]) as page:
        return _rendered(page, scale)


def _rendered(page: PdfPage, scale: float, **options: Any) -> Image.Image:
    width, height = page.get_size()
    scale = min(scale, sqrt(_MOST_PIXELS / (width * height)))
    with closing(page.render(scale=scale, **options)) as bitmap:
        image: Image.Image = bitmap.to_pil()
        return image.copy()


def imposed(
    pdfs: Sequence[bytes], size: tuple[float, float], sides: Iterable[Iterable[Placing]]
) -> bytes:
    """Returns a PDF of these sides. PDFium places a page whole, where pypdf would parse it."""
    with ExitStack() as stack:
        sources = [stack.enter_context(_opened(pdf)) for pdf in pdfs]
        document = stack.enter_context(_opened(None))
        for placings in sides:
            with closing(document.new_page(*size)) as side:
                for pdf, page, matrix in placings:
                    with closing(sources[pdf].page_as_xobject(page, document)) as form:
                        placed = raw.FPDF_NewFormObjectFromXObject(form)
                        raw.FPDFPageObj_Transform(placed, *matrix)
                        raw.FPDFPage_InsertObject(side, placed)
                side.gen_content()
        return _saved(document)


def flattened(pdf: bytes) -> bytes:
    """Returns the PDF unlocked, with a viewer's marks made part of its pages so that they print."""
    with _opened(pdf) as document:
        for n in range(len(document)):
            with closing(document[n]) as page:
                if _draw_marks(page):
                    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        return _saved(document)


def _draw_marks(page: PdfPage) -> bool:
    """Tells whether the page has marks, and raises `BadFile` if one would be lost in print."""
    if not all(_marks_drawn(page)):
        # A mark may come without its drawing, which PDFium supplies on first showing most kinds.
        page.render(scale=0.05).close()
    drawn = list(_marks_drawn(page))
    if not all(drawn):
        raise BadFile(
            "has a mark that would not print, so what it covers would show. Apply any redactions "
            "in a PDF editor, or print the file to a new PDF, and use that."
        )
    return bool(drawn)


def _marks_drawn(page: PdfPage) -> Iterator[bool]:
    """Yields, for each mark that a viewer shows, whether the file says how it is drawn."""
    for n in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, n)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        is_drawn = bool(raw.FPDFAnnot_HasKey(annotation, b"AP"))
        raw.FPDFPage_CloseAnnot(annotation)
        if kind not in _NOT_MARKS and not is_hidden:
            yield is_drawn
