"""Arguments that several commands take, with their completions."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from zinepress.desk.folder import Folder
from zinepress.model.problems import Refusal

T = TypeVar("T")


class Parsed(click.ParamType):  # type: ignore[type-arg]  # Generic only in newer clicks.
    """An argument read by one of the model's own parsers."""

    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name = name
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except ValueError as fault:
            self.fail(str(fault), param, ctx)


def _names(ctx: click.Context, pattern: str, typed: str) -> list[Path]:
    with suppress(Refusal):
        root = Folder.find(ctx.find_root().params.get("desk")).root
        return sorted(path for path in root.glob(pattern) if path.name.startswith(typed))
    return []


def zines(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    return [path.name for path in _names(ctx, "issues/*/", typed)]


def numbers(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    manifests = _names(ctx, f"issues/{ctx.params.get('zine')}/*.yaml", typed)
    return [path.stem for path in manifests if path.stem != "zine"]


def lists(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    return [path.stem for path in _names(ctx, "ratings/*.yaml", typed)]


def issue_arguments(*, required: bool = True) -> Callable[[T], T]:
    """ZINE and N, passed as `zine` and `number`."""

    def decorate(function: Any) -> Any:
        metavar = "N" if required else "[N]"
        number = click.argument(
            "number", metavar=metavar, required=required, shell_complete=numbers
        )
        return click.argument("zine", required=required, shell_complete=zines)(number(function))

    return decorate
