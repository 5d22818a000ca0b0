"""Making PDFs in other processes.

They load WeasyPrint while this one reads the desk, share the work between cores, and can be
given an environment in which Pango sees our fonts alone.
"""

import multiprocessing
import os
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self

from zinepress.model.problems import refusal
from zinepress.publish.processes import process_pool
from zinepress.publish.typeset.pdf_jobs import Job, Pdf

_PDFS_KEPT = 32


class PdfWorkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._processes: list[multiprocessing.process.BaseProcess] = []
        self._lately_set: dict[str, Future[Pdf]] = {}
        self._lock = threading.RLock()

    def open(self, count: int | None = None) -> ProcessPoolExecutor:
        """Starts the workers, unless they have started. Call it early, for they take a while."""
        with self._lock:
            if self._pool is None:
                others = multiprocessing.active_children()
                count = count or min(os.cpu_count() or 1, 8)
                self._pool = process_pool(count, _get_ready)
                for _ in range(count):
                    self._pool.submit(int)
                self._processes = [p for p in multiprocessing.active_children() if p not in others]
            return self._pool

    def submit(self, job: Job) -> Future[Pdf]:
        key = job.digest()
        with self._lock:
            future = self._lately_set.get(key)
            if future is None or _has_failed(future):
                future = self._started(job)
            self._lately_set.pop(key, None)
            self._lately_set[key] = future
            for oldest in list(self._lately_set)[:-_PDFS_KEPT]:
                del self._lately_set[oldest]
        return future

    def _started(self, job: Job) -> Future[Pdf]:
        try:
            return self.open().submit(_make, job)
        except BrokenProcessPool:  # A worker has died, perhaps while it was idle.
            self.close()
            return self.open().submit(_make, job)

    def has_set(self, job: Job) -> bool:
        future = self._lately_set.get(job.digest())
        return future is not None and future.done() and not _has_failed(future)

    def collect(self, future: Future[Pdf]) -> Pdf:
        try:
            return future.result()
        except BrokenProcessPool:
            message = "The PDF maker was stopped, perhaps for want of memory. Try again."
            raise refusal("pdf-failed", message) from None

    def close(self) -> None:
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


def _has_failed(future: Future[Pdf]) -> bool:
    return future.done() and (future.cancelled() or future.exception() is not None)


def _get_ready() -> None:
    from zinepress.publish.typeset import pdf

    pdf.get_ready()


def _make(job: Job) -> Pdf:
    from zinepress.publish.typeset import pdf

    return pdf.make(job)
