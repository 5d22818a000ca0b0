"""What the desk can offer to someone who is filling in a form."""

import posixpath
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from zinepress.actions.editing.secret_players import SecretPlayers
from zinepress.actions.workspace import Workspace
from zinepress.desk.file_names import MARKDOWN_SUFFIXES
from zinepress.desk.picture_lookup import PICTURE_SUFFIXES
from zinepress.model.numbers import MillerNumber, NumberRange
from zinepress.model.registry import Variant
from zinepress.model.sections import UNPLACED
from zinepress.project.project import Project
from zinepress.register.games import Game

Words = dict[str, str]


def completions(workspace: Workspace, kinds: Iterable[str], *, file: str = "") -> dict[str, Words]:
    """Returns the desk's names of each kind. Only the players of secret games are left out.

    `file` is to hold the names, for a picture may be one that lies beside it.
    """
    project = workspace.read()
    return {kind: _KINDS[kind](project, file) for kind in kinds}


def _plain(names: Iterable[str]) -> Words:
    return dict.fromkeys(sorted(filter(None, names), key=str.casefold), "")


def _variants(project: Project, file: str) -> Words:
    """Returns each variant by its name or, where two share a name, by its designator."""
    catalogue = project.replayed.catalogue
    words = {}
    for designator, variant in catalogue.variants.items():
        if catalogue.named(variant.name) == [variant]:
            words[variant.name] = designator
        else:
            words[designator] = variant.name
    return words


def _games(games: Iterable[Game]) -> Words:
    numbered = [game for game in games if game.number]
    return {
        str(game.number): ", ".join(filter(None, (game.nickname, game.variant_name, game.gm)))
        for game in reversed(numbered)
    }


def _all_games(project: Project) -> list[Game]:
    return project.replayed.register.games()


def _files_beside(project: Project, file: str, suffixes: tuple[str, ...]) -> list[str]:
    folder = f"{posixpath.dirname(file)}/"
    beside = (other for other in project.desk.files if other.startswith(folder))
    return [other.removeprefix(folder) for other in beside if other.lower().endswith(suffixes)]


def _pictures(project: Project, file: str) -> Words:
    shared = _files_beside(project, "pictures/", PICTURE_SUFFIXES)
    return _plain([*_files_beside(project, file, PICTURE_SUFFIXES), *shared])


_KINDS: dict[str, Callable[[Project, str], Words]] = {
    "people": lambda project, _: _plain(
        {*project.replayed.people.names()} - SecretPlayers(project).names
    ),
    "variants": _variants,
    "banked-variants": lambda project, _: {
        variant.designator: variant.name
        for variant in project.desk.registry.variants
        if variant.rules
    },
    "games": lambda project, _: _games(_all_games(project)),
    "running-games": lambda project, _: _games(
        game for game in _all_games(project) if game.status == "running"
    ),
    "game-zines": lambda project, _: _plain({game.zine for game in _all_games(project)}),
    "zines": lambda project, _: {
        name: zine.title for name, zine in project.desk.zines.items() if name != UNPLACED
    },
    "issues": lambda project, _: {
        str(issue.ref): project.desk.issue_title(issue.ref) for issue in project.desk.issues[::-1]
    },
    "lists": lambda project, _: {name: one.title for name, one in project.computed_lists.items()},
    "reprints": lambda project, _: _plain(project.desk.reprints),
    "styles": lambda project, _: dict.fromkeys(project.themes.names, ""),
    "pictures": _pictures,
    "pdfs": lambda project, file: _plain(_files_beside(project, file, (".pdf",))),
    "prose-files": lambda project, file: _plain(_files_beside(project, file, MARKDOWN_SUFFIXES)),
}


class GameFacts(NamedTuple):
    """What is known of a game before its form is filled in."""

    powers: tuple[str, ...]
    first_year: int
    centres: int | None
    players: dict[str, str]
    """Who has held each power so far."""
    is_secret: bool = False


def game_facts(
    workspace: Workspace, *, number: str = "", variant: str = "", first_year: str = ""
) -> GameFacts:
    """Returns a game's board and players. What cannot be read is passed over, as unfinished."""
    project = workspace.read()
    typed = None
    with suppress(ValueError):
        typed = NumberRange.parse(number).first
    known = (game for game in _all_games(project) if typed and game.id == typed.id)
    game = next(known, Game(""))
    played = _variant(project, typed, variant) or game.variant
    held: dict[str, list[str]] = {}
    for seated in game.roster:
        if seated.power and seated.name:
            held.setdefault(seated.power, []).append(seated.name)
    powers = tuple(seat.power for seat in game.seats) or played.powers or tuple(held)
    players = {power: "; ".join(names) for power, names in held.items()}
    year = game.ending.first_year if game.ending else played.first_year
    with suppress(ValueError):
        year = int(first_year)
    return GameFacts(powers, year, played.centres, players, game.is_secret)


def _variant(project: Project, number: MillerNumber | None, named: str) -> Variant | None:
    catalogue = project.replayed.catalogue
    if number and number.designator in catalogue.variants:
        return catalogue.variants[number.designator]
    meant = catalogue.meant(named.strip())
    return meant[0] if len(meant) == 1 else None
