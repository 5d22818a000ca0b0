"""Knowing a style again in a later job, with all that was worked out about it."""

from collections.abc import Hashable
from typing import Any

from weasyprint.css import AnonymousStyle, ComputedStyle, Style

from zinepress.publish.typeset.proof_cache.store import STORE

# Working these out also leaves notes on the style itself.
_NEVER_KEPT = ("display", "float", "position")


class SharedValues:
    """The computed values of all styles that come from the same rules."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}


class _SharingStyle(Style):  # type: ignore[misc]
    """Only what follows from the rules is shared, never what layout writes on a style."""

    def _share(self, *rules: Hashable) -> None:
        inherited = None if self.parent_style is None else self.parent_style.shared
        self.shared: SharedValues = STORE.get(("shared", inherited, *rules), SharedValues)
        self.update(self.shared.values)

    def __missing__(self, name: str) -> Any:
        value = super().__missing__(name)
        if name not in _NEVER_KEPT:
            self.shared.values[name] = value
        return value

    def copy(self) -> Any:
        """Returns a copy that shares nothing, since it is made in order to be altered."""
        duplicate = super().copy()
        duplicate.shared = SharedValues()
        return duplicate


class ElementStyle(_SharingStyle, ComputedStyle):  # type: ignore[misc]
    """An element's style, in the place of WeasyPrint's `ComputedStyle`."""

    def __init__(self, *sources: Any) -> None:
        super().__init__(*sources)
        self._share(self.pseudo_type, _frozen(tuple(self.cascaded.items())))


class TextStyle(_SharingStyle, AnonymousStyle):  # type: ignore[misc]
    """The style of bare text, in the place of WeasyPrint's `AnonymousStyle`."""

    def __init__(self, parent: Any) -> None:
        super().__init__(parent)
        self._share()


def _frozen(value: Any) -> Hashable:
    try:
        hash(value)
    except TypeError:
        if isinstance(value, set):
            return frozenset(value)
        return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else object()
    return value  # type: ignore[no-any-return]
