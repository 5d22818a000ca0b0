"""One file's bytes to its value: a pure function, so its results can be kept."""

from typing import Generic, NamedTuple, TypeVar

from zinepress.desk.encoding import decode
from zinepress.desk.nodes import Scalar, compose
from zinepress.desk.shapes import ListOf, Reading, Shape
from zinepress.model.problems import Problem, Refusal, Waiver

T = TypeVar("T")


class Parsed(NamedTuple, Generic[T]):
    value: T | None
    text: str
    problems: tuple[Problem, ...]
    waivers: tuple[Waiver, ...] = ()


def parse(data: bytes, file: str, shape: Shape[T]) -> Parsed[T]:
    text = ""
    try:
        text = decode(data, file).text
        node = compose(text, file)
    except Refusal as refusal:
        return Parsed(None, text, refusal.problems)
    if isinstance(shape, ListOf) and isinstance(node, Scalar) and not node.text:
        return Parsed(None, text, ())
    reading = Reading(file)
    value = shape.read(node, reading)
    return Parsed(value, text, tuple(reading.problems), tuple(reading.waivers))
