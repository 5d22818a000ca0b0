"""The letters that the archive's two forms make, and the blank one that `overdue` writes.

A letter is a heading, labelled values and a last line. Its line ends mean nothing, so it reads the
same however a mailer has quoted, wrapped or filled it. assets/letter.js writes it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from zinepress.importers.cells import final_in
from zinepress.importers.known import Known, which_power
from zinepress.importers.lines import Line, tidied
from zinepress.importers.records import (
    FoundEntry,
    FoundInFile,
    FoundPosition,
    Remark,
    gap,
    result_of_kind,
    seated,
)
from zinepress.importers.report.headings import read_number
from zinepress.importers.webpage import is_page, page_lines
from zinepress.model.entries import GAP, Result
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.model.seasons import Season
from zinepress.model.stints import parse_stints

_HEADING = r"ZINEPRESS\s+(?:GAME\s+REPORT|NUMBER\s+REQUEST)"
_LETTER = re.compile(rf"({_HEADING})(.*?)(END\s+OF\s+FORM|(?={_HEADING})|\Z)", re.DOTALL)
_OF_A_POWER = ("power", "players", "centres", "final")
_OF_A_START = ("variant", "gunboat", "nickname", "gm", "zine", "note", "power", "players")
_LABELS = "|".join((*_OF_A_START, "number|result|winners|ended|vote|years|centres|final"))
_LABEL = re.compile(rf"(?<!\S)({_LABELS}):", re.IGNORECASE)
# A label among the GM's own words is written with a space before its colon.
_NO_LABEL = re.compile(rf"(?<!\S)({_LABELS}) :", re.IGNORECASE)
_COUNT = re.compile("[0-9]{1,4}")
Values = dict[str, str]


def read_form_letters(text: str, first: int, known: Known) -> tuple[FoundInFile, list[Line]] | None:
    """Returns what a text's form letters say and its other lines, or None if it has no letter."""
    if "ZINEPRESS" not in text:
        return None
    numbered = list(enumerate(text.split("\n"), first))
    if is_page(text[: text.index("ZINEPRESS") + 40]):  # Any later tag is among the GM's own words.
        numbered = [(line.number, line.text) for line in page_lines(text, first)]
    bare = [re.sub(r"^[>\s]+", "", line) for _, line in numbered]
    text, found, index, start = "\n".join(bare), FoundInFile(), 0, 0
    for letter in _LETTER.finditer(text):
        index, start = index + text.count("\n", start, letter.start()), letter.start()
        entry = _entry(letter, numbered[index][0], known)
        if entry:
            found.entries.append(entry)
        else:
            found.unused.append(Remark(numbered[index][0], bare[index]))
    if not found.entries and not found.unused:
        return None
    left = _LETTER.sub(lambda letter: "\n" * letter[0].count("\n"), text).split("\n")
    lines = zip(numbered, bare, left, strict=True)
    return found, tidied((n, raw if now == was else now) for (n, raw), was, now in lines)


def _entry(letter: re.Match[str], line: int, known: Known) -> FoundEntry | None:
    """Returns None for a blank form, which a reply may quote beneath the one that was filled in."""
    entry = FoundEntry("finishes" if "REPORT" in letter[1] else "starts", line)
    game: Values = {}
    seats: list[Values] = []
    nicknames = []
    for label, value in _labelled(letter[2]):
        if label == "power" or (label in _OF_A_POWER and not seats):
            seats.append({})
        values = seats[-1] if label in _OF_A_POWER else game
        if not value:
            continue
        if label == "nickname" and entry.kind == "starts":
            nicknames.append(value)
        elif label in values or not label or not (entry.kind == "finishes" or label in _OF_A_START):
            entry.doubt(f"The form has no place for this: {label.title()} {value[:200]}")
        else:
            values[label] = value
    if not letter[3]:
        entry.doubt("The letter stops before END OF FORM, so some of it may be missing.")
    entry.variant, entry.nickname, entry.gm, entry.zine, entry.note = (
        game.get(label, "") for label in ("variant", "nickname", "gm", "zine", "note")
    )
    entry.gunboat = game.get("gunboat", "no").lower() != "no" or None
    seats = [seat for seat in seats if seat]
    if entry.kind == "finishes":
        _read_finish(entry, game, seats, known)
        is_filled = "result" in game or any(p.centres or p.final for p in entry.listed_positions)
        return entry if is_filled else None
    entry.variant = entry.variant or GAP
    if len(nicknames) > 1:
        entry.nicknames = nicknames
    else:
        entry.nickname = "".join(nicknames)
    named = [seat for seat in seats if "players" in seat]
    entry.players = seated([(s.get("power", ""), _stints(s["players"], entry)) for s in named])
    powers = [seat.get("power", "") for seat in named]
    if any(powers) and len(set(filter(None, powers))) < len(powers):
        entry.doubt("Each player needs a power of his own, or else none of them has a power.")
    return entry


