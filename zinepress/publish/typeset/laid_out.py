"""The one reader of WeasyPrint's laid-out boxes, which are no part of its promised interface.

Lengths are in pixels.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Comment, Element

from weasyprint.formatting_structure import boxes

from zinepress.publish.typeset.pdf_jobs import Overrun, SectionArea

MM_PER_PIXEL = 25.4 / 96
_COLUMN_LEEWAY = 5
"""Less than half of the narrowest gutter."""
_PART_MARK = re.compile(r" part ([0-9]+|end) ")


class _Frame(NamedTuple):
    """The edges that nothing inside may cross."""

    left: float
    right: float
    bottom: float
    is_column: bool = False


class LaidPicture(NamedTuple):
    element: Element
    width: float
    height: float


class LaidFigure(NamedTuple):
    element: Element
    pictures: list[LaidPicture]
    surround: float
    """The depth needed beside the picture's own: all above it on its page, caption and margins."""


class LaidPage(NamedTuple):
    height: float
    """Of its text area."""
    full_height: float
    """The same, if it had not been ended early."""
    depth: float
    """How far down its text area the lowest line or picture reaches."""
    lines: int
    was_asked_for: bool
    """Whether it starts at a break that the editor or the theme asked for."""
    first_figure: LaidFigure | None


def laid_pages(document: Any) -> list[LaidPage]:
    return [_laid_page(page._page_box) for page in document.pages]


def _laid_page(sheet: Any) -> LaidPage:
    top, inside = sheet.content_box_y(), list(sheet.children[0].descendants())
    lines = [box for box in inside if isinstance(box, boxes.LineBox)]
    marks = [*lines, *filter(_is_picture, inside)]
    breaks = (box for box in inside if box.style["break_before"] == "page")
    return LaidPage(
        sheet.height,
        sheet.padding_height(),
        max((box.position_y + box.height - top for box in marks), default=0),
        len({round(box.position_y) for box in lines}),
        any("top" not in box.remove_decoration_sides for box in breaks),
        next((_laid_figure(box, top) for box in inside if box.element_tag == "figure"), None),
    )


def _laid_figure(figure: Any, top: float) -> LaidFigure:
    shown = list(filter(_is_picture, figure.descendants()))
    pictures = [
        LaidPicture(b.element, b.width, b.height) for b in shown if isinstance(b, boxes.ReplacedBox)
    ]
    depth = figure.position_y + figure.margin_height() - top + 3 * figure.style["font_size"]
    return LaidFigure(figure.element, pictures, depth - max((b.height for b in shown), default=0))


def _is_picture(box: Any) -> bool:
    is_room = box.element is not None and box.element.get("class") == "room"
    return is_room or isinstance(box, boxes.ReplacedBox)


def paragraph_depths(document: Any) -> dict[Element, float]:
    depths = defaultdict[Element, float](float)
    for box in (box for page in document.pages for box in page._page_box.descendants()):
        if box.element_tag == "p" and isinstance(box, boxes.BlockBox):
            depths[box.element] += box.margin_height()
    return depths


def first_overrun(document: Any, root: Element) -> Overrun | None:
    """Returns the first text or picture that lies outside its page or column, with no word said."""
    for number, page in enumerate(document.pages, 1):
        sheet = page._page_box
        # A theme may hang things a little way into the margins.
        frame = _Frame(
            sheet.margin_left / 2,
            page.width - sheet.margin_right / 2,
            page.height - sheet.margin_bottom / 2,
        )
        for box, inner in _printed(sheet.children[0], frame):
            beyond = _beyond(box, inner)
            if beyond > 0.5:
                words = box.text.strip() if isinstance(box, boxes.TextBox) else ""
                millimetres = round(beyond * MM_PER_PIXEL) + 1
                part = part_of(box.element, root)
                return Overrun(number, part, words, millimetres, inner.is_column)
    return None


def _printed(box: Any, frame: _Frame) -> Iterator[tuple[Any, _Frame]]:
    """Yields each piece of text and each picture, but none that a theme placed or turned."""
    if box.is_absolutely_positioned() or box.style["transform"]:
        return
    if isinstance(box, boxes.TextBox):
        if box.text.strip():
            yield box, frame
        return
    if isinstance(box, boxes.ReplacedBox):
        yield box, frame
        return
    if box.is_column or (isinstance(box, boxes.TableCellBox) and _has_neighbours(box)):
        left = box.border_box_x()
        frame = _Frame(
            max(frame.left, left - _COLUMN_LEEWAY),
            min(frame.right, left + box.border_width() + _COLUMN_LEEWAY),
            frame.bottom,
            is_column=True,
        )
    for child in getattr(box, "children", ()):
        yield from _printed(child, frame)


def _has_neighbours(cell: Any) -> bool:
    """Returns whether a cell is more than a run of typewriter lines, which has the whole line."""
    return bool(cell.style["white_space"] != "pre")


def _beyond(box: Any, frame: _Frame) -> float:
    width = box.width
    if isinstance(box, boxes.TextBox):
        width *= len(box.text.rstrip()) / len(box.text)  # Spaces may hang over.
    left, top = box.content_box_x(), box.content_box_y()
    return float(
        max(frame.left - left, left + width - frame.right, top + box.height - frame.bottom)
    )


def section_areas(document: Any, root: Element) -> Iterator[SectionArea]:
    parts = dict(_with_parts(root))
    for number, page in enumerate(document.pages, 1):
        waiting = [page._page_box.children[0]]
        while waiting:
            box = waiting.pop()
            part = parts.get(box.element)
            # A band of columns opens after one section, and holds the next.
            if part is None or _holds_a_mark(box.element):
                waiting += reversed(getattr(box, "children", ()))
                continue
            x, y = box.border_box_x() / page.width, box.border_box_y() / page.height
            width, height = box.border_width() / page.width, box.border_height() / page.height
            yield SectionArea(part, number, x, y, x + width, y + height)


def finished_pages(document: Any) -> dict[int, tuple[str, int]]:
    """Returns the digest of a PDF and its page, for each page that is kept for one. From 0."""
    return {
        n: (box.element.get("data-pdf"), int(box.element.get("data-page")) - 1)
        for n, page in enumerate(document.pages)
        for box in page._page_box.descendants()
        if box.element is not None and box.element.get("data-pdf")
    }


def part_of(element: Element, root: Element) -> int | None:
    return next((part for node, part in _with_parts(root) if node is element), None)


def _with_parts(root: Element) -> Iterator[tuple[Element, int | None]]:
    """Yields each element, with the number in the last comment that marks a section's start."""
    part = None
    for node in root.iter():
        if mark := _mark(node):
            part = int(mark[1]) if mark[1].isdigit() else None
        yield node, part


def _holds_a_mark(element: Element) -> bool:
    return any(map(_mark, element))


def _mark(node: Element) -> re.Match[str] | None:
    return _PART_MARK.fullmatch(node.text or "") if node.tag is Comment else None  # type: ignore[comparison-overlap]
