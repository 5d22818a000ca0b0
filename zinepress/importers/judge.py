"""The summaries of nJudge and DPjudge, and the notices that nJudge mails to the custodian."""

import re
from collections.abc import Iterator
from itertools import pairwise

from zinepress.importers.found import Count, Found, Haul, gap, result_of, row_of
from zinepress.importers.judge_roster import PHASE, SETTING, Seat, read_roster
from zinepress.importers.known import Known, which_power
from zinepress.importers.lines import Line, unused, use
from zinepress.importers.report.headings import read_number, read_variant, settle_variant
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
    r"\s*Game '([^' ]+)' (now has a quorum|(?:has been|was) (?:won|declared|conceded|terminated))"
)
_RESULT = re.compile(
    r"(?:The game|Game '[^' ]+') (?:has been|was|is) (won by|conceded to|declared a draw between)"
)
_KINDS = {"won by": "win", "conceded to": "concession", "declared a draw between": "draw"}
_TERMINATED = re.compile(r"Game terminated:|has terminated|has been terminated|NC: Termination")
_HEAD = re.compile(r"\s*Power\s+([0-9]{3,4})((?:\s*'[0-9]{2})*)")
_ROW = re.compile(r"([^0-9]*+)((?:[0-9]{1,3}(?:[*&+%^X#@!$]|\b)\s*+)++)\\?(.*)")
_LEGEND = re.compile(
    r"\s*(?:\S = |Index is the|number of players\.|supply centers held|remaining\.)"
)
_OWNERS = re.compile(r"Histor\w+ .*(?:Summary|Counts)|\s*(?:Year|[0-9]{4})?(?: +\S{1,3}){8,}$")


def is_judge_mail(lines: list[Line]) -> bool:
    return any(_game_named(line.text) for line in lines)


def read_judge_mail(messages: list[list[Line]], known: Known) -> Haul:
    """A notice and a summary of one game make one finish, whichever came first."""
    games: dict[str, _Game] = {}
    for lines in messages:
        for name, passage in _passages(lines):
            games.setdefault(fold(name), _Game(name, known)).read(passage)
    entries = [found for game in games.values() for found in game.entries()]
    return Haul(entries, [remark for lines in messages for remark in unused(lines)])


def _game_named(text: str) -> str:
    if subject := _SUBJECT.match(text):
        return subject[1] or subject[3]
    named = _SUMMARY.match(text) or _NOTICE.match(text)
    return named[1] if named else ""


