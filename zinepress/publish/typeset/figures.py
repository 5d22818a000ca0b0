"""A picture as HTML: at its width, at one side of the text, or turned on its side."""

from collections.abc import Callable
from html import escape

from zinepress.issues.edition.blocks import Figure


def figure_html(figure: Figure, source_of: Callable[[str], str]) -> str:
    caption = escape(figure.caption)
    if not figure.picture:
        picture = f'<div class="room" style="height: {figure.room:d}mm"></div>'
    else:
        picture = f'<img src="{source_of(figure.picture)}" alt="{caption or "A picture"}">'
    attributes = ""
    if figure.width:
        side = escape(figure.float or "centred")
        attributes = f' class="sized {side}" style="width: {escape(figure.width)}"'
    return f"<figure{attributes}>{picture}{_caption_html(figure)}</figure>"


def turned_figure_html(figure: Figure, source: str, width: int, height: int) -> str:
    """Returns a picture with its top at the left, as large as a frame of that shape allows."""
    # SVG fits it to the frame without our knowing its own shape.
    picture = (
        f'<svg class="turned" viewBox="0 0 {width} {height}">'
        f'<image href="{source}" width="{height}" height="{width}" '
        f'transform="translate(0 {height}) rotate(-90)"/></svg>'
    )
    return f"<figure>{picture}{_caption_html(figure)}</figure>"


def _caption_html(figure: Figure) -> str:
    return f"<figcaption>{escape(figure.caption)}</figcaption>" if figure.caption else ""
