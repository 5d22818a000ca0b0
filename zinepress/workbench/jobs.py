"""Work that goes on after its request has been answered, and the results of finished work."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from zinepress.actions.problems import problems_from
from zinepress.model.problems import NOWHERE, Problem, Refusal, error, refusal

T = TypeVar("T")

_UNEXPECTED = "zinepress met a fault of its own. The window that started it has the details."


@dataclass
class Job:
    """One piece of work. When it is done, `template` shows its `result`."""

    title: str
    template: str
    back: str
    """The address of the page that started it."""
    started_at: str
    """The path that was asked to do it, which tells what place its pages belong to."""
    id: str = field(default_factory=lambda: secrets.token_urlsafe(8))
    step: str = ""
    steps_done: int = 0
    step_count: int = 0
    result: object = None
    problems: Sequence[Problem] = ()
    """Why it was refused, if it was."""
    ended: threading.Event = field(default_factory=threading.Event)


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._of_thread: dict[int, Job] = {}
        self.pages: dict[int, Job] = {}
        """Those that a browser is waiting for, by the thread that draws each."""

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def result(self, job_id: str, kind: type[T]) -> T:
        """Returns what a job's page showed, so that the editor can accept just that."""
        job = self._jobs.get(job_id)
        if job is None or not isinstance(job.result, kind):
            message = (
                "That page is from before the workbench was last started. Fill in its form again."
            )
            raise refusal("changed", message)
        return job.result

    def running(self) -> list[Job]:
        return [job for job in list(self._jobs.values()) if not job.ended.is_set()]

    def start(self, job: Job, work: Callable[[], object]) -> None:
        self._jobs[job.id] = job
        threading.Thread(target=self._run, args=(job, work), daemon=True).start()

    def progress(self, work: Sequence[Any], description: str) -> Iterable[Any]:
        """Passes work through, and counts it for the job of this thread, if it has one."""
        thread = threading.get_ident()
        job = self._of_thread.get(thread) or self.pages.get(thread)
        return _counted(job, work, description) if job else work

    def _run(self, job: Job, work: Callable[[], object]) -> None:
        self._of_thread[threading.get_ident()] = job
        try:
            job.result = work()
        except (Refusal, OSError) as fault:
            job.problems = problems_from(fault)
        except Exception:
            logging.getLogger(__name__).exception(job.title)
            job.problems = [error("internal", NOWHERE, _UNEXPECTED)]
        finally:
            del self._of_thread[threading.get_ident()]
            job.ended.set()


def _counted(job: Job, work: Sequence[Any], description: str) -> Iterator[Any]:
    job.step, job.steps_done, job.step_count = description, 0, len(work)
    for item in work:
        yield item
        job.steps_done += 1
