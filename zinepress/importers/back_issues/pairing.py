"""Which entry of one list is which of another, though either may have been mended."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

import msgspec

from zinepress.importers.back_issues.log import PlacedEntry
from zinepress.importers.known import Known
from zinepress.importers.said_games import as_game, number_in
from zinepress.register.games import Game
from zinepress.register.matcher import Matcher

MayPair = Callable[[PlacedEntry, PlacedEntry], bool]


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
    pairing.by_matcher()
    return pairing.pairs


def game_id(entry: PlacedEntry) -> str | None:
    number = number_in(entry.keys)
    return number.id if number else None


def _encoded(keys: object) -> bytes:
    return msgspec.json.encode(keys, order="sorted")


def _all_but_number(entry: PlacedEntry) -> bytes | None:
    says_more = entry.keys.keys() & {"nickname", "players", "positions"}
    return _encoded(entry.keys | {"number": ""}) if says_more else None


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

    def by_matcher(self) -> None:
        """Pairs what the matcher takes for one game, the surest first."""
        if not (self.ours and self.theirs):
            return
        matcher = Matcher(_games(self.theirs))
        found = [
            (-len(match.agreeing), len(match.differences), int(game.key), int(match.games[0].key))
            for game in _games(self.ours)
            for match in matcher.before_mending(game)
        ]
        for _, _, n, m in sorted(found):
            if n in self.ours and m in self.theirs:
                self._pair(n, m)

    def _pair(self, n: int, m: int) -> bool:
        ours, theirs = self.ours[n], self.theirs[m]
        if not (self.may_pair(ours, theirs) or game_id(ours) == game_id(theirs) is not None):
            return False
        self.pairs[n] = m
        del self.ours[n], self.theirs[m]
        return True


def _games(entries: dict[int, PlacedEntry]) -> list[Game]:
    known = Known()
    return [
        as_game(entry.kind, entry.keys, known)._replace(key=str(n), number=None)
        for n, entry in entries.items()
        if entry.kind in ("starts", "finishes") and _all_but_number(entry)
    ]
