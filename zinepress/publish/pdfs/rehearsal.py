"""Finding out what an issue's PDFs would come to, without making them."""

from concurrent.futures import Future

from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.pdf_jobs import Job, Pdf


class Rehearsal(PdfMaker):
    """Counts and refuses as any PDF maker does, but sets only what the workers have not lately set.

    Its PDFs may be those of the screen, and are never to be printed.
    """

    def start(self, job: Job) -> Future[Pdf]:
        known = self.workers.lately_set(job)
        if known is None:
            return super().start(job._replace(for_screen=True))
        answered: Future[Pdf] = Future()
        answered.set_result(known)
        return answered


class NotYetSet(Exception):
    """There is no answer without waiting for the workers."""


class QuickRehearsal(Rehearsal):
    def start(self, job: Job) -> Future[Pdf]:
        if self.workers.lately_set(job) is None:
            raise NotYetSet
        return super().start(job)