def _labelled(body: str) -> Iterator[tuple[str, str]]:
    """Yields each label with its value, after whatever stands before the first."""
    pieces = ["", *_LABEL.split(body)]
    for label, typed in zip(pieces[::2], pieces[1::2], strict=True):
        value = re.sub(r"(?<=\w-)\n(?=\w)", "", typed)
        if label.lower() == "players":  # A name in the blank after another is a standby's.
            value = re.sub(r"(?<=[^\W_]|\)) ?_{3,} ?(?=[^\W_])", "; ", value)
        if label.lower() != "centres":  # There, a blank keeps a year's place.
            value = re.sub("_{3,}", " ", value)
        yield label.lower(), _NO_LABEL.sub(r"\1:", " ".join(value.split()))


def _read_finish(finish: FoundEntry, game: Values, seats: list[Values], known: Known) -> None:
    finish.number = read_number(game.get("number", ""), finish)
    try:
        finish.ended = Season.parse(game["ended"]) if "ended" in game else None
    except ValueError:
        finish.ended = gap(game["ended"])
    variant = known.variant(finish.designator, game.get("variant", ""))
    if variant and (variant.designator, variant.name) == (finish.designator, finish.variant):
        finish.variant = ""  # The number says it.
    year = game.get("years", "").partition(" ")[0]
    if year and not _COUNT.fullmatch(year):
        finish.doubt(f"The chart's first year, {year}, cannot be read.")
    elif year and int(year) != (variant.first_year if variant else REGULAR_FIRST_YEAR):
        finish.first_year = int(year)
    finish.vote = game.get("vote", "")
    powers: list[str] = []
    positions = []
    for n, seat in enumerate(seats, 1):
        power, cells = seat.get("power", ""), seat.get("centres", "").replace(",", " ").split()
        while cells and not cells[-1].strip("_"):
            cells.pop()
        if power or cells or seat.keys() - {"centres"}:
            position = FoundPosition(
                power if power and power not in powers else gap(f"{power} row {n}".strip()),
                _stints(seat.get("players", ""), finish),
                [int(c.strip("_")) if _COUNT.fullmatch(c.strip("_")) else GAP for c in cells],
                final_in(seat["final"]) if "final" in seat else None,
            )
            positions.append(position)
            powers.append(power)
    played = [p for p in positions if p.players != GAP or p.centres or p.final is not None]
    # A form lays out every power, though a variant may have players for only some.
    finish.positions = played if variant and len(played) == variant.players else positions
    finish.result = _result(game.get("result", ""), game.get("winners", ""), powers)


def _result(kind: str, winners: str, powers: list[str]) -> Result | str:
    if kind.lower() == "abandoned" and not winners:
        return Result("abandoned")
    if kind.lower() not in ("win", "concession", "draw"):
        return gap(f"{kind} {winners}".strip())
    between = ";" if ";" in winners else ", and |,| and |[&/]"
    named = [winners] if winners in powers else re.split(between, winners)
    meant = (which_power(name.strip(), powers) or gap(name.strip()) for name in named)
    return result_of_kind(kind.lower(), meant)


def _stints(players: str, entry: FoundEntry) -> str:
    if not players:
        return GAP
    try:
        stints = parse_stints(players)
    except ValueError as fault:
        entry.remark(str(fault))
        stints = ()
    if not stints or ":" in players:  # A colon is of some label that the form does not have.
        return gap(players)
    unexplained = {n for n, (a, b) in enumerate(pairwise(stints)) if not (a.reason or b.start)}
    return "; ".join(f"{s} ({GAP})" if n in unexplained else str(s) for n, s in enumerate(stints))
