"""Postal addresses, from one cell or from several columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from zinepress.model.countries import (
    all_countries,
    country,
    country_named,
    is_inland,
    misspelt_country,
)
from zinepress.model.problems import nearest

_POSTCODE = re.compile(
    r"\b(?:[A-Z]{1,2}[0-9][A-Z0-9]? ?[0-9][A-Z]{2}|[A-Z][0-9][A-Z] ?[0-9][A-Z][0-9]"
    r"|[0-9]{4,6}(?:-[0-9]{4})?|[0-9]{3}(?: [0-9]{2}|-[0-9]{4}))\b"
)
_LAST_CODE = re.compile(rf"[ ,]*{_POSTCODE.pattern}\.?$")
_ZIP = re.compile("[0-9]{5}(?:-[0-9]{4})?")
_LONGEST_COUNTRY = 8
"""In words."""
_PART_OF_A_NAME = re.compile(
    r"\b(?:new|north|south|east|west|little|british|lake|mount|port|san|st\.?|of|de|la) $", re.I
)
_NOT_ABROAD = re.compile(r"[0-9]|\b[A-Z]{2,3}\.?$|, ")
"""A house number, or a state's letters."""
_TELLTALE_ENDINGS = {
    "Australia": r"(?:NSW|VIC|QLD|SA|WA|TAS|NT|ACT|NEW SOUTH WALES|VICTORIA|QUEENSLAND|TASMANIA"
    r"|(?:SOUTH|WESTERN) AUSTRALIA) [0-9]{4}",
    "Canada": r"[A-Z][0-9][A-Z][ -]?[0-9][A-Z][0-9]",
    "Ireland": r"[A-Z][0-9][0-9W] [A-Z][A-Z0-9]{3}",
    "United Kingdom": r"[A-Z]{1,2}[0-9][A-Z0-9]? ?[0-9][A-Z]{2}",
    "United States": r"[A-Z]{2} [0-9]{5}(?:-[0-9]{4})?",
}
"""Each of these countries writes its postcode last."""
_CODE_FIRST = re.compile(r"(?:[A-Z]{1,2}-)?(?:[0-9]{4,5}|[0-9]{3} [0-9]{2}) [^0-9]+")
_STATE_AND_CODE = re.compile(r"[A-Za-z.]{2,4},? +[A-Z0-9 -]*[0-9][A-Z0-9 -]*|[A-Z]{2}|[0-9-]+")
_CODE_BEFORE_TOWN = (
    *("Austria", "Belgium", "Czechia", "Denmark", "Finland", "France", "Germany", "Italy"),
    *("Luxembourg", "Netherlands", "Norway", "Poland", "Portugal", "Spain", "Sweden"),
    "Switzerland",
)
_CODE_ON_ITS_OWN = ("United Kingdom", "Ireland")
_FIVE_DIGITS = ("United States", "Finland", "France", "Germany", "Italy", "Mexico", "Spain")
# Each with the first three figures of its ZIP codes, to tell Maine from a province abroad.
_STATES_WITH_A_ZERO = {
    "ae|apo ae|fpo ae": "09.",
    "ct|conn|connecticut": "06.",
    "ma|mass|massachusetts": "0[12].|055",
    "me|maine": "039|04.",
    "nh|new hampshire": "03.",
    "nj|new jersey": "0[78].",
    "ny|new york": "005|063",
    "pr|puerto rico": "00[679]",
    "ri|rhode island": "02[89]",
    "vi|usvi|virgin islands|us virgin islands": "008",
    "vt|vermont": "05.",
}
_TERRITORIES = {country(code): code for code in ("PR", "VI")}
_SHORT_ZIP = re.compile(r"([0-9]{3,4})(?:-?([0-9]{4}))?")


class Address(NamedTuple):
    lines: tuple[str, ...]
    """Without the name and the country."""
    postcode: str = ""
    country: str = ""


class AddressCells(NamedTuple):
    street: Sequence[str]
    town: str = ""
    region: str = ""
    postcode: str = ""
    country: str = ""


