"""What a single cell of a back history says."""

import re
from contextlib import suppress
from functools import lru_cache

from zinepress.importers.found import Count, gap
from zinepress.importers.known import which_power
from zinepress.importers.report.figures import cut
from zinepress.importers.report.players import Succession, is_only_fate
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.model.seasons import Season
from zinepress.model.stints import parse_stints


@lru_cache(maxsize=1024)
def fate_in(text: str) -> tuple[str, str]:
    """What a position's result cell says of it, and of its last player."""
    said = Succession(REGULAR_FIRST_YEAR).read("Player").read(text[:200], names=False)
    return ("", "") if said.strays else (said.fate, text if said.turns[0].reason else "")


def kind_in(text: str) -> str:
    if fold(text) == "abandoned":
        return "abandoned"
    fate = fate_in(text)[0]
    return fate if fate in ("concession", "win", "draw") else ""


def powers_in(text: str, names: dict[str, str]) -> tuple[str, ...]:
    powers = list(dict.fromkeys(names.values()))
    pieces = [text] if text in names else re.split(r" ?[;,/&+] ?| and |-", text) if text else []
    if len(pieces) == 1 and text not in names and not which_power(text, powers):
        pieces = list(text) if text.isupper() and " " not in text else text.split()
    found = [names.get(piece) or which_power(piece, powers) for piece in pieces]
    if not powers:
        return tuple(pieces)
    return tuple(filter(None, found)) if all(found) else ()


@lru_cache(maxsize=1 << 14)
def players_in(text: str, leaving: str, first_year: int) -> str:
    with suppress(ValueError):
        stints = parse_stints(text) if "(" in text and not leaving else ()
        if stints and all(stint.reason for stint in stints[:-1]):
            return text
    said = Succession(first_year).read(text[:2000])
    return gap(text) if said.strays else said.read(leaving, names=False).players() or gap()


def starter_in(players: str) -> str:
    return re.split(r" \(|;", players_in(players, "", REGULAR_FIRST_YEAR))[0]


def counts_in(text: str) -> list[Count]:
    if re.fullmatch("(?:[0-9]{1,3} )*+[0-9]{1,3}", text):
        return list(map(int, text.split()))
    row = cut(text)
    is_clean = not row.label.strip() and (not row.tail.strip() or is_only_fate(row.tail))
    return [cell.count for cell in row.cells] if is_clean else [None] if text else []


def final_in(text: str) -> int | str:
    counts = counts_in(text)
    if len(counts) == 1 and counts[0] is not None:
        return counts[0]
    fate = fate_in(text)[0]
    return fate if fate in ("survived", "eliminated") else gap(text)


def season_in(text: str, first_year: int) -> str:
    """A bare year means its Fall, as under a chart."""
    with suppress(ValueError):
        return str(Season.parse(f"F{text}" if text.isdigit() else text).in_game(first_year))
    return text and gap(text)
