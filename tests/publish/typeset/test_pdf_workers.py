import multiprocessing
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from zinepress.publish.typeset.pdf_jobs import Job
from zinepress.publish.typeset.pdf_workers import PdfWorkers


def test_a_worker_that_dies_while_idle_is_replaced():
    others = multiprocessing.active_children()
    with PdfWorkers() as workers:
        pool = workers.open(1)
        (worker,) = (one for one in multiprocessing.active_children() if one not in others)
        worker.kill()
        with suppress(BrokenProcessPool):  # Until the pool has noticed.
            pool.submit(int).result()
        assert workers.collect(workers.submit(Job("<p>Words</p>"))).pages == 1
