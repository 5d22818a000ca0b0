"""lookup."""

import click

from zinepress.cli.invocation import Invocation, command, json_option


@command("zinepress lookup 89F\nzinepress lookup fh\nzinepress lookup Kendter")
@click.argument("words", metavar="WHAT", nargs=-1, required=True)
@click.option("--private", is_flag=True, help="Show real names and gunboat games' players.")
@json_option
def lookup(invocation: Invocation, words: tuple[str, ...], private: bool) -> None:
    """Look up a number, designator, nickname, variant or person."""
    from zinepress.actions.games.lookup import lookup

    result = lookup(invocation.workspace, " ".join(words), private=private)
    invocation.show(result)
    if result.may_be_incomplete:
        click.echo("The desk has errors, so this may be incomplete. Run: zinepress check", err=True)
