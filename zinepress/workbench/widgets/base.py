"""What every widget is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar

from werkzeug.datastructures import MultiDict

from zinepress.model.fields import KeyPath, Typed
from zinepress.model.problems import NOWHERE, Problem, Refusal, error
from zinepress.workbench.submissions import SHOW_AGAIN

Sent = MultiDict[str, str]


class Widget(ABC):
    kind: ClassVar[str]
    """The name of the macro that draws it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.problems: list[Problem] = []
        self.has_focus = False

    @abstractmethod
    def fill(self, value: Typed) -> None:
        """Takes a value from a file."""

    @abstractmethod
    def read(self, sent: Sent) -> None:
        """Takes what was typed, and does what a button that adds or moves a row asks."""

    @abstractmethod
    def value(self) -> Typed:
        """Returns what it holds, which is empty if nothing was typed."""

    def children(self) -> list["Widget"]:
        return []

    def child(self, step: str | int) -> "Widget | None":
        return None

    def at(self, path: KeyPath) -> "Widget":
        child = self.child(path[0]) if path else None
        return child.at(path[1:]) if child else self

    def mark(self, problems: Iterable[tuple[KeyPath, Problem]]) -> None:
        for path, problem in problems:
            self.at(path).problems.append(problem)

    def walk(self) -> Iterator["Widget"]:
        yield self
        for child in self.children():
            yield from child.walk()

    @property
    def is_blank(self) -> bool:
        return all(child.is_blank for child in self.children())

    @property
    def is_line(self) -> bool:
        return False

    @property
    def is_in_use(self) -> bool:
        """Whether it has a value, a problem or the focus, and so must not be folded away."""
        return not self.is_blank or any(one.problems or one.has_focus for one in self.walk())

    def all_problems(self) -> list[Problem]:
        return [problem for one in self.walk() for problem in one.problems]

    def refuse(self, message: str) -> Refusal:
        self.problems.append(error("bad-form", NOWHERE, message))
        return Refusal(self.problems[-1])


def pressed(sent: Sent) -> tuple[str, str]:
    verb, _, target = sent.get(SHOW_AGAIN, "").partition(" ")
    return verb, target


def items_of(value: Typed) -> list[Typed]:
    return value if isinstance(value, list) else []


def one_line(value: Typed) -> str:
    return " ".join(str(value).split("\n"))


def without_last_blanks(cells: list[str]) -> list[str]:
    last = max((n for n, cell in enumerate(cells, 1) if cell), default=0)
    return cells[:last]
