"""All that sections and editions may see of a desk."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from zinepress.model.desk import Desk
from zinepress.model.issues import Issue, Zine
from zinepress.model.problems import Place
from zinepress.model.rating_lists import RatingList, Reprint
from zinepress.model.registry import OldDesignator, Registry, Variant
from zinepress.model.sections import IssueRef
from zinepress.rating.computed_list import ComputedList
from zinepress.register.games import Game, IssueGames
from zinepress.register.public import PublicView

EntryGames = tuple[tuple[Game, ...], ...]
"""For each of a section's entries, its games as that entry left them."""
PageWords = Callable[[str, Place], list[str]]
"""Returns the words that show on each page of one of the desk's PDFs."""


class PublicIssue(NamedTuple):
    """An issue without its entries as typed, and the public games that stand for them."""

    issue: Issue
    games: tuple[EntryGames, ...]
    """By section."""


class PublicDesk(NamedTuple):
    """The parts of a desk that issues print.

    It has no entries as typed, no list of people and no file's text: games and players come only
    through `view`. Prose is still as typed, and is masked once it is in an edition.
    """

    view: PublicView
    zines: Mapping[str, Zine]
    issues: Mapping[IssueRef, PublicIssue]
    """In the order of the replay."""
    lists: Mapping[str, RatingList]
    computed_lists: Mapping[str, ComputedList]
    reprints: Mapping[str, Reprint]
    recat: tuple[OldDesignator, ...]
    wanted: tuple[str, ...]
    """The names of the variants of which a copy is wanted."""
    page_words: PageWords


class Context(NamedTuple):
    """What one section is printed from."""

    desk: PublicDesk
    issue: Issue
    games: EntryGames

    def games_so_far(self) -> list[Game]:
        return self.desk.view.register.games(self.issue.ref)

    def issues_with_games(self) -> Iterator[IssueRef]:
        for issue in self.desk.view.register.issues:
            if issue.changed:
                yield issue.ref
            if issue.ref == self.issue.ref:
                return

    def earlier_issues(self) -> list[Issue]:
        count = list(self.desk.issues).index(self.issue.ref)
        return [earlier.issue for earlier in islice(self.desk.issues.values(), count)]


def public_desk(
    desk: Desk, view: PublicView, computed_lists: Mapping[str, ComputedList], page_words: PageWords
) -> PublicDesk:
    pairs = zip(desk.issues, view.register.issues, strict=True)
    return PublicDesk(
        view=view,
        zines=desk.zines,
        issues={issue.ref: _public_issue(issue, games) for issue, games in pairs},
        lists=desk.lists,
        computed_lists=computed_lists,
        reprints=desk.reprints,
        recat=desk.registry.recat,
        wanted=_wanted(desk.registry),
        page_words=page_words,
    )


def _public_issue(issue: Issue, games: IssueGames) -> PublicIssue:
    printed = iter(games.printed)
    by_section = tuple(tuple(islice(printed, len(s.entries()))) for s in issue.sections)
    sections = tuple(section.without_entries() for section in issue.sections)
    return PublicIssue(replace(issue, sections=sections), by_section)


def _wanted(registry: Registry) -> tuple[str, ...]:
    rows: list[Variant | OldDesignator] = [*registry.variants, *registry.recat]
    names = [row.name for row in rows if row.copy == "wanted"]
    return tuple(dict.fromkeys([*names, *registry.wanted]))
