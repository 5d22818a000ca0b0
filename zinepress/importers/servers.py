"""What the files of game servers have in common: counts by year, and no players' names."""

from collections.abc import Mapping, Sequence

from zinepress.importers.found import Found, gap, row_of
from zinepress.model.registry import REGULAR_FIRST_YEAR

LONGEST_GAME = 1000


def chart(
    finish: Found, powers: Sequence[str], first_year: int, counts: Mapping[int, Mapping[str, int]]
) -> dict[str, dict[str, object]]:
    """Gives a finish its positions, from the counts at the end of each year."""
    years = range(first_year, max(counts, default=0) + 1)
    if len(years) > LONGEST_GAME:
        raise ValueError("its years are out of all reason")
    positions: dict[str, dict[str, object]] = {power: {"players": gap()} for power in powers}
    for power, position in positions.items() if years else ():
        row = [counts[year].get(power, 0) if year in counts else None for year in years]
        position["centres"] = row_of(row)
    if first_year != REGULAR_FIRST_YEAR:
        finish.say(first_year=first_year)
    finish.say(positions=positions)
    return positions
