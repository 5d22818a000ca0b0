"""A game's positions: each power's row of the chart, joined to its entry in the roster."""

import re
from collections import Counter
from itertools import zip_longest

from msgspec import Struct

from zinepress.importers.known import Known, which_power
from zinepress.importers.records import Count, Final, FoundEntry, FoundPosition, gap, row_of
from zinepress.importers.report.charts import MOST_LOST_IN_A_YEAR, Chart, Row
from zinepress.importers.report.labels import is_tally, labels_of
from zinepress.importers.report.outcomes import Outcome
from zinepress.importers.report.players import Succession, season_of
from zinepress.importers.report.rosters import Seat
from zinepress.importers.report.wording import is_name
from zinepress.model.entries import GAP, Result
from zinepress.model.names import fold, parts
from zinepress.model.registry import REGULAR_CENTRES, REGULAR_FIRST_YEAR, REGULAR_POWERS, Variant
from zinepress.model.seasons import FALL, Season

_MOST_NEUTRAL_AT_THE_END = 3
_LATEST_START = 10


class Counts:
    def __init__(self, chart: Chart, variant: Variant | None, found: FoundEntry) -> None:
        self.chart, self.variant, self.found = chart, variant, found
        self.rows = [row for row in chart.rows if not _is_a_tally(row)]
        self.skipped = 0
        self.first_year = self._first_year()
        self.years = chart.years - self.skipped
        self.are_finals = chart.first_year is None and self.years == 1
        for fault in chart.faults:
            found.doubt(fault)
        self._check_totals()

    def _first_year(self) -> int:
        usual = self.variant.first_year if self.variant else REGULAR_FIRST_YEAR
        year = self.chart.first_year
        if year is None:
            if self.chart.years > 1:
                self.found.remark(f"The chart has no years, so it was taken to start in {usual}.")
            return usual
        if year < 100:
            short, year = year, usual - 1 + (year - usual + 1) % 100
            if year > usual + _LATEST_START:
                ages = {told: (told - short) % 100 for told in self.chart.years_told}
                starts = {told - age for told, age in ages.items() if age <= self.chart.years}
                if len(starts) != 1:
                    self.found.first_year = gap(f"the year that ends in {short:02}")
                    return year
                year = starts.pop()
        if year == usual - 1 and self.chart.years > 1:
            self.skipped = 1  # The column of the starting position.
            return usual
        if year != usual:
            self.found.first_year = year
            if self.variant or self.chart.first_year != year:
                self.found.remark(f"The chart starts in {year}, not {usual}. Check first_year.")
        return year

    def _check_totals(self) -> None:
        tallies = {
            fold(" ".join(row.label))[:3]: row for row in self.chart.rows if _is_a_tally(row)
        }
        total = tallies.get("tot") or tallies.get("sum")
        if total is None or len(total.counts) != self.chart.years:
            return
        board = self.variant.centres if self.variant else None
        neutrals = [row for name, row in tallies.items() if name.startswith(("neu", "un", "vac"))]
        for n, said in enumerate(total.counts):
            owned = sum(row.counts[n] or 0 for row in self.rows if n < len(row.counts))
            free = sum(sum(filter(None, row.counts[n : n + 1])) for row in neutrals)
            if said not in (owned, owned + free) and not (said == board and owned < (said or 0)):
                year = self.first_year + n - self.skipped
                message = f"The counts for {year} add up to {owned}, but the total says {said}."
                self.found.doubt(message, total.line)

    def fill_a_board(self, centres: int | None) -> bool:
        """Whether the last counts add up as those of a finished game do."""
        whole = (row.counts for row in self.rows if len(row.counts) >= max(self.chart.years, 1))
        owned = sum(counts[-1] or 0 for counts in whole)
        return centres is not None and 0 <= centres - owned <= _MOST_NEUTRAL_AT_THE_END

    def whole_row(self, power: str, counts: list[Count], fate: str, line: int) -> list[Count]:
        """Returns a power's counts, with the 0 that a row which stops has left out."""
        if None in counts:
            self.found.remark(f"A count of {power}'s is missing or cannot be read.", line)
        if len(counts) == self.years or (len(counts) < self.years and counts[-1] == 0):
            return counts
        if len(counts) < self.years and fate == "eliminated":
            return [*counts, 0]
        is_alive = fate or (counts[-1] or 0) > MOST_LOST_IN_A_YEAR or self.centres_vanish()
        if len(counts) > self.years or is_alive:
            self.found.doubt(f"{power} has {len(counts)} counts for {self.years} years.", line)
            return counts
        year = self.first_year + len(counts)
        self.found.remark(f"{power}'s row stops, so it was taken to be out in {year}.", line)
        return [*counts, 0]

    def centres_vanish(self) -> bool:
        """Whether the total falls. A centre once owned stays owned, so a figure is then lost."""
        columns = zip_longest(*(row.counts for row in self.rows))
        totals = [sum(filter(None, column)) for column in columns]
        return totals[-1] < max(totals)


