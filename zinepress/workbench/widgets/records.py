"""Widgets made of a fixed set of others."""

from collections.abc import Mapping
from typing import NamedTuple

from zinepress.model.fields import EitherField, KeyField, Typed, keys_in, way_of
from zinepress.workbench.widgets.base import Sent, Widget


class Part(NamedTuple):
    widget: Widget
    label: str
    help: str = ""
    required: bool = False


class Record(Widget):
    kind = "record"

    def __init__(self, name: str, keys: Mapping[str, KeyField], parts: dict[str, Widget]) -> None:
        super().__init__(name)
        self.keys, self.parts = keys, parts

    def fill(self, value: Typed) -> None:
        for key, one in keys_in(value).items():
            self.parts[key].fill(one)

    def read(self, sent: Sent) -> None:
        for part in self.parts.values():
            part.read(sent)

    def value(self) -> Typed:
        return {key: part.value() for key, part in self.parts.items() if not part.is_blank}

    def children(self) -> list[Widget]:
        return list(self.parts.values())

    def child(self, step: str | int) -> Widget | None:
        return self.parts.get(str(step))

    def drawn(self, *, folded: bool) -> list[Part]:
        drawn = []
        for name, key in self.keys.items():
            widget = self.parts[name]
            is_folded = key.asking.is_rare and not widget.is_in_use
            is_needless = key.is_other_spelling and widget.is_blank
            if is_folded == folded and not is_needless and widget.kind != "waivers":
                label = key.asking.label or name.replace("_", " ").capitalize()
                drawn.append(Part(widget, label, key.help, key.required))
        return sorted(drawn, key=lambda part: part.widget.kind != "chart")


class Either(Widget):
    kind = "either"

    def __init__(self, name: str, field: EitherField, ways: list[Widget]) -> None:
        super().__init__(name)
        self.field, self.ways = field, ways

    def fill(self, value: Typed) -> None:
        for way, field in zip(self.ways, self.field.ways, strict=True):
            if field is way_of(self.field, value):
                way.fill(value)

    def read(self, sent: Sent) -> None:
        for way in self.ways:
            way.read(sent)

    def value(self) -> Typed:
        filled = [way for way in self.ways if not way.is_blank]
        if len(filled) > 1:
            raise self.refuse("This has been given in two ways. Empty one of them.")
        return filled[0].value() if filled else ""

    def children(self) -> list[Widget]:
        return self.ways

    def child(self, step: str | int) -> Widget | None:
        return next((way.child(step) for way in self.ways if not way.is_blank), None)
