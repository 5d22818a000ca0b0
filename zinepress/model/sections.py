"""The kinds of section that a manifest may hold."""

from typing import NamedTuple

from zinepress.model.entries import Change, Correction, Finish, Record, Start
from zinepress.model.problems import NOWHERE, Place

LIST_PARTS = ("players", "positions", "census", "coverage")


class IssueRef(NamedTuple):
    zine: str
    number: str

    @classmethod
    def parse(cls, text: str) -> "IssueRef":
        zine, _, number = text.strip().partition("/")
        if not zine or not number or "/" in number:
            raise ValueError(f"{text} does not name an issue. Write it as alpha-omega/18.")
        return cls(zine, number)

    @property
    def manifest(self) -> str:
        return f"issues/{self}.yaml"

    @property
    def edition_file(self) -> str:
        return f"issues/{self}.edition.json"

    @property
    def stem(self) -> str:
        """The name of the issue's files in out/."""
        return f"{self.zine}-{self.number}"

    def __str__(self) -> str:
        return f"{self.zine}/{self.number}"


class Section(Record, frozen=True, kw_only=True):
    """With nothing but a title, a heading."""

    title: str = ""
    new_page: bool = False


class Text(Section, frozen=True, kw_only=True):
    text: str = ""
    file: str = ""
    numbering: str = "numbers"
    first_line: Place = NOWHERE


class Starts(Section, frozen=True, kw_only=True):
    starts: tuple[Start, ...] = ()


class Finishes(Section, frozen=True, kw_only=True):
    finishes: tuple[Finish, ...] = ()
    plot: bool = False


class Corrections(Section, frozen=True, kw_only=True):
    corrections: tuple[Correction, ...] = ()


class Changes(Section, frozen=True, kw_only=True):
    changes: tuple[Change, ...] = ()


class Ratings(Section, frozen=True, kw_only=True):
    ratings: str
    through: IssueRef | None = None
    movement: bool = False
    top: int | None = None
    all_games: bool = False
    show: tuple[str, ...] = LIST_PARTS


class Reprinted(Section, frozen=True, kw_only=True):
    reprint: str
    show: tuple[str, ...] = LIST_PARTS


class Grid(Section, frozen=True, kw_only=True):
    """A table typed out in the manifest."""

    table: tuple[tuple[str, ...], ...] = ()
    heads: tuple[str, ...] = ()


class InColumns(Section, frozen=True, kw_only=True):
    """Short items, such as a map key, run down several columns."""

    columns: tuple[str, ...] = ()


class Picture(Section, frozen=True, kw_only=True):
    picture: str = ""
    room: int = 0
    """Millimetres left free for a picture that is pasted in by hand."""
    caption: str = ""


class Overdue(Section, frozen=True, kw_only=True):
    overdue: int


class Statistics(Section, frozen=True, kw_only=True):
    statistics: tuple[str, ...] = ()


class FromRegistry(Section, frozen=True, kw_only=True):
    registry: str


class SubscriptionTerms(Section, frozen=True, kw_only=True):
    terms: bool = True
