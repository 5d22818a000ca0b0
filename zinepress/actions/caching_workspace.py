"""The workspace of a program that runs for long, and reads the desk again at every save."""

import gc
import threading
from collections.abc import Mapping

from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder
from zinepress.project.loader import Memory, load
from zinepress.project.project import Computed, Project


class CachingWorkspace(Workspace):
    """A workspace that parses and computes again only what has changed since it last read.

    Several threads may share it.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.folder, workspace.workers, workspace.progress)
        self._memory: Memory = {}
        self._computed: Computed | None = None
        self._tried: Computed | None = None
        self._has_old_garbage = False
        self._reading = threading.Lock()

    def _read(self, unsaved: Mapping[str, bytes | None] | None) -> Project:
        with self._reading:
            if unsaved:
                # A trial may never be saved, so it displaces nothing that is remembered.
                folder = Folder(self.folder.root, unsaved)
                trial = Project(folder, load(folder, dict(self._memory)), self._computed)
                self._tried, self._has_old_garbage = trial.computed, True
                return trial
            desk = load(self.folder, self._memory)
            tried, self._tried = self._tried, None
            was_saved = tried is not None and tried.desk.texts == desk.texts
            project = Project(self.folder, desk, tried if was_saved else self._computed)
            if project.computed is not self._computed:
                self._computed, self._has_old_garbage = project.computed, True
        return project

    def collect_garbage(self) -> None:
        """Frees what earlier readings left. Call it between saves, when nobody is waiting."""
        # A replaced register and its ratings are the only garbage that has lived long.
        gc.collect(2 if self._has_old_garbage else 1)
        self._has_old_garbage = False
