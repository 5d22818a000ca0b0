"""Blocks as HTML: what paper and the web share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from html import escape
from typing import assert_never

from markupsafe import Markup

from zinepress.issues.edition.blocks import (
    Block,
    Contents,
    ContentsLine,
    Figure,
    FinishedPage,
    Heading,
    Items,
    Note,
    Part,
    Phrase,
    Plot,
    Prose,
    Table,
    Together,
    plain,
)
from zinepress.publish.typeset import prose
from zinepress.publish.typeset.plot import centres_plot

_FIRST_TAG = re.compile(r"\s*<[a-zA-Z][\w-]*(?=[\s>])(?![^>]*\sid\s*=)")
_FEWEST_FOR_TWO_COLUMNS = 6
_LONGEST_FOR_TWO_COLUMNS = 26
_LONGEST_WHOLE_NAME = 20


def contents_html(contents: Contents) -> str:
    links = (f'<a href="#{anchor(one.part)}">{_entry_html(one)}</a>' for one in contents.lines)
    is_narrow = len(contents.lines) >= _FEWEST_FOR_TWO_COLUMNS and all(
        len(line.title + line.by) <= _LONGEST_FOR_TWO_COLUMNS for line in contents.lines
    )
    classes = "contents short-titles" if is_narrow else "contents"
    items = "".join(f"<li>{link}</li>" for link in links)
    return f'<nav class="{classes}" aria-label="Contents"><ul>{items}</ul></nav>'


def _entry_html(line: ContentsLine) -> str:
    classes = "by whole" if len(line.by) <= _LONGEST_WHOLE_NAME else "by"
    author = line.by and f', <span class="{classes}">by {escape(line.by)}</span>'
    return escape(line.title) + author


def anchored(html: str, part: Part, number: int) -> Markup:
    """Returns a part's HTML with the id that the contents link to, however a theme has set it."""
    if not (part.title or part.by or part.kind == "pages"):
        return Markup(html)
    tag = _FIRST_TAG.match(html)
    if tag:
        return Markup(f'{tag[0]} id="{anchor(number)}"{html[tag.end() :]}')
    return Markup(f'<div id="{anchor(number)}">{html}</div>')


def anchor(part: int) -> str:
    return f"section-{part + 1}"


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


class Medium(ABC):
    def __init__(self, source_of: Callable[[str], str] = str) -> None:
        self.source_of = source_of

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: Block) -> str:
        match block:
            case Table():
                return self.table(block)
            case Prose():
                html = self.prose(block.markdown, keep_lines=block.keep_lines)
                classes = f"prose {block.numbering} {block.kind}".strip()
                return f'<div class="{escape(classes)}">{html}</div>'
            case Heading():
                return f"<h3>{self.phrase(block.words)}</h3>"
            case Note():
                words = self.phrase(block.words)
                return f'<p class="{escape(block.kind)}">{words}</p>' if words else ""
            case Items():
                return self.items(block)
            case Figure():
                return figure_html(block, self.source_of)
            case FinishedPage():
                return self.finished_page(block)
            case Plot():
                return f'<figure class="plot">{centres_plot(block)}</figure>'
            case Together():
                return f'<div class="together">{self.blocks(block.blocks)}</div>'
            case Contents():
                return contents_html(block)
            case _:
                assert_never(block)

    def finished_page(self, page: FinishedPage) -> str:
        picture = f'<img src="{self.source_of(page.picture)}" alt="Page {page.number}">'
        words = page.words and (
            f"<details><summary>The words of page {page.number}</summary>"
            f"<p>{self.phrase(page.words)}</p></details>"
        )
        return f'<div class="finished-page">{picture}{words}</div>'

    def prose(self, markdown: str, *, keep_lines: bool = False) -> str:
        html = prose.lines_html(markdown) if keep_lines else prose.to_html(markdown)
        return prose.with_pictures(html, self.source_of)

    def phrase(self, phrase: Phrase) -> str:
        return escape(plain(phrase), quote=False).replace("\n", "<br>")

    @abstractmethod
    def table(self, table: Table) -> str:
        """Returns the HTML of a table."""

    @abstractmethod
    def items(self, items: Items) -> str:
        """Returns the HTML of a list of short items."""
