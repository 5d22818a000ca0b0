"""Where copies are posted to, as both the postage table and a zine's prices name it."""

from typing import NamedTuple

from zinepress.files.shapes import Value
from zinepress.model.countries import all_countries, country
from zinepress.model.post import ELSEWHERE, HOME
from zinepress.model.problems import suggest


class Zone(NamedTuple):
    typed: str
    destinations: tuple[str, ...]


def _country(text: str) -> str:
    name = country(text)
    if not name:
        raise ValueError(f"{text} is not a country that is known. {suggest(text, all_countries())}")
    return name


def _zone(text: str) -> Zone:
    names = [name.strip() for name in text.split(",")]
    places = (n.lower() if n.lower() in (HOME, ELSEWHERE) else _country(n) for n in names)
    return Zone(text, tuple(places))


COUNTRY = Value(_country)
ZONE = Value(_zone)
