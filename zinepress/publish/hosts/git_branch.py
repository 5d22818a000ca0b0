"""A host that is a branch of a git repository, which is kept as one commit with no history."""

import posixpath
import re
import shutil
import time
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from dulwich import client as git
from dulwich.config import ConfigDict
from dulwich.errors import (
    FileFormatException,
    GitProtocolError,
    HangupException,
    NotGitRepository,
    SendPackError,
)
from dulwich.index import commit_tree
from dulwich.object_store import iter_tree_contents
from dulwich.objects import S_ISGITLINK, Blob, Commit, ObjectID
from dulwich.pack import UnpackedObject, full_unpacked_object
from dulwich.refs import Ref
from dulwich.repo import Repo
from paramiko import SSHClient, SSHException

from zinepress.files.writing import remove, within
from zinepress.model.problems import refusal
from zinepress.publish.build.request import Progress
from zinepress.publish.hosts.connection import TIMEOUT_SECONDS, Connection
from zinepress.publish.hosts.ssh import log_in

_COPY = "out/.cache/branch.git"
"""Spares fetching the whole site each time. It may be lost or damaged."""
_DAMAGE = (NotGitRepository, FileNotFoundError, KeyError, FileFormatException, zlib.error)
_POSTED = Ref(b"refs/heads/posted")
_PLAIN_FILE = 0o100644


class _Command(NamedTuple):
    """A command that runs on an SSH server, as dulwich wants it."""

    read: Callable[[int], bytes]
    write: Callable[[bytes], object]
    close: Callable[[], None]
    can_read: Callable[[], bool]
    stderr: object


class _Ssh(git.SSHVendor):
    def __init__(self, client: SSHClient) -> None:
        self._client = client

    def run_command(self, host: str, command: bytes, *_: Any, **__: Any) -> Any:
        stdin, stdout, _errors = self._client.exec_command(
            command.decode(), timeout=TIMEOUT_SECONDS
        )
        line = stdout.channel
        errors = line.makefile_stderr("rb")

        def write(data: bytes) -> None:
            with suppress(OSError):  # The next read finds it closed, and gives the host's reason.
                stdin.write(data)

        return _Command(stdout.read, write, line.close, line.recv_ready, errors)


def _start_afresh(folder: Path) -> None:
    for file in filter(Path.is_file, folder.rglob("*")):
        remove(file)  # Git's are read-only.
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    Repo.init_bare(folder).close()


