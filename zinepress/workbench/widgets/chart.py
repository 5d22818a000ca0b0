"""A finish's positions as a grid of powers by years."""

import json
import re

from zinepress.actions.editing.completions import GameFacts
from zinepress.model.fields import Asking, TextField, Typed, keys_in
from zinepress.workbench.widgets.base import (
    Sent,
    Widget,
    items_of,
    one_line,
    pressed,
    without_last_blanks,
)
from zinepress.workbench.widgets.rows import Pair, Pairs
from zinepress.workbench.widgets.texts import Text

_COUNT = re.compile("[0-9]+")
_FEWEST_YEARS = 8
_YEARS_ADDED = 4


class Position(Widget):
    kind = "position"

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.players = self.final = ""
        self.counts: list[str] = []
        self.unread = ""
        """The row as one text, if it holds more than counts, as a gap does."""
        self.stored: dict[str, Typed] = {}
        """The file's own value, which is given back wherever it has not been typed over."""

    def fill(self, value: Typed) -> None:
        self.stored = keys_in(value)
        self.players = _joined(self.stored.get("players", ""), "; ")
        self.final = one_line(self.stored.get("final", ""))
        self._take_row(_joined(self.stored.get(self._centres_key, ""), " "))

    def read(self, sent: Sent) -> None:
        self.stored = keys_in(sent.get(f"{self.name}.stored", {}, type=json.loads))
        self.players = sent.get(f"{self.name}.players", "").strip()
        self.final = sent.get(f"{self.name}.final", "").strip()
        self._take_row(sent.get(f"{self.name}.unread", "").strip())
        self.counts += [cell.strip() for cell in sent.getlist(f"{self.name}.cell")]

    def value(self) -> Typed:
        """Returns the position. Refuses a row in which a count would slip into another year."""
        for column, cell in enumerate(without_last_blanks(self.counts), 1):
            if not _COUNT.fullmatch(cell):
                fault = f"{cell} is not a count of centres" if cell else "There is no count"
                raise self.refuse(f"{fault} in year {column} of this row. Type one, or 0 for none.")
        before = Position(self.name)
        before.fill(self.stored)
        as_shown = before._texts()
        typed_over = {key: text for key, text in self._texts().items() if text != as_shown[key]}
        return {key: one for key, one in (self.stored | typed_over).items() if one}

    @property
    def is_blank(self) -> bool:
        return not any(self._texts().values())

    @property
    def _centres_key(self) -> str:
        return "centers" if "centers" in self.stored else "centres"

    def _take_row(self, row: str) -> None:
        cells = row.replace(",", " ").split()
        self.counts, self.unread = (cells, "") if all(map(_COUNT.fullmatch, cells)) else ([], row)

    def _texts(self) -> dict[str, str]:
        row = self.unread or " ".join(without_last_blanks(self.counts))
        return {"players": self.players, self._centres_key: row, "final": self.final}


class Chart(Pairs[Position]):
    kind = "chart"

    def __init__(self, name: str, asking: Asking) -> None:
        super().__init__(name, _chart_row, asking)
        self._asked = ("", "")

    def read(self, sent: Sent) -> None:
        super().read(sent)
        self._asked = pressed(sent)

    def offer(self, game: GameFacts) -> None:
        super().offer(game)
        if self._asked == ("use-players", self.name):
            self.has_focus = True
            for row in self.rows:
                row.held.players = row.held.players or game.players.get(row.key.text, "")

    def year_count(self) -> int:
        rows = [row.held.counts for row in self.rows]
        drawn = max(map(len, rows), default=0)
        if self._asked == ("add-years", self.name):
            return drawn + _YEARS_ADDED
        used = max((len(without_last_blanks(row)) for row in rows), default=0)
        return max(drawn, used + 1, _FEWEST_YEARS)


def _chart_row(name: str) -> Pair[Position]:
    return Pair(name, Text(f"{name}.key", TextField()), Position(name))


def _joined(value: Typed, separator: str) -> str:
    return separator.join(map(one_line, items_of(value) or [value or ""])).strip()
