"""Each player's rank and rating, read from the lists just as the issues printed them."""

from collections.abc import Iterator
from typing import NamedTuple

from zinepress.issues.edition.blocks import Edition, Link, Note, Part, Table, plain
from zinepress.model.sections import IssueRef

LIST_KINDS = ("ratings", "reprinted")


class PrintedList(NamedTuple):
    issue: IssueRef
    title: str
    source: str
    """A reprint's own note on where it is from. It is empty for a list that was worked out."""


class PrintedRating(NamedTuple):
    printed_list: PrintedList
    name: str
    rank: str
    rating: str
    games: str


def printed_ratings(edition: Edition) -> Iterator[PrintedRating]:
    for part in edition.parts:
        if part.kind in LIST_KINDS:
            printed_list = PrintedList(edition.ref, part.title, _source(part))
            for block in part.blocks:
                if isinstance(block, Table) and block.kind == "ratings":
                    yield from _rows(printed_list, block)


def _source(part: Part) -> str:
    if part.kind != "reprinted":
        return ""
    notes = (block for block in part.blocks if isinstance(block, Note))
    return " ".join(plain(note.words) for note in notes if "source" in note.kind.split())


def _rows(printed_list: PrintedList, table: Table) -> Iterator[PrintedRating]:
    """A released edition keeps a list only as a table, so its columns are found by their heads."""
    heads = [column.head for column in table.columns]
    if "Name" not in heads:
        return  # It ranks positions.
    wanted = ("Name", "Rank", "Rating" if "Rating" in heads else "Average", "Games")
    name, rank, rating, games = map(heads.index, wanted)
    for cells in (row.cells for row in table.rows):
        link = cells[name][0]
        if isinstance(link, Link):
            figures = plain(cells[rank]), plain(cells[rating]), plain(cells[games])
            yield PrintedRating(printed_list, link.player, *figures)
