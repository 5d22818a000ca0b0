"""Problems with the lines that they are about, as any front end shows them."""

import errno
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from zinepress.files.spellings import on_disk
from zinepress.model.problems import NOWHERE, WARNINGS, Problem, Refusal, error, printable

_MOST_UNFOLDED = 5
_EXAMPLES = 3
_LONGEST_QUOTED = 160
_OF_UNREAD_FILES = ("outside-desk", "unreadable", "too-large")
_SYSTEM_REMEDIES = {
    errno.ENOSPC: "Make room on the disk",
    errno.EACCES: "Close any program that has it open, or check its permissions,",
}


def problems_from(fault: Refusal | OSError) -> Sequence[Problem]:
    if isinstance(fault, Refusal):
        return fault.problems
    remedy = _SYSTEM_REMEDIES.get(fault.errno or 0, "Check that it is there and can be written,")
    message = f"{fault.filename or 'A file'}: {fault.strerror or fault}. {remedy} and try again."
    return [error("system", NOWHERE, message)]


def problems_json(problems: Sequence[Problem], root: Path) -> dict[str, Any]:
    quoted = zip(problems, quoted_lines(problems, root), strict=True)
    return {"problems": [problem.as_json() | {"text": text} for problem, text in quoted]}


def quoted_lines(problems: Sequence[Problem], root: Path) -> list[str]:
    """Returns the text of each problem's line, cut short and safe to print, or else ""."""
    from zinepress.files.encoding import decode

    @lru_cache(maxsize=8)
    def lines_of(file: str) -> list[str]:
        try:
            return decode(on_disk(root, file).read_bytes(), file).text.split("\n")
        except (OSError, ValueError, Refusal):
            return []

    def quoted(problem: Problem) -> str:
        if not problem.file or (problem.code in _OF_UNREAD_FILES and problem.line == 1):
            return ""
        lines = lines_of(problem.file)
        if not 0 < problem.line <= len(lines):
            return ""
        return printable(lines[problem.line - 1].strip(), _LONGEST_QUOTED)

    return list(map(quoted, problems))


def tally(problems: Sequence[Problem]) -> str:
    errors = sum(problem.is_error for problem in problems)
    counts = {"error": errors, "warning": len(problems) - errors}
    said = [f"1 {word}" if n == 1 else f"{n} {word}s" for word, n in counts.items() if n]
    return f"{' and '.join(said)}." if said else "No mistakes found."


class Folded(NamedTuple):
    shown: list[Problem]
    more: Counter[str]


def fold_warnings(problems: Sequence[Problem]) -> Folded:
    """Keeps a few examples of each warning that the desk has many of, and counts the others."""
    totals = Counter(p.code for p in problems if not p.is_error and p.code in WARNINGS)
    examples: Counter[str] = Counter()
    folded = Folded([], Counter())
    for problem in problems:
        if problem.is_error or totals[problem.code] <= _MOST_UNFOLDED:
            folded.shown.append(problem)
        elif examples[problem.code] < _EXAMPLES:
            folded.shown.append(problem)
            examples[problem.code] += 1
        else:
            folded.more[problem.code] += 1
    return folded
