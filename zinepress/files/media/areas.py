"""Rectangles on a page, and the pixels that two pictures of it do not share."""

from functools import reduce
from math import ceil, floor
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

LEGIBLE = 0.7
"""The share of a letter's ink that must show for it to count as seen."""
FAINTEST = 24
"""Of 255. Ink that changes a pixel by less cannot be read."""
_LEAST_DETAIL = 100
"""In pixels of outline: about two letters' worth."""


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        """Nought if it is empty."""
        return max(0, self.right - self.left)

    @property
    def height(self) -> float:
        """Nought if it is empty."""
        return max(0, self.bottom - self.top)

    @property
    def size(self) -> float:
        return self.width * self.height

    def __and__(self, other: "Area") -> "Area":
        return Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def __or__(self, other: "Area") -> "Area":
        return Area(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def inset(self, by: float) -> "Area":
        return Area(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def pixels(self, scale: float) -> tuple[int, int, int, int]:
        """Returns the pixels that it touches, as Pillow takes them."""
        left, top = floor(self.left * scale), floor(self.top * scale)
        return left, top, max(left, ceil(self.right * scale)), max(top, ceil(self.bottom * scale))


def at_least(level: int, grey: Image.Image) -> Image.Image:
    return grey.point([0] * level + [255] * (256 - level))


def changed(one: Image.Image, other: Image.Image) -> Image.Image:
    """Returns a mask of the pixels where the eye can tell two pictures apart."""
    channels = ImageChops.difference(one.convert("RGB"), other.convert("RGB")).split()
    return at_least(FAINTEST, reduce(ImageChops.lighter, channels))


def count(mask: Image.Image) -> int:
    return mask.histogram()[255]


def hides_detail(cover: Image.Image, drawing: Image.Image) -> bool:
    """Tells whether a solid patch lies on a drawing's outlines, given how opaque each is."""
    box = ImageChops.darker(cover, drawing).getbbox()
    if not box:
        return False
    around = Area(*box).inset(-4).pixels(1)
    solid = at_least(230, cover.crop(around)).filter(ImageFilter.MinFilter(7))
    outlines = at_least(128, drawing.crop(around).filter(ImageFilter.FIND_EDGES))
    return count(ImageChops.darker(solid, outlines)) >= _LEAST_DETAIL
