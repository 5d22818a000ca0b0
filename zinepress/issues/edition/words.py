"""Small pieces of wording that several sections share."""

from collections.abc import Sequence

from zinepress.issues.edition.blocks import Link, Phrase
from zinepress.register.games import Game

NO_BREAK = "\xa0"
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
