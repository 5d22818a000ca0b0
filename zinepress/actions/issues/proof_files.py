"""What a browser needs in order to show a proof: pictures of its pages, and our fonts."""

import io

from zinepress.actions.issues.paper_proof import MailedProof
from zinepress.actions.issues.proof_making import Proof
from zinepress.files import fonts

_PIXELS_PER_POINT = 2


def page_picture(proof: Proof | MailedProof | None, number: int) -> bytes | None:
    """Returns a PNG of a proof's page, counting from 1, or None if there is no such page."""
    from zinepress.files.media import pdfium

    if not (proof and proof.pdf and 1 <= number <= proof.pdf.pages):
        return None
    image = pdfium.page_picture(proof.pdf.data, number - 1, _PIXELS_PER_POINT)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def font_css(address: str) -> str:
    """Returns the CSS that declares our fonts, given the address of their folder."""
    return fonts.font_faces(address)


def font_file(name: str) -> bytes | None:
    """Returns one of the fonts that we ship, or None if none has that name."""
    for path in fonts.FOLDER.glob("*.ttf"):
        if path.name == name:
            return path.read_bytes()
    return None
