"""The commands that give numbers, keep the register and rate its players."""

from typing import Any

import click

from zinepress.actions.games import register
from zinepress.cli.arguments import Parsed, lists, through_option
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.cli.terminal import echo
from zinepress.model.dates import IssueDate
from zinepress.model.numbers import LONGEST_RANGE, NumberRange
from zinepress.model.registry import PEOPLE_FILE, RECAT_FILE
from zinepress.model.sections import IssueRef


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
@click.option("--gm", default="", help="The gamesmaster.")
@click.option("--zine", default="", help="The zine that runs the game.")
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
    from zinepress.actions.games.starts import start

    given, reply = start(invocation.workspace, **asked)
    if invocation.wants_json:
        invocation.answer({"number": given.numbers, "issue": given.issue, "reply": reply})
    else:
        echo(f"{given.numbers}\nRecorded in {given.issue.manifest}. A reply:\n\n{reply}")


@command("zinepress reply 1989AZ")
@click.argument("numbers", metavar="NUMBER", type=Parsed("NUMBER", NumberRange.parse))
def reply(invocation: Invocation, numbers: NumberRange) -> None:
    """Word the reply to a game's GM again, as its start now stands."""
    from zinepress.actions.games.given_numbers import reply_for

    echo(reply_for(invocation.workspace, numbers))


@command("zinepress assign")
def assign(invocation: Invocation) -> None:
    """Give the next numbers to the starts that have none."""
    from zinepress.actions.games.numbers import assign

    assigned, problems = assign(invocation.workspace)
    for given in assigned:
        echo(f"{given.numbers}  {given.variant.name}, in {given.issue.manifest}")
    if any(problem.is_error for problem in problems):
        invocation.fail(problems)
    invocation.report(problems)
    if not (assigned or problems):
        echo("Every start has its number.")


@command('zinepress void 1989AZ "The game never began."')
@click.argument("numbers", metavar="NUMBER", type=Parsed("NUMBER", NumberRange.parse))
@click.argument("reason", default="")
def void(invocation: Invocation, numbers: NumberRange, reason: str) -> None:
    """Take out of use a number that was given but never printed."""
    from zinepress.actions.games.numbers import void

    void(invocation.workspace, numbers, reason=reason)
    echo(f"{numbers} is void, and will never be given again.")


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
@click.option("--letters", is_flag=True, help="Write each GM a letter, with a link to the form.")
@click.option("--blank", is_flag=True, help="Write the letters with blank charts, not links.")
@json_option
def overdue(
    invocation: Invocation, years: int, on: IssueDate | None, letters: bool, blank: bool
) -> None:
    """List by GM the games still running after YEARS (3)."""
    if not (letters or blank):
        invocation.show(register.overdue(invocation.workspace, years=years, on=on))
        return
    from zinepress.actions.games.reminders import reminders

    written = reminders(invocation.workspace, years=years, on=on, blank=blank)
    if invocation.wants_json:
        invocation.answer(written)
    else:
        # A form feed gives each letter its own sheet.
        texts = "\n\n\f\n".join(letter.text for letter in written.letters)
        echo(texts or "No game is overdue, so there is nobody to write to.")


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
        echo("The desk has errors, so this may be incomplete. Run: zinepress check", err=True)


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
    echo(result.outcome)
    echo(f"Updated {PEOPLE_FILE}" if result.is_changed else "The desk knew that already.")


@command("zinepress add-recat", name="add-recat")
def add_recat(invocation: Invocation) -> None:
    """Give the desk the Recat table of old designators.

    It is the table of ARDA 4, and goes into registry/recat.yaml. Rows of your own are kept.
    """
    from zinepress.actions.games.recat import add_recat

    added, differing, warnings = add_recat(invocation.workspace)
    invocation.report_folded(warnings)
    if added:
        echo(f"Added {len(added)} of the table's rows to {RECAT_FILE}")
    else:
        echo("The desk has every row already.")
    if differing:
        echo(f"These rows of yours differ from the table, and stay: {', '.join(differing)}")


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
    from zinepress.actions.games.ratings import explain

    invocation.show(explain(invocation.workspace, " ".join(words), list_name=name, through=through))
