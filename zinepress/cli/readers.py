"""pay, charge, sell, reverse, balances and expiring."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import TYPE_CHECKING

import click

from zinepress.actions.problems import problems_json
from zinepress.cli.arguments import Parsed, issue_arguments, zines
from zinepress.cli.invocation import Invocation, command, json_option
from zinepress.model.dates import IssueDate
from zinepress.model.problems import Refusal
from zinepress.model.sections import IssueRef

if TYPE_CHECKING:
    from zinepress.actions.readers.accounts import ChargeResult, EntriesResult
    from zinepress.actions.readers.balances import BalancesResult, ExpiringResult, StatementResult

    _Result = EntriesResult | ChargeResult | BalancesResult | StatementResult | ExpiringResult


def _day(text: str) -> date:
    parsed = IssueDate.parse(text)
    if parsed.day is None:
        raise ValueError(f"{text} has no day. Write it as 1 Aug 1989 or 1989-08-01.")
    return parsed.as_date()


on_option = click.option("--on", type=Parsed("DATE", _day), help="The date, if not today.")
_note_option = click.option("--note", default="", help="A remark for the accounts.")


@contextmanager
def _bad_amount_as_usage_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.problems[0].code == "bad-amount":
            raise click.BadParameter(str(refusal)) from None
        raise


def _show(invocation: Invocation, result: "_Result") -> None:
    if invocation.wants_json:
        invocation.answer(result.as_json() | problems_json(result.warnings, invocation.root))
    else:
        invocation.report(result.warnings)
        invocation.show(result)


@command('zinepress pay "Reader One" 5.00 --note "cheque 112"')
@click.argument("reader")
@click.argument("amount")
@click.option("--refund", is_flag=True, help="You paid the reader, not the reader you.")
@_note_option
@on_option
@json_option
def pay(
    invocation: Invocation, reader: str, amount: str, refund: bool, note: str, on: date | None
) -> None:
    """Record a reader's payment."""
    from zinepress.actions.readers import accounts

    request = accounts.PayRequest(reader, amount, refund, note, on)
    with _bad_amount_as_usage_error():
        _show(invocation, accounts.pay(invocation.workspace, request))


@command("zinepress charge arda 4 --dry-run\nzinepress charge arda 4")
@issue_arguments()
@click.option("--reader", "only", multiple=True, help="Only this reader, such as a latecomer.")
@click.option("--dry-run", is_flag=True, help="Show the charges, and record none.")
@on_option
@json_option
def charge(
    invocation: Invocation,
    zine: str,
    number: str,
    only: tuple[str, ...],
    dry_run: bool,
    on: date | None,
) -> None:
    """Charge the paying readers for a released issue, once."""
    from zinepress.actions.readers import accounts

    request = accounts.ChargeRequest(IssueRef(zine, number), only, dry_run, on)
    _show(invocation, accounts.charge(invocation.workspace, request))


@command('zinepress sell arda 3 "Reader One"')
@issue_arguments()
@click.argument("reader")
@click.option("--price", metavar="AMOUNT", help="If not the back_issue price of the zine's terms.")
@click.option("--cash", is_flag=True, help="It is paid for now, by a reader or by anyone else.")
@on_option
@json_option
def sell(
    invocation: Invocation,
    zine: str,
    number: str,
    reader: str,
    price: str | None,
    cash: bool,
    on: date | None,
) -> None:
    """Record the sale of a back issue."""
    from zinepress.actions.readers import accounts

    request = accounts.SellRequest(IssueRef(zine, number), reader, price, cash, on)
    with _bad_amount_as_usage_error():
        _show(invocation, accounts.sell(invocation.workspace, request))


@command('zinepress reverse 17 --note "wrong reader"\nzinepress reverse --issue arda/4')
@click.argument("entries", metavar="[ENTRY]...", type=int, nargs=-1)
@click.option("--issue", type=Parsed("ZINE/N", IssueRef.parse), help="Every charge for this issue.")
@_note_option
@on_option
@json_option
def reverse(
    invocation: Invocation,
    entries: tuple[int, ...],
    issue: IssueRef | None,
    note: str,
    on: date | None,
) -> None:
    """Undo entries in the accounts, by adding their opposites."""
    from zinepress.actions.readers import accounts

    request = accounts.ReverseRequest(entries, issue, note, on)
    _show(invocation, accounts.reverse(invocation.workspace, request))


@command('zinepress balances\nzinepress balances "Reader One"')
@click.argument("reader", required=False)
@json_option
def balances(invocation: Invocation, reader: str | None) -> None:
    """Show every balance, or one reader's account."""
    from zinepress.actions.readers import balances as actions

    if reader:
        _show(invocation, actions.statement(invocation.workspace, actions.StatementRequest(reader)))
    else:
        _show(invocation, actions.balances(invocation.workspace))


@command("zinepress expiring arda --within 2")
@click.argument("zine", shell_complete=zines)
@click.option(
    "--within", type=click.IntRange(0), help="Only those with so many issues left, or fewer."
)
@json_option
def expiring(invocation: Invocation, zine: str, within: int | None) -> None:
    """List a zine's paying readers by who runs out next."""
    from zinepress.actions.readers import balances as actions

    _show(invocation, actions.expiring(invocation.workspace, actions.ExpiringRequest(zine, within)))
