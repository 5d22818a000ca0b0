"""Problems as the editor, or a script, reads them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import click

from zinepress.model.problems import Problem, Refusal

_LONGEST_SHOWN = 160


def problems_json(problems: Sequence[Problem], root: Path) -> dict[str, Any]:
    quoted = zip(problems, quoted_lines(problems, root), strict=True)
    return {"problems": [problem._asdict() | {"text": text} for problem, text in quoted]}


def problems_text(problems: Sequence[Problem], root: Path) -> str:
    paragraphs = []
    for problem, text in zip(problems, quoted_lines(problems, root), strict=True):
        severity = click.style(problem.severity, "red" if problem.is_error else "yellow", bold=True)
        if not problem.file:
            paragraphs.append(f"{severity}: {problem.message}")
            continue
        lines = [f"{problem.file}:{problem.line}: {severity} [{problem.code}]"]
        lines += [click.style(f"  | {text}", dim=True)] if text else []
        paragraphs.append("\n".join([*lines, f"  {problem.message}"]))
    return "\n\n".join(paragraphs)


def quoted_lines(problems: Sequence[Problem], root: Path) -> list[str]:
    """The text of each problem's line."""
    from zinepress.desk.encoding import decode

    @lru_cache(maxsize=8)
    def lines_of(file: str) -> list[str]:
        try:
            return decode((root / file).read_bytes(), file).text.split("\n")
        except (OSError, ValueError, Refusal):
            return []

    def quoted(problem: Problem) -> str:
        unread = problem.code in ("outside-desk", "unreadable", "too-large") and problem.line == 1
        lines = [] if unread or not problem.file else lines_of(problem.file)
        text = lines[problem.line - 1].strip() if 0 < problem.line <= len(lines) else ""
        text = "".join(c if c.isprintable() else " " for c in text[: _LONGEST_SHOWN + 1])
        return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."

    return list(map(quoted, problems))


def tally(problems: Sequence[Problem]) -> str:
    errors = sum(problem.is_error for problem in problems)
    counts = {"error": errors, "warning": len(problems) - errors}
    said = [f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count]
    return f"{' and '.join(said)}." if said else "No mistakes found."
