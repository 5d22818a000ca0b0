"""Finding what a PDF's page holds but does not show, and making a picture to go in its place.

Whether a word shows is judged from pixels, by drawing the page with and without it. So it makes
no odds what hides it: a box, a line, a picture, a clipping path or ink of the paper's colour.
"""

import io
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import groupby
from math import hypot
from operator import or_
from pathlib import Path

from PIL import Image, ImageChops
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.textobject import PDFTextObject

from zinepress.files.media import pdfium, rasters
from zinepress.files.media.areas import LEGIBLE, Area, at_least, changed, count, hides_detail
from zinepress.files.media.canvases import drawn
from zinepress.files.media.pdfium import Letter, OpenPage, Thing

_Word = list[Letter]
_Test = Callable[[Thing], bool]

_FONT = Path(__file__).parents[1] / "fonts/DejaVuSansMono.ttf"
_LETTER_WIDTH = 0.602
_SCALE = 2
_SLACK = 1.5
"""In points. A frame may overlap its picture by so much, and a scan the edge of its page."""
_THINNEST = 4.5
_MOSTLY_CUT = 0.3
_TALLEST_LETTER = 30
# More segments than a box has, and than a box with round corners.
_SEGMENTS_OF_A_LETTER, _SEGMENTS_OF_A_DRAWING = 8, 40
_MOST_LAYERS = 12
_BLANK = 32
"""Paper with nothing on it varies by fewer greys than this."""


def page_as_shown(pdf: bytes, index: int, *, holds_more: bool) -> bytes | None:
    """Returns a PDF of the page's picture and visible words, or None if the page hides nothing.

    `holds_more` says that it hides something which drawing its things apart would not reveal.
    """
    with pdfium.open_page(pdf, index) as page:
        scale = min(_SCALE, 4000 / max(page.size))
        runs = groupby(page.letters(), lambda one: one.thing is None or one.text.isspace())
        words = [list(letters) for is_space, letters in runs if not is_space]
        _, covers = _over(page, _is_picture, lambda _: True)
        cover_ink = at_least(64, page.ink(scale, covers)) if covers else None
        hidden = {
            *_hidden_print(page, scale, words),
            *_hidden_ocr(page, scale, words, covers, cover_ink),
        }
        visible = [word for word in words if _is_seen(word, hidden)]
        is_hiding = _hides_picture(page, scale, cover_ink) or _hides_drawing(page, scale)
        if not (holds_more or is_hiding or len(visible) < len(words)):
            return None
        return _picture_page(page.picture(pdfium.PRINT_SCALE), page.size, visible)


def _is_seen(word: _Word, hidden: set[Letter]) -> bool:
    """A stop or a dash may be lost in an underline, with no harm to its word."""
    return hidden.isdisjoint([one for one in word if one.text.isalnum()] or word)


def _hidden_print(page: OpenPage, scale: float, words: list[_Word]) -> Iterator[Letter]:
    by_thing: defaultdict[int, list[Letter]] = defaultdict(list)
    for letter in (letter for word in words for letter in word if letter.is_inked):
        assert letter.thing is not None
        if (letter.box & page.things[letter.thing].window).size > LEGIBLE * letter.box.size:
            by_thing[letter.thing].append(letter)
        elif letter.box.size or letter.text.isalnum():
            yield letter
    if not by_thing:
        return
    whole = page.picture(scale)
    # Type that is struck twice, to look bold, is read only once.
    repeats = {n for n, thing in enumerate(page.things) if thing.kind == "text"} - by_thing.keys()
    for depth, layer in enumerate(_layers(by_thing, whole.size, scale)):
        letters = [letter for n in layer for letter in by_thing[n]]
        if depth >= _MOST_LAYERS:
            yield from letters
            continue
        ink = at_least(80, page.ink(scale, layer))
        seen = ImageChops.darker(ink, changed(whole, page.picture(scale, layer | repeats)))
        for letter in letters:
            box = letter.box.pixels(scale)
            inked = count(ink.crop(box))
            if count(seen.crop(box)) <= LEGIBLE * inked and (inked or letter.text.isalnum()):
                yield letter


def _layers(
    by_thing: dict[int, list[Letter]], size: tuple[int, int], scale: float
) -> list[set[int]]:
    """Parts the type that overlaps, lest a new address vouch for the old one beneath it."""
    layers: list[tuple[set[int], Image.Image]] = []
    for n, letters in by_thing.items():
        boxes = [letter.box.inset(0.5).pixels(scale) for letter in letters]
        free = (one for one in layers if not any(one[1].crop(box).getbbox() for box in boxes))
        layer = next(free, None)
        if not layer:
            if len(layers) <= _MOST_LAYERS:
                layers.append((set(), Image.new("1", size)))
            layer = layers[-1]
        layer[0].add(n)
        for box in boxes:
            layer[1].paste(1, box)
    return [things for things, _ in layers]


