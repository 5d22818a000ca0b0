"""The list of players that opens a judge's summary or start notice."""

import re

from msgspec import Struct

from zinepress.importers.found import Found, gap
from zinepress.importers.lines import Line
from zinepress.model.entries import GAP
from zinepress.model.names import tidy
from zinepress.model.seasons import FALL, SPRING, WINTER, Season

PHASE = r"([SUFW])([0-9]{3,4})([A-Z])X?"
_SEAT = re.compile(rf"\s*(?:from {PHASE}|([A-Z][\w .'-]{{0,30}})):(.*)")
SETTING = re.compile(r"\s*(Variant|Judge|Miller Number|Game parameters|Game Started)\b:?(.*)", re.I)
_NOBODY = re.compile(r"(?:somebody(?: #[0-9]+)?|unknown|someone@somewhere|)", re.IGNORECASE)


class Seat(Struct):
    names: list[tuple[Season | None, str]] = []
    """Each player, with the season when he came in."""
    counts: dict[int, int] = {}

    def players(self, ended: Season | None) -> str:
        texts = [name for _, name in self.names] or [gap()]
        for n, (since, _) in enumerate(self.names[1:]):
            texts[n] += f" ({GAP} {min(since, ended or since)})" if since else f" ({GAP})"
        return "; ".join(texts)


def read_roster(lines: list[Line], found: Found) -> dict[str, Seat]:
    seats: dict[str, Seat] = {}
    seat = Seat()
    for line in lines:
        entry = _SEAT.match(line.text)
        if not line.text or (not entry and re.fullmatch(r"\s*\S+@\S+", line.text)):
            if seats and not line.text:
                break
            continue
        if not entry or SETTING.match(line.text):
            break
        line.used = True
        if entry[4]:
            seat = Seat()
            seats[entry[4]] = seat
        seat.names.append((None if entry[4] else _since(*entry.group(1, 2, 3)), _name(entry[5])))
    if master := seats.pop("Master", None):
        found.say(gm=master.names[-1][1])
    seats.pop("Observer", None)
    return seats


def _since(season: str, year: str, phase: str) -> Season:
    """Whoever came in for a retreat or a build did not play that season's moves."""
    if season in "SU":
        return Season(int(year), SPRING if (season, phase) == ("S", "M") else FALL)
    return Season(int(year), FALL if (season, phase) == ("F", "M") else WINTER)


def _name(text: str) -> str:
    """An address is never printed as a name, but may help the editor to find one."""
    words = [word for word in text.split() if word != "*"]
    name = " ".join(word for word in words if "@" not in word)
    if not _NOBODY.fullmatch(name):
        return gap(name) if name in ("vacant", "dummy") else tidy(name)
    return gap("" if name or _NOBODY.fullmatch(" ".join(words)) else " ".join(words))
