"""What makes two spellings one country."""

import re
from functools import cache

from zinepress.model.names import fold, unaccented

# The name to print, and then others that people use, where the standard's own will not do.
_EVERYDAY_NAMES = {
    "AT": "Austria, Österreich",
    "BE": "Belgium, België, Belgique",
    "BR": "Brazil, Brasil",
    "CD": "DR Congo, Democratic Republic of the Congo",
    "CH": "Switzerland, Schweiz, Suisse",
    "CZ": "Czechia, Czech Republic",
    "DE": "Germany, Deutschland, West Germany",
    "DK": "Denmark, Danmark",
    "ES": "Spain, España",
    "FI": "Finland, Suomi",
    "GB": "United Kingdom, UK, Great Britain, Britain, England, Scotland, Wales, Northern Ireland",
    "IE": "Ireland, Éire, Republic of Ireland",
    "IT": "Italy, Italia",
    "KP": "North Korea",
    "KR": "South Korea, Korea",
    "NL": "Netherlands, Nederland, Holland",
    "NO": "Norway, Norge",
    "PL": "Poland, Polska",
    "RU": "Russia",
    "SE": "Sweden, Sverige",
    "TR": "Türkiye, Turkey",
    "US": "United States, US, USA",
    "VG": "British Virgin Islands",
    "VI": "US Virgin Islands",
}
# Each lot shares one postal service, whose inland rates reach all of them.
_ONE_POST = (
    ("US", "AS", "FM", "GU", "MH", "MP", "PR", "PW", "UM", "VI"),
    ("GB", "GG", "IM", "JE"),
)
_SHORTEST_FOR_SLIPS = (5, 8)
"""How many letters a word needs to be taken for a country's name with one slip, and with two."""


def country_named(text: str) -> str | None:
    """Returns the usual name of the country that has this name.

    A code will not do: at the end of an address, CA is as likely to be California.
    """
    return _countries()[0].get(_key(text))


def country(text: str) -> str | None:
    return country_named(text) or _countries()[1].get(_key(text))


def misspelt_country(text: str) -> str | None:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    key, by_name = _key(text), _countries()[0]
    slips = sum(len(key) >= length for length in _SHORTEST_FOR_SLIPS)
    found = extractOne(key, list(by_name), scorer=OSA.distance, score_cutoff=slips)
    return by_name[found[0]] if found else None


@cache
def is_inland(one: str, other: str) -> bool:
    return one == other or any({one, other} <= set(map(country, codes)) for codes in _ONE_POST)


def all_countries() -> list[str]:
    return sorted(set(_countries()[1].values()))


def _key(text: str) -> str:
    return re.sub(r"^the |\W", "", unaccented(fold(text)))


@cache
def _countries() -> tuple[dict[str, str], dict[str, str]]:
    """Returns the countries' usual names, by any name and by code."""
    from iso3166 import countries

    by_name: dict[str, str] = {}
    by_code: dict[str, str] = {}
    for known in countries:
        names = _EVERYDAY_NAMES.get(known.alpha2, re.split(r",| \(", known.name)[0]).split(", ")
        by_name |= dict.fromkeys(map(_key, [*names, known.name]), names[0])
        by_code |= dict.fromkeys(map(_key, (known.alpha2, known.alpha3)), names[0])
    return by_name, by_code
