"""Finding whatever a few typed words may mean."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from zinepress.model.names import fold, unaccented
from zinepress.model.numbers import MillerNumber
from zinepress.model.registry import OldDesignator, Variant
from zinepress.register.games import Game
from zinepress.register.replay import Replayed


class Found(NamedTuple):
    games: list[Game]
    variants: list[Variant]
    old_designators: list[OldDesignator]
    people: list[str]


def games_called(text: str, games: Iterable[Game]) -> list[Game]:
    with suppress(ValueError):
        text = MillerNumber.parse(text).id
    wanted = fold(text)
    return [
        game
        for game in games
        if wanted in map(fold, (game.id, game.key, game.label, game.nickname))
        or (game.ending and text == game.ending.position)
    ]


def _designed_by(names: Iterable[str], variants: Iterable[Variant]) -> list[Variant]:
    words = "|".join(re.escape(unaccented(fold(name))) for name in names)
    whole_name = re.compile(rf"(?<!\w)(?:{words})(?!\w)")
    return [v for v in variants if whole_name.search(unaccented(fold(v.designer)))]


def look_up(text: str, replayed: Replayed) -> Found:
    games, catalogue, people = replayed.register.games(), replayed.catalogue, replayed.people
    codes = [text.lower()]
    with suppress(ValueError):
        codes.append(MillerNumber.parse(text).designator)
    old = [catalogue.recat[code] for code in codes if code in catalogue.recat]
    designators = [*codes, *(new for row in old for new in row.new)]
    variants = [v for name in dict.fromkeys([text, *designators]) for v in catalogue.named(name)]
    person = people.find(text) if people.find(text) in people.names() else None
    exact = Found(
        games_called(text, games), list(dict.fromkeys(variants)), old, [person] if person else []
    )
    wanted = unaccented(fold(text))

    def holds(*names: str) -> bool:
        return any(wanted in unaccented(fold(name)) for name in names)

    if person:
        designed = _designed_by(people.spellings(person), catalogue.variants.values())
        exact = exact._replace(variants=list(dict.fromkeys([*exact.variants, *designed])))
    if any(exact):
        return exact

    return Found(
        [game for game in games if holds(game.nickname)],
        [
            v
            for v in catalogue.variants.values()
            if holds(v.name, v.designer) or v.designator.startswith(wanted)
        ],
        [row for row in catalogue.recat.values() if holds(row.name, *row.covers)],
        [name for name in people.names() if holds(*people.spellings(name))],
    )
