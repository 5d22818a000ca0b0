"""The few kinds of block that every section is made of.

Released editions are stored in these terms. Add a field only with a default, and rename nothing.
"""

import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile
from typing import Any, Self

import msgspec

from zinepress.model.sections import IssueRef


class Record(
    msgspec.Struct,
    frozen=True,
    tag=True,
    tag_field="is",
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    """Stored under its class's name, and without the fields that are at their defaults."""

    def _replace(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    def _intern(self, field: str) -> None:
        """msgspec knows a default by identity, and an edition's id rests on its being left out."""
        msgspec.structs.force_setattr(self, field, sys.intern(getattr(self, field)))


class Link(Record, frozen=True):
    """Words that name a game, by its id, a player, or a rule of a rating list."""

    text: str
    game: str = ""
    player: str = ""
    rule: str = ""
    """The list's name and the rule's letter, as in vprs/a."""


Phrase = str | tuple[str | Link, ...]
"""Plain text, in which a line break is meant."""


class Column(Record, frozen=True):
    head: str = ""
    role: str = "text"
    """text, figure (set to the right) or year (a figure, by which a wide table is split)."""

    def __post_init__(self) -> None:
        self._intern("role")


class Row(Record, frozen=True):
    cells: tuple[Phrase, ...]
    under: tuple[Phrase, ...] = ()
    """Lines indented beneath the row."""
    heading: str = ""
    """Heads the group of rows that this one opens."""


class Table(Record, frozen=True):
    """Rows under a line of heads. Themes style it by its `kind`."""

    kind: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    has_signs: bool = False
    """Whether paper has arrows for its moves and stars for its estimates, as its key says."""


class Prose(Record, frozen=True):
    """Markdown, with the way that its numbered lists are marked."""

    markdown: str
    numbering: str = "numbers"
    kind: str = ""
    """box, letter, reply or statement, where it is not plain prose. Themes style it by this."""
    keep_lines: bool = False

    def __post_init__(self) -> None:
        self._intern("numbering")


class Heading(Record, frozen=True):
    words: Phrase


class Note(Record, frozen=True):
    """A short paragraph that is not Markdown. Themes style it by its `kind`."""

    words: Phrase
    kind: str = "note"
    on_paper: str | None = None
    """What paper has instead, if that is less. It may be nothing."""

    def __post_init__(self) -> None:
        self._intern("kind")


class Items(Record, frozen=True):
    items: tuple[str, ...]


class Figure(Record, frozen=True):
    """A picture by its address, or else `room` millimetres for one pasted in by hand."""

    picture: str = ""
    caption: str = ""
    room: int = 0
    width: str = ""
    """As in 50% or 76.2mm. Without one, a picture keeps its own size if that fits."""
    float: str = ""
    """left or right, where prose runs round it."""
    turn: bool = False


class FinishedPage(Record, frozen=True):
    """A page of a PDF by its address, which is a whole page of the issue, and the words on it."""

    picture: str
    number: int
    words: str = ""


class Curve(Record, frozen=True):
    power: str
    centres: tuple[int, ...]


class Plot(Record, frozen=True):
    first_year: int
    curves: tuple[Curve, ...]


class ContentsLine(Record, frozen=True):
    """A section's title, and its place among the edition's parts, counting from 0."""

    title: str
    part: int
    by: str = ""


class Contents(Record, frozen=True):
    """A list of the issue's sections. Each medium adds page numbers or links of its own."""

    lines: tuple[ContentsLine, ...] = ()


Simple = Table | Prose | Heading | Note | Items | Figure | Plot


class Together(Record, frozen=True):
    """Blocks that stay on one page where they can, such as a finish."""

    blocks: tuple[Simple, ...]


Block = Simple | Together | Contents | FinishedPage


class Part(Record, frozen=True):
    kind: str
    title: str
    blocks: tuple[Block, ...]
    new_page: bool = False
    page_columns: int = 0
    """As the section asked, or 0 to follow the issue."""
    reprint_of: str = ""
    """The designator of the bank's variant that it reprints."""

    @property
    def by(self) -> str:
        match self.blocks:
            case [Note(kind="byline", words=words), *_]:
                return plain(words).removeprefix("by ")
        return ""


class Placing(Record, frozen=True):
    name: str
    rank: int
    board: str = ""


class Prices(Record, frozen=True):
    per_page: Decimal | None
    price: Decimal | None
    email_price: Decimal | None
    abroad: Mapping[str, Decimal]


class Edition(Record, frozen=True):
    """All that one issue prints, with every word and figure settled."""

    zine: str
    number: str
    zine_title: str
    style: str
    date: str
    day: str
    """The date as ISO 8601; with no day on the cover, the month's last."""
    title: str = ""
    editor: str = ""
    masthead: str = ""
    address: str = ""
    paper_address: str = ""
    email: str = ""
    notice: str = ""
    parts: tuple[Part, ...] = ()
    last_line: str = ""
    pages: int = 0
    price: str = ""
    """The price at home, in the words of the last line."""
    price_amount: Decimal | None = None
    """The same price as a figure, or None if it waits on a postage rate."""
    last_line_overleaf: bool = False
    pictures: Mapping[str, str] = {}
    """The desk's path of each picture, by its address."""
    lists: Mapping[str, tuple[Placing, ...]] = {}
    """The players of each rating list as printed, which later movement is measured from."""
    page_columns: int = 1
    released_on: str = ""
    """The day of its release as ISO 8601, if that was recorded."""
    cover: str = ""
    """The address of the picture that is page 1."""
    logo: str = ""
    """The address of the picture that stands in for the banner."""
    zine_editor: str = ""
    """The zine's own editor, if someone else edited this issue."""
    fit: int = 0
    """The most pages that the mailed copy may have, or 0 for any number."""
    tightness: int = 0
    """How much it is tightened to come to its number of pages. Below 0, it is spread out."""
    prices: Prices | None = None
    """Those that it was released with, if it prints the zine's terms."""
    has_typed_numbers: bool = False
    """False if it was released when every list counted on from its first number."""
    cover_title: bool = False
    """Whether the cover carries the zine's title, the number and the date."""
    enclosed: tuple[str, ...] = ()
    """A digest of each enclosure at its release, so that changing one makes a new edition."""

    @property
    def ref(self) -> IssueRef:
        return IssueRef(self.zine, self.number)

    @property
    def name(self) -> str:
        return self.ref.title(self.zine_title)

    @property
    def counts_itself(self) -> bool:
        """Whether the last line states the issue's own pages or price."""
        return "{pages}" in self.last_line or "{price}" in self.last_line

    @property
    def closing(self) -> str:
        """The last line, or nothing while it waits for the page count."""
        if self.counts_itself and not self.pages:
            return ""
        line = (
            self.last_line.replace("{pages} pages", "1 page") if self.pages == 1 else self.last_line
        )
        return line.replace("{pages}", str(self.pages)).replace("{price}", self.price)

    @property
    def closing_pages(self) -> int | None:
        """The first of the parts of finished pages that end the issue, if any do."""
        printed = [(n, part) for n, part in enumerate(self.parts) if part.title or part.blocks]
        closing = takewhile(lambda pair: pair[1].kind == "pages", reversed(printed))
        return min((n for n, _ in closing), default=None)

    def public(self) -> "Edition":
        """Returns the edition without the address that only paper copies carry."""
        return self._replace(paper_address="")


def plain(phrase: Phrase) -> str:
    if isinstance(phrase, str):
        return phrase
    return "".join(piece if isinstance(piece, str) else piece.text for piece in phrase)


def joined(phrases: Iterable[Phrase | Link], between: str = "") -> Phrase:
    pieces: list[str | Link] = []
    for phrase in filter(None, phrases):
        if pieces and between:
            pieces.append(between)
        pieces += (phrase,) if isinstance(phrase, str | Link) else phrase
    return tuple(pieces) if Link in map(type, pieces) else plain(tuple(pieces))


@lru_cache(maxsize=256)
def columns(*heads: str) -> tuple[Column, ...]:
    """Returns a column for each head. One that starts with > is a column of figures."""
    return tuple(Column(h[1:], "figure") if h.startswith(">") else Column(h) for h in heads)
