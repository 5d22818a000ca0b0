"""Checking a chart's figures against its years, its totals and its board."""

from itertools import zip_longest

from zinepress.importers.records import Count, FoundFinish
from zinepress.importers.report.charts import MOST_LOST_IN_A_YEAR, Chart, Row
from zinepress.importers.report.labels import is_tally
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_FIRST_YEAR, Variant

_MOST_NEUTRAL_AT_THE_END = 3


class Counts:
    def __init__(self, chart: Chart, variant: Variant | None, found: FoundFinish) -> None:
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
            year = usual - 1 + (year - usual + 1) % 100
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
