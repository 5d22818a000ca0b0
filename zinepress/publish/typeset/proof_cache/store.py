"""Where styles and lines are kept between jobs."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")
_JOBS = 8
"""Enough for all that a few saves set, with each page count tried."""


class Store:
    """Holds whatever the last few jobs used, and no more."""

    def __init__(self) -> None:
        self._jobs: deque[dict[Hashable, Any]] = deque(maxlen=_JOBS)

    def begin_job(self) -> None:
        """Starts a new job, and drops what only the oldest one used."""
        self._jobs.appendleft({})

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Returns what is kept under a key, making it first if need be."""
        for job in self._jobs:
            if key in job:
                found = job[key]
                break
        else:
            found = make()
        self._jobs[0][key] = found
        return cast(T, found)

    def clear(self) -> None:
        """Drops everything."""
        self._jobs.clear()


STORE = Store()
"""One for the process, as WeasyPrint is."""
