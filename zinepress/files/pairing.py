"""Telling which item of a list is which, after the list has been edited."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from zinepress.model.fields import KeyPath, Typed, keys_in, value_at

_NAMING_KEYS = ("number", "title", "nickname", "name", "from", "file")
_ENOUGH = 0.5
_MOST_COMPARISONS = 40_000


def paired(old: list[Typed], new: list[Typed]) -> list[int | None]:
    """Returns for each new item the place of the old one that it was, or None if it is added.

    Equal items are paired first, wherever they have moved to, and then those most alike. Last, an
    item is taken for the one whose place it fills, if they have the same keys.
    """
    olds, news = list(map(repr, old)), list(map(repr, new))
    places = _unmoved(olds, news)
    free = set(range(len(old))) - set(places.values())
    equals = defaultdict(list)
    for place in sorted(free):
        equals[olds[place]].append(place)

    def pair(n: int, place: int) -> None:
        if n not in places and place in free:
            places[n] = place
            free.remove(place)

    for n, item in enumerate(news):
        if n not in places and equals[item]:
            pair(n, equals[item].pop(0))
    rest = [n for n in range(len(new)) if n not in places]
    if len(rest) * len(free) <= _MOST_COMPARISONS:
        before, after = {p: _Traits(old[p]) for p in free}, {n: _Traits(new[n]) for n in rest}
        scores = ((-before[p].likeness(after[n]), abs(n - p), n, p) for n in rest for p in free)
        for score, _, n, place in sorted(scores):
            if -score >= _ENOUGH:
                pair(n, place)
    for n in rest:
        place = places.get(n - 1, -2) + 1 if n else 0
        if place in free and _outline(old[place]) == _outline(new[n]):
            pair(n, place)
    return [places.get(n) for n in range(len(new))]


def _unmoved(old: list[str], new: list[str]) -> dict[int, int]:
    """Pairs as many equal items as keep their order."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    in_order = {to + n: start + n for start, to, size in blocks for n in range(size)}
    in_place = {n: n for n, item in enumerate(new) if len(old) == len(new) and item == old[n]}
    return max(in_place, in_order, key=len)


def is_alike(one: Typed, other: Typed) -> bool:
    return one == other or likeness(one, other) >= _ENOUGH


def likeness(one: Typed, other: Typed) -> float:
    """Returns the share of their words that two values have in common, plus more for one name."""
    return _Traits(one).likeness(_Traits(other))


def followed(path: KeyPath, old: Typed, new: Typed) -> KeyPath | None:
    """Returns where a part of the old value is in the new one, or None if it is gone."""
    if not path:
        return ()
    step, part = path[0], value_at(old, path[:1])
    if part is None:
        return path
    if isinstance(old, list) and isinstance(new, list):
        places = paired(old, new)
        step = places.index(int(step)) if step in places else -1
        if step < 0 or not is_alike(part, new[step]):
            return None
    now = value_at(new, (step,))
    rest = None if now is None else followed(path[1:], part, now)
    return None if rest is None else (step, *rest)


def name_of(keys: dict[str, Typed]) -> str:
    return str(keys.get(_naming_key(keys), next(iter(keys), "")))


def _naming_key(keys: dict[str, Typed]) -> str:
    return next((key for key in _NAMING_KEYS if keys.get(key)), "")


class _Traits:
    def __init__(self, value: Typed) -> None:
        keys = dict(keys_in(value))
        self.name = keys.pop(_naming_key(keys), "")
        self.lists = {key for key, one in keys.items() if one == "" or isinstance(one, list)}
        self.is_only_lists = bool(keys) and self.lists == set(keys)
        self.words = Counter(_words(keys if self.name else value))

    def likeness(self, other: "_Traits") -> float:
        total = self.words.total() + other.words.total()
        score = 2 * (self.words & other.words).total() / total if total else 0
        if self.name and other.name:
            # Under another name, it is the same thing only if most of the rest is.
            score = score + _ENOUGH if self.name == other.name else score * 0.7
        # A section such as `starts:` is the same one, whatever its list holds.
        is_same_list = (self.is_only_lists or other.is_only_lists) and self.lists == other.lists
        return score + _ENOUGH if is_same_list else score


def _words(value: Typed) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words(item)
    else:
        yield from re.findall(r"\w+", str(value))


def _outline(value: Typed) -> object:
    return set(value) if isinstance(value, dict) else isinstance(value, list)
