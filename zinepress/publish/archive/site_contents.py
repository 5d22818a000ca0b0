"""All that the archive holds, sorted once under the heads that its pages ask by."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from zinepress.issues.edition.blocks import Block
from zinepress.issues.edition.explanations import HELD, explain_game
from zinepress.issues.edition.words import short_name
from zinepress.model.desk import Site
from zinepress.model.names import by_surname, fold
from zinepress.model.registry import OldDesignator, Variant
from zinepress.model.sections import UNPLACED, IssueRef
from zinepress.publish.archive import addresses
from zinepress.publish.archive.bylines import Headed, names_in
from zinepress.publish.archive.published import PrintedRating, Published
from zinepress.rating.careers import Career, Scored
from zinepress.rating.computed_list import ComputedList
from zinepress.rating.list_rows import Standing
from zinepress.rating.standings import Standings, boards_of
from zinepress.rating.system import Scoring
from zinepress.register.games import Game, Register
from zinepress.register.public import PublicView

T = TypeVar("T")

FROM_DRAFTS = "Some of this comes from an issue that is not yet released, and may change."


class Rated(NamedTuple):
    standings: Standings
    row: Standing
    careers: list[tuple[IssueRef, Career]]
    """As it stood after each issue that touched it."""


class Participant(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    played: list[Game]
    ran: list[Game]
    ratings: list[Rated]
    printed: list[PrintedRating]
    """His rows in the lists that issues have printed, oldest first."""
    articles: list[Headed]
    letters: list[Headed]
    """The columns that have a letter of his."""


class SiteContents:
    """The issues, games, people, variants and lists that the archive's pages show.

    It is built from the public view alone, so that no page can tell what that has dropped.
    """

    def __init__(
        self,
        site: Site,
        issues: Sequence[Published],
        view: PublicView,
        computed_lists: Mapping[str, ComputedList],
    ) -> None:
        self.view = view
        self.site = Site(
            title=view.mask(site.title),
            description=view.mask(site.description),
            url=site.url,
            id=site.id,
        )
        self.issues = {issue.edition.ref: issue for issue in issues}
        self.pdf_sizes: dict[IssueRef, int] = {}
        """In bytes, or 0 for no PDF. They come late, and the register's pages never have them."""
        self.drafts = {ref for ref, issue in self.issues.items() if issue.is_draft}
        self.runs: dict[str, list[Published]] = defaultdict(list)
        for ref, issue in self.issues.items():
            self.runs[ref.zine].append(issue)
        self.neighbours: dict[IssueRef, tuple[IssueRef | None, IssueRef | None]] = {}
        for run in self.runs.values():
            refs = [issue.edition.ref for issue in run]
            self.neighbours.update(zip(refs, _either_side(refs), strict=True))
        self.zine_titles = {name: run[-1].edition.zine_title for name, run in self.runs.items()}
        if UNPLACED in self.runs:
            self.zine_titles[UNPLACED] = "Games from a history"
        self.readable = [issue for issue in issues if not issue.is_games_only]
        """The issues that can be read as they were published, oldest first."""
        self.games = view.register.games()
        named = [(game.id, short_name(game)) for game in self.games]
        self.beside = dict(zip((game.key for game in self.games), _either_side(named), strict=True))
        """By key, the id and name of the game before and of the game after."""
        self.lists = {
            name: Standings(_masked(computed_lists[name], view)) for name in sorted(computed_lists)
        }
        self._names: dict[str, str] = {}
        """By its folded form, each name that only printed lists or bylines have."""
        self.sections = [one for i in issues if not i.is_unplaced for one in i.sections]
        self.articles = [section for section in self.sections if section.is_article]
        self.people, self.players = self._people()
        """The players are the people less those who only wrote."""
        self._sort_games()
        self.old_designators: dict[str, list[OldDesignator]] = defaultdict(list)
        for row in view.catalogue.recat.values():
            for designator in row.new:
                self.old_designators[designator].append(row)
        self._in_scans: dict[str, dict[IssueRef, set[int]]] = defaultdict(dict)
        """By a game's id, the pages of each scan that have its number."""
        for ref, issue in self.issues.items():
            for number in issue.scan_numbers.keys() & self._ids.keys():
                pages = self._in_scans[self._ids[number]].setdefault(ref, set())
                pages.update(issue.scan_numbers[number])
        self._addresses: dict[tuple[str, str], str | None] = {}
        self.news = self._news()
        self.former_nicknames = _former_nicknames(view.register, self.games)
        self.later_corrections = _later_corrections(self.games)

    def _sort_games(self) -> None:
        self.years: dict[int | None, list[Game]] = defaultdict(list)
        self.variants: dict[str, tuple[Variant, list[Game]]] = {
            addresses.variant(variant): (variant, []) for variant in self.view.variants.values()
        }
        self._ids: dict[str, str] = {}
        for game in self.games:
            self._ids[game.key] = self._ids[game.id] = game.id
            self.years[game.start_year].append(game)
            if game.variant.name:
                address = addresses.variant(game.variant)
                self.variants.setdefault(address, (game.variant, []))[1].append(game)

    def _people(self) -> tuple[dict[str, Participant], dict[str, Participant]]:
        """Only those with a game, rating or article. Others might be secret gunboat players."""
        played: dict[str, list[Game]] = defaultdict(list)
        ran: dict[str, list[Game]] = defaultdict(list)
        for game in self.games:
            for name in game.players:
                played[name].append(game)
            if game.gm:
                ran[game.gm].append(game)
        printed = self._printed()
        articles, letters = self._signed(lambda s: [s.by]), self._signed(lambda s: s.letters_from)
        aliases = self.view.register.aliases
        carried = (name for each in self.lists.values() for name in each.computed_list.opening)
        players = {*played, *ran, *carried, *printed}
        people = {
            name: Participant(
                name,
                aliases.get(name, ()),
                played[name],
                ran[name],
                [],
                printed[name],
                articles[name],
                letters[name],
            )
            for name in sorted({*players, *articles}, key=by_surname)
        }
        for standings in self.lists.values():
            careers = _careers(standings.computed_list)
            for row in standings.players:
                people[row.name].ratings.append(Rated(standings, row, careers[row.name]))
        return people, {name: person for name, person in people.items() if name in players}

    def _printed(self) -> dict[str, list[PrintedRating]]:
        printed: dict[str, list[PrintedRating]] = defaultdict(list)
        name_of = cache(self._name)
        for issue in self.issues.values():
            for row in issue.ratings:
                printed[name_of(row.name)].append(row)
        return printed

    def _signed(self, bylines: Callable[[Headed], Iterable[str]]) -> dict[str, list[Headed]]:
        signed: dict[str, list[Headed]] = defaultdict(list)
        for section in self.sections:
            names = (name for by in bylines(section) if by for name in names_in(by, self.view))
            for name in dict.fromkeys(map(self._name, names)):
                signed[name].append(section)
        return signed

    def _name(self, spelling: str) -> str:
        """Returns a name as the register publishes it or, failing that, as it was first printed."""
        return self.view.name(spelling) or self._names.setdefault(fold(spelling), spelling)

    def _news(self) -> dict[str, list[Game]]:
        """By key, a game as each change and correction left it."""
        news: dict[str, list[Game]] = defaultdict(list)
        for game in self.view.news():
            news[game.key].append(game)
        return news

    def address(self, game: str, player: str) -> str | None:
        """Returns the address of a link's game or player, if the archive has a page for it.

        A released issue may call either by a name that has since been bettered.
        """
        if (game, player) not in self._addresses:
            self._addresses[game, player] = self._address(game, player)
        return self._addresses[game, player]

    def _address(self, game: str, player: str) -> str | None:
        if game:
            return addresses.game(self._ids[game]) if game in self._ids else None
        name = player if player in self.people else self._name(player)
        return addresses.player(name) if name in self.people else None

    def cited(self, ref: IssueRef) -> tuple[str, bool]:
        """Returns an issue's name, and whether it is a draft."""
        return self.issues[ref].name, ref in self.drafts

    def in_scans(self, game_id: str) -> list[tuple[IssueRef, str, list[int]]]:
        """Returns each scan that has a game's number, with its date and those pages."""
        found = self._in_scans.get(game_id, {}).items()
        return [(ref, self.issues[ref].edition.date, sorted(pages)) for ref, pages in found]

    def points(self, key: str) -> list[tuple[str, str, list[Block]]]:
        """Returns the name and title of each list that covers a game, with what it gives for it."""
        points = []
        for name, standings in self.lists.items():
            computed_list = standings.computed_list
            scored = computed_list.games.get(key)
            if key in computed_list.held:
                scored = Scored(computed_list.held[key], Scoring(unrated=HELD))
            if scored:
                explained: list[Block] = list(explain_game(scored, computed_list.system))
                points.append((name, computed_list.title, explained))
        return points

    def draft_notice(self, games: Iterable[Game], issues: Iterable[IssueRef] = ()) -> str:
        """Returns the notice for a page if a draft is among its issues or mentions its games."""
        mentioning = (mention.issue for game in games for mention in game.mentions)
        return "" if self.drafts.isdisjoint(chain(mentioning, issues)) else FROM_DRAFTS


