"""YAML as a tree of text that knows its lines, and the comments that its parser drops.

PyYAML's loaders would turn 07043 into 3619 and keep the last of two equal keys, and its
composer recurses without limit. So we build the tree from the parser's events, and leave the
meaning of each scalar to the field that reads it.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct
from yaml import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from zinepress.model.fields import Typed
from zinepress.model.problems import Place, Refusal, error, refusal

DEEPEST = 30
MOST_ALIASED = 100_000
_PARSER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_AFTER_LINE_BREAK = re.compile("(?<=[\n\x85\u2028\u2029])|(?<=\r)(?!\n)")
# YAML refuses Word's control characters, so a private one stands in for each while it reads.
_FROM_WORD = re.compile("[\x01\x02\x05\x07\x08\x0b\x0c\x0e\x13-\x15\x1e\x1f\x80-\x84\x86-\x9f]")
_STAND_IN, _FIRST_STAND_IN = re.compile("[\U0010ff00-\U0010ff9f]"), 0x10FF00
_AFTER_HASH = re.compile(r"[ \t]+#.*")


class Scalar(Struct, gc=False):
    text: str
    line: int
    column: int
    style: str | None
    """Empty for plain text, else the quote or block mark that it was written with."""
    last_line: int
    cut: str = ""
    """What YAML dropped from the line as a comment, with the spaces before it."""


class Collection(Struct):
    """A list, or a mapping whose items are keys and values by turns."""

    items: "list[Node]"
    line: int
    column: int
    is_mapping: bool
    flow: bool
    last_line: int = 0

    def pairs(self) -> "zip[tuple[Node, Node]]":
        return zip(self.items[::2], self.items[1::2], strict=True)

    def get(self, key: str) -> "Node | None":
        pairs = self.pairs() if self.is_mapping else ()
        return next((v for k, v in pairs if isinstance(k, Scalar) and k.text == key), None)


Node = Scalar | Collection


def split_lines(text: str) -> list[str]:
    """Returns the lines as YAML counts them."""
    return _LINE_BREAK.split(text)


def lines_with_ends(raw: str) -> list[str]:
    """Returns the lines as YAML counts them, each with whatever line end it has."""
    return [line for line in _AFTER_LINE_BREAK.split(raw) if line]


def events(text: str) -> Iterator[Any]:
    return iter(_PARSER(_with_stand_ins(text)).get_event, None)


def _with_stand_ins(text: str) -> str:
    return _FROM_WORD.sub(lambda control: chr(_FIRST_STAND_IN + ord(control[0])), text)


def compose(text: str, file: str) -> Node:
    try:
        return _Composer(text, file).compose()
    except yaml.MarkedYAMLError as fault:
        raise _syntax_refusal(fault, split_lines(text), file) from None
    except yaml.reader.ReaderError as fault:
        character = yaml.reader.Reader.NON_PRINTABLE.search(_with_stand_ins(text))
        line = text.count("\n", 0, character.start() if character else 0) + 1
        message = f"This line holds an unprintable character ({fault.reason}). Type it again."
        raise refusal("syntax", message, Place(file, line)) from None


def plain(node: Node) -> Typed:
    if isinstance(node, Scalar):
        return node.text
    if node.is_mapping:
        return {str(plain(key)): plain(value) for key, value in node.pairs()}
    return [plain(item) for item in node.items]


def mappings_in(node: Node | None) -> list[Collection]:
    items = node.items if isinstance(node, Collection) and not node.is_mapping else []
    return [item for item in items if isinstance(item, Collection) and item.is_mapping]


class _Composer:
    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.file = file
        lines = enumerate(split_lines(text), 1) if "#" in text else ()
        self.hashed = {number: line for number, line in lines if "#" in line}
        self.anchors: dict[str, Node] = {}
        self.unused_anchors: dict[str, int] = {}
        self.aliased = 0

    def compose(self) -> Node:
        documents = Collection([], 1, 0, is_mapping=False, flow=False)
        open_collections = [documents]
        items = documents.items
        for event in events(self.text):
            kind = type(event)
            if kind is ScalarEvent:
                items.append(self.scalar(event))
            elif kind is MappingStartEvent or kind is SequenceStartEvent:
                collection = self.open(event, len(open_collections))
                items.append(collection)
                open_collections.append(collection)
                items = collection.items
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                closed = open_collections.pop()
                closed.last_line = event.end_mark.line + 1 if closed.flow else items[-1].last_line
                items = open_collections[-1].items
            elif kind is AliasEvent:
                items.append(self.alias(event))
        for anchor, line in self.unused_anchors.items():
            raise self.needs_quotes(f"&{anchor}", line)
        return self.only([node for node in items if isinstance(node, Collection) or node.text])

    def only(self, documents: list[Node]) -> Node:
        if len(documents) > 1:
            message = "The --- above this line starts a second document. Take it out."
            raise refusal("syntax", message, Place(self.file, documents[1].line))
        return documents[0] if documents else Scalar("", 1, 0, "", 1)

    def scalar(self, event: Any) -> Scalar:
        start, end, text = event.start_mark, event.end_mark, event.value
        if not text.isascii():
            text = _STAND_IN.sub(lambda found: chr(ord(found[0]) - _FIRST_STAND_IN), text)
            text = unicodedata.normalize("NFC", text)
        # A block of text ends at the start of the next line.
        last_line = end.line + 1 if end.column else end.line
        node = Scalar(text, start.line + 1, start.column, event.style, last_line)
        if last_line in self.hashed and not event.style:
            cut = _AFTER_HASH.match(self.hashed[last_line], end.column)
            node.cut = cut[0] if cut else ""
        if event.anchor or event.tag:
            self.label(event, node)
        return node

    def open(self, event: Any, depth: int) -> Collection:
        start = event.start_mark
        is_mapping = type(event) is MappingStartEvent
        node = Collection([], start.line + 1, start.column, is_mapping, bool(event.flow_style))
        if depth > DEEPEST:
            message = f"This is nested more than {DEEPEST} deep. Check its brackets and indents."
            raise refusal("too-large", message, Place(self.file, node.line))
        if event.anchor or event.tag:
            self.label(event, node)
        return node

    def label(self, event: Any, node: Node) -> None:
        if event.tag:
            raise self.needs_quotes("!", node.line)
        self.anchors[event.anchor] = node
        self.unused_anchors[event.anchor] = node.line

    def alias(self, event: Any) -> Node:
        line = event.start_mark.line + 1
        node = self.anchors.get(event.anchor)
        if node is None or not node.last_line:
            raise self.needs_quotes(f"*{event.anchor}", line)
        self.unused_anchors.pop(event.anchor, None)
        unseen = [node]
        while unseen:
            seen = unseen.pop()
            if isinstance(seen, Collection):
                unseen += seen.items
            self.aliased += 1 + (len(seen.text) // 100 if isinstance(seen, Scalar) else 0)
            if self.aliased > MOST_ALIASED:
                message = f"Aliases repeat more than {MOST_ALIASED:,} values. Write them out."
                raise refusal("too-large", message, Place(self.file, line))
        return node

    def needs_quotes(self, mark: str, line: int) -> Refusal:
        message = f'YAML takes {mark} for a mark of its own. Put the whole value in "quotes".'
        return refusal("needs-quotes", message, Place(self.file, line))


INDENT = "indent"
"""The subject of a syntax error that no known slip explains."""
_NO_KNOWN_SLIP = (
    "Check that it lines up with its neighbours, has its dash and its colon, "
    "and closes its quotes and brackets."
)
_SLIPS = (
    (r"^ *\t", "Indent with spaces, not tabs."),
    (r"^[ -]*(\w+:)?\xa0", "This holds a no-break space, as web pages do. Type the line again."),
    (r"^ *```", "Take out this line, and the one like it further down."),
    (r"^[^#]*[\[{][^\"'#]* #", 'A # starts a comment. Put the text that holds it in "quotes".'),
    (r"(:|^ *-) +[*&!@`%]", 'Put a value that starts with a sign in "quotes".'),
    (r"^[ -]*\w+: +[^\"'{\[ ][^#:]*:( |$)", 'Put a value that holds a colon in "quotes".'),
    (r'^[^"]*: +"[^"]*" *[^ #,}\]]', "Put 'single quotes' round the whole value."),
    (r"^[ -]*\w+:[^ ]", "Put a space after the colon."),
)


def _syntax_refusal(fault: yaml.MarkedYAMLError, lines: list[str], file: str) -> Refusal:
    marks = [mark for mark in (fault.problem_mark, fault.context_mark) if mark]
    suspects = [min(mark.line, len(lines) - 1) for mark in marks] or [0]
    # An open quote or bracket is noticed only lines later.
    if re.search("flow|quoted|simple key", fault.context or ""):
        suspects.reverse()
    # A key that lacks its space swallows the line after, where the fault then shows.
    suspects.append(max(0, suspects[0] - 1))
    line, remedy = next(
        (
            (n, remedy)
            for n in suspects
            for slip, remedy in _SLIPS
            if re.search(slip, lines[n][:500])
        ),
        (suspects[0], _NO_KNOWN_SLIP),
    )
    subject = INDENT if remedy is _NO_KNOWN_SLIP else ""
    message = f"This line cannot be read. {remedy}"
    return Refusal(error("syntax", Place(file, line + 1), message, subject))


_COMMENT = re.compile(r"(?:^|[ \t]+)#.*")


def comments_by_line(text: str) -> dict[int, str]:
    """Returns each comment of a sound file, with the spaces before it, by its line from 1."""
    lines = split_lines(text)
    # On each line, a comment can start only after the last of its text.
    text_ends = dict.fromkeys(range(len(lines)), 0)
    for event in events(text):
        if isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
            start, end = event.start_mark, event.end_mark
            first_filled = start.line + 1 if event.style in ("|", ">") else start.line
            for line in range(first_filled, end.line):
                text_ends[line] = len(lines[line])
            text_ends[end.line] = end.column
    found = ((n + 1, _COMMENT.search(line, text_ends[n])) for n, line in enumerate(lines))
    return {number: comment[0] for number, comment in found if comment}
