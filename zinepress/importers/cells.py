"""What a single cell of a back history says."""

import re
from contextlib import suppress
from functools import lru_cache

from zinepress.files.workbooks import is_failed_formula
from zinepress.importers.known import which_power
from zinepress.importers.records import Count, Final, gap, sure_stints
from zinepress.importers.report.charts import cut
from zinepress.importers.report.players import Succession, is_only_fate
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_FIRST_YEAR, REGULAR_POWERS
from zinepress.model.seasons import Season
from zinepress.model.stints import parse_stints

FINAL_FATES: dict[str, Final] = {"survived": "survived", "eliminated": "eliminated"}
_RUNNING = re.compile(
    r"(?:game )?(?:is )?(?:(?:still|now|currently) )?"
    r"(?:running|in[ -](?:progress|play)|on[ -]?going|going(?: on)?|active|started|playing"
    r"|being played|under ?way|continu(?:es|ing)|current|open|on hold|paused|pending|tb[ad]"
    r"|not (?:yet )?(?:finished|ended|over)(?: yet)?|no result yet|none yet)"
    r"(?:\W*(?:(?:as of|at|in|since) )?(?:(?:[sfw]|spring|fall|autumn|winter)\W*)?[0-9]+)?\W*",
    re.IGNORECASE,
)
_NO_POWER = re.compile(
    r"unknown|none|nobody|n/a|n\.a\.|unfinished|orphaned|(?:not?|all|see)\b.*", re.IGNORECASE
)


def says_running(text: str) -> bool:
    return _RUNNING.fullmatch(text[:80]) is not None


@lru_cache(maxsize=1024)
def fate_in(text: str) -> tuple[str, str]:
    """Returns the fate in a position's result cell, and its text if it says why a player left."""
    said = Succession(REGULAR_FIRST_YEAR).read("Player").read(text[:200], names=False)
    return ("", "") if said.strays else (said.fate, text if said.turns[0].reason else "")


def kind_in(text: str) -> str:
    if fold(text) == "abandoned":
        return "abandoned"
    fate = fate_in(text)[0]
    return fate if fate in ("concession", "win", "draw") else ""


def powers_in(text: str, names: dict[str, str]) -> tuple[str, ...]:
    if not text:
        return ()
    powers = list(dict.fromkeys(names.values()))
    pieces = [text] if text in names else re.split(r" ?[;,/&+] ?| and |-", text)
    is_run_together = len(pieces) == 1 and text not in names and not which_power(text, powers)
    split = list(text) if text.isupper() and " " not in text else text.split()
    if not powers:
        # With no board to go by, only the regular powers can be told apart inside one piece.
        if is_run_together and all(which_power(piece, REGULAR_POWERS) for piece in split):
            return tuple(split)
        return tuple(pieces) if all(map(_may_be_a_power, [text, *pieces])) else ()
    pieces = split if is_run_together else pieces
    found = [names.get(piece) or which_power(piece, powers) for piece in pieces]
    return tuple(filter(None, found)) if all(found) else ()


def _may_be_a_power(text: str) -> bool:
    return text[:1].isupper() and not _NO_POWER.fullmatch(text) and not kind_in(text)


@lru_cache(maxsize=1 << 14)
def players_in(text: str, leaving: str, first_year: int) -> str:
    """Returns the players in a cell. `leaving` is what another cell says of why the last left."""
    if is_failed_formula(text):
        return gap(text)
    with suppress(ValueError):
        stints = parse_stints(text) if "(" in text and not leaving else ()
        if stints and all(stint.reason for stint in stints[:-1]):
            return text
    said = Succession(first_year).read(text[:2000])
    return gap(text) if said.strays else said.read(leaving, names=False).players()


def starter_in(text: str) -> str:
    players = players_in(text, "", REGULAR_FIRST_YEAR)
    stints = sure_stints(players)
    return stints[0].name or "unknown" if stints else re.split(r" \(|;", players)[0]


def counts_in(text: str) -> list[Count]:
    if re.fullmatch("(?:[0-9]{1,3} )*+[0-9]{1,3}", text):
        return list(map(int, text.split()))
    row = cut(text)
    is_clean = not row.label.strip() and (not row.tail.strip() or is_only_fate(row.tail))
    if is_clean:
        return [cell.count for cell in row.cells]
    return [None] if text else []


def final_in(text: str) -> Final:
    counts = counts_in(text)
    if len(counts) == 1 and counts[0] is not None:
        return counts[0]
    fate = fate_in(text)[0]
    return FINAL_FATES.get(fate, gap(text))


def season_in(text: str, first_year: int) -> Season | str | None:
    """Returns the season in a cell. A bare year means its Fall, as under a chart."""
    with suppress(ValueError):
        return Season.parse(f"F{text}" if text.isdigit() else text).in_game(first_year)
    return gap(text) if text else None
