"""What every way of reaching a host can do, and how its faults are told."""

import errno
import re
import socket
import ssl
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import ClassVar

from zinepress.model.phrases import Phrase
from zinepress.model.problems import Refusal, printable, refusal
from zinepress.publish.build.request import Progress
from zinepress.publish.hosts.host_file import Host

TIMEOUT_SECONDS = 60
_PART = ".zinepress-part"
_FULL = re.compile(r"^[45]52|quota|no space|disk full|file too large", re.IGNORECASE)


class Connection(ABC):
    """Files are named by their path within the site, with forward slashes."""

    faults: ClassVar[tuple[type[Exception], ...]] = (OSError, EOFError, UnicodeError)
    is_all_or_nothing = False
    has_history = False

    def __init__(self, host: Host, root: Path, password: Callable[[], str]) -> None:
        self.host, self.root, self.password = host, root, password
        self.address = host.address
        self._is_open = False

    @contextmanager
    def opened(self) -> Iterator["Connection"]:
        with self.telling_faults(), ExitStack() as stack:
            self.open(stack)
            self._is_open = True
            yield self

    @abstractmethod
    def open(self, stack: ExitStack) -> None:
        """Logs in, once the server has proved who it is."""

    @abstractmethod
    def sizes(self, folder: str, names: Collection[str]) -> dict[str, int]:
        """Returns the size of each of these files of a folder that is there, by its own name."""

    @abstractmethod
    def read(self, name: str) -> bytes: ...

    @abstractmethod
    def write(self, name: str, data: bytes) -> None:
        """A reader of the site gets the old file or the new, and never half of one."""

    @abstractmethod
    def remove(self, name: str) -> None: ...

    def finish(self, progress: Progress) -> None:  # noqa: B027
        """Makes the changes public, if they are not so already."""

    def private_file(self, key: str) -> str | None:
        """Returns the path of the host's `key` or `certificate`, if it names one."""
        name = getattr(self.host, key)
        path = self.root / "private" / Path(name).expanduser()
        if name and not path.is_file():
            raise refusal("host", f"There is no file {path}.", self.host.place.at(key))
        return str(path) if name else None

    def try_writing(self) -> None:
        self.write(".zinepress-trial", b"A trial")
        self.remove(".zinepress-trial")

    @contextmanager
    def telling_faults(self, file: str = "") -> Iterator[None]:
        try:
            yield
        except self.faults as raised:
            fault = self.underlying(raised)
            said = printable(getattr(fault, "strerror", None) or str(fault), 400).strip(" .:")
            code, advice = self.cause(fault, said)
            where = ", ".join(filter(None, (self.address.server or self.host.to, file)))
            raise refusal(code, f"{where}: {said}".rstrip(": ") + ". " + advice) from None

    def cause(self, fault: Exception, said: str) -> tuple[str, str]:
        """Returns a problem's code, and what to do."""
        number = getattr(fault, "errno", None)
        if "CERTIFICATE_VERIFY_FAILED" in said or getattr(fault, "library", "") in ("X509", "PEM"):
            return "host-certificate", Phrase(
                "Its certificate cannot be trusted, so nothing was sent. Use the name that the "
                "certificate was made for. If the host signs its own, give {certificate} that file."
            )
        if _FULL.search(said):
            return "host-full", "The host is full. Make room there, and upload again."
        if number in (errno.EACCES, errno.EROFS):
            return "host", "Check that the folder is yours to write in."
        is_lost = isinstance(fault, ConnectionError | TimeoutError | EOFError | ssl.SSLError)
        if self._is_open and (is_lost or self.is_dropped(fault)):
            return "host-lost", "The line was dropped. Upload again, to go on from here."
        if isinstance(fault, socket.gaierror):
            return "host", "Check the server's name, and that you are on line."
        return "host", Phrase("Check {private/host.yaml}, and try again.")

    def underlying(self, fault: Exception) -> Exception:
        return fault

    def is_dropped(self, fault: Exception) -> bool:
        return False

    def wrong_login(self, what: str = "the user and the password") -> Refusal:
        return refusal("host-login", f"{self.address.server} would not let you in. Check {what}.")


class FileConnection(Connection):
    """A host that takes files one at a time, by the few steps that all such hosts have."""

    refusals: ClassVar[tuple[type[Exception], ...]] = (OSError,)
    """What a step raises when the host will not do it."""
    base: PurePosixPath

    def open(self, stack: ExitStack) -> None:
        self._folders: set[PurePosixPath] = set()

    @abstractmethod
    def store(self, path: str, data: bytes) -> None: ...

    @abstractmethod
    def replace(self, old: str, new: str) -> None: ...

    @abstractmethod
    def delete(self, path: str) -> None: ...

    @abstractmethod
    def make_folder(self, path: str) -> None: ...

    @abstractmethod
    def delete_folder(self, path: str) -> None: ...

    def write(self, name: str, data: bytes) -> None:
        path, part = self.base / name, str(self.base / _PART)
        for folder in reversed(path.parents):
            if folder.name and folder not in self._folders:
                with suppress(*self.refusals):  # It is there already, or the next step says why.
                    self.make_folder(str(folder))
                self._folders.add(folder)
        try:
            self.store(part, data)
            self.replace(part, str(path))
        except self.refusals:
            with suppress(*self.faults):
                self.delete(part)
            raise

    def remove(self, name: str) -> None:
        self.delete(str(self.base / name))
        with suppress(*self.refusals):  # At the first folder that holds anything.
            for folder in PurePosixPath(name).parents[:-1]:
                self.delete_folder(str(self.base / folder))
                self._folders.discard(self.base / folder)
