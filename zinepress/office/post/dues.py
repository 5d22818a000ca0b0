"""Who gets an issue, and what he pays for it."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from zinepress.issues.edition.words import counted
from zinepress.model.names import by_surname, fold
from zinepress.model.phrases import FileName, Phrase
from zinepress.model.post import HOME, POST_FILE, Post
from zinepress.model.problems import refusal
from zinepress.model.sections import IssueRef
from zinepress.model.terms import Terms
from zinepress.office.accounts.balances import Accounts
from zinepress.office.readers.readers import Reader, issue_order
from zinepress.publish.pdfs.postage import Tariff


class Due(NamedTuple):
    reader: Reader
    price: Decimal | None = Decimal(0)
    """What charging takes from his balance. None if it waits on a postage rate."""
    note: str = ""
    """For his label, or the head of his e-mail. It reads the same before charging and after."""
    owes: bool = False
    new_price: Decimal | None = None
    """What he would be charged now, if he has been charged another amount."""


class LeftOut(NamedTuple):
    reader: Reader
    reason: str


class Recipients(NamedTuple):
    dues: list[Due]
    left_out: list[LeftOut]

    def on_paper(self, post: Post) -> dict[str, list[Due]]:
        """Returns those who take paper by destination, home first, and then by postcode."""
        keyed = []
        for n, due in enumerate(self.dues):
            address = due.reader.address
            if address:
                where, postcode = (
                    post.destination(address.country),
                    address.postcode.replace(" ", ""),
                )
                keyed.append((where != HOME, where, postcode, by_surname(due.reader.name), n))
        bundles: dict[str, list[Due]] = {}
        for _, where, *_, n in sorted(keyed):
            bundles.setdefault(where, []).append(self.dues[n])
        return bundles

    def countries(self) -> dict[str, str]:
        """Returns the country of each account that takes paper, or nothing for one at home."""
        readers = (due.reader for due in self.dues)
        return {reader.account: reader.address.country for reader in readers if reader.address}

    def by_email(self) -> list[Due]:
        first: dict[str, Due] = {}
        for due in self.dues:
            if due.reader.email:
                first.setdefault(due.reader.email.casefold(), due)
        return list(first.values())

    def cautions(self, terms: Terms) -> Iterator[str]:
        repriced = [
            (due.reader.name, terms.money(due.price), terms.money(due.new_price))
            for due in self.dues
            if due.price is not None and due.new_price is not None
        ]
        if repriced:
            name, old, new = repriced[0]
            yield (
                f"The price has changed for {counted(len(repriced), 'reader')} charged already: "
                f"{name} paid {old}, and would now pay {new}. The charges stand unless you "
                "reverse them and charge again."
            )


def find_recipients(ref: IssueRef, accounts: Accounts, tariff: Tariff, post: Post) -> Recipients:
    recipients, readers = Recipients([], []), accounts.subscribers.of(ref.zine)
    require_home_country(tariff.terms, post)
    # Either mistake would put a wrong balance on a label, as well as in the accounts.
    paying = [reader.account for reader in readers if reader.status == "pays"]
    accounts.require_known(paying)
    charged = {fold(entry.account) for entry in accounts.charges_for(str(ref))}
    accounts.require_no_stray_charge(ref, (name for name in paying if fold(name) not in charged))
    for reader in readers:
        price = tariff.by_email()
        if reader.address:
            price = tariff.on_paper(post.destination(reader.address.country))
        match _due(reader, ref, price, accounts, tariff.terms):
            case Due() as due:
                recipients.dues.append(due)
            case reason:
                recipients.left_out.append(LeftOut(reader, reason))
    return recipients


def require_home_country(terms: Terms, post: Post) -> None:
    """Refuses prices abroad with no home country, lest a neighbour be made to pay one."""
    if terms.abroad and not post.country:
        message = Phrase(
            "Prices abroad depend on where you post from. Give {country}, such as USA, in {}."
        ).format(FileName(POST_FILE))
        raise refusal("no-country", message, terms.place.at("zones"))
    if post.country in terms.abroad:
        message = Phrase(
            "You post from {}, so it is not abroad. Give its price as {price}."
        ).format(post.country)
        raise refusal("bad-value", message, terms.place.at("zones"))


def _due(
    reader: Reader, ref: IssueRef, price: Decimal | None, accounts: Accounts, terms: Terms
) -> Due | str:
    """Returns what a reader pays and what his label says, or else why he is left out."""
    if reader.status == "stopped":
        return "stopped"
    if reader.status != "pays":
        return Due(reader, note="Trade" if reader.status == "trade" else "Free copy")
    balance = accounts.balance(reader.account)
    after = f"Balance after #{ref.number}: "
    charges = [entry for entry in accounts.charges(reader.account) if entry.subject == str(ref)]
    if charges:
        paid = -charges[0].amount
        new_price = None if price == paid else price
        return Due(reader, paid, after + terms.money(balance), balance < 0, new_price)
    if reader.last_issue:
        last, this = issue_order(reader.last_issue), issue_order(ref.number)
        if last == this:
            return Due(reader, note=f"Last issue: #{reader.last_issue} (this one)")
        if last > this:
            return Due(reader, note=f"Last issue: #{reader.last_issue}")
        if balance <= 0:
            return f"last issue was #{reader.last_issue}"
    if terms.is_free and not balance:
        return Due(reader, note="Free copy")
    if price is None:
        return Due(reader, None, f"Balance before #{ref.number}: {terms.money(balance)}")
    return Due(reader, price, after + terms.money(balance - price), balance < price)
