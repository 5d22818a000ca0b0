"""The summaries of nJudge and DPjudge, and the notices that nJudge mails to the custodian."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from zinepress.importers.known import Known, which_power
from zinepress.importers.lines import Line, unused, use
from zinepress.importers.records import (
    Count,
    FoundEntry,
    FoundInFile,
    FoundPosition,
    gap,
    result_of_kind,
    row_of,
)
from zinepress.importers.report.headings import read_number, read_variant, settle_variant
from zinepress.importers.report.outcomes import Outcome
from zinepress.importers.report.players import leaving
from zinepress.importers.report.results import settle_result
from zinepress.model.entries import GAP, Result
from zinepress.model.names import fold, tidy
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.model.seasons import FALL, SPRING, WINTER, Season

PHASE = r"([SUFW])([0-9]{3,4})([A-Z])X?"
_SEAT = re.compile(rf"\s*(?:from {PHASE}|([A-Z][\w .'-]{{0,30}})):(.*)")
SETTING = re.compile(r"\s*(Variant|Judge|Miller Number|Game parameters|Game Started)\b:?(.*)", re.I)
_NOBODY = re.compile(r"(?:somebody(?: #[0-9]+)?|unknown|someone@somewhere|)", re.IGNORECASE)
_NO_PLAYER = re.compile(r"(?i)\W*(?:vacant|dummy|vassal|resigned|abandoned|civil disorder)\b")


class Seat(Struct):
    names: list[tuple[Season | None, str]] = []
    """Each player, with the season when he came in."""
    counts: dict[int, int] = {}

    def players(self, ended: Season | None) -> str:
        """Returns its players. A judge never says why one left, so each reason is a gap."""
        earlier = (
            name + leaving(GAP, min(since, ended or since) if since else None)
            for (_, name), (since, _) in pairwise(self.names)
        )
        return "; ".join([*earlier, self.names[-1][1]]) if self.names else GAP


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


def _name(text: str) -> str:
    """Returns a player's name, or else a gap that holds his address.

    An address is never printed as a name, but may help the editor to find one.
    """
    words = [word for word in text.split() if word != "*"]
    name = " ".join(word for word in words if "@" not in word)
    if not _NOBODY.fullmatch(name):
        return gap(name) if _NO_PLAYER.match(name) else tidy(name)
    return gap("" if name or _NOBODY.fullmatch(" ".join(words)) else " ".join(words))


_HEAD = re.compile(r"\s*Power\s+([0-9]{3,4})((?:\s*'[0-9]{2})*)")
_ROW = re.compile(r"([^0-9]*+)((?:[0-9]{1,3}(?:[*&+%^X#@!$]|\b)\s*+)++)\\?(.*)")
_LEGEND = re.compile(
    r"\s*(?:\S = |Index is the|number of players\.|supply centers held|remaining\.)"
)
_OWNERS = re.compile(r"Histor\w+ .*(?:Summary|Counts)|\s*(?:Year|[0-9]{4})?(?: +\S{1,3}){8,}$")


class CountsTable:
    def __init__(self, seats: dict[str, Seat], *, is_dpjudge: bool) -> None:
        self.seats, self.is_dpjudge = seats, is_dpjudge
        self.years: list[int] = []

    def read(self, lines: list[Line], finish: FoundEntry) -> list[int]:
        use(line for line in lines if _OWNERS.match(line.text) or _LEGEND.match(line.text))
        if any("History of Treasury" in line.text for line in lines):
            finish.remark("This summary counts ducats, not centres, so it has no chart.")
            return []
        heads = [n for n, line in enumerate(lines) if _HEAD.match(line.text)]
        for start, end in pairwise([*heads, len(lines)]):
            self._read_block(lines[start:end], finish)
        return self.years

    def _read_block(self, lines: list[Line], finish: FoundEntry) -> None:
        head = _HEAD.match(lines[0].text)
        assert head
        years = range(int(head[1]), int(head[1]) + 1 + head[2].count("'"))
        self.years += years
        lines[0].used = True
        seat = None
        for line in lines[1:]:
            row = _ROW.fullmatch(line.text)
            if row is None or _LEGEND.match(line.text):
                continue
            label, counts = row[1].strip(), [int(n) for n in re.findall("[0-9]+", row[2])]
            if label.startswith("Index"):
                line.used = True
                self._check_index(dict(zip(years, counts, strict=False)), line, finish)
                return
            if label:
                power = which_power(label, list(self.seats)) or label
                seat = self.seats.setdefault(power, Seat())
            if seat:
                line.used = True
                ahead = [year for year in years if year not in seat.counts]
                seat.counts.update(zip(ahead, counts, strict=False))
                if len(counts) > len(ahead):
                    finish.doubt("A row has more counts than there are years.", line.number)
        finish.remark("These years have no Index row to check them by.", lines[0].number)

    def _check_index(self, index: dict[int, int], line: Line, finish: FoundEntry) -> None:
        for year, said in index.items():
            counts = [seat.counts.get(year, 0) for seat in self.seats.values()]
            squares = sum(count * count for count in counts)
            # nJudge divides by all the players, and DPjudge by those still in the game.
            by_all, by_living = (squares // (n or 1) for n in (len(counts), sum(map(bool, counts))))
            if said not in (by_all, by_living):
                ours = by_living if self.is_dpjudge else by_all
                finish.doubt(
                    f"The counts for {year} give an index of {ours}, but "
                    f"the judge's is {said}. Check them against its summary.",
                    line.number,
                )


def position_of(power: str, seat: Seat, years: range, ended: Season | None) -> FoundPosition:
    """Returns a seat as a position of a finish. A judge prints no zeros: a row just stops."""
    position = FoundPosition(power, seat.players(ended))
    if not seat.counts:
        position.final = GAP
        return position
    last = max(seat.counts)
    if years:
        counts: list[Count] = [seat.counts.get(year) for year in years if year <= last]
        position.centres = row_of([*counts, 0][: len(years)])
    else:
        position.final = seat.counts[last]
    return position


HEAD = re.compile(r"\s*:: *Judge: *(\S+) +Game: *(\S+)(?: +Variant: *(.*))?")
_DEADLINE = re.compile(r"\s*:: *Deadline:(?:.*\bMiller: *(\S+))?")
_FLAG = re.compile(
    r"\b(?:Gunboat|Blind|AF_Rules|Shorthand|Wings|Intimate|Irregular|No DIAS"
    r"|Duplex(?: [0-9]+/[0-9]+)?|Powers: *[0-9]+)\b",
    re.IGNORECASE,
)


class Settings:
    """One game's judge, variant and Miller number. The parameters say more than a head does."""

    def __init__(self) -> None:
        self._of_heads: dict[str, str] = {}
        self._parameters: dict[str, str] = {}

    def read(self, lines: list[Line]) -> None:
        for line in lines:
            head, setting = HEAD.match(line.text), SETTING.match(line.text)
            deadline = _DEADLINE.match(line.text)
            if head:
                self._of_heads |= {"judge": head[1], "variant": head[3] or ""}
            elif setting:
                self._parameters.setdefault(setting[1].lower(), setting[2].strip(" ."))
            elif deadline and deadline[1]:
                self._of_heads["miller number"] = deadline[1]
            line.used |= bool(head or setting or deadline)

    def apply(self, found: FoundEntry, known: Known, *, is_dpjudge: bool) -> None:
        found.number = read_number(self._value("miller number"), found)
        found.zine = self._value("judge")
        name, flags = _name_and_flags(self._value("variant"), is_dpjudge=is_dpjudge)
        others = [flag for flag in flags if flag.lower() != "gunboat"]
        # DPjudge calls every game Gunboat.
        if others != flags and not is_dpjudge:
            found.gunboat = True
            name = "Gunboat" if name == "Standard" else name
        read_variant(name, found, known)
        if others:
            found.remark(
                f"The judge's flags were left out: {', '.join(others)}. "
                "Check whether they make it another variant, or unrated."
            )

    def _value(self, key: str) -> str:
        return self._parameters.get(key) or self._of_heads.get(key, "")


