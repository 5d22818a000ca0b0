"""All our calls of PDFium, which crashes if two threads enter it at once.

pypdfium2 frees a forgotten object whenever the garbage collector runs, in any thread and without
our lock. So whatever is opened here is closed under the lock, and only plain values are returned.
"""

import ctypes
import io
import sys
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from ctypes import addressof, c_double, c_float
from math import sqrt
from typing import Any, Literal, NamedTuple

from PIL import Image
from pypdfium2 import PdfDocument, PdfiumError, PdfMatrix, PdfPage, PdfPosConv, raw

from zinepress.files.media.areas import Area
from zinepress.files.media.faults import DAMAGED, BadFile
from zinepress.files.media.memo import kept_by_content

PRINT_SCALE = 300 / 72
"""Pixels to the point, for a picture that will be printed."""

_LOCK = threading.RLock()
_LAST_BYTES = 2048
_MOST_PIXELS = 20_000_000
_MOST_CORNERS = 5
_LINE_END_HYPHEN = 2
_KINDS: dict[int, Literal["text", "picture"]] = {
    raw.FPDF_PAGEOBJ_TEXT: "text",
    raw.FPDF_PAGEOBJ_IMAGE: "picture",
}
_NOT_MARKS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)


class Placing(NamedTuple):
    """A page of one of several PDFs, both counted from 0, and the matrix that puts it on a side."""

    pdf: int
    page: int
    matrix: Sequence[float]


class PageLink(NamedTuple):
    address: str
    corners: list[tuple[int, int]]
    """Two opposite ones, in points from the bottom left of the page as shown."""


@contextmanager
def _opened(pdf: bytes | None) -> Iterator[PdfDocument]:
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


def page_links(pdf: bytes) -> list[list[PageLink]]:
    """Returns each page's links that lead out of the PDF."""
    with _opened(pdf) as document:
        return [list(_links(document, n)) for n in range(len(document))]


def _links(document: PdfDocument, n: int) -> Iterator[PageLink]:
    place, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    with closing(document[n]) as page:
        width, height = map(round, page.get_size())
        shown = PdfPosConv(page, (0, 0, width, height, 0))
        while raw.FPDFLink_Enumerate(page, place, link):
            action = raw.FPDFLink_GetAction(link)
            address = ctypes.create_string_buffer(
                raw.FPDFAction_GetURIPath(document, action, None, 0)
            )
            if raw.FPDFAction_GetURIPath(document, action, address, len(address)):
                raw.FPDFLink_GetAnnotRect(link, box)
                corners = shown.to_bitmap(box.left, box.bottom), shown.to_bitmap(box.right, box.top)
                yield PageLink(
                    address.value.decode(errors="replace"), [(x, height - y) for x, y in corners]
                )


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


def flattened(pdf: bytes, *, fields: bool = False) -> bytes:
    """Returns the PDF unlocked, with a viewer's marks made part of its pages so that they print.

    With `fields`, so are the fields of a form, which can then no longer be filled in.
    """
    with _opened(pdf) as document:
        for n in range(len(document)):
            with closing(document[n]) as page:
                kinds = [kind for kind, _ in _annotations(page)]
                if _draw_marks(page) or (fields and raw.FPDF_ANNOT_WIDGET in kinds):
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
    return (is_drawn for kind, is_drawn in _annotations(page) if kind not in _NOT_MARKS)


def _annotations(page: PdfPage) -> Iterator[tuple[int, bool]]:
    """Yields the kind of each that a viewer shows, and whether the file says how it is drawn."""
    for n in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, n)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        is_drawn = bool(raw.FPDFAnnot_HasKey(annotation, b"AP"))
        raw.FPDFPage_CloseAnnot(annotation)
        if not is_hidden:
            yield kind, is_drawn


class Thing(NamedTuple):
    """Something that a page draws, placed in points from the top left of the page as shown."""

    kind: Literal["text", "picture", "shape"]
    box: Area
    window: Area
    """What the page's edges and any clipping leave to be seen."""
    is_cut_to_shape: bool
    segments: int


class Letter(NamedTuple):
    text: str
    box: Area
    thing: int | None
    """Its index among the page's things, or None for a space that is only implied."""
    is_inked: bool
    """The text that OCR lays on a scan is not."""
    matrix: tuple[float, ...]
    """From a letter one unit high to its size, slope and place."""


