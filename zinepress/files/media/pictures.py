"""A picture of any kind, by its file's name. Pillow is loaded only when there is one."""

import io
from typing import NamedTuple

from zinepress.files.media.faults import BadFile, naming
from zinepress.files.media.memo import kept_by_content
from zinepress.model.problems import Place

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".svg")


class PublicPicture(NamedTuple):
    data: bytes
    suffix: str
    """Of the copy's own format, which may not be the original's."""


def require_whole(file: str, data: bytes, place: Place) -> None:
    from zinepress.files.media import rasters

    with naming(file, "bad-picture", place):
        if file.lower().endswith(".svg"):
            from zinepress.files.media import svg

            svg.cleaned(data)
        elif file.lower().endswith(".pdf"):
            _require_one_page(data)
        else:
            rasters.check(data)


def public_picture(file: str, data: bytes, place: Place) -> PublicPicture:
    """Returns the picture without metadata, and no larger than a page needs."""
    from zinepress.files.media import rasters

    with naming(file, "bad-picture", place):
        if file.lower().endswith(".svg"):
            from zinepress.files.media import svg

            return PublicPicture(svg.public_copy(data), ".svg")
        if file.lower().endswith(".pdf"):
            return PublicPicture(*_drawn_page(data))
        return PublicPicture(*rasters.public_copy(data))


def _require_one_page(pdf: bytes) -> None:
    from zinepress.files.media.pdfium import checked_page_count

    pages = checked_page_count(pdf)
    if pages != 1:
        raise BadFile(
            f"has {pages} pages, and a picture has one. "
            "Save the page that you want as a PDF of its own."
        )


@kept_by_content
def _drawn_page(pdf: bytes) -> tuple[bytes, str]:
    from zinepress.files.media import pdfium, rasters

    _require_one_page(pdf)
    pixels = io.BytesIO()
    pdfium.page_picture(pdf, 0, pdfium.PRINT_SCALE).save(pixels, "PNG", compress_level=1)
    return rasters.public_copy(pixels.getvalue())
