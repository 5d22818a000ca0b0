"""The accounts file: one line an entry, only ever added to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import NamedTuple

from zinepress.desk.private import read_private
from zinepress.desk.spares import ACCOUNTS_FILE, keep_spare, read_spare, spare_of
from zinepress.files.encoding import DOS_END, Saved, decode
from zinepress.model.names import fold
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import (
    NOWHERE,
    Place,
    Problem,
    Refusal,
    error,
    printable,
    refusal,
    suggest,
    warning,
)
from zinepress.model.sections import IssueRef
from zinepress.model.terms import amount_of

MISSING_ENTRY = "missing-entry"
_MOST_SHOWN = 12
_SIGNS = {"opening": 0, "payment": 1, "refund": -1, "charge": -1, "sale": -1, "reversal": 0}
"""Each kind of entry, and whether it adds to a balance, takes from it, or may do either."""
HEADER = """\
# Readers' accounts. Nothing here is ever changed: undo a mistake with zinepress reverse.
# entry | date | kind | reader | amount | for | note
"""


class AccountEntry(NamedTuple):
    kind: str
    account: str
    amount: Decimal
    """What it adds to the reader's balance."""
    subject: str = ""
    """The issue charged or sold, or the number of the entry reversed."""
    note: str = ""
    number: int = 0
    day: date = date.min
    place: Place = NOWHERE
    """Its line in the file, if it was read from there."""

    def line(self) -> str:
        note = " ".join(self.note.split())
        columns = f"{self.number:>5} | {self.day} | {self.kind:<8} | {self.account:<24}"
        return f"{columns} | {self.amount:>+8.2f} | {self.subject} | {note}".rstrip()


def account_name(typed: str) -> str:
    return " ".join(typed.replace("|", "/").split())


def read_entries(root: Path) -> list[AccountEntry]:
    """Returns the file's entries in order. Refuses if its spare has more, or any line is wrong."""
    lost = _losses(root)
    if lost:
        raise Refusal(*lost)
    return _parse(_saved(root).text)


def _losses(root: Path) -> list[Problem]:
    # The spare is written last and read first, so a command at work is never taken for damage.
    spare, text = spare_text(root), _text_or_nothing(root)
    lost = lost_entries(spare, text) if spare else []
    return [_loss(root, lost, text)] if lost else []


def damage_to_accounts(root: Path, sent: Iterable[tuple[IssueRef, str]]) -> list[Problem]:
    """Compares the file with its spare. Sound accounts that have none yet are given one.

    `sent` has each issue with a price that was e-mailed before spares were kept, and when.
    """
    if spare_text(root):
        return _losses(root)
    text = _text_or_nothing(root)
    with suppress(Refusal):
        entries = _parse(text)
        doubt = next(_doubts(entries, text, sent), None)
        if doubt:
            return [doubt]
        if entries:
            keep_spare(root, ACCOUNTS_FILE, _as_spare(text), only_the_first=True)
    return []


def _doubts(
    entries: Sequence[AccountEntry], text: str, sent: Iterable[tuple[IssueRef, str]]
) -> Iterator[Problem]:
    remedy = "If entries have been lost, copy the file back from a backup. " + Phrase.of(
        "If none have, ", do("recover", "--accept", ACCOUNTS_FILE)
    )
    numbers, place = {entry.number for entry in entries}, Place(ACCOUNTS_FILE)
    # A file that was begun by hand may start at any number.
    first = 1 if text.startswith(HEADER) else min(numbers, default=1)
    gap = next(n for n in count(first) if n not in numbers)
    if gap < max(numbers, default=0):
        yield error(MISSING_ENTRY, place, f"There is no entry {gap}. " + remedy)
    last = text.rpartition("\n")[2]
    is_in_our_columns = entries and last.startswith(f"{entries[-1].number:>5} | ")
    if is_in_our_columns and last.count("|") < entries[-1].line().count("|"):
        yield error(MISSING_ENTRY, entries[-1].place, "This entry stops short. " + remedy)
    last_day = max((entry.day for entry in entries), default=date.min).isoformat()
    subjects = {entry.subject for entry in entries}
    for issue, day in sent:
        # It may only be waiting to be charged, so this stops nothing but new entries.
        if str(issue) not in subjects and last_day <= day:
            said = Phrase("{} was e-mailed on {}, but the accounts have no charge for it. {}")
            yield warning(MISSING_ENTRY, place, said.format(issue, day, remedy))


