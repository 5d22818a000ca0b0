"""The one three-way merge: two edits of the same thing, made into one.

`base` is what both began from. Where both changed the same words there is a `Clash`. The result
then has `mine`, and must not be saved until the editor has answered.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Literal, NamedTuple, TypeVar

from zinepress.desk.folder import digest
from zinepress.files.amending import amended, is_same
from zinepress.files.encoding import decode
from zinepress.files.nodes import comments_by_line, compose, plain
from zinepress.files.pairing import is_alike, paired
from zinepress.model.fields import KeyPath, Typed
from zinepress.model.problems import Refusal

_WORDS_IN_A_VALUE = 8
"""A line of no more words is one value, such as a date, of which halves must not be mixed."""
_MOST_COMPARISONS = 4_000_000

Name = TypeVar("Name")


class Clash(NamedTuple):
    """The same words, changed in two ways. None stands for something that is not there."""

    path: KeyPath
    base: "Typed | None"
    mine: "Typed | None"
    theirs: "Typed | None"
    can_keep_both: bool
    key: str
    """What an answer goes by. It holds only while the clash is the very same."""


class _Change(NamedTuple):
    start: int
    stop: int
    new: list[str]
    side: Literal["mine", "theirs"]


class Merge:
    """Merges values, texts or files, and gathers the `clashes` that have no answer yet.

    `answers` has "mine", "theirs" or "both" for the key of each clash that has been asked about.
    """

    def __init__(self, answers: Mapping[str, str] | None = None) -> None:
        self._answers = answers or {}
        self.asked: list[Clash] = []
        """Every clash, answered or not."""

    @property
    def clashes(self) -> list[Clash]:
        return [clash for clash in self.asked if self._answer(clash) is None]

    def data(
        self, file: str, base: bytes | None, mine: bytes | None, theirs: bytes | None
    ) -> bytes | None:
        """Merges any file, with its encoding and line ends. None is no file."""
        if base == mine or mine == theirs:
            return theirs
        if base == theirs:
            return mine
        if mine is not None and theirs is not None:
            with suppress(Refusal, UnicodeError):
                was, my, saved = (decode(data or b"", file) for data in (base, mine, theirs))
                texts = was.text, my.text, saved.text
                if base and my.encoding != was.encoding:
                    saved = my._replace(raw=saved.raw)
                if not any("\0" in text for text in texts):
                    raw = self.file(file, *texts).replace("\n", saved.newline)
                    return saved._replace(raw=raw).encode_or_utf8()
        digests = (None if data is None else digest(data) for data in (base, mine, theirs))
        return theirs if self._ask((), *digests) == "theirs" else mine

    def file(self, file: str, base: str, mine: str, theirs: str) -> str:
        """Merges a file's text: by its values if it is YAML that can be read, or else by lines."""
        if file.endswith((".yaml", ".yml")) and len({base, mine, theirs}) == 3:
            by_values = Merge(self._answers)
            with suppress(Refusal):
                text = by_values._yaml(file, base, mine, theirs)
                if text is not None:
                    self.asked += by_values.asked
                    return text
        return self.text(base, mine, theirs)

    def _yaml(self, file: str, base: str, mine: str, theirs: str) -> str | None:
        was, my, their = (plain(compose(text, file)) for text in (base, mine, theirs))
        value = self.value(was, my, their)
        # Values have no comments, so they are written into a text that has those of both.
        by_lines = Merge()
        layout = by_lines.text(base, mine, theirs)
        layouts = [] if by_lines.clashes else [layout]
        for one, other in ((theirs, mine), (mine, theirs)):
            if _comments(other) in (_comments(base), _comments(one)):
                layouts.append(one)
        for layout in layouts:
            with suppress(Refusal):
                return amended(layout.encode(), file, value or {}).decode()
        return None

    def value(
        self, base: "Typed | None", mine: "Typed | None", theirs: "Typed | None", path: KeyPath = ()
    ) -> "Typed | None":
        """Merges YAML values. None is a key that is not there."""
        if _agree(base, mine) or _agree(mine, theirs):
            return theirs
        if _agree(base, theirs):
            return mine
        # A key with nothing after it is an empty list or mapping as much as an empty text.
        kinds = {type(one) for one in (base, mine, theirs) if one}
        is_in_both = mine is not None and theirs is not None
        if kinds == {dict} and is_in_both:
            return self._keys(
                *(o if isinstance(o, dict) else {} for o in (base, mine, theirs)), path=path
            )
        if kinds == {list} and is_in_both:
            return (
                self._items(
                    *(o if isinstance(o, list) else [] for o in (base, mine, theirs)), path=path
                )
                or ""
            )
        is_prose = "\n" in f"{base}{mine}{theirs}" or len(str(base).split()) > _WORDS_IN_A_VALUE
        if is_prose and isinstance(base, str) and isinstance(mine, str) and isinstance(theirs, str):
            return self.text(base, mine, theirs, path)
        return theirs if self._ask(path, base, mine, theirs) == "theirs" else mine

    def _keys(self, *sides: dict[str, Typed], path: KeyPath) -> dict[str, Typed]:
        base, mine, theirs = sides
        order = _woven(list(theirs), list(mine))
        values = {k: self.value(base.get(k), mine.get(k), theirs.get(k), (*path, k)) for k in order}
        return {key: value for key, value in values.items() if value is not None}

    def _items(self, *sides: list[Typed], path: KeyPath) -> list[Typed]:
        base, mine, theirs = sides
        if all(str(item).isdigit() for side in sides for item in side):
            return self._figures(base, mine, theirs, path)
        ours, others = _by_origin(base, mine), _by_origin(base, theirs)
        kept = [n for n in range(len(base)) if n in ours and n in others]
        my_order, their_order = ([n for n in side if n in kept] for side in (ours, others))
        is_my_order = my_order != kept
        if is_my_order and their_order not in (kept, my_order):
            orders: list[Typed] = [[base[int(n)] for n in o] for o in (kept, my_order, their_order)]
            is_my_order = self._ask(path, *orders) != "theirs"
        if is_my_order:
            order = _woven(list(ours), list(others))
        else:
            order = _woven(list(others), list(ours))
        items: list[Typed | None] = []
        for origin in order:
            was = base[origin] if isinstance(origin, int) else None
            my, their, at = ours.get(origin), others.get(origin), (*path, len(items))
            is_settled = _agree(was, my) or _agree(was, their) or _agree(my, their)
            # An item that was wholly rewritten may be another one, so nothing is mixed into it.
            if is_settled or (was and my and their and is_alike(was, my) and is_alike(was, their)):
                items.append(self.value(was, my, their, at))
            else:
                answer = self._ask(at, was, my, their, can_keep_both=bool(my and their))
                items += {"theirs": [their], "both": [their, my]}.get(answer, [my])
        return [item for item in items if item is not None]

    def _figures(
        self, base: list[Typed], mine: list[Typed], theirs: list[Typed], path: KeyPath
    ) -> list[Typed]:
        """Merges a row of figures, such as a chart's, in which the place is the meaning."""
        rows = [dict(enumerate(row)) for row in (base, mine, theirs)]
        places = range(max(map(len, rows)))
        cells = (
            self.value(rows[0].get(n), rows[1].get(n), rows[2].get(n), (*path, n)) for n in places
        )
        return [cell for cell in cells if cell is not None]

    def text(self, base: str, mine: str, theirs: str, path: KeyPath = ()) -> str:
        """Merges by lines and, where both changed the same lines, by words."""
        if base == mine or mine == theirs:
            return theirs
        if base == theirs:
            return mine
        merged = []
        for was, my, their in _stretches(_lines(base), _lines(mine), _lines(theirs)):
            settled = _settled(was, my, their)
            if settled is None and not was:
                settled = their + my
            if settled is None:
                by_words = [_settled(*one) for one in _stretches(*map(_words, (was, my, their)))]
                settled = None if None in by_words else "".join(filter(None, by_words))
            if settled is None:
                answer = self._ask(path, was, my, their, can_keep_both=bool(my and their))
                settled = {"theirs": their, "both": their + my}.get(answer, my)
            merged.append(settled)
        ends = [text.endswith("\n") for text in (base, mine, theirs)]
        has_last_end = ends[2] if ends[0] == ends[1] else ends[1]
        return "".join(merged) if has_last_end else "".join(merged).removesuffix("\n")

    def _ask(self, path: KeyPath, *versions: "Typed | None", can_keep_both: bool = False) -> str:
        base, mine, theirs = versions
        earlier = sum(clash[1:4] == versions for clash in self.asked)
        key = digest(repr((versions, earlier)).encode())
        clash = Clash(path, base, mine, theirs, can_keep_both, key)
        self.asked.append(clash)
        return self._answer(clash) or "mine"

    def _answer(self, clash: Clash) -> str | None:
        answer = self._answers.get(clash.key)
        is_open = answer in ("mine", "theirs") or (answer == "both" and clash.can_keep_both)
        return answer if is_open else None


