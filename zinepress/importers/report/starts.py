"""A list of new games: a number, variant, GM and zine to a line, with the players beneath."""

import re
from collections.abc import Mapping
from itertools import takewhile

from zinepress.importers.known import Known
from zinepress.importers.lines import Line, use
from zinepress.importers.records import FoundEntry, gap
from zinepress.importers.report.headings import (
    NUMBER,
    read_number,
    read_variant,
    settle_variant,
    variant_of,
)
from zinepress.importers.report.players import Succession
from zinepress.importers.report.rosters import read_roster
from zinepress.importers.report.titles import is_heading, read_headings
from zinepress.importers.report.wording import is_name, is_prose, is_title
from zinepress.model.entries import GAP
from zinepress.model.names import SUFFIXES, fold, tidy
from zinepress.model.registry import REGULAR_FIRST_YEAR, REGULAR_POWERS

_COLUMN_BREAK = re.compile(r" *\t\s*|  +| [-–—] |; ")
_NICKNAMES = re.compile(r"(?:game )?nick ?names?\b:?", re.IGNORECASE)
_PLAYERS = re.compile(r"\bplayers:", re.IGNORECASE)
_ENTRY = re.compile(r"(?:^|[,;] *)([^\W\d][\w .'+]{0,30}?) ?[-:–] ?(?=\S)")
_ROUND_ROBIN = re.compile(r"round[- ]robin ?", re.IGNORECASE)
_NEW = re.compile(r"(?i)\b(?:new|number|start\w*|beg[aiu]n\w*)\b")
_MOST_LINES = 40


def opens_with_a_number(line: Line) -> bool:
    if not NUMBER.match(line.text.lstrip()):
        return False
    opening = _columns(_after_number(line)[1])[0]
    return not opening[:1].islower() and (is_title(opening) or not is_prose(opening))


def lines_of_start(lines: list[Line], at: int) -> list[Line]:
    """A numbered line and those that hang from it."""
    return [lines[at], *_paragraph(lines, at + 1)]


def with_roster_below(lines: list[Line], at: int, known: Known) -> list[Line]:
    """The same and, if those name no players, a next paragraph that does nothing else."""
    own = lines_of_start(lines, at)
    end = at + len(own)
    below = _paragraph(lines, end + 1) if lines[end:] and not lines[end].text else []
    if len(below) < 2 or not all(_is_roster(line.text.strip(), known) for line in below):
        return own
    if any(_PLAYERS.search(line.text) or _is_roster(line.text.strip(), known) for line in own):
        return own
    are_names = not any(GAP in name for name in _entries(below, known).values())
    return [*own, *below] if are_names else own


def _paragraph(lines: list[Line], at: int) -> list[Line]:
    def goes_on(line: Line) -> bool:
        return bool(line.text) and not line.used and not opens_with_a_number(line)

    return list(takewhile(goes_on, lines[at : at + _MOST_LINES - 1]))


def read_starts(groups: list[list[Line]], known: Known) -> list[FoundEntry]:
    # Lines with clear columns teach the names by which the others can be split.
    for first, *_ in groups:
        columns = _columns(_after_number(first)[1])
        if len(columns) == 3 and not any(map(is_heading, columns)):
            if known.zine(columns[1]) or fold(columns[2]) in known.gms:
                continue
            plain = re.sub(r"(?i)^gunboat (?=.)", "", _ROUND_ROBIN.sub("", columns[0]))
            known.learn(plain, columns[1], columns[2])
    starts: list[FoundEntry] = []
    for group in groups:
        starts.append(_start(group, known, starts[-1] if starts else None))
    return starts


def read_announcement(lines: list[Line], known: Known) -> FoundEntry | None:
    """A GM's word of one new game, which may yet lack its number."""
    found = FoundEntry("starts", next((line.number for line in lines if line.text), 1))
    roster = read_roster(lines, lambda text: known.is_power(text, briefly=False), known)
    read_headings([line for line in lines if not line.used], found, known)
    named: dict[str, str] = {}
    for seat in roster:
        said = Succession(REGULAR_FIRST_YEAR).read(seat.words)
        is_clear = said.are_names(known) and not said.is_unclear and seat.power not in named
        named[seat.power] = said.players() if is_clear else gap(seat.words)
    _seat(found, named, known)
    settle_variant(found, known)
    is_enough = found.players or (found.gm and (found.number or found.variant))
    is_new = found.gm or found.number or any(_NEW.search(line.text) for line in lines)
    if not is_new:
        found.doubt("Nothing says whether this game has begun or ended. It was taken for a start.")
    return found if is_enough else None


def _after_number(line: Line) -> tuple[str, str]:
    text = line.text.strip()
    number = NUMBER.match(text)
    assert number
    return number[0], text[number.end() :].lstrip(" \t:,;-–")


def _columns(text: str) -> list[str]:
    columns = _COLUMN_BREAK.split(text.strip())
    return columns if len(columns) > 1 else re.split(r", *(?![JS]r\b)", text.strip())


def _start(group: list[Line], known: Known, above: FoundEntry | None) -> FoundEntry:
    first, *below = group
    found = FoundEntry("starts", first.number)
    number, rest = _after_number(first)
    found.number = read_number(number, found)
    first.used = True
    if _is_roster(rest, known):
        below.insert(0, Line(first.number, rest))
    elif rest.startswith('"'):
        first.used = not read_headings([Line(first.number, first.text)], found, known)[0].text
    elif is_heading(rest) or re.search(r"(?i)\b(gm|zine):", rest):
        read_headings([Line(first.number, rest)], found, known)
    elif rest:
        _read_columns(rest, found, known)
    _read_below(below, found, known)
    settle_variant(found, known)
    is_bare = not rest or _is_roster(rest, known)
    if is_bare and above and not found.gm and above.designator == found.designator:
        found.variant = found.variant or above.variant
        found.gunboat = found.gunboat or above.gunboat
        found.gm = above.gm
        found.zine = found.zine or above.zine
        found.remark(f"{found.label} names no GM or zine, so those of the line above were used.")
    return found


