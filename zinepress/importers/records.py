"""What an importer hands over: typed entries, with a Gap wherever the source does not say."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from zinepress.files.grids import Grid
from zinepress.model.dates import IssueDate
from zinepress.model.entries import GAP
from zinepress.model.numbers import NumberRange
from zinepress.model.seasons import Season

Kind = Literal["starts", "changes", "finishes", "corrections"]
KINDS: tuple[Kind, ...] = ("starts", "changes", "finishes", "corrections")
_RESULT_WORDS = {
    "win": "Won by {}",
    "concession": "Conceded to {}",
    "draw": "Drawn by {}",
    "abandoned": "Abandoned",
}
Count = int | None
"""None where the figure is missing or cannot be read."""


class Gap(Struct, frozen=True):
    """A value that the editor must fill in, with whatever may help. `check` refuses it."""

    hint: str = ""

    def __str__(self) -> str:
        return f"{GAP} {self.hint}".strip()


Name = str | Gap
Final = int | Literal["survived", "eliminated"] | Gap


class FoundStint(NamedTuple):
    name: Name
    start: Season | Gap | None = None
    reason: str | Gap | None = None
    """None if he stayed to the end."""
    left: Season | Gap | None = None
    as_typed: str = ""
    """His brackets, where the source typed them as a manifest does. They are written back so."""


Stints = tuple[FoundStint, ...]
UNNAMED: Stints = (FoundStint(Gap()),)
"""The players of a position that the source names nobody for."""


class FoundPlayer(NamedTuple):
    """Who took a power at a start or a change. A round robin's players have no power."""

    power: str
    stints: Stints

    @classmethod
    def named(cls, name: Name, power: str = "") -> "FoundPlayer":
        return cls(power, (FoundStint(name),))


class FoundPosition(Struct):
    power: Name
    players: Stints = UNNAMED
    centres: list[int | Gap] = []
    final: Final | None = None


class FoundResult(NamedTuple):
    kind: str
    powers: tuple[Name, ...] = ()


class Offer(NamedTuple):
    """A result that a sentence seems to name and the chart allows, for the editor to confirm."""

    line: int
    sentence: str
    result: FoundResult
    ended: Season | None = None

    @property
    def words(self) -> str:
        kind, powers = self.result
        said = _RESULT_WORDS[kind].format(", ".join(map(str, powers)))
        return f"{said}, in {self.ended.words}" if self.ended else said


class Remark(NamedTuple):
    line: int
    text: str


class Printing(NamedTuple):
    """Where a history says that an entry was printed."""

    issue: str = ""
    """`12`, or `alpha-omega/12`."""
    date: IssueDate | None = None
    place: int = 0
    """For an unnumbered finish, which is known by it."""


class FoundEntry(Struct, kw_only=True):
    """What a source may say of a game in any entry. Empty or None means that it does not say."""

    kind: ClassVar[Kind]

    line: int
    number: NumberRange | Gap | None = None
    variant: Name = ""
    gunboat: bool | None = None
    nickname: Name = ""
    gm: Name = ""
    zine: str = ""
    unrated: str = ""
    note: str = ""
    first_doubt: Gap | None = None
    """Written before the note, where it keeps the entry out of print."""
    remarks: list[Remark] = []
    near_names: dict[str, list[str]] = {}
    """For each person who is new to the register, those whom his name is like."""
    printing: Printing | None = None
    why_not_new: str = ""
    """Where the desk, or the file itself, has it already."""
    correction: "FoundCorrection | None" = None
    """What would bring the desk into line with it, if it is not new but differs."""
    same_game: bool = False

    def remark(self, text: str, line: int = 0) -> None:
        self.remarks.append(Remark(line or self.line, text))

    def doubt(self, text: str, line: int = 0) -> None:
        """Adds a warning that also keeps the entry out of print until the editor sees to it."""
        self.remark(text, line)
        if self.first_doubt is None and GAP not in self.note:
            self.first_doubt = Gap(text)

    @property
    def label(self) -> str:
        return likely_text(self.number or self.nickname or "This game")

    @property
    def designator(self) -> str:
        return self.number.first.designator if isinstance(self.number, NumberRange) else ""


class FoundStart(FoundEntry, kw_only=True):
    kind: ClassVar[Kind] = "starts"

    nicknames: tuple[str, ...] = ()
    players: list[FoundPlayer] = []


class FoundChange(FoundEntry, kw_only=True):
    kind: ClassVar[Kind] = "changes"

    standbys: list[FoundPlayer] = []
    season: Season | None = None


class FoundFinish(FoundEntry, kw_only=True):
    kind: ClassVar[Kind] = "finishes"

    first_year: int | Gap | None = None
    ended: Season | Gap | None = None
    result: FoundResult | Gap | None = None
    vote: str = ""
    positions: list[FoundPosition] | Gap = []
    statements: dict[str, str] = {}
    """Each end-game statement, under its power or GM."""
    offers: list[Offer] = []

    def confirm(self, offer: Offer) -> None:
        self.result, self.ended, self.offers = offer.result, self.ended or offer.ended, []

    def starts_in(self, usual: int) -> int:
        """Returns its first year, or the usual one if that is not known."""
        return self.first_year if isinstance(self.first_year, int) else usual

    @property
    def listed_positions(self) -> list[FoundPosition]:
        """Its positions, or none if they are one gap."""
        return [] if isinstance(self.positions, Gap) else self.positions


class FoundCorrection(FoundEntry, kw_only=True):
    """An erratum. An unnumbered game is named by `game`."""

    kind: ClassVar[Kind] = "corrections"

    game: str = ""
    void: bool = False
    mended: dict[str, object] = {}
    """Any other keys, as a manifest has them."""


class FoundInFile(Struct):
    entries: list[FoundEntry] = []
    unused: list[Remark] = []
    """The lines that gave nothing, each with its text."""
    variants: dict[str, str] = {}
    """The names that a history gives to its designators."""
    grids: list[Grid] = []
    encoding_remark: Remark | None = None
    """That the encoding was guessed. It is said once, however many parts the file has."""

    @classmethod
    def of(cls, parts: Iterable["FoundInFile"]) -> "FoundInFile":
        whole = cls()
        for part in parts:
            whole.entries += part.entries
            whole.unused += part.unused
            whole.variants |= part.variants
            whole.encoding_remark = whole.encoding_remark or part.encoding_remark
        return whole


def name_or_gap(text: str) -> Name:
    return Gap(text.removeprefix(GAP).strip()) if text.partition(" ")[0] == GAP else text


def likely_text(value: object) -> str:
    """Returns a value as text, or the hint if it is a gap."""
    return value.hint if isinstance(value, Gap) else str(value)


def row_of(counts: Sequence[Count]) -> list[int | Gap]:
    return [Gap() if count is None else count for count in counts]
