"""Whether a game of a back history is over, and how it ended."""

import re

from zinepress.importers.cells import fate_in, kind_in, powers_in, says_running
from zinepress.importers.records import FoundEntry, FoundPosition, gap
from zinepress.importers.report.outcomes import Outcome, outcome_in
from zinepress.importers.report.results import settle_result
from zinepress.model.entries import Result
from zinepress.model.registry import Variant

Cells = dict[str, str]

_FINISHED = re.compile("finish|abandon|complete|ended", re.IGNORECASE)
_OF_THE_END = ("status", "result", "winners", "drawers", "ended")
# One letter may as well stand for Won, Drew or Eliminated.
_SHORTEST_POWER = 3


def has_ended(cells: Cells, seats: dict[str, Cells], finish: FoundEntry) -> bool:
    """Whether a game is over. One that is said to be both running and over is in doubt."""
    said = [each[head] for each in (cells, *seats.values()) for head in _OF_THE_END if head in each]
    is_finished = bool(_FINISHED.match(cells.get("status", "")))
    running = next(filter(says_running, said), None)
    if running is None:
        has_figures = any(seat.keys() & {"centres", "final", "figure"} for seat in seats.values())
        return has_figures or is_finished or any(head in cells for head in _OF_THE_END[1:])
    winners = (cells[head] for head in ("winners", "drawers") if head in cells)
    has_winners = not all(map(says_running, winners))
    if is_finished or has_winners or any(map(kind_in, said)):
        finish.doubt(f'This game is given an end, but also as "{running}".')
        return True
    return False


def result_of(
    cells: Cells, seats: dict[str, Cells], finish: FoundEntry, variant: Variant | None
) -> Result | str:
    positions = finish.listed_positions
    living = [position.power for position in positions if _survived(position)]
    said = cells.get("result", "")
    if "abandon" in cells.get("status", "").lower():
        said = "abandoned"
    named = cells.get("winners") or cells.get("drawers", "")
    fates = {power: fate_in(seat.get("result", ""))[0] for power, seat in seats.items()}
    if not named and len(set(fates.values())) > 1 and sum(map(bool, fates.values())) > 1:
        kinds = [kind for kind in ("concession", "win", "draw") if kind in fates.values()]
        outcomes = [Outcome(k, tuple(p for p in fates if fates[p] == k)) for k in kinds]
        return settle_result(outcomes, living, finish)
    board = list(seats) or list(variant.powers if variant else ())
    names = {power: power for power in board}
    names |= {p.players.rpartition("; ")[2]: p.power for p in positions}
    kind, powers = kind_in(said), powers_in(named, names)
    if powers and not said:
        kind = "win" if "winners" in cells and len(powers) == 1 else "draw"
        if kind == "draw" and "winners" in cells:
            finish.remark("This game has several winners, so it was taken for a draw.")
    elif not named:
        alone = tuple(power for power, fate in fates.items() if fate == kind)
        if 0 < len(alone) < max(len(seats), 2):
            powers = alone
    if kind and (powers or kind == "abandoned"):
        return settle_result([Outcome(kind, powers)], living, finish)
    outcome = None if named else outcome_in(said, names) or _bare_winner(said, names)
    if outcome is None:
        return gap(f"{said} {named}".strip())
    return settle_result([outcome], living, finish)


def _bare_winner(said: str, names: dict[str, str]) -> Outcome | None:
    """Returns a win, if a result is just the name of one of the game's powers or players."""
    powers = powers_in(said, names) if names and len(said) >= _SHORTEST_POWER else ()
    return Outcome("win", powers) if len(powers) == 1 else None


def _survived(position: FoundPosition) -> bool:
    if position.final is None:
        return position.centres[-1:] != [0]
    return position.final not in (0, "eliminated")
