"""Which edition of an issue each reader has had by e-mail."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from zinepress.model.issues import Issue
from zinepress.model.names import fold
from zinepress.office.post.dues import Due, Recipients
from zinepress.office.post.edition_ids import dated_editions, edition_id
from zinepress.office.post.email_log import LogLine, SentLog

State = Literal["waiting", "unknown", "current", "outdated", "left-out"]


class Delivery(NamedTuple):
    due: Due
    edition: str
    """The one that is released now, or nothing while the issue is a draft."""
    lines: Sequence[LogLine]
    may_be_his: Sequence[LogLine] = ()
    """With no lines of his own: the messages to readers who cannot be found in the list now."""

    @property
    def address(self) -> str:
        return self.due.reader.email

    @property
    def last_event(self) -> str:
        return self.lines[-1].event if self.lines else ""

    @property
    def queued_at(self) -> str:
        """When the last run that was to send it to him again began, if any did."""
        return next((line.time for line in reversed(self.lines) if line.event == "queued"), "")

    @property
    def copies(self) -> list[LogLine]:
        return _copies(self.lines)

    @property
    def has_earlier_edition(self) -> bool:
        return bool(self.edition and self.copies) and self.copies[-1].edition != self.edition

    @property
    def is_a_correction(self) -> bool:
        """Whether the released edition comes to him after another."""
        return any(copy.edition != self.edition for copy in self.copies)

    @property
    def state(self) -> State:
        """Only those who are waiting are sent to unasked."""
        # A refusal leaves him as he was before the attempt.
        events = [line.event for line in self.lines if line.event not in ("sending", "failed")]
        if self.may_be_his or self.last_event == "sending":
            return "outdated" if self.has_earlier_edition else "unknown"
        if self.last_event == "left-out":
            is_corrected_since = self.has_earlier_edition and self.lines[-1].edition != self.edition
            return "outdated" if is_corrected_since else "left-out"
        if events[-1:] == ["queued"] or not self.copies:
            return "waiting"
        return "outdated" if self.has_earlier_edition else "current"


def _copies(lines: Sequence[LogLine]) -> list[LogLine]:
    """Returns one reader's messages that arrived, and any that broke off and so may have."""
    events = [line.event for line in lines[1:]] + [""]
    return [
        line
        for line, following in zip(lines, events, strict=False)
        if line.event == "sent" or (line.event == "sending" and following != "failed")
    ]


def find_deliveries(root: Path, issue: Issue, recipients: Recipients) -> list[Delivery]:
    """Returns one for each who takes e-mail. He is known by his address, and by his account."""
    lines, edition, dues = SentLog(root, issue.ref).lines, edition_id(issue), recipients.by_email()
    if not all(line.edition for line in lines):
        lines = _with_editions(lines, root, issue)
    addresses_of = defaultdict(set)
    for due in dues:
        addresses_of[fold(due.reader.account)].add(due.reader.email.casefold())
    # An older line has no account, but a later one to the same address may.
    accounts = {line.address.casefold(): line.account for line in reversed(lines) if line.account}
    everyone = [due.reader for due in dues] + [one.reader for one in recipients.left_out]
    listed = {reader.email.casefold() for reader in everyone}
    names = {fold(reader.account) for reader in everyone}
    own, unclaimed = defaultdict(list), defaultdict(list)
    for line in lines:
        address = line.address.casefold()
        account = line.account or accounts.get(address, "")
        now_at = addresses_of[fold(account)]
        for owner in {address} if address in now_at else {address, *now_at}:
            own[owner].append(line)
        if fold(account) not in names and address not in listed:
            unclaimed[address].append(line)
    strays = [copy for theirs in unclaimed.values() for copy in _copies(theirs)[-1:]]
    logged = ((due, own[due.reader.email.casefold()]) for due in dues)
    return [Delivery(due, edition, his, () if his else strays) for due, his in logged]


def _with_editions(lines: Sequence[LogLine], root: Path, issue: Issue) -> list[LogLine]:
    """An older log names no editions, so each is told by the time of its line."""
    editions = dated_editions(root, issue)

    def released_at(time: str) -> str:
        earlier = [edition for edition in editions if edition.released_by <= time] or editions[:1]
        return earlier[-1].id if earlier else ""

    return [line._replace(edition=line.edition or released_at(line.time)) for line in lines]