class OpenPage:
    """A page whose things can be drawn apart. It is usable only inside `open_page`."""

    def __init__(self, page: PdfPage) -> None:
        self._page = page
        self.size: tuple[float, float] = page.get_size()
        self._handles: list[Any] = []
        self.things: list[Thing] = []
        """In the order of drawing, with those of any form in its place."""
        left, bottom, right, top = page.get_bbox()
        width, height = right - left, top - bottom
        shown = PdfMatrix(1, 0, 0, -1, -left, top).rotate(page.get_rotation(), ccw=True)
        corner = {90: (height, 0), 180: (width, height), 270: (0, width)}
        self._shown = shown.translate(*corner.get(page.get_rotation(), (0, 0)))
        handles = (raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page)))
        self._add(handles, self._shown, Area(0, 0, *self.size), False)

    def _add(self, handles: Iterable[Any], matrix: PdfMatrix, outer: Area, is_shaped: bool) -> None:
        for handle in handles:
            window, is_cut_to_shape = outer, is_shaped
            for outline in _clip_outlines(handle):
                across, down = zip(*(matrix.on_point(*point) for point in outline), strict=True)
                window &= Area(min(across), min(down), max(across), max(down))
                is_cut_to_shape |= len(outline) > _MOST_CORNERS or len(set(map(round, across))) > 2
            kind = raw.FPDFPageObj_GetType(handle)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                raw.FPDFPageObj_GetMatrix(handle, own := raw.FS_MATRIX())
                count = raw.FPDFFormObj_CountObjects(handle)
                inner = (raw.FPDFFormObj_GetObject(handle, n) for n in range(count))
                self._add(inner, PdfMatrix.from_raw(own).multiply(matrix), window, is_cut_to_shape)
                continue
            box = Area(*matrix.on_rect(*_asked(raw.FPDFPageObj_GetBounds, handle, 4)))
            segments = raw.FPDFPath_CountSegments(handle)
            self.things.append(
                Thing(_KINDS.get(kind, "shape"), box, window, is_cut_to_shape, segments)
            )
            self._handles.append(handle)

    def letters(self) -> list[Letter]:
        indexes = {addressof(handle.contents): n for n, handle in enumerate(self._handles)}
        letters = []
        with closing(self._page.get_textpage()) as text:
            for n in range(text.count_chars()):
                code, handle = raw.FPDFText_GetUnicode(text, n), raw.FPDFText_GetTextObject(text, n)
                raw.FPDFText_GetMatrix(text, n, own := raw.FS_MATRIX())
                raw.FPDFText_GetCharOrigin(text, n, x := c_double(), y := c_double())
                size = raw.FPDFText_GetFontSize(text, n)
                axes = (size * number for number in (own.a, own.b, own.c, own.d))
                letter = Letter(
                    "-" if code == _LINE_END_HYPHEN else chr(min(code, sys.maxunicode)),
                    Area(*self._shown.on_rect(*text.get_charbox(n))),
                    indexes.get(addressof(handle.contents)) if handle else None,
                    raw.FPDFTextObj_GetTextRenderMode(handle) != raw.FPDF_TEXTRENDERMODE_INVISIBLE,
                    PdfMatrix(*axes, x.value, y.value).multiply(self._shown).get(),
                )
                letters.append(letter)
                if code == _LINE_END_HYPHEN:
                    letters.append(letter._replace(text="\n", thing=None))
        return letters

    def picture(self, scale: float, without: Collection[int] = ()) -> Image.Image:
        """Returns the page as it is shown, or as it would be without some of its things."""
        for n, handle in enumerate(self._handles):
            raw.FPDFPageObj_SetIsActive(handle, n not in without)
        return _rendered(self._page, scale)

    def ink(self, scale: float, things: Collection[int]) -> Image.Image:
        """Returns how opaque each pixel is when only these things are drawn."""
        for n, handle in enumerate(self._handles):
            raw.FPDFPageObj_SetIsActive(handle, n in things)
        return _rendered(self._page, scale, fill_color=(0, 0, 0, 0), draw_annots=False).getchannel(
            "A"
        )


@contextmanager
def open_page(pdf: bytes, index: int) -> Iterator[OpenPage]:
    """Opens a page, counting from 0. No other thread can use PDFium until it is closed."""
    with _opened(pdf) as document, closing(document[index]) as page:
        yield OpenPage(page)


def _clip_outlines(handle: Any) -> Iterator[list[list[float]]]:
    clip = raw.FPDFPageObj_GetClipPath(handle)
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        count = raw.FPDFClipPath_CountPathSegments(clip, path)
        segments = (raw.FPDFClipPath_GetPathSegment(clip, path, n) for n in range(count))
        if count > 0:
            yield [_asked(raw.FPDFPathSegment_GetPoint, one, 2) for one in segments]


def _asked(function: Any, handle: Any, count: int) -> list[float]:
    """Returns the numbers that a function gives through its last arguments."""
    numbers = [c_float() for _ in range(count)]
    function(handle, *numbers)
    return [number.value for number in numbers]
