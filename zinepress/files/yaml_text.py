"""Values as YAML, laid out as an editor would type them."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from zinepress.model.fields import Typed

# Bare text that every YAML reader, ours or an editor's, takes for the same text.
_BARE = re.compile(r"[^\W_][\w .,;()'’&/+!?-]*")
_NOT_TEXT = re.compile(r"true|false|yes|no|on|off|null", re.IGNORECASE)
# The short ones are refused, since they are more often the backslash of a path.
_LONG_ESCAPES = {r"\b": r"\x08", r"\f": r"\x0c", r"\r": r"\x0d"}
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_WIDTH = 90
_IN_BRACKETS = ("result", "start_from")


def as_typed(value: Any, key: str = "") -> Typed:
    if isinstance(value, Mapping):
        return {str(name): as_typed(item, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        is_chart_row = key == "centres" and value
        return " ".join(map(str, value)) if is_chart_row else [as_typed(item) for item in value]
    return value if isinstance(value, bool) else str(value)


def dump(value: object) -> str:
    """Returns the text of a new file. To change one that the editor has, see `amending`."""
    return "".join(f"{line}\n" for line in BlockWriter("utf-8").lines(as_typed(value)))


def dump_sections(sections: Mapping[str, Sequence[Mapping[str, Any]]]) -> str:
    return dump({"sections": [{kind: entries} for kind, entries in sections.items()] or ""})


class BlockWriter(NamedTuple):
    """Writes typed values with an item to a line, and text of several lines after a `|`.

    PyYAML's own dumper cannot mix block and flow styles by key, nor spare a cp1252 file.
    """

    encoding: str
    has_text_blocks: bool = True

    def lines(self, value: Typed) -> list[str]:
        if isinstance(value, dict):
            return [line for key, item in value.items() for line in self.item(key, item)]
        if isinstance(value, list):
            return [line for item in value for line in self.item(None, item)]
        return [dump_value(value, self.encoding)] if value else []

    def item(self, key: str | None, value: Typed, *, in_brackets: bool = False) -> list[str]:
        """Returns the lines of a key and its value or, with no key, of an item of a list.

        A short list of words goes in brackets, as does any short value if `in_brackets`.
        """
        head = "-" if key is None else f"{dump_value(key, self.encoding)}:"
        one_line = f"{head} {dump_value(value, self.encoding)}"
        if value == "" and key is not None:
            return [head]
        if isinstance(value, str) and self._suits_a_block(value):
            indent = "2" if value.lstrip("\n")[0] in " \t" else ""
            mark = f"|{indent}" if value.endswith("\n") else f"|{indent}-"
            return [f"{head} {mark}", *_indented(value.rstrip("\n").split("\n"))]
        if not value or not isinstance(value, list | dict):
            return [one_line]
        is_words = isinstance(value, list) and all(isinstance(item, str) for item in value)
        is_short = len(one_line) <= _WIDTH and "\\n" not in one_line
        if is_short and (is_words or in_brackets or key in _IN_BRACKETS):
            return [one_line]
        first, *rest = self.lines(value)
        if key is None:
            return [f"- {first}", *_indented(rest)]
        return [head, *_indented([first, *rest])]

    def _suits_a_block(self, text: str) -> bool:
        fits = text.encode(self.encoding, "replace").decode(self.encoding) == text
        is_writable = fits and not _NEEDS_ESCAPE.search(text)
        return self.has_text_blocks and is_writable and "\n" in text and not text.isspace()


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def dump_value(value: object, encoding: str = "utf-8", *, in_flow: bool = False) -> str:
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
