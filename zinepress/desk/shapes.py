"""The vocabulary in which the desk's files are defined.

A shape reads a node into a value, and describes itself as JSON Schema, so the reader and the
help that editors give while typing cannot drift apart.
"""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from zinepress.desk.nodes import Collection, Node, Scalar
from zinepress.model.entries import GAP
from zinepress.model.names import SUFFIXES, fold
from zinepress.model.problems import WARNINGS, Place, Problem, Waiver, error, suggest, warning

T = TypeVar("T")
K = TypeVar("K")
Schema = dict[str, Any]


class Reading:
    """What has come up so far in one file."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.problems: list[Problem] = []
        self.waivers: list[Waiver] = []

    def refuse(self, code: str, node: Node, message: str) -> None:
        self.problems.append(error(code, Place(self.file, node.line), message))


class Shape(ABC, Generic[T]):
    @abstractmethod
    def read(self, node: Node, reading: Reading) -> T | None:
        """The value, or None once the reason has been put in `reading`."""

    @abstractmethod
    def schema(self) -> Schema: ...


class Value(Shape[T]):
    """A scalar, converted by a function that raises ValueError with the remedy."""

    def __init__(
        self,
        parse: Callable[[str], T],
        described: Schema | None = None,
        code: str = "bad-value",
        *,
        free_text: bool = False,
    ) -> None:
        """In `free_text`, a # after the value could be meant as part of it."""
        # The same names and powers come up thousands of times.
        self.parse = lru_cache(maxsize=4096)(parse)
        self.described = described or {"type": ["string", "number", "boolean"]}
        self.code = code
        self.free_text = free_text

    def read(self, node: Node, reading: Reading) -> T | None:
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
        if GAP in node.text and _report_gap(node, reading):
            return None
        try:
            return self.parse(node.text)
        except ValueError as fault:
            reading.refuse(self.code, node, str(fault))
            return None

    def schema(self) -> Schema:
        return self.described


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


def _report_gap(node: Scalar, reading: Reading) -> bool:
    # Prose may well ask "What???", so a gap stands apart from any word.
    if node.style in ("|", ">") or not re.search(rf"(^|[ (;]){re.escape(GAP)}", node.text):
        return False
    reading.refuse("gap", node, f"This has yet to be filled in. Replace the {GAP} with the facts.")
    return True


def _is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text and not re.match(r"\s+#[^\s#]", node.cut)


def _refuse_shape(node: Node, reading: Reading, message: str) -> None:
    if not (isinstance(node, Scalar) and _report_gap(node, reading)):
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
            _refuse_shape(node, reading, "A list belongs here. Start each item with a dash.")
            return None
        items = tuple(item for n in nodes if (item := self.item.read(n, reading)) is not None)
        return None if self.whole and len(items) < len(nodes) else items

    def schema(self) -> Schema:
        array = {"type": "array", "items": self.item.schema()}
        return {"anyOf": [array, self.item.schema()]} if isinstance(self.item, Value) else array


def _pairs(node: Node, reading: Reading) -> Iterator[tuple[Scalar, Node]]:
    """A mapping's keys and values, less the repeated ones."""
    if not isinstance(node, Collection):
        return
    seen: dict[str, int] = {}
    items = iter(node.items)
    for key in items:
        value = next(items)
        if not isinstance(key, Scalar):
            reading.refuse("wrong-shape", key, 'This key has brackets. Put it in "quotes".')
        elif key.text in seen:
            reading.refuse(
                "repeated-key",
                key,
                f"{key.text} was already given on line {seen[key.text]}. Keep one of the two; "
                "or, if a new item starts here, put a dash before it.",
            )
        elif node.flow and _is_blank(value) and (fold(key.text) in SUFFIXES or " " in key.text):
            message = f'A comma cut "{key.text}" off its value. Put the whole value in quotes.'
            reading.refuse("needs-quotes", key, message)
        else:
            seen[key.text] = key.line
            yield key, value


def _is_mapping(node: Node, reading: Reading) -> bool:
    if node.is_mapping if isinstance(node, Collection) else _is_blank(node):
        return True
    _refuse_shape(node, reading, "Keys and values belong here. Write each as key: value.")
    return False


class Pairs(Shape[list[tuple[K, T, Place]]]):
    """A mapping's keys and values, each pair with its line."""

    def __init__(self, key: Shape[K], value: Shape[T]) -> None:
        self.key = key
        self.value = value

    def read(self, node: Node, reading: Reading) -> list[tuple[K, T, Place]] | None:
        if not _is_mapping(node, reading):
            return None
        pairs = []
        for key_node, value_node in _pairs(node, reading):
            key, value = self.key.read(key_node, reading), self.value.read(value_node, reading)
            if key is not None and value is not None:
                pairs.append((key, value, Place(reading.file, key_node.line)))
        return pairs

    def schema(self) -> Schema:
        return {"type": ["object", "null"], "additionalProperties": self.value.schema()}


