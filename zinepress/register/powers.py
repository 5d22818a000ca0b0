"""Which power a typed name means."""

import re
from functools import lru_cache

from zinepress.model.names import fold
from zinepress.model.phrases import AsTyped, FileName, Phrase
from zinepress.model.problems import suggest
from zinepress.model.registry import VARIANTS_FILE, Variant

_BETWEEN_POWERS = re.compile(r" ?[+/&] ?")


class UnknownPower(ValueError):
    """A name fits none of a game's powers."""


def power_in(variant: Variant, text: str, beside: tuple[str, ...] = ()) -> str:
    """Returns the variant's power that a text means, by any of its names. See `find_power`."""
    if variant.other_names:
        beside = tuple(own_name(variant, other) for other in beside)
    try:
        return find_power(own_name(variant, text), variant.powers, beside)
    except UnknownPower as fault:
        if not variant.designator:
            raise
        raise UnknownPower(
            Phrase(
                "{} If it is another name for a power, say so once, under {} in {}: {other_names}{}"
            ).format(
                fault,
                variant.designator,
                FileName(VARIANTS_FILE),
                AsTyped(f" {{THE POWER: {text}}}", "."),
            )
        ) from None


def _listed(powers: str) -> AsTyped:
    return AsTyped(f"Put several in brackets: [{powers}]", "Give each by itself.")


def own_name(variant: Variant, text: str) -> str:
    """Returns a text with each of the variant's other names for a power changed to its own."""
    if not variant.other_names:
        return text
    whole = _own_name(variant, text)
    pieces = _BETWEEN_POWERS.split(text)
    named = [_own_name(variant, piece) for piece in pieces]
    return whole if whole != text or named == pieces else "+".join(named)


def _own_name(variant: Variant, text: str) -> str:
    """Returns the power that goes by another name, or else the text as it is.

    A whole other name comes before the start of a power's own, and that before its start.
    """
    meanings = {name: power for power, names in variant.other_names.items() for name in names}
    fitting = _fitting(text, tuple(meanings))
    is_whole = any(fold(name) == fold(text) for name in fitting)
    if not is_whole and (not variant.powers or _fitting(text, variant.powers)):
        return text
    powers = {meanings[name] for name in fitting}
    return powers.pop() if len(powers) == 1 else text


@lru_cache(maxsize=4096)
def find_power(text: str, powers: tuple[str, ...], beside: tuple[str, ...] = ()) -> str:
    """Returns the power that has this name or alone starts so; `Aus+Spa` is a seat of two.

    With no powers to choose from, the text is its own answer. `beside` is what was typed for the
    game's other positions, whose powers a remedy must not offer again.
    """
    if not powers:
        return text
    fitting = _fitting(text, powers)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise ValueError(f"{text} may be {' or '.join(fitting)}. Write more of the name.")
    pieces = _BETWEEN_POWERS.split(text)
    if len(pieces) > 1:
        return "+".join(sorted({find_power(piece, powers) for piece in pieces}, key=powers.index))
    if "," in text:
        raise ValueError(Phrase("{} reads as one power. {}").format(text, _listed(text)))
    taken = (power for other in beside for power in _fitting(other, powers))
    raise UnknownPower(f"{text} is not one of this game's powers. {suggest(text, powers, taken)}")


@lru_cache(maxsize=4096)
def find_seat(text: str, seats: tuple[str, ...]) -> str:
    if text in seats or not seats:
        return text
    seat_of = {power: seat for seat in seats for power in _BETWEEN_POWERS.split(seat)}
    power = find_power(text, tuple(seat_of))
    named = list(dict.fromkeys(seat_of[one] for one in _BETWEEN_POWERS.split(power)))
    if len(named) > 1:
        raise ValueError(
            Phrase("{} is not one position. {}").format(text, _listed(", ".join(named)))
        )
    return named[0]


def _fitting(text: str, powers: tuple[str, ...]) -> list[str]:
    wanted = fold(text)
    exact = [power for power in powers if fold(power) == wanted]
    return exact or [power for power in powers if wanted and fold(power).startswith(wanted)]
