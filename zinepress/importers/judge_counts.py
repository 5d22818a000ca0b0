"""The table of centre counts in a judge's summary, checked against its Index row."""

import re
from itertools import pairwise

from zinepress.importers.judge_roster import Seat
from zinepress.importers.known import which_power
from zinepress.importers.lines import Line, use
from zinepress.importers.records import Count, FoundFinish, FoundPosition, Gap, row_of
from zinepress.model.seasons import Season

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

    def read(self, lines: list[Line], finish: FoundFinish) -> list[int]:
        use(line for line in lines if _OWNERS.match(line.text) or _LEGEND.match(line.text))
        if any("History of Treasury" in line.text for line in lines):
            finish.remark("This summary counts ducats, not centres, so it has no chart.")
            return []
        heads = [n for n, line in enumerate(lines) if _HEAD.match(line.text)]
        for start, end in pairwise([*heads, len(lines)]):
            self._read_block(lines[start:end], finish)
        return self.years

    def _read_block(self, lines: list[Line], finish: FoundFinish) -> None:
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

    def _check_index(self, index: dict[int, int], line: Line, finish: FoundFinish) -> None:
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
        position.final = Gap()
        return position
    last = max(seat.counts)
    if years:
        counts: list[Count] = [seat.counts.get(year) for year in years if year <= last]
        position.centres = row_of([*counts, 0][: len(years)])
    else:
        position.final = seat.counts[last]
    return position
