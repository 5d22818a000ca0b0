"""Arguments that several commands take, with their completions."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from zinepress.actions.workspace import Workspace
from zinepress.model.problems import Refusal
from zinepress.model.sections import IssueRef

T = TypeVar("T")
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class Parsed(click.ParamType):  # type: ignore[type-arg]  # Generic only in newer clicks.
    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name = name
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except ValueError as fault:
            self.fail(str(fault), param, ctx)


def _completions(ctx: click.Context, pattern: str, typed: str) -> list[str]:
    """Returns the names of the desk's files or folders. Reading the desk would be too slow."""
    with suppress(Refusal):
        root = Workspace.find(ctx.find_root().params.get("desk")).folder.root
        names = sorted(path.name.removesuffix(".yaml") for path in root.glob(pattern))
        return [name for name in names if name.startswith(typed)]
    return []


def zines(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    return _completions(ctx, "issues/*/", typed)


def numbers(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    names = _completions(ctx, f"issues/{ctx.params.get('zine')}/*.yaml", typed)
    return [name for name in names if name != "zine"]


def lists(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    return _completions(ctx, "ratings/*.yaml", typed)


def _roles(ctx: click.Context, _: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    pairs = [each.rpartition("=") for each in typed]
    if not all(head.strip() and role.strip() for head, _, role in pairs):
        raise click.BadParameter("Write a head or a place, =, and a role, as in 2=Name.")
    return {head: role for head, _, role in pairs}


column_option = click.option(
    "--column",
    "columns",
    metavar="HEAD=ROLE",
    multiple=True,
    callback=_roles,
    help="What a column holds, or ignore. HEAD may be its place, from 1. It is remembered.",
)
through_option = click.option(
    "--through", type=Parsed("ZINE/N", IssueRef.parse), help="As it stood after this issue."
)


def issue_arguments(*, required: bool = True) -> Callable[[T], T]:
    """Adds the arguments ZINE and N, which are passed as `zine` and `number`."""

    def decorate(function: Any) -> Any:
        metavar = "N" if required else "[N]"
        number = click.argument(
            "number", metavar=metavar, required=required, shell_complete=numbers
        )
        return click.argument("zine", required=required, shell_complete=zines)(number(function))

    return decorate