def _name_and_flags(text: str, *, is_dpjudge: bool) -> tuple[str, list[str]]:
    """Flags follow the name after spaces in a head, and after commas among the parameters."""
    flags = _FLAG.findall(text)
    parts = (part.strip(" .").replace("_", " ") for part in _FLAG.sub(",", text).split(","))
    names = [part for part in parts if part]
    if not is_dpjudge:
        return "".join(names[:1]), flags + names[1:]
    # DPjudge gives the map and then the rules, so `Standard, Payola` is Payola.
    return " ".join(name for name in names if name != "Standard") or "".join(names[:1]), flags


_SUMMARY = re.compile(rf"\s*Summary of game '?([^' ]+)'? through {PHASE}")
_SUBJECT = re.compile(
    r"\s*(?:Subject: *)?(?:(?:Re|Fwd?): *)*[MB]NC: *"
    r"(?:Game (\S+) starting|(Victory|Draw|Concession|Termination) in (?:game )?(\S+))",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"\s*Game '([^' ]+)' (?:now has a quorum|has ended in a victory"
    r"|(?:has been|was) (?:won|declared|conceded|terminated))"
)
_RESULT = re.compile(
    r"\s*(?:The game|Game \S+) (?:(?:has been|was|is) )?"
    r"(?:(?P<win>won by|has ended in a victory for)|(?P<concession>conceded to)"
    r"|(?P<draw>declared a draw between))"
)
_TERMINATED = re.compile(
    r"Game terminated:|\S+ as \S+ has terminated|' (?:has been|was) terminated|NC: Termination"
)


