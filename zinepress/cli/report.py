"""Problems as the editor reads them on the console."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from zinepress.actions.problems import quoted_lines
from zinepress.model.problems import WARNINGS, Problem


def problems_text(problems: Sequence[Problem], root: Path) -> str:
    paragraphs = []
    for problem, text in zip(problems, quoted_lines(problems, root), strict=True):
        severity = click.style(problem.severity, "red" if problem.is_error else "yellow", bold=True)
        if not problem.file:
            paragraphs.append(f"{severity}: {problem.full_text}")
            continue
        lines = [f"{problem.file}:{problem.line}: {severity} [{problem.code}]"]
        if text:
            lines.append(click.style(f"  | {text}", dim=True))
        paragraphs.append("\n".join([*lines, f"  {problem.full_text}"]))
    return "\n\n".join(paragraphs)


def folded_text(more: Counter[str]) -> str:
    """Returns a paragraph for each code whose warnings were not all shown, commonest first."""
    return "\n\n".join(
        f"{count} more warnings [{code}]: {WARNINGS[code]}.\n"
        f"  To list them, run: zinepress check --code {code}"
        for code, count in more.most_common()
    )
