"""The one encoder of what `--json` answers."""

import json
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from pathlib import PurePath

from msgspec import Struct

from zinepress.model.numbers import NumberRange
from zinepress.model.sections import IssueRef

_AS_TEXT = (Decimal, date, PurePath, IssueRef, NumberRange)
"""Figures stay exact as text, and the others are written as the editor types them."""


def json_text(answer: object) -> str:
    """A record gives all its fields, unless it has an `as_json()` that says what stands for it."""
    return json.dumps(_plain(answer), indent=2)


def picked(record: object, *names: str) -> dict[str, object]:
    return {name: getattr(record, name) for name in names}


def _plain(value: object) -> object:
    if hasattr(value, "as_json"):
        return _plain(value.as_json())
    if isinstance(value, _AS_TEXT):
        return str(value)
    if isinstance(value, Struct):
        value = picked(value, *(name for name in value.__struct_fields__ if name != "place"))
    elif hasattr(value, "_fields"):
        value = picked(value, *value._fields)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