def _is_a_tally(row: Row) -> bool:
    return is_tally(" ".join(row.label))


_FINAL_BY_FATE: dict[str, Final] = {"eliminated": "eliminated", "": GAP}


class _Position(Struct):
    power: str
    line: int
    said: Succession
    counts: list[Count] = []
    final: Count = None
    figure: Count = None
    """One that may as well be a score."""
    rival: str = ""
    """Other players that the report also names for it."""


class Positions:
    def __init__(
        self,
        chart: Chart,
        roster: list[Seat],
        variant: Variant | None,
        found: FoundEntry,
        known: Known,
    ) -> None:
        self.chart, self.variant, self.found, self.known = chart, variant, found, known
        self.counts = Counts(chart, variant, found)
        self.first_year = self.counts.first_year
        is_yearly = self.counts.years and not self.counts.are_finals
        self.last_year = self.first_year + self.counts.years - 1 if is_yearly else None
        self._all: dict[str, _Position] = {}
        listed = zip(labels_of(chart.listed, known), chart.listed, strict=True)
        seats = [
            *(Seat(power, " ".join([said, *row.tail]), row.line) for (power, said), row in listed),
            *roster,
        ]
        seated = known.full_names([seat.power for seat in seats], variant)
        self._read_rows(list(dict.fromkeys(seated)))
        if self.counts.are_finals:
            self._check_finals()
        for name, seat in zip(seated, seats, strict=True):
            self._seat(which_power(seat.power, self.powers) or name, seat)
        self._check_powers()

    @property
    def powers(self) -> list[str]:
        return list(self._all)

    def _board(self) -> tuple[tuple[str, ...], int | None]:
        """Returns the board's powers and its number of centres, as far as they are known."""
        if self.variant and self.variant.powers:
            return self.variant.powers, self.variant.centres
        if set(self.powers) <= set(REGULAR_POWERS):
            return REGULAR_POWERS, REGULAR_CENTRES
        if len(self.powers) == len(REGULAR_POWERS) == len({*self.powers} & {*REGULAR_POWERS}) + 1:
            return (), REGULAR_CENTRES  # One power goes by another name, such as Britain.
        return (), None

    def _read_rows(self, seated: list[str]) -> None:
        rows = self.counts.rows
        labels = self._labels(rows, seated)
        powers = self.known.full_names([power for power, _ in labels], self.variant)
        # Words after the figures are players only if most rows have a name there.
        tails = [Succession(0).read(" ".join(row.tail)).turns for row in rows]
        end_in_players = not seated and sum(map(bool, tails)) * 2 > len(rows)
        for power, (_, players), row in zip(powers, labels, rows, strict=True):
            if not power or power in self._all:
                power = gap(f"{power or 'row'} {len(self._all) + 1}")
            said = Succession(self.first_year).read(players)
            said.read(" ".join(row.tail), names=end_in_players and not said.turns)
            counts = row.counts[self.counts.skipped :]
            self._all[power] = _Position(power, row.line, said, counts, row.final)

    def _labels(self, rows: list[Row], seated: list[str]) -> list[tuple[str, str]]:
        labels = labels_of(rows, self.known)
        if len({fold(power) for power, _ in labels}) == 1 and len(seated) == len(labels):
            self.found.remark(
                "The chart's rows do not name their powers, so they were taken in the order of "
                "the list of players. Check that they are."
            )
            return [(power, players) for power, (_, players) in zip(seated, labels, strict=True)]
        words = [power.split() for power, players in labels if not players]
        if not seated and 0 < len(words) == len(labels) and all(len(each) > 2 for each in words):
            self.found.doubt("Each row's last two words were taken for its player. Check them.")
            return [(" ".join(each[:-2]), " ".join(each[-2:])) for each in words]
        return labels

    def _seat(self, power: str, seat: Seat) -> None:
        if power not in self._all:
            self._all[power] = _Position(power, seat.line, Succession(self.first_year))
            if self.counts.rows:
                self.found.doubt(f"{power} has a player but no row in the chart.", seat.line)
        position = self._all[power]
        # One of them may give the starter alone, or just his surname.
        listed = Succession(self.first_year).read(seat.words)
        fuller, other = listed, position.said
        if _surnames(other) > _surnames(fuller):
            fuller, other = other, fuller
        if not _surnames(fuller) >= _surnames(other):
            position.rival = other.typed
        fuller.fate = fuller.fate or other.fate
        fuller.fate_season = fuller.fate_season or other.fate_season
        fuller.ways = fuller.ways or other.ways
        position.said = fuller

    def leader(self) -> tuple[str, bool]:
        """Returns the one power with most centres at the end, and whether it has a majority."""
        finals = Counter({power: self._final(p) for power, p in self._all.items()})
        (power, most), (_, second), *_ = [*finals.most_common(2), ("", 0), ("", 0)]
        centres = self._board()[1] if self.variant or not self.found.variant else None
        return (power, most * 2 > (centres or most * 2)) if most > second else ("", False)

    def _final(self, position: _Position) -> int:
        is_whole = position.counts and len(position.counts) >= self.counts.years
        return position.final or (position.counts[-1] if is_whole else 0) or 0

    def _check_finals(self) -> None:
        """Bare figures are centres only if they fill the board. Survivors alone may be listed."""
        powers, centres = self._board()
        finals = [count for position in self._all.values() for count in position.counts]
        if not self.chart.says_centres and not self.counts.fill_a_board(centres):
            self.found.remark("Nothing shows that the figures are centres, and not scores.")
            for position in (each for each in self._all.values() if each.counts):
                position.figure, position.counts = position.counts[0], [None]
        elif centres and len(finals) == len(powers) and not self.counts.fill_a_board(centres):
            if None not in finals and not (self.variant or self.found.variant):
                self.found.doubt(f"The final counts do not fit a board of {centres} centres.")
        elif all(finals) and len(finals) == len(self._all) and sum(filter(None, finals)) == centres:
            for power in (power for power in powers if power not in self._all):
                self._all[power] = _Position(power, self.found.line, Succession(0), [0])
                self.found.remark(f"The others own every centre, so {power} was given none.")

    def _check_powers(self) -> None:
        """With no variant to check it against, a list that was cut short would pass for whole."""
        missing = [power for power in self._board()[0] if power not in self._all]
        if 0 < len(missing) < len(self._all) and not (self.variant or self.found.variant):
            self.found.doubt(f"No line was found for {' or '.join(missing)}.")

    def names(self) -> dict[str, str]:
        """Returns the power for each name that a result may use: its own, or its last player's."""
        named = [(p.said.turns[-1].name, power) for power, p in self._all.items() if p.said.turns]
        named = [(name, power) for name, power in named if is_name(name, self.known)]
        surnames = [(parts(name)[1], power) for name, power in named]
        named += [each for each in surnames if len(each[0]) > 3]  # A short one may be any word.
        owners = Counter(fold(name) for name, _ in set(named))
        unique = {name: power for name, power in named if owners[fold(name)] == 1}
        halves = {half: power for power in self._all for half in power.split("+")}
        return unique | halves | {power: power for power in [*self._board()[0], *self._all]}

    def marks(self) -> list[Outcome]:
        marked = {power: p.said for power, p in self._all.items()}
        ways = max((said.ways for said in marked.values()), default=0)
        outcomes = []
        for kind in ("win", "concession", "draw"):
            powers = tuple(power for power, said in marked.items() if said.fate == kind)
            # Amid other words, as in `no draw`, a mark may mean anything.
            strays = [stray for power in powers for stray in marked[power].strays]
            if powers and not any(stray.islower() for stray in strays):
                outcomes.append(Outcome(kind, powers, ways))
        return outcomes

    def last_seasons(self) -> list[Season]:
        """Returns the last season that the chart or a survivor's line gives, if any."""
        living = (p.said for p in self._all.values() if p.said.fate != "eliminated")
        seasons = [said.fate_season for said in living if said.fate_season]
        if self.chart.ended:
            seasons.append(season_of(self.chart.ended, self.first_year))
        return [max(seasons)] if seasons else []

    def living(self) -> list[str]:
        """Returns the survivors, or none unless every power is accounted for."""
        powers, centres = self._board()
        is_whole = len(self._all) >= len(powers) or self.counts.fill_a_board(centres)
        fates = {power: self._survived(position) for power, position in self._all.items()}
        if not is_whole or None in fates.values() or self.chart.faults:
            return []
        return [power for power, survived in fates.items() if survived]

    def _survived(self, position: _Position) -> bool | None:
        last = position.counts[-1:] if position.final is None else [position.final]
        if position.said.fate == "eliminated" or last == [0]:
            return False
        if position.said.fate:
            return True
        if last in ([], [None]):
            return None
        is_cut_short = len(position.counts) < self.counts.years
        return (None if self.counts.centres_vanish() else False) if is_cut_short else True

    def objection_to(self, result: Result, *, is_agreed: bool) -> str:
        """Returns what the figures say against a result, or else ""."""
        for power in result.powers:
            if power not in self._all and self._all:
                return f"{power} has no line in the report."
            if power in self._all and self._survived(self._all[power]) is False:
                return f"{power} is said to share in it, but was eliminated."
        if self._is_on_the_regular_board() and result.kind == "win" and len(result.powers) == 1:
            winner, (leader, has_majority) = result.powers[0], self.leader()
            if winner in self._all and self._final(self._all[winner]):
                if leader not in ("", winner):
                    return f"{winner} is said to have won, but another has more centres."
                if not has_majority and not is_agreed:
                    return f"{winner} has no majority. Was it a concession, or a draw?"
        return ""

    def _is_on_the_regular_board(self) -> bool:
        is_uncatalogued = self.found.variant and not (self.variant and self.variant.powers)
        return self._board() == (REGULAR_POWERS, REGULAR_CENTRES) and not is_uncatalogued

    def settled(self, ended: Season | None) -> list[FoundPosition]:
        if ended is None and self.last_year:
            ended = Season(self.last_year, FALL)
        return [self._settled(position, ended) for position in self._all.values()]

    def _is_unlikely(self, said: Succession) -> bool:
        """Whether the other powers' lines show that what looks like a name may be none."""
        others = [each.said for each in self._all.values()]
        if said.bare_standbys:  # On every line, a second name is more likely a town.
            return sum(bool(each.bare_standbys) for each in others) >= max(len(others) - 1, 4)
        is_one_word = len(said.typed.split()) == 1 and fold(said.typed) not in self.known.players
        return is_one_word and sum(not each.turns for each in others) > 1

    def _settled(self, position: _Position, ended: Season | None) -> FoundPosition:
        said, counts, power = position.said, position.counts, position.power
        found = FoundPosition(position.power, said.players(ended))
        is_unclear = position.rival or said.is_unclear or not said.are_names(self.known)
        if is_unclear or self._is_unlikely(said):
            typed = " or ".join(filter(None, [position.rival, said.typed]))
            found.players = gap(typed)
            self.found.remark(f"It is not clear who played {power}: {typed}", position.line)
        elif re.search(r"[^\W\d][*†]", said.typed):
            self.found.doubt(f"{power}'s player has a footnote. See what it says.", position.line)
        elif said.strays:
            names = re.findall(r"[A-Z]\S* [^,]*", ", ".join(said.strays))
            may_be_a_standby = any(is_name(name, self.known) for name in names)
            warn = self.found.doubt if may_be_a_standby else self.found.remark
            warn(f"{power}: {', '.join(said.strays)} was not understood.", position.line)
        if self.counts.are_finals and len(counts) == 1:
            found.final = (
                row_of(counts)[0] if position.figure is None else gap(str(position.figure))
            )
        elif position.final is not None and counts[-1:] != [position.final]:
            found.centres, found.final = row_of(counts), position.final
        elif not counts:
            found.final = _FINAL_BY_FATE.get(said.fate, "survived")
        else:
            found.centres = row_of(self.counts.whole_row(power, counts, said.fate, position.line))
            if said.fate == "eliminated" and found.centres[-1] != 0:
                found.final = "eliminated"
        return found


def _surnames(said: Succession) -> set[str]:
    return {parts(turn.name)[1] for turn in said.turns}
