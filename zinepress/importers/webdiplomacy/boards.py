"""The board of a webDiplomacy game, whose files know countries and territories only by number."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from zinepress.importers.records import Gap, Name
from zinepress.model.registry import REGULAR_FIRST_YEAR

Json = dict[str, Any]

_CLASSIC_COUNTRIES = ("England", "France", "Italy", "Germany", "Austria", "Turkey", "Russia")
_CLASSIC_CENTRES = frozenset(
    {2, 3, 6, 7, 8, 10, 11, 12, 15, 17, 19, 20, 21, 22, 23, 24, 27}
    | {29, 31, 32, 34, 35, 36, 37, 38, 41, 43, 44, 46, 47, 49, 72, 73, 74}
)
_ON_THE_CLASSIC_MAP = {1: "", 3: "Fleet Rome", 4: "Custom Start", 5: "Build Anywhere"}


class Board(NamedTuple):
    variant: Name
    """Empty for the regular game."""
    countries: Mapping[int, str] = {}
    centres: frozenset[int] = frozenset()
    """The territories that are supply centres. Empty if they are not known."""
    first_year: int | None = None

    def power(self, country: int) -> Name:
        return self.countries.get(country) or Gap(f"country {country}")


def board_of(game: Json, variants: Mapping[int, Json]) -> Board:
    named = game.get("variant")
    if not isinstance(named, dict):
        named = {"id": game.get("variantID"), "name": named}
    if named["id"] is None:
        return Board(Gap())
    number = int(named["id"])
    if number in _ON_THE_CLASSIC_MAP:
        countries = dict(enumerate(_CLASSIC_COUNTRIES, 1))
        return Board(_ON_THE_CLASSIC_MAP[number], countries, _CLASSIC_CENTRES, REGULAR_FIRST_YEAR)
    variant = variants.get(number, {})
    countries = {int(each["countryID"]): str(each["name"]) for each in variant.get("countries", ())}
    countries |= {int(each["countryID"]): str(each["country"]) for each in game.get("members", ())}
    territories = variant.get("territories", ())
    centres = frozenset(int(each["id"]) for each in territories if each["supply"])
    name = variant.get("fullName") or named.get("name")
    variant_name = str(name) if name else Gap(f"webDiplomacy variant {number}")
    return Board(variant_name, countries, centres, _first_year(game))


def _first_year(game: Json) -> int | None:
    """Works back from any turn that is dated, as turn 7 may be `Autumn, 1904`."""
    for dated in (game, *game.get("phases", ())):
        year = str(dated.get("turnText")).rpartition(", ")[2]
        if year.isdecimal():
            return int(year) - int(dated["turn"]) // 2
    return None
