"""Which games are gunboat, and so whose players are secret."""

import re
from collections.abc import Callable, Collection

from msgspec.structs import replace

from zinepress.model.entries import Correction, Entry, Finish, Start
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Problem, warning
from zinepress.model.registry import Variant
from zinepress.register.games import Game

ReleasedAsGunboat = Callable[[Issue], Collection[str]]
"""Gives the ids of the games that an issue's stored edition calls gunboat."""

_GUNBOAT = re.compile(
    r"(?P<denied>\b(?:not|non|no longer|isn['’]t)[\s-]*(?:an? )?)?"
    r"(?:gun[\s-]?boat|\banonym(?:ous|ity)\b(?! press))",
    re.IGNORECASE,
)


def says_gunboat(*texts: str | None) -> bool:
    return any(not found["denied"] for text in texts if text for found in _GUNBOAT.finditer(text))


class Secrecy:
    """Follows the replay. Anything can make a game secret, and only an erratum takes that back."""

    def __init__(self, released_as_gunboat: ReleasedAsGunboat, problems: list[Problem]) -> None:
        self._released_as_gunboat, self._problems = released_as_gunboat, problems
        self._denied: set[str] = set()
        """The keys of the games that have been given `gunboat: false`."""

    def begin_issue(self, issue: Issue) -> None:
        self._released = self._released_as_gunboat(issue)
        earlier = (replace(issue, released=edition) for edition in issue.reopened)
        self._reopened = {game for one in earlier for game in self._released_as_gunboat(one)}
        headed = (section for section in issue.sections if says_gunboat(section.title))
        self._headed = {id(entry) for section in headed for entry in section.entries()}

    def applied(self, game: Game, entry: Entry, variant: Variant, named: list[Variant]) -> Game:
        """Returns the game as an entry leaves it. `named` is what its `variant:` stands for."""
        has_result = game.has_result or (isinstance(entry, Finish) and entry.result is not None)
        if entry.gunboat is False:
            self._denied.add(game.key)
        is_in_doubt = not (has_result or game.key in self._denied)
        first = entry.number.first.id if isinstance(entry, Start) and entry.number else game.id
        is_said = (
            (variant is not game.variant and variant.gunboat)
            or any(one.gunboat for one in named)
            or says_gunboat(entry.variant)
            or (is_in_doubt and first in self._released)
        )
        is_erratum = isinstance(entry, Correction)
        # With no secret left to keep, an erratum that takes away the variant takes its word too.
        is_dropped = is_erratum and has_result and variant != game.variant and game.variant.gunboat
        gunboat = is_said or (game.gunboat and not is_dropped)
        if entry.gunboat is not None:
            gunboat = entry.gunboat
        if is_erratum and entry.gunboat is False:
            return game._replace(gunboat=False, hides_players=False)
        hides = game.hides_players or is_said or gunboat
        if hides and entry.gunboat is False and not has_result:
            message = Phrase(
                "Its variant or an earlier entry says that this game is gunboat, so its players "
                "are still withheld. To name them, {} in a correction."
            ).format(do("set", "gunboat", "false"))
            self._problems.append(warning("maybe-gunboat", entry.place.at("gunboat"), message))
        elif is_in_doubt and not hides and (first in self._reopened or self._is_hinted(entry)):
            hides = True
            hint = (
                "It was once released as"
                if first in self._reopened
                else "Its nickname, note or heading says"
            )
            message = Phrase(
                "{} gunboat, so this game's players are withheld. If it is one, {}; if not, {}."
            ).format(hint, do("set", "gunboat", "true"), do("set", "gunboat", "false"))
            self._problems.append(warning("maybe-gunboat", entry.place, message))
        return game._replace(gunboat=gunboat, hides_players=hides)

    def _is_hinted(self, entry: Entry) -> bool:
        nicknames = entry.nicknames if isinstance(entry, Start) else ()
        return id(entry) in self._headed or says_gunboat(entry.nickname, entry.note, *nicknames)
