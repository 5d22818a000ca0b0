"""What every kind of file is first read into, and the limits on it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from zinepress.model.problems import Problem

LARGEST_ARTICLE = 50_000_000
LARGEST_UNPACKED = 100_000_000
LARGEST_MARKUP = 10_000_000
"""Of a Word file's XML, or of a page without its pictures."""
MOST_TAGS = 100_000
MOST_WORD_TAGS = 500_000
MOST_LETTERS = 1_000_000
MOST_LINES = 10_000
MOST_PICTURES = 200

KeepPicture = Callable[[bytes], str]
"""Takes a picture and returns its name in the desk, or raises `Refusal`."""


class TooLarge(Exception):
    """Its argument says which limit was passed, as in "has over 200 pictures"."""


def require_few_lines(count: int) -> None:
    if count > MOST_LINES:
        raise TooLarge(f"has over {MOST_LINES:,} lines")


def require_few_letters(text: str) -> None:
    if len(text) > MOST_LETTERS:
        raise TooLarge(f"has over {MOST_LETTERS:,} characters")


class Sender(NamedTuple):
    """Of a mail, and of the articles that are attached to it."""

    name: str = ""
    addresses: tuple[str, ...] = ()


class Contribution(NamedTuple):
    body: str
    is_html: bool
    pictures: Mapping[str, bytes] = {}
    """By the address that the body has for each."""
    title: str = ""
    by: str = ""
    left_out: tuple[str, ...] = ()
    sender: Sender = Sender()
    warnings: tuple[Problem, ...] = ()
