"""The desk that the workbench has open, and all that it remembers while it runs."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from flask import current_app

from zinepress.actions.issues.previews import Previews
from zinepress.actions.issues.proofs import Proofs
from zinepress.actions.workspace import Workspace
from zinepress.model.desk import DESK_FILE
from zinepress.model.problems import Refusal
from zinepress.workbench.jobs import Job, Jobs

_IDLE_SECONDS = 1.0


class OpenDesk:
    """The folder that the workbench was started in, which may not be a desk yet."""

    def __init__(self, named: Path | None, find: Callable[..., Workspace] = Workspace.find) -> None:
        """`find` returns the workspace of a folder, as `Workspace.find` does."""
        self.jobs = Jobs()
        self.opening: Job | None = None
        self.root = (named or Path.cwd()).resolve()
        self._find = find
        self._workspace: Workspace | None = None
        self._proofs: Proofs | None = None
        self._tidying = threading.Timer(_IDLE_SECONDS, self._tidy)
        with suppress(Refusal):
            self.root = find(named).folder.root

    @property
    def exists(self) -> bool:
        return (self.root / DESK_FILE).is_file()

    @property
    def workspace(self) -> Workspace:
        """The one workspace of all requests. Asking for it is refused if there is no desk."""
        if self._workspace is None:
            self._workspace = self._find(self.root, progress=self.jobs.progress)
        return self._workspace

    @property
    def proofs(self) -> Proofs:
        if self._proofs is None:
            self._proofs = Proofs(self.workspace)
        return self._proofs

    @cached_property
    def previews(self) -> Previews:
        return Previews(self.workspace, self.proofs)

    def read_ahead(self) -> None:
        """Starts to read the desk while the browser is starting."""
        if self.exists:
            workspace, self.opening = self.workspace, Job("Opening the desk", "", "/", "/")
            self.jobs.start(self.opening, lambda: workspace.read().problems_and_leaks)

    def tidy_when_idle(self) -> None:
        """Plans to free what a change has left, after the page that follows it has been shown."""
        self._tidying.cancel()
        self._tidying = threading.Timer(_IDLE_SECONDS, self._tidy)
        self._tidying.daemon = True
        self._tidying.start()

    def _tidy(self) -> None:
        if self._workspace:
            # Reading a change now spares the next screen from waiting for the ratings.
            with suppress(Refusal, OSError):
                self._workspace.read()
            self._workspace.collect_garbage()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._proofs:
            self._proofs.wait()
        self._tidying.cancel()
        if self._workspace:
            self._workspace.close()


def open_desk() -> OpenDesk:
    desk: OpenDesk = current_app.extensions["desk"]
    return desk


def workspace() -> Workspace:
    return open_desk().workspace
