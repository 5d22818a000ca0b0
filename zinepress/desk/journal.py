"""Changing several of the desk's files, all or none, whenever we are stopped.

The new bytes and the old are first put in a folder of their own, so that a full disk stops us
before anything has changed. The rest is renaming. While that folder has its list of steps the
edit has not been made, and whoever finds the list takes the steps back.
"""

import os
import shutil
import stat
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from zinepress.desk.folder import digest
from zinepress.files.spellings import on_disk
from zinepress.files.writing import locked, move, remove, within, write_atomically
from zinepress.model.problems import Place, refusal

JOURNAL = ".zinepress.edit"
_STEPS = f"{JOURNAL}/steps.json"


class FileChange(NamedTuple):
    """A file's bytes on either side of an edit. None is no such file."""

    file: str
    before: bytes | None
    after: bytes | None


class _Step(NamedTuple):
    file: str
    written: str | None
    """The digest of the new bytes, or None for a removal."""


def bytes_of(root: Path, file: str) -> bytes | None:
    path = on_disk(root, file)
    return path.read_bytes() if path.is_file() else None


def commit(root: Path, changes: Sequence[FileChange]) -> None:
    """Makes all the changes, or raises with none made. The caller holds the desk's lock."""
    # Removals first: where case is ignored, a file that is renamed by case alone is its own heir.
    changes = sorted(changes, key=lambda change: change.after is not None)
    removed = {change.file.casefold() for change in changes if change.after is None}
    for change in changes:
        if change.before is not None or change.file.casefold() not in removed:
            _require_changeable(root, change)
    journal = within(root, JOURNAL)
    try:
        # Windows would hand a narrower mode on to the files that pass through.
        journal.mkdir(0o700 if os.name == "posix" else 0o777)
        (journal / ".gitignore").write_bytes(b"*\n")
        for n, change in enumerate(changes):
            _stage(on_disk(root, change.file), journal / str(n), change)
        steps = [_Step(c.file, None if c.after is None else digest(c.after)) for c in changes]
        write_atomically(root / _STEPS, msgspec.json.encode(steps))
        for n, step in enumerate(steps):
            if step.written is None:
                _carry(root, on_disk(root, step.file), journal / f"{n}.old")
            else:
                if step.file.casefold() in removed:
                    _respell_folders(root, step.file)
                _carry(root, journal / f"{n}.new", on_disk(root, step.file))
        remove(root / _STEPS)
    finally:
        # What cannot be cleared away now is by the next command, and must hide no other fault.
        with suppress(OSError):
            roll_back(root)


def _require_changeable(root: Path, change: FileChange) -> None:
    path, place = within(root, change.file), Place(change.file)
    if bytes_of(root, change.file) != change.before:
        message = "Another program has just saved this file, so nothing was changed. Try again."
        raise refusal("changed", message, place)
    if change.before is None:
        return
    if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        message = "This file is read-only, so nothing was changed. Make it writable, and try again."
        raise refusal("read-only", message, place)


def _stage(path: Path, stem: Path, change: FileChange) -> None:
    if change.after is None:
        return
    try:
        for suffix, data in ((".new", change.after), (".old", change.before)):
            if data is not None:
                with stem.with_suffix(suffix).open("xb") as stream:
                    stream.write(data)
                    stream.flush()
                    os.fsync(stream.fileno())
                if change.before is not None:
                    # Not every kind of disk has modes.
                    with suppress(OSError):
                        shutil.copymode(path, stem.with_suffix(suffix))
    except OSError as fault:
        raise OSError(fault.errno, fault.strerror, str(path)) from None


def _carry(root: Path, source: Path, target: Path) -> None:
    """Renames a file into or out of the journal. A folder comes and goes with its files."""
    is_leaving = target.parent.name == JOURNAL
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        move(source, target)
    except OSError as fault:
        raise OSError(fault.errno, fault.strerror, str(source if is_leaving else target)) from None
    if is_leaving:
        _prune(root, source)


def _respell_folders(root: Path, file: str) -> None:
    """Where case is ignored, a folder that could not be removed would keep its old name."""
    for wanted in (root / folder for folder in Path(file).parents[:-2]):
        for found in wanted.parent.iterdir() if wanted.is_dir() else ():
            is_twin = found.name != wanted.name and found.name.casefold() == wanted.name.casefold()
            if is_twin and found.samefile(wanted):
                # Its files have left it. Some disks take a change of case for no change.
                move(found, aside := found.with_name(f".{found.name}.tmp"))
                move(aside, wanted)


def _prune(root: Path, path: Path) -> None:
    with suppress(OSError):
        for folder in path.relative_to(root).parents[:-2]:
            (root / folder).rmdir()


def roll_back(root: Path) -> None:
    """Takes back an unfinished edit, and can itself be stopped. The caller holds the desk's lock.

    A file that the editor has changed since stays as he left it.
    """
    journal = within(root, JOURNAL)
    if (root / _STEPS).is_file():
        steps = msgspec.json.decode((root / _STEPS).read_bytes(), type=list[_Step])
        for n, step in reversed(list(enumerate(steps))):
            path, now = within(root, step.file), bytes_of(root, step.file)
            new, old = journal / f"{n}.new", journal / f"{n}.old"
            if new.exists():
                _prune(root, path)
            elif step.written == (None if now is None else digest(now)):
                if old.exists():
                    _carry(root, old, path)
                elif now is not None:
                    _carry(root, path, new)
        remove(root / _STEPS)
    if journal.is_dir():
        for path in journal.iterdir():
            remove(path)
        journal.rmdir()


def settle(root: Path) -> None:
    """Waits for an edit that is under way, or takes back one that was cut short."""
    if (root / _STEPS).exists():
        with locked(root):
            roll_back(root)
