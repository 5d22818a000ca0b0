"""A page of the archive's own: its frame, and how its long tables run on to further pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from zinepress.issues.edition.blocks import Block, Phrase, Table
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.templates import Templates
from zinepress.publish.typeset.renderer import Surround
from zinepress.publish.typeset.web import Html

ROWS_A_PAGE = 250


class PageSection(NamedTuple):
    """Some blocks under a title. If they are all empty, the title is left out too."""

    title: Phrase
    blocks: Sequence[Block | Html]
    kind: str = ""
    """The class of a section that has no title."""


class SitePage(NamedTuple):
    address: str
    title: str
    description: str
    sections: Sequence[PageSection]
    above: Phrase = ""
    """Where the page belongs."""
    heading: str = ""
    """By default, the title."""
    below: Phrase = ""
    draft_notice: str = ""


class HtmlSection(NamedTuple):
    """A section as page.html sees it. The manual names these fields."""

    title: Markup
    kind: str
    body: Markup


class PageHtml(NamedTuple):
    """A page as page.html sees it. The manual names these fields."""

    address: str
    is_front: bool
    title: str
    description: str
    above: Markup
    heading: str
    below: Markup
    sections: Sequence[HtmlSection]


def paginate(writer: PageWriter, page: SitePage) -> Iterator[PageHtml]:
    sections: list[HtmlSection] = []
    overflow: list[HtmlSection] = []
    for section in page.sections:
        parts = []
        for block in section.blocks:
            if isinstance(block, Table) and len(block.rows) > ROWS_A_PAGE:
                block, *rest = _split_table(writer, block, page.address, len(overflow) + 2)
                overflow += (_html_section(writer, section, [piece]) for piece in rest)
            if not isinstance(block, Table) or block.rows:
                parts.append(block if isinstance(block, Html) else writer.block(block))
        if any(parts):
            sections.append(_html_section(writer, section, parts))
    yield _page_html(writer, page, sections)
    for number, continuation in enumerate(overflow, 2):
        address = addresses.continued(page.address, number)
        later = page._replace(address=address, title=f"{page.title}, page {number}")
        yield _page_html(writer, later, [continuation])


def _page_html(writer: PageWriter, page: SitePage, sections: list[HtmlSection]) -> PageHtml:
    return PageHtml(
        address=page.address,
        is_front=page.address == addresses.FRONT,
        title=page.title,
        description=page.description,
        above=Markup(writer.phrase(page.above)),
        heading=page.heading or page.title,
        below=Markup(writer.phrase(page.below)),
        sections=sections,
    )


def _html_section(writer: PageWriter, section: PageSection, parts: Iterable[str]) -> HtmlSection:
    body = "\n".join(filter(None, parts))
    return HtmlSection(Markup(writer.phrase(section.title)), section.kind, Markup(body))


def _split_table(writer: PageWriter, table: Table, address: str, second: int) -> list[Html]:
    """Returns a table in pieces, each with links to the others by the rows that they start from.

    `second` is the number of the page that the second piece goes on.
    """
    starts = range(0, len(table.rows), ROWS_A_PAGE)
    places = [address, *(addresses.continued(address, second + n) for n in range(len(starts) - 1))]
    firsts = (table.rows[start].cells[0] for start in starts)
    labels = [
        Markup(writer.phrase(first)).striptags() or f"row {start + 1}"
        for start, first in zip(starts, firsts, strict=True)
    ]
    links = list(map(writer.to, places, labels))
    pieces = []
    for n, start in enumerate(starts):
        here = Html(f'<b aria-current="page">{escape(labels[n])}</b>')
        ways = writer.choices(
            f"Parts of table {second - 1}", ["From", *links[:n], here, *links[n + 1 :]]
        )
        piece = table._replace(rows=table.rows[start : start + ROWS_A_PAGE])
        pieces.append(Html(ways + writer.table(piece)))
    return pieces


_WITH_OWN_SEARCH = (addresses.FRONT, addresses.SEARCH)


class Frame:
    def __init__(self, site_contents: SiteContents, templates: Templates) -> None:
        self._site = site_contents.site
        self._templates = templates
        self.writers = [PageWriter(site_contents, depth) for depth in range(3)]
        """By how many folders deep a page lies."""
        # Thousands of pages have the same few heads, tops and bottoms.
        self._shared = cache(self._render)
        self._top = cache(self._render_top)

    def files(self, page: SitePage) -> Iterator[tuple[str, str]]:
        depth = page.address.count("/")
        for each in paginate(self.writers[depth], page):
            html = self._render(
                "page.html",
                depth,
                page=each,
                head=self._head(each.address),
                top=self._top(depth, has_search=each.address not in _WITH_OWN_SEARCH),
                notice=self._draft_notice(depth, page.draft_notice),
                bottom=self._shared("bottom.html", depth),
            )
            yield each.address, f"{html}\n"

    def page_files(
        self, pages: Iterable[SitePage], noted: list[str]
    ) -> Iterator[tuple[str, bytes]]:
        """Yields the files of some pages, and adds their addresses to those `noted`."""
        for page in pages:
            for address, html in self.files(page):
                noted.append(address)
                yield address, html.encode()

    def surround(self, address: str, notice: str, above: Html, below: Html) -> Surround:
        depth = address.count("/")
        draft = self._draft_notice(depth, notice)
        upper = self._render("above-issue.html", depth, notice=draft, links=Markup(above))
        lower = self._render("below-issue.html", depth, links=Markup(below))
        top = f"{self._top(depth, has_search=True)}\n{upper}\n"
        bottom = f"{lower}\n{self._shared('bottom.html', depth)}"
        return Surround(self.writers[depth].href, self._head(address), top, bottom)

    def forward(self, old: str, new: str, title: str) -> str:
        depth = old.count("/")
        html = self._render("moved.html", depth, title=title, url=self.writers[depth].url(new))
        return f"{html}\n"

    def _render(self, file: str, depth: int, **names: object) -> Markup:
        return self._templates.render(file, site=self._site, root=self.writers[depth].root, **names)

    def _render_top(self, depth: int, *, has_search: bool) -> Markup:
        search = self.writers[depth].search_form() if has_search else ""
        return self._render("top.html", depth, search=Markup(search))

    def _head(self, address: str) -> Markup:
        head = self._shared("head.html", address.count("/"))
        if not self._site.url:
            return head
        url = Markup.escape(self._site.url + quote(address))
        return Markup(f'{head}\n<link rel="canonical" href="{url}">')

    def _draft_notice(self, depth: int, notice: str) -> Markup:
        if not notice:
            return Markup()
        return self._shared("draft.html", depth, notice=notice) + "\n"
