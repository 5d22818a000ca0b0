"""Places where Markdown would print something other than what was typed."""

import re
from collections.abc import Iterator
from functools import lru_cache

from zinepress.desk.pictures import without_code
from zinepress.model.problems import Place, Problem, warning

_DEFINITION = re.compile(r" {0,3}(\[[^\]]{1,99}\]): *\S+( +[\"'(].*)? *")
_ITEM = re.compile(r"([0-9]{1,3})\. ")
_TABLE_RULE = re.compile(r"[ |:-]+")


def markdown_warnings(markdown: str, first_line: Place) -> Iterator[Problem]:
    for n, message in _traps(markdown):
        yield warning("markdown", Place(first_line.file, first_line.line + n), message)


@lru_cache(maxsize=1024)
def _traps(markdown: str) -> tuple[tuple[int, str], ...]:
    """Kept, for every save under `serve` reads all of a desk's prose."""
    lines = without_code(markdown).split("\n")
    return *_unused_definitions(lines), *_renumbered(lines), *_long_rows(lines)


def _unused_definitions(lines: list[str]) -> Iterator[tuple[int, str]]:
    definitions = {n: m[1] for n, line in enumerate(lines) if (m := _DEFINITION.fullmatch(line))}
    rest = definitions and " ".join(line for n, line in enumerate(lines) if n not in definitions)
    used = set(re.findall(r"\[[^\[\]]{1,99}\]", rest.lower())) if rest else set()
    for n, label in definitions.items():
        if label.lower() not in used:
            yield n, "This reads as a link's address and will not print. Put a \\ before the [."


def _renumbered(lines: list[str]) -> Iterator[tuple[int, str]]:
    """A list counts on from its first number, whatever the rest say. All ones ask for that."""
    lists: list[dict[int, int]] = [{}]
    for n, line in enumerate(lines):
        follows_gap = n == 0 or not lines[n - 1].strip()
        if (item := _ITEM.match(line)) and (lists[-1] or follows_gap):
            lists[-1][n] = int(item[1])
        elif follows_gap and line[:1].strip() and lists[-1]:
            lists.append({})
    for typed in (items for items in lists if set(items.values()) - {1}):
        for printed, (n, number) in enumerate(typed.items(), next(iter(typed.values()))):
            if number != printed:
                yield n, f"This will print as {printed}. To keep {number}, use a table: section."


def _long_rows(lines: list[str]) -> Iterator[tuple[int, str]]:
    width = None
    for n, line in enumerate(lines):
        cells = len(re.split(r"(?<!\\)\|", line.strip().strip("|"))) if "|" in line else 0
        if not line.strip():
            width = None
        elif width is None and cells and "-" in line and _TABLE_RULE.fullmatch(line):
            width = cells
        elif width is not None and cells > width:
            yield (
                n,
                f"Only {width} of this row's cells will print. Give the table more heads.",
            )
