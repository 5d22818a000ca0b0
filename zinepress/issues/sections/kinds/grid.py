"""The `table` section."""

from collections.abc import Iterator

from zinepress.desk.values import LINES
from zinepress.files.shapes import Either, Key, ListOf
from zinepress.issues.edition.blocks import Block, Column, Row, Table
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section


class Grid(Section, frozen=True, kw_only=True):
    kind = "grid"
    offers = (Offer("Table", "Rows and columns that you type in."),)
    key_sets = (
        {
            "table": Key(
                ListOf(Either(sequence=LINES)),
                "Rows of cells, any of which may be blank.",
                control="table",
            ),
            "heads": Key(LINES, "The columns' heads.", control="heads"),
        },
    )

    table: tuple[tuple[str, ...], ...] = ()
    heads: tuple[str, ...] = ()

    def blocks(self, context: Context) -> Iterator[Block]:
        typed = (self.heads, *self.table)
        width = max(map(len, typed))
        heads, *rows = (row + ("",) * (width - len(row)) for row in typed)
        yield Table("grid", tuple(map(Column, heads)), tuple(map(Row, rows)))
