"""The list of players that opens a judge's summary or start notice."""

import re
from itertools import pairwise

from msgspec import Struct

from zinepress.importers.lines import Line
from zinepress.importers.records import UNNAMED, FoundEntry, FoundStint, Gap, Name, Stints
from zinepress.model.names import tidy
from zinepress.model.seasons import FALL, SPRING, WINTER, Season

PHASE = r"([SUFW])([0-9]{3,4})([A-Z])X?"
_SEAT = re.compile(rf"\s*(?:from {PHASE}|([A-Z][\w .'-]{{0,30}})):(.*)")
SETTING = re.compile(r"\s*(Variant|Judge|Miller Number|Game parameters|Game Started)\b:?(.*)", re.I)
_NOBODY = re.compile(r"(?:somebody(?: #[0-9]+)?|unknown|someone@somewhere|)", re.IGNORECASE)


class Seat(Struct):
    names: list[tuple[Season | None, Name]] = []
    """Each player, with the season when he came in."""
    counts: dict[int, int] = {}

    def players(self, ended: Season | None) -> Stints:
        """Returns its players. A judge never says why one left, so each reason is a gap."""
        if not self.names:
            return UNNAMED
        stints = []
        for (_, name), (since, _) in pairwise(self.names):
            left = min(since, ended or since) if since else None
            stints.append(FoundStint(name, reason=Gap(), left=left))
        return (*stints, FoundStint(self.names[-1][1]))


def read_roster(lines: list[Line], found: FoundEntry) -> dict[str, Seat]:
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
    master = seats.pop("Master", None)
    if master and not found.gm:
        found.gm = master.names[-1][1]
    seats.pop("Observer", None)
    return seats


def _since(season: str, year: str, phase: str) -> Season:
    """Returns the first season that a standby played.

    Whoever came in for a retreat or a build did not play that season's moves.
    """
    if season in "SU":
        return Season(int(year), SPRING if (season, phase) == ("S", "M") else FALL)
    return Season(int(year), FALL if (season, phase) == ("F", "M") else WINTER)


def _name(text: str) -> Name:
    """Returns a player's name, or else a gap that holds his address.

    An address is never printed as a name, but may help the editor to find one.
    """
    words = [word for word in text.split() if word != "*"]
    name = " ".join(word for word in words if "@" not in word)
    if not _NOBODY.fullmatch(name):
        return Gap(name) if name in ("vacant", "dummy") else tidy(name)
    return Gap("" if name or _NOBODY.fullmatch(" ".join(words)) else " ".join(words))
