"""The one way in which work is given to other cores."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor


def process_pool(count: int, get_ready: Callable[[], None]) -> ProcessPoolExecutor:
    """Returns a pool whose workers each begin by calling `get_ready`, and end if we are killed."""
    # Forking is quicker, but safe only on Linux and before any thread has started.
    # The terminal's status line does not count, for it holds no lock that a worker takes.
    threads = [thread for thread in threading.enumerate() if thread.name != "status"]
    can_fork = sys.platform == "linux" and len(threads) == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    # A spawned Python would first import from the current folder, which may be anybody's.
    os.environ["PYTHONSAFEPATH"] = "1"
    return ProcessPoolExecutor(count, context, _start_worker, (get_ready,))


def _start_worker(get_ready: Callable[[], None]) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    get_ready()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
