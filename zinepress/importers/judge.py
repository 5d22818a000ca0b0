"""The summaries of nJudge and DPjudge, and the notices that nJudge mails to the custodian."""

import re
from collections.abc import Iterator
from itertools import pairwise

from zinepress.importers.judge_counts import CountsTable, position_of
from zinepress.importers.judge_roster import PHASE, Seat, read_roster
from zinepress.importers.judge_settings import HEAD, Settings
from zinepress.importers.known import Known, which_power
from zinepress.importers.lines import Line, unused, use
from zinepress.importers.records import (
    FoundEntry,
    FoundFinish,
    FoundInFile,
    FoundPlayer,
    FoundResult,
    FoundStart,
    Gap,
)
from zinepress.importers.report.headings import settle_variant
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.model.seasons import FALL, SPRING, Season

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
        self.start: FoundStart | None = None
        self.finish: FoundFinish | None = None
        self.seats: dict[str, Seat] = {}
        self.years: list[int] = []
        self.is_dpjudge = False
        self.ended: Season | None = None
        self.settings = Settings()
        self.results: list[FoundResult] = []
        self.is_terminated = False

    def read(self, lines: list[Line]) -> None:
        first = lines[0]
        first.used = True
        self.settings.read(lines)
        summary = _SUMMARY.match(first.text)
        if summary:
            ended = Season(int(summary[3]), {"S": SPRING, "U": SPRING}.get(summary[2], FALL))
            if self.ended is None or ended >= self.ended:
                self.finish, self.ended = FoundFinish(line=first.number), ended
                self._read_summary(lines, self.finish)
        elif re.search(r" starting\b| has a quorum", first.text):
            self.start = self.start or FoundStart(line=first.number)
            self._read_start(lines, self.start)
            return
        self._read_result(lines)
        # Every mail of the judge's has a head, so that alone tells of no finish.
        if self.results or self.is_terminated or not HEAD.match(first.text):
            self.finish = self.finish or FoundFinish(line=first.number)

    def _read_start(self, lines: list[Line], start: FoundStart) -> None:
        seats = read_roster(lines[1:], start) if "quorum" in lines[0].text else {}
        players = {power: seat.names[0][1] for power, seat in seats.items()}
        if players and set(players.values()) == {Gap()}:
            start.gunboat = True
        elif not start.players:
            start.players = [FoundPlayer.named(name, power) for power, name in players.items()]

    def _read_summary(self, lines: list[Line], finish: FoundFinish) -> None:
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
                self.results.append(FoundResult(str(said.lastgroup), tuple(filter(None, powers))))
            elif _TERMINATED.search(line.text):
                line.used = True
                self.is_terminated = True

    def _result(self, finish: FoundFinish) -> FoundResult | Gap:
        if not self.results:
            return FoundResult("abandoned") if self.is_terminated else Gap()
        distinct = {(each.kind, frozenset(each.powers)): each for each in self.results}
        powers = self.results[0].powers
        if len(distinct) == 1 and powers and all(self._is_power(str(each)) for each in powers):
            return self.results[0]
        said = (" ".join([each.kind, *map(str, each.powers)]) for each in distinct.values())
        hint = "; or ".join(said)
        finish.remark(f"The result is not clear. The mail says: {hint}.")
        return Gap(hint)

    def _is_power(self, name: str) -> bool:
        if self.seats:
            return which_power(name, list(self.seats)) is not None
        return name[0].isupper() and " " not in name

    def entries(self) -> Iterator[FoundEntry]:
        for found in filter(None, (self.start, self.finish)):
            found.nickname = self.name
            self.settings.apply(found, self.known, is_dpjudge=self.is_dpjudge)
            if found is self.start and not found.number and not found.variant:
                found.variant = Gap()
            settle_variant(found, self.known)
        if self.start:
            yield self.start
        if self.start and self.finish and not self.finish.number:
            self.finish.remark(f"Once {self.name}'s start has a number, give this the same one.")
        if self.finish:
            yield self._finished(self.finish)

    def _finished(self, finish: FoundFinish) -> FoundFinish:
        finish.result = self._result(finish)
        finish.ended = self.ended
        if not self.seats:
            finish.positions = Gap()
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
