"""An issue as the archive posts it, with each player's rank and rating as it printed them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from zinepress.issues.edition.blocks import Edition, Link, Note, Part, Table, plain
from zinepress.model.dates import IssueDate
from zinepress.model.issues import Issue
from zinepress.model.sections import IssueRef
from zinepress.publish.archive.bylines import Headed
from zinepress.publish.typeset.web import Phrases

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


class Scanned(NamedTuple):
    cover: bytes
    texts: list[str]
    """Each page's words."""
    numbers: dict[str, list[int]]


def numbers_in(texts: list[str]) -> dict[str, list[int]]:
    """Returns the pages that have each Miller number, found as one is found in prose."""
    pages = defaultdict(list)
    for page, text in enumerate(texts, 1):
        links = Phrases(lambda link: None)
        links.with_numbers(text)
        for number in sorted({link.game for link in links if isinstance(link, Link)}):
            pages[number].append(page)
    return dict(pages)


class Published(NamedTuple):
    """All that the archive's other pages know of an issue."""

    edition: Edition
    """The public one, whose parts have no blocks: those are for the issue's own files alone."""
    is_draft: bool
    is_scan: bool
    date: IssueDate
    is_imported: bool
    ratings: tuple[PrintedRating, ...]
    finish_pictures: dict[str, str]
    """The name of each in the issue's folder, by its address."""
    sections: tuple[Headed, ...]
    enclosures: tuple[str, ...]
    """The public names of the enclosed PDFs that are posted with it."""
    scan_pages: int
    scan_numbers: dict[str, list[int]]
    has_pictures: bool

    @property
    def name(self) -> str:
        return self.edition.name

    @property
    def is_games_only(self) -> bool:
        """Whether the archive has only the games that a history gave, and no issue to read."""
        return self.is_imported and not self.is_scan

    @property
    def is_unplaced(self) -> bool:
        """Whether it only holds a year's games from a history, and so was never published."""
        return self.edition.ref.is_unplaced

    @property
    def is_typeset(self) -> bool:
        """Whether it has pages in its zine's style, and is not only a scan or a year's records."""
        if self.is_unplaced:
            return self.has_pictures  # Only a theme's page can show them.
        return bool(self.edition.parts) or not self.is_scan


def published(
    issue: Issue,
    edition: Edition,
    *,
    finish_pictures: dict[str, str],
    sections: tuple[Headed, ...],
    enclosures: tuple[str, ...],
    scan: Scanned | None,
) -> Published:
    parts = tuple(part._replace(blocks=()) for part in edition.parts)
    return Published(
        edition._replace(parts=parts, lists={}, pictures={}),
        is_draft=issue.released is None,
        is_scan=bool(issue.scan),
        date=issue.date,
        is_imported=issue.is_imported,
        ratings=tuple(printed_ratings(edition)),
        finish_pictures=finish_pictures,
        sections=sections,
        enclosures=enclosures,
        scan_pages=len(scan.texts) if scan else 0,
        scan_numbers=scan.numbers if scan else {},
        has_pictures=bool(edition.pictures),
    )