def _is_roster(text: str, known: Known) -> bool:
    entries = _ENTRY.findall(text)
    return bool(_ENTRY.match(text)) and (known.is_power(entries[0]) or len(entries) > 2)


def _read_columns(text: str, found: FoundEntry, known: Known) -> None:
    columns = _columns(text)
    if len(columns) < 3:
        columns = _split_by_names(text, found, known) or columns
    if len(columns) == 1 and len(text.split()) > 3:
        found.gm = gap(text)
        found.remark("The variant, GM and zine run together here. Part them.")
        return
    if len(columns) == 2 and fold(columns[0]) in known.gms:
        columns.insert(0, "")
    variant, gm, zine, *more = [*columns, "", ""]
    if (fold(gm) in known.zines and fold(gm) not in known.gms) or fold(zine) in known.gms:
        gm, zine = zine, gm
    read_variant(_ROUND_ROBIN.sub("", variant), found, known)
    found.gm = _person(gm, known) if gm else ""
    found.zine, found.note = zine, " ".join(more).strip()


def _person(text: str, known: Known) -> str:
    name = tidy(text)
    return name if is_name(name, known) else gap(name)


def _split_by_names(text: str, found: FoundEntry, known: Known) -> list[str] | None:
    """Where single spaces part the columns, names that we know must show where they do."""
    words = _ROUND_ROBIN.sub("", text).split()[:30]
    spans = range(len(words), 0, -1)
    variant = next((n for n in spans if _is_variant(words[:n], known)), 0)
    gm = _find(words, known.gms, variant)
    is_another_map = found.designator[:1] not in ("", "r")
    if gm is None and is_another_map and fold(" ".join(words[:variant])) == "gunboat":
        return None  # The map's name must follow, and nothing shows where it ends.
    if gm is not None and (not variant or gm[0] == variant):
        start, end = gm
    elif variant and len(words) >= variant + 2:
        start, end = variant, variant + 2
        zine = next((n for n in range(end, len(words)) if _is_in(words[n:], known.zines)), 0)
        if len(words) > end and words[start + 1].endswith("."):
            end += 1  # A middle initial.
        if zine:
            end = zine
        elif len(words) > end and fold(words[end]) in SUFFIXES:
            end += 1
        if not zine and len(words) > end:
            name = " ".join(words[start:end])
            found.remark(f"{name} was taken for the GM and the rest for the zine. Check it.")
    else:
        return None
    return [" ".join(part) for part in (words[:start], words[start:end], words[end:])]


def _is_in(words: list[str], names: Mapping[str, str]) -> bool:
    return fold(" ".join(words)) in names


def _is_variant(words: list[str], known: Known) -> bool:
    plain = words[1:] if fold(words[0]) == "gunboat" else words
    return not plain or _is_in(plain, known.variants) or _is_in(words, known.variants)


def _find(words: list[str], names: Mapping[str, str], first: int) -> tuple[int, int] | None:
    spans = ((n, n + size) for n in range(first, len(words)) for size in (4, 3, 2))
    return next(((a, b) for a, b in spans if _is_in(words[a:b], names)), None)


def _read_below(lines: list[Line], found: FoundEntry, known: Known) -> None:
    """The lines beneath are nicknames, players or a note, and any of them may be wrapped."""
    parts: list[list[Line]] = []
    for line in lines:
        text = line.text.strip()
        opens = _NICKNAMES.match(text) or _PLAYERS.match(text) or is_heading(text)
        is_roster = _is_roster(text, known)
        if opens or not parts or (is_roster and not _is_roster(parts[-1][0].text.strip(), known)):
            parts.append([])
        parts[-1].append(line)
    for part in parts:
        text = " ".join(" ".join(line.text for line in part).split())
        label, roster = _NICKNAMES.match(text), _PLAYERS.sub("", text).strip()
        if label:
            names = re.findall('"([^"]*)"', text) or [text[label.end() :].strip()]
            if len(names) > 1:
                found.nicknames = found.nicknames or names
            else:
                found.nickname = found.nickname or names[0]
        elif _is_roster(roster, known):
            _seat(found, _entries(part, known), known)
        elif _PLAYERS.search(part[0].text):
            names = re.split(r"[,;] (?![JS]r\b)", roster)
            found.players = found.players or [_person(n, known) for n in names]
        else:
            read_headings(part, found, known)
            continue
        use(part)


def _entries(lines: list[Line], known: Known) -> dict[str, str]:
    texts = [_PLAYERS.sub("", line.text).strip() for line in lines]
    text = "".join(f", {t}" if _is_roster(t, known) else f" {t}" for t in texts).strip(", ")
    _, *pieces = _ENTRY.split(text.replace("\t", ", "))
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    return {power.strip(): _person(name.strip(" ,;"), known) for power, name in pairs}


def _seat(found: FoundEntry, players: dict[str, str], known: Known) -> None:
    """A power that a list leaves out is a gap, since its line may only have gone unread."""
    variant = variant_of(found, known)
    by_power = dict(zip(known.full_names(list(players), variant), players.values(), strict=True))
    board = variant.powers if variant else () if found.variant else REGULAR_POWERS
    if by_power and by_power.keys() <= set(board):
        by_power |= {power: GAP for power in board if power not in by_power}
    found.players = found.players or by_power
