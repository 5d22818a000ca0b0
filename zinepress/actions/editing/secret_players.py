"""Where a desk names the players of secret games, so that no screen shows them unasked.

The custodian may be playing in one himself.
"""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from zinepress.actions.editing.edited_file import EditedFile
from zinepress.actions.workspace import Workspace
from zinepress.files.form_values import path_to_line
from zinepress.model.fields import KeyPath
from zinepress.model.problems import SECRET_PLAYER, Place, Problem, Refusal
from zinepress.project.project import Project
from zinepress.register.games import Game

_OF_AN_ENTRY = 4
"""The length of an entry's path: sections, a number, the kind, a number."""


class SecretPlayers:
    """The entries about a desk's secret games, and the names that only those have."""

    def __init__(self, project: Project) -> None:
        self._project, self._view = project, project.view

    def entries_in(self, file: str) -> dict[int, Sequence[Game]]:
        """Returns, by the line that begins each section and entry, its secret games if any."""
        found: dict[int, Sequence[Game]] = {}
        project = self._project
        for issue, games in zip(project.desk.issues, project.replayed.register.issues, strict=True):
            if self._view.secret and issue.ref.manifest == file:
                found = {section.place.line: () for section in issue.sections}
                for entry, printed in zip(issue.entries(), games.printed, strict=True):
                    secret = (game for game in printed if game.key in self._view.secret)
                    found[entry.place.line] = [game for game in secret if game.players]
        return found

    def leaks_in(self, file: str) -> dict[int, list[Game]]:
        """Returns, by line, the secret games beside which a file's prose names a player."""
        found: dict[int, list[Game]] = {}
        for problem in self._project.problems_and_leaks if self._view.secret else ():
            if problem.code == SECRET_PLAYER and problem.file == file:
                found.setdefault(problem.line, []).append(self._view.secrets.games[problem.subject])
        return found

    def games_at(self, place: Place) -> Sequence[Game]:
        entries = self.entries_in(place.file)
        lines = sorted(entries)
        begun = bisect_right(lines, place.line)
        return entries[lines[begun - 1]] if begun else ()

    def withheld(self, text: str, place: Place) -> str:
        """Returns words about a line, less the players of any secret game that it speaks of."""
        for game in self.games_at(place):
            text = self._view.secrets.mask(game.key, gm=True)(text)
        return text

    def gives_away(self, problem: Problem) -> bool:
        """Returns whether a problem ties a name to a secret game."""
        if problem.code == SECRET_PLAYER:
            return True
        is_of_names = problem.code == "near-name" and bool(self.names)
        if is_of_names and self._view.names_mask(self.names).found(problem.full_text):
            return True
        place = Place(problem.file, problem.line)
        return self.withheld(problem.full_text, place) != problem.full_text

    @cached_property
    def names(self) -> set[str]:
        """The people whom the desk knows from secret games alone."""
        replayed, secret = self._project.replayed, self._view.secret
        if not secret:
            return set()
        printed = (g for issue in replayed.register.issues for gs in issue.printed for g in gs)
        names = {name for game in printed if game.key in secret for name in game.players}
        for game in replayed.register.games():
            names -= {game.gm} if game.key in secret else {game.gm, *game.players}
        return names - replayed.people.listed.keys()


def secret_players(workspace: Workspace) -> SecretPlayers:
    return SecretPlayers(workspace.read())


def secret_games_in(workspace: Workspace, file: str, path: KeyPath | None = None) -> list[str]:
    """Returns the labels of the secret games whose players a file names, or the form at a path."""
    secrets = secret_players(workspace)
    entries = {n: games for n, games in secrets.entries_in(file).items() if games}
    leaks = secrets.leaks_in(file)
    if (entries or leaks) and path is not None:
        with suppress(Refusal):
            root = EditedFile(workspace, file).root
            # Entries that share a line are not told apart.
            at = {line: path_to_line(root, line)[:_OF_AN_ENTRY] for line in entries}
            is_entry = len(path) >= _OF_AN_ENTRY
            entries = {n: g for n, g in entries.items() if is_entry and path[: len(at[n])] == at[n]}
            own = {n: path_to_line(root, n) for n in leaks}
            leaks = {n: g for n, g in leaks.items() if _has_field(path, own[n])}
    named = (*entries.values(), *leaks.values())
    return list(dict.fromkeys(game.label for games in named for game in games))


def _has_field(form: KeyPath, field: KeyPath) -> bool:
    return field[: len(form)] == form if form else field[:1] != ("sections",)
