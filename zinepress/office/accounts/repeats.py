"""Entries that may record the same money twice."""

from collections.abc import Iterable, Iterator, Sequence

from zinepress.model.names import fold
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Problem, warning
from zinepress.office.accounts.accounts_file import AccountEntry
from zinepress.office.accounts.cash_sales import is_cash, numbers_to_reverse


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
