"""Whom to charge for an issue, so that nobody pays twice."""

from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple

from zinepress.model.desk import Desk
from zinepress.model.names import fold
from zinepress.model.phrases import Phrase, do
from zinepress.model.post import POST_FILE
from zinepress.model.problems import NOWHERE, Place, Problem, Refusal, error, refusal, warning
from zinepress.model.sections import IssueRef
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.balances import Accounts
from zinepress.office.post.dues import Due, Recipients, find_recipients
from zinepress.office.post.email_deliveries import find_deliveries
from zinepress.office.post.email_log import SentLog
from zinepress.office.post.paper_log import read_printed
from zinepress.office.post.renamed_issues import charges_under_old_names
from zinepress.office.readers.header import AS_ACCOUNT
from zinepress.office.readers.postal_addresses import Address
from zinepress.office.readers.readers import Reader
from zinepress.publish.pdfs.postage import Tariff


class Charges(NamedTuple):
    """The charges to record, with warnings of changed prices and of latecomers passed over."""

    entries: list[AccountEntry]
    warnings: list[Problem]
    latecomers: Sequence[str] = ()


class Payers(NamedTuple):
    recipients: Recipients
    got_it: set[str]
    """Their accounts, folded. Empty until the issue has once been charged."""


def require_real_rates(desk: Desk, tariff: Tariff) -> None:
    """Refuses a price that rests on the example's postage rates."""
    if desk.post.example and tariff.parcel:
        message = "These rates are only an example. Put in your own, and take this line out."
        raise refusal("example-rates", message, desk.post.place.at("example"))


def find_charges(
    root: Path, desk: Desk, ref: IssueRef, tariff: Tariff, accounts: Accounts, only: Sequence[str]
) -> Charges:
    """Returns the charges still to be made for an issue, to everyone or only to those named.

    Once an issue has been charged, a latecomer must be named. Otherwise a reader whose name had
    been mended in the list would pay twice, or a newcomer for an issue that he never got.
    """
    renamed = list(charges_under_old_names(ref, desk, accounts))
    if renamed:
        raise Refusal(*renamed)
    charged = {fold(entry.account) for entry in accounts.charges_for(str(ref))}
    recipients, got_it = find_payers(root, desk, ref, tariff, accounts)
    cautions = (*tariff.cautions(), *recipients.cautions(tariff.terms))
    warnings = [warning("price", NOWHERE, caution) for caution in cautions]
    dues = [due for due in recipients.dues if due.price != 0]
    if only:
        dues = _named(dues, [accounts.named(name) for name in only], ref)
    dues = [due for due in dues if fold(due.reader.account) not in charged]
    latecomers = []
    if got_it and not only:
        latecomers = [due for due in dues if charged or fold(due.reader.account) not in got_it]
        dues = [due for due in dues if not charged and fold(due.reader.account) in got_it]
        unlisted = accounts.unlisted_payers(ref)
        warnings += (_latecomer(due, ref, unlisted) for due in latecomers)
        if not charged:
            warnings += _no_longer_listed(ref, accounts, recipients)
    problems = list(_obstacles(dues))
    if problems:
        raise Refusal(*problems)
    entries = [
        AccountEntry("charge", due.reader.account, -due.price, str(ref))
        for due in dues
        if due.price
    ]
    return Charges(entries, warnings, [due.reader.account for due in latecomers])


def find_payers(
    root: Path, desk: Desk, ref: IssueRef, tariff: Tariff, accounts: Accounts
) -> Payers:
    """Returns today's readers or, once the issue has been charged, each as he got it."""
    once_charged = set(map(fold, _once_charged(ref, accounts)))
    if not once_charged:
        return Payers(find_recipients(ref, accounts, tariff, desk.post), set())
    readers = accounts.subscribers.of(ref.zine)
    deliveries = find_deliveries(root, desk.issue(ref), Recipients(list(map(Due, readers)), []))
    emailed = {fold(one.due.reader.account) for one in deliveries if one.copies}
    # One who has since gone over to paper has no delivery, but the log has his account.
    emailed |= {fold(line.account) for line in SentLog(root, ref).lines if line.event == "sent"}
    printed = read_printed(root, ref)
    labelled = {fold(name): to for name, to in (printed.accounts if printed else {}).items()}
    stopped_since = once_charged - {fold(r.account) for r in readers if r.status != "stopped"}

    def as_he_was(reader: Reader) -> Reader:
        account = fold(reader.account)
        if account in labelled:
            reader = reader._replace(address=Address((), country=labelled[account]))
        elif account in emailed and (printed or not reader.email):
            reader = reader._replace(address=None)
        could_get_it = reader.address or account in emailed or (reader.email and not emailed)
        is_owing = account in stopped_since and could_get_it
        return reader._replace(status="pays") if is_owing else reader

    listed = accounts.subscribers
    then = copy(accounts)
    then.subscribers = listed._replace(readers=tuple(map(as_he_was, listed.readers)))
    return Payers(
        find_recipients(ref, then, tariff, desk.post), {*once_charged, *emailed, *labelled}
    )


def _once_charged(ref: IssueRef, accounts: Accounts) -> list[str]:
    charges = (e for e in accounts.entries if (e.kind, e.subject) == ("charge", str(ref)))
    return list(dict.fromkeys(entry.account for entry in charges))


def _no_longer_listed(
    ref: IssueRef, accounts: Accounts, recipients: Recipients
) -> Iterator[Problem]:
    listed = {fold(due.reader.account) for due in recipients.dues}
    for account in _once_charged(ref, accounts):
        if fold(account) not in listed:
            message = Phrase(
                "{} was once charged for {}, but is not now, for the list does not have him "
                "getting it. If he did, mend his row, and charge him by name."
            ).format(account, ref)
            yield warning("not-charged-again", Place(accounts.subscribers.file), message)


def _named(dues: Sequence[Due], accounts: Sequence[str], ref: IssueRef) -> list[Due]:
    paying = {fold(due.reader.account) for due in dues}
    for account in accounts:
        if fold(account) not in paying:
            raise refusal(
                "no-charge",
                Phrase("{} does not get {}, or has nothing to pay for it.").format(account, ref),
            )
    return [due for due in dues if fold(due.reader.account) in map(fold, accounts)]


def _latecomer(due: Due, ref: IssueRef, unlisted: Sequence[str]) -> Problem:
    message = Phrase("{} has been charged, but not to {}. ").format(ref, due.reader.account)
    if unlisted:
        message += Phrase(
            "It was charged to {}, no longer in the list: if this is the same reader, it is paid, "
            "and the old name belongs {}. "
        ).format(" and ".join(unlisted), AS_ACCOUNT)
    message += Phrase("If it is owed, {}").format(
        do("charge", *ref, "--reader", f'"{due.reader.account}"')
    )
    return warning("not-charged", due.reader.place, message)


def _obstacles(dues: Sequence[Due]) -> Iterator[Problem]:
    first: dict[str, int] = {}
    for reader, price, *_ in dues:
        line = first.setdefault(fold(reader.account), reader.place.line)
        if line != reader.place.line:
            message: str = Phrase(
                "This row and line {} would both be charged to {}. Keep one, or tell them apart {}."
            ).format(line, reader.account, AS_ACCOUNT)
            yield error("same-reader", reader.place, message)
        if price is None:
            message = (
                f"{reader.name} pays the postage, but {POST_FILE} has no rate for it. Add one."
            )
            yield error("no-rate", reader.place, message)
