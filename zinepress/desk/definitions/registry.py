"""The files of registry/."""

import re
from collections.abc import Mapping
from typing import Any

from zinepress.desk import values
from zinepress.desk.definitions.entries import NAME
from zinepress.desk.definitions.terms import PRICE_AS_TYPED
from zinepress.desk.values import (
    CODE,
    FLAG,
    GAME_YEAR,
    LINE,
    LINES,
    NUMBER,
    NUMBERS,
    WORD,
    YEAR,
    whole,
)
from zinepress.files.shapes import (
    WAIVE,
    Either,
    Key,
    Keyed,
    ListOf,
    MapOf,
    RecordShape,
    Then,
    Value,
    choice,
)
from zinepress.model.names import fold
from zinepress.model.numbers import MillerNumber, letters_to_serial
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import Place, suggest
from zinepress.model.registry import (
    BANK_FOLDER,
    REGULAR_CENTRES,
    REGULAR_FIRST_YEAR,
    REGULAR_POWERS,
    BankTerms,
    Given,
    Numbering,
    OldDesignator,
    Person,
    ReservedBlock,
    Variant,
)
from zinepress.model.terms import amount_of, currency_in


def _most_sheets(text: str) -> int | str:
    if text.lower() == "more":
        return "more"
    if not text.isdecimal():
        how = AsTyped("Write it as {20: 0.50, more: 1.00}.", "Give a number, or the word more.")
        raise ValueError(Phrase.of(text, " is not a count of sheets. ", how))
    return int(text)


def _terms(per_sheet: str, handling: Mapping[int | None, str] = {}, **keys: Any) -> BankTerms:
    return BankTerms(
        per_sheet=amount_of(per_sheet, currency_in(per_sheet)),
        handling={most: amount_of(text, currency_in(text)) for most, text in handling.items()},
        as_typed=(("per_sheet", per_sheet), *(("handling", text) for text in handling.values())),
        **keys,
    )


_STEPS = Then(
    MapOf(Value(_most_sheets), PRICE_AS_TYPED),
    lambda steps: {None if most == "more" else most: price for most, price in steps.items()},
)
BANK = RecordShape(
    _terms,
    {
        "per_sheet": Key(PRICE_AS_TYPED, "Give the price of a sheet, such as 0.10.", required=True),
        "handling": Key(
            Either(Then(PRICE_AS_TYPED, lambda price: {None: price}), mapping=_STEPS),
            "The charge on an order: one amount, or one for up to so many sheets and for more.",
            heads=("Most sheets, or more", "Charge"),
        ),
        "sides": Key(whole(1, 2), "2 if copies are printed on both sides of the sheet."),
        "free_to": Key(LINES, "The other banks, each by a buyer's name or a reader's office."),
        "zine": Key(WORD, "The zine whose title and address head a packing slip."),
    },
)


_REGULAR_BOARD = {
    "powers": REGULAR_POWERS,
    "centres": REGULAR_CENTRES,
    "first_year": REGULAR_FIRST_YEAR,
}


def _variant(**given: Any) -> Variant:
    if given.get("powers") == "regular":
        given = _REGULAR_BOARD | given | {"powers": REGULAR_POWERS}
    if "rules" in given:
        given.setdefault("copy", "held")
    usual = {"first_year": REGULAR_FIRST_YEAR} if "powers" in given else _REGULAR_BOARD
    assumed = tuple(field for field in usual if field not in given)
    variant = Variant(**(usual | given), assumed=assumed)
    _check_other_names(variant)
    return variant


def _check_other_names(variant: Variant) -> None:
    meanings = {fold(power): power for power in (*variant.powers, *variant.other_names)}
    for power, names in variant.other_names.items():
        if variant.powers and power not in variant.powers:
            raise ValueError(
                Phrase(
                    "{other_names} has {}, which is not one of the powers. Put the power first{}. "
                    "{}"
                ).format(
                    power, AsTyped(", as in {Netherlands: Holland}"), suggest(power, variant.powers)
                )
            )
        for name in names:
            meant = meanings.setdefault(fold(name), power)
            if meant != power:
                raise ValueError(
                    Phrase("{} cannot be both {} and {}. Mend {other_names}.").format(
                        name, meant, power
                    )
                )


def _powers_in_a_word(text: str) -> Any:
    if text.lower() not in ("any", "regular"):
        raise ValueError(
            Phrase("List the powers{}, or write any.").format(
                AsTyped(" in brackets, as [Austria, China]")
            )
        )
    return "regular" if text.lower() == "regular" else ()


