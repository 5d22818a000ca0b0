"""Entries as YAML, laid out as an editor would type them."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

# Bare text that every YAML reader, ours or an editor's, takes for the same text.
_BARE = re.compile(r"[^\W_][\w .,;()'’&/+!?-]*")
_NOT_TEXT = re.compile(r"true|false|yes|no|on|off|null", re.IGNORECASE)
# The short ones are refused, since they are more often the backslash of a path.
_LONG_ESCAPES = {r"\b": r"\x08", r"\f": r"\x0c", r"\r": r"\x0d"}
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def dump_entries(entries: Sequence[Mapping[str, Any]], encoding: str = "utf-8") -> str:
    """Returns entries as a YAML list. Characters that the encoding lacks are written as escapes.

    PyYAML's own dumper cannot mix block and flow styles by key, nor spare a cp1252 file.
    """
    lines: list[str] = []
    for entry in entries:
        first, *rest = list(_mapping(entry, encoding)) or ["{}"]
        lines += [f"- {first}", *(f"  {line}" for line in rest)]
    return "".join(f"{line}\n" for line in lines)


def dump_sections(sections: Mapping[str, Sequence[Mapping[str, Any]]]) -> str:
    """Returns a manifest's `sections:`, from the entries of each kind."""
    lines = ["sections:"]
    for kind, entries in sections.items():
        lines += [f"  - {kind}:", *(f"      {li}" for li in dump_entries(entries).split("\n")[:-1])]
    return "".join(f"{line}\n" for line in lines)


def _mapping(mapping: Mapping[str, Any], encoding: str) -> Iterator[str]:
    for key, value in mapping.items():
        name = dump_value(key, encoding)
        if isinstance(value, dict) and value and key != "result":
            yield f"{name}:"
            yield from (f"  {line}" for line in _mapping(value, encoding))
        elif key == "centres" and isinstance(value, list | tuple) and value:
            yield f"{name}: {dump_value(' '.join(map(str, value)), encoding)}"
        else:
            yield f"{name}: {dump_value(value, encoding)}"


def dump_value(value: object, encoding: str = "utf-8", *, in_flow: bool = False) -> str:
    """Returns any value as one line of YAML."""
    if isinstance(value, str):
        return _scalar(value, encoding, in_flow)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Mapping):
        pairs = (
            [dump_value(part, encoding, in_flow=True) for part in pair] for pair in value.items()
        )
        return "{" + ", ".join(": ".join(pair) for pair in pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(dump_value(item, encoding, in_flow=True) for item in value) + "]"
    return _scalar(str(value), encoding, in_flow)


@lru_cache(maxsize=4096)
def _scalar(text: str, encoding: str, in_flow: bool) -> str:
    fits = text.encode(encoding, "replace").decode(encoding) == text
    bare = _BARE.fullmatch(text) and not _NOT_TEXT.fullmatch(text) and not text.endswith(" ")
    if fits and bare and not (in_flow and re.search("[,?]", text)):
        return text
    quoted = _UNPRINTABLE.sub(_escape, json.dumps(text, ensure_ascii=False))
    quoted = re.sub(r"\\.", lambda escape: _LONG_ESCAPES.get(escape[0], escape[0]), quoted)
    return quoted if fits else re.sub("[^\x00-\x7f]", _escape, quoted)


def _escape(character: re.Match[str]) -> str:
    point = ord(character[0])
    return f"\\u{point:04x}" if point <= 0xFFFF else f"\\U{point:08x}"
