"""What the accounts file and the subscriber list say of each reader's money."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate

from zinepress.model.names import fold, parts
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, Refusal, refusal, suggest, warning
from zinepress.model.sections import IssueRef
from zinepress.model.terms import money
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.cash_sales import is_cash, numbers_to_reverse
from zinepress.office.accounts.homes import Homes, homes_of
from zinepress.office.accounts.subjects import IssueNames, may_mean
from zinepress.office.readers.header import AS_ACCOUNT
from zinepress.office.readers.readers import Reader
from zinepress.office.readers.subscribers import Subscribers


def doubled_entries(standing: Iterable[AccountEntry]) -> Iterator[Problem]:
    first: dict[tuple[str, str, str], AccountEntry] = {}
    for entry in standing:
        if entry.kind == "opening" or (entry.kind == "charge" and entry.subject):
            earlier = first.setdefault((entry.kind, fold(entry.account), entry.subject), entry)
            if earlier is not entry:
                what = f"a charge for {entry.subject}" if entry.kind == "charge" else "an opening"
                message = Phrase("{} has {} already, in entry {}. To undo this one, {}").format(
                    entry.account, what, earlier.number, do("reverse", entry.number)
                )
                yield warning("entered-twice", entry.place, message)


def repeated_today(
    new: Sequence[AccountEntry], standing: Iterable[AccountEntry]
) -> Iterator[Problem]:
    earlier = {_content(entry): entry for entry in standing}
    for entry in new:
        same = earlier.get(_content(entry))
        if same and entry.kind in ("payment", "refund", "sale") and not is_cash(entry):
            numbers = " ".join(numbers_to_reverse(entry, new))
            message = Phrase(
                "Entry {} is the same {}, on the same day. If there was only one, {}"
            ).format(same.number, entry.kind, do("reverse", numbers))
            yield warning("entered-twice", same.place, message)


def _content(entry: AccountEntry) -> tuple[object, ...]:
    return entry.kind, fold(entry.account), entry.amount, entry.subject, entry.day, fold(entry.note)


class Accounts:
    """Every reader's entries and balance.

    A reader has one account, whichever of the desk's zines he takes.
    """

    def __init__(
        self,
        entries: Sequence[AccountEntry],
        subscribers: Subscribers,
        issues: IssueNames,
        homes: Homes,
    ) -> None:
        self.issues, self.homes = issues, homes
        self.entries = [
            entry._replace(subject=issues.spelling(entry.subject))
            if entry.kind == "charge"
            else entry
            for entry in entries
        ]
        self.subscribers = subscribers
        self.reversed = {int(entry.subject) for entry in entries if entry.kind == "reversal"}
        self._rows: dict[str, list[Reader]] = defaultdict(list)
        for reader in subscribers.readers:
            self._rows[fold(reader.account)].append(reader)
        self._stopped = [reader for reader in subscribers.readers if reader.status == "stopped"]
        self._entries: dict[str, list[AccountEntry]] = defaultdict(list)
        for entry in self.entries:
            self._entries[fold(entry.account)].append(entry)
        self.openings: list[AccountEntry] = []
        """Balances in the list that have yet to be carried into the accounts file."""
        self._renamed: dict[str, Problem] = {}
        """The accounts whose listed balance is held back, as it may be another account's."""
        for key, rows in self._rows.items():
            listed = _listed(rows)
            if not listed or not self._awaits_opening(rows[0].account, listed):
                continue
            former = self._former_account(rows[0], listed)
            if former:
                self._renamed[key] = _renamed(rows[0], listed, former)
            else:
                note = "from the subscriber list"
                self.openings.append(AccountEntry("opening", rows[0].account, listed, note=note))
        for entry in self.openings:
            self._entries[fold(entry.account)].append(entry)

    def _awaits_opening(self, account: str, listed: Decimal) -> bool:
        """An account under way is opened again only with another amount than was reversed."""
        entries = self.statement(account)
        openings = [entry for entry in entries if entry.kind == "opening"]
        if not openings:
            return not entries
        return not self._standing_of(account, "opening") and openings[-1].amount != listed

    def _former_account(self, reader: Reader, listed: Decimal) -> str | None:
        """Returns the account, if any, that seems to hold a new row's balance already."""
        if self.statement(reader.account):
            return None
        home = homes_of(reader)
        # A stopped row's balance counts too, though it may not have been entered yet.
        for row in self._stopped if reader.status != "stopped" else ():
            if row.opening and row.account != reader.account and home & homes_of(row):
                return row.account
        for key, entries in self._entries.items():
            name = entries[0].account
            has_left = all(row.status == "stopped" for row in self._rows.get(key, ()))
            if has_left and not home.isdisjoint(self.homes.get(key, ())):
                return name
            opened = [entry.amount for entry in self._standing_of(name, "opening")]
            if key in self._rows:
                # Two rows of one name were carried over as one, and have now been told apart.
                has_changed = bool(opened) and opened != [_listed(self._rows[key])]
                is_former = key == fold(reader.name) and has_changed
            else:
                once_held = listed in accumulate(entry.amount for entry in entries)
                # One who left the list before homes were remembered may have lived anywhere.
                is_unplaced = key not in self.homes and not _is_only_a_buyer(entries)
                is_alike = once_held or is_unplaced or _share_a_name(name, reader.name)
                is_former = listed in opened or (is_alike and self.balance(name) != 0)
            if is_former:
                return name
        return None

    def require_known(self, accounts: Iterable[str]) -> None:
        """Refuses while any of these accounts may be an older one under a new name."""
        keys = set(map(fold, accounts))
        problems = [problem for key, problem in self._renamed.items() if key in keys]
        if problems:
            raise Refusal(*(problem._replace(severity="error") for problem in problems))

    def names(self) -> list[str]:
        known = {key: entries[0].account for key, entries in self._entries.items()}
        return list((known | {key: rows[0].account for key, rows in self._rows.items()}).values())

    def named(self, typed: str) -> str:
        for name in self.names():
            if fold(name) == fold(typed):
                return name
        theirs = {r.account: None for r in self.subscribers.readers if fold(r.name) == fold(typed)}
        if len(theirs) == 1:
            return next(iter(theirs))
        advice = suggest("" if theirs else typed, theirs or self.names())
        raise refusal("unknown-reader", f"No one account is called {typed}. {advice}")

    def of_buyer(self, typed: str) -> str | None:
        """Returns the account that a buyer's name means, or None if he is somebody new."""
        known = (*self.names(), *(reader.name for reader in self.subscribers.readers))
        return self.named(typed) if fold(typed) in map(fold, known) else None

    def statement(self, account: str) -> Sequence[AccountEntry]:
        return self._entries.get(fold(account), ())

    def balance(self, account: str) -> Decimal:
        """Returns what an account holds, which is below nothing if the reader owes."""
        return sum((entry.amount for entry in self.statement(account)), Decimal("0.00"))

    def running_balances(self, account: str) -> list[tuple[AccountEntry, Decimal]]:
        entries = self.statement(account)
        return list(zip(entries, accumulate(entry.amount for entry in entries), strict=True))

    def totals(self, currency: str) -> str:
        """Says what the editor holds of his readers' money, and what they owe him."""
        balances = [self.balance(name) for name in self.names()]
        held = sum((balance for balance in balances if balance > 0), Decimal(0))
        owed = held - sum(balances)
        return f"You hold {money(held, currency)}, and are owed {money(owed, currency)}."

    def _standing_of(self, account: str, kind: str) -> list[AccountEntry]:
        entries = self.statement(account)
        return [e for e in entries if e.kind == kind and e.number not in self.reversed]

    def charges(self, account: str) -> list[AccountEntry]:
        return self._standing_of(account, "charge")

    def standing(self) -> list[AccountEntry]:
        return [entry for entry in self.entries if entry.number not in self.reversed]

    def charges_for(self, issue: str) -> list[AccountEntry]:
        subject = self.issues.spelling(issue)
        return [e for e in self.standing() if (e.kind, e.subject) == ("charge", subject)]

    def unlisted_payers(self, ref: IssueRef) -> list[str]:
        """Returns the accounts that were charged for an issue and are not in the list now."""
        charged = (entry.account for entry in self.charges_for(str(ref)))
        return [account for account in charged if fold(account) not in self._rows]

    def _stray_charges(self) -> dict[str, list[AccountEntry]]:
        """Returns the charges that name no issue of the desk, by what they do name."""
        strays = defaultdict(list)
        for entry in self.standing():
            if entry.kind == "charge" and entry.subject not in self.issues.exact:
                strays[entry.subject].append(entry)
        return strays

    def require_no_stray_charge(self, ref: IssueRef, accounts: Iterable[str]) -> None:
        """Refuses if any of these accounts may have paid for the issue under another name."""
        keys = set(map(fold, accounts))
        problems = [
            _stray(entries, str(ref))._replace(severity="error")
            for subject, entries in self._stray_charges().items()
            if may_mean(subject, ref) and any(fold(entry.account) in keys for entry in entries)
        ]
        if problems:
            raise Refusal(*problems)

    def opening_warnings(self) -> Iterator[Problem]:
        for opening in self.openings:
            yield from _several_balances(self._rows[fold(opening.account)], opening.amount)

    def warnings(self) -> Iterator[Problem]:
        yield from self.subscribers.warnings
        yield from self._renamed.values()
        yield from doubled_entries(self.standing())
        yield from (_stray(entries, "ZINE/N") for entries in self._stray_charges().values())
        yield from self.opening_warnings()
        for key, entries in self._entries.items():
            name, rows = entries[0].account, self._rows.get(key)
            balance = self.balance(name)
            if not rows and balance and not _is_only_a_buyer(entries):
                message = Phrase(
                    "{} has a balance of {}, but is not in the list. If the name has changed, put "
                    "the old one {}. If the reader has left, keep the row with the status stopped."
                ).format(name, balance, AS_ACCOUNT)
                yield warning("no-reader", Place(self.subscribers.file), message)
            opened = sum(entry.amount for entry in self._standing_of(name, "opening"))
            ever_opened = [entry.amount for entry in entries if entry.kind == "opening"]
            if rows and _listed(rows) not in (None, opened, *ever_opened[-1:]):
                message = Phrase(
                    "{}'s balance is now kept in the accounts, so this one is not read. Empty it. "
                    "To record money, {}"
                ).format(name, do("pay"))
                yield warning("old-balance", rows[0].place, message)