def _either_side(row: Sequence[T]) -> Iterator[tuple[T | None, T | None]]:
    return zip([None, *row][:-1], [*row, None][1:], strict=True)


def _former_nicknames(register: Register, games: list[Game]) -> dict[str, list[str]]:
    """Returns, by key, the nicknames that a game was printed under and no longer has."""
    ever: dict[str, dict[str, str]] = defaultdict(dict)
    for issue in register.issues:
        for game in chain.from_iterable(issue.printed):
            if game.nickname:
                ever[game.id][fold(game.nickname)] = game.nickname
    former = {}
    for game in games:
        nicknames = ever[game.key] | ever[game.id]
        nicknames.pop(fold(game.nickname), None)
        former[game.key] = list(nicknames.values())
    return former


def _later_corrections(games: list[Game]) -> dict[IssueRef, list[tuple[Game, IssueRef]]]:
    """Returns each issue's games that a later one corrected, each with that later issue."""
    later: dict[IssueRef, list[tuple[Game, IssueRef]]] = defaultdict(list)
    for game in games:
        pairs = (
            (earlier.issue, mention.issue)
            for n, mention in enumerate(game.mentions)
            if mention.kind == "correction"
            for earlier in game.mentions[:n]
            if earlier.issue != mention.issue
        )
        for printed_in, corrected_in in dict.fromkeys(pairs):
            later[printed_in].append((game, corrected_in))
    return later


def _masked(computed_list: ComputedList, view: PublicView) -> ComputedList:
    """Its games come from the public view, but its title and boards are as they were typed."""
    public = copy(computed_list)
    boards = (
        replace(board, name=view.mask(board.name)) for board in boards_of(computed_list.settings)
    )
    public.settings = replace(computed_list.settings, boards=tuple(boards))
    public.title = view.mask(computed_list.title)
    return public


def _careers(computed_list: ComputedList) -> dict[str, list[tuple[IssueRef, Career]]]:
    careers: dict[str, list[tuple[IssueRef, Career]]] = defaultdict(list)
    for step in computed_list.steps:
        for name, career in step.careers.items():
            if career:
                careers[name].append((step.ref, career))
    return careers
