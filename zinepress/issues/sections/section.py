"""What every kind of section has, and what a kind may add."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol, Self

from zinepress.desk.values import FLAG, LINE, PAGE_COLUMNS
from zinepress.files.nodes import Collection
from zinepress.files.shapes import WAIVE, Key
from zinepress.issues.edition.blocks import Block, Note, Part, Placing
from zinepress.issues.sections.context import Context
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.problems import Place, Problem
from zinepress.model.registry import Registry
from zinepress.model.sections import IssueRef, SectionRecord

COMMON_KEYS = {
    "title": Key(LINE, "The section's heading."),
    "by": Key(LINE, "Its author, printed beneath the heading.", label="Author"),
    "standing": Key(
        FLAG,
        "Whether the zine's next issue starts with this section in it.",
        label="Carry into the next issue",
        rare=True,
    ),
    "new_page": Key(FLAG, "Starts the section on a new page.", rare=True),
    "page_columns": Key(
        PAGE_COLUMNS, "1 or 2: the columns of this section on paper.", label="Columns", rare=True
    ),
    "waive": WAIVE,
}
"""The keys that any section may have. Each but `waive` is a field of Section."""


class Offer(NamedTuple):
    name: str
    about: str


class Attachments(Protocol):
    """Takes note of the files that an issue draws on, and of what is wrong with them."""

    registry: Registry
    is_released: bool

    def add_pages(self, file: str, place: Place) -> list[str]:
        """Adds a picture, or each page of a PDF, by its path in the desk. Returns the addresses."""

    def add_picture(self, address: str, place: Place) -> None:
        """Finds and checks a picture that is named at `place`."""

    def add_markdown(self, markdown: str, first_line: Place) -> None:
        """Checks some prose, and adds the pictures in it."""

    def read_markdown(self, name: str, place: Place) -> tuple[str, Place] | None:
        """Returns a Markdown file's text and where it starts, or None if it cannot be read."""


class Section(SectionRecord, frozen=True, kw_only=True):
    """The base of every kind of section. A kind must give `kind`, `key_sets` and `blocks`."""

    kind: ClassVar[str]
    """The name that editions store and themes see. Once released, it never changes."""
    key_sets: ClassVar[Sequence[Mapping[str, Key]]]
    """The keys of each way to write the kind. The first key of each tells it from other kinds."""
    offers: ClassVar[Sequence[Offer]] = ()
    """One for each of `key_sets`. Without them, a first key's name and help serve."""
    usual_title: ClassVar[str] = ""
    entry_noun: ClassVar[str] = ""
    """What one of its entries is called, in a kind that has `entries_field`."""
    refilled_key: ClassVar[str] = ""
    """The key of a list that each issue fills afresh, and so starts with empty."""

    by: str = ""
    standing: bool | None = None
    new_page: bool = False
    page_columns: int = 0

    @property
    def is_standing(self) -> bool:
        """Whether the section is carried into the zine's next issue."""
        return self.stands_by_default() if self.standing is None else self.standing

    def stands_by_default(self) -> bool:
        """Returns whether the next issue wants it too, where the editor has not said."""
        return bool(self.entries_field or self.refilled_key)

    def located(self, node: Collection, file: str) -> Self:
        """Returns the section with any places that only its YAML can tell."""
        return self

    def attach(self, attachments: Attachments) -> Self:
        """Adds the files and pictures that it draws on, and returns itself with what it read."""
        return self

    def problems(self, desk: Desk, issue: Issue) -> Iterable[Problem]:
        return ()

    def blocks(self, context: Context) -> Iterable[Block]:
        raise NotImplementedError(f"{type(self).__name__} does not say what it prints.")

    def default_title(self, context: Context, blocks: Sequence[Block]) -> str:
        return self.usual_title

    def placings(self, context: Context) -> Mapping[str, tuple[Placing, ...]]:
        """Returns the players that it prints of each rating list, for the edition to keep."""
        return {}

    def rests_on(self, context: Context) -> Iterable[IssueRef]:
        """Returns the issues whose entries went into what it prints."""
        return [m.issue for games in context.games for game in games for m in game.mentions]

    def part(self, context: Context) -> Part:
        blocks = tuple(self.blocks(context))
        title = self.title or self.default_title(context, blocks)
        if self.key_sets and not blocks:
            title = ""  # Only a bare heading, which has no keys, prints with nothing beneath it.
        if self.by and (title or blocks):
            blocks = (Note(f"by {self.by}", "byline"), *blocks)
        return Part(self.kind, title, blocks, self.new_page, page_columns=self.page_columns)


def sections_of(issue: Issue) -> Iterator[Section]:
    for section in issue.sections:
        if not isinstance(section, Section):
            raise TypeError(f"{type(section).__name__} is not a kind of section.")
        yield section
