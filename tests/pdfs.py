"""Reading real PDFs back."""

import io
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import pdfplumber
from pypdf import PdfWriter


def _pages(file):
    return _parsed(file.getvalue() if isinstance(file, io.BytesIO) else Path(file).read_bytes())


@lru_cache(maxsize=2)
def _parsed(data):
    """Reading a page is slow, and a test often asks several things of one PDF."""
    return pdfplumber.open(io.BytesIO(data)).pages


def page_lines(path):
    """Each page's lines of text, with runs of spaces made single."""
    return [page.extract_text().split("\n") for page in _pages(path)]


def lines_in_order(chars):
    """The lines that characters make in the order of drawing, which is column by column."""
    text = "".join(char["text"] for char in chars[:1])
    for before, char in pairwise(chars):
        if abs(char["top"] - before["top"]) > before["size"] / 2:
            text += "\n"
        elif char["x0"] - before["x1"] > before["size"] / 4:
            text += " "
        text += char["text"]
    return [" ".join(line.split()) for line in text.split("\n")]


def column_lines(path):
    """Each page's lines, down one column and then the next."""
    return [lines_in_order(page.chars) for page in _pages(path)]


def pdf_text(path):
    return " ".join(line for page in page_lines(path) for line in page)


def overflow(path, margin=28):
    """Characters that stand nearer a page's side or foot than the margin, in points."""
    return [
        char["text"]
        for page in _pages(path)
        for char in page.chars
        if char["x0"] < margin or char["x1"] > page.width - margin or char["bottom"] > page.height
    ]


def font_names(path):
    return {char["fontname"].partition("+")[2] for page in _pages(path) for char in page.chars}


def images(path):
    return [image for page in _pages(path) for image in page.images]


def pixels(data):
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        return [page.to_image().original.tobytes() for page in pdf.pages]


def blank_pdf(pages):
    writer = PdfWriter()
    for _ in range(pages):
        writer.add_blank_page(612, 792)
    writer.write(stream := io.BytesIO())
    return stream.getvalue()
