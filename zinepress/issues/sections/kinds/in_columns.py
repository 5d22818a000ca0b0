"""The `columns` section."""

from collections.abc import Iterator

from zinepress.desk.values import LINE, LINES
from zinepress.files.shapes import Either, Key, MapOf, Then
from zinepress.issues.edition.blocks import Block, Items
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section

_PAIRS = Then(MapOf(LINE, LINE), lambda pairs: tuple(f"{k} {v}" for k, v in pairs.items()))


class InColumns(Section, frozen=True, kw_only=True):
    kind = "incolumns"
    offers = (Offer("Items in columns", "Short items, such as a map's key, run down the page."),)
    key_sets = (
        {
            "columns": Key(
                Either(sequence=LINES, mapping=_PAIRS),
                "Short items to run down columns.",
                label="Items",
            )
        },
    )

    columns: tuple[str, ...] = ()

    def blocks(self, context: Context) -> Iterator[Block]:
        yield Items(self.columns)
