"""Who an order is for, and where it goes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zinepress.model.names import fold
from zinepress.model.post import HOME, Post
from zinepress.model.problems import NOWHERE, Problem, nearest, refusal, warning
from zinepress.model.registry import BankTerms
from zinepress.office.accounts.accounts_file import AccountEntry, account_name
from zinepress.office.accounts.balances import Accounts
from zinepress.office.post.stationery import Addressee, addressee
from zinepress.office.readers.postal_addresses import AddressCells, read_address
from zinepress.office.readers.readers import Reader

SOLD = "variants"
"""The first word of what a sale is for, before the designators."""
_BEFORE_ADDRESS, _BETWEEN_LINES = ", to ", " / "


class Buyer(NamedTuple):
    reader: Reader
    warnings: list[Problem]

    def is_bank(self, terms: BankTerms) -> bool:
        """Says whether the bank's terms name him, or his office, as getting copies free."""
        names = (self.reader.name, self.reader.account, self.reader.office)
        return any(fold(name) in map(fold, terms.free_to) for name in names if name)

    def label(self, post: Post) -> Addressee:
        if self.reader.address:
            return addressee(self.reader, post, "")
        return Addressee(self.reader.place, (self.reader.name,))

    def label_warnings(self, post: Post, *, is_free: bool) -> Iterator[Problem]:
        yield from self.warnings
        name, address = self.reader.name, self.reader.address
        if not address:
            message = f"No address is known for {name}. Write it on the label, or give it."
            yield warning("no-address", NOWHERE, message)
        elif post.destination(address.country) != HOME and not is_free:
            message = (
                f"This order goes to {address.country}, and is priced as for home. "
                "If another bank serves that area, pass the order on to it."
            )
            yield warning("order-abroad", NOWHERE, message)


def find_buyer(accounts: Accounts, typed: str, address: Sequence[str], post: Post) -> Buyer:
    """Returns the buyer whom a name means. An address that is given replaces the list's."""
    readers = accounts.subscribers.readers
    name = account_name(typed)
    account = accounts.of_buyer(name)
    if account:
        name = account
    elif not address:
        _require_no_slip(name, [*accounts.names(), *(reader.name for reader in readers)])
    rows = [reader for reader in readers if fold(reader.account) == fold(name)]
    reader = next((row for row in rows if row.address), rows[0] if rows else None)
    buyer = Buyer(reader or Reader(NOWHERE, name, name), [])
    if address or buyer.reader.address:
        return sent_to(buyer, address, post)
    noted = filter(None, map(noted_address, reversed(accounts.statement(name))))
    return sent_to(buyer, next(noted, ()), post)


def sent_to(buyer: Buyer, address: Sequence[str], post: Post) -> Buyer:
    if not address:
        return buyer
    try:
        given, doubts = read_address(AddressCells(address), post.country)
    except ValueError as fault:
        raise refusal("bad-address", str(fault)) from None
    warnings = [warning("address", NOWHERE, doubt) for doubt in doubts]
    return Buyer(buyer.reader._replace(address=given, place=NOWHERE), warnings)


def address_note(address: Sequence[str]) -> str:
    lines = [line for typed in address for line in typed.splitlines() if line.strip()]
    return _BEFORE_ADDRESS + _BETWEEN_LINES.join(lines) if lines else ""


def noted_address(entry: AccountEntry) -> list[str]:
    address = entry.note.partition(_BEFORE_ADDRESS)[2]
    return address.split(_BETWEEN_LINES) if address and entry.subject.startswith(SOLD) else []


def _require_no_slip(name: str, known: Sequence[str]) -> None:
    """A misspelt reader would otherwise be given a second account."""
    near = nearest(name, known)
    if near:
        message = (
            f"No reader is called {name}. Did you mean {near}? "
            "If this is somebody new, give his address."
        )
        raise refusal("unknown-reader", message)
