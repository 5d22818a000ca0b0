"""The kinds of section that a manifest may hold."""

from dataclasses import dataclass, field
from typing import NamedTuple

from zinepress.model.entries import Change, Correction, Finish, Record, Start
from zinepress.model.problems import NOWHERE, Place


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


@dataclass(frozen=True, kw_only=True)
class Section(Record):
    """With nothing but a title, a heading."""

    title: str = ""
    new_page: bool = False


@dataclass(frozen=True, kw_only=True)
class Text(Section):
    text: str = ""
    file: str = ""
    numbering: str = "numbers"
    first_line: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, kw_only=True)
class Starts(Section):
    starts: tuple[Start, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Finishes(Section):
    finishes: tuple[Finish, ...] = ()
    plot: bool = False


@dataclass(frozen=True, kw_only=True)
class Corrections(Section):
    corrections: tuple[Correction, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Changes(Section):
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Ratings(Section):
    ratings: str
    through: IssueRef | None = None
    movement: bool = False
    top: int | None = None
    all_games: bool = False
    show: tuple[str, ...] = ("players", "positions", "census", "coverage")


@dataclass(frozen=True, kw_only=True)
class Reprinted(Section):
    reprint: str
    show: tuple[str, ...] = ("players", "positions", "census", "coverage")


@dataclass(frozen=True, kw_only=True)
class Grid(Section):
    """A table typed out in the manifest."""

    table: tuple[tuple[str, ...], ...] = ()
    heads: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class InColumns(Section):
    """Short items, such as a map key, run down several columns."""

    columns: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Picture(Section):
    picture: str = ""
    room: int = 0
    """Millimetres left free for a picture that is pasted in by hand."""
    caption: str = ""


@dataclass(frozen=True, kw_only=True)
class Overdue(Section):
    overdue: int


@dataclass(frozen=True, kw_only=True)
class Statistics(Section):
    statistics: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class FromRegistry(Section):
    registry: str


@dataclass(frozen=True, kw_only=True)
class SubscriptionTerms(Section):
    terms: bool = True
