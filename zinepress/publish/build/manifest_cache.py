"""Manifests kept between builds as they were parsed, for parsing is most of reading a desk."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import MsgspecError, Raw, Struct
from msgspec.msgpack import decode, encode
from msgspec.structs import fields

from zinepress.desk.folder import digest
from zinepress.files.yaml_files import Parsed
from zinepress.issues.sections.kinds import KINDS
from zinepress.model.issues import Issue
from zinepress.project.loader import Memory
from zinepress.project.project import Project
from zinepress.publish.build.output_folder import OutputFolder

_PREFIX = ".cache/manifest-"
_KEY_TYPES = {field.name: field.type for field in fields(Issue)}


class _Stored(Struct):
    """A manifest with no problems or waivers. Each value is decoded as its field's own type."""

    file: str
    data: bytes
    text: str
    keys: dict[str, Raw]
    sections: list[tuple[str, Raw]]


def read_with_cache(read: Callable[[], Project], memory: Memory, output: OutputFolder) -> Project:
    """Reads a desk, parsing only the manifests that neither its `memory` nor the last build had."""
    recipes = output.made_under(_PREFIX)
    for name in recipes.keys() - map(_name, list(memory)):
        with suppress(MsgspecError, KeyError, TypeError):
            stored = decode(output.made_from(name, recipes[name]) or b"", type=_Stored)
            memory[stored.file] = stored.data, _parsed(stored)
    project = read()
    manifests = [issue.ref.manifest for issue in project.desk.issues]
    for file in filter(memory.__contains__, manifests):
        data, parsed = memory[file]
        name, recipe = _name(file), digest(data)
        if not output.made_from(name, recipe) and (record := _record(file, data, parsed)):
            output.put(name, record, recipe)
    output.prune(_PREFIX, map(_name, manifests))
    return project


def _name(file: str) -> str:
    return f"{_PREFIX}{digest(ascii(file).encode())}"


def _parsed(stored: _Stored) -> Parsed[dict[str, Any]]:
    values = {key: decode(raw, type=_KEY_TYPES[key]) for key, raw in stored.keys.items()}
    values["sections"] = tuple(decode(raw, type=KINDS[kind]) for kind, raw in stored.sections)
    return Parsed(values, stored.text, ())


def _record(file: str, data: bytes, parsed: Parsed[Any]) -> bytes | None:
    """Returns a manifest as it is stored, or None unless that gives back just what was parsed."""
    values = dict(parsed.value or {})
    with suppress(MsgspecError, KeyError, TypeError, OverflowError, UnicodeError):
        sections = [(section.kind, Raw(encode(section))) for section in values.pop("sections")]
        keys = {key: Raw(encode(value)) for key, value in values.items()}
        stored = _Stored(file, data, parsed.text, keys, sections)
        if _parsed(stored) == parsed:
            return encode(stored)
    return None
