"""Words that were lined up in columns, with spaces or tabs."""

import re
import textwrap
from itertools import groupby, zip_longest

_LONGEST_CELL = 60
_LONGEST_ROW = 90
_START = re.compile(r"[>\s]*(?:(?:\(?\w{1,3}[.)]|[^\w\s]|o(?=\t))\s+)?")
# Typists leave two or three spaces after a sentence.
_GAP = re.compile(r"(?<=\S)(?!(?<=[a-z][.!?])  [A-Z])(?:\s{2,}|\t)(?=\S)")
_WIDE_GAP = re.compile(r"\S(?: *\t| {4})|[^\s.!?] {3}")
_MARKUP = re.compile(r"^\s*(```|~~~|#+ \S+( |$))|!\[|\]\[|\]\(")
_RULE = re.compile(r"[-=_+ ]{3,}")


def column_lines(lines: list[str], wrapped: frozenset[int]) -> frozenset[int]:
    found: set[int] = set()
    for can_be, run in groupby(range(len(lines)), lambda n: _can_be_row(lines[n])):
        numbers = list(run)
        if not can_be or len(numbers) < 2:
            continue
        rows = [n for n in numbers if _WIDE_GAP.search(_after_mark(lines[n]))]
        gaps = {n: _edges(lines[n], _GAP) for n in numbers}
        if len(rows) > 1 and not wrapped.isdisjoint(rows[1:]):
            # Justified lines have wide gaps too, but not beneath each other.
            rows = [n for n in rows if any(gaps[n] & gaps.get(n + s, set()) for s in (-1, 1))]
        for n in numbers[1:]:
            if n not in wrapped and gaps[n] & gaps[n - 1]:
                rows += [n - 1, n]
        if not rows:
            continue
        first, last = min(rows), max(rows)
        edges = set().union(*(gaps[n] for n in rows))
        while first > numbers[0] and _is_in_line(lines[first - 1], edges):
            first -= 1
        while last < numbers[-1] and _is_in_line(lines[last + 1], edges):
            last += 1
        if first < last:
            found.update(range(first, last + 1))
    return frozenset(found)


def lined_up(text: str) -> str:
    """Returns the rows with spaces alone. A word processor's tab stops could be anywhere."""
    lines = text.rstrip().split("\n")
    rows = [re.split(r" *\t\s*", line.rstrip()) for line in lines]
    if len({len(row) for row in rows if len(row) > 1}) > 1:
        if "\t\t" in text:
            return textwrap.dedent(text.expandtabs()).rstrip()
        rows = [line.split("\t") for line in lines]
    columns = zip_longest(*(row for row in rows if len(row) > 1), fillvalue="")
    widths = [max(map(len, column)) + 3 for column in columns] or [0]
    return textwrap.dedent("\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows))


def _after_mark(line: str) -> str:
    return _START.sub("", line, count=1).rstrip()


def _can_be_row(line: str) -> bool:
    cells = _GAP.split(_after_mark(line))
    longest = max(map(len, cells))
    is_short = 0 < longest <= _LONGEST_CELL or bool(_RULE.fullmatch(line) and line.strip())
    is_row = len(cells) > 1 and len(line) <= _LONGEST_ROW and line.rstrip()[-1] not in ".!?"
    return (is_short or is_row) and not _MARKUP.search(line)


def _edges(line: str, gap: re.Pattern[str]) -> set[int]:
    """Returns where each word after a gap starts and, as a negative, where each figure ends."""
    spaced = line.rstrip().expandtabs()
    mark = line.rstrip().removesuffix(_after_mark(line)).expandtabs()
    starts = {found.end() for found in gap.finditer(spaced, len(mark))}
    figures = re.finditer(r"[-+$£]?[0-9][0-9.,]*", spaced)
    return starts | {-figure.end() for figure in figures if figure.start() in starts}


def _is_in_line(line: str, edges: set[int]) -> bool:
    """Returns whether a line beside some rows is one more, though it has no wide gap."""
    if line.rstrip().endswith((".", ":", "!", "?")):
        return False
    has_column = not edges.isdisjoint(_edges(line, re.compile(" +")))
    return has_column or line.startswith((" ", "\t")) or bool(_RULE.fullmatch(line))
