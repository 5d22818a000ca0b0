"""Setting a paragraph from kept lines, where only its own words and styles can affect it."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from weasyprint.css.properties import INHERITED
from weasyprint.draw import draw_inline_level
from weasyprint.formatting_structure.boxes import InlineBox, LineBox, TextBox
from weasyprint.layout.inline import iter_line_boxes

from zinepress.publish.typeset.proof_cache.drawn_lines import DrawnLine, draw_once
from zinepress.publish.typeset.proof_cache.store import STORE

Offset = dict[int, Any] | None
"""A place in a paragraph. None is its start or, after a line, its end."""
Lines = Iterator[tuple[Any, Offset]]

_DECORATION = {f"text_decoration_{part}" for part in ("line", "color", "style", "thickness")}
_TEXT_PROPERTIES = {*INHERITED, *_DECORATION, "content"}


class _Line(NamedTuple):
    drawn: DrawnLine
    measures: dict[str, float]
    end: Offset


class _DrawnLineBox(LineBox):  # type: ignore[misc]
    """To WeasyPrint, an empty line of the right size."""

    def __init__(self, paragraph: Any, line: _Line, y: float) -> None:
        super().__init__(paragraph.element_tag, paragraph.style, paragraph.element, ())
        self.__dict__.update(line.measures, position_y=y)
        self.drawn = line.drawn

    def is_in_normal_flow(self) -> bool:
        return True  # Asked of every line many times.


def set_lines(
    context: Any, paragraph: Any, y: float, foot: float, start: Offset, block: Any, *rest: Any
) -> Lines:
    """Yields a paragraph's lines, in the place of WeasyPrint's `iter_line_boxes`."""

    def afresh(y: float, start: Offset) -> Lines:
        yield from iter_line_boxes(context, paragraph, y, foot, start, block, *rest)

    *_, first_letter, _first_line = rest
    is_by_float = any(f.position_y + f.margin_height() >= y for f in context.excluded_shapes)
    if not (first_letter or is_by_float) and _is_plain(paragraph):
        key = "lines", _text_and_styles(paragraph), block.content_box_x(), block.width
        kept: dict[str, _Line | None] = STORE.get(key, dict)
        while True:
            place = str(start)
            if place not in kept:
                kept[place] = _draw_first(afresh(0, start), context)
            line = kept[place]
            if line is None:
                break
            yield _DrawnLineBox(paragraph, line, y), line.end
            if line.end is None:
                return
            y, start = y + line.measures["height"], line.end
    yield from afresh(y, start)


def _draw_first(lines: Lines, context: Any) -> _Line | None:
    # Out of reach of the page's floats, whose places mean nothing here.
    context.create_block_formatting_context(lines)
    box, end = next(lines, (None, None))
    context.finish_block_formatting_context()
    if box is None:
        return None
    measures = {name: value for name, value in vars(box).items() if type(value) in (int, float)}
    drawn = draw_once(box)
    return _Line(drawn, measures, end) if drawn else None


def draw_line(stream: Any, page: Any, box: Any, *how: Any) -> None:
    """Draws a line, in the place of WeasyPrint's `draw_inline_level`."""
    if type(box) is _DrawnLineBox:
        box.drawn.draw(stream, box.position_x, box.position_y)
    else:
        draw_inline_level(stream, page, box, *how)


def _is_plain(paragraph: Any) -> bool:
    """Returns whether the text is never cut short, and its elements only choose its font."""
    is_whole = paragraph.text_overflow == "clip" and paragraph.style["block_ellipsis"] == "none"
    return is_whole and all(map(_is_only_text, paragraph.children))


def _is_only_text(box: Any) -> bool:
    if type(box) is TextBox:
        return True
    return (
        type(box) is InlineBox
        and not (box.link or box.missing_link)
        and getattr(box.style, "cascaded", {}).keys() <= _TEXT_PROPERTIES
        and all(map(_is_only_text, box.children))
    )


def _text_and_styles(box: Any) -> Hashable:
    content = box.text if type(box) is TextBox else tuple(map(_text_and_styles, box.children))
    return box.style.shared, box.leading_collapsible_space, box.trailing_collapsible_space, content
