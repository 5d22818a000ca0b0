"""The check that every importer's figures pass: no year has more centres than the board."""

from itertools import zip_longest

from zinepress.importers.known import Known
from zinepress.importers.records import FoundEntry, FoundPosition, is_gap
from zinepress.importers.report.headings import variant_of
from zinepress.model.names import fold
from zinepress.model.registry import REGULAR_CENTRES, REGULAR_FIRST_YEAR, REGULAR_POWERS

_REGULAR_GAMES = ("", "standard", "regular", "classic", "gunboat")


def check_totals(finish: FoundEntry, known: Known) -> None:
    """Keeps a finish out of print if a year's counts, or the final ones, overfill its board."""
    variant, positions = variant_of(finish, known), finish.listed_positions
    board = variant.centres if variant else None
    if variant is None and _is_on_the_regular_board(finish):
        board = REGULAR_CENTRES
    if board is None:
        return
    usual = variant.first_year if variant else REGULAR_FIRST_YEAR
    first_year = finish.first_year if isinstance(finish.first_year, int) else usual
    years = zip_longest(*(position.centres for position in positions))
    columns: dict[int | str, tuple[object, ...]] = dict(enumerate(years, first_year))
    if any(position.final is not None for position in positions):
        columns["the end"] = tuple(map(_final, positions))
    for when, counts in columns.items():
        total = sum(count for count in counts if isinstance(count, int))
        if total > board:
            finish.doubt(f"The centres for {when} add up to {total}, and the board has {board}.")
            return


def _is_on_the_regular_board(finish: FoundEntry) -> bool:
    """Whether a game has the regular map. A designator in r is a change of rules alone."""
    if any(position.power not in REGULAR_POWERS for position in finish.listed_positions):
        return False
    if finish.designator:
        return finish.designator.startswith("r")
    return not is_gap(finish.variant) and fold(finish.variant) in _REGULAR_GAMES


def _final(position: FoundPosition) -> object:
    if position.final is None and position.centres:
        return position.centres[-1]
    return position.final