def read_address(typed: AddressCells, home: str) -> tuple[Address, list[str]]:
    """Returns the address and any warnings. Raises ValueError if it could not be delivered."""
    lines = [line for cell in typed.street for line in _lines(cell)]
    if len(lines) == 1 and not typed.town:
        lines = _at_commas(lines[0])
    warnings = []
    land = country(typed.country) or typed.country
    if land and not country(land):
        guess = nearest(land, all_countries())
        warnings.append(
            f"{land} is not a country that is known, so it counts as abroad. "
            + (f"Did you mean {guess}?" if guess else "Write its name in English.")
        )
    if lines and not typed.town:
        lines, land = _without_country(lines, land, home)
    elif not land:
        lines, typed, land = _country_in_columns(lines, typed, home)
    short = re.sub(r"[.,]0+$", "", typed.postcode)  # Saved as a decimal.
    postcode = _with_zeros(typed._replace(postcode=short), land, home)
    if postcode != short:
        warnings.append(_lost_zero(short, postcode))
    elif lines and not typed.town and not postcode:
        lines[-1], mended = _line_with_zeros(lines[-1], land or home)
        warnings += mended
    elif (land or home) == "United States" and _SHORT_ZIP.fullmatch(postcode):
        warnings.append(f"The ZIP code {postcode} is too short. Check it, and the country.")
    if not lines and not typed.town:
        raise ValueError("This address has no street or town. Fill it in.")
    lines += filter(None, _town_lines(typed._replace(postcode=postcode), land or home))
    if home and not land:
        _require_no_foreign_code(lines, home)
    if len(lines) == 1 and not _POSTCODE.search(lines[0].upper()):
        warnings.append(f'"{lines[0]}" is the whole address. Check that nothing is missing.')
    return Address(tuple(lines), postcode.upper() or _postcode_in(lines), land), warnings


def _lines(cell: str) -> list[str]:
    lines = (" ".join(line.split()).strip(", ") for line in cell.splitlines())
    return [line for line in lines if line]


def _at_commas(line: str) -> list[str]:
    """A house number stays with its street, and a state and postcode with their town."""
    lines: list[str] = []
    for piece in _lines(re.sub("[,;]", "\n", line)):
        follows = len(lines) > 1 and _STATE_AND_CODE.fullmatch(piece) and not country_named(piece)
        if lines and (follows or lines[-1].isdigit()):
            lines[-1] += f", {piece}"
        else:
            lines.append(piece)
    return lines


def _without_country(lines: list[str], land: str, home: str) -> tuple[list[str], str]:
    """The country may end the address, or stand just before the postcode that does."""
    *above, last = lines
    if above and _POSTCODE.fullmatch(last.upper()):
        last = f"{above.pop()} {last}"
    found = _LAST_CODE.search(last.upper())
    words, code = (
        (last[: found.start()], last[found.start() :].strip(", ")) if found else (last, "")
    )
    cuts = [cut.start() for cut in re.finditer(r"(?<![^ ,])[^ ,]", words)][-_LONGEST_COUNTRY:]
    for cut in cuts:
        before, name = words[:cut], words[cut:]
        is_apart = not before or bool(re.search(r"(?:,|[0-9]\w{0,2} ) *$", before))
        # The first line is the street's, and New Mexico is not abroad.
        if not is_apart and (not above or _PART_OF_A_NAME.search(before)):
            continue
        named = country_named(name)
        # Unless a postcode comes before it, Georgia may well be the state.
        if not named or (named == "Georgia" and (code or not _postcode_in(lines))):
            continue
        if land and not is_inland(land, named):
            if code or not is_apart:
                return lines, land
            raise ValueError(f"The address ends in {named}, but its country is {land}. Mend one.")
        is_the_town = bool(code) and not before and len(above) < 2
        may_be_at_home = not land and home == "United States" and _ZIP.fullmatch(code)
        if is_the_town and may_be_at_home and not is_inland(named, home):
            raise ValueError(f"{name} may be a town or a country. Give the address its country.")
        if is_the_town or (named != home and is_inland(named, home)):
            return lines, land or named  # The label needs the name where it stands.
        rest = [*above, *_lines(before)]
        return [*rest[:-1], f"{rest[-1]} {code}"] if code else rest, named
    if above and not land:
        # Alone between a street and a postcode, Columbia is a town.
        cuts = [cut for cut in cuts if cut or not code or len(above) > 1]
        _require_no_slip(words[cut:] for cut in cuts if not _PART_OF_A_NAME.search(words[:cut]))
    return lines, land


def _country_in_columns(
    lines: list[str], typed: AddressCells, home: str
) -> tuple[list[str], AddressCells, str]:
    """A list with no column for the country has it after the town, or in one of the next two."""
    if not (typed.region or "," in typed.town or re.search("[A-Za-z]{4}", typed.postcode)):
        return lines, typed, ""
    joined = ", ".join(filter(None, (typed.town, f"{typed.region} {typed.postcode}".strip())))
    (_, *kept), land = _without_country(["street", joined], "", home)
    if land and not is_inland(land, home):
        return [*lines, *kept], AddressCells(typed.street), land
    return lines, typed, land


