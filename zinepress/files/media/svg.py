"""SVG pictures, less what their drawing program noted of their author and his folders."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote
from xml.dom import minidom
from xml.parsers.expat import ExpatError

from zinepress.files.media import rasters
from zinepress.files.media.covered_drawings import drawing_as_shown
from zinepress.files.media.faults import BadFile
from zinepress.files.media.memo import kept_by_content

_DRAWN_NAMESPACES = (
    None,
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/2000/xmlns/",
    "http://www.w3.org/XML/1998/namespace",
)
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,(.*)", re.DOTALL | re.IGNORECASE)


@kept_by_content
def cleaned(data: bytes) -> bytes:
    """Returns the drawing without metadata or comments, in itself or in its embedded pictures."""
    with _parsed(data) as root:
        _clean(root)
        return root.toxml().encode()


@kept_by_content
def public_copy(data: bytes) -> bytes:
    """Returns only what the drawing shows. One that hides anything becomes a picture."""
    with _parsed(cleaned(data)) as root:
        return drawing_as_shown(root) or cleaned(data)


@contextmanager
def _parsed(data: bytes) -> Iterator[minidom.Element]:
    try:
        root = minidom.parseString(data).documentElement
        assert root is not None
        yield root
    except (ExpatError, LookupError, ValueError, OSError, ZeroDivisionError, RecursionError):
        raise BadFile("is cut short or damaged. Save it again as plain SVG, or as PNG.") from None


def _clean(element: minidom.Element) -> None:
    for attribute in list(element.attributes.values()):
        embedded = _EMBEDDED.fullmatch(attribute.value)
        if attribute.namespaceURI not in _DRAWN_NAMESPACES:
            element.removeAttribute(attribute.name)
        elif embedded:
            attribute.value = rasters.data_address(
                *rasters.public_copy(b64decode(unquote(embedded[1])))
            )
    for child in list(element.childNodes):
        if isinstance(child, minidom.Element) and _is_drawn(child):
            _clean(child)
        elif not isinstance(child, minidom.Text):
            element.removeChild(child)


def _is_drawn(element: minidom.Element) -> bool:
    """Only a browser draws the HTML in a foreignObject, so we cannot tell what of it shows."""
    is_unseen = element.localName in ("metadata", "foreignObject")
    return element.namespaceURI in _DRAWN_NAMESPACES and not is_unseen
