"""Work on a second core, in a forked process that needs nothing sent to it."""

import gc
import mmap
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from typing import IO, NoReturn, TypeVar

T = TypeVar("T")
_BATCH = 16


def shared(tasks: Sequence[Callable[[], T]], *, is_worth_it: bool) -> list[T]:
    """Each task's result. We and a deputy start from opposite ends, so that neither waits long."""
    numbers = range(len(tasks))
    with mmap.mmap(-1, len(tasks) + 1) as begun:

        def until_we_meet(order: Iterable[int]) -> Iterator[tuple[int, T]]:
            for n in order:
                if begun[n]:
                    return
                begun[n] = True
                yield n, tasks[n]()

        with deputed(until_we_meet(reversed(numbers)), is_worth_it=is_worth_it) as theirs:
            done = dict(until_we_meet(numbers))
            done.update(theirs)
    # A deputy that failed may have begun more than it finished.
    return [done[n] if n in done else tasks[n]() for n in numbers]


@contextmanager
def deputed(work: Iterator[T], *, is_worth_it: bool) -> Iterator[Iterator[T]]:
    """The same results, begun at once. Making them must change nothing that the caller looks at.

    Only Linux can fork safely. Elsewhere, and wherever the deputy fails, we do the work ourselves.
    """
    with ExitStack() as stack:
        if sys.platform == "linux" and is_worth_it and len(os.sched_getaffinity(0)) > 1:
            import tempfile

            with suppress(OSError):
                # The results wait on disk, so that the deputy never waits for us.
                spool = stack.enter_context(tempfile.TemporaryFile())
                reader, writer = os.pipe()
                sizes = stack.enter_context(os.fdopen(reader, "rb"))
                with os.fdopen(writer, "wb", buffering=0) as told:
                    if not (deputy := os.fork()):
                        sizes.close()
                        _spool(work, spool, told)
                stack.callback(os.waitpid, deputy, 0)
                stack.callback(os.kill, deputy, signal.SIGKILL)
                work = _collected(work, spool, sizes)
        yield work


def _spool(work: Iterator[T], spool: IO[bytes], sizes: IO[bytes]) -> NoReturn:
    """A line for the size of each batch, and then an empty one."""
    try:
        gc.disable()  # It would touch, and so copy, all the memory that we share.
        while batch := list(islice(work, _BATCH)):
            size = spool.write(pickle.dumps(batch, pickle.HIGHEST_PROTOCOL))
            spool.flush()
            sizes.write(b"%d\n" % size)
        sizes.write(b"\n")
    finally:
        os._exit(0)


def _collected(work: Iterator[T], spool: IO[bytes], sizes: IO[bytes]) -> Iterator[T]:
    done = place = 0
    for size in sizes:
        if size == b"\n":
            return
        batch = pickle.loads(os.pread(spool.fileno(), int(size), place))
        done, place = done + len(batch), place + int(size)
        yield from batch
    yield from islice(work, done, None)
