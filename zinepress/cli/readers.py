"""pay, charge, sell, reverse, balances and expiring."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

import click

from zinepress.cli.arguments import Parsed, issue_arguments, zines
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.model.dates import IssueDate
from zinepress.model.problems import Refusal
from zinepress.model.sections import IssueRef


def _day(text: str) -> date:
    parsed = IssueDate.parse(text)
    if parsed.day is None:
        raise ValueError(f"{text} has no day. Write it as 1 Aug 1989 or 1989-08-01.")
    return parsed.as_date()


on_option = click.option("--on", "day", type=Parsed("DATE", _day), help="The date, if not today.")
_note_option = click.option("--note", default="", help="A remark for the accounts.")


@contextmanager
def _bad_amount_as_usage_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.problems[0].code == "bad-amount":
            raise click.BadParameter(str(refusal)) from None
        raise


@command('zinepress pay "Reader One" 5.00 --note "cheque 112"')
@click.argument("reader")
@click.argument("amount")
@click.option("--refund", is_flag=True, help="You paid the reader, not the reader you.")
@_note_option
@on_option
@json_option
def pay(invocation: Invocation, **asked: Any) -> None:
    """Record a reader's payment."""
    from zinepress.actions.readers import accounts

    with _bad_amount_as_usage_error():
        invocation.show_with_warnings(accounts.pay(invocation.workspace, **asked).table())


@command("zinepress charge arda 4 --dry-run\nzinepress charge arda 4")
@issue_arguments()
@click.option("--reader", "only", multiple=True, help="Only this reader, such as a latecomer.")
@click.option("--dry-run", is_flag=True, help="Show the charges, and record none.")
@on_option
@json_option
def charge(invocation: Invocation, zine: str, number: str, **options: Any) -> None:
    """Charge the paying readers for a released issue, once."""
    from zinepress.actions.readers import accounts

    charging = accounts.charge(invocation.workspace, IssueRef(zine, number), **options)
    invocation.show_with_warnings(charging.entered.table(charging.summary))


@command('zinepress sell arda 3 "Reader One"')
@issue_arguments()
@click.argument("reader")
@click.option("--price", metavar="AMOUNT", help="If not the back_issue price of the zine's terms.")
@click.option("--cash", is_flag=True, help="It is paid for now, by a reader or by anyone else.")
@on_option
@json_option
def sell(invocation: Invocation, zine: str, number: str, reader: str, **options: Any) -> None:
    """Record the sale of a back issue."""
    from zinepress.actions.readers import accounts

    with _bad_amount_as_usage_error():
        sold = accounts.sell(invocation.workspace, IssueRef(zine, number), reader, **options)
    invocation.show_with_warnings(sold.table())


@command('zinepress reverse 17 --note "wrong reader"\nzinepress reverse --issue arda/4')
@click.argument("numbers", metavar="[ENTRY]...", type=int, nargs=-1)
@click.option("--issue", type=Parsed("ZINE/N", IssueRef.parse), help="Every charge for this issue.")
@_note_option
@on_option
@json_option
def reverse(invocation: Invocation, **asked: Any) -> None:
    """Undo entries in the accounts, by adding their opposites."""
    from zinepress.actions.readers import accounts

    invocation.show_with_warnings(accounts.reverse(invocation.workspace, **asked).table())


@command('zinepress balances\nzinepress balances "Reader One"')
@click.argument("reader", required=False)
@json_option
def balances(invocation: Invocation, reader: str | None) -> None:
    """Show every balance, or one reader's account."""
    from zinepress.actions.readers import balances as actions

    workspace = invocation.workspace
    table = actions.statement(workspace, reader) if reader else actions.balances(workspace)
    invocation.show_with_warnings(table)


@command("zinepress expiring arda --within 2")
@click.argument("zine", shell_complete=zines)
@click.option(
    "--within", type=click.IntRange(0), help="Only those with so many issues left, or fewer."
)
@json_option
def expiring(invocation: Invocation, zine: str, within: int | None) -> None:
    """List a zine's paying readers by who runs out next."""
    from zinepress.actions.readers import balances as actions

    invocation.show_with_warnings(actions.expiring(invocation.workspace, zine, within=within))
