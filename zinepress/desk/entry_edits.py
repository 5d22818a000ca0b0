"""Adding, changing and removing a manifest's entries. Other lines and comments stay as typed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from zinepress.files.amending import amended
from zinepress.files.nodes import Collection, Node, Scalar, mappings_in, plain
from zinepress.files.yaml_files import yaml_tree
from zinepress.files.yaml_text import as_typed
from zinepress.model.fields import Typed
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Place, refusal


class EntryEdits:
    def __init__(self, data: bytes, file: str) -> None:
        self._data, self._file = data, file
        self._root = yaml_tree(data, file)
        self._new_values: dict[int, object] = {}
        """By the id of the node that each replaces. None takes an item out of its list."""
        self._added: dict[str, list[Typed]] = {}
        """By their kind. Whole sections have none."""

    @property
    def has_changes(self) -> bool:
        return bool(self._new_values or self._added)

    def get(self, key: str) -> Node | None:
        return self._root.get(key) if isinstance(self._root, Collection) else None

    def sections(self) -> Iterable[Collection]:
        return mappings_in(self.get("sections"))

    def entries(self, kind: str) -> Iterator[Collection]:
        for section in self.sections():
            yield from mappings_in(section.get(kind))

    def add(self, kind: str, entries: Iterable[Mapping[str, Any]]) -> None:
        """Adds entries to the last section of their kind, or to a new one at the end."""
        self._added.setdefault(kind, []).extend(map(as_typed, entries))

    def add_section(self, section: Mapping[str, Any]) -> None:
        self.add("", [section])

    def replace(self, node: Node, value: object) -> None:
        self._new_values[id(node)] = value

    def remove(self, entry: Collection) -> None:
        self.replace(entry, None)
        for section in self.sections():
            entries = mappings_in(section.items[1]) if len(section.items) == 2 else []
            if entries and not self._value(section.items[1]):
                self.replace(section, None)

    def encode(self) -> bytes:
        value = self._value(self._root)
        for kind, entries in self._added.items():
            sections = (value.get("sections") or []) if isinstance(value, dict) else None
            if not isinstance(sections, list):
                message = Phrase(
                    "This cannot be added to, so nothing was changed. Make {sections} a list."
                )
                raise refusal("cannot-edit", message, Place(self._file))
            value["sections"] = sections
            holders = [one for one in sections if isinstance(one, dict) and kind in one]
            if not kind:
                sections += entries
            elif holders and isinstance(holders[-1][kind] or [], list):
                holders[-1][kind] = [*holders[-1][kind], *entries]
            else:
                sections.append({kind: entries})
        return amended(self._data, self._file, value)

    def _value(self, node: Node) -> Any:
        if id(node) in self._new_values:
            return self._new_values[id(node)]
        if isinstance(node, Scalar):
            return node.text
        if node.is_mapping:
            return {plain(key): self._value(value) for key, value in node.pairs()}
        kept = [value for value in map(self._value, node.items) if value is not None]
        return "" if node.items and not kept else kept
