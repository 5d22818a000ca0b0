"""A line that shows a slow command to be at work, and the output and questions that clear it."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import click

T = TypeVar("T")
_SECONDS_UNSHOWN = 1.5
_SECONDS_BETWEEN_LINES = 0.2


class _Status:
    """It shows once the command has said nothing for a while."""

    def __init__(self) -> None:
        self.step, self.is_due, self.since = "", False, 0.0
        self._shown, self._drawing = "", threading.Lock()

    def restart(self, *, is_due: bool) -> None:
        with self._drawing:
            self.is_due, self.since = is_due, time.monotonic()
            self._draw("")

    def run(self, ended: threading.Event) -> None:
        while not ended.wait(_SECONDS_BETWEEN_LINES):
            with self._drawing:
                seconds = time.monotonic() - self.since
                shows = self.is_due and seconds >= _SECONDS_UNSHOWN
                self._draw(f"{self.step or 'At work'} ({seconds:.0f} s)" if shows else "")

    def _draw(self, line: str) -> None:
        line = line[: shutil.get_terminal_size().columns - 1] if line else ""
        if line != self._shown:
            # Not through sys.stderr, whose lock a worker could be forked with.
            os.write(sys.stderr.fileno(), f"\r{line.ljust(len(self._shown))}\r".encode())
            self._shown = line


_status = _Status()


@contextmanager
def at_work() -> Iterator[None]:
    ended = threading.Event()
    _status.restart(is_due=True)
    if sys.stderr.isatty():
        threading.Thread(target=_status.run, args=[ended], name="status", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
        _status.restart(is_due=False)


def progress(work: Sequence[T], description: str) -> Iterator[T]:
    try:
        for number, item in enumerate(work, 1):
            _status.step = f"{description}: {number} of {len(work)}"
            yield item
    finally:
        _status.step = ""


@contextmanager
def no_status() -> Iterator[None]:
    """Keeps the terminal clear while we print, the editor types, or a server waits for him."""
    was_due = _status.is_due
    _status.restart(is_due=False)
    yield
    _status.restart(is_due=was_due)


@no_status()
def echo(message: object = "", **options: Any) -> None:
    click.echo(message, **options)


@no_status()
def says_yes(question: str, *, abort: bool = True) -> bool:
    return click.confirm(question, abort=abort, err=True)


@no_status()
def secret(question: str) -> str | None:
    with suppress(click.Abort):
        return str(click.prompt(question, hide_input=True, err=True))
    return None
