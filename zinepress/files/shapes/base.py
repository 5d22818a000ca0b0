"""What every shape is, and the shapes that are made of others."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from zinepress.files.nodes import Node, Scalar
from zinepress.model.fields import EitherField, Field
from zinepress.model.problems import Place, Problem, Waiver, error

T = TypeVar("T")
K = TypeVar("K")
Schema = dict[str, Any]


class Reading:
    def __init__(self, file: str, text: str = "") -> None:
        self.file = file
        self.text = text
        self.problems: list[Problem] = []
        self.waivers: list[Waiver] = []
        self.gaps: dict[int, str] = {}
        """What is wanted for each gap, by its node's id. `gap_errors` tells of them."""
        self.records: set[int] = set()
        """The ids of the nodes that were read as records, once there was a gap."""

    def refuse(self, code: str, node: Node, message: str, key: str = "") -> None:
        typed = node.text if isinstance(node, Scalar) else ""
        self.problems.append(error(code, Place(self.file, node.line, key=key), message, typed))


class Shape(ABC, Generic[T]):
    @abstractmethod
    def read(self, node: Node, reading: Reading) -> T | None:
        """Returns the value, or None once the reason has been put in `reading`."""

    @abstractmethod
    def schema(self) -> Schema:
        """Returns the JSON Schema of what this shape accepts."""

    @abstractmethod
    def field(self) -> Field:
        """Returns what a form needs in order to ask for this shape."""


class Either(Shape[T]):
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

    def field(self) -> Field:
        ways = [way.field() for way in (self.text, self.mapping, self.sequence) if way]
        return ways[0] if len(ways) == 1 else EitherField(tuple(ways))


class Then(Shape[T]):
    def __init__(self, shape: Shape[Any], convert: Callable[[Any], T]) -> None:
        self.shape = shape
        self.convert = convert

    def read(self, node: Node, reading: Reading) -> T | None:
        value = self.shape.read(node, reading)
        return None if value is None else self.convert(value)

    def schema(self) -> Schema:
        return self.shape.schema()

    def field(self) -> Field:
        return self.shape.field()
