"""Live proofs of any issue, which are renewed only while somebody is looking at them."""

import threading
from contextlib import suppress

from zinepress.actions.caching_workspace import CachingWorkspace
from zinepress.actions.issues.proofs import LiveProof, ProofRequest
from zinepress.desk.folder import Folder
from zinepress.model.sections import IssueRef

_MOST_KEPT = 4


class AskedProofs:
    """The proofs that were last asked for. One at a time is set, in the background."""

    def __init__(self, workspace: CachingWorkspace) -> None:
        self._workspace = workspace
        self._proofs: dict[IssueRef, LiveProof] = {}
        self._set_from: dict[IssueRef, object] = {}
        self._setting: threading.Thread | None = None
        self._lock = threading.Lock()

    def of(self, ref: IssueRef) -> LiveProof:
        """Returns an issue's proof as it stands, which at first shows nothing."""
        with self._lock:
            proof = self._proofs.pop(ref, None) or LiveProof(self._workspace, ProofRequest(*ref))
            self._proofs[ref] = proof
            for oldest in list(self._proofs)[:-_MOST_KEPT]:
                del self._proofs[oldest]
                self._set_from.pop(oldest, None)
        return proof

    def renew(self, ref: IssueRef) -> None:
        """Starts to set a proof again if any file has been saved since, and none is being set."""
        proof, stamps = self.of(ref), _file_stamps(self._workspace.folder)
        with self._lock:
            if not self.is_setting and self._set_from.get(ref) != stamps:
                self._set_from[ref] = stamps
                self._setting = threading.Thread(target=proof.refresh, daemon=True)
                self._setting.start()

    @property
    def is_setting(self) -> bool:
        """Whether a proof is being set, so that the one on show may be about to change."""
        return self._setting is not None and self._setting.is_alive()

    def wait(self) -> None:
        """Returns once no proof is being set."""
        if self._setting:
            self._setting.join()


def _file_stamps(folder: Folder) -> dict[str, tuple[int, ...]]:
    stamps: dict[str, tuple[int, ...]] = {}
    for file in folder.public_files():
        with suppress(OSError):  # A text editor may be replacing it just now.
            status = (folder.root / file).stat()
            stamps[file] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return stamps
