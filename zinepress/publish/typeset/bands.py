"""An issue's sections, arranged down its pages in bands of one column or two."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple

from zinepress.issues.edition.blocks import (
    Block,
    Edition,
    Figure,
    FinishedPage,
    Items,
    Part,
    Plot,
    Prose,
    Table,
    Together,
)
from zinepress.publish.typeset.paper import (
    TITLE_DEPTH,
    Paper,
    SideBySide,
    is_closing_note,
    is_lead_in,
)
from zinepress.publish.typeset.paper_prose import widest_line

BandKind = Literal["full", "columns", "pair"]
_FEWEST_LINES_IN_COLUMNS = 6
"""Anything shorter reads better right across the page."""


class Band(NamedTuple):
    """Sections that run across the page, flow down two columns, or stand side by side."""

    kind: BandKind
    parts: list[tuple[int, Part]]
    """Each with its place in the edition. One that goes on from an earlier band has no title."""


class Placed(NamedTuple):
    """A section, or as much of it as is in one band, as a template meets it."""

    number: int
    part: Part
    band: BandKind
    opens_band: bool
    closes_band: bool


class _Piece(NamedTuple):
    """As much of a section as has one width."""

    number: int
    part: Part
    kind: BandKind


def one_band(edition: Edition) -> list[Band]:
    return [Band("full", _printed(edition))]


def paper_bands(edition: Edition, paper: Paper) -> list[Band]:
    pieces: list[_Piece] = []
    for number, part in _printed(edition):
        if pages := tuple(block for block in part.blocks if isinstance(block, FinishedPage)):
            # They have a heading of their own.
            pieces.append(_Piece(number, part._replace(title="", blocks=pages), "full"))
        elif (part.page_columns or edition.page_columns) == 2:
            pieces += _pieces(number, part, paper, with_own_columns=edition.page_columns == 1)
        else:
            pieces.append(_Piece(number, part, "full"))
    bands: list[Band] = []
    for band in _joined(_widened_if_short(band, paper) for band in _gathered(pieces)):
        bands += _with_pairs(band, paper) if band.kind == "full" else [band]
    return bands


def placed(bands: Sequence[Band]) -> list[Placed]:
    """Returns the bands' sections in one list, so that a theme's `loop` counts them all."""
    return [
        Placed(number, part, band.kind, n == 1, n == len(band.parts))
        for band in bands
        for n, (number, part) in enumerate(band.parts, 1)
    ]


def _printed(edition: Edition) -> list[tuple[int, Part]]:
    return [(n, part) for n, part in enumerate(edition.parts) if part.title or part.blocks]


def _pieces(number: int, part: Part, paper: Paper, *, with_own_columns: bool) -> Iterator[_Piece]:
    """Yields a section in pieces that go in the columns or span them.

    A section with columns of its own has its title over both.
    """
    wide = [block for block in part.blocks if _is_wide(block, paper)]
    if any(isinstance(block, Together) for block in wide):  # The finishes have one width.
        wide += [block for block in part.blocks if isinstance(block, Together)]
    groups: list[tuple[BandKind, list[Block]]] = [
        ("full" if any(block in wide for block in group) else "columns", group)
        for group in _groups(part.blocks)
    ]
    if not groups or (part.title and with_own_columns):
        groups.insert(0, ("full", []))
    for kind, run in groupby(groups, key=lambda pair: pair[0]):
        blocks = tuple(block for _, group in run for block in group)
        yield _Piece(number, part._replace(blocks=blocks), kind)
        part = part._replace(title="", new_page=False)


def _groups(blocks: Sequence[Block]) -> list[list[Block]]:
    """Returns each block together with the headings over it and the notes beneath."""
    groups: list[list[Block]] = []
    for block in blocks:
        if groups and (is_lead_in(groups[-1][-1]) or is_closing_note(block)):
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def _is_wide(block: Block, paper: Paper) -> bool:
    match block:
        case Table():
            return bool(block.rows) and paper.tables.in_column(block, paper.measure) is None
        case Together():
            return any(_is_wide(inner, paper) for inner in block.blocks)
        case Prose():
            html = paper.prose(block.markdown, keep_lines=block.keep_lines)
            return widest_line(html) > paper.measure.column().characters
        case Items():
            # A long list is single within a column, where the whole width might take four.
            is_long = paper.column().depth(block) > paper.measure.third
            return is_long and paper.tables.item_columns(block.items, paper.measure) > 2
        case Figure():
            return block.turn
    return isinstance(block, Plot)


def _gathered(pieces: Sequence[_Piece]) -> list[Band]:
    bands: list[Band] = []
    for number, part, kind in pieces:
        if not bands or bands[-1].kind != kind or part.new_page:
            bands.append(Band(kind, []))
        bands[-1].parts.append((number, part))
    return bands


def _widened_if_short(band: Band, paper: Paper) -> Band:
    """Returns the band at full width if it has too little to fill its second column."""
    if band.kind != "columns":
        return band
    blocks = [block for _, part in band.parts for block in part.blocks]
    depths = [paper.column().depth(block) for block in blocks]
    pairs = zip(blocks, depths, strict=True)
    unbroken = max((depth for block, depth in pairs if not isinstance(block, Prose)), default=0)
    is_short = sum(depths) - unbroken < _FEWEST_LINES_IN_COLUMNS
    is_pair = len(band.parts) == 1 and _is_one_pair(blocks, paper)
    return band._replace(kind="full") if is_short or is_pair else band


def _is_one_pair(blocks: Sequence[Block], paper: Paper) -> bool:
    """Returns whether the blocks are just two small tables, which stand level under one title."""
    groups = _groups(blocks)
    return len(groups) == 2 and all(_is_small(group, paper) for group in groups)


def _joined(bands: Iterator[Band]) -> Iterator[Band]:
    """Yields the bands, with those of full width made one, and their sections made whole."""
    for kind, run in groupby(bands, key=lambda band: band.kind):
        if kind != "full":
            yield from run
            continue
        parts = []
        for number, pieces in groupby((p for band in run for p in band.parts), lambda p: p[0]):
            first, *rest = (part for _, part in pieces)
            blocks = tuple(block for part in (first, *rest) for block in part.blocks)
            parts.append((number, first._replace(blocks=blocks)))
        yield Band("full", parts)


def _with_pairs(band: Band, paper: Paper) -> Iterator[Band]:
    """Yields a full band's sections, with any two small tables that follow on side by side."""
    waiting = list(band.parts)
    while waiting:
        number, part = waiting.pop(0)
        if waiting and _stand_together(part, waiting[0][1], paper):
            yield Band("pair", [(number, part), waiting.pop(0)])
        elif part.page_columns == 1:
            yield Band("full", [(number, part)])
        else:
            blocks: Any = tuple(_paired(part.blocks, paper))
            yield Band("full", [(number, part._replace(blocks=blocks))])


