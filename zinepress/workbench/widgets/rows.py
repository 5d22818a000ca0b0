"""Widgets with any number of rows: lists, pairs and tables."""

from collections.abc import Callable
from typing import Generic, TypeVar

from zinepress.actions.editing.completions import GameFacts
from zinepress.model.fields import Asking, Typed, keys_in
from zinepress.workbench.widgets.base import (
    Sent,
    Widget,
    items_of,
    one_line,
    pressed,
    without_last_blanks,
)
from zinepress.workbench.widgets.texts import Text

W = TypeVar("W", bound=Widget)


class Rows(Widget, Generic[W]):
    """A list of items that each take several controls. A row left blank is no item."""

    kind = "rows"

    def __init__(self, name: str, new_row: Callable[[str], W], asking: Asking) -> None:
        """`new_row` returns a blank row, given its name."""
        super().__init__(name)
        self.asking = asking
        self.rows: list[W] = []
        self._new_row = new_row

    def add(self) -> W:
        taken = {row.name for row in self.rows}
        names = (f"{self.name}.{n}" for n in range(len(taken) + 1))
        self.rows.append(self._new_row(next(name for name in names if name not in taken)))
        return self.rows[-1]

    def at_least(self, count: int) -> list[W]:
        while len(self.rows) < count:
            self.add()
        return self.rows

    def fill(self, value: Typed) -> None:
        for item in items_of(value):
            self.add().fill(item)

    def read(self, sent: Sent) -> None:
        """Takes the rows that the form lists, and adds, raises or removes one if it asks."""
        asked = pressed(sent)
        self.rows = []
        for name in dict.fromkeys(sent.getlist(self.name)):
            row = self._new_row(name)
            row.read(sent)
            row.has_focus = asked == ("raise", name)
            if asked == ("remove", name):
                self.has_focus = True
            else:
                self.rows.insert(-1 if row.has_focus else len(self.rows), row)
        if asked == ("add", self.name):
            self.add().has_focus = True

    def value(self) -> Typed:
        return [row.value() for row in self.filled()]

    def children(self) -> list[Widget]:
        return list(self.rows)

    def child(self, step: str | int) -> Widget | None:
        return dict[str | int, Widget](enumerate(self.filled())).get(step)

    def filled(self) -> list[W]:
        return [row for row in self.rows if not row.is_blank]


class Pair(Widget, Generic[W]):
    kind = "pair"

    def __init__(self, name: str, key: Text, held: W) -> None:
        super().__init__(name)
        self.key, self.held = key, held
        self.offered = ""
        """The key that the form came with, which counts for nothing until it is given a value."""

    def fill(self, value: Typed) -> None:
        ((key, held),) = keys_in(value).items()
        self.key.fill(key)
        self.held.fill(held)

    def read(self, sent: Sent) -> None:
        self.key.read(sent)
        self.held.read(sent)
        self.offered = sent.get(f"{self.name}.offered", "")

    def value(self) -> dict[str, Typed]:
        if self.key.is_blank:
            raise self.key.refuse("This row needs its first box filled in.")
        return {str(self.key.value()): "" if self.held.is_blank else self.held.value()}

    def children(self) -> list[Widget]:
        return [self.key, self.held]

    @property
    def is_blank(self) -> bool:
        return self.held.is_blank and self.key.text.strip() in ("", self.offered)


class Pairs(Rows[Pair[W]]):
    kind = "pairs"
    game: GameFacts | None = None
    """The game whose powers are its keys, once that has been offered."""

    def offer(self, game: GameFacts) -> None:
        self.game = game
        if not self.is_in_use:
            self.rows = []
            for power in game.powers:
                row = self.add()
                row.key.text = row.offered = power

    def fill(self, value: Typed) -> None:
        super().fill([{key: one} for key, one in keys_in(value).items()])

    def value(self) -> Typed:
        """Returns each key with its value. Refuses a key that is missing or repeated."""
        pairs: dict[str, Typed] = {}
        for row in self.filled():
            if row.key.value() in pairs:
                raise row.key.refuse(f"{row.key.value()} has two rows. Keep one of them.")
            pairs |= row.value()
        return pairs

    def child(self, step: str | int) -> Widget | None:
        return next((row.held for row in self.filled() if row.key.value() == step), None)


class Cells(Widget):
    kind = "cells"

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.cells: list[str] = []
        self.given = 0
        """How many cells the file has in this row, of which the last may be blank."""

    def fill(self, value: Typed) -> None:
        self.cells = [one_line(cell) for cell in items_of(value)]
        self.given = len(self.cells)

    def read(self, sent: Sent) -> None:
        """Takes what was typed, and adds or removes a column if the form asks."""
        self.cells = [cell.strip() for cell in sent.getlist(f"{self.name}.cell")]
        self.given = sent.get(f"{self.name}.given", 0, type=int)
        verb, column = pressed(sent)
        if verb == "add-column":
            self.cells.append("")
        elif verb == "remove-column":
            self.cells = [cell for n, cell in enumerate(self.cells) if str(n) != column]
            self.given = 0

    def value(self) -> Typed:
        count = max(self.given, len(without_last_blanks(self.cells)))
        return list(self.cells[:count])

    @property
    def is_blank(self) -> bool:
        return not any(self.cells)


class Table(Rows[Cells]):
    """Rows of cells. A blank row between others is a row."""

    kind = "table"

    def __init__(self, name: str, asking: Asking) -> None:
        super().__init__(name, Cells, asking)

    def filled(self) -> list[Cells]:
        last = max((n for n, row in enumerate(self.rows, 1) if row.value()), default=0)
        return self.rows[:last]
