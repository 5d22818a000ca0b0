"""An SVG picture's public copy: less its author's traces, and all that it does not show.

Each letter is drawn in a colour of its own, with nothing else, which tells where it is. It shows
if those pixels change when the whole drawing is made with and without its text.
"""

import io
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.dom import minidom
from xml.dom.minidom import Document, Element, Text, parseString
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

from PIL import Image, ImageChops, ImageFilter
from resvg_py import svg_to_bytes

from zinepress.files.media import rasters
from zinepress.files.media.areas import LEGIBLE, Area, at_least, changed, count, hides_detail
from zinepress.files.media.faults import BadFile
from zinepress.files.media.memo import kept_by_content

_SVG = "http://www.w3.org/2000/svg"
# Liberation is as wide as Arial and Times, so a box covers the same words as it did for its author.
_FONTS = [str(folder / "fonts") for folder in Path(__file__).parents[:2]]
_STAND_INS = {
    r"(?i)Times( New Roman)?|Georgia|Cambria": "Liberation Serif",
    r"(?<![-\w])serif": "Liberation Serif",
    r"(?i)Courier( New)?(?! Prime)": "Courier Prime",
}
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_TRIAL_PIXELS, _PRINT_PIXELS, _MARGIN = 1400, 2100, 8
_NOT_WORDS = ("title", "desc", "style", "script")
_LIGATURE = re.compile("f+[il]?")
_MOST_PICTURES = 8
"""Each is tried by itself, so a drawing with more is taken to hide something."""
_LONG_OUTLINE = 80
"""A path with more numbers than this is a drawing, and no mere box or line."""

_SHAPES = "path, rect, circle, ellipse, line, polyline, polygon"
_GONE = "{ visibility: hidden !important }"
_CRISP = "* { text-rendering: optimizeSpeed !important; image-rendering: optimizeSpeed }"
_UNCUT = """* {
    clip-path: none !important; mask: none !important; filter: none !important;
    overflow: visible !important; opacity: 1 !important; mix-blend-mode: normal !important
}"""


def drawing_as_shown(root: Element) -> bytes | None:
    """Returns an SVG of the drawing's picture and visible words, or None if it hides nothing."""
    trial = _Trial(root)
    words = list(_words(trial))
    visible = [(word, box) for word, box in words if box]
    # A label may be written twice, the lower one as a halo.
    hides_words = {word for word, _ in words} != {word for word, _ in visible}
    if not (hides_words or _hides_picture(trial) or _hides_drawing(trial)):
        return None
    picture = _rendered(trial.copy().toxml(), zoom=_PRINT_PIXELS / _TRIAL_PIXELS)
    width, height = trial.size
    copy = ElementTree.Element("svg", xmlns=_SVG, viewBox=f"0 0 {width} {height}")
    copy.attrib |= {k: root.getAttribute(k) for k in ("width", "height") if root.hasAttribute(k)}
    for title in root.childNodes:
        if isinstance(title, Element) and title.tagName in ("title", "desc"):
            ElementTree.SubElement(copy, title.tagName).text = "".join(
                t.data for t in _texts(title)
            )
    address = rasters.data_address(*rasters.public_copy(picture))
    ElementTree.SubElement(copy, "image", width=str(width), height=str(height), href=address)
    unseen = ElementTree.SubElement(copy, "g", {"fill-opacity": "0", "font-family": "monospace"})
    for word, box in visible:
        place = {"x": box.left, "y": box.bottom, "font-size": box.width / len(word) / 0.7}
        text = ElementTree.SubElement(unseen, "text", {k: f"{n:.1f}" for k, n in place.items()})
        text.text = f"{word} "
    return ElementTree.tostring(copy, "unicode").encode()


