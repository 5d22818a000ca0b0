"""What every command is handed: the workspace, and ways to report."""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar

import click

from zinepress.actions.json_answers import json_text
from zinepress.actions.problems import fold_warnings, problems_json, quoted_lines
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.cli.terminal import echo, progress
from zinepress.model.problems import WARNINGS, Problem

if TYPE_CHECKING:
    from zinepress.actions.plain_text import Block
    from zinepress.publish.typeset.pdf_workers import PdfWorkers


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


F = TypeVar("F", bound=Callable[..., Any])


class Showable(Protocol):
    def blocks(self) -> "Iterable[Block]":
        """Returns the result for a reader."""


class Warned(Showable, Protocol):
    @property
    def warnings(self) -> Sequence[Problem]: ...

    def as_json(self) -> dict[str, object]: ...


class Invocation:
    def __init__(self, workers: "PdfWorkers | None" = None) -> None:
        """Workers that are passed in are left running afterwards."""
        self.named: Path | None = None
        self.wants_json = False
        self._workers = workers

    @cached_property
    def workspace(self) -> Workspace:
        return Workspace.find(self.named, self._workers, progress)

    def close(self) -> None:
        if "workspace" in vars(self):
            self.workspace.close()

    def show(self, result: Showable) -> None:
        if self.wants_json:
            self.answer(result)
        else:
            from zinepress.actions.plain_text import blocks_text

            # As wide as the window, or for a pipe wide enough that few rows wrap.
            width = max(60, shutil.get_terminal_size((130, 0)).columns - 1)
            echo(blocks_text(result.blocks(), width))

    def show_with_warnings(self, result: Warned) -> None:
        """In JSON they are its `problems`. Otherwise they go first, to the standard error."""
        if self.wants_json:
            self.answer_with(result.warnings, result.as_json())
        else:
            self.report(result.warnings)
            self.show(result)

    def report(self, problems: Sequence[Problem], *, err: bool = True) -> None:
        if problems:
            echo(
                problems_text(problems, self.root),
                err=err,
                color=False if os.environ.get("NO_COLOR") else None,
            )

    def report_folded(self, problems: Sequence[Problem], *, err: bool = True) -> None:
        """Prints a desk's problems, with a count in place of the many warnings of one kind."""
        shown, more = fold_warnings(problems)
        self.report(shown, err=err)
        for code, count in more.most_common():
            echo(f"\n{count} more warnings [{code}]: {WARNINGS[code]}.", err=err)
            echo(f"  To list them, run: zinepress check --code {code}", err=err)

    def fail(self, problems: Sequence[Problem]) -> NoReturn:
        if self.wants_json:
            self.answer_with(problems)
        self.report(problems)
        raise click.exceptions.Exit(1)

    def answer(self, data: object) -> None:
        echo(json_text(data))

    def answer_with(self, problems: Sequence[Problem], data: Mapping[str, object] = {}) -> None:
        self.answer({**data, **problems_json(problems, self.root)})

    @property
    def root(self) -> Path:
        """Where problems' files are to be found, even if no desk was."""
        return self.workspace.folder.root if "workspace" in vars(self) else Path()


def exit_if_errors(problems: Iterable[Problem]) -> None:
    if any(problem.is_error for problem in problems):
        raise click.exceptions.Exit(1)


def command(
    example: str, name: str | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    """Makes a command that takes the invocation first, and whose help ends with an example."""
    lines = "\n".join(f"  {line}" for line in example.split("\n"))

    def decorate(function: Callable[..., None]) -> click.Command:
        @wraps(function)
        def run(invocation: Invocation, /, **arguments: object) -> None:
            try:
                function(invocation, **arguments)
            except BadRequest as refused:
                raise click.UsageError(str(refused)) from None

        return click.command(name, epilog=f"\b\nExample:\n{lines}")(click.pass_obj(run))

    return decorate


def json_option(function: F) -> F:
    """Adds --json, which sets `invocation.wants_json`, so that even a failure answers in JSON."""

    def note(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
        ctx.ensure_object(Invocation).wants_json = wanted

    help_text = "Answer in JSON."
    option = click.option("--json", is_flag=True, expose_value=False, callback=note, help=help_text)
    return option(function)
