"""Which edition of each issue the desk's own host was last given."""

from pathlib import Path

import msgspec

from zinepress.desk.private import read_private
from zinepress.desk.server_files import read_server_file
from zinepress.model.problems import Refusal
from zinepress.project.gate import Gate
from zinepress.publish.build.released_site import SiteToPost
from zinepress.publish.hosts.host_file import HOST, HOST_FILE, PASSWORD_VARIABLE, Host

UPLOADED_FILE = "private/uploaded.json"


class Uploaded(msgspec.Struct):
    to: str
    editions: dict[str, str]
    withheld: list[str] = []
    """A digest of each secret that was kept out of it."""

    def encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


def desks_host(root: Path) -> Host | None:
    return read_server_file(root, HOST_FILE, HOST, PASSWORD_VARIABLE)


def site_uploaded(root: Path, gate: Gate) -> SiteToPost | None:
    """Without a sound record the checklist asks for an upload, which does no harm."""
    try:
        last = msgspec.json.decode(read_private(root, UPLOADED_FILE), type=Uploaded)
        host = desks_host(root)
    except (OSError, Refusal, msgspec.DecodeError):
        return None
    if not gate.digests(released_only=True).issubset(last.withheld):
        return None
    return SiteToPost("", last.editions) if host and host.name == last.to else None
