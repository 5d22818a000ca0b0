"""A host that is reached by FTP over TLS."""

import ftplib
import io
import socket
import ssl
from collections.abc import Collection
from contextlib import ExitStack, closing, suppress
from pathlib import PurePosixPath

from zinepress.model.problems import refusal
from zinepress.publish.hosts.connection import TIMEOUT_SECONDS, FileConnection

_TLS_AT_ONCE = 990
_NO_SUCH_COMMAND = ("500", "502")


class _Client(ftplib.FTP_TLS):
    def connect_with_tls(self, server: str, port: int) -> None:
        self.host = server
        plain = socket.create_connection((server, port), TIMEOUT_SECONDS)
        self.af = plain.family
        self.sock = self.context.wrap_socket(plain, server_hostname=server)
        self.file = self.sock.makefile("r", encoding=self.encoding)
        self.getresp()

    def ntransfercmd(
        self, cmd: str, rest: int | str | None = None
    ) -> tuple[socket.socket, int | None]:
        """Most servers insist that a file's line resumes the TLS session of the commands' line."""
        plain, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        assert isinstance(self.sock, ssl.SSLSocket)
        session = self.sock.session
        return self.context.wrap_socket(plain, server_hostname=self.host, session=session), size


class FtpsConnection(FileConnection):
    faults = (*FileConnection.faults, ftplib.Error)
    refusals = (ftplib.error_perm, ftplib.error_temp)

    def open(self, stack: ExitStack) -> None:
        super().open(stack)
        address = self.address
        context = ssl.create_default_context(cafile=self.private_file("certificate"))
        ftp = self._ftp = _Client(context=context, timeout=TIMEOUT_SECONDS)
        stack.enter_context(closing(ftp))
        password = self.password()
        if address.port == _TLS_AT_ONCE:
            ftp.connect_with_tls(address.server, address.port)
        else:
            ftp.connect(address.server, address.port)
            try:
                ftp.auth()
            except ftplib.error_perm:
                message = f"{address.server} has no TLS, so the password was not sent. Try SFTP."
                raise refusal("host", message) from None
        try:
            ftp.login(address.user, password)
        except ftplib.error_perm:
            raise self.wrong_login() from None
        ftp.prot_p()
        self.base = PurePosixPath(ftp.pwd(), address.path.removeprefix("/").removeprefix("~/"))

    def sizes(self, folder: str, names: Collection[str]) -> dict[str, int]:
        sizes = {}
        try:
            found = self._ftp.mlsd(str(self.base / folder))
            sizes = {name: int(facts.get("size", 0)) for name, facts in found if name in names}
            # Some servers list no hidden files, and Pure-FTPd cuts a long listing short.
            names = [name for name in names if name not in sizes]
        except ftplib.error_perm as refused:  # vsftpd has no listing that a program can trust.
            if not str(refused).startswith(_NO_SUCH_COMMAND):
                return {}
        if names:
            self._ftp.voidcmd("TYPE I")
        for name in names:
            with suppress(ftplib.error_perm):
                sizes[name] = self._ftp.size(str(self.base / folder / name)) or 0
        return sizes

    def read(self, name: str) -> bytes:
        data = io.BytesIO()
        self._ftp.retrbinary(f"RETR {self.base / name}", data.write)
        return data.getvalue()

    def store(self, path: str, data: bytes) -> None:
        try:
            self._ftp.storbinary(f"STOR {path}", io.BytesIO(data))
        except (ConnectionError, ssl.SSLError):
            self._ftp.voidresp()  # A full host cuts the file off, and says why on the other line.
            raise

    def replace(self, old: str, new: str) -> None:
        try:
            self._ftp.rename(old, new)
        except ftplib.error_perm:  # A Windows server renames over nothing.
            if not self.sizes(str(PurePosixPath(new).parent), [PurePosixPath(new).name]):
                raise
            self._ftp.delete(new)
            self._ftp.rename(old, new)

    def delete(self, path: str) -> None:
        self._ftp.delete(path)

    def make_folder(self, path: str) -> None:
        self._ftp.mkd(path)

    def delete_folder(self, path: str) -> None:
        self._ftp.rmd(path)

    def is_dropped(self, fault: Exception) -> bool:
        return str(fault).startswith(("421", "426"))