class Key(NamedTuple):
    shape: Shape[Any]
    help: str
    required: bool = False
    field: str = ""
    """The record's field, where it is not named as the key is."""


class Form(Shape[T]):
    """A mapping with known keys, read into a record that knows its place.

    A bad value is left out and the record kept where it can be, so that the checks across
    records still find the rest of the mistakes.
    """

    def __init__(self, make: Callable[..., T], keys: Mapping[str, Key]) -> None:
        self.make = make
        self.keys = keys
        self._required = {key.field or name: name for name, key in keys.items() if key.required}

    def read(self, node: Node, reading: Reading) -> T | None:
        return self.read_with(node, reading, node.line, {})

    def read_with(self, node: Node, reading: Reading, line: int, values: Schema) -> T | None:
        if not _is_mapping(node, reading):
            return None
        lines = self._read_values(node, reading, values)
        for code in values.pop("waive", ()):
            reading.waivers.append(Waiver(code, reading.file, range(line, node.last_line + 1)))
        for field, name in self._required.items():
            if field not in lines:
                reading.refuse("missing-key", node, f"{name}: is missing. {self.keys[name].help}")
        try:
            return self.make(place=Place(reading.file, line, lines), **values)
        except TypeError:
            if self._required.keys() <= values.keys():
                raise
        except ValueError as fault:
            reading.refuse("bad-value", node, str(fault))
        return None

    def _read_values(self, node: Node, reading: Reading, values: Schema) -> dict[str, int]:
        lines: dict[str, int] = {}
        for name, value_node in _pairs(node, reading):
            key = self.keys.get(name.text)
            if key is None:
                message = f"{name.text} is not a key here. {suggest(name.text, self.keys)}"
                reading.refuse("unknown-key", name, message)
            elif (field := key.field or name.text) in lines:
                message = f"{name.text} repeats line {lines[field]}. Keep one of the two."
                reading.refuse("repeated-key", name, message)
            elif not _is_blank(value_node):
                lines[field] = name.line
                if (value := key.shape.read(value_node, reading)) is not None:
                    values[field] = value
        return lines

    def schema(self) -> Schema:
        properties = {
            name: {"description": key.help, "anyOf": [key.shape.schema(), {"type": "null"}]}
            for name, key in self.keys.items()
        }
        return {
            "type": ["object", "null"],
            "properties": properties,
            "required": [name for name, key in self.keys.items() if key.required],
            "additionalProperties": False,
        }


class Keyed(Shape[tuple[T, ...]]):
    """A mapping of records, each of which takes its key as the field `name`."""

    def __init__(self, name: str, key: Shape[Any], form: Form[T]) -> None:
        self.name = name
        self.key = key
        self.form = form

    def read(self, node: Node, reading: Reading) -> tuple[T, ...] | None:
        if not _is_mapping(node, reading):
            return None
        records = []
        for key, value in _pairs(node, reading):
            name = self.key.read(key, reading)
            record = self.form.read_with(value, reading, key.line, {self.name: name})
            if name is not None and record is not None:
                records.append(record)
        return tuple(records)

    def schema(self) -> Schema:
        return {"type": ["object", "null"], "additionalProperties": self.form.schema()}


class Either(Shape[T]):
    """A value that may be written in more than one way."""

    def __init__(
        self,
        text: Shape[T] | None = None,
        sequence: Shape[T] | None = None,
        mapping: Shape[T] | None = None,
    ) -> None:
        self.text, self.sequence, self.mapping = text, sequence, mapping
        self._ways = [way for way in (mapping, sequence, text) if way]

    def read(self, node: Node, reading: Reading) -> T | None:
        if isinstance(node, Scalar):
            way = self.text
        else:
            way = self.mapping if node.is_mapping else self.sequence
        return (way or self._ways[0]).read(node, reading)

    def schema(self) -> Schema:
        return {"anyOf": [way.schema() for way in self._ways]}


class Then(Shape[T]):
    """Another shape's value, passed through a function."""

    def __init__(self, shape: Shape[Any], convert: Callable[[Any], T]) -> None:
        self.shape = shape
        self.convert = convert

    def read(self, node: Node, reading: Reading) -> T | None:
        value = self.shape.read(node, reading)
        return None if value is None else self.convert(value)

    def schema(self) -> Schema:
        return self.shape.schema()


class MapOf(Then[dict[K, T]]):
    def __init__(self, key: Shape[K], value: Shape[T]) -> None:
        super().__init__(Pairs(key, value), lambda pairs: {k: v for k, v, _ in pairs})


def choice(*words: str) -> Value[Any]:
    def parse(text: str) -> str:
        if text.lower() not in words:
            raise ValueError(f"{text} is not one of the choices. {suggest(text, words)}")
        return text.lower()

    return Value(parse, {"enum": list(words)})


WAIVE = Key(ListOf(choice(*WARNINGS)), "The codes of warnings to pass over here.")
