"""Somebody else's PDF pages, taken into an issue as they are."""

import io
from collections.abc import Mapping, Sequence

from pypdf import PdfReader, PdfWriter, Transformation
from pypdf.generic import NameObject

from zinepress.files.media import pdfium
from zinepress.files.media.memo import kept_by_content
from zinepress.files.media.public_pdfs import public_pdf
from zinepress.model.problems import Place

_SCREEN_WIDTH = 1200
_page_texts = kept_by_content(pdfium.page_texts)


def page_words(file: str, pdf: bytes, place: Place) -> list[str]:
    """Returns the lines of each page as readers get it, without any words that were covered."""
    texts = _page_texts(public_pdf(file, pdf, place))
    return ["\n".join(filter(None, map(_printable, text.split("\n")))) for text in texts]


def _printable(line: str) -> str:
    return "".join(filter(str.isprintable, " ".join(line.split())))


@kept_by_content
def for_a_screen(page: bytes) -> bytes:
    """Returns a one-page PDF as a PNG that can be read, but is too coarse to print."""
    ((width, _),), png = pdfium.page_sizes(page), io.BytesIO()
    pdfium.page_picture(page, 0, _SCREEN_WIDTH / width).save(png, "PNG")
    return png.getvalue()


def fitting(size: tuple[float, float], width: float, height: float) -> Transformation:
    """Scales a page to fit. A wide one is turned: on a booklet's back, its foot is at the fold."""
    across, down = size
    centred = Transformation().translate(-across / 2, -down / 2)
    if across > down:
        centred, across, down = centred.rotate(90), down, across
    scale = min(width / across, height / down)
    return centred.scale(scale, scale).translate(width / 2, height / 2)


def with_pages_put_in(
    pdf: bytes, sources: Sequence[bytes], wanted: Mapping[int, tuple[int, int]]
) -> bytes:
    """Puts a source's page in the place of each page that is `wanted`. All count from 0.

    Only what a page draws is replaced, so the contents and bookmarks still lead to it.
    """
    size = pdfium.page_sizes(pdf)[min(wanted)]
    sources = [pdfium.flattened(source, fields=True) for source in sources]
    sizes = list(map(pdfium.page_sizes, sources))
    sides = ([pdfium.Placing(s, n, fitting(sizes[s][n], *size).ctm)] for s, n in wanted.values())
    fitted = PdfReader(io.BytesIO(pdfium.imposed(sources, size, sides)))
    writer, stream = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    for index, page in zip(wanted, fitted.pages, strict=True):
        for key in ("/Contents", "/Resources"):
            writer.pages[index][NameObject(key)] = page.raw_get(key).clone(writer)
    writer.compress_identical_objects()  # PDFium gives each page its own copy of the fonts.
    writer.write(stream)
    return stream.getvalue()
