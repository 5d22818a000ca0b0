"""The values of a desk's file as a form has them, and the fields that such a form needs."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

Typed: TypeAlias = "str | bool | list[Typed] | dict[str, Typed]"
"""A value as it was typed, before any field has given it a meaning."""

KeyPath = tuple[str | int, ...]
"""The keys and the places in lists, from 0, that lead to a value."""

FLAG_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class TextField(NamedTuple):
    kind: Literal["line", "lines", "prose", "flag"] = "line"
    choices: tuple[str, ...] = ()
    """All that it may be, if there are only a few."""
    names: str = ""
    """What it names, such as "people" or "pictures", so that a form can offer those."""
    is_long: bool = False
    """It is a line that may well be a whole sentence."""


class ListField(NamedTuple):
    item: "Field"


class PairsField(NamedTuple):
    key: "Field"
    value: "Field"


Control = Literal["", "by-power", "chart", "result", "table", "heads", "waivers"]
"""A control made for one purpose, in place of the usual one for a field of its shape."""


class Asking(NamedTuple):
    """How a form asks for a key, where the key's name and shape do not say enough."""

    label: str = ""
    is_rare: bool = False
    """A form folds it away until it is used."""
    control: Control = ""
    heads: tuple[str, ...] = ()
    """What one row is called or, for pairs, the key and the value, and so on for pairs in them."""


class KeyField(NamedTuple):
    field: "Field"
    help: str = ""
    required: bool = False
    is_other_spelling: bool = False
    """It means the same as an earlier key, so a form shows it only where a file has it."""
    asking: Asking = Asking()
    default: bool | None = None
    """For a flag, what leaving it out means, if that is simply yes or no."""


class RecordField(NamedTuple):
    keys: Mapping[str, KeyField]


class EitherField(NamedTuple):
    """A value that may be given in several ways, the most usual first."""

    ways: "tuple[Field, ...]"


Field = TextField | ListField | PairsField | RecordField | EitherField


def way_of(field: EitherField, value: Typed) -> Field | None:
    if isinstance(value, dict):
        kinds: tuple[type, ...] = (PairsField, RecordField)
    else:
        kinds = (ListField,) if isinstance(value, list) else (TextField,)
    return next((way for way in field.ways if isinstance(way, kinds)), None)


def labels_in(*fields: Field) -> dict[str, str]:
    """Returns the labels of the keys within some fields, but for a key that has several."""
    found: dict[str, set[str]] = {}
    for field in fields:
        for name, key in _keys_within(field):
            found.setdefault(name, set()).add(key.asking.label)
    agreed = {name: labels.pop() for name, labels in found.items() if len(labels) == 1}
    return {name: label for name, label in agreed.items() if label}


def _keys_within(field: Field) -> Iterator[tuple[str, KeyField]]:
    match field:
        case RecordField(keys):
            for name, key in keys.items():
                yield name, key
                yield from _keys_within(key.field)
        case ListField(inner) | PairsField(_, inner):
            yield from _keys_within(inner)
        case EitherField(ways):
            for way in ways:
                yield from _keys_within(way)


def keys_in(value: "Typed | None") -> dict[str, Typed]:
    return value if isinstance(value, dict) else {}


def value_at(value: Typed, path: KeyPath) -> "Typed | None":
    for step in path:
        match value, step:
            case dict(keys), str(key) if key in keys:
                value = keys[key]
            case list(items), int(place) if 0 <= place < len(items):
                value = items[place]
            case _:
                return None
    return value
