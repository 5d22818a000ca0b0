"""Laying pages out again where the first try left one thin, or left a few stray lines."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from zinepress.publish.typeset.page_checks import MM_PER_PIXEL, page_body, part_of
from zinepress.publish.typeset.pdf_jobs import ThinPage

_FULL_ENOUGH = 2 / 3
_LEAST_PICTURE_SCALE = 0.6
_MOST_PICTURES_REDUCED = 8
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
    figure: Any
    room: float


def with_full_pages(render: Callable[[], Any], root: Element) -> tuple[Any, tuple[ThinPage, ...]]:
    """Returns the laid-out document, and the thin pages that could not be helped.

    `render` lays out the HTML whose root is given, which this alters between tries.
    """
    document = render()
    reduced: set[Element] = set()
    while len(reduced) < _MOST_PICTURES_REDUCED and _reduce_a_picture(document, reduced):
        document = render()
    document = _improved(document, render, root)
    thin = (
        ThinPage(gap.page, part_of(gap.figure.element, root), int(gap.room * MM_PER_PIXEL))
        for gap in _gaps(document)
    )
    return document, tuple(thin)


def _improved(document: Any, render: Callable[[], Any], root: Element) -> Any:
    """Returns the document with less leading, or a page ended early, if its pages need it."""
    style = best_style = root.get("style", "")
    for easing in _EASINGS:
        if not (_stray_count(document) or _thin_count(document)):
            return document
        root.set("style", f"{style}; --ease: {easing}")
        eased = render()
        if _is_better(eased, document):
            document, best_style = eased, root.get("style", "")
    css, sheet = "".join(_shortenings(document)), root.find(".//style")
    if not css or sheet is None:
        return document
    root.set("style", best_style)
    sheet.text = f"{sheet.text or ''}{css}"
    shortened = render()
    return shortened if _is_better(shortened, document) else document


def _shortenings(document: Any) -> Iterator[str]:
    """Yields CSS that ends each page before stray lines early, if it stays full enough."""
    for number, (page, overleaf) in enumerate(pairwise(document.pages), 1):
        height = page._page_box.height
        depth = _depth(page) - height * _SENT_OVERLEAF
        if _is_stray(overleaf) and depth > height * _FULL_ENOUGH:
            yield f"@page :nth({number}) {{ padding-bottom: {height - depth:.0f}px }}"


def _is_better(trial: Any, document: Any) -> bool:
    """Returns whether a trial has fewer stray or thin pages, and is in no way worse."""
    fewer_strays = _stray_count(document) - _stray_count(trial)
    fewer_thin = _thin_count(document) - _thin_count(trial)
    is_worse = fewer_strays < 0 or fewer_thin < 0 or len(trial.pages) > len(document.pages)
    return not is_worse and (fewer_strays > 0 or fewer_thin > 0)


def _stray_count(document: Any) -> int:
    return sum(map(_is_stray, document.pages[1:]))


def _thin_count(document: Any) -> int:
    return len(list(_thin_pages(document)))


def _reduce_a_picture(document: Any, reduced: set[Element]) -> bool:
    """Fits the first picture that it can to the gap before it, and returns whether it did."""
    for _, figure, room in _gaps(document):
        pictures = [box for box in figure.descendants() if isinstance(box, boxes.ReplacedBox)]
        # The editor's own width is kept, and so is the room left for a picture to be pasted in.
        if len(pictures) != 1 or "sized" in figure.element.get("class", ""):
            continue
        picture = pictures[0]
        scale = room / picture.height
        if picture.element not in reduced and _LEAST_PICTURE_SCALE <= scale < 1:
            size = f"width: {picture.width * scale:.1f}px; height: {room:.1f}px; margin: auto"
            picture.element.set("style", f"{picture.element.get('style', '')}; {size}")
            reduced.add(picture.element)
            return True
    return False


def _thin_pages(document: Any) -> Iterator[tuple[int, Any, Any]]:
    """Yields the number of each page that is not full enough, that page, and the next."""
    for number, (page, overleaf) in enumerate(pairwise(document.pages), 1):
        is_thin = _depth(page) < page._page_box.padding_height() * _FULL_ENOUGH
        if is_thin and not _was_asked_for(overleaf):
            yield number, page, overleaf


def _gaps(document: Any) -> Iterator[_Gap]:
    for number, page, overleaf in _thin_pages(document):
        figures = (box for box in _descendants(overleaf) if box.element_tag == "figure")
        figure = next(figures, None)
        if figure is not None:
            # Its heading, its caption and their margins need room as well.
            depth = figure.position_y + figure.margin_height() - overleaf._page_box.content_box_y()
            picture = max((b.height for b in figure.descendants() if _is_picture(b)), default=0)
            margins = 3 * figure.style["font_size"]
            room = page._page_box.height - _depth(page) - (depth - picture) - margins
            if room > 0:  # Or else the figure is far down its page, and not to blame.
                yield _Gap(number, figure, room)


def _is_stray(page: Any) -> bool:
    """Returns whether a page holds only a few lines that ran over from the one before."""
    if _depth(page) > page._page_box.height * _STRAY_DEPTH or _was_asked_for(page):
        return False
    lines = {round(box.position_y) for box in _descendants(page) if isinstance(box, boxes.LineBox)}
    return 0 < len(lines) <= _STRAY_LINES


def _was_asked_for(page: Any) -> bool:
    """Returns whether a page starts at a break that the editor or the theme asked for."""
    return any(
        box.style["break_before"] == "page" and "top" not in box.remove_decoration_sides
        for box in _descendants(page)
    )


def _depth(page: Any) -> float:
    """Returns how far down its page's text area the lowest line or picture reaches."""
    top = page._page_box.content_box_y()
    marks = (b for b in _descendants(page) if isinstance(b, boxes.LineBox) or _is_picture(b))
    return float(max((box.position_y + box.height - top for box in marks), default=0))


def _is_picture(box: Any) -> bool:
    is_room = box.element is not None and box.element.get("class") == "room"
    return is_room or isinstance(box, boxes.ReplacedBox)


def _descendants(page: Any) -> Iterator[Any]:
    yield from page_body(page).descendants()
