"""A few words on a section or an entry, from its values as typed, which may hold mistakes."""

import textwrap
from collections.abc import Mapping
from contextlib import suppress

from zinepress.files.prose.parsing import parse
from zinepress.issues.edition.words import RESULT_WORDS, listed
from zinepress.model.fields import FLAG_WORDS, Typed
from zinepress.model.numbers import NumberRange
from zinepress.register.catalogue import Catalogue

_LONGEST = 110


def section_summary(value: Typed) -> str:
    if isinstance(value, dict):
        value = list(value)
    words = ", ".join(map(_first_words, value)) if isinstance(value, list) else str(value)
    return "" if FLAG_WORDS.get(words.lower()) else _shortened(words)


def prose_summary(value: Typed) -> str:
    """Returns its first words without the signs that style them."""
    blocks = parse(str(value)[: _LONGEST * 3]).tokens
    pieces = ([t.content or " " * ("break" in t.type) for t in b.children or [b]] for b in blocks)
    return _shortened(" ".join(map("".join, pieces)))


def entry_name(entry: Mapping[str, Typed]) -> str:
    names = (_first_words(entry.get(key, "")) for key in ("number", "game", "nickname"))
    return next(filter(None, names), "No number")


def entry_summary(entry: Mapping[str, Typed], catalogue: Catalogue) -> str:
    nickname, gm = (_first_words(entry.get(key, "")) for key in ("nickname", "gm"))
    parts = (
        f"“{nickname}”" if nickname and nickname != entry_name(entry) else "",
        _variant_name(entry, catalogue),
        f"GM {gm}" if gm else "",
        _result(entry.get("result", "")),
    )
    return _shortened(", ".join(filter(None, parts)) or _first_words(entry.get("note", "")))


def _variant_name(entry: Mapping[str, Typed], catalogue: Catalogue) -> str:
    typed = _first_words(entry.get("variant", ""))
    with suppress(ValueError):
        designator = NumberRange.parse(_first_words(entry.get("number", ""))).first.designator
        if designator in catalogue.variants:
            return catalogue.variants[designator].name
    return catalogue.variants[typed].name if typed in catalogue.variants else typed


def _result(result: Typed) -> str:
    if not isinstance(result, dict):
        return _first_words(result)
    for kind, powers in result.items():
        if kind in RESULT_WORDS and powers:
            names = map(_first_words, powers if isinstance(powers, list) else [powers])
            return f"{RESULT_WORDS[kind]} {listed(list(names))}"
    return ""


def _first_words(value: Typed) -> str:
    """Returns a single value as it is, and the first value within any other."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return next(filter(None, map(_first_words, value)), "")
    return str(value)


def _shortened(words: str) -> str:
    return textwrap.shorten(words[: _LONGEST * 3], _LONGEST, placeholder="…")
