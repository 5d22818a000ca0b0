"""How a game ended: one choice, and a tick for each power that won or drew."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from zinepress.model.fields import Typed, keys_in
from zinepress.model.names import fold
from zinepress.workbench.widgets.base import Sent, Widget, items_of

_WITH_POWERS = ("win", "concession", "draw")
_AS_STORED = "stored"


class PowerBox(NamedTuple):
    """A power to tick, with the word that the file has or would have for it."""

    label: str
    word: str
    is_ticked: bool


class Result(Widget):
    kind = "result"

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.chosen = ""
        self.powers: list[str] = []
        self.offered: Sequence[str] = ()
        self.stored: Typed = ""

    def fill(self, value: Typed) -> None:
        """Takes a result from a file. One that is none of the choices is a choice of its own."""
        self.stored = value
        kinds = list(keys_in(value))
        if len(kinds) == 1 and kinds[0] in _WITH_POWERS:
            self.chosen, self.powers = kinds[0], self._stored_powers()
        elif value:
            self.chosen = "abandoned" if value == "abandoned" else _AS_STORED

    def read(self, sent: Sent) -> None:
        """Takes the choice, the ticks, and any other powers typed with commas between."""
        self.stored = sent.get(f"{self.name}.stored", "", type=json.loads)
        self.chosen = sent.get(self.name, "")
        others = sent.get(f"{self.name}.others", "").split(",")
        named = [power.strip() for power in (*sent.getlist(f"{self.name}.powers"), *others)]
        kept = [power for power in self._stored_powers() if power in named]
        self.powers = list(dict.fromkeys(filter(None, (*kept, *named))))

    def value(self) -> Typed:
        """Returns the result. Refuses a choice without its powers, or powers without a choice."""
        if self.chosen == _AS_STORED:
            return self.stored
        if self.chosen == "abandoned":
            return self.chosen
        if self.chosen not in _WITH_POWERS:
            raise self.refuse("Say whether these powers won or drew, or else untick them.")
        if not self.powers:
            raise self.refuse("Say which powers won or drew.")
        return {self.chosen: list(self.powers)}

    @property
    def is_blank(self) -> bool:
        return not (self.chosen or self.powers)

    def boxes(self) -> list[PowerBox]:
        """Returns a box for each power. One that the file shortens is shown by its full name."""
        boxes = {power: PowerBox(power, power, is_ticked=False) for power in self.offered}
        for word in self.powers:
            free = [power for power, box in boxes.items() if not box.is_ticked]
            fitting = [power for power in free if fold(power).startswith(fold(word))]
            label = fitting[0] if len(fitting) == 1 and word not in self.offered else word
            boxes[label] = PowerBox(label, word, is_ticked=True)
        return list(boxes.values())

    def _stored_powers(self) -> list[str]:
        lists = keys_in(self.stored).values()
        return [str(power) for powers in lists for power in items_of(powers) or [powers]]