def _agree(one: "Typed | None", other: "Typed | None") -> bool:
    return one is other if one is None or other is None else is_same(one, other)


def _comments(text: str) -> list[str]:
    return sorted(comment.strip() for comment in comments_by_line(text).values())


def _by_origin(base: list[Typed], edited: list[Typed]) -> dict[int | str, Typed]:
    """Returns items by their place in `base`. Added ones go by what they hold, so both add one."""
    items: dict[int | str, Typed] = {}
    for place, item in zip(paired(base, edited), edited, strict=True):
        name = repr(item)
        while name in items:
            name += " again"
        items[name if place is None else place] = item
    return items


def _woven(first: Sequence[Name], second: Sequence[Name]) -> list[Name]:
    """Returns the first list, with what only the second has put after what it follows there."""
    order, place, in_first, in_second = list(first), 0, set(first), set(second)
    for name in second:
        if name in in_first:
            place = order.index(name) + 1
            continue
        while place < len(order) and order[place] not in in_second:
            place += 1
        order.insert(place, name)
        place += 1
    return order


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.removesuffix("\n").split("\n")] if text else []


def _words(text: str) -> list[str]:
    return re.findall(r"\s*\S+|\s+", text)


def _settled(base: str, mine: str, theirs: str) -> str | None:
    if mine in (base, theirs):
        return theirs
    return mine if theirs == base else None


