"""Keeping what was worked out from a large file, without keeping the file."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
_MOST_KEPT = 256


def kept_by_content(work: Callable[[bytes], T]) -> Callable[[bytes], T]:
    """Caches a function of a file's bytes, for `serve` reads every file at every save."""
    kept: dict[bytes, T] = {}

    @wraps(work)
    def cached(data: bytes) -> T:
        key = sha256(data).digest()
        if key not in kept:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            kept[key] = work(data)
        return kept[key]

    return cached
