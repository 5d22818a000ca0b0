"""Prose in a YAML file, read with the lines that it was typed in, even if it lacks its `|`."""

import re
import textwrap
from typing import NamedTuple

from zinepress.files.nodes import Node, Scalar, split_lines
from zinepress.files.prose.characters import plain_characters
from zinepress.files.shapes.base import Reading, Schema, Shape
from zinepress.files.shapes.scalars import Value
from zinepress.model.fields import Field, TextField
from zinepress.model.problems import NOWHERE, Place, warning

_PROSE = Value(plain_characters, free_text=True, form=TextField("prose"))
_WORD = re.compile(r"[^ \t\n]+")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'""", re.DOTALL)


class _Markdown(Shape[str]):
    def read(self, node: Node, reading: Reading) -> str | None:
        text = _PROSE.read(node, reading)
        if text is None or not isinstance(node, Scalar) or node.style == "|":
            return text
        if not reading.text:  # A trial reading, which asks only about the layout.
            return text
        lines = split_lines(reading.text)
        if not node.style:
            _warn_of_comments(node, lines, reading)
        if node.last_line == node.line:
            return text
        # YAML's words, for it has read the escapes, in the typed lines, which it has joined.
        words, typed = _WORD.findall(text), _typed(node, lines)
        if len(words) != len(_WORD.findall(typed)):
            return text
        remaining = iter(words)
        return _WORD.sub(lambda _: next(remaining), typed)

    def schema(self) -> Schema:
        return _PROSE.schema()

    def field(self) -> Field:
        return _PROSE.field()


def _typed(node: Scalar, lines: list[str]) -> str:
    """Returns a value as it stands in the file, without its indent, quotes or `>`."""
    source = "\n".join(lines[node.line - 1 : node.last_line])[node.column :].removesuffix(node.cut)
    quoted = _QUOTED.match(source)
    if quoted:
        source = quoted[1] or quoted[2] or ""
    first, _, rest = source.partition("\n")
    if node.style == ">":
        return textwrap.dedent(rest)
    if not lines[node.line - 1][: node.column].strip():
        return textwrap.dedent(" " * node.column + source)
    return f"{first}\n{textwrap.dedent(rest)}"


def _warn_of_comments(node: Scalar, lines: list[str], reading: Reading) -> None:
    """Warns of a line such as "#19 is late" that stands at the start or end of the prose."""
    is_below_key = not lines[node.line - 1][: node.column].strip()
    key = re.match(r"[ -]*", lines[node.line - 1])
    least_indent = node.column if is_below_key or not key else key.end() + 1
    above = range(node.line - 1, 0, -1) if is_below_key else range(0)
    for numbers in (above, range(node.last_line + 1, len(lines) + 1)):
        for number in numbers:
            line = lines[number - 1]
            if re.match(rf" {{{least_indent},}}#", line):
                message = (
                    "This line was read as a comment and will not print. If it is text, put a | "
                    "after the key's colon and start the text on the next line."
                )
                reading.problems.append(warning("comment", Place(reading.file, number), message))
            elif line.strip():
                break


class Passage(NamedTuple):
    text: str = ""
    first_line: Place = NOWHERE


class _Passage(Shape[Passage]):
    def read(self, node: Node, reading: Reading) -> Passage | None:
        text = MARKDOWN.read(node, reading)
        if text is None or not isinstance(node, Scalar):
            return None
        line = node.line + 1 if node.style in ("|", ">") else node.line
        return Passage(text, Place(reading.file, line))

    def schema(self) -> Schema:
        return MARKDOWN.schema()

    def field(self) -> Field:
        return MARKDOWN.field()


MARKDOWN = _Markdown()
PASSAGE = _Passage()
