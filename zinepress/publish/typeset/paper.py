"""Blocks as HTML for the printed page, each set for the width that it has."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from zinepress.issues.edition.blocks import (
    Block,
    Figure,
    Heading,
    Items,
    Note,
    Phrase,
    Prose,
    Table,
    Together,
    plain,
)
from zinepress.issues.edition.words import NO_BREAK
from zinepress.publish.typeset.line_breaks import (
    with_no_leading_dashes,
    with_spaces_apart,
    with_whole_facts,
    with_whole_links,
    with_whole_names,
    with_whole_numbers,
)
from zinepress.publish.typeset.markup import Medium, turned_figure_html
from zinepress.publish.typeset.measure import GUTTER, Measure
from zinepress.publish.typeset.paper_prose import for_paper, with_short_tables_whole
from zinepress.publish.typeset.table_fit import line_count, typed
from zinepress.publish.typeset.tables import TableStyle
from zinepress.publish.typeset.tables.style import SetTable
from zinepress.publish.typeset.text_prose import prose_block_lines

TITLE_DEPTH = 3.2
"""The lines that a section's title takes, with the space round it."""
_HEADING_SPACE = 1.3
_PARAGRAPH_SPACE = 0.5
_ROUND_A_TURNED_PICTURE = 4
"""In lines: its margins, and the issue's last line, which would else have a page to itself."""
_DEEPEST_INDENT = 6
"""In characters: what a list or a quotation takes from its lines."""
_SHORTEST_IN_TWO_COLUMNS = 14
_LEAST_OF_A_DIVIDED_LIST = 7
"""The lines that must be left on a page for a list in columns to start there."""
_CLOSING_NOTES = ("key", "source", "census", "sum")


class SideBySide(NamedTuple):
    """Two small tables, each with its heading and key. Only paper has this block."""

    left: tuple[Block, ...]
    right: tuple[Block, ...]


