"""What is seen on a scan's pages: its cover, and its words, which Tesseract reads if need be."""

import io
import os
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from zinepress.files.media import pdfium
from zinepress.files.media.faults import BadFile

_COVER = (480, 680)
_FEWEST_WORDS = 25
"""A page with fewer may have only a library's stamp as text, and the rest as a picture."""


def has_tesseract() -> bool:
    return bool(shutil.which("tesseract"))


def cover(pdf: bytes) -> bytes:
    width, height = pdfium.page_sizes(pdf)[0]
    scale = min(_COVER[0] / width, _COVER[1] / height)
    stream = io.BytesIO()
    pdfium.page_picture(pdf, 0, 2 * scale).reduce(2).convert("RGB").save(stream, "JPEG")
    return stream.getvalue()


def words_of(pdf: bytes) -> Iterator[str]:
    """Yields each page's words: its own text, or else what is read from its picture."""
    texts = pdfium.page_texts(pdf)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(partial(_page_words, pdf), range(len(texts)), texts)


def _page_words(pdf: bytes, index: int, text: str) -> str:
    if len(text.split()) >= _FEWEST_WORDS or not has_tesseract():
        return text
    picture = io.BytesIO()
    pdfium.page_picture(pdf, index, pdfium.PRINT_SCALE).convert("L").save(picture, "PPM")
    # The first mode of segmenting turns a page upright. Its own threads would only slow it.
    ran = subprocess.run(
        ["tesseract", "stdin", "stdout", "--dpi", "300", "--psm", "1"],
        input=picture.getvalue(),
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        check=False,
    )
    if ran.returncode:
        said = " ".join(ran.stderr.decode(errors="replace").split())
        raise BadFile(f"could not be read. Mend Tesseract, and try again. It says: {said}")
    read = ran.stdout.decode(errors="replace")
    return read if len(read.split()) > len(text.split()) else text
