"""Changing the editor's files so that a crash leaves the old one or the new one."""

import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from zinepress.files.spellings import on_disk
from zinepress.model.problems import Place, refusal

_SECONDS_TO_WAIT = 120
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1, 1, 1)


@contextmanager
def locked(root: Path, name: str = ".zinepress.lock", seconds: int | None = None) -> Iterator[None]:
    """Holds a desk against other commands. The system frees the lock if we are killed."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(within(root, name), timeout=_SECONDS_TO_WAIT if seconds is None else seconds):
            yield
    except Timeout:
        message = "Another zinepress command is at work on this desk. Try again when it is done."
        raise refusal("busy", message) from None


def within(root: Path, file: str) -> Path:
    """Returns the path to write a desk's file to, unless a link would lead elsewhere."""
    path = on_disk(root, file)
    is_direct = Path(os.path.realpath(path)) == on_disk(Path(os.path.realpath(root)), file)
    if not (is_direct and path.is_relative_to(root)):
        message = "This is, or lies behind, a link to another place. Put the real thing here."
        raise refusal("outside-desk", message, Place(file))
    return path


def _patiently(step: Callable[[], object]) -> None:
    """Windows refuses while a virus scanner or a sync tool has the file open, which soon passes."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()


def move(source: Path, target: Path) -> None:
    _patiently(lambda: source.replace(target))


def remove(path: Path) -> None:
    """Deletes a file of our own, though it be read-only, which would stop Windows."""
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        path.chmod(stat.S_IRUSR | stat.S_IWUSR)
        _patiently(path.unlink)


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """Yields a stream that takes the file's place once it is whole.

    Callers hold a lock, so one temporary name serves, and a crash's leavings are cleared away.
    Only what can be built again should pass `durable=False`.
    """
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        if durable:
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            stream = temporary.open("xb")
        except FileExistsError:
            remove(temporary)
            stream = temporary.open("xb")
        with stream:
            if durable and path.exists():
                shutil.copymode(path, temporary)
            yield stream
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        move(temporary, path)
    except BaseException as fault:
        with suppress(OSError):
            remove(temporary)
        if isinstance(fault, OSError) and fault.filename in (None, str(temporary)):
            raise OSError(fault.errno, fault.strerror, str(path)) from None
        raise


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replaces a file with the whole of `data`, or leaves it as it was."""
    with replacing(path, durable=durable) as stream:
        stream.write(data)
