"""What a build is asked for, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from zinepress.model.problems import Problem

MEDIA = ("pdf", "html", "text")

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
"""Passes work through, given its description, and may show how far along it is."""


class Request(NamedTuple):
    """Which issues to build, and in which media. By default it is all of them, in all."""

    zine: str | None = None
    number: str | None = None
    kinds: tuple[str, ...] = MEDIA
    released_only: bool = False
    archival: bool = False


class Outcome(NamedTuple):
    """What a build wrote, and the problems that it met."""

    problems: list[Problem]
    outputs: list[str]
    """The files that the editor will want to open, by their path in the desk."""
    succeeded: bool