def spare_text(root: Path) -> str:
    return read_spare(root, ACCOUNTS_FILE).decode(errors="replace")


def _as_spare(text: str) -> bytes:
    return f"{text.rstrip()}\n".encode()


def lost_entries(spare: str, text: str) -> list[tuple[AccountEntry, AccountEntry | None]]:
    """Returns each entry that is gone, cut short or of other money, with what has its number now.

    A kind, date, issue or note that has been retyped moves no money, and is no loss.
    """
    lines = {line: number for number, line in enumerate(text.split("\n"), 1)}
    spare_lines = spare.split("\n")[:-1]  # A last line with no end was itself cut short.
    retyped = {
        entry.number: entry._replace(place=Place(ACCOUNTS_FILE, lines[line]))
        for line in lines.keys() - spare_lines
        if (entry := entry_on(line))
    }
    changed = filter(None, (entry_on(line) for line in spare_lines if line not in lines))
    pairs = ((was, retyped.get(was.number)) for was in changed)
    return [(was, now) for was, now in pairs if now is None or not _stands_for(now, was)]


def _stands_for(now: AccountEntry, was: AccountEntry) -> bool:
    whole, left = was.line().rstrip(" |"), now.line().rstrip(" |")
    is_cut = whole != left and whole.startswith(left)
    return (fold(now.account), now.amount) == (fold(was.account), was.amount) and not is_cut


def _loss(
    root: Path, lost: Sequence[tuple[AccountEntry, AccountEntry | None]], text: str
) -> Problem:
    code, state = "lost-entries", "has lost entries, or they have been cut short or changed"
    if not (root / ACCOUNTS_FILE).exists():
        state = "is gone"
    elif not text:
        code, state = "empty-accounts", "is empty or unreadable"
    message = Phrase(
        "The accounts file {}, so no balance can be trusted. To put the entries back, {} ; or, if "
        "you meant this, {}"
    ).format(state, do("recover"), do("recover", "--accept", ACCOUNTS_FILE))
    lines = []
    for was, now in lost[:_MOST_SHOWN]:
        lines += [f"was {was.line()}", f"now {now.line()}"] if now else [f"gone{was.line()}"]
    if len(lost) > _MOST_SHOWN:
        lines.append(f"and {len(lost) - _MOST_SHOWN} more")
    place = next((now.place for _, now in lost if now), Place(ACCOUNTS_FILE))
    excerpt = "\n".join(f"   {printable(line, 400)}" for line in lines)
    return error(code, place, message)._replace(excerpt=excerpt)


def parse_entries(data: bytes) -> list[AccountEntry]:
    return _parse(decode(data, ACCOUNTS_FILE).text)


def _parse(text: str) -> list[AccountEntry]:
    entries: dict[int, AccountEntry] = {}
    problems: list[Problem] = []
    undone: set[str] = set()
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            entry = _entry(line)._replace(place=Place(ACCOUNTS_FILE, number))
            if entry.number in entries:
                raise ValueError(f"There is an entry {entry.number} already. Renumber this one.")
            if entry.kind == "reversal":
                _check_reversal(entry, entries, undone)
            entries[entry.number] = entry
        except ValueError as fault:
            problems.append(error("bad-entry", Place(ACCOUNTS_FILE, number), str(fault)))
    if problems:
        raise Refusal(*problems)
    return list(entries.values())


def numbered(
    new: Iterable[AccountEntry], after: Sequence[AccountEntry], day: date
) -> Iterator[AccountEntry]:
    first = max((entry.number for entry in after), default=0) + 1
    return (entry._replace(number=n, day=day) for n, entry in enumerate(new, first))


def with_entries(stored: bytes, entries: Sequence[AccountEntry]) -> bytes:
    saved = decode(stored, ACCOUNTS_FILE)
    before = saved.raw.removesuffix(DOS_END) or HEADER
    if not before.endswith(("\n", "\r")):
        before += saved.newline
    added = "".join(entry.line() + saved.newline for entry in entries)
    data = saved._replace(raw=before + added).encode_or_utf8()
    _require_read_back(data, entries)
    return data


def with_spare(data: bytes) -> dict[str, bytes]:
    spare = _as_spare(decode(data, ACCOUNTS_FILE).text)
    return {ACCOUNTS_FILE: data, spare_of(ACCOUNTS_FILE): spare}


