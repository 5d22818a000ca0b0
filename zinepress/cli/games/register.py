"""games and overdue."""

import click

from zinepress.actions.games import register
from zinepress.cli.arguments import Parsed, through_option
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.model.dates import IssueDate
from zinepress.model.sections import IssueRef


@command("zinepress games --status running")
@click.option("--status", type=click.Choice(register.STATUSES), help="Only games in this state.")
@through_option
@json_option
def games(invocation: Invocation, status: str | None, through: IssueRef | None) -> None:
    """List the register."""
    invocation.show(register.games(invocation.workspace, status=status, through=through))


@command("zinepress overdue 3")
@click.argument("years", type=click.IntRange(0), default=register.USUAL_YEARS)
@click.option("--on", type=Parsed("DATE", IssueDate.parse), help="Count to this date, not today.")
@json_option
def overdue(invocation: Invocation, years: int, on: IssueDate | None) -> None:
    """List by GM the games still running after YEARS (3)."""
    invocation.show(register.overdue(invocation.workspace, years=years, on=on))
