"""An edition and its theme to a whole HTML page, for paper or for the web."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any, NamedTuple, Self
from urllib.parse import unquote

import jinja2
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from zinepress.files.media.pdf_pages import addressed
from zinepress.files.media.pictures import SUFFIXES, public_picture
from zinepress.issues.edition.blocks import (
    Block,
    Edition,
    Figure,
    FinishedPage,
    Link,
    Part,
    Together,
)
from zinepress.issues.themes import Themes
from zinepress.model.problems import Place, Refusal, refusal, suggest
from zinepress.publish.typeset.bands import Placed, one_band, paper_bands, placed
from zinepress.publish.typeset.brief_lists import with_brief_lists
from zinepress.publish.typeset.line_breaks import title_html
from zinepress.publish.typeset.markup import anchored
from zinepress.publish.typeset.measure import Measure
from zinepress.publish.typeset.page_sizes import Page
from zinepress.publish.typeset.paper import TITLE_DEPTH, Paper
from zinepress.publish.typeset.quotes import curled_page
from zinepress.publish.typeset.sandbox import explain, failing_line, sandbox
from zinepress.publish.typeset.tables import TABLE_STYLES
from zinepress.publish.typeset.text import banner, contact, longest_word, set_text
from zinepress.publish.typeset.web import Phrases, Web

_USUAL_CHARACTERS, _USUAL_MARGIN = 72, 19
"""For a template that extends none of ours, and does not say."""


class WebLayout:
    def __init__(self, edition: Edition, phrases: Phrases, source_of: Callable[[str], str]) -> None:
        self._edition, self._web = edition, Web(phrases, source_of)

    @pass_context
    def placed_parts(self, template: Context) -> list[Placed]:
        return placed(one_band(self._edition))

    @pass_context
    def typeset(self, template: Context, block: Block) -> Markup:
        return Markup(self._web.block(block))

    @pass_context
    def markdown(self, template: Context, text: str) -> Markup:
        return Markup(self._web.prose(text))


class PaperLayout:
    def __init__(
        self,
        edition: Edition,
        page: Page,
        pdf_of: Callable[[str], str],
        source_of: Callable[[str], str],
    ) -> None:
        self._edition, self._page = edition, page
        self._pdf_of, self._source_of = pdf_of, source_of

    @pass_context
    def placed_parts(self, template: Context) -> list[Placed]:
        return placed(paper_bands(self._edition, self._paper(template)))

    @pass_context
    def typeset(self, template: Context, block: Block) -> Markup:
        paper, part = self._paper(template), template.get("part")
        if isinstance(block, FinishedPage):
            return self._room_for(block, paper.measure, template.get("place"))
        if not isinstance(part, Part):
            return Markup(paper.after((), block, 0))
        place = next((n for n, other in enumerate(part.blocks) if other is block), 0)
        return Markup(paper.after(part.blocks[:place], block, TITLE_DEPTH if part.title else 0))

    @pass_context
    def markdown(self, template: Context, text: str) -> Markup:
        return Markup(self._paper(template).prose(text))

    def _room_for(self, page: FinishedPage, measure: Measure, place: object) -> Markup:
        """Returns a page that is laid out and counted, and then gives way to the finished one."""
        depth = measure.points(measure.lines - 4)
        style = f"break-before: page; break-after: page; height: {depth:.0f}pt"
        title = self._edition.parts[place.number].title if isinstance(place, Placed) else ""
        if title and page.number == 1:
            style += "; bookmark-level: 2; bookmark-label: attr(title)"
        html = Markup('<div data-pdf="{}" data-page="{}" title="{}" style="{}"></div>')
        return html.format(self._pdf_of(page.picture), page.number, title, style)

    def _paper(self, template: Context) -> Paper:
        characters = template.get("columns") or _USUAL_CHARACTERS
        measure = Measure.of(self._page, characters, template.get("margin", _USUAL_MARGIN))
        tables = template.get("tables", "typed")
        if tables not in TABLE_STYLES:
            raise ValueError(f"There are no {tables} tables. {suggest(tables, list(TABLE_STYLES))}")
        place, part = template.get("place"), template.get("part")
        if isinstance(place, Placed) and place.band != "full":
            measure = measure.column()
        divides = not (isinstance(part, Part) and part.page_columns == 1)
        return Paper(measure, TABLE_STYLES[tables], self._source_of, divides=divides)


class HtmlPage(NamedTuple):
    html: str
    files: Mapping[str, bytes] = {}


class Surround(NamedTuple):
    """What a web site puts round an issue. The three pieces of HTML are trusted."""

    href: Callable[[Link], str | None] = lambda link: None
    head: str = ""
    top: str = ""
    bottom: str = ""


class Renderer:
    def __init__(self, themes: Themes, read: Callable[[str], bytes]) -> None:
        """`read` fetches a picture by its path in the desk."""
        self.themes = themes
        self.read = read
        self.public_picture = public_picture
        """A build puts its cache in the place of this."""
        self._phrases = lru_cache(1)(Phrases)
        self._css: dict[tuple[str, str], str] = {}
        self._jinja = sandbox(jinja2.FunctionLoader(self._template_source))
        self._jinja.filters["anchored"] = anchored

    def reading(self, read: Callable[[str], bytes]) -> Self:
        """Returns a renderer that shares this one's templates, and fetches pictures otherwise."""
        other = copy(self)
        other.read = read
        return other

    def paper(self, edition: Edition, page: Page) -> HtmlPage:
        edition = with_brief_lists(edition)
        pdfs: dict[str, bytes] = {}
        layout = partial(PaperLayout, edition, page, partial(self._pdf, edition, pdfs))
        html, files = self._render(edition, "paper", layout, page=page)
        return HtmlPage(html, {**files, **pdfs})

    def web(self, edition: Edition, surround: Surround) -> HtmlPage:
        pieces = {name: Markup(getattr(surround, name)) for name in ("head", "top", "bottom")}
        phrases = self._phrases(surround.href)
        public = edition.public()
        return self._render(public, "web", partial(WebLayout, public, phrases), site=pieces)

    def text(self, edition: Edition) -> str:
        for file in {edition.pictures[address] for address in _finished_pages(edition)}:
            self.read(file)  # Their words may go out only if the PDF may.
        return set_text(edition, with_banner=self.themes.has_banner(edition.style))

    def _render(
        self,
        edition: Edition,
        medium: str,
        make_layout: Callable[[Callable[[str], str]], PaperLayout | WebLayout],
        **context: Any,
    ) -> HtmlPage:
        style = edition.style
        files: dict[str, bytes] = {}
        source_of = partial(self._picture, edition, files)
        layout = make_layout(source_of)
        if (style, medium) not in self._css:
            self._css[style, medium] = self.themes.css(style, medium)
        try:
            html = self._jinja.get_template(self.themes.template(style)).render(
                issue=edition,
                medium=medium,
                contact=contact(edition),
                css=Markup(self._css[style, medium]),
                typeset=layout.typeset,
                markdown=layout.markdown,
                placed_parts=layout.placed_parts,
                draw_banner=banner,
                picture=source_of,
                issue_name=Markup(title_html(edition.name)) if medium == "paper" else edition.name,
                title_letters=longest_word(edition.zine_title),
                **context,
            )
        except Refusal:
            raise
        except Exception as fault:  # A desk's template can fail in any way that Python can.
            raise self._template_refusal(fault, style) from None
        if self.themes.is_serif(style):
            html = curled_page(html)
        return HtmlPage(html, self._assets(style, html) | files)

    def _assets(self, style: str, html: str) -> dict[str, bytes]:
        """Returns the theme's files, with a public copy in the place of each picture."""
        assets = self.themes.assets(style)
        for name in [name for name in assets if name.lower().endswith(SUFFIXES)]:
            file = self.themes.asset_file(style, name)
            try:
                assets[name] = self.public_picture(file, assets.pop(name), Place(file)).data
            except Refusal:
                if name in unquote(html):  # One that is never shown does no harm.
                    raise
        return assets

    def _picture(self, edition: Edition, files: dict[str, bytes], address: str) -> str:
        """Adds a picture to the files, and returns its name: a digest, which reveals nothing."""
        if address not in edition.pictures:
            message = f"The picture {address} was not found. Write it as ![caption](file.png)."
            raise refusal("missing-file", message, Place(edition.ref.manifest))
        file = edition.pictures[address]
        place = Place(edition.ref.manifest)
        data = addressed(address, self.read(file), place)
        if address in _finished_pages(edition):
            from zinepress.files.media.finished_pages import for_a_screen

            file, data = f"{file}.png", for_a_screen(data)
        data, suffix = self.public_picture(file, data, place)
        name = f"picture-{sha256(data).hexdigest()[:12]}{suffix}"
        files[name] = data
        return name

    def _pdf(self, edition: Edition, files: dict[str, bytes], address: str) -> str:
        """Adds a PDF under its path, by which the gate knows it, and returns its digest."""
        from zinepress.files.media.public_pdfs import public_pdf  # It loads the PDF libraries.

        file = edition.pictures[address]
        if file not in files:
            files[file] = public_pdf(file, self.read(file), Place(edition.ref.manifest))
        return sha256(files[file]).hexdigest()

    def finish_pictures(self, edition: Edition) -> dict[str, str]:
        """Returns what each finish's picture is called among the web edition's files."""
        finishes = (b for part in edition.parts for b in part.blocks if isinstance(b, Together))
        figures = (one for finish in finishes for one in finish.blocks if isinstance(one, Figure))
        return {one.picture: self._picture(edition, {}, one.picture) for one in figures}

    def _template_source(self, name: str) -> tuple[str, str, None] | None:
        source = self.themes.source(name)
        file = f"templates/{name}" if self.themes.is_desks(name) else f"<{name}>"
        return None if source is None else (source, file, None)

    def _template_refusal(self, fault: Exception, style: str) -> Exception:
        own = failing_line(fault)
        template = self.themes.template(style)
        if not own and not self.themes.is_desks(template):
            return fault
        place = own or Place(f"templates/{template}")
        return refusal("template", explain(fault, template, self._jinja.filters), place)


def _finished_pages(edition: Edition) -> list[str]:
    blocks = (block for part in edition.parts for block in part.blocks)
    return [block.picture for block in blocks if isinstance(block, FinishedPage)]
