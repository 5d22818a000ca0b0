"""Between a file's nodes and a form: what the form shows, and what its answer changes."""

from zinepress.files.amending import is_same
from zinepress.files.nodes import Collection, Node, Scalar, plain
from zinepress.files.pairing import paired
from zinepress.files.shapes import Reading
from zinepress.files.typed_prose import MARKDOWN
from zinepress.model.fields import (
    EitherField,
    Field,
    KeyPath,
    ListField,
    PairsField,
    RecordField,
    TextField,
    Typed,
    way_of,
)

_EMPTY: tuple[Typed, ...] = ("", [], {})


def shown(field: Field | None, node: Node, text: str) -> "Typed | None":
    """Returns a node's value as its field shows it, or None if the field has no room for it."""
    match field, node:
        case EitherField() as either, _:
            way = way_of(either, plain(node))
            return shown(way or either.ways[-1], node, text)
        case TextField(kind="prose"), Scalar() as scalar:
            # Prose that lacks its | is shown in the lines that it prints in.
            return MARKDOWN.read(scalar, Reading("", text)) or scalar.text
        case TextField(), Scalar() as scalar:
            return scalar.text
        case ListField(TextField()), Scalar() as scalar:
            return [scalar.text] if scalar.text else []
        case ListField(item), Collection(is_mapping=False) as sequence:
            items = [shown(item, one, text) for one in sequence.items]
            return None if None in items else [one for one in items if one is not None]
        case PairsField(_, value), Collection(is_mapping=True) as mapping:
            pairs = {str(plain(key)): shown(value, one, text) for key, one in mapping.pairs()}
            return {key: one for key, one in pairs.items() if one is not None}
        case RecordField(keys), Collection(is_mapping=True) as mapping:
            given = {name: mapping.get(name) for name in keys}
            values = {name: shown(keys[name].field, n, text) for name, n in given.items() if n}
            return {name: value for name, value in values.items() if value}
    return "" if plain(node) == "" else None


def changed(stored: "Typed | None", before: "Typed | None", after: Typed) -> Typed:
    """Returns the stored value with the changes that a form made, from `before` to `after`.

    What the form did not show, or gave back as it was, stays as it is stored.
    """
    if stored is None or before is None:
        return after
    if is_same(before, after) or (before in _EMPTY and after in _EMPTY):
        return stored
    if isinstance(stored, dict) and isinstance(before, dict) and isinstance(after, dict):
        return _changed_keys(stored, before, after)
    if isinstance(stored, list) and isinstance(before, list) and isinstance(after, list):
        places = zip(paired(before, after), after, strict=True)
        return [new if n is None else changed(stored[n], before[n], new) for n, new in places]
    if isinstance(stored, str) and isinstance(after, list) and len(after) == 1:
        return after[0] if isinstance(before, list) and stored else after
    return after


def _changed_keys(
    stored: dict[str, Typed], before: dict[str, Typed], after: dict[str, Typed]
) -> dict[str, Typed]:
    """Keeps the old keys in their order, and puts each new one after the one that it follows."""
    order = [key for key in stored if key in after or key not in before]
    place = 0
    for key in after:
        if key not in stored:
            order.insert(place, key)
        place = max(place, order.index(key) + 1)
    return {
        key: changed(stored.get(key), before.get(key), after[key]) if key in after else stored[key]
        for key in order
    }


def node_at(node: Node | None, path: KeyPath) -> Node | None:
    for step in path:
        if not isinstance(node, Collection):
            return None
        node = dict(_children(node)).get(step, (None, None))[1]
    return node


def lines_at(root: Node, path: KeyPath) -> range:
    """Returns the lines of the value at a path, with its key. They are none if it is not there."""
    if not path:
        return range(1, root.last_line + 1)
    holder = node_at(root, path[:-1])
    children = dict(_children(holder)) if isinstance(holder, Collection) else {}
    return children[path[-1]][0] if path[-1] in children else range(0)


def item_lines(node: Node | None) -> list[tuple[Node, range]]:
    is_list = isinstance(node, Collection) and not node.is_mapping
    children = _children(node) if isinstance(node, Collection) and is_list else []
    return [(item, lines) for _, (lines, item) in children]


def path_to_line(node: Node, line: int) -> KeyPath:
    """Returns the path of the smallest value that has a line to itself."""
    children = _children(node) if isinstance(node, Collection) else []
    on_line = [(step, child) for step, (lines, child) in children if line in lines]
    if len(on_line) != 1:
        return ()
    step, child = on_line[0]
    return (step, *path_to_line(child, line))


def _children(node: Collection) -> list[tuple[str | int, tuple[range, Node]]]:
    if node.is_mapping:
        return [(str(plain(k)), (range(k.line, v.last_line + 1), v)) for k, v in node.pairs()]
    return [(n, (range(item.line, item.last_line + 1), item)) for n, item in enumerate(node.items)]
