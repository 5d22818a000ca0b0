"""Checking a list's settings, and choosing its games."""

from collections.abc import Iterator

from zinepress.model.names import fold
from zinepress.model.problems import Problem, error, suggest
from zinepress.model.rating_lists import RatingList
from zinepress.model.registry import CATEGORIES
from zinepress.rating.systems import SYSTEMS
from zinepress.register.catalogue import Catalogue
from zinepress.register.games import Game

_LETTERS = {fold(name): letter for letter, name in CATEGORIES.items()}


def settings_problems(settings: RatingList, catalogue: Catalogue) -> Iterator[Problem]:
    place, games = settings.place, settings.games
    if settings.system not in SYSTEMS:
        message = f"There is no system {settings.system}. {suggest(settings.system, SYSTEMS)}"
        yield error("unknown-system", place.at("system"), message)
    else:
        for key in place.keys:
            owners = [name for name, each in SYSTEMS.items() if key in each.own_settings]
            if owners and settings.system not in owners:
                message = f"{key} is a setting of {', '.join(owners)} only. Take it out."
                yield error("unknown-key", place.at(key), message)
    for names, at in (
        (games.variants, games.place.at("variants")),
        (settings.variant_weights, place.at("variant_weights")),
    ):
        for name in names:
            if not catalogue.named(name):
                message = f"The catalogue has no variant {name}. " + catalogue.suggestion(name)
                yield error("unknown-designator", at, message)
    for name in games.categories:
        if not _category(name):
            message = f"There is no category {name}. {suggest(name, CATEGORIES.values())}"
            yield error("bad-value", games.place.at("categories"), message)


def _category(name: str) -> str:
    """Returns the letters that a category's designators start with."""
    return name if len(name) <= 2 and name[:1] in CATEGORIES else _LETTERS.get(fold(name), "")


class GameFilter:
    def __init__(self, settings: RatingList, catalogue: Catalogue) -> None:
        self._choice = choice = settings.games
        self._variants = {v.designator for name in choice.variants for v in catalogue.named(name)}
        self._categories = tuple(map(_category, choice.categories))

    def covers(self, game: Game) -> bool:
        choice, variants, categories = self._choice, self._variants, self._categories
        designator = game.variant.designator or (game.number.designator if game.number else "")
        return (
            game.ending is not None
            and not game.void
            and (
                not variants or not variants.isdisjoint((designator, designator.partition("-")[0]))
            )
            and (not categories or designator.startswith(categories))
            and choice.gunboat in (None, game.gunboat)
            and (choice.years is None or game.ending.year in choice.years)
        )
