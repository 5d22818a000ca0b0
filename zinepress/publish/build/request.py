"""What a build is asked for, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from zinepress.model.problems import Problem

MEDIA = ("pdf", "html", "text")

Progress = Callable[[Sequence[Any], str], Iterable[Any]]


class Request(NamedTuple):
    zine: str | None = None
    number: str | None = None
    kinds: tuple[str, ...] = MEDIA
    released_only: bool = False
    archival: bool = False


class Outcome(NamedTuple):
    problems: list[Problem]
    outputs: list[str]
    """The files that the editor will want to open, by their path in the desk."""
    succeeded: bool
