"""The sent log: which edition of an issue was e-mailed to which reader."""

import os
import re
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from zinepress.desk.private import read_private
from zinepress.files.encoding import decode
from zinepress.files.writing import locked, within
from zinepress.model.problems import Place, refusal
from zinepress.model.sections import IssueRef
from zinepress.office.readers.readers import Reader

Event = Literal["queued", "sending", "sent", "failed", "left-out"]
_LINE = re.compile(
    r"(\S+)\s+(queued|sending|sent|failed|left-out)\s+(\S+@\S+)\s+\|"
    r"(?: edition (\w+) \| (.*?) \|(?= |$))?.*"
)
_CUT_SHORT = " (cut short)"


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
    """Returns the desk's path of an issue's sent log."""
    return f"private/sent/{ref.stem}.txt"


class SentLog:
    """`sending` is on the disk before a message leaves. If it is the last word, nobody knows."""

    def __init__(self, root: Path, ref: IssueRef) -> None:
        file = sent_log_file(ref)
        self._path = within(root, file)
        saved = decode(read_private(root, file) if self._path.exists() else b"", file)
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
        """How many readers have been sent any edition."""
        sent = {line.address.casefold(): line for line in self.lines if line.event == "sent"}
        return len({line.account or address for address, line in sent.items()})

    def record(self, event: Event, edition: str, *readers: Reader, remark: str = "") -> None:
        """Adds a line for each reader, and returns only once they are on the disk."""
        if not readers:
            return
        now = datetime.now().isoformat(timespec="seconds")
        lines = (
            f"{now} {event:<8} {reader.email} | edition {edition} | {reader.account} | {remark}"
            for reader in readers
        )
        text = self._ending + "".join(f"{line.rstrip()}\n" for line in lines)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as stream:
            stream.write(text.encode(self._encoding, "replace"))
            stream.flush()
            os.fsync(stream.fileno())
        self._ending = ""
