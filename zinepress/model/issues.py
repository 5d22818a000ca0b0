"""Zines and their issues, and the order in which those are replayed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from zinepress.model.dates import IssueDate
from zinepress.model.entries import Entry, Record
from zinepress.model.sections import IssueRef, SectionRecord
from zinepress.model.terms import Terms

NaturalKey = tuple[tuple[str | int, ...], str]


class Zine(Record, frozen=True, kw_only=True):
    title: str = ""
    style: str = "alpha-omega"
    editor: str = ""
    masthead: str = ""
    address: str = ""
    paper_address: str = ""
    email: str = ""
    terms: Terms | None = None
    page_columns: int = 1
    logo: str = ""
    posted_enclosures: tuple[str, ...] = ()


class Issue(Record, frozen=True, kw_only=True):
    ref: IssueRef
    date: IssueDate
    title: str = ""
    notice: str = ""
    last_line: str = ""
    covering_note: str = ""
    enclose: tuple[str, ...] = ()
    scan: str = ""
    page_columns: int | None = None
    editor: str = ""
    """Empty, like `style`, unless it differs from the zine's."""
    style: str = ""
    cover: str = ""
    cover_title: bool = False
    fit: int = 0
    imported: bool = False
    sections: tuple[SectionRecord, ...] = ()
    pictures: Mapping[str, str] = {}
    """The desk's path of each picture, by the address that the issue gives it."""
    sources: Mapping[str, str] = {}
    """A digest of the manifest and of each file that it draws on."""
    released: bytes | None = None
    """The stored edition as JSON, once there is one."""
    reopened: tuple[bytes, ...] = ()
    """The editions that it had before it was reopened."""

    @property
    def is_imported(self) -> bool:
        """Whether it holds only the games that a history gave, and is not the issue as printed."""
        return self.imported or self.ref.is_unplaced

    def entries(self) -> Iterator[Entry]:
        for section in self.sections:
            yield from section.entries()


def natural_key(number: str) -> NaturalKey:
    """Returns a key that orders issue numbers as people do: 00, 9, 10, 79.2, 79.10."""
    pieces = re.split("([0-9]+)", number)
    return tuple(int(piece) if n % 2 else piece for n, piece in enumerate(pieces)), number


def in_replay_order(issues: Iterable[Issue]) -> tuple[Issue, ...]:
    """Returns the issues by date, then zine, then number.

    A date with no day counts as the last day of its month that still puts the issue before its
    zine's higher numbers.
    """
    by_number = sorted(issues, key=lambda issue: (issue.ref.zine, natural_key(issue.ref.number)))
    days: dict[IssueRef, date] = {}
    latest_free: dict[tuple[str, int, int], date] = {}
    for issue in reversed(by_number):
        month = issue.ref.zine, issue.date.year, issue.date.month
        day = issue.date.as_date()
        latest_free[month] = min(day, latest_free.get(month, day))
        days[issue.ref] = day if issue.date.day else latest_free[month]
    return tuple(sorted(by_number, key=lambda issue: days[issue.ref]))