class GitConnection(Connection):
    faults = (*Connection.faults, GitProtocolError, NotGitRepository, SSHException)
    is_all_or_nothing = True

    def open(self, stack: ExitStack) -> None:
        self._path = self.address.path
        self._branch = Ref(f"refs/heads/{self.host.git_branch}".encode())
        self._client = self._connect(stack)
        try:
            self._head = self._ask_as_a_writer()
        except git.HTTPUnauthorized:
            self._client = self._by_http(self.password().strip())
            try:
                self._head = self._ask_as_a_writer()
            except git.HTTPUnauthorized:
                raise self.wrong_login("the user and the token") from None
        folder = within(self.root, _COPY)
        try:
            self._fetch(folder, stack)
        except _DAMAGE:  # Or there is no copy yet.
            _start_afresh(folder)
            self._fetch(folder, stack)

    def _connect(self, stack: ExitStack) -> git.GitClient:
        address = self.address
        if address.scheme == "ssh":
            return git.SSHGitClient(address.server, vendor=_Ssh(log_in(self, stack)))
        if address.scheme == "git":
            return git.TCPGitClient(address.server, address.port)
        if address.scheme:
            return self._by_http(None)
        self._path = str(self.root / Path(address.path).expanduser())
        with Repo(self._path) as repository:
            if not repository.bare and repository.refs.follow(Ref(b"HEAD"))[0][-1] == self._branch:
                raise refusal("host", "That branch is checked out there. Name another branch.")
        return git.LocalGitClient()

    def _by_http(self, token: str | None) -> git.GitClient:
        scheme, path, server, port, user = self.address
        config = ConfigDict()
        if certificate := self.private_file("certificate"):
            config.set("http", "sslCAInfo", certificate)
        return git.Urllib3HttpGitClient(
            f"{scheme}://{f'[{server}]' if ':' in server else server}:{port}{path}",
            config=config,
            username=None if token is None else user or "zinepress",
            password=token,
            timeout=TIMEOUT_SECONDS,
        )

    def _ask_as_a_writer(self) -> ObjectID | None:
        """A push of nothing proves the right to push, and tells where the branch stands."""
        refs: dict[Ref, ObjectID] = {}

        def note(found: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
            refs.update(found)
            return {}

        self._client.send_pack(self._path.encode(), note, lambda *_, **__: (0, iter(())))
        return refs.get(self._branch)

    def _fetch(self, folder: Path, stack: ExitStack) -> None:
        """Brings our copy up to date, and reads all of the branch from it."""
        self._files: dict[str, tuple[ObjectID, int]] = {}
        self._sizes: dict[str, int] = {}
        with ExitStack() as unless_sound:
            self._copy = unless_sound.enter_context(Repo(folder))
            self._objects = self._copy.object_store
            if self._head:
                self._read_branch(self._head)
            stack.push(unless_sound.pop_all())
        self._there = {blob for blob, _ in self._files.values()}

    def _read_branch(self, head: ObjectID) -> None:
        if self._copy.refs.as_dict().get(_POSTED) != head:
            self._client.fetch(self._path, self._copy, lambda *_, **__: [head], protocol_version=0)
            self._copy.refs[_POSTED] = head
        commit = self._objects[head]
        assert isinstance(commit, Commit)
        self.has_history = bool(commit.parents)
        for path, mode, blob in iter_tree_contents(self._objects, commit.tree):
            name = path.decode(errors="surrogateescape")
            self._files[name] = blob, mode
            if not S_ISGITLINK(mode):
                self._sizes[name] = len(self.read(name))

    def sizes(self, folder: str, names: Collection[str]) -> dict[str, int]:
        paths = {name: posixpath.join(folder, name) for name in names}
        return {name: self._sizes[path] for name, path in paths.items() if path in self._sizes}

    def read(self, name: str) -> bytes:
        return self._objects[self._files[name][0]].as_raw_string()

    def write(self, name: str, data: bytes) -> None:
        self._objects.add_object(blob := Blob.from_string(data))
        self._files[name] = blob.id, _PLAIN_FILE

    def remove(self, name: str) -> None:
        del self._files[name]

    def try_writing(self) -> None:
        """Opening has tried it."""

    def finish(self, progress: Progress) -> None:
        commit = Commit()
        files = (
            (name.encode(errors="surrogateescape"), *file) for name, file in self._files.items()
        )
        commit.tree = commit_tree(self._objects, files)
        commit.author = commit.committer = b"zinepress <zinepress@invalid>"
        commit.author_time = commit.commit_time = int(time.time())
        commit.author_timezone = commit.commit_timezone = 0
        commit.message = b"Post the archive\n"
        self._objects.add_object(commit)
        entries = iter_tree_contents(self._objects, commit.tree, include_trees=True)
        whole = {commit.id, *(entry.sha for entry in entries)}
        new = sorted(whole - self._there)

        def replace(refs: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
            if refs.get(self._branch) != self._head:
                raise GitProtocolError("somebody else has just changed the branch")
            return {self._branch: commit.id}

        def pack(*_: object, **__: object) -> tuple[int, Iterator[UnpackedObject]]:
            sent = progress(new, "Sending the branch")
            return len(new), (full_unpacked_object(self._objects[one]) for one in sent)

        remarks = bytearray()
        try:
            answer = self._client.send_pack(self._path.encode(), replace, pack, remarks.extend)
            refused = (answer.ref_status or {}).get(self._branch)
        except SendPackError:
            refused = "it could not store the files"
        if refused:
            reasons = re.findall("(?:error|fatal): (.*)", remarks.decode(errors="replace"))
            raise GitProtocolError("; ".join([refused, *reasons]))
        self._copy.refs[_POSTED] = commit.id
        for old in set(self._objects) - whole:
            if self._objects.contains_loose(old):
                self._objects.delete_loose_object(old)

    def underlying(self, fault: Exception) -> Exception:
        """urllib3 wraps the system's plain words in a paragraph of its own."""
        inner: BaseException | None = fault
        while inner and not isinstance(inner, OSError):
            inner = inner.__cause__ or inner.__context__
        return inner if isinstance(inner, OSError) else fault

    def is_dropped(self, fault: Exception) -> bool:
        return isinstance(fault, HangupException | SSHException)

    def cause(self, fault: Exception, said: str) -> tuple[str, str]:
        if isinstance(fault, NotGitRepository):
            return "host", "There is no such repository, or it is not yours. Make it there first."
        if "resp 403" in said:
            return "host-login", "You may not write to it. Give the token that right."
        if "non-fast-forward" in said or "declined" in said:
            return "host", "If the branch is protected, let it be replaced."
        return super().cause(fault, said)