def _listed(rows: Sequence[Reader]) -> Decimal | None:
    """Rows for different zines add up. A row that is merely repeated does not."""
    given = {row.zines: row.opening for row in rows if row.opening is not None}
    return sum(given.values(), Decimal(0)) if given else None


def _is_only_a_buyer(entries: Sequence[AccountEntry]) -> bool:
    """Says whether an account was never a subscriber's: it has bought things, and taken no zine."""
    kinds = {entry.kind for entry in entries}
    return "sale" in kinds and kinds.isdisjoint({"opening", "charge"})


def _share_a_name(one: str, other: str) -> bool:
    (given, surname, _), (other_given, other_surname, _) = parts(one), parts(other)
    return surname == other_surname or [*given, surname][0] == [*other_given, other_surname][0]


def _renamed(reader: Reader, listed: Decimal, former: str) -> Problem:
    pay = do("pay", f'"{reader.account}"', f"{abs(listed):.2f}", *["--refund"] * (listed < 0))
    message = Phrase(
        "{}'s balance of {} is not counted, for it may be the money that is kept under {}. If "
        "they are one reader, put {} {} in this row. If they are two, empty this row's balance, "
        "and to record it, {}"
    ).format(reader.account, f"{listed:.2f}", former, former, AS_ACCOUNT, pay)
    return warning("renamed-reader", reader.place, message)


