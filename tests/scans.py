"""Scans as a scanner makes them: pictures of typed pages, with no text."""

import io

from PIL import Image, ImageDraw, ImageFont

from zinepress.files import fonts


def typed_page(text, mode="1"):
    page = Image.new("L", (1275, 825), "white")
    font = ImageFont.truetype(fonts.FOLDER / "DejaVuSansMono.ttf", 26)
    ImageDraw.Draw(page).multiline_text((100, 100), text, font=font, spacing=14)
    return page.convert(mode, dither=Image.Dither.NONE)


def scan_of(*texts, kind="PDF", mode="1", **options):
    first, *rest = (typed_page(text, mode) for text in texts)
    stream = io.BytesIO()
    first.save(stream, kind, save_all=True, append_images=rest, **{"dpi": (150, 150)} | options)
    return stream.getvalue()
