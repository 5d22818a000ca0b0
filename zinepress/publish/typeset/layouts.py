"""What a theme's template calls to lay an issue out: `placed_parts`, `typeset` and `markdown`."""

from collections.abc import Callable

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from zinepress.issues.edition.blocks import Block, Edition, Part
from zinepress.model.problems import suggest
from zinepress.publish.typeset.bands import Placed, one_band, paper_bands, placed
from zinepress.publish.typeset.measure import Measure
from zinepress.publish.typeset.pages import Page
from zinepress.publish.typeset.paper import TITLE_DEPTH, Paper
from zinepress.publish.typeset.tables import TABLE_STYLES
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
    def __init__(self, edition: Edition, page: Page, source_of: Callable[[str], str]) -> None:
        self._edition, self._page, self._source_of = edition, page, source_of

    @pass_context
    def placed_parts(self, template: Context) -> list[Placed]:
        return placed(paper_bands(self._edition, self._paper(template)))

    @pass_context
    def typeset(self, template: Context, block: Block) -> Markup:
        paper, part = self._paper(template), template.get("part")
        if not isinstance(part, Part):
            return Markup(paper.after((), block, 0))
        place = next((n for n, other in enumerate(part.blocks) if other is block), 0)
        return Markup(paper.after(part.blocks[:place], block, TITLE_DEPTH if part.title else 0))

    @pass_context
    def markdown(self, template: Context, text: str) -> Markup:
        return Markup(self._paper(template).prose(text))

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
