"""The keys of an issue's manifest: the ways to write a section, and the reading of each."""

from collections.abc import Iterable
from typing import Any

from zinepress.desk.values import (
    DATE,
    FLAG,
    LINE,
    LINES,
    PAGE_COLUMNS,
    PICTURE,
    SENTENCE,
    STYLE,
    whole,
)
from zinepress.files.nodes import Collection, Node, Scalar
from zinepress.files.shapes import WAIVE, Key, ListOf, Reading, RecordShape, Schema, Shape
from zinepress.files.typed_prose import MARKDOWN
from zinepress.issues.sections.kinds import KINDS
from zinepress.issues.sections.kinds.heading import BareHeading
from zinepress.issues.sections.section import COMMON_KEYS, Offer, Section
from zinepress.model.fields import Field


def _offers(kind: type[Section]) -> dict[str, Offer]:
    first_keys = [next(iter(keys.items())) for keys in kind.key_sets]
    offers = kind.offers or [Offer(name.capitalize(), key.help) for name, key in first_keys]
    return {name: offer for (name, _), offer in zip(first_keys, offers, strict=True)}


OFFERS = {key: offer for kind in KINDS.values() for key, offer in _offers(kind).items()}
"""By the key that tells each from the rest. A bare heading has no such key."""
OFFERS[""] = Offer("Heading", "A heading with nothing beneath it.")

ENTRY_NOUNS = {
    kind.entries_field: kind.entry_noun or "entry" for kind in KINDS.values() if kind.entries_field
}
"""What one entry is called, by the key of its list."""


def section_shapes(kinds: Iterable[type[Section]]) -> dict[str, RecordShape[Section]]:
    ways = [(kind, {**keys, **COMMON_KEYS}) for kind in kinds for keys in kind.key_sets]
    shapes: dict[str, RecordShape[Section]] = {}
    for kind, keys in ways:
        first = next(iter(keys))
        if sum(first in other_keys for _, other_keys in ways) > 1:
            raise TypeError(f"{first} cannot mark {kind.__name__}, for another section has it too.")
        shapes[first] = RecordShape(kind, keys)
    return shapes


def _as_heading(**values: Any) -> Section:
    """Returns what is left of a section whose kind cannot be told."""
    fields = BareHeading.__struct_fields__
    return BareHeading(**{name: value for name, value in values.items() if name in fields})


SECTION_SHAPES = section_shapes(KINDS.values())
_HEADING: RecordShape[Section] = RecordShape(BareHeading, COMMON_KEYS)
# Reads a section of no clear kind, so that its other mistakes are still found.
_ANY_KEY = RecordShape(
    _as_heading,
    {
        name: key._replace(required=False)
        for shape in SECTION_SHAPES.values()
        for name, key in shape.keys.items()
    },
)


class _AnySection(Shape[Section]):
    def read(self, node: Node, reading: Reading) -> Section | None:
        if not (isinstance(node, Collection) and node.is_mapping):
            return _ANY_KEY.read(node, reading)
        keys = [key for key, _ in node.pairs() if isinstance(key, Scalar)]
        section = _shape_for(keys, reading).read(node, reading)
        return None if section is None else section.located(node, reading.file)

    def schema(self) -> Schema:
        return _ANY_KEY.schema()

    def field(self) -> Field:
        return _HEADING.field()


def _shape_for(keys: list[Scalar], reading: Reading) -> RecordShape[Section]:
    marks = [key for key in keys if key.text in SECTION_SHAPES]
    if not marks:
        return _HEADING if all(key.text in _ANY_KEY.keys for key in keys) else _ANY_KEY
    first = marks[0].text
    for other in marks:
        if other.text != first:
            message = f"A section is either {first} or {other.text}. Put a dash before this."
            reading.refuse("two-kinds", other, message)
            return _ANY_KEY
    return SECTION_SHAPES[first]


ANY_SECTION = _AnySection()
MANIFEST: RecordShape[dict[str, Any]] = RecordShape(
    dict,
    {
        "date": Key(DATE, "Give the cover date, as in August 1989 or Summer 1990.", required=True),
        "title": Key(LINE, "A title for this issue alone."),
        "editor": Key(LINE, "Who edits this issue, if not the zine's own editor.", rare=True),
        "style": Key(STYLE, "A style for this issue alone."),
        "cover": Key(PICTURE, "A picture or a one-page PDF, which is page 1."),
        "cover_title": Key(
            FLAG,
            "Prints the zine's title, the number and the date on the cover, over the picture.",
            label="Title on the cover",
        ),
        "fit": Key(
            whole(1, 999),
            "The most pages that the copy may have, as it is mailed.",
            label="Most pages",
        ),
        "notice": Key(SENTENCE, "A boxed line under the masthead."),
        "last_line": Key(
            SENTENCE, "The closing line, which may hold {pages} and {price}.", rare=True
        ),
        "covering_note": Key(MARKDOWN, "The words that open the e-mail. They are not printed."),
        "enclose": Key(
            LINES,
            "Other issues (zine/number) or PDF files that go in the envelope.",
            label="Enclosures",
            rare=True,
        ),
        "scan": Key(
            LINE.naming("pdfs"),
            "A PDF of the printed issue, which stands in for typesetting it.",
            rare=True,
        ),
        "page_columns": Key(
            PAGE_COLUMNS, "1 or 2: the columns of this issue on paper.", label="Columns"
        ),
        "imported": Key(
            FLAG, "Marks a back issue of which the desk has only the games.", rare=True
        ),
        "sections": Key(ListOf(ANY_SECTION), "What the issue prints, in order."),
        "waive": WAIVE,
    },
)
