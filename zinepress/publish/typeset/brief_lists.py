"""Rating lists as paper has them, where room is dear: signs for words, and a short key."""

from collections.abc import Iterator

from zinepress.issues.edition.blocks import Block, Edition, Note, Row, Table, plain
from zinepress.issues.edition.carried_notes import ESTIMATE_MARK
from zinepress.issues.edition.words import NO_BREAK

_SHORT_HEADS = {"Rank": "No.", "Year": "Yr", "Move": "+/\u2212"}
"""These are wider than their figures, and would cost a list its second column."""


def with_brief_lists(edition: Edition) -> Edition:
    parts = (part._replace(blocks=tuple(_brief(part.blocks))) for part in edition.parts)
    return edition._replace(parts=tuple(parts))


def _brief(blocks: tuple[Block, ...]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Table) and block.has_signs:
            yield _with_signs(block)
        elif not isinstance(block, Note) or block.on_paper is None:
            yield block
        elif block.on_paper:
            yield Note(block.on_paper, block.kind)


def _with_signs(table: Table) -> Table:
    by_column = []
    for n, column in enumerate(table.columns):
        cells = [row.cells[n] for row in table.rows]
        if column.head == "Move":
            cells = [_arrowed(plain(cell)) for cell in cells]
        elif column.role == "figure" and any(ESTIMATE_MARK in cell for cell in cells):
            cells = [_starred(plain(cell)) for cell in cells]
        by_column.append(cells)
    rows = zip(table.rows, zip(*by_column, strict=True), strict=True)
    return table._replace(
        columns=tuple(c._replace(head=_SHORT_HEADS.get(c.head, c.head)) for c in table.columns),
        rows=tuple(Row(cells, row.under, row.heading) for row, cells in rows),
    )


def _arrowed(move: str) -> str:
    return move.replace("up ", "↑").replace("down ", "↓").replace("same", "\u2013")


def _starred(rating: str) -> str:
    """A small ~ reads as a minus. The others get a space, to keep the digits in line."""
    return f"{rating[1:]}*" if rating.startswith(ESTIMATE_MARK) else f"{rating}{NO_BREAK}"
