"""Small pieces of wording that several sections share."""

from collections.abc import Mapping, Sequence

from zinepress.issues.edition.blocks import Link, Phrase, joined
from zinepress.register.games import Ending, Game, Seat

NO_BREAK = "\xa0"
RESULT_WORDS = {"win": "won by", "concession": "conceded to", "draw": "drawn by"}
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def unbroken(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def player(name: str | None) -> Phrase:
    return (Link(name, player=name),) if name else "unknown"


def game_link(game: Game, text: str = "") -> Phrase:
    return (Link(text or game.label, game=game.id),)


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return f"{number}{_ORDINAL_ENDINGS.get(number % 10, 'th')}"


_MOST_NAMED = 3


def description(game: Game) -> Phrase:
    """Returns a heading such as "Stab game won by Player 1"."""
    variant = game.variant_name
    subject = variant if variant.lower().endswith("game") else f"{variant} game"
    return joined([game_link(game, subject if variant else "Game"), _known_of(game)], " ")


def short_name(game: Game) -> str:
    """Returns the number or nickname, or else a few words for a list, as in "Player 1's win"."""
    ending = game.ending
    if game.number or game.nickname or ending is None:
        return game.label
    if ending.result and ending.winners:
        return f"{_holder(ending.winners[0])}'s {'win' if ending.result.is_win else 'draw'}"
    return game.variant_name or f"a game reported in {ending.year}"


def where_printed(ending: Ending, zine_titles: Mapping[str, str]) -> str:
    """Returns where a reader finds a finish, as in "3rd finish in Arda #4"."""
    place = int(ending.position.rpartition("/")[2])
    issue = ending.issue.title(zine_titles[ending.issue.zine])
    return f"{ordinal(place)} finish in {issue}"


def _known_of(game: Game) -> str:
    ending = game.ending
    if ending and ending.result and ending.result.kind != "abandoned":
        return _victors(ending)
    state = "abandoned" if game.status == "abandoned" else ""
    if game.gm:
        return f"run by {game.gm}, and {state}" if state else f"run by {game.gm}"
    if ending and ending.ended:
        return f"{state or 'ended'} in {ending.ended.words}"
    return state or (f"in {game.zine}" if game.zine else "")


def _victors(ending: Ending) -> str:
    assert ending.result
    verb = "won" if ending.result.is_win else "drawn"
    names = [_holder(seat) for seat in ending.winners] or list(ending.result.powers)
    if len(names) > _MOST_NAMED:
        names = [names[0], f"{len(names) - 1} others"]
    return f"{verb} by {listed(names)}"


def _holder(seat: Seat) -> str:
    """Returns who held a position at the end, or its power if nobody known did."""
    name = seat.stints[-1].name
    return name if name and not seat.in_civil_disorder else seat.power
