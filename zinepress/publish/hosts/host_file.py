"""private/host.yaml, and what its address means."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from zinepress.desk import values
from zinepress.desk.server_files import THIS_COMPUTER
from zinepress.files.shapes import Key, RecordShape, Value
from zinepress.model.entries import Record

HOST_FILE = "private/host.yaml"
PASSWORD_VARIABLE = "ZINEPRESS_HOST_PASSWORD"
_PORTS = {"sftp": 22, "ssh": 22, "ftps": 21, "https": 443, "http": 80, "git": 9418}
_SHORT_SSH = re.compile(r"[^/\\@]+@[^/\\:]+:.*")
_TOKEN = re.compile(r"gh[pousr]_|github_pat_|glpat-|\w{32}")
_FORMS = "Begin it with sftp:// or ftps://, or give a git address or a folder's whole path."


class Address(NamedTuple):
    scheme: str
    """Empty for a place on this computer."""
    path: str
    server: str = ""
    port: int = 0
    user: str = ""


def parse_address(text: str) -> Address:
    """Raises ValueError, which never quotes the text, for that may hold a password."""
    if not text.strip(' "'):
        raise ValueError(f"The address is empty. {_FORMS}")
    if "://" in text:
        return _parse_url(text)
    if not _SHORT_SSH.fullmatch(text):
        if re.match(r"[^/\\]*@", text):
            raise ValueError(f"This names a server, but not how to reach it. {_FORMS}")
        return Address("", text.strip('"'))  # Windows copies a path with quotes round it.
    login, _, path = text.partition("@")[2].partition(":")
    return _parse_url(f"ssh://{text.partition('@')[0]}@{login}")._replace(path=path)


def _parse_url(text: str) -> Address:
    try:
        url = urlsplit(text, allow_fragments=False)
        scheme, server, port = url.scheme, url.hostname or "", url.port
    except ValueError:
        raise ValueError("Only a port may follow the server's name. Give no password.") from None
    user = unquote(url.username or "")
    if url.password is not None or _TOKEN.match(user):
        raise ValueError("Take the password or token out of the address. It is asked for.")
    if scheme == "file":
        from urllib.request import url2pathname

        return Address("", url2pathname(url.path))
    if scheme not in _PORTS or not server or " " in server or url.query:
        plain = "Plain FTP would show your password to others. " if scheme == "ftp" else ""
        raise ValueError(plain + _FORMS)
    if scheme in ("http", "git") and server not in THIS_COMPUTER:
        raise ValueError(f"{scheme}:// is not private. {_FORMS}")
    return Address(scheme, unquote(url.path), server, port or _PORTS[scheme], user)


def _address(text: str) -> str:
    parse_address(values.line(text))
    return values.line(text)


class Host(Record, frozen=True, kw_only=True):
    to: str
    branch: str = ""
    user: str = ""
    key: str = ""
    certificate: str = ""

    def __post_init__(self) -> None:
        scheme = self.address.scheme
        if _TOKEN.match(self.user):
            raise ValueError("This user looks like a token. Take it out, for it is asked for.")
        if scheme in ("sftp", "ftps") and self.branch:
            raise ValueError("Only a git address has a branch. Take the branch out.")
        if scheme in ("sftp", "ftps", "ssh") and not self.address.user:
            raise ValueError(f"Say who logs in, as in {scheme}://editor@{self.address.server}/.")
        if scheme not in ("", "sftp", "ftps") and not self.git_branch:
            raise ValueError(f"If this is a git address, name its branch. If not: {_FORMS}")
        if self.branch and not re.fullmatch(r"\w+([-./]\w+)*", self.branch):
            raise ValueError("Give the branch a plain name, such as gh-pages.")

    @property
    def address(self) -> Address:
        address = parse_address(self.to)
        return address._replace(user=self.user or address.user)

    @property
    def git_branch(self) -> str:
        """Empty unless the host is a git repository."""
        address = self.address
        is_git = address.scheme not in ("sftp", "ftps") and address.path.rstrip("/")[-4:] == ".git"
        return self.branch or ("gh-pages" if is_git else "")

    @property
    def name(self) -> str:
        return f"{self.to}, branch {self.git_branch}" if self.git_branch else self.to


HOST = RecordShape(
    Host,
    {
        "to": Key(
            Value(_address, code="bad-address"),
            "Say where the archive goes. " + _FORMS,
            required=True,
        ),
        "branch": Key(values.WORD, "The branch of a git address, such as gh-pages."),
        "user": Key(values.WORD, "The name that you log in with, if the address has none."),
        "key": Key(values.LINE, "The file of your SSH key, if it is not the usual one."),
        "certificate": Key(values.LINE, "A PEM file in private/ that vouches for the server."),
    },
)
