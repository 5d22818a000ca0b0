"""Keys and values, and the records that they are read into."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import fields

from zinepress.files.nodes import Collection, Node, Scalar
from zinepress.files.shapes.base import K, Reading, Schema, Shape, T, Then
from zinepress.files.shapes.scalars import ListOf, choice, is_blank, refuse_shape
from zinepress.model.fields import Asking, Control, Field, KeyField, PairsField, RecordField
from zinepress.model.names import SUFFIXES, fold
from zinepress.model.phrases import KeyName, Phrase
from zinepress.model.problems import WARNINGS, Place, Waiver, nearest, suggest


def _pairs(node: Node, reading: Reading) -> Iterator[tuple[Scalar, Node]]:
    if not isinstance(node, Collection):
        return
    seen: dict[str, int] = {}
    for key, value in node.pairs():
        if not isinstance(key, Scalar):
            reading.refuse("wrong-shape", key, 'This key has brackets. Put it in "quotes".')
        elif key.text in seen:
            reading.refuse(
                "repeated-key",
                key,
                f"{key.text} was already given on line {seen[key.text]}. Keep one of the two; "
                "or, if a new item starts here, put a dash before it.",
            )
        elif node.flow and is_blank(value) and (fold(key.text) in SUFFIXES or " " in key.text):
            _refuse_cut_off(key, reading)
        else:
            seen[key.text] = key.line
            yield key, value


def _refuse_cut_off(key: Scalar, reading: Reading) -> None:
    message = f'A comma cut "{key.text}" off its value. Put the whole value in quotes.'
    reading.refuse("needs-quotes", key, message)


def _is_mapping(node: Node, reading: Reading) -> bool:
    if node.is_mapping if isinstance(node, Collection) else is_blank(node):
        return True
    refuse_shape(node, reading, "Keys and values belong here. Write each as key: value.")
    return False


class Pairs(Shape[list[tuple[K, T, Place]]]):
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

    def field(self) -> Field:
        return PairsField(self.key.field(), self.value.field())


class MapOf(Then[dict[K, T]]):
    def __init__(self, key: Shape[K], value: Shape[T]) -> None:
        super().__init__(Pairs(key, value), lambda pairs: {k: v for k, v, _ in pairs})


class Key(NamedTuple):
    """One key of a record: the shape of its value, and the help shown for it."""

    shape: Shape[Any]
    help: str
    required: bool = False
    field: str = ""
    """The record's field, where it is not named as the key is."""
    label: str = ""
    """This and the rest say how a form asks for it. See `Asking`."""
    rare: bool = False
    control: Control = ""
    heads: tuple[str, ...] = ()


class RecordShape(Shape[T]):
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
        gaps_before = len(reading.gaps)
        lines = self._read_values(node, reading, values)
        if reading.gaps:
            reading.records.add(id(node))
        for code in values.pop("waive", ()):
            reading.waivers.append(Waiver(code, reading.file, range(line, node.last_line + 1)))
        for field, name in self._required.items():
            if field not in lines:
                message = Phrase.of(KeyName(name), " is missing. ", self.keys[name].help)
                reading.refuse("missing-key", node, message, name)
        try:
            return self.make(place=Place(reading.file, line, lines), **values)
        except TypeError:
            if self._required.keys() <= values.keys():
                raise
        except ValueError as fault:
            if len(reading.gaps) == gaps_before:  # Else it may only lack what the gap is for.
                reading.refuse("bad-value", node, str(fault))
        return None

    def _read_values(self, node: Node, reading: Reading, values: Schema) -> dict[str, int]:
        """Fills in `values`, and returns the line of each field given, even if it is unreadable."""
        lines: dict[str, int] = {}
        misspelt: dict[str, int] = {}
        for name, value_node in _pairs(node, reading):
            key = self.keys.get(name.text)
            field = key.field if key and key.field else name.text
            if key is None and name.text.isdigit() and is_blank(value_node):
                _refuse_cut_off(name, reading)
            elif key is None:
                remedy = suggest(name.text, self.keys, taken=self._keys_given(node))
                message = f"{name.text} is not a key here. {remedy}"
                reading.refuse("unknown-key", name, message, name.text)
                meant = nearest(name.text, self.keys)
                if meant:
                    misspelt[self.keys[meant].field or meant] = name.line
            elif field in lines:
                message = f"{name.text} repeats line {lines[field]}. Keep one of the two."
                reading.refuse("repeated-key", name, message, name.text)
            elif not is_blank(value_node):
                lines[field], known = name.line, len(reading.problems)
                value = key.shape.read(value_node, reading)
                for n in range(known, len(reading.problems)):
                    if not reading.problems[n].key:
                        reading.problems[n] = reading.problems[n]._replace(key=name.text)
                if value is not None:
                    values[field] = value
        return misspelt | lines

    def _keys_given(self, node: Node) -> list[str]:
        """Returns the keys that a mapping has, and those that are other names for them."""
        given = [name for name in self.keys if isinstance(node, Collection) and node.get(name)]
        fields = {self.keys[name].field or name for name in given}
        return [name for name, key in self.keys.items() if (key.field or name) in fields]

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

    def field(self) -> RecordField:
        defaults = _flag_defaults(self.make)
        keys = {
            name: KeyField(
                key.shape.field(),
                key.help,
                key.required,
                is_other_spelling=key.field in self.keys,
                asking=Asking(key.label, key.rare, key.control, key.heads),
                default=defaults.get(key.field or name),
            )
            for name, key in self.keys.items()
        }
        return RecordField(keys)


@cache
def _flag_defaults(make: Callable[..., object]) -> dict[str, bool]:
    if not (isinstance(make, type) and issubclass(make, Struct)):
        return {}
    return {one.name: one.default for one in fields(make) if isinstance(one.default, bool)}


class Keyed(Shape[tuple[T, ...]]):
    def __init__(self, name: str, key: Shape[Any], record: RecordShape[T]) -> None:
        self.name = name
        self.key = key
        self.record = record

    def read(self, node: Node, reading: Reading) -> tuple[T, ...] | None:
        if not _is_mapping(node, reading):
            return None
        records = []
        for key, value in _pairs(node, reading):
            name = self.key.read(key, reading)
            record = self.record.read_with(value, reading, key.line, {self.name: name})
            if name is not None and record is not None:
                records.append(record)
        return tuple(records)

    def schema(self) -> Schema:
        return {"type": ["object", "null"], "additionalProperties": self.record.schema()}

    def field(self) -> Field:
        return PairsField(self.key.field(), self.record.field())


_RETIRED_WARNINGS = ("not-hidden",)
"""No longer given, but a desk that waives one must still open."""
WAIVE = Key(
    ListOf(choice(*WARNINGS, *_RETIRED_WARNINGS)),
    "The codes of warnings to pass over here.",
    control="waivers",
)
