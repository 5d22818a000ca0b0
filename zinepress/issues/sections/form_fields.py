"""The fields of a form for any part of a file, a manifest's sections included."""

from typing import Any

from zinepress.files.shapes import Shape
from zinepress.issues.sections.kinds import KINDS
from zinepress.issues.sections.manifest import MANIFEST, SECTION_SHAPES
from zinepress.model.fields import (
    Field,
    KeyPath,
    ListField,
    PairsField,
    RecordField,
    Typed,
    keys_in,
    value_at,
)

LISTS_APART = ("sections", *(kind.entries_field for kind in KINDS.values() if kind.entries_field))
"""A manifest's long lists. Each item has a form of its own, so their holder's leaves them out."""


def first_key(section: "Typed | None") -> str:
    return next((key for key in keys_in(section) if key in SECTION_SHAPES), "")


def is_section(shape: Shape[Any], path: KeyPath) -> bool:
    return shape is MANIFEST and len(path) == 2 and path[0] == "sections"


def field_at(shape: Shape[Any], value: Typed, path: KeyPath, kind: str = "") -> Field | None:
    """Returns the field at a path in a file's value. `kind` is the first key of a new section."""
    field: Field | None = shape.field()
    for depth, step in enumerate(path, 1):
        field = _inner(field, step)
        if field and is_section(shape, path[:depth]):
            key = kind or first_key(value_at(value, path[:depth]))
            field = SECTION_SHAPES[key].field() if key in SECTION_SHAPES else field
    if shape is MANIFEST and isinstance(field, RecordField):
        return RecordField({k: one for k, one in field.keys.items() if k not in LISTS_APART})
    return field


def _inner(field: Field | None, step: str | int) -> Field | None:
    match field, step:
        case ListField(item), int():
            return item
        case PairsField(_, value), str():
            return value
        case RecordField(keys), str() as name if name in keys:
            return keys[name].field
    return None
