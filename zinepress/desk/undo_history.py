"""Earlier and later versions of an edited file, kept in private/undo/.

A version is filed under a digest of the bytes that it would replace. So it is offered only while
the file is exactly as the edit left it, and can never overwrite a change made by other means.
"""

from pathlib import Path
from typing import Literal

from zinepress.desk.folder import digest
from zinepress.desk.writing import within, write_atomically

Direction = Literal["undo", "redo"]
_FOLDER = "private/undo"
_MOST_VERSIONS = 100


class UndoHistory:
    """The versions of one file. Whoever changes it holds the desk's lock."""

    def __init__(self, root: Path, file: str) -> None:
        self._root, self._file = root, file

    def note(self, before: bytes, after: bytes) -> None:
        """Keeps the file's old bytes for an undo."""
        if before:
            self._keep("undo", after, before)

    def has(self, direction: Direction, now: bytes) -> bool:
        """Returns whether there is a version to go to from these bytes."""
        return self._path(direction, now).is_file()

    def step(self, direction: Direction, now: bytes) -> None:
        """Puts back the version before or after these bytes, and keeps the way to return."""
        path = self._path(direction, now)
        version = path.read_bytes()
        self._keep("redo" if direction == "undo" else "undo", version, now)
        write_atomically(within(self._root, self._file), version)
        path.unlink()

    def _keep(self, direction: Direction, from_bytes: bytes, version: bytes) -> None:
        path = self._path(direction, from_bytes)
        write_atomically(path, version)
        newest_first = sorted(path.parent.iterdir(), key=lambda kept: -kept.stat().st_mtime_ns)
        for old in newest_first[_MOST_VERSIONS:]:
            old.unlink()

    def _path(self, direction: Direction, from_bytes: bytes) -> Path:
        return within(self._root, f"{_FOLDER}/{self._file}/{digest(from_bytes)}.{direction}")
