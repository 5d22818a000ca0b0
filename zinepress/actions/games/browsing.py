"""Searching the register, a rating list and the catalogue, a page at a time."""

from collections.abc import Iterable
from typing import NamedTuple

from zinepress.actions.paging import page_of
from zinepress.actions.workspace import Workspace
from zinepress.issues.edition.blocks import Block, Row
from zinepress.issues.edition.explanations import list_rules
from zinepress.issues.edition.rating_tables import (
    ListOptions,
    computed_blocks,
    players_table,
    rows_key,
)
from zinepress.issues.edition.starts import games_table
from zinepress.model.names import holds_words
from zinepress.model.registry import CATEGORIES
from zinepress.model.sections import IssueRef
from zinepress.rating.list_rows import Standing
from zinepress.rating.standings import Standings
from zinepress.register.games import Game


class GameSearch(NamedTuple):
    words: str = ""
    """In a game's number, nickname, variant, zine, GM or players."""
    status: str = ""
    year: int | None = None
    designator: str = ""
    person: str = ""
    """The whole name of one who played or ran it."""
    page: int = 1

    def finds(self, game: Game) -> bool:
        if self.status not in ("", game.status) or self.year not in (None, game.start_year):
            return False
        if self.designator not in ("", game.variant.designator):
            return False
        if self.person and self.person not in (game.gm, *game.players):
            return False
        facts = (game.label, game.nickname, game.variant_name, game.zine, game.gm)
        return not self.words or holds_words(self.words, (*facts, *game.players))


class FoundGames:
    """The games asked for: the latest number first, and then the unnumbered."""

    def __init__(self, workspace: Workspace, asked: GameSearch) -> None:
        project = workspace.read()
        games = project.view.register.games()[::-1]
        games.sort(key=lambda game: game.number is None)
        self.years = sorted({game.start_year for game in games if game.start_year}, reverse=True)
        self.page = page_of(list(filter(asked.finds, games)), asked.page)
        self.may_be_incomplete = bool(project.errors)

    def blocks(self) -> list[Block]:
        return [games_table(self.page.items)]


def list_titles(workspace: Workspace) -> dict[str, str]:
    project = workspace.read()
    titles = {name: computed.title for name, computed in project.computed_lists.items()}
    return {name: titles.get(name, name) for name in project.desk.lists}


class FoundPlayers:
    """A list's players, ranked or not. It is refused while an error may make them wrong."""

    def __init__(
        self, workspace: Workspace, name: str, *, words: str, through: IssueRef | None, page: int
    ) -> None:
        project = workspace.read()
        project.require_sound(through)
        desk, computed = project.desk, project.computed_list(name, through)
        standings = Standings(computed, through)
        table = players_table(standings.players, standings.boards)
        self.title = computed.title
        self.page = page_of(_player_rows(standings.players, table.rows, words), page)
        table = table._replace(rows=tuple(self.page.items))
        self.players: list[Block] = [table, *rows_key(standings.players)]
        zine_titles = {name: zine.title for name, zine in desk.zines.items()}
        rest = ListOptions(show=("positions", "census"))
        self.positions_and_census = list(computed_blocks(standings, rest, zine_titles))
        self.rules = computed.system.rules() | list_rules(standings, project.view.catalogue)
        refs = (issue.ref for issue in reversed(desk.issues))
        self.issues = {r: desk.issue_title(r) for r in refs if not computed.why_not_begun(r)}
        """Those after which the list can be had."""


def _player_rows(players: list[Standing], rows: Iterable[Row], words: str) -> list[Row]:
    """Returns the rows whose names hold the words, each group of them under its heading."""
    found, heading, last_heading = [], "", ""
    for player, row in zip(players, rows, strict=True):
        if player.rank:
            heading = row.heading or heading
        else:
            heading = "Too few games to be ranked" if player.active else "Inactive"
        if holds_words(words, [player.name]):
            found.append(row._replace(heading="" if heading == last_heading else heading))
            last_heading = heading
    return found


class FoundVariants:
    def __init__(
        self, workspace: Workspace, *, words: str, category: str, copy: str, page: int
    ) -> None:
        project = workspace.read()
        variants = project.view.variants
        found = [
            one
            for one in variants.values()
            if one.designator.startswith(category) and copy in ("", one.copy)
            if holds_words(words, (one.designator, one.name, one.designer, one.source, one.note))
        ]
        letters = {designator[0] for designator in variants}
        self.page = page_of(found, page)
        self.categories = {letter: name for letter, name in CATEGORIES.items() if letter in letters}
        self.old_designator_count = len(project.view.catalogue.recat)
        self.may_be_incomplete = bool(project.errors)