def _require_no_slip(endings: Iterable[str]) -> None:
    for ending in endings:
        meant = not (country_named(ending) or _NOT_ABROAD.search(ending)) and misspelt_country(
            ending
        )
        if meant:
            raise ValueError(
                f"The address ends in {ending}, which is no country. Did you mean {meant}? "
                "Mend that, or else give the address its country."
            )


def _require_no_foreign_code(lines: Sequence[str], home: str) -> None:
    """With no country, an address is stamped and charged as home."""
    ending = " ".join(lines[-2:]).upper().replace(".", "").replace(",", "")
    likely = [name for name, end in _TELLTALE_ENDINGS.items() if re.search(rf"\b{end}$", ending)]
    if home in ("Italy", "Mexico") and likely == ["United States"]:
        return  # They too may write a province's letters before five figures.
    if not likely and _has_strange_code(lines, home):
        likely = ["another country"]
    if likely and not any(is_inland(name, home) for name in likely):
        raise ValueError(
            f"The address ends in {lines[-1]}, which looks like {likely[0]}, but it has no "
            f"country. Give the address its country, even if that is {home}."
        )


def _has_strange_code(lines: Sequence[str], home: str) -> bool:
    """Whether the last line has a postcode, and the address has none as they are at home."""
    if home in _TELLTALE_ENDINGS and lines[1:] and _CODE_FIRST.fullmatch(lines[-1]):
        return True
    usual = _ZIP.pattern if home in _FIVE_DIGITS else _TELLTALE_ENDINGS.get(home, "")
    # The first figures are a house's or a box's.
    rest = " ".join(lines[1:]) or re.sub("^[^0-9]*[0-9]+", "", lines[0])
    rest = re.sub("[.,]", "", rest.upper())
    return bool(re.search("[0-9]{3}$", rest)) and not re.search(rf"\b{usual}\b", rest)


def _with_zeros(typed: AddressCells, land: str, home: str) -> str:
    """With neither a state nor a country, Auckland 1010 cannot be told from Boston 2134."""
    zip_code = _zip_with_zeros(typed.region or typed.town, typed.postcode, land or home)
    is_five = (land or home) in _FIVE_DIGITS
    if (land or home) == "United States":
        is_five = bool(land) and not typed.region
    if not zip_code and is_five and re.fullmatch("[0-9]{3,4}", typed.postcode):
        return typed.postcode.zfill(5)
    return zip_code or typed.postcode


def _line_with_zeros(line: str, land: str) -> tuple[str, list[str]]:
    """A formula that joins town, state and ZIP code in one cell loses the zeros too."""
    before, _, short = line.rpartition(" ")
    zip_code = _zip_with_zeros(before, short, land)
    return (f"{before} {zip_code}", [_lost_zero(short, zip_code)]) if zip_code else (line, [])


def _zip_with_zeros(before: str, postcode: str, land: str) -> str:
    """Returns the whole ZIP code, if with zeros it is one of the state that stands before it."""
    short = _SHORT_ZIP.fullmatch(postcode)
    if not short or land not in ("", "United States", *_TERRITORIES):
        return ""
    five = short[1].zfill(5)
    words = _TERRITORIES.get(land, before).lower().replace(".", "").rstrip(",")
    for state, prefixes in _STATES_WITH_A_ZERO.items():
        if re.search(rf"\b(?:{state})$", words) and re.match(prefixes, five):
            return f"{five}-{short[2]}" if short[2] else five
    return ""


def _lost_zero(short: str, postcode: str) -> str:
    return (
        f"The postcode {short} has lost its leading zero, as a number does in a "
        f"spreadsheet, and is printed as {postcode}. Format the column as text and mend it."
    )


def _town_lines(typed: AddressCells, land: str) -> Iterator[str]:
    if land in _CODE_ON_ITS_OWN:
        yield from (typed.town, typed.region, typed.postcode)
    elif land in _CODE_BEFORE_TOWN:
        yield " ".join(filter(None, (typed.postcode, typed.town, typed.region)))
    else:
        yield " ".join(filter(None, (typed.town, typed.region, typed.postcode)))


def _postcode_in(lines: Sequence[str]) -> str:
    codes = _POSTCODE.findall("\n".join(lines[1:] or lines).upper())
    return codes[-1] if codes else ""
