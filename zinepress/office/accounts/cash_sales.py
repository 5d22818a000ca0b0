"""A sale that is paid for at once, which is two entries: the payment, and then the sale."""

from collections.abc import Iterable, Iterator

from zinepress.model.names import fold
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Problem, warning
from zinepress.office.accounts.accounts_file import AccountEntry

_CASH = "cash"


def with_cash(sale: AccountEntry) -> list[AccountEntry]:
    """Returns a sale after the payment that cancels it. One that costs nothing needs none."""
    if not sale.amount:
        return [sale]
    return [AccountEntry("payment", sale.account, -sale.amount, note=_CASH), sale]


def is_cash(entry: AccountEntry) -> bool:
    return (entry.kind, entry.note) == ("payment", _CASH)


def cash_for(sale: AccountEntry, entries: Iterable[AccountEntry]) -> AccountEntry | None:
    if sale.kind != "sale":
        return None
    wanted = sale.number - 1, fold(sale.account), -sale.amount
    payments = filter(is_cash, entries)
    return next((p for p in payments if (p.number, fold(p.account), p.amount) == wanted), None)


def numbers_to_reverse(entry: AccountEntry, entries: Iterable[AccountEntry]) -> list[str]:
    """Returns the numbers that undo an entry: its own, after that of any cash that came with it."""
    return [str(one.number) for one in (cash_for(entry, entries), entry) if one]


def cash_left(undone: Iterable[AccountEntry], standing: list[AccountEntry]) -> Iterator[Problem]:
    """Warns of each sale just reversed whose payment still stands, and might be entered again."""
    for sale in undone:
        payment = cash_for(sale, standing)
        if payment:
            message = Phrase(
                "The {} that came with entry {} stays to the credit of {}, so do not enter it "
                "again with another sale. If it never came, or you gave it back, {}"
            ).format(payment.amount, sale.number, sale.account, do("reverse", payment.number))
            yield warning("cash-left", payment.place, message)
