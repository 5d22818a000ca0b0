"""One value in three versions: as it was imported, as the desk has it, and as the history has."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from zinepress.importers.records import Keys
from zinepress.model.entries import GAP

HandEdits = Literal["ask", "keep", "overwrite"]
"""What to do where the desk and the history have both changed."""

_BY_POWER = (("positions",), ("players",), ("standbys",))
_SAYS_LITTLE = ("", "0", "unknown", "eliminated", "survived", GAP)


class Differing(NamedTuple):
    """A value that the history would change. None stands for a key that is not there."""

    path: tuple[str, ...]
    on_desk: object
    in_history: object
    is_held: bool
    """Whether the desk's value stays, for the editor to decide."""


class Merged(NamedTuple):
    on_desk: Any
    logged: Any


class Merger:
    def __init__(self, hand_edits: HandEdits, *, is_logged: bool = True) -> None:
        """Without `is_logged`, nobody knows what was imported, so all may be typed by hand."""
        self.hand_edits = hand_edits
        self.is_logged = is_logged
        self.differences: list[Differing] = []

    def merge(
        self, logged: Any, on_desk: Any, in_history: Any, path: tuple[str, ...] = ()
    ) -> Merged:
        """Takes what only the history changed, and keeps what only the editor did."""
        if in_history in (logged, on_desk) or (in_history is None and not self.is_logged):
            return Merged(on_desk, in_history)
        if isinstance(on_desk, dict) and isinstance(in_history, dict) and path != ("result",):
            return self._keys(logged if isinstance(logged, dict) else {}, on_desk, in_history, path)
        is_edited = on_desk != logged or not self.is_logged
        if is_edited and not _is_unfilled(on_desk):
            if self.hand_edits == "keep" or _is_unfilled(in_history):
                return Merged(on_desk, in_history)
            if self.hand_edits == "ask":
                self.differences.append(Differing(path, on_desk, in_history, is_held=True))
                return Merged(on_desk, logged)
        self.differences.append(Differing(path, on_desk, in_history, is_held=False))
        return Merged(in_history, in_history)

    def _keys(self, logged: Keys, on_desk: Keys, in_history: Keys, path: tuple[str, ...]) -> Merged:
        desk_names: dict[str, str] = {}
        history_names: dict[str, str] = {}
        if path in _BY_POWER:
            desk_names, history_names = _renamings(logged, on_desk, in_history)
        on_desk = _under_logged_names(on_desk, desk_names)
        in_history = _under_logged_names(in_history, history_names)
        merged = Merged({}, {})
        for key in _in_order([*on_desk], [*in_history, *logged]):
            names = key, desk_names.get(key, key), history_names.get(key, key)
            name = self.merge(*names, path=(*path, "name"))
            values = logged.get(key), on_desk.get(key), in_history.get(key)
            value = self.merge(*values, path=(*path, name.on_desk))
            if value.on_desk is not None:
                merged.on_desk[name.on_desk] = value.on_desk
            if value.logged is not None:
                merged.logged[name.logged] = value.logged
        return merged


def _is_unfilled(value: object) -> bool:
    return value == GAP


def _under_logged_names(keys: Keys, names: dict[str, str]) -> Keys:
    logged_names = {new: old for old, new in names.items()}
    return {logged_names.get(key, key): value for key, value in keys.items()}


def _in_order(kept: Sequence[str], others: Sequence[str]) -> list[str]:
    """Returns the keys of `kept`, and each of the others after the one that it follows there."""
    keys, place = list(kept), 0
    for key in others:
        if key not in keys:
            keys.insert(place, key)
        place = keys.index(key) + 1
    return keys


def _renamings(logged: Keys, one: Keys, other: Keys) -> tuple[dict[str, str], dict[str, str]]:
    """Returns each side's new names for powers, less any that the other side uses otherwise."""
    ones, others = _renamed(logged, one), _renamed(logged, other)
    return (
        {old: new for old, new in ones.items() if new not in other or others.get(old) == new},
        {old: new for old, new in others.items() if new not in one or ones.get(old) == new},
    )


def _facts(value: object) -> set[tuple[str, str]]:
    keys = value if isinstance(value, dict) else {"": value}
    return {(key, str(each)) for key, each in keys.items() if each not in _SAYS_LITTLE}


def _renamed(before: Keys, after: Keys) -> dict[str, str]:
    gone = [power for power in before if power not in after]
    come = [power for power in after if power not in before]
    if len(gone) == len(come) == 1:
        return {gone[0]: come[0]}
    shared = {
        (old, new): len(_facts(before[old]) & _facts(after[new])) for old in gone for new in come
    }
    names: dict[str, str] = {}
    for old, new in sorted(shared, key=lambda pair: -shared[pair]):
        is_alike = shared[old, new] or before[old] == after[new]
        if is_alike and old not in names and new not in names.values():
            names[old] = new
    return names