def _hidden_ocr(
    page: OpenPage,
    scale: float,
    words: list[_Word],
    covers: set[int],
    cover_ink: Image.Image | None,
) -> Iterator[Letter]:
    """Text with no ink stands for what is printed there, so that must be there and uncovered."""
    unprinted = [word for word in words if not all(letter.is_inked for letter in word)]
    if not unprinted:
        return
    whole, sheet = page.picture(scale).convert("L"), Area(0, 0, *page.size)
    # A scanner may lay the print, as a picture of its own, over a picture of the paper.
    over = [page.things[n] for n in covers if page.things[n].kind != "text"]
    is_layered = all(one.kind == "picture" and one.box.size > sheet.size / 2 for one in over)
    most_covered = 0.6 if is_layered else 0.15
    for word in unprinted:
        box = _box_of(word)
        window = page.things[word[0].thing or 0].window
        greys = whole.crop((box & sheet).pixels(scale)).histogram() if (box & sheet).size else [1]
        found = [grey for grey, pixels in enumerate(greys) if pixels]
        is_cut = (box & window.inset(-_SLACK)).size < 0.9 * box.size
        if is_cut or found[-1] - found[0] < _BLANK:
            yield from word
        elif cover_ink:
            yield from (
                one for one in word if _share(cover_ink, one.box & sheet, scale) > most_covered
            )


def _over(page: OpenPage, is_beneath: _Test, is_cover: _Test) -> tuple[set[int], set[int]]:
    """Returns the things of one sort that have one of another sort drawn later in the same place.

    Those later ones are returned too.
    """
    earlier: dict[int, Area] = {}
    covered, covers = set[int](), set[int]()
    for n, thing in enumerate(page.things):
        if is_cover(thing) and (met := [k for k, box in earlier.items() if (box & thing.box).size]):
            covered.update(met)
            covers.add(n)
        if is_beneath(thing):
            earlier[n] = thing.box.inset(_SLACK)
    return covered, covers


def _hides_picture(page: OpenPage, scale: float, cover_ink: Image.Image | None) -> bool:
    pictures = {n: thing for n, thing in enumerate(page.things) if _is_picture(thing)}
    # One may be on a layer that is turned off. A bare scan is spared the drawing.
    ink = at_least(1, page.ink(scale, pictures)) if pictures and len(page.things) > 1 else None
    for thing in pictures.values():
        inner = thing.box.inset(_SLACK)
        is_cut = thing.is_cut_to_shape or (inner & thing.window).size < inner.size
        if is_cut or (cover_ink and _share(cover_ink, inner, scale)):
            return True
        if ink and inner.size and not _share(ink, inner, scale):
            return True
    return False


def _hides_drawing(page: OpenPage, scale: float) -> bool:
    """A drawing is made by laying shape on shape, so only a patch over its detail counts."""
    drawings = filter(_is_drawing, page.things)
    if any((one.box & one.window).size < _MOSTLY_CUT * one.box.size for one in drawings):
        return True
    covered, patches = _over(page, _is_drawing, _is_patch)
    return bool(covered) and hides_detail(page.ink(scale, patches), page.ink(scale, covered))


def _is_picture(thing: Thing) -> bool:
    return thing.kind == "picture"


def _is_drawing(thing: Thing) -> bool:
    """Tells an intricate outline, such as a signature or a letter, from a box or a rule."""
    narrow, wide = sorted((thing.box.width, thing.box.height))
    least = _SEGMENTS_OF_A_LETTER if wide < _TALLEST_LETTER else _SEGMENTS_OF_A_DRAWING
    return thing.segments > least and narrow > _THINNEST


def _is_patch(thing: Thing) -> bool:
    return (
        thing.kind != "text"
        and not _is_drawing(thing)
        and min(thing.box.width, thing.box.height) > _THINNEST
    )


def _share(mask: Image.Image, area: Area, scale: float) -> float:
    if not area.size:
        return 0
    part = mask.crop(area.pixels(scale))
    return count(part) / (part.width * part.height)


def _box_of(word: _Word) -> Area:
    return reduce(or_, (letter.box for letter in word))


def _picture_page(picture: Image.Image, size: tuple[float, float], words: list[_Word]) -> bytes:
    pdf = io.BytesIO()
    with drawn(pdf, size, _FONT) as canvas:
        canvas.drawImage(ImageReader(io.BytesIO(rasters.saved_page(picture))), 0, 0, *size)
        canvas.setFontSize(1)
        text = canvas.beginText()
        text.setTextRenderMode(3)  # With no ink.
        for word in words:
            _add_word(text, word, size[1])
        canvas.drawText(text)
    return pdf.getvalue()


def _add_word(text: PDFTextObject, word: _Word, page_height: float) -> None:
    """Stretches a word over its picture, so that it can be found and selected there."""
    a, b, c, d, left, baseline = word[0].matrix
    spelling, box = "".join(letter.text for letter in word), _box_of(word)
    length = box.width if abs(a) >= abs(b) else box.height
    stretch = max(length, 1) / (len(spelling) * _LETTER_WIDTH) / (hypot(a, b) or 1)
    text.setTextTransform(a * stretch, -b * stretch, c, -d, left, page_height - baseline)
    text.textOut(f"{spelling} ")
