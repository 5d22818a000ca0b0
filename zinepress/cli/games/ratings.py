"""ratings and explain."""

import click

from zinepress.cli.arguments import lists, through_option
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.model.sections import IssueRef


@command("zinepress ratings vprs --through alpha-omega/19")
@click.argument("name", metavar="LIST", shell_complete=lists)
@through_option
@json_option
def ratings(invocation: Invocation, name: str, through: IssueRef | None) -> None:
    """Print a rating list, now or as of any issue."""
    from zinepress.actions.games.ratings import ratings

    invocation.show(ratings(invocation.workspace, name, through=through))


@command('zinepress explain "David Anderson"\nzinepress explain 1986P --list vprs')
@click.argument("words", metavar="PLAYER|NUMBER", nargs=-1, required=True)
@click.option("--list", "name", shell_complete=lists, help="Only this list; by default all.")
@through_option
@json_option
def explain(
    invocation: Invocation, words: tuple[str, ...], name: str | None, through: IssueRef | None
) -> None:
    """Show how a player's rating, or a game's points, come about."""
    from zinepress.actions.games.explaining import explain

    invocation.show(explain(invocation.workspace, " ".join(words), list_name=name, through=through))
