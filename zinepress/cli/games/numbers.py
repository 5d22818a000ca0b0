"""start, reply, assign and void."""

from typing import Any

import click

from zinepress.cli.arguments import Parsed
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.model.numbers import LONGEST_RANGE, NumberRange


def _player(text: str) -> tuple[str, str]:
    power, _, name = map(str.strip, text.partition("="))
    if not (power and name):
        raise ValueError(f'Write {text} as POWER=NAME, such as "Aus=Player One".')
    return power, name


@command(
    'zinepress start Gunboat --gm "Fred Hyatt" --zine "The Home Office" --nickname "THO #30"\n'
    'zinepress start rx02 --gm "Cal White" --player "Aus=Player One" --player "Eng=Player Two"'
)
@click.argument("variant")
@click.option("--gm", help="The gamesmaster.")
@click.option("--zine", help="The zine that runs the game.")
@click.option("--nickname", "nicknames", multiple=True, help="The game's name; one for each game.")
@click.option(
    "--player", "players", multiple=True, type=Parsed("POWER=NAME", _player), help="One a power."
)
@click.option("--gunboat", is_flag=True, help="The players are anonymous.")
@click.option(
    "--another",
    "is_another",
    is_flag=True,
    help="Write same_game: false: it only looks like another.",
)
@click.option("--games", type=click.IntRange(1, LONGEST_RANGE), help="A round robin's size.")
@click.option("--year", type=click.IntRange(1000, 9999), help="By default this year.")
@click.option("--last", default="", help="The year's last number before this desk, or none.")
@click.option("--in", "into", metavar="ZINE[/N]", help="By default the zine of recent starts.")
@json_option
def start(invocation: Invocation, **asked: Any) -> None:
    """Give a new game its number, and record it in the coming issue."""
    from zinepress.actions.games.starts import StartRequest, start

    given, reply = start(invocation.workspace, StartRequest(**asked))
    if invocation.wants_json:
        invocation.answer({"number": given.numbers, "issue": given.issue, "reply": reply})
    else:
        click.echo(f"{given.numbers}\nRecorded in {given.issue.manifest}. A reply:\n\n{reply}")


@command("zinepress reply 1989AZ")
@click.argument("numbers", metavar="NUMBER", type=Parsed("NUMBER", NumberRange.parse))
def reply(invocation: Invocation, numbers: NumberRange) -> None:
    """Word the reply to a game's GM again, as its start now stands."""
    from zinepress.actions.games.given_numbers import reply_for

    click.echo(reply_for(invocation.workspace, numbers))


@command("zinepress assign")
def assign(invocation: Invocation) -> None:
    """Give the next numbers to the starts that have none."""
    from zinepress.actions.games.numbers import assign

    assigned, problems = assign(invocation.workspace)
    for given in assigned:
        click.echo(f"{given.numbers}  {given.variant.name}, in {given.issue.manifest}")
    if any(problem.is_error for problem in problems):
        invocation.fail(problems)
    invocation.report(problems)
    if not (assigned or problems):
        click.echo("Every start has its number.")


@command('zinepress void 1989AZ "The game never began."')
@click.argument("numbers", metavar="NUMBER", type=Parsed("NUMBER", NumberRange.parse))
@click.argument("reason", default="")
def void(invocation: Invocation, numbers: NumberRange, reason: str) -> None:
    """Take out of use a number that was given but never printed."""
    from zinepress.actions.games.numbers import void

    void(invocation.workspace, numbers, reason=reason)
    click.echo(f"{numbers} is void, and will never be given again.")
