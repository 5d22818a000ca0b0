"""One value, a list of them, and the ways in which YAML spoils one."""

import json
import re
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from typing import Any

from zinepress.files.nodes import Collection, Node, Scalar, split_lines
from zinepress.files.prose.characters import CONTROL
from zinepress.files.shapes.base import Reading, Schema, Shape, T
from zinepress.model.entries import GAP
from zinepress.model.fields import Field, ListField, TextField
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import Place, suggest, warning

_STRAY_ESCAPE = AsTyped(
    "A \\ in double quotes made a control character. Use 'single quotes'.",
    "This has an invisible character. Type it again.",
)


class Value(Shape[T]):
    """A scalar, converted by a function that raises ValueError with the remedy."""

    def __init__(
        self,
        parse: Callable[[str], T],
        described: Schema | None = None,
        code: str = "bad-value",
        *,
        free_text: bool = False,
        form: TextField | None = None,
        wanted: Callable[[str], str] = lambda text: "",
    ) -> None:
        """In `free_text`, a # after the value could be meant as part of it.

        `form` is its field in a form, if that is more than a line or the schema's choices.
        `wanted` says what belongs in a text's gap, if its key does not.
        """
        # The same names and powers come up thousands of times.
        self.parse = lru_cache(maxsize=4096)(parse)
        self.described = described or {"type": ["string", "number", "boolean"]}
        self.code = code
        self.free_text = free_text
        self._form = form
        self._wanted = wanted

    def read(self, node: Node, reading: Reading) -> T | None:
        """Returns the converted value, unless it is a gap, was cut at a # or cannot be read."""
        if not isinstance(node, Scalar):
            what = "keys and values" if node.is_mapping else "a list"
            reading.refuse(
                "wrong-shape",
                node,
                f"One value belongs here, but this reads as {what}. "
                'If it is text with brackets or a colon, put it in "quotes".',
            )
            return None
        if node.cut and self.free_text and not _is_comment(node, reading):
            return None
        is_gap = GAP in node.text and self.is_gap(node)
        if is_gap and report_gap(node, reading, self._wanted(node.text)):
            return None
        if node.style == '"' and _has_stray_escape(node, reading):
            reading.refuse(self.code, node, Phrase.of(_STRAY_ESCAPE))
            return None
        try:
            return self.parse(node.text)
        except ValueError as fault:
            reading.refuse(self.code, node, str(fault))
            return None

    def is_gap(self, node: Scalar) -> bool:
        """Returns whether a ??? in the value could be a gap. Within prose it is punctuation."""
        return self.field() != TextField("prose") or node.text.startswith(GAP)

    def naming(self, names: str) -> "Value[T]":
        """Returns the same shape, for which a form offers the desk's names of one kind."""
        named = copy(self)
        named._form = TextField(names=names)
        return named

    def schema(self) -> Schema:
        return self.described

    def field(self) -> Field:
        return self._form or TextField(choices=tuple(self.described.get("enum", ())))


def _has_stray_escape(node: Scalar, reading: Reading) -> bool:
    """Tells the backslash of a path from the long escape in which we write Word's characters."""
    lines = split_lines(reading.text) if CONTROL.search(node.text) else []
    escapes = re.findall(r"\\(.)", "\n".join(lines[node.line - 1 : node.last_line])[node.column :])
    return not set(escapes).isdisjoint("0abefrv")


def _is_comment(node: Scalar, reading: Reading) -> bool:
    whole = json.dumps((node.text + node.cut).strip(), ensure_ascii=False)
    if re.match(r"\s+#[^\s#]|\s# +[0-9]+\b", node.cut):
        reading.refuse(
            "cut-at-hash",
            node,
            f"YAML would drop everything from the #. Put the value in quotes: {whole}. "
            "For a comment, put two spaces before the # and one after it.",
        )
        return False
    if node.cut.startswith(" #") and node.text:
        message = (
            f"Everything from the # was read as a comment. If it is text, write {whole}; "
            "if it is a comment, put two spaces before it."
        )
        reading.problems.append(warning("comment", Place(reading.file, node.last_line), message))
    return True


def report_gap(node: Scalar, reading: Reading, wanted: str = "") -> bool:
    """Notes the value if it has yet to be filled in, and returns whether it did."""
    # Prose may well ask "What???", so a gap stands apart from any word.
    if node.style in ("|", ">") or not re.search(rf"(^|[ (;]){re.escape(GAP)}", node.text):
        return False
    reading.gaps[id(node)] = wanted
    return True


def is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text and not re.match(r"\s+#[^\s#]", node.cut)


def refuse_shape(node: Node, reading: Reading, message: str) -> None:
    """Records that a node is of the wrong shape, or that it is a gap."""
    if not (isinstance(node, Scalar) and report_gap(node, reading)):
        reading.refuse("wrong-shape", node, message)


class ListOf(Shape[tuple[T, ...]]):
    def __init__(self, item: Shape[T], *, whole: bool = False) -> None:
        """With `whole`, one bad item spoils the list, as one bad count spoils a chart's row."""
        self.item = item
        self.whole = whole

    def read(self, node: Node, reading: Reading) -> tuple[T, ...] | None:
        if isinstance(node, Collection) and not node.is_mapping:
            nodes = node.items
        elif isinstance(node, Scalar) and isinstance(self.item, Value):
            nodes = [node]
        else:
            refuse_shape(node, reading, "A list belongs here. Start each item with a dash.")
            return None
        values = [self.item.read(each, reading) for each in nodes]
        items = tuple(value for value in values if value is not None)
        return None if self.whole and len(items) < len(nodes) else items

    def schema(self) -> Schema:
        array = {"type": "array", "items": self.item.schema()}
        return {"anyOf": [array, self.item.schema()]} if isinstance(self.item, Value) else array

    def field(self) -> Field:
        return ListField(self.item.field())


def choice(*words: str) -> Value[Any]:
    def parse(text: str) -> str:
        if text.lower() not in words:
            raise ValueError(f"{text} is not one of the choices. {suggest(text, words)}")
        return text.lower()

    return Value(parse, {"enum": list(words)})
