"""What the custodian knows apart from the issues: variants, people and numbers given."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from zinepress.model.entries import Record
from zinepress.model.numbers import MillerNumber, NumberRange

REGULAR_POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")
REGULAR_CENTRES = 34
REGULAR_FIRST_YEAR = 1901
VARIANTS_FILE = "registry/variants.yaml"
RECAT_FILE = "registry/recat.yaml"
WANTED_FILE = "registry/wanted.yaml"
PEOPLE_FILE = "registry/people.yaml"
NUMBERING_FILE = "registry/numbers.yaml"
NUMBER_LOG_FILE = "registry/given.yaml"
BANK_FILE = "registry/bank.yaml"
BANK_FOLDER = "registry/bank"

CATEGORIES = {
    "a": "ancient",
    "b": "biosphere",
    "c": "Europe 1901-19, changed board",
    "d": "Africa",
    "e": "Asia and Australasia",
    "f": "fantasy",
    "g": "global",
    "h": "Europe 1501-1900",
    "l": "Latin America",
    "m": "medieval",
    "n": "North America",
    "o": "oceans",
    "p": "parts of Europe",
    "q": "Europe after 1920",
    "r": "rule changes on the regular board",
    "s": "science fiction",
    "t": "Tolkien",
    "u": "abstract",
    "v": "jokes",
    "w": "Western Hemisphere",
    "x": "expansions",
    "y": "not variants",
    "z": "political",
}


def category_letters(text: str) -> str:
    if not (len(text) in (1, 2) and text.isalpha() and text[0].lower() in CATEGORIES):
        raise ValueError(f"{text} is not a category. Write its letter or two, as in g or hn.")
    return text.lower()


class Variant(Record, frozen=True, kw_only=True):
    designator: str = ""
    """Empty for a variant that is known only by name."""
    name: str = ""
    gunboat: bool = False
    powers: tuple[str, ...] = ()
    """Empty where players name their own, or nobody has listed them."""
    other_names: Mapping[str, tuple[str, ...]] = {}
    """What else each power is called, as the Netherlands are Holland."""
    players: int | None = None
    centres: int | None = None
    first_year: int = REGULAR_FIRST_YEAR
    designer: str = ""
    subgames: Mapping[str, str] = {}
    provisional: bool = False
    copy: Literal["held", "wanted"] | None = None
    note: str = ""
    year: int | None = None
    """When it was first published."""
    source: str = ""
    rules: str = ""
    """The name of a file in registry/bank/, as `map` is."""
    map: str = ""
    sheets: int | None = None
    public: bool = False
    """Whether the archive may post its rules and map."""
    assumed: tuple[str, ...] = ()
    """The fields filled in from the regular board: games are checked by them, but none prints."""

    def __hash__(self) -> int:
        return hash((self.designator, self.name))

    @property
    def category(self) -> str:
        return CATEGORIES.get(self.designator[:1], "")

    @property
    def is_held(self) -> bool:
        """Whether the bank has a copy, on paper or on file."""
        return self.copy == "held"

    @property
    def known_powers(self) -> tuple[str, ...]:
        return () if "powers" in self.assumed else self.powers

    @property
    def known_players(self) -> int | None:
        return self.players or len(self.known_powers) or None

    @property
    def known_centres(self) -> int | None:
        return None if "centres" in self.assumed else self.centres

    @property
    def known_first_year(self) -> int | None:
        return None if "first_year" in self.assumed else self.first_year


class OldDesignator(Record, frozen=True, kw_only=True):
    old: str = ""
    new: tuple[str, ...] = ()
    name: str = ""
    covers: tuple[str, ...] = ()
    """The games' names, where one code stood for several."""
    provisional: bool = False
    copy: Literal["held", "wanted"] | None = None
    note: str = ""
    doubt: str = ""


class Person(Record, frozen=True, kw_only=True):
    name: str = ""
    aliases: tuple[str, ...] = ()
    distinct_from: tuple[str, ...] = ()
    pseudonym: str = ""


class ReservedBlock(Record, frozen=True, kw_only=True):
    first: MillerNumber
    last: MillerNumber
    note: str = ""


class Numbering(Record, frozen=True, kw_only=True):
    issued_before: Mapping[int, int] = {}
    """The last serial of each year that was given before this desk's first issue."""
    reserved: tuple[ReservedBlock, ...] = ()

    def is_reserved(self, year: int, serial: int) -> bool:
        return any(block.first[:2] <= (year, serial) <= block.last[:2] for block in self.reserved)


class Given(Record, frozen=True, kw_only=True):
    """A line in the log of numbers: one was given, or with `void` taken out of use."""

    number: NumberRange
    issue: str = ""
    void: str = ""
    pending: bool = False
    """Left by an older zinepress, stopped before it told anyone. No start need have it."""


class BankTerms(Record, frozen=True, kw_only=True):
    per_sheet: Decimal
    handling: Mapping[int | None, Decimal] = {}
    """By the most sheets that each charge covers. None stands for any more."""
    sides: int = 1
    free_to: tuple[str, ...] = ()
    zine: str = ""
    """The zine whose title and address head a packing slip."""
    as_typed: tuple[tuple[str, str], ...] = ()
    """Each price with its key, so that its sign can be held against the zines' currency."""


class Registry(Struct, frozen=True, kw_only=True):
    variants: tuple[Variant, ...] = ()
    recat: tuple[OldDesignator, ...] = ()
    wanted: tuple[str, ...] = ()
    people: tuple[Person, ...] = ()
    numbering: Numbering = Numbering()
    given: tuple[Given, ...] = ()
    bank: BankTerms | None = None
