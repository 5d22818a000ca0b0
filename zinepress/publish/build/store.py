"""What is worth keeping between builds, in out/.cache/, each thing under what it was made from."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import MsgspecError, msgpack

from zinepress.desk.folder import digest
from zinepress.files.writing import within, write_atomically
from zinepress.model.problems import Refusal
from zinepress.publish.build.digests import program_digest

T = TypeVar("T")


class Store:
    """It needs no lock, for anything in it may be lost or damaged at any time."""

    def __init__(self, root: Path) -> None:
        self._folder: Path | None = None
        with suppress(Refusal):
            self._folder = within(root, "out/.cache")
        self._used: set[str] = set()

    def get(self, kind: str, recipe: str, of_type: type[T]) -> T | None:
        with suppress(OSError, MsgspecError):
            seal, _, body = self._path(kind, recipe).read_bytes().partition(b"\n")
            if seal == digest(body).encode():
                return msgpack.decode(body, type=of_type)
        return None

    def put(self, kind: str, recipe: str, value: object) -> None:
        body = msgpack.encode(value)
        with suppress(OSError):
            path = self._path(kind, recipe)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, digest(body).encode() + b"\n" + body, durable=False)

    def prune_unused(self, *kinds: str) -> None:
        """Deletes all of these kinds that this run has neither made nor asked for."""
        starts = tuple(f"{kind}-" for kind in kinds)
        with suppress(OSError):
            for path in list(self._folder.iterdir()) if self._folder else ():
                if path.name.startswith(starts) and path.name not in self._used:
                    path.unlink()

    def _path(self, kind: str, recipe: str) -> Path:
        if not self._folder:
            raise NotADirectoryError
        name = f"{kind}-{digest((program_digest() + recipe).encode())}"
        self._used.add(name)
        return self._folder / name
