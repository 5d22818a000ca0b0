"""What a webDiplomacy game's phases show. Turn 0 is the first Spring, and turn 1 its Fall."""

from collections import Counter
from collections.abc import Sequence

from zinepress.importers.records import Name
from zinepress.importers.webdiplomacy.boards import Board, Json
from zinepress.model.seasons import Season


def season_of(turn: int, first_year: int) -> Season:
    return Season(first_year + turn // 2, turn % 2)


def last_turn_played(phases: Sequence[Json]) -> int:
    """Returns the last turn with orders. A later one may be listed only for its press."""
    played = [phase for phase in phases if phase.get("orders")] or phases
    return max(int(phase["turn"]) for phase in played)


def powers_in(phases: Sequence[Json], board: Board) -> set[Name]:
    return {power for phase in phases for power in _centres(phase, board)}


def counts_by_year(
    phases: Sequence[Json], board: Board, first_year: int
) -> dict[int, Counter[Name]]:
    counts = {}
    for phase in phases:
        turn = int(phase["turn"])
        # Centres change hands after Fall's retreats, so Fall's own phases show last year's.
        year = first_year + turn // 2 - (0 if phase["phase"] == "Builds" else 1)
        centres = _centres(phase, board)
        if centres and year >= first_year and (turn % 2 == 0 or phase["phase"] == "Builds"):
            counts[year] = centres
    return counts


def _centres(phase: Json, board: Board) -> Counter[Name]:
    """Counts each power's supply centres in a phase.

    Despite its name, `centers` has every territory that a power colours.
    """
    owners = (
        int(each["countryID"])
        for each in phase.get("centers", ())
        if "terrID" not in each or int(each["terrID"]) in board.centres
    )
    return Counter(board.power(owner) for owner in owners if owner)
