"""The store of the desk's history: what each change did to each file.

Each file is held once, as it was last seen. A change holds only the stretch that it replaced, so
earlier versions are reached by stepping back, and the oldest changes can simply be dropped.
"""

import sqlite3
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from zinepress.desk.journal import FileChange
from zinepress.files.writing import within
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, refusal

LOG_FILE = "private/.history/changes.sqlite"
MOST_BYTES = 100_000_000
_BYTES_A_ROW = 150
_TABLES = """
BEGIN;
CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, name, data, stamp);
CREATE TABLE IF NOT EXISTS changes (id INTEGER PRIMARY KEY, time, summary, kind, of, bytes_so_far);
CREATE TABLE IF NOT EXISTS steps (
    file, change, head, tail, replaced, PRIMARY KEY (file, change)
);
CREATE INDEX IF NOT EXISTS files_by_name ON files (name);
CREATE INDEX IF NOT EXISTS steps_by_change ON steps (change);
"""
_OF_FILE = "SELECT id FROM files WHERE name = ? ORDER BY data IS NULL, id DESC LIMIT 1"

Kind = Literal["edit", "outside", "rename", "undo", "redo"]


class Mark(NamedTuple):
    """What made a change, and the change that it took back, if any."""

    kind: Kind = "edit"
    of: int = 0


class LoggedChange(NamedTuple):
    id: int
    time: str
    summary: str
    mark: Mark
    files: list[str]
    """By the names that they have now."""


