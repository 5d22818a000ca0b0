"""Somebody else's PDF pages, taken into an issue as they are."""

import io
from collections.abc import Mapping, Sequence

from pypdf import PdfReader, PdfWriter, Transformation
from pypdf.annotations import Link
from pypdf.generic import NameObject

from zinepress.files.media import pdfium
from zinepress.files.media.memo import kept_by_content
from zinepress.files.media.public_pdfs import public_pdf
from zinepress.model.problems import Place

_SCREEN_WIDTH = 1200
_HEAD_AND_FOOT = 0.05
"""The share of a page's height, at each end, that is kept for our running head and number."""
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
    """Puts a source's page, with its links, on each page that is `wanted`. All count from 0.

    Only what a page draws is replaced, so the contents and bookmarks still lead to it.
    """
    width, height = pdfium.page_sizes(pdf)[min(wanted)]
    links = list(map(pdfium.page_links, sources))
    sources = [pdfium.flattened(source, fields=True) for source in sources]
    sizes, edge = list(map(pdfium.page_sizes, sources)), height * _HEAD_AND_FOOT
    fittings = {
        index: fitting(sizes[s][n], width, height - 2 * edge).translate(0, edge)
        for index, (s, n) in wanted.items()
    }
    sides = (
        [pdfium.Placing(s, n, fittings[index].ctm), pdfium.Placing(-1, index, Transformation().ctm)]
        for index, (s, n) in wanted.items()
    )
    fitted = PdfReader(io.BytesIO(pdfium.imposed([*sources, pdf], (width, height), sides)))
    writer, stream = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    for (index, (s, n)), page in zip(wanted.items(), fitted.pages, strict=True):
        for key in ("/Contents", "/Resources"):
            writer.pages[index][NameObject(key)] = page.raw_get(key).clone(writer)
        for address, corners in links[s][n]:
            # An e-mail link would give away an address that the page need not show.
            if address.lower().startswith(("http://", "https://")):
                across, up = zip(*map(fittings[index].apply_on, corners), strict=True)
                box = min(across), min(up), max(across), max(up)
                writer.add_annotation(index, Link(rect=box, url=address))
    writer.compress_identical_objects()  # PDFium gives each page its own copy of the fonts.
    writer.write(stream)
    return stream.getvalue()
