"""Prose as plain text."""

import re
import textwrap
from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from zinepress.files.prose.characters import plain_characters
from zinepress.issues.edition.blocks import Column, Prose, Row, Table
from zinepress.issues.edition.words import NO_BREAK
from zinepress.model.numbers import counted_as
from zinepress.publish.typeset.line_breaks import with_unbroken_orders
from zinepress.publish.typeset.paper_prose import link_note
from zinepress.publish.typeset.prose import indent_of, line_html, stanzas, to_html
from zinepress.publish.typeset.typewriter import table_lines, wrap

_REPLY = "  Editor: "
_VOID = ("br", "hr", "img")
_BLOCKS = ("p", "ul", "ol", "pre", "blockquote", "hr", "table", "div", "h3", "h4", "h5", "h6")
_BULLETS = {"asterisk": "*", "plus": "+"}


class _Tree(HTMLParser):
    """Builds a tree from HTML that is balanced, as `to_html` makes it."""

    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        self.builder.end(tag)

    def handle_data(self, data: str) -> None:
        self.builder.data(data)


def prose_lines(markdown: str, numbering: str, width: int) -> list[str]:
    return _contents(_tree(to_html(markdown)), numbering, width)


def prose_block_lines(block: Prose, width: int) -> list[str]:
    width -= {"box": len("|  |"), "reply": len(_REPLY)}.get(block.kind, 0)
    if block.keep_lines:
        lines = list(_kept_lines(block.markdown, width))[1:]
    else:
        lines = prose_lines(block.markdown, block.numbering, width)
    if lines and block.kind == "box":
        edge = f"+{'-' * (width + 2)}+"
        return [edge, *(f"| {line:<{width}} |" for line in lines), edge]
    if lines and block.kind == "reply":
        return [_REPLY + lines[0], *(" " * len(_REPLY) + line for line in lines[1:])]
    return lines


def _kept_lines(text: str, width: int) -> Iterator[str]:
    """Yields each stanza after an empty line. What a line has no room for is indented beneath."""
    for stanza in stanzas(plain_characters(text)):
        yield ""
        for line in stanza:
            # Spaces that cannot break are not run together either.
            words = _inline(_tree(line_html(re.sub("(?<= ) ", NO_BREAK, line.strip()))))
            indent = " " * min(indent_of(line), width // 2)
            for wrapped in textwrap.wrap(
                with_unbroken_orders(words),
                width,
                initial_indent=indent,
                subsequent_indent=indent + "    ",
                break_on_hyphens=False,
            ):
                yield wrapped.replace(NO_BREAK, " ")


def _tree(html: str) -> Element:
    tree = _Tree()
    tree.feed(f"<div>{html}</div>")
    return tree.builder.close()


def _contents(parent: Element, numbering: str, width: int) -> list[str]:
    paragraphs: list[list[str]] = []
    words = _flowed(parent.text)
    for child in parent:
        if child.tag == "figure":
            paragraphs += [_paragraph(words, width), _paragraph(_inline(child), width)]
            words = ""
        elif child.tag in _BLOCKS:
            paragraphs += [_paragraph(words, width), list(_block(child, numbering, width))]
            words = ""
        else:
            words += _inline(child)
        words += _flowed(child.tail)
    paragraphs.append(_paragraph(words, width))
    return [line for lines in paragraphs if lines for line in ("", *lines)][1:]


def _paragraph(words: str, width: int) -> list[str]:
    words = with_unbroken_orders(re.sub(" *\n *", "\n", words.strip()))
    return wrap(words, width) if words else []


def _flowed(text: str | None) -> str:
    return re.sub("[ \t\n]+", " ", text or "")


def _inline(element: Element) -> str:
    inner = _flowed(element.text) + "".join(_inline(c) + _flowed(c.tail) for c in element)
    if element.tag == "figure" or element.get("class") == "figure":
        return picture_note("".join(map(_inline, element[1:])))
    if element.tag == "sup":
        is_plain = re.fullmatch("st|nd|rd|th", inner, re.IGNORECASE)
        return f"[{inner}]" if element.get("class") else inner if is_plain else f"^{inner}^"
    return {
        "s": f"~~{inner}~~",
        "br": "\n",
        "em": f"_{inner}_",
        "u": f"_{inner}_",
        "strong": f"*{inner}*",
        "img": picture_note(element.get("alt", "")),
        "a": inner + link_note(inner, element.get("href", ""), element.get("title", "")),
    }.get(element.tag, inner)


def picture_note(caption: str) -> str:
    return f"[Picture: {caption}]" if caption else "[Picture]"


def _block(element: Element, numbering: str, width: int) -> Iterator[str]:
    inner_width = max(width - 2, 10)
    if element.tag in ("ul", "ol"):
        number, marks = int(element.get("start", "1")) - 1, []
        for item in element:
            number = int(item.get("value", number + 1))
            mark = item.get("data-mark", f"{counted_as(number, numbering)}.")
            marks.append(_bullet(item) if element.tag == "ul" else mark)
        hang = max(map(len, marks), default=0) + 2
        for mark, item in zip(marks, element, strict=True):
            lines = _contents(item, "numbers", max(width - hang, 10)) or [""]
            if item.find("p") is None:
                lines = [line for line in lines if line] or [""]
            yield f"{mark:>{hang - 1}} {lines[0]}"
            yield from (" " * hang + line for line in lines[1:])
    elif element.tag == "div":
        for note in element:
            label = _inline(note[0]) + " "
            note.remove(note[0])
            first, *rest = _contents(note, numbering, max(width - len(label), 10)) or [""]
            yield from (label + first, *(" " * len(label) + line for line in rest))
    elif element.tag == "blockquote":
        yield from (f"> {line}" for line in _contents(element, numbering, inner_width))
    elif element.tag == "pre":
        yield from wrap(_narrowed("".join(element.itertext()).rstrip(), width), width)
    elif element.tag == "hr":
        yield "* * *".center(width)
    elif element.tag == "table":
        yield from table_lines(_table(element), width)
    elif element.tag == "p":
        yield from _contents(element, numbering, width)
    else:
        yield from _paragraph(_heading(element), width)


def _table(table: Element) -> Table:
    rows = [tuple(_inline(cell).strip() for cell in row) for row in table.iter("tr")]
    blank = ("",) * len(rows[0])
    heads = blank if table.find("thead") is None else rows.pop(0)
    # A table with no rows would not print even its heads.
    return Table("grid", tuple(map(Column, heads)), tuple(map(Row, rows or [blank])))


def _heading(element: Element) -> str:
    words = _inline(element)
    return {"h3": words.upper(), "h4": f"*{words}*"}.get(element.tag, f"_{words}_")


def _narrowed(listing: str, width: int) -> str:
    """Returns a listing with less space between its columns, if its lines would else wrap."""
    lines = [line.rstrip() for line in listing.split("\n")]
    for n in reversed(range(min(max(map(len, lines)), 2 * width))):
        is_spare = not any(line[n : n + 3].strip() for line in lines)
        if is_spare and any(len(line) > width for line in lines):
            lines = [line[:n] + line[n + 1 :] for line in lines]
    return "\n".join(lines)


def _bullet(item: Element) -> str:
    return _BULLETS.get(item.get("class", ""), "-")