def _stand_together(left: Part, right: Part, paper: Paper) -> bool:
    return bool(left.title) == bool(right.title) and all(
        not (part.new_page or part.page_columns == 1) and _is_small(part.blocks, paper)
        for part in (left, right)
    )


def _paired(blocks: Sequence[Block], paper: Paper) -> Iterator[Block | SideBySide]:
    groups = _groups(blocks)
    while groups:
        left = groups.pop(0)
        if not (groups and _is_small(left, paper) and _is_small(groups[0], paper)):
            yield from left
            continue
        right = groups.pop(0)
        # Notes that are about both tables go over or beneath both.
        while is_lead_in(left[0]) and type(left[0]) is not type(right[0]):
            yield left.pop(0)
        beneath: list[Block] = []
        while is_closing_note(right[-1]):
            beneath.insert(0, right.pop())
        yield SideBySide(tuple(left), tuple(right))
        yield from beneath


def _is_small(blocks: Sequence[Block], paper: Paper) -> bool:
    """Returns whether the blocks are one short, narrow table with its headings and notes."""
    flat = [one for b in blocks for one in (b.blocks if isinstance(b, Together) else [b])]
    main = [block for block in flat if not (is_lead_in(block) or is_closing_note(block))]
    match main:
        case [Table(rows=rows) as table] if 0 < len(rows) < paper.measure.third:
            narrow = paper.tables.in_column(table, paper.measure)
            if narrow is None or narrow.fitted.has_years:
                return False
            # A title's depth includes the space above it, which `third` would take off again.
            return sum(map(paper.column().depth, flat)) + TITLE_DEPTH <= paper.measure.lines / 3
    return False
