"""What every action is handed, and how it refuses a senseless or outdated request."""

import gc
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zinepress.actions.transaction import Edit
from zinepress.desk.folder import Folder, digest
from zinepress.desk.journal import roll_back, settle
from zinepress.files.writing import locked
from zinepress.model.desk import Desk
from zinepress.model.problems import NOWHERE, Refusal, error, refusal

if TYPE_CHECKING:
    from zinepress.project.loader import Memory
    from zinepress.project.project import Computed, Project
    from zinepress.publish.typeset.pdf_workers import PdfWorkers

_YOUNG_COLLECTIONS = 20


def plan_version(*parts: object) -> str:
    """Returns a text that changes whenever any part of a plan does."""
    return digest(ascii(parts).encode())


def require_confirmed(confirmed: str | None, version: str) -> None:
    """Refuses if a plan was confirmed, and it is not the one that would now be carried out."""
    if confirmed not in (None, version):
        message = "Something has changed since you were shown this, so nothing was done."
        raise refusal("plan-changed", message)


Progress = Callable[[Sequence[Any], str], Iterable[Any]]


class BadRequest(Refusal):
    """A request that is wrong in itself, whatever the desk holds."""

    def __init__(self, message: str) -> None:
        super().__init__(error("bad-request", NOWHERE, message))


def _no_progress(work: Sequence[Any], description: str) -> Iterable[Any]:
    return work


class Workspace:
    """It parses and computes again only what has changed since it last read. Threads share it."""

    def __init__(
        self, folder: Folder, workers: "PdfWorkers | None" = None, progress: Progress = _no_progress
    ) -> None:
        """Workers that are passed in belong to the caller, and `close` leaves them running."""
        self.folder = folder
        self.progress = progress
        self._workers = workers
        self._owns_workers = workers is None
        self.memory: Memory = {}
        self._desk: Desk | None = None
        self._stamps: dict[str, str] = {}
        self._computed: Computed | None = None
        self._tried: Computed | None = None
        self._has_old_garbage = False
        self._reading = threading.Lock()

    @classmethod
    def find(
        cls,
        named: Path | None = None,
        workers: "PdfWorkers | None" = None,
        progress: Progress = _no_progress,
    ) -> "Workspace":
        """Returns the workspace of the desk named, or else of the one round the current folder."""
        folder = Folder.find(named)
        settle(folder.root)
        return cls(folder, workers, progress)

    @property
    def workers(self) -> "PdfWorkers":
        """The processes that make PDFs. An action that makes none never loads them."""
        from zinepress.publish.typeset.pdf_workers import PdfWorkers

        if self._workers is None:
            self._workers = PdfWorkers()
        return self._workers

    def read(self, unsaved: Mapping[str, bytes | None] | None = None) -> "Project":
        """Returns the desk as it is on disk, or as it would be with some `unsaved` files."""
        from zinepress.project.loader import follows_from_its_files, load
        from zinepress.project.project import Project

        settle(self.folder.root)
        with self._reading:
            earlier = self._computed, self._tried
            if unsaved:
                # A trial may never be saved, so it displaces nothing that is remembered.
                folder, memory = Folder(self.folder.root, unsaved), dict(self.memory)
                trial = Project(folder, load(folder, memory), earlier)
                self.memory.update(memory | self.memory)
                self._tried, self._has_old_garbage = trial.computed, True
                return trial
            desk, stamps = self._desk, self.folder.stamps()
            if not (desk and stamps == self._stamps and follows_from_its_files(self.folder, desk)):
                desk = load(self.folder, self.memory)
                self._desk, self._stamps = desk, stamps
            project = Project(self.folder, desk, earlier)
            if project.computed is not self._computed:
                self._computed, self._has_old_garbage = project.computed, True
        return project

    def collect_garbage(self) -> None:
        """Frees what earlier readings left. Call it between saves, when nobody is waiting."""
        # A full collection is slow. It is for a replaced register and its ratings, and now and
        # then for the readings that were still in use when the young were collected.
        is_due = gc.get_count()[2] >= _YOUNG_COLLECTIONS
        gc.collect(2 if self._has_old_garbage or is_due else 1)
        self._has_old_garbage = False

    @contextmanager
    def editing(
        self, summary: str, *, may_add_errors: bool | Collection[str] = False, preview: bool = False
    ) -> Iterator[Edit]:
        """Holds the desk against other commands. As the block ends the edit is tried and saved.

        An exception leaves every file as it was, and so does `preview`. Blocks do not nest.
        """
        with locked(self.folder.root):
            roll_back(self.folder.root)
            edit = Edit(self.folder, self.read, summary, may_add_errors)
            yield edit
            edit.require_sound()
            if not preview:
                edit.save()

    def trying(self) -> Edit:
        """Returns an edit that is never saved, to ask what it would do."""
        return Edit(self.folder, self.read, "", may_add_errors=False)

    def close(self) -> None:
        if self._workers and self._owns_workers:
            self._workers.close()
