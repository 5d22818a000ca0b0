"""A typed table as a grid of cells, in which a blank cell keeps its place."""

from zinepress.model.fields import Asking, Typed
from zinepress.workbench.widgets.base import (
    Sent,
    Widget,
    items_of,
    one_line,
    pressed,
    without_last_blanks,
)
from zinepress.workbench.widgets.rows import Rows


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