def _stray(entries: Sequence[AccountEntry], example: str) -> Problem:
    subject = entries[0].subject
    these = "This charge is"
    if len(entries) > 1:
        these = f"This charge and {len(entries) - 1} more like it are"
    said = f"for {subject}, which is no issue of this desk" if subject else "for no issue"
    message = (
        f"{these} {said}, so an issue could be charged twice. Write the issue after the amount, "
        f"as {example}. If it was for something else, change the word charge to sale."
    )
    return warning("stray-charge", entries[0].place, message)


def _several_balances(rows: Sequence[Reader], listed: Decimal) -> Iterator[Problem]:
    """Warns when a balance on two rows is added to itself, or one is passed over."""
    given = [row for row in rows if row.opening]
    amounts = {row.opening for row in given}
    is_doubled = len(amounts) == 1 and listed not in amounts
    is_dropped = len(amounts) > 1 and len({row.zines for row in given}) < len(given)
    if is_doubled or is_dropped:
        lines = " and ".join(str(row.place.line) for row in given)
        message = (
            f"{rows[0].account} has a balance on lines {lines}, and the account opens with "
            f"{listed:.2f}. If that is wrong, give the whole balance on one row only, and "
            "reverse the opening if it has been entered."
        )
        yield warning("two-balances", given[-1].place, message)