def _require_read_back(data: bytes, entries: Sequence[AccountEntry]) -> None:
    """One unreadable line would have the whole file refused from then on."""
    try:
        read_back = set(map(_essentials, parse_entries(data)))
    except Refusal as fault:
        message = f"Nothing was recorded, for the accounts could not have been read again: {fault}"
        raise refusal("bad-entry", message) from None
    for entry in entries:
        if _essentials(entry) not in read_back:
            message = (
                f"Nothing was recorded, for the {entry.kind} of {entry.amount} for {entry.account} "
                "would not be read back as it is. Check the name and the amount."
            )
            raise refusal("bad-entry", message)


def _essentials(entry: AccountEntry) -> tuple[int, str, str, Decimal, str]:
    return entry.number, entry.kind, fold(entry.account), entry.amount, entry.subject


def _saved(root: Path) -> Saved:
    if not (root / ACCOUNTS_FILE).exists():
        return Saved("")
    saved = decode(read_private(root, ACCOUNTS_FILE), ACCOUNTS_FILE)
    # We never leave it so, and taking it at its word would charge every issue again.
    if not saved.text.strip():
        message = (
            "This file is empty, so the record of who has paid and been charged may be lost. "
            "Restore it from a backup. If there never were any entries, delete it."
        )
        raise Refusal(error("empty-accounts", Place(ACCOUNTS_FILE), message))
    return saved


def _text_or_nothing(root: Path) -> str:
    with suppress(Refusal):
        return _saved(root).text
    return ""


def entry_on(line: str) -> AccountEntry | None:
    with suppress(ValueError):
        return _entry(line)
    return None


def _entry(line: str) -> AccountEntry:
    cells = [" ".join(cell.split()) for cell in line.split("|", 6)]
    number, day, kind, account, typed, subject, note = cells + [""] * (7 - len(cells))
    if not (re.fullmatch("[0-9]{1,9}", number) and account and typed):
        raise ValueError("This is not an entry: number | date | kind | reader | amount. Mend it.")
    kind = kind.lower()
    if kind not in _SIGNS:
        raise ValueError(f"{kind} is not a kind of entry. {suggest(kind, _SIGNS)}")
    amount = amount_of(typed)
    if amount * _SIGNS[kind] < 0:
        raise ValueError(f"A {kind} cannot be {typed}. Change its sign.")
    try:
        return AccountEntry(
            kind, account, amount, subject, note, int(number), date.fromisoformat(day)
        )
    except ValueError:
        raise ValueError(f"{day} is not a date. Write it as 1989-08-01.") from None


def _check_reversal(
    reversal: AccountEntry, earlier: dict[int, AccountEntry], undone: set[str]
) -> None:
    entry = earlier.get(int(reversal.subject)) if reversal.subject.isdecimal() else None
    if not entry or entry.kind == "reversal" or str(entry.number) in undone:
        raise ValueError("This names no earlier entry that is left to reverse. Mend its number.")
    if (fold(entry.account), -entry.amount) != (fold(reversal.account), reversal.amount):
        raise ValueError(f"This does not undo entry {entry.number}. Mend its reader or amount.")
    undone.add(str(entry.number))


def put_back(stored: bytes, spare: str) -> tuple[bytes, int, list[str]]:
    """Returns the accounts with the lost entries, and what else was added or retyped by hand.

    With them come the count of those entries, and the lines that stood in their places or could
    not be read.
    """
    saved = Saved("")
    with suppress(Refusal):
        saved = decode(stored, ACCOUNTS_FILE)
    lost = {entry.number for entry, _ in lost_entries(spare, saved.text)}
    spare_lines = spare.split("\n")[:-1]
    present: dict[int, str] = {}
    added, taken_out, known = [], [], set(spare_lines)
    for line in filter(str.strip, saved.text.split("\n")):
        entry = entry_on(line)
        if entry and entry.number not in lost and entry.number not in present:
            present[entry.number] = line
        elif line in known or any(whole.startswith(line) for whole in known):
            continue
        elif line.lstrip().startswith("#"):
            added.append(line)
        else:
            taken_out.append(line.strip())
    lines = [present.pop(e.number, line) if (e := entry_on(line)) else line for line in spare_lines]
    raw = "".join(line + saved.newline for line in (*lines, *present.values(), *added))
    return saved._replace(raw=raw).encode_or_utf8(), len(lost), taken_out
