"""Each issue's edition: the stored one if it is released, and otherwise made afresh."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

from zinepress.edition import finishes, lists, registry, starts
from zinepress.edition.blocks import (
    Block,
    Column,
    Edition,
    Figure,
    Items,
    Part,
    Placing,
    Prose,
    Row,
    Table,
)
from zinepress.edition.statistics import statistics_tables
from zinepress.edition.storage import from_json, reworded
from zinepress.model import sections
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.problems import Place, refusal
from zinepress.model.sections import Section
from zinepress.model.terms import Terms
from zinepress.rating.history import History
from zinepress.rating.standings import Standings, boards_of
from zinepress.register.games import Game
from zinepress.register.public import PublicView


class Editions:
    def __init__(self, desk: Desk, view: PublicView, histories: Mapping[str, History]) -> None:
        self._desk = desk
        self._view = view
        self._histories = histories
        self._chapters = {chapter.ref: chapter for chapter in view.register.chapters}
        self._titles = {name: zine.title for name, zine in desk.zines.items()}

    def of(self, issue: Issue) -> Edition:
        edition = self._fresh(issue) if issue.released is None else _stored(issue)
        return reworded(edition, self._view.mask) if self._view.mask else edition

    def _fresh(self, issue: Issue) -> Edition:
        zine = self._desk.zines[issue.ref.zine]
        printed = iter(self._chapters[issue.ref].printed)
        return Edition(
            *issue.ref,
            zine.title,
            zine.style,
            str(issue.date),
            issue.date.as_date().isoformat(),
            title=issue.title,
            editor=zine.editor,
            masthead=zine.masthead,
            address=zine.address.strip(),
            paper_address=zine.paper_address.strip(),
            email=zine.email,
            notice=issue.notice,
            parts=tuple(self._part(section, issue, printed) for section in issue.sections),
            last_line=issue.last_line,
            pictures=issue.pictures,
            lists=self._placings(issue),
        )

    def _part(self, section: Section, issue: Issue, printed: Iterator[tuple[Game, ...]]) -> Part:
        title = section.title
        if isinstance(section, sections.Ratings) and not title:
            title = self._histories[section.ratings].title
        blocks = (
            *_typed_blocks(section),
            *_game_blocks(section, printed),
            *self._derived_blocks(section, issue),
        )
        kind = type(section).__name__.lower()
        # An empty list of entries, as in a new draft, prints no heading either.
        title = title or _USUAL_TITLES.get(kind, "") * bool(blocks)
        return Part(kind, title, blocks, section.new_page)

    def _derived_blocks(self, section: Section, issue: Issue) -> Iterable[Block]:
        desk, register = self._desk, self._view.register
        match section:
            case sections.Ratings():
                before = self._last_printed(section.ratings, issue) if section.movement else None
                printing = lists.Printing(section.show, section.top, before)
                return lists.computed_blocks(
                    self._standings(section, issue), printing, self._titles
                )
            case sections.Reprinted():
                reprint = desk.reprints[section.reprint]
                boards = boards_of(desk.lists[reprint.like]) if reprint.like else ()
                return lists.reprinted_blocks(reprint, boards, section.show)
            case sections.Overdue():
                return starts.overdue_blocks(register.games(issue.ref), section.overdue, issue.date)
            case sections.Statistics():
                return statistics_tables(register.games(issue.ref), section.statistics)
            case sections.FromRegistry(registry="recat"):
                return [registry.recat_table(desk.registry.recat)]
            case sections.FromRegistry(registry="wanted"):
                return [registry.want_list(desk.registry)]
            case sections.FromRegistry():
                return [registry.catalogue_table(self._view.variants.values())]
            case sections.SubscriptionTerms(terms=True):
                return registry.terms_blocks(desk.zines[issue.ref.zine].terms or Terms())
        return ()

    def _standings(self, section: sections.Ratings, issue: Issue) -> Standings:
        return _standings(self._histories[section.ratings], section.through or issue.ref)

    def _placings(self, issue: Issue) -> dict[str, tuple[Placing, ...]]:
        return {
            section.ratings: tuple(
                Placing(row.name, row.rank or 0, row.board or "")
                for row in lists.printed_rows(self._standings(section, issue), section.top)
            )
            for section in _printed_lists(issue)
        }

    def _last_printed(self, name: str, issue: Issue) -> dict[str, Placing]:
        last = None
        for earlier in self._desk.issues:
            if earlier.ref == issue.ref:
                break
            if any(section.ratings == name for section in _printed_lists(earlier)):
                last = earlier
        if last is None:
            return {}
        placings = self._placings(last) if last.released is None else _stored(last).lists
        return {self._view.name(p.name) or p.name: p for p in placings.get(name, ())}


# An issue asks for the same list several times, and again at each live proof.
_standings = lru_cache(maxsize=2)(Standings)

_USUAL_TITLES = {
    "starts": "New games",
    "finishes": "Final stats",
    "corrections": "Errata",
    "changes": "Changes",
    "overdue": "Overdue games",
    "statistics": "Statistics",
}


def _printed_lists(issue: Issue) -> Iterator[sections.Ratings]:
    return (s for s in issue.sections if isinstance(s, sections.Ratings) and "players" in s.show)


def _stored(issue: Issue) -> Edition:
    try:
        edition = from_json(issue.released or b"")
    except ValueError:
        edition = None
    if edition is None or edition.ref != issue.ref:
        message = (
            f"This is not an edition of {issue.ref}. Restore it from a backup, or run: "
            f"zinepress reopen {' '.join(issue.ref)}"
        )
        raise refusal("bad-edition", message, Place(issue.ref.edition_file))
    return edition


def _typed_blocks(section: Section) -> Iterator[Block]:
    match section:
        case sections.Text():
            yield Prose(section.text, section.numbering)
        case sections.InColumns():
            yield Items(section.columns)
        case sections.Picture():
            yield Figure(section.picture, section.caption, section.room)
        case sections.Grid():
            width = max(map(len, (section.heads, *section.table)))
            heads, *rows = (
                row + ("",) * (width - len(row)) for row in (section.heads, *section.table)
            )
            yield Table("grid", tuple(map(Column, heads)), tuple(map(Row, rows)))


def _game_blocks(section: Section, printed: Iterator[tuple[Game, ...]]) -> Iterator[Block]:
    """Takes from `printed` the games of the section's own entries."""
    match section:
        case sections.Starts() if section.starts:
            yield starts.starts_table(islice(printed, len(section.starts)))
        case sections.Changes() if section.changes:
            yield starts.changes_table(game for (game,) in islice(printed, len(section.changes)))
        case sections.Finishes():
            for (game,) in islice(printed, len(section.finishes)):
                yield finishes.finish_block(game, with_plot=section.plot)
        case sections.Corrections():
            yield from (finishes.erratum(g) for (g,) in islice(printed, len(section.corrections)))
