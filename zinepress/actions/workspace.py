"""What every action is handed, and how it refuses a senseless or outdated request."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zinepress.actions.transaction import Edit
from zinepress.desk.folder import Folder, digest
from zinepress.desk.journal import roll_back, settle
from zinepress.files.writing import locked
from zinepress.model.problems import NOWHERE, Refusal, error, refusal

if TYPE_CHECKING:
    from zinepress.project.project import Project
    from zinepress.publish.typeset.pdf_workers import PdfWorkers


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
    def __init__(
        self, folder: Folder, workers: "PdfWorkers | None" = None, progress: Progress = _no_progress
    ) -> None:
        """Workers that are passed in belong to the caller, and `close` leaves them running."""
        self.folder = folder
        self.progress = progress
        self._workers = workers
        self._owns_workers = workers is None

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
        settle(self.folder.root)
        return self._read(unsaved)

    def _read(self, unsaved: Mapping[str, bytes | None] | None) -> "Project":
        from zinepress.project.project import read_project

        return read_project(Folder(self.folder.root, unsaved))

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
