"""Blocks as HTML: what paper and the web share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from html import escape
from typing import assert_never

from zinepress.issues.edition.blocks import (
    Block,
    Contents,
    Figure,
    Heading,
    Items,
    Note,
    Phrase,
    Plot,
    Prose,
    Table,
    Together,
    plain,
)
from zinepress.publish.typeset import prose
from zinepress.publish.typeset.contents import contents_html
from zinepress.publish.typeset.figures import figure_html
from zinepress.publish.typeset.plot import centres_plot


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
            case Plot():
                return f'<figure class="plot">{centres_plot(block)}</figure>'
            case Together():
                return f'<div class="together">{self.blocks(block.blocks)}</div>'
            case Contents():
                return contents_html(block)
            case _:
                assert_never(block)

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