def is_judge_mail(lines: list[Line]) -> bool:
    if any(_game_named(line.text) for line in lines):
        return True
    has_head = any(HEAD.match(line.text) for line in lines)
    return has_head and any(_RESULT.match(x.text) or _TERMINATED.search(x.text) for x in lines)


def read_judge_mail(messages: list[list[Line]], known: Known) -> FoundInFile:
    """Returns the games in a judge's messages. A notice and its summary make one finish."""
    games: dict[str, _Game] = {}
    for lines in messages:
        for name, passage in _passages(lines):
            games.setdefault(fold(name), _Game(name, known)).read(passage)
    entries = [found for game in games.values() for found in game.entries()]
    return FoundInFile(entries, [remark for lines in messages for remark in unused(lines)])


def _game_named(text: str) -> str:
    subject = _SUBJECT.match(text)
    if subject:
        return subject[1] or subject[3]
    named = _SUMMARY.match(text) or _NOTICE.match(text)
    return named[1] if named else ""


def _passages(lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    """Yields each game's name, with the lines from there to the next head, notice or summary."""
    names = {}
    for n, line in enumerate(lines):
        head = HEAD.match(line.text)
        # A head gives the name a capital, which it has nowhere else.
        name = head[2].lower() if head else _game_named(line.text)
        if name:
            names[n] = name
    for start, end in pairwise([*names, len(lines)]):
        yield names[start], lines[start:end]


class _Game:
    def __init__(self, name: str, known: Known) -> None:
        self.name, self.known = name, known
        self.start: FoundEntry | None = None
        self.finish: FoundEntry | None = None
        self.seats: dict[str, Seat] = {}
        self.years: list[int] = []
        self.is_dpjudge = False
        self.ended: Season | None = None
        self.settings = Settings()
        self.results: list[Result] = []
        self.is_terminated = False

    def read(self, lines: list[Line]) -> None:
        first = lines[0]
        first.used = True
        self.settings.read(lines)
        summary = _SUMMARY.match(first.text)
        if summary:
            ended = Season(int(summary[3]), {"S": SPRING, "U": SPRING}.get(summary[2], FALL))
            if self.ended is None or ended >= self.ended:
                self.finish, self.ended = FoundEntry("finishes", first.number), ended
                self._read_summary(lines, self.finish)
        elif re.search(r" starting\b| has a quorum", first.text):
            self.start = self.start or FoundEntry("starts", first.number)
            self._read_start(lines, self.start)
            return
        self._read_result(lines)
        # Every mail of the judge's has a head, so that alone tells of no finish.
        if self.results or self.is_terminated or not HEAD.match(first.text):
            self.finish = self.finish or FoundEntry("finishes", first.number)

    def _read_start(self, lines: list[Line], start: FoundEntry) -> None:
        seats = read_roster(lines[1:], start) if "quorum" in lines[0].text else {}
        players = {power: seat.names[0][1] for power, seat in seats.items()}
        if players and set(players.values()) == {GAP}:
            start.gunboat = True
        elif not start.players:
            start.players = players

    def _read_summary(self, lines: list[Line], finish: FoundEntry) -> None:
        self.seats = read_roster(lines[1:], finish)
        signs = (re.search("Calhamer Index|DPjudge", line.text) for line in lines)
        self.is_dpjudge = "'" not in lines[0].text or any(signs)
        self.years = CountsTable(self.seats, is_dpjudge=self.is_dpjudge).read(lines, finish)

    def _read_result(self, lines: list[Line]) -> None:
        for n, line in enumerate(lines):
            said = _RESULT.match(line.text)
            if said:
                sentence = [line]
                for more in lines[n + 1 : n + 5]:
                    if "." in sentence[-1].text.rpartition("'")[2] or not more.text:
                        break
                    sentence.append(more)
                use(sentence)
                text = " ".join(each.text for each in sentence)[said.end() :].partition(".")[0]
                powers = [power.strip() for power in re.split(r",|\band\b", text)]
                self.results.append(result_of_kind(said.lastgroup, filter(None, powers)))
            elif _TERMINATED.search(line.text):
                line.used = True
                self.is_terminated = True

    def _result(self, finish: FoundEntry) -> Result | str:
        if not self.results:
            return Result("abandoned") if self.is_terminated else GAP
        said = [Outcome(kind, powers) for kind, powers in self.results]
        powers = [power for each in said for power in each.powers]
        if all(which_power(p, list(self.seats)) if self.seats else p.istitle() for p in powers):
            return settle_result(said, (), finish)
        return gap(" ".join([said[0].kind, *powers]))

    def entries(self) -> Iterator[FoundEntry]:
        for found in filter(None, (self.start, self.finish)):
            found.nickname = self.name
            self.settings.apply(found, self.known, is_dpjudge=self.is_dpjudge)
            if found is self.start and not found.number and not found.variant:
                found.variant = GAP
            settle_variant(found, self.known)
        if self.start:
            yield self.start
        if self.start and self.finish and not self.finish.number:
            self.finish.remark(f"Once {self.name}'s start has a number, give this the same one.")
        if self.finish:
            yield self._finished(self.finish)

    def _finished(self, finish: FoundEntry) -> FoundEntry:
        finish.result = self._result(finish)
        finish.ended = self.ended
        if not self.seats:
            finish.positions = GAP
            finish.remark(f"No summary of {self.name} came with this. Ask the judge for one.")
            return finish
        # The first column is the starting position, unless a DPjudge left that out.
        years = range(self._first_year(), max(self.years, default=0) + 1)
        if self.ended and self.ended.phase == SPRING and self.ended.year in years:
            years = years[:-1] or years
        if years and years[0] != REGULAR_FIRST_YEAR:
            finish.first_year = years[0]
        finish.positions = [
            position_of(power, seat, years, self.ended) for power, seat in self.seats.items()
        ]
        return finish

    def _first_year(self) -> int:
        first = min(self.years, default=REGULAR_FIRST_YEAR)
        return first if self.is_dpjudge and first == REGULAR_FIRST_YEAR else first + 1
