"""The pages of a PDF that the editor supplies. The PDF libraries load only when there is one."""

import io
import re

from zinepress.files.media.faults import DAMAGED, BadFile, naming
from zinepress.model.problems import Place

_PAGE_ADDRESS = re.compile(r".*\.pdf#page=([0-9]+)", re.IGNORECASE)


def page_count(file: str, pdf: bytes, place: Place) -> int:
    from zinepress.files.media.pdfium import checked_page_count

    with naming(file, "unreadable", place):
        return checked_page_count(pdf)


def page_addresses(file: str, pdf: bytes, place: Place) -> list[str]:
    """Returns an address for each page of a PDF, by which it can be set as a picture."""
    return [f"{file}#page={n + 1}" for n in range(page_count(file, pdf, place))]


def addressed(address: str, data: bytes, place: Place) -> bytes:
    """Returns the page that an address names as a PDF of its own, or else the whole file."""
    page = _PAGE_ADDRESS.fullmatch(address)
    if not page:
        return data
    from pypdf import PdfWriter
    from pypdf.errors import DependencyError, PyPdfError

    writer, stream = PdfWriter(), io.BytesIO()
    with naming(address, "unreadable", place):
        try:
            writer.append(io.BytesIO(data), pages=[int(page[1]) - 1], import_outline=False)
        except (PyPdfError, DependencyError, IndexError):
            raise BadFile(DAMAGED) from None
    writer.write(stream)
    return stream.getvalue()
