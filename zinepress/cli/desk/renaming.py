"""rename."""

import click

from zinepress.cli.arguments import zines
from zinepress.cli.invocation import Invocation, command


@command("zinepress rename my-zine letters-patent\nzinepress rename my-zine/12 12a")
@click.argument("old", shell_complete=zines)
@click.argument("new")
def rename(invocation: Invocation, old: str, new: str) -> None:
    """Give a zine's folder, or an issue, a new name.

    Its stored editions, charges, sent logs and numbers go with it, so nobody is charged or sent
    to again. If you have already renamed it by hand, this does the rest.
    """
    from zinepress.actions.desk.renaming import rename

    names, edited, warnings = rename(invocation.workspace, old=old, new=new)
    invocation.report(warnings)
    click.echo(f"{names.old} is now {names.new}. After a build, its old web addresses lead on.")
    for file in edited:
        click.echo(f"Updated {file}")
