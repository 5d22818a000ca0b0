"""Readers, and the rows that are hidden or may be one reader twice."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from zinepress.issues.edition.words import listed
from zinepress.model.issues import natural_key
from zinepress.model.names import fold, parts, unaccented
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Place, Problem, warning
from zinepress.office.readers.header import AS_ACCOUNT
from zinepress.office.readers.postal_addresses import Address

_MOST_NAMED = 5
Status = Literal["pays", "trade", "free", "stopped"]


class Reader(NamedTuple):
    place: Place
    name: str
    account: str
    """The name that his money is kept under."""
    address: Address | None = None
    """Only if he takes paper."""
    email: str = ""
    """Only if he takes e-mail."""
    status: Status = "pays"
    office: str = ""
    last_issue: str = ""
    opening: Decimal | None = None
    """His balance from before the accounts were kept here."""
    zines: frozenset[str] = frozenset()
    """With none named, he takes them all."""

    def takes(self, zine: str) -> bool:
        return not self.zines or zine in self.zines


def issue_order(number: str) -> tuple[str | int, ...]:
    return natural_key(number.lower())[0]


def in_hidden_rows(readers: Iterable[Reader], lines: Collection[int]) -> Iterator[Problem]:
    """Yields one warning for all who get the zine though their rows are hidden.

    A filter that was left on hides rows too, so hiding cannot be taken to mean stopped.
    """
    hidden = [r for r in readers if r.place.line in lines and r.status != "stopped"]
    if not hidden:
        return
    names = [f"{reader.name} (line {reader.place.line})" for reader in hidden[:_MOST_NAMED]]
    if len(hidden) > _MOST_NAMED:
        names.append(f"{len(hidden) - _MOST_NAMED} more")
    message = (
        f"Hidden rows are read like the rest, so the zine still goes to {listed(names)}. "
        "Unhide them or clear the filter, and give the status stopped to any who have left."
    )
    yield warning("hidden-row", hidden[0].place, message)


def lookalikes(readers: Iterable[Reader]) -> Iterator[Problem]:
    seen: dict[tuple[str, ...], list[Reader]] = defaultdict(list)
    for reader in (reader for reader in readers if reader.status != "stopped"):
        matches = []
        for key in _match_keys(reader):
            earlier = next((r for r in seen[key] if share_a_zine(r, reader)), None)
            if earlier:
                matches.append((earlier, key[0]))
            seen[key].append(reader)
        for earlier, likeness in matches[:1]:
            message = Phrase(
                "{} has the same {} as {} on line {}. If they are one reader, keep one row. If "
                "they are two, tell them apart {}."
            ).format(reader.name, likeness, earlier.name, earlier.place.line, AS_ACCOUNT)
            yield warning("same-reader", reader.place, message)


def _match_keys(reader: Reader) -> Iterator[tuple[str, ...]]:
    if reader.email:
        yield "e-mail address", reader.email.casefold()
    given, surname, suffix = parts(reader.account)
    if reader.account == reader.name and len(given) > 1 and len(given[-1]) == 1:
        given = given[:-1]  # A middle initial comes and goes.
    yield "name", *sorted([*given, surname, suffix])
    if reader.address and reader.account == reader.name:
        street = "".join(unaccented(fold(reader.address.lines[0])).split())
        yield "surname and address", surname, suffix, street, reader.address.postcode


def share_a_zine(one: Reader, other: Reader) -> bool:
    return not (one.zines and other.zines) or bool(one.zines & other.zines)
