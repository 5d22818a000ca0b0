"""The sent log: which edition of an issue was e-mailed to which reader."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from zinepress.desk.private import read_private
from zinepress.desk.spares import keep_spare, read_spare, spare_of
from zinepress.files.encoding import decode
from zinepress.files.writing import locked, within
from zinepress.issues.edition.words import counted
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, Refusal, error, refusal
from zinepress.model.sections import IssueRef

if TYPE_CHECKING:  # Every check reads the logs, and need not load the readers.
    from zinepress.office.readers.readers import Reader

Event = Literal["queued", "sending", "sent", "failed", "left-out"]
_LINE = re.compile(
    r"(\S+)\s+(queued|sending|sent|failed|left-out)\s+(\S+@\S+)\s+\|"
    r"(?: edition (\w+) \| (.*?) \|(?= |$))?.*"
)
_CUT_SHORT = " (cut short)"
LOST_MESSAGES = "lost-messages"


class LogLine(NamedTuple):
    """One event. An older log has no edition and no account."""

    time: str
    event: str
    address: str
    edition: str
    account: str


def sending_lock(root: Path) -> AbstractContextManager[None]:
    """A lock of its own, so that the desk is free during a long run."""
    return locked(root, "private/.sending.lock")


def sent_log_file(ref: IssueRef) -> str:
    return f"private/sent/{ref.stem}.txt"


def damage_to_logs(root: Path, refs: Iterable[IssueRef]) -> Iterator[Problem]:
    """Yields an error for each log that lacks lines of its spare. One with none is given one."""
    for file in map(sent_log_file, refs):
        # The spare is written last and read first, so a run at work is never taken for damage.
        spare = read_spare(root, file)
        data = read_private(root, file) if (root / file).is_file() else b""
        if data and not spare:
            keep_spare(root, file, data, only_the_first=True)
        lost = 0 if data.startswith(spare) else (_events(spare) - _events(data)).total()
        if lost:
            message = Phrase(
                "This record of who was e-mailed {}, so readers could be sent the issue twice. "
                "To put it back, {} ; or, if you meant this, {}"
            ).format(
                f"has lost {counted(lost, 'line')}" if (root / file).exists() else "is gone",
                do("recover"),
                do("recover", "--accept", file),
            )
            yield error(LOST_MESSAGES, Place(file), message)


def _events(data: bytes) -> Counter[tuple[str, ...]]:
    """A remark that has been retyped or cut is no loss."""
    with suppress(Refusal):
        lines = (_LINE.fullmatch(line.strip()) for line in decode(data, "").text.split("\n"))
        return Counter(match.groups("") for match in lines if match)
    return Counter()


class SentLog:
    """`sending` is on the disk before a message leaves. If it is the last word, nobody knows."""

    def __init__(self, root: Path, ref: IssueRef) -> None:
        for loss in damage_to_logs(root, [ref]):
            raise Refusal(loss)
        self._root, self._file = root, (file := sent_log_file(ref))
        data = read_private(root, file) if within(root, file).exists() else b""
        self._unspared: bytes | None = data
        """The log as it was opened, until this run has renewed its spare."""
        saved = decode(data, file)
        self._encoding = saved.encoding
        *lines, last = saved.text.split("\n")
        # A crash may have left the last line unfinished. It is ended before the next is written.
        self._ending = ""
        if last:
            self._ending = "\n" if _LINE.fullmatch(last) else f"{_CUT_SHORT}\n"
        self.lines: list[LogLine] = []
        """As they were when the log was opened."""
        for number, line in enumerate([*lines, last + self._ending.rstrip("\n")], 1):
            match = _LINE.fullmatch(line.strip())
            if match:
                self.lines.append(LogLine(*match.groups("")))
            elif line.strip() and not line.endswith(_CUT_SHORT):
                message = "This is not a line of the log. Mend it, or take it out."
                raise refusal("bad-entry", message, Place(file, number))

    @property
    def sent_count(self) -> int:
        sent = {line.address.casefold(): line for line in self.lines if line.event == "sent"}
        return len({line.account or address for address, line in sent.items()})

    def record(self, event: Event, edition: str, *readers: "Reader", remark: str = "") -> None:
        """Adds a line for each reader, and returns only once they are on the disk."""
        if not readers:
            return
        now = datetime.now().isoformat(timespec="seconds")
        lines = (
            f"{now} {event:<8} {reader.email} | edition {edition} | {reader.account} | {remark}"
            for reader in readers
        )
        text = self._ending + "".join(f"{line.rstrip()}\n" for line in lines)
        data, self._ending = text.encode(self._encoding, "replace"), ""
        path = within(self._root, self._file)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if self._unspared is not None:
            keep_spare(self._root, self._file, self._unspared + data)
            self._unspared = None
        else:  # To write it whole for each message would slow a long run.
            with suppress(OSError), (self._root / spare_of(self._file)).open("ab") as stream:
                stream.write(data)
