"""Saved games of the `diplomacy` Python package."""

import re
from itertools import groupby
from typing import Any

from zinepress.importers.known import title_case
from zinepress.importers.records import FoundEntry, gap
from zinepress.importers.servers import add_positions, leave_finals_open
from zinepress.model.entries import GAP, Result
from zinepress.model.registry import REGULAR_CENTRES
from zinepress.model.seasons import FALL, SPRING, Season

_PHASE = re.compile(r"([SFW])([0-9]{1,4})([MRA])")


def is_saved_game(saved: dict[str, Any]) -> bool:
    if {"powers", "state_history"} <= saved.keys():
        return True
    phases = saved.get("phases")
    return isinstance(phases, list) and any(isinstance(p, dict) and "state" in p for p in phases)


def read_saved_game(saved: dict[str, Any], line: int) -> FoundEntry:
    """Only the form that the package's server keeps has players, and may be of a running game."""
    if "phases" in saved:
        return _finish(saved, line)
    powers = {title_case(name): power for name, power in saved["powers"].items()}
    players = {name: _players(power.get("controller") or {}) for name, power in powers.items()}
    found: FoundEntry
    if saved["phase"] == "COMPLETED" or saved.get("status") == "canceled":
        found = _finish({"phases": _phases(saved)}, line)
        for position in found.listed_positions:
            position.players = f" ({GAP}); ".join(players[position.power])
    else:
        found = FoundEntry("starts", line, players={p: names[0] for p, names in players.items()})
        found.remark("This game is not over, so it was read as a start, with its first players.")
    _name(found, saved.get("game_id"), saved.get("map_name"))
    return found


def _name(found: FoundEntry, game: object, board: object) -> None:
    found.nickname, found.variant = str(game or ""), "" if board == "standard" else str(board or "")


def _players(controllers: dict[str, str]) -> list[str]:
    """Returns all who held a power, from its controller at each time."""
    in_order = (controllers[time] for time in sorted(controllers, key=int))
    return [n for n, _ in groupby(n for n in in_order if n not in (None, "", "dummy"))] or [GAP]


def _phases(saved: dict[str, Any]) -> list[dict[str, Any]]:
    """Returns the server's histories and its last position as a saved game's phases."""
    states, orders = saved["state_history"], saved.get("order_history", {})
    names = sorted(states, key=lambda n: (int(n[1:-1]), "SFW".index(n[0]), "MRA".index(n[-1])))
    centres = {name: power["centers"] for name, power in saved["powers"].items()}
    last = {"name": saved["phase"], "state": {"centers": centres, "note": saved.get("note", "")}}
    return [*({"name": n, "state": states[n], "orders": orders.get(n)} for n in names), last]


def _finish(saved: dict[str, Any], line: int) -> FoundEntry:
    finish = FoundEntry("finishes", line)
    phases = saved["phases"]
    is_agreed = _ends_by_agreement(phases)
    if is_agreed:
        phases = phases[:-1]
    counts: dict[int, dict[str, int]] = {}
    played: Season | None = None
    first_year = None
    for n, phase in enumerate(phases):
        # A state is the position as its phase begins, so it shows what Fall left behind.
        name = _PHASE.fullmatch(phase["name"])
        is_still_fall = name and played and name[1] == "F" and int(name[2]) == played.year
        if played and played.phase == FALL and not is_still_fall:
            counts.setdefault(played.year, _counts(phase))
        if name and name[1] != "W" and n < len(phases) - 1:
            played = Season(int(name[2]), FALL if name[1] == "F" else SPRING)
        if name and first_year is None:
            first_year = int(name[2]) + 1 if name[1] == "W" else int(name[2])
    if first_year is None:
        raise ValueError("none of its phases has a name such as S1901M")
    powers = list(dict.fromkeys(power for phase in phases for power in _counts(phase)))
    add_positions(finish, powers, first_year, counts)
    _name(finish, saved.get("id"), saved.get("map"))
    finish.ended = played
    if is_agreed and played and played.phase == FALL and played.year not in counts:
        leave_finals_open(finish, played)
    finish.result = _result(saved, finish)
    return finish


def _ends_by_agreement(phases: list[dict[str, Any]]) -> bool:
    """Whether the last phase is only that in which the game was agreed to be over.

    A draw stores the phase in which it was agreed, though nothing was played in it.
    """
    if len(phases) < 2 or phases[-1]["name"] != "COMPLETED":
        return False
    last, completed = phases[-2:]
    has_orders = any((last.get("orders") or {}).values()) or bool(last.get("results"))
    return not has_orders and _counts(last) == _counts(completed)


def _counts(phase: dict[str, Any]) -> dict[str, int]:
    return {title_case(power): len(centres) for power, centres in phase["state"]["centers"].items()}


def _result(saved: dict[str, Any], finish: FoundEntry) -> Result | str:
    last = saved["phases"][-1]
    if last["name"] != "COMPLETED":
        finish.remark(f"The file stops at {last['name']} and gives no result.")
        return GAP
    counts = _counts(last)
    # The package notes `Victory by: FRA, GER` for a draw too.
    _, said, names = str(last["state"].get("note", "")).partition("Victory by:")
    starts = tuple(title_case(name) for name in re.findall(r"\w+", names)) if said else ()
    named = [power for power in counts if power.lower().startswith(tuple(map(str.lower, starts)))]
    leader = max(counts, key=counts.__getitem__)
    board = max(sum(_counts(phase).values()) for phase in saved["phases"])
    if counts[leader] * 2 > max(board, REGULAR_CENTRES) and named in ([], [leader]):
        return Result("win", (leader,))
    if len(named) > 1 and len(named) == len(starts):
        return Result("draw", tuple(named))
    finish.remark("The game is over, but the file does not say how it ended.")
    return gap(" ".join(named))
