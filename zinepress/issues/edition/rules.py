"""A rating list's rules in words, and links to them from its workings."""

import re
from collections.abc import Iterator
from functools import lru_cache

from zinepress.issues.edition.blocks import Link, Phrase, joined
from zinepress.issues.edition.words import counted, listed
from zinepress.model.rating_lists import FOR_EVER, GameChoice
from zinepress.model.registry import CATEGORIES
from zinepress.rating.standings import Standings
from zinepress.register.catalogue import Catalogue

# As in "Rule a", "rules c and d", or the "(a, b)" that closes a reason.
_CITATION = re.compile(r"([Rr]ules? [a-z]\b(?: and [a-z]\b)?|\([a-z](?:, [a-z])*\)$)")
_LETTER = re.compile(r"\b([a-z])\b")


@lru_cache(maxsize=4096)
def citing(text: str, list_name: str) -> Phrase:
    pieces: list[str | Link] = []
    for n, part in enumerate(_CITATION.split(text)):
        words = _LETTER.split(part) if n % 2 else [part]
        pieces += (Link(w, rule=f"{list_name}/{w}") if m % 2 else w for m, w in enumerate(words))
    return joined(pieces)


def list_rules(standings: Standings, catalogue: Catalogue) -> dict[str, str]:
    """Returns the rules that come from a list's settings, each under a word for its subject."""
    computed_list = standings.computed_list
    rules = {
        "Games": " ".join(_games(computed_list.settings.games, catalogue)),
        "Order": "Players stand in order of rating, then of wins, games started and surname. "
        "Equal ratings share a rank.",
    }
    if computed_list.carried:
        rules["Carried"] = (
            "A player goes on from his figures in the printed list that this one continues. The "
            "games that it had counted are not counted again."
        )
    years = computed_list.system.years_active
    if years:
        rules["Active"] = (
            f"A player is ranked while he has a result printed in the last {counted(years, 'year')}"
            ", counting that of the latest issue."
        )
    if computed_list.settings.min_games > 1:
        rules["Least"] = f"It takes {computed_list.settings.min_games} results to be ranked."
    if standings.boards:
        sizes = listed([f"{board.name} ({board.size})" for board in standings.boards])
        rules["Boards"] = f"The ranked players take these seats in order: {sizes}."
    return rules


def _games(choice: GameChoice, catalogue: Catalogue) -> Iterator[str]:
    kind = {None: "", True: "gunboat ", False: "regular (not gunboat) "}[choice.gunboat]
    names = [variant.name for name in choice.variants for variant in catalogue.named(name)]
    of = f" of {listed(list(dict.fromkeys(names)))}" if names else ""
    yield f"The list covers every finished {kind}game{of}."
    if choice.categories:
        categories = [CATEGORIES.get(name, name) for name in choice.categories]
        yield f"It keeps to these categories: {listed(categories)}."
    if choice.years:
        yield f"It keeps to the finishes printed {_years(choice.years)}."
    yield "A game that was abandoned, or whose report lacks what the rules need, is not rated."


def _years(years: range) -> str:
    first, last = years[0], years[-1]
    if first == last:
        return f"in {first}"
    if last >= FOR_EVER:
        return f"in {first} or later"
    return f"from {first} to {last}" if first else f"in {last} or earlier"