class ChangeLog:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def stamps(self) -> dict[str, str]:
        """Returns the size and times that each file which is still there was last seen with."""
        return dict(self._run("SELECT name, stamp FROM files WHERE data IS NOT NULL"))

    def last_seen(self, file: str) -> bytes | None:
        row = self._run(f"SELECT data FROM files WHERE id = ({_OF_FILE})", (file,)).fetchone()
        return _unpacked(row[0]) if row else None

    def stamp(self, file: str, stamp: str) -> None:
        self._run(f"UPDATE files SET stamp = ? WHERE id = ({_OF_FILE})", (stamp, file))

    def see(self, file: str, data: bytes | None) -> int:
        """Holds a file's bytes as its latest, and returns the id that it keeps through renames."""
        (known,) = self._run(_OF_FILE, (file,)).fetchone() or (None,)
        row = (known, file, _packed(data))
        return self._run("REPLACE INTO files VALUES (?, ?, ?, '')", row).lastrowid or 0

    def move(self, moves: Mapping[str, str]) -> None:
        """Files follow their new names. So do those that are gone, if their zine is renamed."""
        for old, new in moves.items():
            self._run(f"UPDATE files SET name = ? WHERE id = ({_OF_FILE})", (new, old))
            if old.endswith("/zine.yaml") and new.endswith("/zine.yaml"):
                self._run(
                    "UPDATE files SET name = :new || substr(name, length(:old) + 1) "
                    "WHERE data IS NULL AND instr(name, :old) = 1",
                    {"old": old.removesuffix("zine.yaml"), "new": new.removesuffix("zine.yaml")},
                )

    def add(self, summary: str, mark: Mark, files: Sequence[FileChange]) -> None:
        """Each file's `before` must be what was last seen of it."""
        steps = [(self.see(file, after), *_step(before, after)) for file, before, after in files]
        last = self._run("SELECT bytes_so_far FROM changes ORDER BY id DESC LIMIT 1").fetchone()
        size = _BYTES_A_ROW + len(summary) + sum(_BYTES_A_ROW + len(s[-1] or b"") for s in steps)
        so_far = size + (last[0] if last else 0)
        row = (datetime.now().astimezone().isoformat(timespec="seconds"), summary, *mark, so_far)
        added = self._run("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        for file, *step in steps:
            self._run("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (file, added, *step))
        query = "SELECT id FROM changes WHERE bytes_so_far > ? ORDER BY id LIMIT 1"
        oldest = self._run(query, (so_far - MOST_BYTES,)).fetchone()
        self._run("DELETE FROM changes WHERE id < ?", oldest)
        self._run("DELETE FROM steps WHERE change < ?", oldest)

    def ids(self, file: str | None = None) -> list[int]:
        """Returns the changes to a file, or to any, newest first."""
        if file is None:
            return [found for (found,) in self._run("SELECT id FROM changes ORDER BY id DESC")]
        query = "SELECT DISTINCT change FROM steps JOIN files ON id = file WHERE name = ?"
        return [found for (found,) in self._run(f"{query} ORDER BY change DESC", (file,))]

    def marks(self, file: str) -> Iterator[tuple[int, Mark, bool]]:
        """Yields a file's changes, newest first, each with whether it made the file."""
        query = (
            "SELECT change, kind, of, replaced IS NULL FROM steps JOIN changes ON id = change "
            f"WHERE file = ({_OF_FILE}) ORDER BY change DESC"
        )
        for change, kind, of, is_new in self._run(query, (file,)):
            yield change, Mark(kind, of), is_new

    def change(self, change: int) -> LoggedChange:
        query = "SELECT time, summary, kind, of FROM changes WHERE id = ?"
        row = self._run(query, (change,)).fetchone() if abs(change) < 2**63 else None
        if row is None:
            message = Phrase("There is no change {}. To see which there are, {}").format(
                change, do("history")
            )
            raise refusal("unknown-change", message)
        time, summary, kind, of = row
        files = [name for _, name in self._files_of(change)]
        return LoggedChange(change, time, summary, Mark(kind, of), files)

    def versions(self, change: int) -> Iterator[FileChange]:
        """Yields each file as a change found it and as it left it."""
        query = "SELECT head, tail, replaced FROM steps WHERE file = ? AND change >= ?"
        for file, name in self._files_of(change):
            (latest,) = self._run("SELECT data FROM files WHERE id = ?", (file,)).fetchone()
            before = after = _unpacked(latest)
            for head, tail, replaced in self._run(f"{query} ORDER BY change DESC", (file, change)):
                after, before = before, _unpacked(replaced)
                if before is not None and after:
                    before = after[:head] + before + after[len(after) - tail :]
            yield FileChange(name, before, after)

    def _files_of(self, change: int) -> list[tuple[int, str]]:
        query = "SELECT id, name FROM steps JOIN files ON id = file WHERE change = ? ORDER BY name"
        return self._run(query, (change,)).fetchall()


@contextmanager
def opened_log(root: Path) -> Iterator[ChangeLog]:
    """Refuses if the store cannot be used. A damaged one is set aside, to be begun again."""
    path = within(root, LOG_FILE)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.with_name(".gitignore").write_bytes(b"*\n")
        with closing(sqlite3.connect(path)) as database, database:
            database.executescript(_TABLES)
            yield ChangeLog(database)
    except (sqlite3.Error, zlib.error) as fault:
        remedy = "Check the disk's room and permissions, and try again."
        is_passing = isinstance(fault, sqlite3.OperationalError) and (
            fault.sqlite_errorname != "SQLITE_ERROR"
        )
        if not is_passing:
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
                remedy = "It has been set aside, and begins again from now."
        message = f"The history cannot be used ({fault}). The desk itself is unharmed. {remedy}"
        raise refusal("bad-history", message, Place(LOG_FILE)) from None


def _step(before: bytes | None, after: bytes | None) -> tuple[int, int, bytes | None]:
    """Returns how many bytes stayed at the head and at the tail, and what stood between."""
    if not (before and after):
        return 0, 0, _packed(before)
    head = _shared_length(before, after)
    tail = _shared_length(before[head:][::-1], after[head:][::-1])
    return head, tail, _packed(before[head : len(before) - tail])


def _shared_length(one: bytes, other: bytes) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


def _packed(data: bytes | None) -> bytes | None:
    return None if data is None else zlib.compress(data, 1)


def _unpacked(data: bytes | None) -> bytes | None:
    return None if data is None else zlib.decompress(data)
