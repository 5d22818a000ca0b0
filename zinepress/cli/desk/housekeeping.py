"""export, backup, recover and completion."""

from pathlib import Path

import click

from zinepress.cli.invocation import Invocation, command


@command("zinepress export --full")
@click.option("--full", is_flag=True, help="With real names and gunboat players, to private/.")
def export(invocation: Invocation, full: bool) -> None:
    """Write the register as CSV and JSON."""
    from zinepress.actions.desk.housekeeping import export

    click.echo("\n".join(export(invocation.workspace, full=full)))


@command("zinepress backup ../handover.zip")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def backup(invocation: Invocation, file: Path | None) -> None:
    """Pack the whole desk, private/ included, as a zip file.

    By default it goes into private/backups/. Unpack it anywhere to have the desk again.
    """
    from zinepress.actions.desk.housekeeping import backup

    target, count, warnings = backup(invocation.workspace, target=file)
    invocation.report(warnings)
    click.echo(f"Packed {count} files into {target}\nIt holds private/, so do not post it.")


@command("zinepress recover\nzinepress recover --accept private/accounts.txt")
@click.option("--accept", metavar="FILE", help="You meant this file's change, so let it stand.")
def recover(invocation: Invocation, accept: str | None) -> None:
    """Put back lost entries of the accounts, and lost editions."""
    from zinepress.actions.desk.recovering import accept_loss, recover

    if accept:
        click.echo(accept_loss(invocation.workspace, accept.replace("\\", "/")))
    else:
        click.echo("\n".join(recover(invocation.workspace)))


@command('eval "$(zinepress completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(invocation: Invocation, shell: str) -> None:
    """Print the script that makes a shell complete commands."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    program = click.get_current_context().find_root().command
    click.echo(completer(program, {}, "zinepress", "_ZINEPRESS_COMPLETE").source())
