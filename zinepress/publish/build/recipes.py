"""Recipes: digests of the very values that a file is made from."""

from functools import cached_property, partial
from inspect import isroutine
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import astuple

from zinepress.desk.folder import digest
from zinepress.model.problems import NOWHERE, REAL_NAME, SECRET_PLAYER, Place
from zinepress.project.project import Project
from zinepress.publish.pdfs.copies import Piece
from zinepress.publish.reads import fingerprint
from zinepress.register.games import Game

if TYPE_CHECKING:
    from zinepress.publish.archive.register_pages import RegisterPages


class Recipes:
    def __init__(self, project: Project, posted: Project) -> None:
        """`posted` is the project with only the issues that the archive has."""
        self._project, self._posted = project, posted
        self._of_all = fingerprint(templates_recipe(project), project.desk.renamed)

    def of(self, *given: object) -> str:
        return fingerprint(self._of_all, given)

    def of_register_batch(self, pages: "RegisterPages", batch: str) -> str:
        if batch in pages.games:
            return self.of(list(map(_placeless, pages.games[batch])))
        issues = list(pages.contents.issues.values())
        return self.of(batch, self._replayed, pages.contents.site, issues, pages.posted)

    @cached_property
    def _replayed(self) -> str:
        return _replay_recipe(self._posted)

    @cached_property
    def gate(self) -> str:
        """While this is the same, what has passed the gate would pass again."""
        project, desk = self._project, self._project.desk
        if not project.gate:
            return ""
        replayed = self._replayed if project is self._posted else _replay_recipe(project)
        is_waived = any(waiver.code in (REAL_NAME, SECRET_PLAYER) for waiver in desk.waivers)
        if not (is_waived or desk.settings.publish_anyway):
            return fingerprint(replayed, list(desk.zines))
        # What a waiver lets through depends on the words that it stands beside.
        editions = [digest(issue.released or b"") for issue in desk.issues]
        return _digest_of(replayed, desk.texts, editions, sorted(desk.files))


def _replay_recipe(project: Project) -> str:
    """Returns a digest of what the public view and the rating lists are worked out from."""
    register, people = project.replayed.register, project.replayed.people
    issues = [
        issue._replace(
            printed=tuple(tuple(map(_placeless, games)) for games in issue.printed),
            changed={key: game and _placeless(game) for key, game in issue.changed.items()},
        )
        for issue in register.issues
    ]
    lists = [
        (one.settings, *map(_ordered, one.carried or ())) for one in project.computed_lists.values()
    ]
    names = list(people.first_met), people.names()
    games = register._replace(issues=tuple(issues)), sorted(project.view.secret)
    return fingerprint(games, names, _digest_of(project.desk.registry, lists))


def _ordered(value: object) -> object:
    return sorted(value) if isinstance(value, frozenset) else value


def _placeless(game: Game) -> Game:
    """A new line of prose moves every finish that is below it."""
    if not game.ending:
        return game
    seats = tuple([seat._replace(place=NOWHERE) for seat in game.seats])
    return game._replace(ending=game.ending._replace(place=NOWHERE, seats=seats))


def templates_recipe(project: Project) -> str:
    return _digest_of([(name, digest(data)) for name, data in project.desk.templates.items()])


def recipe_of_call(call: partial[bytes]) -> str:
    """Returns a digest of a plain function's name and arguments, which are all that it can draw."""
    return _digest_of(_without_places((call.func, *call.args, *call.keywords.items())))


def _without_places(value: object) -> object:
    """Returns what was typed without where, for a new line of prose moves all that is below it."""
    if isinstance(value, Piece):
        value = value._replace(pdf=b"")  # Its recipe says what it shows.
    if isinstance(value, tuple | list):
        return [_without_places(item) for item in value]
    if isroutine(value):
        return value.__qualname__
    if isinstance(value, Place):
        return None
    if isinstance(value, Struct):
        return type(value).__name__, _without_places(astuple(value))
    return value


def _digest_of(*values: object) -> str:
    return digest(ascii(values).encode())