class _Trial:
    """A drawing at a known size, to be drawn with some of its parts changed or left out."""

    def __init__(self, root: Element) -> None:
        self._xml = root.toxml()
        box = [float(n) for n in root.getAttribute("viewBox").replace(",", " ").split()]
        stated = _length(root, "width"), _length(root, "height")
        self._box = box or [0, 0, stated[0] or 300, stated[1] or 150]
        width, height = stated if all(stated) else self._box[2:]
        scale = _TRIAL_PIXELS / max(width, height)
        self.size = max(1, round(width * scale)), max(1, round(height * scale))

    def copy(self) -> Element:
        """Returns the drawing in our fonts, with no means to read a file."""
        root = parseString(self._xml).documentElement
        assert root is not None
        root.setAttribute("viewBox", " ".join(map(str, self._box)))
        root.setAttribute("width", str(self.size[0]))
        root.setAttribute("height", str(self.size[1]))
        if not root.namespaceURI:
            root.setAttribute("xmlns", _SVG)
        for element in [root, *root.getElementsByTagName("*")]:
            for attribute in list(element.attributes.values()):
                if attribute.name in ("style", "font-family"):
                    attribute.value = _in_our_fonts(attribute.value)
                elif attribute.localName == "href" and not attribute.value.startswith(
                    ("#", "data:image/")
                ):
                    element.removeAttribute(attribute.name)
            for child in element.childNodes if element.localName == "style" else ():
                if isinstance(child, Text):
                    child.data = _in_our_fonts(child.data)
        return root

    def drawn(self, root: Element, css: str, background: str | None = None) -> Image.Image:
        """Returns a picture with a margin, in which whatever crosses the edge can be seen."""
        width, height = (side + 2 * _MARGIN for side in self.size)
        framed = (
            f'<svg xmlns="{_SVG}" width="{width}" height="{height}">'
            f'<g transform="translate({_MARGIN} {_MARGIN})">{root.toxml()}</g></svg>'
        )
        png = _rendered(framed, style_sheet=_CRISP + css, background=background)
        return Image.open(io.BytesIO(png)).convert("RGBA")

    def alone(self, root: Element, others: str) -> Image.Image:
        """Returns a picture with nothing clipped or faded. It lacks what `others` selects."""
        return self.drawn(root, f"{_UNCUT} {others} {_GONE}")


def _words(trial: _Trial) -> Iterator[tuple[str, Area | None]]:
    """Yields each word, with its place if it shows."""
    root = trial.copy()
    spellings = _colour_letters(root)
    if not spellings:
        return
    plain = trial.copy()
    paper = _background(plain)
    seen = changed(
        trial.drawn(plain, "", paper),
        trial.drawn(plain, f"text, tspan, textPath, text * {_GONE}", paper),
    )
    letters = trial.alone(root, f"{_SHAPES}, image")
    colours, is_seen = letters.tobytes(), seen.tobytes()
    pixels: dict[int, list[int]] = {}
    for found in re.finditer(b"\xff", letters.getchannel("A").tobytes()):
        at = found.start()
        pixels.setdefault(int.from_bytes(colours[4 * at : 4 * at + 3]), []).append(at)
    colour = 1
    for word in spellings:
        # The second letter of a ligature has no pixels of its own.
        inked = {n: pixels[colour + n] for n in range(len(word)) if colour + n in pixels}
        colour += len(word)
        judged = [places for n, places in inked.items() if word[n].isalnum()] or list(
            inked.values()
        )
        shows = all(sum(is_seen[at] for at in one) / 255 > LEGIBLE * len(one) for one in judged)
        if shows and len(inked) >= max(1, sum(map(str.isalnum, _LIGATURE.sub("f", word)))):
            rows, columns = zip(
                *(divmod(at, letters.width) for one in inked.values() for at in one), strict=True
            )
            yield (
                word,
                Area(*(n - _MARGIN for n in (min(columns), min(rows), max(columns), max(rows)))),
            )
        else:
            yield word, None


def _colour_letters(root: Element) -> list[str]:
    """Gives the letters the colours 1, 2, 3 and so on, and returns the words that they make."""
    document, words, colour = Document(), [], 0
    for text in list(_texts(root)):
        assert isinstance(text.parentNode, Element)
        words += text.data.split()
        for letter in text.data:
            span = document.createElement("tspan")
            span.appendChild(document.createTextNode(letter))
            if not letter.isspace():
                colour += 1
                ink = f"fill: #{colour:06x} !important; fill-opacity: 1 !important"
                span.setAttribute("style", f"{ink}; stroke: none !important")
            text.parentNode.insertBefore(
                document.createTextNode(letter) if letter.isspace() else span, text
            )
        text.parentNode.removeChild(text)
    return words


def _texts(element: Element) -> Iterator[Text]:
    for child in element.childNodes:
        if isinstance(child, Text) and child.data.strip():
            yield child
        elif isinstance(child, Element) and child.localName not in _NOT_WORDS:
            yield from _texts(child)


