"""Which entry of one list is which of another, though either may have been mended."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence

import msgspec

from zinepress.importers.back_issues.log import PlacedEntry
from zinepress.model.entries import GAP
from zinepress.model.numbers import NumberRange

Fact = tuple[str, ...]
"""A value, after the keys that lead to it."""
MayPair = Callable[[PlacedEntry, PlacedEntry], bool]

_TELLING = ("nickname", "players", "positions")
_SAYS_LITTLE = ("", "0", "unknown", "eliminated", "survived")
_LIKENESS = 0.6


def pair_entries(
    ours: Sequence[PlacedEntry], theirs: Sequence[PlacedEntry], may_pair: MayPair
) -> dict[int, int]:
    """Returns the index in `theirs` for each index in `ours` that has one.

    Entries with one number always pair. Any others do only if `may_pair` allows it.
    """
    pairing = _Pairing(ours, theirs, may_pair)
    pairing.by(lambda entry: (entry.issue, _encoded(entry.keys)))
    pairing.by(lambda entry: _encoded(entry.keys))
    # Numbers that were swapped, or slid down a column, must not carry edits to another game.
    pairing.by(_all_but_number)
    pairing.by(game_id)
    pairing.by_likeness()
    return pairing.pairs


def game_id(entry: PlacedEntry) -> str | None:
    try:
        return NumberRange.parse(str(entry.keys.get("number", ""))).first.id
    except ValueError:
        return None


def facts(value: object, path: Fact = ()) -> Iterator[Fact]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from facts(item, (*path, key))
    elif value not in _SAYS_LITTLE and value != GAP:
        yield (*path, str(value))


def _have_one_number(one: PlacedEntry, other: PlacedEntry) -> bool:
    return game_id(one) is not None and game_id(one) == game_id(other)


def _encoded(keys: object) -> bytes:
    return msgspec.json.encode(keys, order="sorted")


def _all_but_number(entry: PlacedEntry) -> bytes | None:
    if not any(fact[0] in _TELLING for fact in facts(entry.keys)):
        return None
    return _encoded(entry.keys | {"number": ""})


class _Pairing:
    def __init__(
        self, ours: Sequence[PlacedEntry], theirs: Sequence[PlacedEntry], may_pair: MayPair
    ) -> None:
        self.ours, self.theirs = dict(enumerate(ours)), dict(enumerate(theirs))
        self.may_pair = may_pair
        self.pairs: dict[int, int] = {}

    def by(self, mark_of: Callable[[PlacedEntry], Hashable]) -> None:
        """Pairs, in order, the entries that have the same mark. None is no mark."""
        if not (self.ours and self.theirs):
            return
        marked: dict[Hashable, deque[int]] = defaultdict(deque)
        for m, entry in self.theirs.items():
            marked[entry.kind, mark_of(entry)].append(m)
        for n, entry in list(self.ours.items()):
            mark = mark_of(entry)
            waiting = marked[entry.kind, mark]
            if mark is not None and waiting and self._pair(n, waiting[0]):
                waiting.popleft()

    def by_likeness(self) -> None:
        """Pairs the entries that share most of their facts, the most alike first."""
        if not (self.ours and self.theirs):
            return
        their_facts = {m: set(facts(entry.keys)) for m, entry in self.theirs.items()}
        holders: dict[tuple[str, Fact], list[int]] = defaultdict(list)
        for m, entry in self.theirs.items():
            for fact in their_facts[m]:
                if fact[0] in _TELLING:
                    holders[entry.kind, fact].append(m)
        alike = []
        for n, entry in self.ours.items():
            own = set(facts(entry.keys))
            shared = Counter(m for fact in own for m in holders.get((entry.kind, fact), ()))
            for m, _ in shared.most_common(5):
                likeness = 2 * len(own & their_facts[m]) / (len(own) + len(their_facts[m]))
                if likeness >= _LIKENESS:
                    alike.append((-likeness, n, m))
        for _, n, m in sorted(alike):
            if n in self.ours and m in self.theirs:
                self._pair(n, m)

    def _pair(self, n: int, m: int) -> bool:
        ours, theirs = self.ours[n], self.theirs[m]
        if not (self.may_pair(ours, theirs) or _have_one_number(ours, theirs)):
            return False
        self.pairs[n] = m
        del self.ours[n], self.theirs[m]
        return True
