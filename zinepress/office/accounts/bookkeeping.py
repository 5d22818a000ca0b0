"""The rules for new entries in the accounts, and the recording of them."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from types import MappingProxyType
from typing import NamedTuple

from zinepress.model.desk import Desk
from zinepress.model.problems import Problem, Refusal, refusal
from zinepress.model.sections import IssueRef
from zinepress.model.terms import Terms, amount_of
from zinepress.office.accounts.accounts_file import (
    MISSING_ENTRY,
    AccountEntry,
    numbered,
    with_entries,
    with_spare,
)
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.cash_sales import cash_left
from zinepress.office.accounts.repeats import repeated_today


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


def positive_amount(given: Decimal | str, currency: str) -> Decimal:
    """Returns a figure, or one as it was typed, if it is a whole number of cents above nothing."""
    text = given if isinstance(given, str) else f"{given:f}"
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
    """Yields the opposite of each entry of those numbers, and of every charge for the issue."""
    charges = accounts.charges_for(str(issue)) if issue else []
    if issue and not charges:
        raise refusal("unknown-entry", f"Nobody stands charged for {issue}.")
    by_number = {entry.number: entry for entry in accounts.entries}
    for number in dict.fromkeys([*numbers, *(charge.number for charge in charges)]):
        if number not in by_number:
            message = f"There is no entry {number}. Find it with: zinepress balances READER"
            raise refusal("unknown-entry", message)
        entry = by_number[number]
        if entry.kind == "reversal" or number in accounts.reversed:
            message = f"Entry {number} is a reversal, or has had one. Make a new entry."
            raise refusal("reversed", message)
        yield AccountEntry("reversal", entry.account, -entry.amount, str(number), note)


class Recorded(NamedTuple):
    """New entries with their numbers, and the accounts as they stand with them."""

    entries: list[AccountEntry]
    accounts: Accounts
    warnings: list[Problem]
    own_warnings: Sequence[Problem] = ()
    """Those of the warnings that the new entries themselves have caused."""
    files: Mapping[str, bytes] = MappingProxyType({})
    """What must be written, for the entries to be made."""


def record(
    stored: bytes, accounts: Accounts, entries: Sequence[AccountEntry], day: date
) -> Recorded:
    """Returns the accounts with entries added, after any opening balances that they lack."""
    if not entries:
        return Recorded([], accounts, list(accounts.warnings()))
    for doubt in accounts.subscribers.warnings:
        if doubt.code == MISSING_ENTRY:
            raise Refusal(doubt._replace(severity="error"))
    accounts.require_known(entry.account for entry in entries)
    new = list(numbered([*accounts.openings, *entries], accounts.entries, day))
    files = with_spare(with_entries(stored, new))
    after = Accounts(
        [*accounts.entries, *new], accounts.subscribers, accounts.issues, accounts.homes
    )
    undone = (entry for entry in accounts.standing() if entry.number in after.reversed)
    own = [*repeated_today(new, accounts.standing()), *cash_left(undone, after.standing())]
    warnings = [*after.warnings(), *accounts.opening_warnings(), *own]
    return Recorded(new[len(accounts.openings) :], after, warnings, own, files)