class Paper(Medium):
    def __init__(
        self,
        measure: Measure,
        tables: TableStyle,
        source_of: Callable[[str], str] = str,
        *,
        divides: bool = True,
    ) -> None:
        """`divides` says whether a narrow list may run down two columns."""
        super().__init__(source_of)
        self.measure, self.tables = measure, tables
        self.divides = divides and not measure.is_column

    def column(self) -> "Paper":
        return Paper(self.measure.column(), self.tables, self.source_of)

    def _in_one_size(self, blocks: Sequence[Block]) -> "Paper":
        """Returns a column that sets all these tables as small as one of them must be."""
        column, tables = self.column(), type(self.tables)()
        sizes = [part.size for b in blocks if isinstance(b, Table) for part in column._parts(b)]
        tables.scale = min([tables.scale, *(size / self.measure.size for size in sizes)])
        return Paper(column.measure, tables, self.source_of)

    def after(self, earlier: Sequence[object], block: Block | SideBySide, above: float) -> str:
        # A heading stays with what it heads, so it counts towards what must fit at a page's foot.
        heads = list(takewhile(is_lead_in, reversed(earlier)))
        above = sum(map(self.depth, heads)) + (above if len(heads) == len(earlier) else 0)
        is_short = above + self.depth(block) <= self.measure.third
        match block:
            case SideBySide():
                column = self._in_one_size(block.left + block.right)
                halves = (f"<div>{column.blocks(half)}</div>" for half in block)
                return f'<div class="pair">{"".join(halves)}</div>'
            case Together(blocks=blocks):
                html = (self.after(blocks[:n], one, above) for n, one in enumerate(blocks))
                classes = "together short" if is_short else "together"
                return f'<div class="{classes}">{"".join(html)}</div>'
            case Table():
                return self.table(block, above)
            case Items():
                return self.items(block, above)
            case Figure(turn=True):
                return self._turned(block, above)
            case Note(kind="facts") if block.words:
                facts = with_whole_facts(super().phrase(block.words), self.measure.characters)
                return f'<p class="facts">{facts}</p>'
            case Prose(kind="box") if not is_short:
                return f'<div class="long">{self.block(block)}</div>'
        return self.block(block)

    def depth(self, block: object) -> float:
        """Returns about how many lines a block takes. A picture is taken for a third of a page."""
        width = self.measure.characters
        match block:
            case Table():
                return sum(part.depth + _PARAGRAPH_SPACE for part in self._parts(block))
            case Heading():
                return line_count(plain(block.words), width) + _HEADING_SPACE
            case Note():
                return line_count(plain(block.words), width) + _PARAGRAPH_SPACE
            case Prose():
                lines = prose_block_lines(block._replace(kind=""), int(width))
                return len(lines) - lines.count("") * (1 - _PARAGRAPH_SPACE) + _PARAGRAPH_SPACE
            case Items():
                return ceil(len(block.items) / self.tables.item_columns(block.items, self.measure))
            case Together():
                return sum(map(self.depth, block.blocks))
        return self.measure.third

    def prose(self, markdown: str, *, keep_lines: bool = False) -> str:
        html = super().prose(markdown, keep_lines=keep_lines)
        html = with_short_tables_whole(for_paper(html, int(self.measure.characters)))
        html = with_whole_numbers(html, self.measure.characters - _DEEPEST_INDENT)
        html = with_no_leading_dashes(html, self.measure.characters - _DEEPEST_INDENT)
        return with_spaces_apart(with_whole_names(html) if self.measure.is_column else html)

    def phrase(self, phrase: Phrase) -> str:
        html = with_whole_links(super().phrase(typed(phrase)), self.measure.characters)
        return with_spaces_apart(html)

    def table(self, table: Table, above: float = 0) -> str:
        html = []
        for part in self._parts(table):
            narrow = self._in_two_columns(part)
            most = self.measure.third if table.kind == "chart" else self.measure.sixth
            if narrow:
                inner = self.tables.table_html(narrow, is_short=False)
                html.append(self._needing(_LEAST_OF_A_DIVIDED_LIST, above) + _divided(inner))
            elif above + part.depth <= most:
                html.append(self.tables.table_html(part, is_short=True))
            else:
                needing = self._needing(part.depth, above) if table.kind == "chart" else ""
                html.append(needing + self.tables.table_html(part, is_short=False))
            above = 0
        return "".join(html)

    def _turned(self, figure: Figure, above: float) -> str:
        """Returns a picture on its side, in all of the page that its heading and caption leave."""
        caption = line_count(figure.caption, self.measure.characters)
        depth = self.measure.points(self.measure.lines - above - caption - _ROUND_A_TURNED_PICTURE)
        source = self.source_of(figure.picture)
        return turned_figure_html(figure, source, round(self.measure.width), round(depth))

    def _needing(self, depth: float, above: float) -> str:
        """Returns an empty box that sends what follows overleaf, so as to keep it on one page.

        It takes no room, but must fit. It is never so deep as to leave a page short of two-thirds
        full, and what then starts on this page may run on to the next.
        """
        if self.measure.is_column or above + depth > self.measure.lines:
            return ""
        points = self.measure.points(max(0, min(depth, self.measure.third - above)))
        style = f"height: {points:.0f}pt; margin-bottom: -{points:.0f}pt"
        return f'<div class="need" style="{style}"></div>'

    def _parts(self, table: Table) -> list[SetTable]:
        narrow = self.measure.is_column and self.tables.in_column(table, self.measure.whole())
        if narrow:
            return [narrow]
        parts = self.tables.parts(table, self.measure)
        if table.kind == "chart" and len(parts) == 1 and max(parts[0].row_lines, default=0) > 1:
            first, *rest = self.tables.parts(_run_on(table), self.measure)
            if not rest and first.depth < parts[0].depth:
                return [first]
        return parts

    def _in_two_columns(self, part: SetTable) -> SetTable | None:
        is_long_list = len(part.row_lines) >= _SHORTEST_IN_TWO_COLUMNS and not part.fitted.has_years
        # New numbers, with their players beneath, always have the whole line.
        if self.divides and is_long_list and part.fitted.kind != "starts":
            return self.tables.in_column(part.fitted.table(), self.measure)
        return None

    def items(self, items: Items, above: float = 0) -> str:
        count = self.tables.item_columns(items.items, self.measure)
        if self.measure.is_column and self.depth(items) > self.measure.third:
            count = 1  # Columns within a column could not be followed from one to the next.
        width = (self.measure.characters + GUTTER) / count - GUTTER
        if count == 1:
            return self.tables.lines_html(items.items, width)
        if not self.measure.is_column and above + self.depth(items) > self.measure.third:
            lines = self.tables.lines_html(items.items, width)
            return self._needing(_LEAST_OF_A_DIVIDED_LIST, above) + _divided(lines, count)
        depth = ceil(len(items.items) / count)
        runs = (items.items[n * depth : (n + 1) * depth] for n in range(count))
        cells = "".join(f"<td>{self.tables.lines_html(run, width)}</td>" for run in runs)
        return f'<table class="across"><tr>{cells}</tr></table>'


def _run_on(chart: Table) -> Table:
    """Returns the chart with a power's players sharing lines, which end only between them."""

    def run_on(cell: Phrase) -> Phrase:
        lines = typed(cell).split("\n")
        return "; ".join(line.replace(" ", NO_BREAK) for line in lines) if lines[1:] else cell

    rows = (row._replace(cells=tuple(map(run_on, row.cells))) for row in chart.rows)
    return chart._replace(rows=tuple(rows))


def _divided(html: str, count: int = 2) -> str:
    # The margin is the outer box's, for WeasyPrint lays out twice any columns that have one.
    columns = f'<div class="columns" style="column-count: {count}">{html}</div>'
    return f'<div class="divided">{columns}</div>'


def is_lead_in(block: object) -> bool:
    """Returns whether a block belongs to the one after it, as a heading does."""
    return isinstance(block, Heading | Note) and not is_closing_note(block)


def is_closing_note(block: object) -> bool:
    """Returns whether a block belongs to the one before it, as a table's key does."""
    return isinstance(block, Note) and block.kind in _CLOSING_NOTES
