"""Telling an edit of prose from one that touches the games, so that the replay can be kept."""

from collections.abc import Iterator

from zinepress.model.desk import Desk
from zinepress.model.entries import Record
from zinepress.model.issues import Issue

Moves = dict[tuple[str, int], int]
"""The line on which each line of a file now stands."""


def moved_lines(old: Desk, new: Desk) -> Moves | None:
    """None unless both desks have the very same ledger, wherever its lines stand."""
    same_files = all(
        old.texts.get(file) == new.texts.get(file)
        for file in {*old.texts, *new.texts}
        if file.startswith(("registry/", "ratings/"))
    )
    if not same_files or [(i.ref, i.date) for i in old.issues] != [
        (i.ref, i.date) for i in new.issues
    ]:
        return None
    moves: Moves = {}
    for before, after in zip(old.issues, new.issues, strict=True):
        file = before.ref.manifest
        if old.texts.get(file) == new.texts.get(file):
            continue
        lines, now = list(_lines(before)), list(_lines(after))
        if list(before.entries()) != list(after.entries()) or [k for k, _ in lines] != [
            k for k, _ in now
        ]:
            return None
        moves |= {(file, was): line for (_, was), (_, line) in zip(lines, now, strict=True)}
    return moves


def _lines(issue: Issue) -> Iterator[tuple[str, int]]:
    """Every line that a problem with the issue's games can name, with its key."""
    for entry in issue.entries():
        inner = (getattr(entry, name, ()) for name in ("players", "standbys", "positions"))
        records: list[Record] = [entry, *(record for records in inner for record in records)]
        for record in records:
            yield "", record.place.line
            yield from record.place.keys.items()
