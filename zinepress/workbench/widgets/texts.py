"""Widgets for one value, and for a list of single values."""

from zinepress.model.fields import FLAG_WORDS, TextField, Typed
from zinepress.workbench.widgets.base import Sent, Widget, items_of, one_line


class Text(Widget):
    kind = "text"

    def __init__(self, name: str, field: TextField) -> None:
        super().__init__(name)
        self.field, self.text = field, ""

    def fill(self, value: Typed) -> None:
        self.text = str(value).lower() if isinstance(value, bool) else str(value)

    def read(self, sent: Sent) -> None:
        self.text = sent.get(self.name, "").replace("\r\n", "\n")

    def value(self) -> Typed:
        """Returns the text. Only a single line loses the spaces round it."""
        if self.is_blank:
            return ""
        if self.field.kind == "flag" and self.text in ("true", "false"):
            return self.text == "true"
        return self.text.strip() if self.field.kind == "line" else self.text

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def is_line(self) -> bool:
        return self.field.kind in ("line", "flag") and "\n" not in self.text

    @property
    def is_wide(self) -> bool:
        return self.field.is_long or self.field.names == "pictures"


class Tick(Text):
    """A flag that is simply yes or no, and is left out of the file while it has its default."""

    kind = "tick"

    def __init__(self, name: str, field: TextField, *, default: bool) -> None:
        super().__init__(name, field)
        self._default = default

    def read(self, sent: Sent) -> None:
        self.text = ["", *sent.getlist(self.name)][-1]

    @property
    def is_on(self) -> bool | None:
        """Whether it is ticked, or None if the file has a word that means neither."""
        return FLAG_WORDS.get(self.text.lower()) if self.text else self._default

    def word_for(self, state: bool) -> str:
        """Returns what to send for ticked or not. The file's own word is kept."""
        if state == self.is_on:
            return self.text
        return "" if state == self._default else str(state).lower()


class Words(Widget):
    kind = "words"

    def __init__(self, name: str, field: TextField) -> None:
        super().__init__(name)
        self.field = field
        self.words: list[str] = []

    def fill(self, value: Typed) -> None:
        self.words = [one_line(word) for word in items_of(value)]

    def read(self, sent: Sent) -> None:
        lines = "\n".join(sent.getlist(self.name)).split("\n")
        self.words = [line.strip() for line in lines if line.strip()]

    def value(self) -> Typed:
        return list(self.words)

    @property
    def is_blank(self) -> bool:
        return not self.words


class Waivers(Words):
    """The warnings to pass over, of which only those that have come up are offered."""

    kind = "waivers"
