"""A YAML file seen only as lines and their indents, for when it cannot be parsed."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

_LINES_KEPT = 40
_LINES_SHOWN = 2
_WIDTH_SHOWN = 70
_STEP = 2
_DASHES = re.compile(r" *(- +)*")


class Outline:
    """Lines are numbered from 1. Blank lines and comments keep their numbers, but do not count."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self._filled = [n for n, text in enumerate(lines, 1) if text.strip()[:1] not in ("", "#")]

    def text(self, line: int) -> str:
        return self.lines[line - 1]

    def indent(self, line: int) -> int:
        return len(self.text(line)) - len(self.text(line).lstrip(" "))

    def lines_before(self, line: int) -> list[int]:
        return [n for n in reversed(self._filled) if n < line]

    def parents(self, line: int) -> Iterator[int]:
        """Yields the lines that one stands under, nearest first."""
        for above in self.lines_before(line):
            if self._depth(above) < self._depth(line):
                yield above
                line = above

    def spans(self, line: int) -> list[range]:
        """Returns what may have slipped with a line: nothing, what is under it, or its like too."""
        if line not in self._filled:
            return []
        below = [n for n in self._filled if n > line]
        runs: tuple[Iterable[int], ...] = (
            [],
            takewhile(lambda n: self._depth(n) > self._depth(line), below),
            takewhile(lambda n: self.indent(n) == self.indent(line), below),
            takewhile(lambda n: self.indent(n) >= self.indent(line), below),
        )
        return [range(line, last + 1) for last in sorted({max(run, default=line) for run in runs})]

    def indents(self) -> set[int]:
        """Returns the indents that a line could take: level with another, or a step within it."""
        columns = {column(n) for n in self._filled for column in (self.indent, self._after_dashes)}
        return columns | {column + _STEP for column in columns}

    def unevenness(self) -> int:
        """Returns how far the steps inward are from the usual two spaces, all told."""
        steps = (self.indent(b) - self._after_dashes(a) for a, b in pairwise(self._filled))
        return sum(abs(step - _STEP) for step in steps if step > 0)

    def shifted(self, lines: range, indent: int) -> "Outline":
        """Returns a copy with some lines moved together, so that the first has that indent."""
        shift = indent - self.indent(lines[0])
        moved = list(self.lines)
        for line in lines:
            moved[line - 1] = " " * (self.indent(line) + shift) + self.text(line).lstrip(" ")
        return Outline(moved)

    def around(self, line: int) -> "Outline":
        """Returns a copy with the far lines blank, so that a long file is quick to try again."""
        near = self.lines_before(line + _LINES_KEPT)[: 2 * _LINES_KEPT]
        if not near:
            return self
        kept = {*near, *self.parents(near[-1])}
        return Outline([self.text(n) if n in kept else "" for n in range(1, near[0] + 1)])

    def excerpt(self, line: int) -> str:
        """Returns a table of a line and its neighbours, with the spaces before each."""
        above = self.lines_before(line)[:_LINES_SHOWN]
        below = [n for n in self._filled if n > line][:_LINES_SHOWN]
        rows = ["     line  spaces"]
        for n in [*reversed(above), line, *below]:
            text = "".join(c if c.isprintable() else " " for c in self.text(n)[:_WIDTH_SHOWN])
            mark = ">" if n == line else " "
            rows.append(f"  {mark} {n:5}  {self.indent(n):6} | {text}".rstrip())
        return "\n".join(rows)

    def _after_dashes(self, line: int) -> int:
        dashes = _DASHES.match(self.text(line))
        return dashes.end() if dashes else 0

    def _depth(self, line: int) -> tuple[int, bool]:
        """Returns a line's depth. A list may stand level with its key, and is still under it."""
        return self.indent(line), self._after_dashes(line) > self.indent(line)
