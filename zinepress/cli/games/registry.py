"""people and add-recat."""

import click

from zinepress.cli.invocation import Invocation, command
from zinepress.model.registry import PEOPLE_FILE, RECAT_FILE


@command(
    'zinepress people "David Rice" "Dave Rice" --same\n'
    'zinepress people "B. Wilson" "Brad Wilson" "Brian Wilson" --different'
)
@click.argument("name")
@click.argument("others", metavar="OTHER...", nargs=-1, required=True)
@click.option("--same", is_flag=True, help="They are one person, to be printed as NAME.")
@click.option("--different", is_flag=True, help="NAME is none of the others.")
def people(
    invocation: Invocation, name: str, others: tuple[str, ...], same: bool, different: bool
) -> None:
    """Join names as one person, or mark them as different people.

    It is written in registry/people.yaml. Each of --same and --different undoes the other.
    """
    from zinepress.actions.games.people import settle_names

    if same == different:
        raise click.UsageError("Give either --same or --different.")
    result = settle_names(invocation.workspace, name, others, same=same)
    invocation.report_folded(result.warnings)
    click.echo(result.outcome)
    click.echo(f"Updated {PEOPLE_FILE}" if result.is_changed else "The desk knew that already.")


@command("zinepress add-recat", name="add-recat")
def add_recat(invocation: Invocation) -> None:
    """Give the desk the Recat table of old designators.

    It is the table of ARDA 4, and goes into registry/recat.yaml. Rows of your own are kept.
    """
    from zinepress.actions.games.recat import add_recat

    added, differing, warnings = add_recat(invocation.workspace)
    invocation.report_folded(warnings)
    if added:
        click.echo(f"Added {len(added)} of the table's rows to {RECAT_FILE}")
    else:
        click.echo("The desk has every row already.")
    if differing:
        click.echo(f"These rows of yours differ from the table, and stay: {', '.join(differing)}")
