"""What the ledger and the subscriber list say of each reader's money."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from zinepress.model.names import fold
from zinepress.model.problems import Place, Problem, refusal, suggest, warning
from zinepress.post.ledger import Entry
from zinepress.post.readers import Reader
from zinepress.post.subscribers import Subscribers


class Accounts:
    """A reader has one account, whichever of the desk's zines he takes."""

    def __init__(self, entries: Sequence[Entry], subscribers: Subscribers) -> None:
        self.entries = entries
        self.subscribers = subscribers
        self.reversed = {int(entry.subject) for entry in entries if entry.kind == "reversal"}
        self._rows: dict[str, list[Reader]] = defaultdict(list)
        for reader in subscribers.readers:
            self._rows[fold(reader.account)].append(reader)
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._entries[fold(entry.account)].append(entry)
        self.openings = list(self._openings())
        """Balances in the list that have yet to be carried into the ledger."""
        for entry in self.openings:
            self._entries[fold(entry.account)].append(entry)

    def _openings(self) -> Iterator[Entry]:
        for rows in self._rows.values():
            entries = self.statement(rows[0].account)
            # An account under way is opened again only if its opening has been reversed.
            openings = {entry.number for entry in entries if entry.kind == "opening"}
            is_unopened = not entries or (openings and openings <= self.reversed)
            if is_unopened and (listed := _listed(rows)):
                yield Entry("opening", rows[0].account, listed, note="from the subscriber list")

    def names(self) -> list[str]:
        """Every account, spelled as the list has it."""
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

    def statement(self, account: str) -> Sequence[Entry]:
        return self._entries.get(fold(account), ())

    def balance(self, account: str) -> Decimal:
        return sum((entry.amount for entry in self.statement(account)), Decimal("0.00"))

    def _live(self, account: str, kind: str) -> list[Entry]:
        entries = self.statement(account)
        return [e for e in entries if e.kind == kind and e.number not in self.reversed]

    def charges(self, account: str) -> list[Entry]:
        return self._live(account, "charge")

    def charges_for(self, issue: str) -> list[Entry]:
        live = (entry for entry in self.entries if entry.number not in self.reversed)
        return [entry for entry in live if (entry.kind, entry.subject) == ("charge", issue)]

    def warnings(self) -> Iterator[Problem]:
        yield from self.subscribers.warnings
        for key, entries in self._entries.items():
            name, rows = entries[0].account, self._rows.get(key)
            if not rows and (balance := self.balance(name)):
                message = (
                    f"{name} has a balance of {balance}, but is not in the list. If the name has "
                    "changed, put the old one in a column headed account. If the reader has "
                    "left, keep the row with the status stopped."
                )
                yield warning("no-reader", Place(self.subscribers.file), message)
            opened = sum(entry.amount for entry in self._live(name, "opening"))
            if rows and _listed(rows) not in (None, opened):
                message = (
                    f"{name}'s balance is now kept in the accounts, so this one is not read. "
                    "Empty the cell, and record money with: zinepress pay"
                )
                yield warning("old-balance", rows[0].place, message)


def _listed(rows: Sequence[Reader]) -> Decimal | None:
    """Rows for different zines add up. A row that is merely repeated does not."""
    given = {row.zines: row.opening for row in rows if row.opening is not None}
    return sum(given.values(), Decimal(0)) if given else None
