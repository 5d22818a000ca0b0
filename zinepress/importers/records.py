"""What an importer hands over: a manifest's values, with a gap where the source does not say."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from zinepress.files.grids import Grid
from zinepress.model.dates import IssueDate
from zinepress.model.entries import GAP, Result
from zinepress.model.numbers import NumberRange
from zinepress.model.seasons import Season
from zinepress.model.stints import Stint, parse_stints

Kind = Literal["starts", "changes", "finishes", "corrections"]
KINDS: tuple[Kind, ...] = ("starts", "changes", "finishes", "corrections")
_RESULT_WORDS = {
    "win": "Won by {}",
    "concession": "Conceded to {}",
    "draw": "Drawn by {}",
    "abandoned": "Abandoned",
}
Keys = dict[str, Any]
Count = int | None
"""None where the figure is missing or cannot be read."""
Final = int | str
Players = dict[str, str] | list[str]
"""By power, or in a list where they have no powers."""
_GAP_BRACKET = re.compile(rf" \((?:from |\w+ )?{re.escape(GAP)}[^()]*\)")


def gap(hint: str) -> str:
    """Returns a value that the editor must fill in, with what may help. `check` refuses it."""
    return f"{GAP} {hint}".strip()


def is_gap(value: object) -> bool:
    return isinstance(value, str) and value.startswith(GAP)


def likely_text(value: object) -> str:
    """Returns a value as text, or the hint if it is a gap."""
    return str(value).removeprefix(GAP).strip()


def sure_stints(players: str) -> tuple[Stint, ...]:
    """Returns a position's players less any gap in their brackets, or none if a name is unsure."""
    text = _GAP_BRACKET.sub("", players)
    try:
        return () if GAP in text else parse_stints(text)
    except ValueError:
        return ()


def seated(players: Sequence[tuple[str, str]]) -> Players:
    return dict(players) if all(power for power, _ in players) else [name for _, name in players]


def result_of_kind(kind: Any, powers: Iterable[str] = ()) -> Result:
    return Result(kind, tuple(powers))


class FoundPosition(Struct):
    power: str
    players: str = GAP
    centres: list[int | str] = []
    final: Final | None = None


class Offer(NamedTuple):
    """A result that a sentence seems to name and the chart allows, for the editor to confirm."""

    line: int
    sentence: str
    result: Result
    ended: Season | None = None

    @property
    def words(self) -> str:
        kind, powers = self.result
        said = _RESULT_WORDS[kind].format(", ".join(powers))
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


class FoundEntry(Struct):
    """An entry's keys as far as `statements`, and then what the reading has to say of it.

    Empty or None means that the source does not say.
    """

    kind: Kind
    line: int
    number: NumberRange | str | None = None
    game: str = ""
    variant: str = ""
    gunboat: bool | None = None
    nickname: str = ""
    gm: str = ""
    zine: str = ""
    same_game: bool | None = None
    nicknames: list[str] = []
    players: Players = {}
    standbys: Players = {}
    season: Season | None = None
    first_year: int | str | None = None
    ended: Season | str | None = None
    result: Result | str | None = None
    vote: str = ""
    void: bool = False
    mended: Keys = {}
    """A correction's other keys, as a manifest has them."""
    unrated: str = ""
    note: str = ""
    positions: list[FoundPosition] | str = []
    statements: dict[str, str] = {}
    first_doubt: str = ""
    """Written before the note, where it keeps the entry out of print."""
    remarks: list[Remark] = []
    offers: list[Offer] = []
    near_names: dict[str, list[str]] = {}
    """For each person who is new to the register, those whom his name is like."""
    printing: Printing | None = None
    why_not_new: str = ""
    """Where the desk, or the file itself, has it already."""
    correction: "FoundEntry | None" = None
    """What would bring the desk into line with it, if it is not new but differs."""

    def remark(self, text: str, line: int = 0) -> None:
        self.remarks.append(Remark(line or self.line, text))

    def doubt(self, text: str, line: int = 0) -> None:
        """Adds a warning that also keeps the entry out of print until the editor sees to it."""
        self.remark(text, line)
        if not self.first_doubt and GAP not in self.note:
            self.first_doubt = gap(text)

    @property
    def label(self) -> str:
        return likely_text(self.number or self.nickname or "This game")

    @property
    def designator(self) -> str:
        return self.number.first.designator if isinstance(self.number, NumberRange) else ""

    def confirm(self, offer: Offer) -> None:
        self.result, self.ended, self.offers = offer.result, self.ended or offer.ended, []

    @property
    def listed_positions(self) -> list[FoundPosition]:
        """Its positions, or none if they are one gap."""
        return [] if isinstance(self.positions, str) else self.positions


def keys_of(entry: FoundEntry) -> Keys:
    """Returns an entry in a manifest's own keys. All YAML and JSON of an import is made of them."""
    keys: Keys = {}
    for key in takewhile("first_doubt".__ne__, entry.__struct_fields__[2:]):
        value = (
            f"{entry.first_doubt} {entry.note}".strip() if key == "note" else getattr(entry, key)
        )
        if value or (value is False and key != "void"):
            keys |= entry.mended if key == "mended" else {key: _written(value)}
    return keys


def _written(value: Any) -> object:
    match value:
        case NumberRange() | Season():
            return str(value)
        case Result("abandoned"):
            return "abandoned"
        case Result(kind, powers):
            return {kind: powers[0] if len(powers) == 1 and kind != "draw" else list(powers)}
        case [FoundPosition(), *_]:
            rows = ({k: v for k, v in asdict(row).items() if v not in (None, [])} for row in value)
            return {row.pop("power"): row for row in rows}
    return value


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


def row_of(counts: Sequence[Count]) -> list[int | str]:
    return [GAP if count is None else count for count in counts]
