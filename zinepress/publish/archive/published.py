"""An issue as the archive posts it."""

from typing import NamedTuple

from zinepress.issues.edition.blocks import Edition
from zinepress.model.dates import IssueDate
from zinepress.publish.archive.printed_ratings import PrintedRating


class Published(NamedTuple):
    """All that the archive's other pages know of an issue."""

    edition: Edition
    """The public one, whose parts have no blocks: those are for the issue's own files alone."""
    is_draft: bool
    is_scan: bool
    pdf_size: int
    """In bytes, or 0 if it has no PDF."""
    date: IssueDate
    is_imported: bool
    ratings: tuple[PrintedRating, ...]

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
            return bool(self.edition.pictures)  # Only a theme's page can show them.
        return bool(self.edition.parts) or not self.is_scan