def _stretches(*sides: list[str]) -> list[tuple[str, str, str]]:
    """Cuts three texts at the same places, as often as can be done without cutting a change."""
    base, mine, theirs = sides
    changes = sorted([*_changes(base, mine, "mine"), *_changes(base, theirs, "theirs")])
    groups: list[list[_Change]] = []
    for n, change in enumerate(changes):
        if any(_has_added_too(other, change) for other in changes[max(n - 1, 0) : n + 2]):
            continue
        if groups and any(_overlap(change, other) for other in groups[-1]):
            groups[-1].append(change)
        else:
            groups.append([change])
    stretches, done = [], 0
    for group in groups:
        start, stop = group[0].start, max(change.stop for change in group)
        same, versions = "".join(base[done:start]), []
        for side in ("mine", "theirs"):
            pieces = base[start:stop]
            for change in reversed(group):
                if change.side == side:
                    pieces[change.start - start : change.stop - start] = change.new
            versions.append("".join(pieces))
        stretches += [(same, same, same), ("".join(base[start:stop]), versions[0], versions[1])]
        done = stop
    rest = "".join(base[done:])
    return [*stretches, (rest, rest, rest)]


def _overlap(later: _Change, earlier: _Change) -> bool:
    return later.start < earlier.stop or later[:2] == earlier[:2]


def _has_added_too(other: _Change, added: _Change) -> bool:
    """Returns whether the other side's wider change begins or ends with the same addition."""
    size = len(added.new)
    if other.side == added.side or added.start < added.stop or len(other.new) <= size:
        return False
    at_start = added.start == other.start and other.new[:size] == added.new
    at_stop = added.start == other.stop and other.new[-size:] == added.new
    # An empty line is no evidence of anything.
    return (at_start or at_stop) and bool("".join(added.new).strip())


def _changes(base: list[str], new: list[str], side: Literal["mine", "theirs"]) -> list[_Change]:
    head = _shared_start(base, new)
    tail = _shared_start(base[head:][::-1], new[head:][::-1])
    old, new = base[head : len(base) - tail], new[head : len(new) - tail]
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) * len(new) > _MOST_COMPARISONS)
    changes = []
    for tag, start, stop, first, last in matcher.get_opcodes():
        if tag == "replace" and stop - start == last - first:
            # Line for line, so that a clash takes in no more than it must.
            pairs = enumerate(new[first:last], head + start)
            changes += [_Change(n, n + 1, [piece], side) for n, piece in pairs]
        elif tag != "equal":
            changes.append(_Change(head + start, head + stop, new[first:last], side))
    return changes


def _shared_start(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))
