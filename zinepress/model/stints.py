"""Who played a position, and when: `David Rice (dropped F1757); Gene Prosnitz`."""

import re
from typing import Literal, NamedTuple

from zinepress.model.names import SUFFIXES, fold
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import nearest
from zinepress.model.seasons import Season

Reason = Literal["dropped", "resigned", "left"]
_REASONS: dict[str, Reason] = {"dropped": "dropped", "resigned": "resigned", "left": "left"}
_WORDS = ("from", *_REASONS)
_OTHER_WORDS = ("res", "cd", "sb", "nmr", "quit", "out", "replaced", "standby", "eliminated")
_UNBRACKETED = re.compile(r"\b(dropped|resigned|(left|from) [sfw][a-z]* ?'?[0-9]+)\b")
_BRACKET = re.compile(r"\(([^()]*)\)")
_SEMICOLON = re.compile(r";(?![^();]*\))")
_NOBODY = frozenset({"unknown", "?"})


class Stint(NamedTuple):
    name: str | None
    """None where nobody knows who it was."""
    start: Season | None = None
    reason: Reason | None = None
    """None if he stayed to the end."""
    left: Season | None = None
    """The first season that he did not play."""

    @classmethod
    def parse(cls, text: str) -> "Stint":
        stint = cls(None)
        for bracket in _BRACKET.finditer(text):
            if _is_about_play(bracket[1]):
                text = text.replace(bracket[0], "\n")
                for clause in re.split("[,;]", bracket[1]):
                    stint = stint._with(clause)
        names = [piece.strip(" ,") for piece in text.split("\n") if fold(piece)]
        if len(names) > 1:
            raise ValueError(f"{names[0]} and {names[1]} run together. Put a semicolon between.")
        return stint._replace(name=parse_name("".join(names)))

    def _with(self, clause: str) -> "Stint":
        word, _, when = clause.strip().partition(" ")
        word = word.lower()
        if word == "from" and self.start is None:
            return self._replace(start=Season.parse(when))
        if word in _REASONS and self.reason is None:
            return self._replace(reason=_REASONS[word], left=Season.parse(when) if when else None)
        raise ValueError(
            f"({clause.strip()}) cannot be read. Write (dropped F1903), (resigned F1903), "
            "(left F1903) or (from F1903), and only one reason for leaving."
        )

    def __str__(self) -> str:
        text = self.name or "unknown"
        if self.start:
            text += f" (from {self.start})"
        if self.reason:
            text += f" ({self.reason} {self.left})" if self.left else f" ({self.reason})"
        return text


def _is_about_play(bracket: str) -> bool:
    """Tells `(dropped F03)`, and slips for it, from the `(Jack)` of a name."""
    word = bracket.strip().partition(" ")[0].lower()
    if word in (*_WORDS, *_OTHER_WORDS) or re.search("[0-9]{2}", bracket):
        return True
    match = nearest(word, _WORDS)
    return match is not None and match[:3] == word[:3]


def parse_name(text: str) -> str | None:
    name = " ".join(text.split())
    folded = fold(name)
    if not folded:
        raise ValueError('A player\'s name is missing. Give it, or write "unknown".')
    if folded in SUFFIXES:
        raise ValueError(
            Phrase("The comma cut {} off its name. {}.").format(
                name, AsTyped("Put the whole name in quotes", "Give the whole name")
            )
        )
    if name.count("(") != name.count(")"):
        raise ValueError(
            Phrase("A bracket in {} has no partner. Add it{}.").format(
                name, AsTyped(", or put quotes round it all")
            )
        )
    if folded in ("civil disorder", "cd"):
        raise ValueError(
            "Civil disorder is not a player. Leave it out, and mark the last player as gone, "
            "as in (dropped F1903)."
        )
    return None if folded in _NOBODY else name


def parse_stints(text: str) -> tuple[Stint, ...]:
    if "(" not in text and ";" not in text and "," not in text:
        stints: tuple[Stint, ...] = (Stint(parse_name(text)),)
    else:
        stints = tuple(Stint.parse(part) for part in _SEMICOLON.split(text) if part.strip())
    for stint in stints:
        if _UNBRACKETED.search((stint.name or "").lower()):
            raise ValueError(
                f"{stint.name} would be read as a name. Use round brackets: (dropped F1903)."
            )
        before, comma, after = (stint.name or "").rpartition(",")
        if comma and fold(after) not in SUFFIXES and " " in before.strip() and " " in after.strip():
            raise ValueError(f"{stint.name} looks like two players. Put a semicolon between them.")
    return stints