def _passages(lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    starts = [n for n, line in enumerate(lines) if _game_named(line.text)]
    for start, end in pairwise([*starts, len(lines)]):
        yield _game_named(lines[start].text), lines[start:end]


class _Game:
    def __init__(self, name: str, known: Known) -> None:
        self.name, self.known = name, known
        self.start: Found | None = None
        self.finish: Found | None = None
        self.seats: dict[str, Seat] = {}
        self.years: list[int] = []
        self.is_dpjudge = False
        self.ended: Season | None = None
        self.result: tuple[str, list[str]] | None = None

    def read(self, lines: list[Line]) -> None:
        first = lines[0]
        first.used = True
        if summary := _SUMMARY.match(first.text):
            ended = Season(int(summary[3]), {"S": SPRING, "U": SPRING}.get(summary[2], FALL))
            if self.ended is None or ended >= self.ended:
                self.finish, self.ended = Found("finishes", first.number), ended
                self._read_summary(lines, self.finish)
        elif re.search("starting|quorum", first.text):
            self.start = self.start or Found("starts", first.number)
            self._read_start(lines, self.start)
            return
        self.finish = self.finish or Found("finishes", first.number)
        self._read_result(lines)

    def _read_start(self, lines: list[Line], start: Found) -> None:
        seats = read_roster(lines[1:], start) if "quorum" in lines[0].text else {}
        players = {power: seat.names[0][1] for power, seat in seats.items()}
        if players and set(players.values()) == {gap()}:
            start.say(gunboat=True)
        else:
            start.say(players=players)
        self._read_settings(lines, start)

    def _read_summary(self, lines: list[Line], finish: Found) -> None:
        self.seats, self.years = read_roster(lines[1:], finish), []
        signs = (re.search("Calhamer Index|DPjudge", line.text) for line in lines)
        self.is_dpjudge = "'" not in lines[0].text or any(signs)
        self._read_settings(lines, finish)
        use(line for line in lines if _OWNERS.match(line.text) or _LEGEND.match(line.text))
        if any("History of Treasury" in line.text for line in lines):
            finish.remark("This summary counts ducats, not centres, so it has no chart.")
            return
        heads = [n for n, line in enumerate(lines) if _HEAD.match(line.text)]
        for start, end in pairwise([*heads, len(lines)]):
            self._read_block(lines[start:end], finish)

    def _read_settings(self, lines: list[Line], found: Found) -> None:
        for line in lines:
            if not (setting := SETTING.match(line.text)):
                continue
            line.used = True
            key, value = setting[1].lower(), setting[2].strip(" .")
            if key == "miller number":
                found.say(number=read_number(value, found))
            elif key == "judge":
                found.say(zine=value)
            elif key == "variant":
                words = [word for word in re.split(r"[,. ]+", value) if word]
                # DPjudge calls every game Gunboat.
                is_gunboat = "Gunboat" in words and not self.is_dpjudge
                name = " ".join(word for word in words if word != "Gunboat")
                read_variant(
                    "Gunboat" if is_gunboat and name == "Standard" else name, found, self.known
                )
                found.say(gunboat=is_gunboat or None)

    def _read_block(self, lines: list[Line], finish: Found) -> None:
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

    def _check_index(self, index: dict[int, int], line: Line, finish: Found) -> None:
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

    def _read_result(self, lines: list[Line]) -> None:
        for n, line in enumerate(lines):
            if said := _RESULT.search(line.text):
                sentence = [line]
                for more in lines[n + 1 : n + 5]:
                    if "." in sentence[-1].text.rpartition("'")[2] or not more.text:
                        break
                    sentence.append(more)
                use(sentence)
                text = " ".join(each.text for each in sentence)[said.end() :].partition(".")[0]
                powers = [power.strip() for power in re.split(r",|\band\b", text)]
                self.result = _KINDS[said[1]], [power for power in powers if power]
            elif _TERMINATED.search(line.text):
                line.used = True
                self.result = self.result or ("abandoned", [])

    def entries(self) -> Iterator[Found]:
        for found in filter(None, (self.start, self.finish)):
            found.say(nickname=self.name)
            if not found.keys.keys() & {"number", "variant"} and found is self.start:
                found.say(variant=gap())
            settle_variant(found, self.known)
        if self.start:
            yield self.start
        if self.start and self.finish and "number" not in self.finish.keys:
            self.finish.remark(f"Once {self.name}'s start has a number, give this the same one.")
        if self.finish:
            yield self._finished(self.finish)

    def _finished(self, finish: Found) -> Found:
        finish.say(result=result_of(*self.result) if self.result else gap())
        finish.say(ended=self.ended and str(self.ended))
        if not self.seats:
            finish.say(positions=gap())
            finish.remark(f"No summary of {self.name} came with this. Ask the judge for one.")
            return finish
        # The first column is the starting position, unless a DPjudge left that out.
        years = range(self._first_year(), max(self.years, default=0) + 1)
        if self.ended and self.ended.phase == SPRING and self.ended.year in years:
            years = years[:-1] or years
        if years and years[0] != REGULAR_FIRST_YEAR:
            finish.say(first_year=years[0])
        positions = {
            power: {"players": seat.players(self.ended)} | _figures(seat, years)
            for power, seat in self.seats.items()
        }
        finish.say(positions=positions)
        return finish

    def _first_year(self) -> int:
        first = min(self.years, default=REGULAR_FIRST_YEAR)
        return first if self.is_dpjudge and first == REGULAR_FIRST_YEAR else first + 1


def _figures(seat: Seat, years: range) -> dict[str, object]:
    """A judge prints no zeros: a row just stops."""
    if not seat.counts:
        return {"final": gap()}
    last = max(seat.counts)
    counts: list[Count] = [seat.counts.get(year) for year in years if year <= last]
    return (
        {"centres": row_of([*counts, 0][: len(years)])} if years else {"final": seat.counts[last]}
    )
