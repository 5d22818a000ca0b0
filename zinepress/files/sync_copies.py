"""Knowing the second copy of a file that OneDrive, Dropbox, iCloud and their like leave behind.

Each tool adds words of its own to the name, often just the computer's. So a copy is a file whose
name is another's with something added, and either the addition or the content gives it away.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

_SYNC_MARK = re.compile(
    r"conflicted|[._ (-]conflict[-_ ]?[0-9]|case conflict|sync conflict|konflikt|en conflit"
    r"|-(desktop|laptop)-[a-z0-9]{5,}|[- ](macbook|imac|mac[- ]mini)\b",
    re.IGNORECASE,
)
_EXTENSION = re.compile(r"(\.edition)?\.\w+$")
_SEPARATOR = re.compile(r"[ ._(-]")
_COPY_OF = re.compile(r"copy (\([0-9]+\) )?of ", re.IGNORECASE)
_PART_NUMBER = re.compile(r"[._-]([0-9][0-9.]*[a-z]?|[a-z])")
_FEWEST_PHRASES = 20


class Namesake(NamedTuple):
    file: str
    original: str
    addition: str

    @property
    def is_marked(self) -> bool:
        """Whether the addition is one that only a sync tool would make."""
        return bool(_SYNC_MARK.search(self.addition))

    @property
    def may_be_chosen(self) -> bool:
        """Whether the addition is of the kind that people type, as in vprs-gunboat."""
        return not re.search("[A-Z (]", self.addition)

    @property
    def is_part_number(self) -> bool:
        """Whether the addition only carries on a numbering, as in 79.2 or 12-b."""
        return bool(_PART_NUMBER.fullmatch(self.addition))


def namesakes(files: Collection[str]) -> Iterator[Namesake]:
    """Yields each file with every other that it may be named after, the longest name first."""
    for file in files:
        folder, slash, name = file.rpartition("/")
        for original, addition in _shorter_names(name):
            if folder + slash + original in files:
                yield Namesake(file, folder + slash + original, addition)


def _shorter_names(name: str) -> Iterator[tuple[str, str]]:
    prefix = _COPY_OF.match(name)
    if prefix:
        yield name[prefix.end() :], prefix[0]
    stem = _EXTENSION.sub("", name)
    for separator in reversed(list(_SEPARATOR.finditer(stem))):
        cut = separator.start()
        yield stem[:cut] + name[len(stem) :], stem[cut:]


def are_alike(one: str, other: str) -> bool:
    """Returns whether two texts share half their phrases, or one holds nearly all of the other."""
    fewer, more = sorted((_phrases(one), _phrases(other)), key=len)
    shared = len(fewer & more)
    if len(fewer) >= _FEWEST_PHRASES and shared >= 0.9 * len(fewer):
        return True
    return shared > 0 and shared >= (len(fewer) + len(more)) / 4


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", " ".join(line for _, line in _lines(text) if line[0] != "#"))
    return set(zip(words, words[1:], [*words[2:], ""], strict=False))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield number, " ".join(line.split())


def lines_lacking(original: str, copy: str) -> list[int]:
    known = {line for _, line in _lines(original)}
    return [number for number, line in _lines(copy) if line not in known]


def describe(namesake: Namesake, lacking: list[int] | None) -> str:
    """Returns what a copy is and what to do with it. `lacking` is None if it is not text."""
    said = (
        f"This looks like a copy of {namesake.original}, such as OneDrive, Dropbox or iCloud "
        "makes when a file is changed in two places."
    )
    if lacking is None:
        return f"{said} Keep the right one under that name, and move the other out of the desk."
    if not lacking:
        return f"{said} It has no line that the original lacks, so move it out of the desk."
    lines = "This line is" if len(lacking) == 1 else f"This line and {len(lacking) - 1} more are"
    return (
        f"{said} {lines} not in the original. Carry over what you want to keep, and then move "
        "the copy out of the desk."
    )
