"""The name of an issue, and what the register knows of its sections."""

from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from zinepress.model.entries import Entry, Record

UNPLACED = "back-history"
"""The zine of the games that a history gives no issue for. It has an issue for each year."""


def zine_file(zine: str) -> str:
    return f"issues/{zine}/zine.yaml"


class IssueRef(NamedTuple):
    zine: str
    number: str

    @classmethod
    def parse(cls, text: str) -> "IssueRef":
        zine, _, number = text.strip().partition("/")
        if not zine or not number or "/" in number:
            raise ValueError(f"{text} does not name an issue. Write it as alpha-omega/18.")
        return cls(zine, number)

    def title(self, zine_title: str) -> str:
        """Returns a title such as Arda #4 or, for a history's unplaced games, their year's."""
        if not self.is_unplaced:
            return f"{zine_title} #{self.number}"
        return f"Records of {self.number}" if self.number.isdigit() else "Undated records"

    @property
    def is_unplaced(self) -> bool:
        """Whether it only holds a year's games from a history, and so was never published."""
        return self.zine == UNPLACED

    @property
    def manifest(self) -> str:
        return f"issues/{self}.yaml"

    @property
    def edition_file(self) -> str:
        return f"issues/{self}.edition.json"

    @property
    def stem(self) -> str:
        return f"{self.zine}-{self.number}"

    def __str__(self) -> str:
        return f"{self.zine}/{self.number}"


class SectionRecord(Record, frozen=True, kw_only=True):
    """A section as the register sees it. The kinds are in `zinepress.issues.sections`."""

    entries_field: ClassVar[str] = ""
    """The field that holds entries for the register, in a kind that has one."""

    title: str = ""

    def entries(self) -> tuple[Entry, ...]:
        return getattr(self, self.entries_field) if self.entries_field else ()

    def without_entries(self) -> Self:
        """Returns the section without its entries, whose names are not yet fit to publish."""
        return replace(self, **{self.entries_field: ()}) if self.entries_field else self
