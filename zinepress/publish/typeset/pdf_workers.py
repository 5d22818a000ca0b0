"""Making PDFs in other processes.

They load WeasyPrint while this one reads the desk, share the work between cores, and can be
given an environment in which Pango sees our fonts alone.
"""

import multiprocessing
import os
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self

from zinepress.model.problems import refusal
from zinepress.publish.processes import process_pool
from zinepress.publish.typeset.pdf_jobs import Job, Pdf

_PDFS_KEPT = 32


class PdfWorkers:
    """A pool of processes that make PDFs."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._processes: list[multiprocessing.process.BaseProcess] = []
        self._lately_set: deque[tuple[str, Pdf]] = deque(maxlen=_PDFS_KEPT)

    def open(self, count: int | None = None) -> ProcessPoolExecutor:
        """Starts the workers, unless they have started. Call it early, for they take a while."""
        if self._pool is None:
            others = multiprocessing.active_children()
            count = count or min(os.cpu_count() or 1, 8)
            self._pool = process_pool(count, _get_ready)
            for _ in range(count):
                self._pool.submit(int)
            self._processes = [p for p in multiprocessing.active_children() if p not in others]
        return self._pool

    def submit(self, job: Job) -> Future[Pdf]:
        """Hands a job to a worker, and returns at once."""
        future, key = self.open().submit(_make, job), _layout_key(job)

        def remember(done: Future[Pdf]) -> None:
            if not done.cancelled() and not done.exception():
                self._lately_set.append((key, done.result()))

        future.add_done_callback(remember)
        return future

    def lately_set(self, job: Job) -> Pdf | None:
        """Returns a job's PDF if it is one of the last few, whether for screen or for print."""
        return dict(self._lately_set.copy()).get(_layout_key(job))

    def collect(self, future: Future[Pdf]) -> Pdf:
        """Waits for a submitted job, and returns its PDF."""
        try:
            return future.result()
        except BrokenProcessPool:
            self.close()
            message = "The PDF maker was stopped, perhaps for want of memory. Try again."
            raise refusal("pdf-failed", message) from None

    def print(self, job: Job) -> Pdf:
        """Returns a job's PDF, once a worker has made it."""
        return self.collect(self.submit(job))

    def close(self) -> None:
        """Stops the workers, and drops any unfinished job."""
        if self._pool:
            # They hold nothing worth waiting for.
            for worker in self._processes:
                worker.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _layout_key(job: Job) -> str:
    return job._replace(for_screen=False).digest()


def _get_ready() -> None:
    from zinepress.publish.typeset import pdf

    pdf.get_ready()


def _make(job: Job) -> Pdf:
    from zinepress.publish.typeset import pdf

    return pdf.make(job)
