"""One game of a back history, from its rows to its start and finish."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from zinepress.files.grids import Grid
from zinepress.files.sheets import Row
from zinepress.files.workbooks import is_failed_formula
from zinepress.importers.cells import (
    FINAL_FATES,
    counts_in,
    fate_in,
    final_in,
    players_in,
    season_in,
    starter_in,
)
from zinepress.importers.dates import Dates, unclear_date
from zinepress.importers.history_result import Cells, has_ended, result_of
from zinepress.importers.known import Known
from zinepress.importers.records import FoundEntry, FoundPosition, Printing, gap, row_of
from zinepress.importers.report.columns import power_in
from zinepress.importers.report.headings import (
    NUMBER,
    read_number,
    read_variant,
    settle_variant,
    variant_of,
)
from zinepress.model.names import fold
from zinepress.model.numbers import DESIGNATOR
from zinepress.model.registry import REGULAR_FIRST_YEAR

# The 4 of `Player 4` is part of a name, but not one that follows a full name.
_AFTER_A_FULL_NAME = re.compile(r"([^0-9 ]+(?: [^0-9 ]+)+) ([0-9]{1,3})")
_WITH_A_COUNT = re.compile(r"(.*?)(?:^|[:,=] *| [-–] | *\()([0-9]{1,3}(?:[ ,]+[0-9]{1,3})*+)\)?")
_YES = ("yes", "y", "true", "x", "1", "gunboat")
_KEYS = {"Player": "players", "Standby": "standbys", "Issue": "finished_in", "Date": "finish_date"}


def key_of(role: str) -> str:
    return _KEYS.get(role) or role.lower().replace(" ", "_")


class HistoryGame:
    def __init__(
        self, rows: list[tuple[Row, Cells]], grid: Grid, dates: Dates, known: Known
    ) -> None:
        self.rows, self.grid, self.dates, self.known = rows, grid, dates, known
        self.variants: dict[str, str] = {}
        self.cells = {name: text for _, cells in reversed(rows) for name, text in cells.items()}
        self.found = FoundEntry("finishes", rows[0][0].line)
        self._identify()
        self._query_failed_formulas()
        self.variant = variant_of(self.found, self.known)
        self.usual_year = self.variant.first_year if self.variant else REGULAR_FIRST_YEAR
        self.first_year, self.years = self._years()

    def _identify(self) -> None:
        cells, found = self.cells, self.found
        game = cells.get("game", "")
        number = cells.get("number") or (game if NUMBER.fullmatch(game) else "")
        found.number = read_number(number, found) if number else None
        found.nickname = cells.get("nickname") or ("" if game.isdigit() or game == number else game)
        found.gm, found.zine = cells.get("gm", ""), cells.get("zine", "")
        if cells.get("gunboat", "").lower() in _YES:
            found.gunboat = True
        variant = cells.get("variant") or cells.get("designator")
        if variant:
            read_variant(variant, found, self.known)
        designator = cells.get("designator") or found.designator
        if DESIGNATOR.fullmatch(designator) and designator[-1].isdigit() and "variant" in cells:
            self.variants.setdefault(designator, str(found.variant))
        for name in ("number", "variant", "gm", "finished_in", "winners"):
            said = {fold(each[name]): each[name] for _, each in self.rows if name in each}
            if len(said) > 1:
                found.doubt(f"This game's rows disagree: {' or '.join(list(said.values())[:3])}.")

    def _query_failed_formulas(self) -> None:
        of_powers = [n for n, role in enumerate(self.grid.roles) if power_in(role)]
        for row, cells in self.rows:
            for text in filter(is_failed_formula, [*cells.values(), *map(row.cell, of_powers)]):
                self.found.doubt(f"{text} is a formula that failed, and no value.", row.line)

    def _years(self) -> tuple[int, list[int]]:
        typed = self.cells.get("first_year", "")
        first = int(typed) if re.fullmatch("[0-9]{1,4}", typed) else self.usual_year
        years = [(int(role), n) for n, role in enumerate(self.grid.roles) if role.isdecimal()]
        if years and years[0][0] in (0, first - 1):
            years = years[1:]
        elif years and years[0][0] > REGULAR_FIRST_YEAR and first != REGULAR_FIRST_YEAR:
            first = years[0][0]
        return first, [column for _, column in years]

    def entries(self) -> Iterator[FoundEntry]:
        cells, finish = self.cells, self.found
        seats = self._seats()
        is_over = has_ended(cells, seats, finish)
        settle_variant(finish, self.known)
        if not is_over or (finish.number and cells.keys() & {"started_in", "start_date"}):
            start = self._start(seats, is_over=is_over)
            names = ("started_in", "start_date")
            is_dated = is_over or cells.keys() & set(names)
            yield self._printed(start, *(names if is_dated else ("finished_in", "finish_date")))
        if is_over:
            self._finish(seats)
            yield self._printed(finish, "finished_in", "finish_date")

    def _start(self, seats: dict[str, Cells], *, is_over: bool) -> FoundEntry:
        start = replace(self.found, kind="starts", remarks=[], near_names={})
        start.players = {p: starter_in(s["players"]) for p, s in seats.items() if s.get("players")}
        if not is_over:
            start.note, start.remarks = self.cells.get("note", ""), self.found.remarks
        return start

    def _printed(self, found: FoundEntry, issue: str, date: str) -> FoundEntry:
        text = self.cells.get(date, "")
        day = self.dates.read(text) if text else None
        printed_in = self.cells.get(issue, "")
        if text and not day:
            day = unclear_date(text, is_of_an_issue=bool(printed_in))
            found.remark(f"{text} is not a date that can be read one way only. Mend it.")
        found.printing = Printing(printed_in, day)
        return found

    def _seats(self) -> dict[str, Cells]:
        seats: list[tuple[str, Cells]] = []
        for row, cells in self.rows:
            if "power" in cells:
                counts = [row.cell(n) for n in self.years]
                while counts and not counts[-1]:
                    counts.pop()
                row_text = " ".join(count or "?" for count in counts)
                seats.append((cells["power"], cells | ({"centres": row_text} if counts else {})))
            seats += self._across(row).items()
        names = self.known.full_names([power for power, _ in seats], self.variant)
        merged: dict[str, Cells] = {}
        for power, (_, cells) in zip(names, seats, strict=True):
            before = merged.get(power, {})
            # The result in a replaced player's own row says why he left.
            leaving = fate_in(before.get("result", ""))[1] if "players" in cells else ""
            if leaving and before.get("players") not in ("", cells["players"]):
                before = {"players": players_in(before["players"], leaving, self.first_year)}
            players = (before.get("players"), cells.get("players"), cells.get("standbys"))
            if before and any(
                before.get(k, v) != v for k, v in cells.items() if k in ("centres", "final")
            ):
                self.found.doubt(f"{power} has two rows, with different figures.")
            merged[power] = (
                before | cells | {"players": "; ".join(dict.fromkeys(filter(None, players)))}
            )
        return merged

    def _across(self, row: Row) -> dict[str, Cells]:
        """Returns each power's own cells. A `figure` is one that may be centres or points."""
        seats: dict[str, Cells] = {}
        for n, role in enumerate(self.grid.roles):
            text = " ".join(row.cell(n).split())
            power = power_in(role or self.grid.kind.role_of(self.grid.heads.cell(n)))
            if power and text:
                key = key_of(role.removeprefix(f"{power} ")) or "figure"
                seat = seats.setdefault(power, {})
                seat[key] = text
                is_named = key in ("players", "centres", "final") and text[0].isalpha()
                cell = text[:300] if is_named else ""
                if counted := _WITH_A_COUNT.fullmatch(cell) or _AFTER_A_FULL_NAME.fullmatch(cell):
                    del seat[key]
                    seat["players"] = counted[1]
                    seat.setdefault("figure" if key == "players" else key, counted[2])
        return seats

    def _finish(self, seats: dict[str, Cells]) -> None:
        finish, cells = self.found, self.cells
        positions = [self._position(power, seat) for power, seat in seats.items()]
        years = max((len(position.centres) for position in positions), default=0)
        for position in positions:
            power, row = position.power, position.centres
            if row and len(row) < years and row[-1] != 0 and position.final is None:
                row.append(0)
                finish.remark(f"{power}'s row stops, so it was taken to be out the next year.")
        if any("figure" in seat and seat["players"] for seat in seats.values()):
            finish.remark("A figure beside a name may be points. If not, name its column a Final.")
        finish.positions = positions
        finish.result = result_of(cells, seats, finish, self.variant)
        finish.ended = season_in(cells.get("ended", ""), self.first_year)
        finish.note = cells.get("note", "")
        finish.vote = cells.get("vote", "")
        finish.unrated = cells.get("unrated", "")
        if self.first_year != self.usual_year:
            finish.first_year = self.first_year

    def _position(self, power: str, seat: Cells) -> FoundPosition:
        fate, leaving = fate_in(seat.get("result", ""))
        position = FoundPosition(power, players_in(seat["players"], leaving, self.first_year))
        counts = counts_in(seat.get("centres", ""))
        final = final_in(seat["final"]) if "final" in seat else None
        if len(counts) > 1 or (counts and self.years):
            position.centres = row_of(counts)
        elif "centres" in seat and final is None:
            final = final_in(seat["centres"])
        if final is None and not counts and "figure" in seat:
            final = gap(seat["figure"])
        if final is None and not counts:
            final = FINAL_FATES.get(fate)
        if position.centres[-1:] != [final]:
            position.final = final
        return position
