"""Telling an edit of prose from one that touches the games, so that the replay can be kept."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from zinepress.model.desk import Desk
from zinepress.model.entries import Record
from zinepress.model.issues import Issue
from zinepress.register.gunboat import says_gunboat

Moves = dict[tuple[str, int], int]
"""The line on which each line of a file now stands."""


def moved_lines(old: Desk, new: Desk) -> Moves | None:
    """Returns where the entries' lines have moved, or None if the replay could now differ."""
    same_files = all(
        old.texts.get(file) == new.texts.get(file)
        for file in {*old.texts, *new.texts}
        if file.startswith(("registry/", "ratings/"))
    )
    same_issues = list(map(_standing, old.issues)) == list(map(_standing, new.issues))
    if not (same_files and same_issues):
        return None
    moves: Moves = {}
    for before, after in zip(old.issues, new.issues, strict=True):
        file = before.ref.manifest
        if old.texts.get(file) == new.texts.get(file):
            continue
        was, now = list(_lines(before.entries())), list(_lines(after.entries()))
        says_the_same = [said for said, _ in was] == [said for said, _ in now]
        if not says_the_same or _titles(before) != _titles(after):
            return None
        moves |= {(file, line): moved for (_, line), (_, moved) in zip(was, now, strict=True)}
    return moves


def _standing(issue: Issue) -> object:
    return issue.ref, issue.date, issue.imported, issue.released is None, len(issue.reopened)


def _titles(issue: Issue) -> list[object]:
    """A heading may say that the games beneath it are gunboat."""
    return [says_gunboat(section.title) for section in issue.sections for _ in section.entries()]


def _lines(records: Iterable[Record]) -> Iterator[tuple[object, int]]:
    """Yields all that the records say, each thing with its line."""
    for record in records:
        place = record.place
        yield (type(record), *place.keys), place.line
        for key, value in asdict(record).items():
            if type(value) is tuple and value and isinstance(value[0], Record):
                yield len(value), place.at(key).line
                yield from _lines(value)
            elif key != "place":
                yield value, place.at(key).line
