"""Moving and removing a section or an entry, wherever it has gone since the editor saw it."""

from collections.abc import Iterator
from contextlib import contextmanager

from zinepress.actions.editing.edited_file import editing, part_name
from zinepress.actions.editing.typed_over import Base
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.files.nodes import plain
from zinepress.files.pairing import followed
from zinepress.files.yaml_files import yaml_tree
from zinepress.model.fields import KeyPath, Typed, value_at
from zinepress.model.problems import refusal


def remove_item(workspace: Workspace, seen: Base, *, path: KeyPath) -> None:
    """Takes an item out, unless it holds something that he has not seen."""
    with _list_of(workspace, seen, path, "Take out") as (items, place):
        if items.pop(place) != value_at(_value(seen), path):
            message = "It has been changed since this page was opened. Look at it again first."
            raise refusal("changed", message)


def move_item(workspace: Workspace, seen: Base, *, path: KeyPath, by: int) -> None:
    """Moves an item so many places down its list, or up it."""
    with _list_of(workspace, seen, path, "Move") as (items, place):
        if not 0 <= place + by < len(items):
            raise BadRequest("It cannot be moved any further.")
        items.insert(place + by, items.pop(place))


def _value(seen: Base) -> Typed:
    return plain(yaml_tree(seen.data, seen.part.file))


@contextmanager
def _list_of(
    workspace: Workspace, seen: Base, path: KeyPath, verb: str
) -> Iterator[tuple[list[Typed], int]]:
    """Yields the list that now has the item, and its place there. Then saves the list."""
    with editing(workspace, seen.file_now(workspace)) as edited:
        value = plain(edited.root)
        now = followed(path, _value(seen), value)
        items = value_at(value, now[:-1]) if now else None
        if not now or not isinstance(items, list) or value_at(value, now) is None:
            message = "It is no longer there as this page shows it, so nothing was changed."
            raise refusal("changed", message)
        edited.edit.summary = f"{verb} {part_name(edited.file, now, value_at(value, now))}"
        yield items, int(now[-1])
        edited.write(edited.with_value(value))
