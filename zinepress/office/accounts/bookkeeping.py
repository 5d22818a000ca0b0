"""The rules for new entries in the accounts."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from zinepress.model.desk import Desk
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import refusal
from zinepress.model.sections import IssueRef
from zinepress.model.terms import Terms, amount_of
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.balances import Accounts


def currency_of(desk: Desk) -> str:
    """Returns the one currency of the desk's accounts, and refuses if its zines use two."""
    terms = [z.terms for z in desk.zines.values() if z.terms and not z.terms.is_free]
    terms = terms or [zine.terms for zine in desk.zines.values() if zine.terms] or [Terms()]
    other = next((t for t in terms if t.currency != terms[0].currency), None)
    if other:
        message = (
            f"A desk's accounts are in one currency, but its zines use {terms[0].currency} and "
            f"{other.currency}. Make them agree, or give this zine a desk of its own."
        )
        raise refusal("two-currencies", message, other.place.at("currency"))
    return terms[0].currency


def positive_amount(text: str, currency: str) -> Decimal:
    """Returns a figure as it was typed, if it is a whole number of cents above nothing."""
    try:
        amount = amount_of(text, currency)
    except ValueError as fault:
        raise refusal("bad-amount", str(fault)) from None
    if amount <= 0:
        raise refusal("bad-amount", f"{text} is no money. Give an amount above nothing.")
    return amount


def reversals(
    accounts: Accounts, numbers: Sequence[int], issue: IssueRef | None, note: str
) -> Iterator[AccountEntry]:
    charges = accounts.charges_for(str(issue)) if issue else []
    if issue and not charges:
        raise refusal("unknown-entry", Phrase("Nobody stands charged for {}.").format(issue))
    by_number = {entry.number: entry for entry in accounts.entries}
    for number in dict.fromkeys([*numbers, *(charge.number for charge in charges)]):
        if number not in by_number:
            message: str = Phrase("There is no entry {}. To find it, {}").format(
                number, do("balances", "READER")
            )
            raise refusal("unknown-entry", message)
        entry = by_number[number]
        if entry.kind == "reversal" or number in accounts.reversed:
            message = f"Entry {number} is a reversal, or has had one. Make a new entry."
            raise refusal("reversed", message)
        yield AccountEntry("reversal", entry.account, -entry.amount, str(number), note)