def _bank_file(text: str) -> str:
    name = values.line(text).replace("\\", "/").removeprefix(f"{BANK_FOLDER}/")
    if name.startswith("/") or ".." in name.split("/") or ":" in name:
        raise ValueError(f"{text} is not in {BANK_FOLDER}/. Put it there, and give only its name.")
    return name


def last_letters(text: str) -> int:
    if text.lower() == "none":
        return 0
    if not re.fullmatch("[A-Z]{1,4}", text):
        raise ValueError(
            f"{text} is not a number's letters. Write capitals alone, as in AB, or none."
        )
    return letters_to_serial(text)


def _block(place: Place, first: MillerNumber, last: MillerNumber, note: str = "") -> ReservedBlock:
    if first.year != last.year or first.serial > last.serial:
        raise ValueError(
            Phrase("A block runs forward within one year. Mend its {from} or its {to}.")
        )
    return ReservedBlock(place=place, first=first, last=last, note=note)


_BANK_FILE = Value(_bank_file, free_text=True)
_CENTRES = values.whole(1, 9999)
_LISTING = {
    "provisional": Key(FLAG, "Whether the catalogue number is only provisional."),
    "copy": Key(choice("held", "wanted"), "Whether a copy of the rules is held or wanted."),
    "note": Key(LINE, "A remark to print."),
}
_VARIANT = {
    "name": Key(LINE, "Give the variant's name.", required=True),
    "gunboat": Key(FLAG, "Whether its players are always anonymous."),
    "powers": Key(
        Either(Value(_powers_in_a_word, {"enum": ["any", "regular"]}), LINES),
        "Its powers, or regular, or any. With none, games are checked as on the regular board.",
    ),
    "other_names": Key(
        MapOf(LINE, LINES),
        "What else a power is called, as the Netherlands are Holland.",
        heads=("Power", "Other names"),
    ),
    "players": Key(values.whole(1, 999), "How many play, if not one for each power."),
    "centres": Key(_CENTRES, "How many supply centres the board has."),
    "centers": Key(_CENTRES, "The same as centres.", field="centres"),
    "first_year": Key(GAME_YEAR, "The year in which play starts; by default 1901."),
    "designer": Key(LINE, "Who designed it."),
    "subgames": Key(MapOf(WORD, LINE), "The name of each subgame, by its letter."),
    "year": Key(YEAR, "The year in which it was first published."),
    "source": Key(LINE, "Where it was published, such as Thangorodrim 3."),
    "rules": Key(_BANK_FILE, "Its rules: a Markdown file or a PDF in registry/bank/."),
    "map": Key(_BANK_FILE, "Its map: a picture or a PDF in registry/bank/."),
    "sheets": Key(values.whole(1, 999), "The sheets in a copy, if not those that its files take."),
    "public": Key(FLAG, "Whether the archive may post its rules and map."),
    **_LISTING,
    "waive": WAIVE,
}
_OLD = {
    "new": Key(ListOf(CODE), "The catalogue number or numbers that took its place."),
    "name": Key(LINE, "The variant's name."),
    "covers": Key(LINES, "The games' names, where the code stood for several."),
    "doubt": Key(LINE, "What is uncertain about this row."),
    **_LISTING,
}
_PERSON = {
    "aliases": Key(ListOf(NAME), "Other names of the same person."),
    "distinct_from": Key(ListOf(NAME), "Similar names that belong to other people."),
    "pseudonym": Key(NAME, "The only name to publish."),
}
_BLOCK = {
    "from": Key(NUMBER, "Give the block's first number.", required=True, field="first"),
    "to": Key(NUMBER, "Give the block's last number.", required=True, field="last"),
    "note": Key(LINE, "Who has it."),
}
_GIVEN = {
    "number": Key(NUMBERS, "Give the number.", required=True),
    "issue": Key(LINE, "The issue that it was given in."),
    "void": Key(LINE, "Why it will never be used."),
    "pending": Key(FLAG, "Left by an older zinepress. The number counts as given."),
}

VARIANTS = Keyed("designator", CODE, RecordShape(_variant, _VARIANT))
RECAT = Keyed("old", CODE, RecordShape(OldDesignator, _OLD))
WANTED = LINES
PEOPLE = Keyed("name", NAME, RecordShape(Person, _PERSON))
GIVEN = ListOf(RecordShape(Given, _GIVEN))
NUMBERING = RecordShape(
    Numbering,
    {
        "issued_before": Key(
            MapOf(YEAR, Value(last_letters)),
            "Each year's last letters before this desk began, or none.",
            label="Given before this desk",
            heads=("Year", "Last letters"),
        ),
        "reserved": Key(
            ListOf(RecordShape(_block, _BLOCK)),
            "Blocks that somebody else gives from.",
            label="Reserved blocks",
            heads=("Block",),
        ),
    },
)
