"""Giving a YAML file a new value, while changing only the lines of what differs."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import NamedTuple

from zinepress.files.encoding import DOS_END, Saved, decode
from zinepress.files.nodes import (
    Collection,
    Node,
    comments_by_line,
    compose,
    lines_with_ends,
    plain,
)
from zinepress.files.pairing import paired
from zinepress.files.yaml_text import BlockWriter
from zinepress.model.fields import Typed
from zinepress.model.problems import Place, Refusal, refusal


def amended(data: bytes, file: str, value: Typed) -> bytes:
    """Returns a file that reads as `value`, with all its comments, its line ends and its encoding.

    The result is proved by reading it back.
    """
    saved = decode(data, file)
    root = compose(saved.text, file)
    # Text after a `|` would swallow a comment that is indented further, and quoted text would not.
    for has_text_blocks in (True, False):
        writer = BlockWriter(saved.encoding, has_text_blocks)
        with suppress(Refusal, _CannotAmend):
            result = saved._replace(raw=_Amender(saved, writer).file(root, value))
            read_back = plain(compose(result.text, file))
            has_no_keys_left = value == {} and read_back == ""
            if has_no_keys_left or is_same(read_back, value):
                return result.encode()
    message = (
        "This file is laid out in a way that cannot be changed safely, so nothing was saved. "
        "Edit it as text: give each key once, on a line of its own, and use no & or * marks."
    )
    raise refusal("cannot-edit", message, Place(file))


def is_same(one: Typed, other: Typed) -> bool:
    return _as_read(one) == _as_read(other)


def _as_read(value: Typed) -> Typed:
    if isinstance(value, dict):
        return {str(_as_read(key)): _as_read(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_read(item) for item in value]
    if isinstance(value, bool):
        return "true" if value else "false"
    # A block of text at a file's very end gains a line break when anything follows it.
    return unicodedata.normalize("NFC", value).rstrip("\n")


class _CannotAmend(Exception):
    pass


class _Item(NamedTuple):
    """A key with its value, or an item of a list. Lines are counted from 1."""

    key: str | None
    node: Node
    above: range
    """The blank lines and comments between it and the item before."""
    lines: range


class _Amender:
    """Each method returns the lines that are to stand in the place of some old ones."""

    def __init__(self, saved: Saved, writer: BlockWriter) -> None:
        self.saved, self.writer = saved, writer
        self.comments = comments_by_line(saved.text)
        self.lines = dict(enumerate(lines_with_ends(saved.raw.removesuffix(DOS_END)), 1))
        self.lacks_last_end = not saved.text.endswith("\n") and bool(self.lines)
        if self.lacks_last_end:
            self.lines[len(self.lines)] += saved.newline

    def file(self, root: Node, value: Typed) -> str:
        end = len(self.lines) + 1
        if is_same(plain(root), value):
            return self.saved.raw
        if _is_block_like(root, value):
            assert isinstance(root, Collection)
            own = range(root.line, end)
            changed = self.collection(root, own, value)
        else:
            is_empty = not isinstance(root, Collection) and not root.text
            own = range(end, end) if is_empty else range(root.line, root.last_line + 1)
            changed = self.comments_of(own, 0) + self.ended(self.writer.lines(value), 0)
        lines = [*self.old(range(1, own.start)), *changed, *self.old(range(own.stop, end))]
        if self.lacks_last_end and lines[-1:] == [self.lines[end - 1]]:
            lines[-1] = lines[-1].removesuffix(self.saved.newline)
        return "".join(lines) + (DOS_END if self.saved.raw.endswith(DOS_END) else "")

    def collection(self, node: Collection, own: range, value: Typed) -> list[str]:
        items, column = self.items(node, own), node.column
        wanted = _with_origins(items, value)
        kept = {item.lines for item, _, _ in wanted if item}
        gone = [item for item in items if item.lines not in kept]
        usual_gap = self.gap_above(items[-1]) if len(items) > 1 and not node.is_mapping else []
        lines = self.gap_above(items[0])
        for n, (item, key, new) in enumerate(wanted):
            while item and gone and gone[0].lines.start < item.lines.start:
                lines += self.comments_left_by(gone.pop(0), column)
            if n:
                lines += usual_gap if item is None or item is items[0] else self.gap_above(item)
            if item:
                lines += self.old(item.above[len(self.gap_above(item)) :])
                lines += _with_margin(self.item(item, new, column), " " * column)
            else:
                lines += self.ended(self.writer.item(key, new), column)
        for item in gone:
            lines += self.comments_left_by(item, column)
        # The first item may share its line with the dash of the list that this collection is in.
        lines = _with_margin(lines, self.lines[node.line][:column])
        return lines + self.old(range(items[-1].lines.stop, own.stop))

    def items(self, node: Collection, own: range) -> list[_Item]:
        keys: list[str | None]
        if node.is_mapping:
            keys, values = [str(plain(key)) for key in node.items[::2]], node.items[1::2]
            starts = [key.line for key in node.items[::2]]
        else:
            keys, values = [None] * len(node.items), node.items
            dash = re.compile(rf" {{{node.column}}}-\s")
            later = range(node.line + 1, own.stop)
            starts = [node.line, *(line for line in later if dash.match(self.lines[line]))]
        if len(starts) != len(values) or (node.is_mapping and len(set(keys)) < len(keys)):
            raise _CannotAmend
        items, above = [], own.start
        spans = pairwise([*starts, own.stop])
        for key, value, (start, stop) in zip(keys, values, spans, strict=True):
            while stop > start + 1 and self.is_between_items(stop - 1, node.column):
                stop -= 1
            items.append(_Item(key, value, range(above, start), range(start, stop)))
            above = stop
        return items

    def is_between_items(self, number: int, column: int) -> bool:
        line = self.lines[number]
        is_comment = number in self.comments and line[: column + 1].lstrip().startswith("#")
        return is_comment or not line.strip()

    def item(self, item: _Item, value: Typed, column: int) -> list[str]:
        node, own = item.node, item.lines
        if is_same(plain(node), value):
            return self.old(own)
        if _is_block_like(node, value) and node.line in own:
            assert isinstance(node, Collection)
            inner = range(min(own.start + 1, node.line), own.stop)
            return self.old(range(own.start, inner.start)) + self.collection(node, inner, value)
        was_in_brackets = isinstance(node, Collection) and node.flow and bool(node.items)
        first, *rest = self.writer.item(item.key, value, in_brackets=was_in_brackets)
        if was_in_brackets and item.key is None and not rest and node.line == own.start:
            first = "-".ljust(node.column - column) + first.removeprefix("- ")
        # "#30" was perhaps part of the old value, and would be taken for part of the new.
        remark = self.comments.get(own.start, "")
        if remark.lstrip().startswith("# "):
            first, own = f"{first}  {remark.lstrip()}", own[1:]
        return self.comments_of(own, column) + self.ended([first, *rest], column)

    def old(self, numbers: range) -> list[str]:
        return [self.lines[number] for number in numbers]

    def gap_above(self, item: _Item) -> list[str]:
        return list(takewhile(str.isspace, self.old(item.above)))

    def comments_left_by(self, item: _Item, column: int) -> list[str]:
        return self.comments_of(range(item.above.start, item.lines.stop), column)

    def comments_of(self, numbers: range, column: int) -> list[str]:
        found = [self.comments[number].lstrip() for number in numbers if number in self.comments]
        return self.ended(found, column)

    def ended(self, lines: Iterable[str], column: int) -> list[str]:
        return [(" " * column + line if line else "") + self.saved.newline for line in lines]


def _is_block_like(node: Node, value: Typed) -> bool:
    """Returns whether a node has an item to a line, and can stay so with its new value."""
    if not isinstance(node, Collection) or node.flow or not value:
        return False
    return isinstance(value, dict if node.is_mapping else list)


def _with_origins(items: list[_Item], value: Typed) -> list[tuple[_Item | None, str | None, Typed]]:
    """Returns each new key and value, with the old item that it was, if any."""
    if isinstance(value, dict):
        by_key = {item.key: item for item in items}
        return [(by_key.get(key), key, new) for key, new in value.items()]
    assert isinstance(value, list)
    places = paired([_as_read(plain(item.node)) for item in items], list(map(_as_read, value)))
    # What is like nothing takes the lines of one that has gone, so that comments stay put.
    taken = set(places)
    gone = (item for n, item in enumerate(items) if n not in taken)
    was = [next(gone, None) if place is None else items[place] for place in places]
    return [(item, None, new) for item, new in zip(was, value, strict=True)]


def _with_margin(lines: list[str], margin: str) -> list[str]:
    """Returns the lines with this margin on the first that is neither blank nor a comment."""
    first = next(n for n, line in enumerate(lines) if line.lstrip()[:1] not in ("", "#"))
    return [*lines[:first], margin + lines[first][len(margin) :], *lines[first + 1 :]]
