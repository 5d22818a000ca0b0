"""The frame round every page of the archive, filled in from its templates."""

from collections.abc import Iterator
from functools import cache
from urllib.parse import quote

from markupsafe import Markup

from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.pages import SitePage, paginate
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.templates import Templates
from zinepress.publish.typeset.renderer import Surround
from zinepress.publish.typeset.web import Html

_CANONICAL = Markup('\n<link rel="canonical" href="{}">')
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
        return head + _CANONICAL.format(self._site.url + quote(address))

    def _draft_notice(self, depth: int, notice: str) -> Markup:
        if not notice:
            return Markup()
        return self._shared("draft.html", depth, notice=notice) + "\n"
