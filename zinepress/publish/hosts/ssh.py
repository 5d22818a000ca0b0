"""Logging in by SSH, and a host that is reached by SFTP."""

import io
import logging
from collections.abc import Collection
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

import paramiko
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from zinepress.model.problems import Place, refusal
from zinepress.publish.hosts.connection import TIMEOUT_SECONDS, Connection, FileConnection
from zinepress.publish.hosts.known_keys import KNOWN_KEYS_FILE, UntrustedKey, known_keys

# It would print a traceback for each fault that we tell of in plain words.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


def _untrusted(server: str, key: paramiko.PKey, *, is_changed: bool) -> UntrustedKey:
    line = f"{key.get_name()} {key.get_base64()}"
    return UntrustedKey(server, line, key.fingerprint, is_changed=is_changed)


class _AskFirst(paramiko.MissingHostKeyPolicy):
    def missing_host_key(self, client: object, hostname: str, key: paramiko.PKey) -> None:
        raise _untrusted(hostname, key, is_changed=False)


def log_in(connection: Connection, stack: ExitStack) -> paramiko.SSHClient:
    """Tries the editor's keys. Only then is he asked for a password, or for a key's phrase."""
    address, key = connection.address, connection.private_file("key")
    server = address.server if address.port == 22 else f"[{address.server}]:{address.port}"
    client = stack.enter_context(paramiko.SSHClient())
    client.set_missing_host_key_policy(_AskFirst())
    if known := _known_key(connection.root, server):
        client.get_host_keys().add(server, known.get_name(), known)

    def gets_in(password: str | None) -> bool:
        client.close()
        try:
            client.connect(
                *(address.server, address.port, address.user, password),
                key_filename=key,
                allow_agent=not key and password is None,
                look_for_keys=not key,
                timeout=TIMEOUT_SECONDS,
            )
        except paramiko.BadHostKeyException as changed:
            raise _untrusted(server, changed.key, is_changed=True) from None
        except (paramiko.SSHException, ValueError) as fault:
            transport = client.get_transport()
            is_up = transport and transport.is_active()
            if not is_up and not isinstance(fault, paramiko.AuthenticationException):
                raise
            return False
        return True

    if not (gets_in(None) or gets_in(connection.password())):
        raise connection.wrong_login("the user, and the password or your key")
    if transport := client.get_transport():
        transport.set_keepalive(TIMEOUT_SECONDS)  # While he reads the plan.
    return client


def _known_key(root: Path, server: str) -> paramiko.PKey | None:
    line = known_keys(root).get(server)
    if line is None:
        return None
    with suppress(InvalidHostKey, paramiko.SSHException, ValueError):
        if entry := HostKeyEntry.from_line(f"{server} {line}"):
            return entry.key
    message = f"The key of {server} is damaged. Take out its line, and you will be shown it again."
    raise refusal("host", message, Place(KNOWN_KEYS_FILE))


class SftpConnection(FileConnection):
    faults = (*FileConnection.faults, paramiko.SSHException, paramiko.SFTPError)

    def open(self, stack: ExitStack) -> None:
        super().open(stack)
        self._sftp = log_in(self, stack).open_sftp()
        self._channel = self._sftp.sock
        self._channel.settimeout(TIMEOUT_SECONDS)
        self.base = self._folder_meant()

    def _folder_meant(self) -> PurePosixPath:
        """Hosts give paths both from the home folder and from the top, so we see which is there."""
        path, home = self.address.path, PurePosixPath(self._sftp.normalize("."))
        parts = PurePosixPath(path.lstrip("/")).parts
        top = PurePosixPath("/")
        if path.startswith("//"):
            return top.joinpath(*parts)
        if parts[:1] == ("~",):
            return home.joinpath(*parts[1:])
        at_home, at_top = (self._depth_found(start, parts) for start in (home, top))
        if at_home == at_top > 0 and home != top:
            message = f"This host has two such folders. Write /~{path} for yours, or else /{path}."
            raise refusal("host", message)
        return (top if at_top > at_home else home).joinpath(*parts)

    def _depth_found(self, start: PurePosixPath, parts: tuple[str, ...]) -> int:
        for depth in range(len(parts), 0, -1):
            with suppress(FileNotFoundError, PermissionError):
                self._sftp.stat(str(start.joinpath(*parts[:depth])))
                return depth
        return 0

    def sizes(self, folder: str, names: Collection[str]) -> dict[str, int]:
        try:
            found = self._sftp.listdir_attr(str(self.base / folder))
        except FileNotFoundError:
            return {}
        return {one.filename: one.st_size or 0 for one in found if one.filename in names}

    def read(self, name: str) -> bytes:
        self._sftp.getfo(str(self.base / name), data := io.BytesIO())
        return data.getvalue()

    def store(self, path: str, data: bytes) -> None:
        self._sftp.putfo(io.BytesIO(data), path)

    def replace(self, old: str, new: str) -> None:
        try:
            self._sftp.posix_rename(old, new)
        except OSError:  # Not every server has it, and plain SFTP renames over nothing.
            with suppress(FileNotFoundError):
                self._sftp.remove(new)
            self._sftp.rename(old, new)

    def delete(self, path: str) -> None:
        self._sftp.remove(path)

    def make_folder(self, path: str) -> None:
        self._sftp.mkdir(path, 0o755)

    def delete_folder(self, path: str) -> None:
        self._sftp.rmdir(path)

    def is_dropped(self, fault: Exception) -> bool:
        return isinstance(fault, paramiko.SSHException) or self._channel.closed

    def cause(self, fault: Exception, said: str) -> tuple[str, str]:
        if said == "Failure" or said.startswith("size mismatch"):  # SFTP has no word for full.
            return "host-full", "The host is most likely full. Make room there, and upload again."
        return super().cause(fault, said)
