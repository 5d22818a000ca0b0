"""The names that may be one person's, and those that the editor has settled."""

from collections import defaultdict
from typing import NamedTuple

from zinepress.actions.editing.secret_players import SecretPlayers
from zinepress.actions.paging import Page, page_of
from zinepress.actions.workspace import Workspace
from zinepress.model.names import by_surname
from zinepress.model.problems import Problem
from zinepress.register.games import Game
from zinepress.register.near_names import near_pairs

_PAIRS_TO_A_PAGE = 20


class NearName(NamedTuple):
    name: str
    games: list[Game]


class NearPair(NamedTuple):
    earlier: NearName
    later: NearName
    shared: list[Game]
    """The games that both are in, which suggests two people."""
    warning: Problem
    """It stands where the later name is first met."""


def near_names(workspace: Workspace, page: int = 1, *, private: bool = False) -> Page[NearPair]:
    """Returns the pairs of near names that have been neither settled nor waived.

    Those that would give away a secret player are left out, unless `private`.
    """
    project = workspace.read()
    people, secrets = project.replayed.people, SecretPlayers(project)
    warnings = {p.subject: p for p in project.problems if p.code == "near-name"}
    games: dict[str, list[Game]] = defaultdict(list)
    for game in project.view.register.games():
        for name in {game.gm, *game.players}:
            games[name].append(game)
    pairs = []
    for person, others in near_pairs(people):
        warning = warnings.get(person)
        if warning is None or (not private and secrets.gives_away(warning)):
            continue
        later, his_keys = NearName(person, games[person]), {game.key for game in games[person]}
        for other in others:
            shared = [game for game in games[other] if game.key in his_keys]
            pairs.append(NearPair(NearName(other, games[other]), later, shared, warning))
    return page_of(pairs, page, _PAIRS_TO_A_PAGE)


class SettledPair(NamedTuple):
    """A person, and a name that is either his too or somebody else's."""

    name: str
    other: str
    same: bool


def settled_names(workspace: Workspace, page: int = 1) -> Page[SettledPair]:
    listed = workspace.read().replayed.people.listed
    pairs = []
    for name in sorted(listed, key=by_surname):
        pairs += [SettledPair(name, alias, True) for alias in listed[name].aliases]
        pairs += [SettledPair(name, other, False) for other in listed[name].distinct_from]
    return page_of(pairs, page)
