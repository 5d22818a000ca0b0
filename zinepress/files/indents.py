"""Finding the line whose indent is wrong, and the indent that it needs.

A parser stops at the first line that cannot follow what went before, which is often a sound one.
So we move each line nearby in turn, and see which move lets the file be read.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from zinepress.files.nodes import INDENT, Collection, Node, Scalar, compose, split_lines
from zinepress.files.shapes import Reading, Shape
from zinepress.model.problems import Place, Problem, Refusal, error, warning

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


_MISPLACED = ("unknown-key", "wrong-shape")
_OF_LAYOUT = (*_MISPLACED, "repeated-key", "two-kinds", "missing-key")
_KEY = re.compile(r"[ -]*[a-z_]+:( |$)")
_DEEPER_DASH = re.compile(r"^( *)- .*[^:\s] *\n\1 +- ", re.MULTILINE)
_BLOCK_OF_TEXT = re.compile(r": [|>][-+]? *\n(( +).*(?:\n+\2.*)*)")
_KEY_IN_TEXT = re.compile(r"^ +(- )?[a-z_]+:( |$)", re.MULTILINE)
_LINES_TRIED = 4
_MOST_EXPLAINED = 5


class Move(NamedTuple):
    """Some lines, shifted together so that the first has `indent` spaces."""

    lines: range
    indent: int


def explain_syntax(problem: Problem, text: str, shape: Shape[Any]) -> Problem:
    """Returns a syntax error moved to the line whose indent caused it, if one did."""
    outline = Outline(split_lines(text))
    nearby = outline.lines_before(problem.line + 1)[:_LINES_TRIED]
    suspects = [*nearby, *(parent for line in nearby[:2] for parent in outline.parents(line))]
    has_known_slip = problem.subject != INDENT
    move = _best_move(outline, suspects, problem.line, shape)
    if move and not (has_known_slip and problem.line in move.lines):
        has = _spaces(outline.indent(move.lines[0]))
        place = Place(problem.file, move.lines[0])
        return _mended_by(move, outline, error("syntax", place, f"This line starts with {has}."))
    return problem if has_known_slip else problem._replace(excerpt=outline.excerpt(problem.line))


def explain_misplaced(problems: Sequence[Problem], text: str, shape: Shape[Any]) -> list[Problem]:
    """Returns the problems, with the right indent added where one would put a key in its place."""
    explained = list(problems)
    misplaced = [n for n, problem in enumerate(problems) if problem.code in _MISPLACED]
    for n in misplaced[:_MOST_EXPLAINED]:
        outline, problem = Outline(split_lines(text)), problems[n]
        move = _best_move(outline, [problem.line], problem.line, shape)
        if move:
            message = problem.message + " Or its indent may be wrong."
            explained[n] = _mended_by(move, outline, problem._replace(message=message))
    return explained


def joined_items(root: Node, text: str, file: str) -> Iterator[Problem]:
    """Yields a warning for each item of a list that its indent makes part of the one above."""
    for match in _DEEPER_DASH.finditer(text):
        line = len(split_lines(text[: match.end()]))
        if any(not s.style and s.line < line <= s.last_line for s in _scalars(root)):
            move, outline = Move(range(line, line + 1), len(match[1])), Outline(split_lines(text))
            message = "This is read as more of the item above, and not as a new one."
            yield _mended_by(move, outline, warning("indent", Place(file, line), message))


def keys_in_text(text: str, file: str, shape: Shape[Any]) -> Iterator[Problem]:
    """Yields a warning for each block of text that takes in a key which would fit further left."""
    for block in _BLOCK_OF_TEXT.finditer(text):
        key = _KEY_IN_TEXT.search(text, *block.span(1))
        if key is None:
            continue
        outline, line = Outline(split_lines(text)), len(split_lines(text[: key.end()]))
        move = _best_move(outline, [line], line, shape)
        if move:
            message = "This is read as more of the text above. Is it meant as a key?"
            yield _mended_by(move, outline, warning("indent", Place(file, line), message))


def _best_move(
    outline: Outline, suspects: Sequence[int], fault: int, shape: Shape[Any]
) -> Move | None:
    """Returns the smallest of the moves that mend the fault and leave the fewest others."""
    ranked = []
    near = outline.around(fault)
    indents = near.indents()
    for order, line in enumerate(dict.fromkeys(suspects)):
        for lines in near.spans(line):
            for indent in indents - {near.indent(line)}:
                move = Move(lines, indent)
                moved = near.shifted(lines, indent)
                left = _faults_left(moved, move, fault, shape)
                if left is not None:
                    ranked.append((left, len(lines), moved.unevenness(), order, indent, move))
    return min(ranked, key=lambda rank: rank[:-1])[-1] if ranked else None


def _faults_left(moved: Outline, move: Move, fault: int, shape: Shape[Any]) -> int | None:
    """Returns how many faults of layout remain after a move, or None if it is no remedy."""
    touched = range(move.lines[0], max(fault, move.lines[-1]) + 1)
    root, is_whole = _read_through(moved, touched[-1])
    if root is None:
        return None
    # Almost any line can be made to parse by turning it into more of the text above.
    for scalar in _scalars(root):
        for line in {*move.lines, fault}.intersection(range(scalar.line + 1, scalar.last_line + 1)):
            if not scalar.style or _KEY.match(moved.text(line)):
                return None
    reading = Reading("")
    shape.read(root, reading)
    faults = [problem for problem in reading.problems if problem.code in _OF_LAYOUT]
    if any(problem.line in touched and problem.code != "missing-key" for problem in faults):
        return None
    return len(faults) if is_whole else len(faults) + len(moved.lines)


def _read_through(outline: Outline, line: int) -> tuple[Node | None, bool]:
    """Returns the tree, and whether it is whole: it stops short of any fault well after `line`."""
    end = len(outline.lines)
    while end >= line:
        try:
            return compose("\n".join(outline.lines[:end]), ""), end == len(outline.lines)
        except Refusal as refusal:
            sound = outline.lines_before(min(refusal.problems[0].line, end))[_LINES_TRIED - 1 :]
            end = sound[0] if sound else 0
    return None, False


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Collection):
        for item in node.items:
            yield from _scalars(item)
    else:
        yield node


def _mended_by(move: Move, outline: Outline, problem: Problem) -> Problem:
    first, last = move.lines[0], move.lines[-1]
    shift = move.indent - outline.indent(first)
    change = f"add {shift}" if shift > 0 else f"take out {-shift}"
    remedy = f"It needs {_spaces(move.indent)}: {change}"
    if last > first:
        remedy += f", on each of lines {first} to {last}"
    message = problem.message + f" {remedy}."
    return problem._replace(message=message, excerpt=outline.excerpt(first))


def _spaces(count: int) -> str:
    return {0: "no spaces", 1: "1 space"}.get(count, f"{count} spaces")