def _hides_picture(trial: _Trial) -> bool:
    """Draws each embedded picture all black and all white, and sees where that makes no odds."""
    root = trial.copy()
    pictures = [
        (element, address)
        for element in root.getElementsByTagNameNS("*", "image")
        for address in element.attributes.values()
        if address.localName == "href" and address.value.startswith("data:")
    ]
    if len(pictures) > _MOST_PICTURES:
        return True
    for element, _ in pictures:
        element.setAttribute("data-part", "other")
    for element, address in pictures:
        if "slice" in element.getAttribute("preserveAspectRatio") or address.value.startswith(
            "data:image/svg"
        ):
            return True
        original, shown = address.value, []
        size = Image.open(io.BytesIO(b64decode(original.partition(",")[2]))).size
        for colour in 0, 1:
            Image.new("1", size, colour).save(png := io.BytesIO(), "PNG")
            address.value = rasters.data_address(png.getvalue(), ".png")
            shown.append(trial.drawn(root, "", "white"))
        element.setAttribute("data-part", "tried")
        place = trial.alone(root, f'{_SHAPES}, text, text *, [data-part="other"]').getchannel("A")
        element.setAttribute("data-part", "other")
        address.value = original
        inner = at_least(255, place.filter(ImageFilter.BoxBlur(3)))
        if not place.getbbox() or count(ImageChops.subtract(inner, changed(*shown))):
            return True
    return False


def _hides_drawing(trial: _Trial) -> bool:
    """Finds a box or a thick line over the detail of an outline, such as a signature's."""
    root, found = trial.copy(), set[str]()
    for element in root.getElementsByTagName("*"):
        numbers = re.findall(r"[0-9.]+", element.getAttribute("d") + element.getAttribute("points"))
        if len(numbers) > _LONG_OUTLINE:
            found.add(role := "drawing")
        elif found and element.localName in ("rect", "line", "image"):
            found.add(role := "patch")
        elif element.localName in f"{_SHAPES}, image, text, tspan".split(", "):
            role = "other"
        else:
            continue
        element.setAttribute("data-part", role)
    if "patch" not in found:
        return False
    patches, drawings = (
        trial.drawn(root, f'[data-part="other"], [data-part="{gone}"] {_GONE}').getchannel("A")
        for gone in ("drawing", "patch")
    )
    return hides_detail(patches, drawings)


def _rendered(svg: str, **options: Any) -> bytes:
    return svg_to_bytes(
        svg,
        dpi=96,
        skip_system_fonts=True,
        font_dirs=_FONTS,
        font_family="Liberation Serif",
        serif_family="Liberation Sans",  # This is also what stands in for an unknown font.
        sans_serif_family="Liberation Sans",
        monospace_family="DejaVu Sans Mono",
        **options,
    )


def _in_our_fonts(css: str) -> str:
    for names, ours in _STAND_INS.items():
        css = re.sub(names, ours, css)
    return css


def _length(root: Element, name: str) -> float:
    """In pixels, or nought if it is not stated or is a share of something else."""
    found = re.fullmatch(r"([0-9.]+)([a-z]*)", root.getAttribute(name).strip())
    return float(found[1]) * _PIXELS_IN.get(found[2], 0) if found else 0


def _background(root: Element) -> str:
    found = re.search(r"background(?:-color)?: *(#?\w+) *(;|$)", root.getAttribute("style"))
    return found[1] if found and found[1] not in ("none", "transparent") else "white"


_DRAWN_NAMESPACES = (
    None,
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/2000/xmlns/",
    "http://www.w3.org/XML/1998/namespace",
)
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,(.*)", re.DOTALL | re.IGNORECASE)
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^'")\s]+)""")
_MOST_REPEATS = 20_000


@kept_by_content
def cleaned(data: bytes) -> bytes:
    """Returns the drawing without metadata or comments, in itself or in its embedded pictures."""
    with _parsed(data) as root:
        _clean(root)
        _require_few_repeats(root)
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


def _require_few_repeats(root: Element) -> None:
    """A `use`, pattern or mask draws another part again, so a few of them nested make millions."""
    parts = root.getElementsByTagName("*")
    by_id = {p.getAttribute("id"): p for p in reversed(parts) if "Gradient" not in p.tagName}

    @cache
    def drawn(part: Element) -> int:
        ids = []
        for attribute in part.attributes.values():
            is_link = attribute.localName == "href" and part.localName != "a"
            ids += _REFERENCE.findall(f"url({attribute.value})" if is_link else attribute.value)
        children = [child for child in part.childNodes if isinstance(child, Element)]
        return 1 + sum(map(drawn, [*children, *(by_id[name] for name in ids if name in by_id)]))

    if drawn(root) - 1 - len(parts) > _MOST_REPEATS:
        raise BadFile(f"repeats its parts more than {_MOST_REPEATS:,} times. Save it as PNG.")


def _is_drawn(element: minidom.Element) -> bool:
    """Only a browser draws the HTML in a foreignObject, so we cannot tell what of it shows."""
    is_unseen = element.localName in ("metadata", "foreignObject")
    return element.namespaceURI in _DRAWN_NAMESPACES and not is_unseen
