"""One file's bytes to its value: a pure function, so its results can be kept."""

from typing import Generic, NamedTuple, TypeVar

from zinepress.files.encoding import decode
from zinepress.files.gaps import gap_errors
from zinepress.files.indents import explain_misplaced, explain_syntax, joined_items, keys_in_text
from zinepress.files.nodes import Node, Scalar, compose, plain
from zinepress.files.shapes import ListOf, Reading, Shape
from zinepress.model.fields import Typed
from zinepress.model.problems import Problem, Refusal, Waiver

T = TypeVar("T")


class Parsed(NamedTuple, Generic[T]):
    value: T | None
    text: str
    problems: tuple[Problem, ...]
    waivers: tuple[Waiver, ...] = ()
    encoding_warnings: tuple[Problem, ...] = ()


def yaml_tree(data: bytes, file: str) -> Node:
    return compose(decode(data, file).text, file)


def yaml_value(data: bytes, file: str) -> Typed:
    return plain(yaml_tree(data, file))


def parse(data: bytes, file: str, shape: Shape[T]) -> Parsed[T]:
    try:
        saved = decode(data, file)
    except Refusal as refusal:
        return Parsed(None, "", refusal.problems)
    return _parse_text(saved.text, file, shape)._replace(encoding_warnings=saved.warnings)


def _parse_text(text: str, file: str, shape: Shape[T]) -> Parsed[T]:
    try:
        node = compose(text, file)
    except Refusal as refusal:
        explained = (
            explain_syntax(problem, text, shape) if problem.code == "syntax" else problem
            for problem in refusal.problems
        )
        return Parsed(None, text, tuple(explained))
    if isinstance(shape, ListOf) and isinstance(node, Scalar) and not node.text:
        return Parsed(None, text, ())
    reading = Reading(file, text)
    value = shape.read(node, reading)
    problems = (
        *explain_misplaced(reading.problems, text, shape),
        *gap_errors(node, reading),
        *joined_items(node, text, file),
        *keys_in_text(text, file, shape),
    )
    return Parsed(value, text, problems, tuple(reading.waivers))
