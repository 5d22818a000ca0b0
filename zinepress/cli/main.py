"""The program: its table of commands, and how any of them fails."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from zinepress.actions.problems import problems_from
from zinepress.cli.invocation import Invocation
from zinepress.cli.terminal import at_work
from zinepress.model.problems import Refusal
from zinepress.version import __version__

# Each command is loaded only when it is run, as the function named `module.function`.
COMMANDS = {
    "Making an issue": {
        "open": "issues.open_",
        "init": "issues.init",
        "new": "issues.new",
        "import-article": "articles.import_article",
        "check": "issues.check",
        "build": "press.build",
        "serve": "issues.serve",
        "import-scans": "scans.import_scans",
        "release": "issues.release",
        "reopen": "issues.reopen",
        "discard": "issues.discard",
    },
    "Keeping the register": {
        "start": "games.start",
        "reply": "games.reply",
        "import": "imports.import_",
        "assign": "games.assign",
        "void": "games.void",
        "games": "games.games",
        "lookup": "games.lookup",
        "people": "games.people",
        "add-recat": "games.add_recat",
        "overdue": "games.overdue",
        "ratings": "games.ratings",
        "explain": "games.explain",
        "import-reprint": "imports.import_reprint",
    },
    "Running a variant bank": {
        "receive": "bank.receive",
        "import-catalogue": "bank.import_catalogue",
        "order": "bank.order",
    },
    "Posting": {
        "mail": "press.mail",
        "calibrate": "press.calibrate",
        "send": "press.send",
        "upload": "uploading.upload",
    },
    "Keeping the accounts": {
        "pay": "readers.pay",
        "charge": "readers.charge",
        "sell": "readers.sell",
        "reverse": "readers.reverse",
        "balances": "readers.balances",
        "expiring": "readers.expiring",
    },
    "Housekeeping": {
        "history": "desk.history",
        "restore": "desk.restore",
        "rename": "desk.rename",
        "export": "desk.export",
        "backup": "desk.backup",
        "recover": "desk.recover",
        "completion": "desk.completion",
    },
}
_LOCATIONS = {name: where for group in COMMANDS.values() for name, where in group.items()}


class Program(click.Group):
    """The group of commands, each of which is loaded only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_LOCATIONS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _LOCATIONS:
            return None
        module, function = _LOCATIONS[cmd_name].rsplit(".", 1)
        command: click.Command = getattr(import_module(f"zinepress.cli.{module}"), function)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in COMMANDS.items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(title):
                formatter.write_dl([(name, c.get_short_help_str(66)) for name, c in commands if c])

    def invoke(self, ctx: click.Context) -> Any:
        """Runs a command, and reports a refusal or a fault of the system as problems."""
        invocation = ctx.ensure_object(Invocation)
        try:
            with at_work():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (Refusal, OSError) as fault:
            invocation.fail(problems_from(fault))
        finally:
            invocation.close()


@click.group(
    cls=Program,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "-C",
    "desk",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="The desk. By default, the one that the current folder is in.",
)
@click.version_option(__version__, prog_name="zinepress")
@click.pass_context
def program(ctx: click.Context, desk: Path | None) -> None:
    """The desk of a postal Diplomacy zine editor. With no command, it builds."""
    ctx.obj.named = desk
    if ctx.invoked_subcommand is None:
        from zinepress.cli.press import build

        build.invoke(build.make_context("build", [], ctx))
