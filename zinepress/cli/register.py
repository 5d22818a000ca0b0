"""games and overdue."""

from datetime import date
from typing import get_args

import click

from zinepress.cli.arguments import Parsed
from zinepress.cli.office import Office, command, json_option
from zinepress.model.dates import IssueDate
from zinepress.model.sections import IssueRef
from zinepress.register import statistics
from zinepress.register.export import summary
from zinepress.register.games import Status

through_option = click.option(
    "--through", type=Parsed("ZINE/N", IssueRef.parse), help="As it stood after this issue."
)


@command("zinepress games --status running")
@click.option("--status", type=click.Choice(get_args(Status)), help="Only games in this state.")
@through_option
@json_option
def games(office: Office, status: str | None, through: IssueRef | None) -> None:
    """List the register."""
    reckoning = office.reckon()
    reckoning.require_sound(through)
    listed = [g for g in reckoning.view.register.games(through) if status in (None, g.status)]
    if office.wants_json:
        office.answer({"games": list(map(summary, listed))})
        return
    from zinepress.cli.showing import show
    from zinepress.edition.blocks import Note
    from zinepress.edition.starts import games_table
    from zinepress.edition.words import counted

    show([games_table(listed), Note(f"{counted(len(listed), 'game')}.")])


@command("zinepress overdue 3")
@click.argument("years", type=click.IntRange(0), default=3)
@click.option("--on", type=Parsed("DATE", IssueDate.parse), help="Count to this date, not today.")
@json_option
def overdue(office: Office, years: int, on: IssueDate | None) -> None:
    """List by GM the games still running after YEARS (3)."""
    reckoning = office.reckon()
    reckoning.require_sound()
    on = on or IssueDate(*date.today().timetuple()[:3])
    running = reckoning.view.register.games()
    if office.wants_json:
        late = statistics.overdue(running, years, on).values()
        office.answer({"games": [summary(game) for theirs in late for game in theirs]})
        return
    from zinepress.cli.showing import show
    from zinepress.edition.starts import overdue_blocks

    show(overdue_blocks(running, years, on))
