"""A game's Miller number and variant, as any source may type them."""

import re
from contextlib import suppress

from zinepress.importers.known import Known
from zinepress.importers.records import FoundEntry, gap
from zinepress.model.names import fold
from zinepress.model.numbers import NumberRange
from zinepress.model.registry import Variant

_DESIGNATOR = r"[a-z]{1,2}[0-9]{2}(?:-[a-z]\b)?"
NUMBER = re.compile(
    rf"(?<![\w#'])(?:(?:(?:19|20)[0-9]{{2}}|[0-9]{{2}})[ -]?[A-Z][A-Za-z]{{0,3}}? ?{_DESIGNATOR}"
    r"|(?:19[6-9]|20[0-9])[0-9](?: ?[A-Z]{1,3}[a-z]{2}(?<! [A-Z][a-z]{2})|[A-Z]{1,3}[a-z]?)"
    r"|(?:19[6-9]|20[0-9])[0-9][A-Z]{3,5}[0-9]{2}"
    # With no designator, a spaced or short number is one only where a number is expected.
    r"|(?:^|(?<=[Gg]ame )|(?<=for ))(?:(?:19)?[6-9][0-9]|20[0-9]{2}(?=[ -]))"
    r"[ -]?(?!GM|NO|SC|[AI] )[A-Z]{1,2}(?![.'/]))"
    rf"(?: ?[-–] ?(?:[0-9]{{4}})?[A-Z]{{1,3}}{_DESIGNATOR}|[-–][A-Z]{{1,3}})?(?:/[0-9]{{2}})?(?!\w)"
)
GUNBOAT = re.compile(r"\bgunboat\b", re.IGNORECASE)


def read_number(text: str, found: FoundEntry) -> NumberRange | str | None:
    """Returns the Miller number that a text is. One that had to be mended is remarked on."""
    typed = re.sub(r"/[0-9]+$", "", re.sub(r"^([0-9]+)-", r"\1", text))
    with suppress(ValueError):
        return NumberRange.parse(typed)
    slip = re.fullmatch(r"([0-9]{4}) ?([A-Z]{1,2}?)[A-Z]?? ?([A-Z]{2}[0-9]{2})", typed.upper())
    whole = re.fullmatch(r"([0-9]{4}) ?([A-Z]{1,2})[A-Z]? ?([A-Z]{2}[0-9]{2})", typed.upper())
    slip = whole or slip
    if slip:
        number = f"{slip[1]}{slip[2]}{slip[3].lower()}"
        found.remark(f"{text} is not a Miller number as it stands. It was read as {number}.")
        return NumberRange.parse(number)
    return None if fold(text) in ("", "none", "unknown", "?", "-") else gap(text)


def read_variant(text: str, found: FoundEntry, known: Known) -> None:
    """`Gunboat Colonia VI` is a gunboat game of Colonia VI, unless it is a variant itself."""
    name = " ".join(text.split())
    if GUNBOAT.search(name) and fold(name) not in known.variants:
        found.gunboat = True
        name = GUNBOAT.sub("", name).strip(" -–—:;,.=*()") or name
    found.variant = found.variant or known.variants.get(fold(name), name)


def variant_of(found: FoundEntry, known: Known) -> Variant | None:
    return known.variant(found.designator, found.variant)


def settle_variant(found: FoundEntry, known: Known) -> None:
    """Leaves out what the number says already, and mends a designator that the name disproves."""
    name, number, designator = found.variant, found.number, found.designator
    named = known.variant("", name)
    variant = known.catalogue.variants.get(designator)
    is_unlisted = variant is None and len(designator) == 4
    is_slip = named and is_unlisted and designator[1:] == named.designator[1:]
    if named and is_slip and isinstance(number, NumberRange):
        found.number = NumberRange(number.first._replace(designator=named.designator), number.games)
        found.remark(f"{named.name} is {named.designator}, so {designator} was read as that.")
        variant = named
    if variant is None:
        return
    if fold(name) == "gunboat" and not variant.gunboat:
        found.gunboat = True
    if fold(name) in ("gunboat", fold(variant.name), variant.designator):
        found.variant = ""
    if variant.gunboat and found.gunboat:
        found.gunboat = None
