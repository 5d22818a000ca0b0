"""Laying pages out again where the first try left one thin, or left a few stray lines."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise, takewhile
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from zinepress.publish.typeset.laid_out import (
    MM_PER_PIXEL,
    LaidFigure,
    LaidPage,
    laid_pages,
    paragraph_depths,
    part_of,
)
from zinepress.publish.typeset.pdf_jobs import ThinPage

_FULL_ENOUGH = 2 / 3
_FULL_BEFORE_A_PICTURE = 5 / 6
_LEAST_PICTURE_SCALE = 0.6
_MOST_GAPS_FILLED = 8
"""Each costs a laying out of the whole issue."""
_STRAY_LINES = 5
_STRAY_DEPTH = 1 / 6
_EASINGS = (0.96, 0.93)
"""The reductions of leading to try, to draw back what ran over."""
_SENT_OVERLEAF = 1 / 8
"""How much of a page goes to join stray lines that cannot be drawn back."""


class _Gap(NamedTuple):
    """Room left at a page's foot, and the figure overleaf that did not fit it. In pixels."""

    page: int
    figure: LaidFigure
    room: float


def with_full_pages(render: Callable[[], Any], root: Element) -> tuple[Any, tuple[ThinPage, ...]]:
    """Returns the laid-out document, and the thin pages that could not be helped.

    `render` lays out the HTML whose root is given, which this alters between tries.
    """
    document = render()
    done: set[Element] = set()
    while len(done) < _MOST_GAPS_FILLED and _fill_a_gap(document, root, done):
        document = render()
    document, pages = _improved(document, render, root)
    thin = (
        ThinPage(gap.page, part_of(gap.figure.element, root), int(gap.room * MM_PER_PIXEL))
        for gap in _gaps(pages)
    )
    return document, tuple(thin)


def _improved(
    document: Any, render: Callable[[], Any], root: Element
) -> tuple[Any, list[LaidPage]]:
    """Returns the document with less leading, or a page ended early, if its pages need it."""
    style = best_style = root.get("style", "")
    pages = laid_pages(document)
    for easing in _EASINGS:
        if not any(_faults(pages)):
            return document, pages
        root.set("style", f"{style}; --ease: {easing}")
        eased = render()
        if _is_better(trial := laid_pages(eased), pages):
            document, pages, best_style = eased, trial, root.get("style", "")
    css, sheet = "".join(_shortenings(pages)), root.find(".//style")
    if css and sheet is not None:
        root.set("style", best_style)
        sheet.text = f"{sheet.text or ''}{css}"
        shortened = render()
        if _is_better(trial := laid_pages(shortened), pages):
            return shortened, trial
    return document, pages


def _shortenings(pages: list[LaidPage]) -> Iterator[str]:
    """Yields CSS that ends each page before stray lines early, if it stays full enough."""
    for number, (page, overleaf) in enumerate(pairwise(pages), 1):
        depth = page.depth - page.height * _SENT_OVERLEAF
        if _is_stray(overleaf) and depth > page.height * _FULL_ENOUGH:
            yield f"@page :nth({number}) {{ padding-bottom: {page.height - depth:.0f}px }}"


def _is_better(trial: list[LaidPage], pages: list[LaidPage]) -> bool:
    gains = [now - then for now, then in zip(_faults(pages), _faults(trial), strict=True)]
    return len(trial) <= len(pages) and min(gains) >= 0 and any(gains)


def _faults(pages: list[LaidPage]) -> tuple[int, int]:
    return sum(map(_is_stray, pages[1:])), sum(_is_thin(*pair) for pair in pairwise(pages))


def _fill_a_gap(document: Any, root: Element, done: set[Element]) -> bool:
    for _, figure, room in _gaps(laid_pages(document), _FULL_BEFORE_A_PICTURE):
        if figure.element not in done and (
            _reduce(figure, room) or _send_overleaf(figure, room + figure.surround, document, root)
        ):
            done.add(figure.element)
            return True
    return False


def _reduce(figure: LaidFigure, room: float) -> bool:
    # The editor's own width is kept, and so is the room left for a picture to be pasted in.
    if len(figure.pictures) != 1 or "sized" in figure.element.get("class", ""):
        return False
    picture = figure.pictures[0]
    scale = room / picture.height
    if not _LEAST_PICTURE_SCALE <= scale < 1:
        return False
    size = f"width: {picture.width * scale:.1f}px; height: {room:.1f}px; margin: auto"
    picture.element.set("style", f"{picture.element.get('style', '')}; {size}")
    return True


def _send_overleaf(figure: LaidFigure, room: float, document: Any, root: Element) -> bool:
    """Lets the paragraphs after a picture in prose fill the page before it, as in a book."""
    prose = next(one for one in root.iter() if figure.element in one)
    place, depths = list(prose).index(figure.element), paragraph_depths(document)
    if "prose" not in prose.get("class", "").split() or not place or prose[place - 1] not in depths:
        return False
    if "".join(prose[place - 1].itertext()).rstrip().endswith(":"):
        return False  # It leads up to the picture.
    following = takewhile(depths.__contains__, prose[place + 1 :])
    count = sum(depth <= room for depth in accumulate(map(depths.__getitem__, following)))
    prose.remove(figure.element)
    prose.insert(place + count, figure.element)
    return count > 0


def _gaps(pages: list[LaidPage], full: float = _FULL_ENOUGH) -> Iterator[_Gap]:
    for number, (page, overleaf) in enumerate(pairwise(pages), 1):
        if _is_thin(page, overleaf, full) and overleaf.first_figure:
            room = page.height - page.depth - overleaf.first_figure.surround
            if room > 0:  # Or else the figure is far down its page, and not to blame.
                yield _Gap(number, overleaf.first_figure, room)


def _is_thin(page: LaidPage, overleaf: LaidPage, full: float = _FULL_ENOUGH) -> bool:
    return page.depth < page.full_height * full and not overleaf.was_asked_for


def _is_stray(page: LaidPage) -> bool:
    """Returns whether a page holds only a few lines that ran over from the one before."""
    is_shallow = page.depth <= page.height * _STRAY_DEPTH
    return is_shallow and 0 < page.lines <= _STRAY_LINES and not page.was_asked_for
