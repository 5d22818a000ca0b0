"""The vocabulary in which the desk's files are defined.

A shape reads a node into a value, and describes itself as JSON Schema and as a form's
fields, so the reader, a text editor's help and the workbench cannot drift apart.
"""

from zinepress.files.shapes.base import Either, Reading, Schema, Shape, Then
from zinepress.files.shapes.mappings import WAIVE, Key, Keyed, MapOf, Pairs, RecordShape
from zinepress.files.shapes.scalars import ListOf, Value, choice

__all__ = [
    "WAIVE",
    "Either",
    "Key",
    "Keyed",
    "ListOf",
    "MapOf",
    "Pairs",
    "Reading",
    "RecordShape",
    "Schema",
    "Shape",
    "Then",
    "Value",
    "choice",
]
