"""What the files of game servers have in common: counts by year."""

from collections.abc import Mapping, Sequence

from zinepress.importers.records import FoundEntry, FoundPosition, row_of
from zinepress.model.entries import GAP
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.model.seasons import Season

LONGEST_GAME = 1000


def add_positions(
    finish: FoundEntry,
    powers: Sequence[str],
    first_year: int,
    counts: Mapping[int, Mapping[str, int]],
) -> None:
    years = range(first_year, max(counts, default=0) + 1)
    if len(years) > LONGEST_GAME:
        raise ValueError("its years are out of all reason")
    finish.positions = []
    for power in powers:
        row = [counts[year].get(power, 0) if year in counts else None for year in years]
        finish.positions.append(FoundPosition(power, centres=row_of(row)))
    if first_year != REGULAR_FIRST_YEAR:
        finish.first_year = first_year


def leave_finals_open(finish: FoundEntry, ended: Season) -> None:
    """Gives each survivor a gap for its final count, where the last Fall's centres are unknown."""
    finish.remark(
        f"The file's last centres are stale: they are those from before {ended.words}. The "
        f"chart stops at {ended.year - 1}. Take the final counts from the game's page."
    )
    for position in finish.listed_positions:
        if position.centres[-1:] != [0]:
            position.final = GAP
