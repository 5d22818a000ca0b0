"""The vocabulary in which the desk's files are defined.

A shape reads a node into a value, and describes itself as JSON Schema, so the reader and the
help that editors give while typing cannot drift apart.
"""

from zinepress.desk.shapes.base import Either, Reading, Schema, Shape, Then
from zinepress.desk.shapes.mappings import WAIVE, Form, Key, Keyed, MapOf, Pairs
from zinepress.desk.shapes.scalars import ListOf, Value, choice

__all__ = [
    "WAIVE",
    "Either",
    "Form",
    "Key",
    "Keyed",
    "ListOf",
    "MapOf",
    "Pairs",
    "Reading",
    "Schema",
    "Shape",
    "Then",
    "Value",
    "choice",
]
