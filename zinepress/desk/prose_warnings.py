"""Warnings of prose that would print as something other than what was typed."""

import re
from collections.abc import Iterator
from functools import lru_cache

from zinepress.files.prose.characters import typed_lines
from zinepress.model.issues import Zine
from zinepress.model.problems import Place, Problem, warning

# Every misprint has one of these, and prose with none need not wait for the parser to load.
_SIGNS = re.compile(r"[*|]|\][:(]")


def markdown_warnings(markdown: str, first_line: Place) -> Iterator[Problem]:
    for n, message in _misprints(markdown):
        yield warning("markdown", Place(first_line.file, first_line.line + n), message)


def masthead_warnings(zine: Zine) -> Iterator[Problem]:
    for _, message in _misprints(zine.masthead):
        yield warning("markdown", zine.place.at("masthead"), message)


@lru_cache(maxsize=1024)
def _misprints(markdown: str) -> tuple[tuple[int, str], ...]:
    """Returns the misprints in some prose. They are cached, for every save reads it all again."""
    if not _SIGNS.search(markdown):
        return ()
    from zinepress.files.prose.misprints import misprints

    lines = typed_lines(markdown)
    return tuple((lines[n], message) for n, message in misprints(markdown))
