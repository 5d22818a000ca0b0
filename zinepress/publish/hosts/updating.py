"""Bringing a host up to date.

The host itself keeps the list of the files that we put there, so any copy of the desk knows them.
A file is listed before it is sent, with no digest, and one in such doubt is read back next time.
"""

import posixpath
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from zinepress.desk.folder import digest
from zinepress.publish.build.request import Progress
from zinepress.publish.build.site_files import SiteFile
from zinepress.publish.hosts.connection import Connection
from zinepress.publish.hosts.host_file import Host

LIST_FILE = ".zinepress-files"
_IN_DOUBT = "?"
_LISTED = re.compile(r"(\?|[0-9a-f]{32}) ([^\\:\x00-\x1f]+)")
_SECONDS_BETWEEN_LISTS = 30


def connection_to(host: Host, root: Path, password: Callable[[], str]) -> Connection:
    """Loads only the library that this kind of host needs."""
    kind: type[Connection]
    if host.git_branch:
        from zinepress.publish.hosts.git_branch import GitConnection

        kind = GitConnection
    elif host.address.scheme == "sftp":
        from zinepress.publish.hosts.ssh import SftpConnection

        kind = SftpConnection
    elif host.address.scheme == "ftps":
        from zinepress.publish.hosts.ftps import FtpsConnection

        kind = FtpsConnection
    else:
        from zinepress.publish.hosts.folder import FolderConnection

        kind = FolderConnection
    return kind(host, root, password)


class Changes(NamedTuple):
    to_send: list[str]
    """In the order of sending."""
    to_remove: list[str]
    strangers: list[str]
    """Those to be sent that would replace a file which we did not put there."""
    drops_history: bool
    """The branch has commits, and has never been ours."""
    listed: dict[str, str]
    """The host's list, as it was found."""


def find_changes(host: Connection, site: Mapping[str, SiteFile], progress: Progress) -> Changes:
    listed = _read_list(host)
    sizes = _sizes(host, {*site, *listed}, progress)
    to_remove = sorted(name for name in listed if name in sizes and name not in site)
    # Where case is ignored, a file that is renamed by case alone goes when its old name does.
    going = {name.casefold() for name in to_remove}
    staying = (name for name in site if name.casefold() not in going)
    same = {name for name in staying if sizes.get(name) == site[name].size}
    in_doubt = sorted(name for name in same if listed.get(name, _IN_DOUBT) == _IN_DOUBT)
    found = {name: digest(host.read(name)) for name in progress(in_doubt, "Comparing files")}
    digests = listed | found
    to_send = [name for name in site if name not in same or digests[name] != site[name].digest]
    return Changes(
        to_send=sorted(to_send, key=lambda name: (_turn(name), name)),
        to_remove=to_remove,
        strangers=sorted(name for name in to_send if name in sizes and name not in listed),
        drops_history=host.has_history and not listed,
        listed=listed,
    )


def make_changes(
    host: Connection, site: Mapping[str, SiteFile], changes: Changes, progress: Progress
) -> Iterator[str]:
    """Yields the name of each file once it has been sent or removed."""
    whole = {name: file.digest for name, file in site.items()}
    if whole == changes.listed and not changes.to_send:
        return
    listed = whole | dict.fromkeys([*changes.to_send, *changes.to_remove], _IN_DOUBT)
    # Where case is ignored, a file's old name must go before it is sent under the new.
    folded = {name.casefold() for name in changes.to_send}
    first = [name for name in changes.to_remove if name.casefold() in folded]
    last = [name for name in changes.to_remove if name.casefold() not in folded]
    list_is_due = 0.0
    for name in progress([*first, *changes.to_send, *last], "Uploading"):
        if time.monotonic() >= list_is_due:
            _write_list(host, listed)
            list_is_due = time.monotonic() + _SECONDS_BETWEEN_LISTS
        with host.telling_faults(name):
            if name in site:
                host.write(name, site[name].read())
                listed[name] = whole[name]
            else:
                host.remove(name)
                del listed[name]
        yield name
    _write_list(host, whole)
    host.finish(progress)


def _turn(name: str) -> int:
    """What a page shows goes before it, and a page before the lists and indexes that link to it."""
    *folders, file = name.split("/")
    if not folders:
        return 5 if file == "index.html" else 4
    if folders[0] == "search" or (len(folders) == 1 and file.startswith("index")):
        return 3
    if not file.endswith(".html"):
        return 0
    return 1 if len(folders) > 1 or folders[0] in ("games", "players") else 2


def _sizes(host: Connection, names: Iterable[str], progress: Progress) -> dict[str, int]:
    by_folder = defaultdict(set)
    for folder, file in map(posixpath.split, names):
        by_folder[folder].add(file)
    return {
        posixpath.join(folder, file): size
        for folder in progress(sorted(by_folder), "Seeing what the host has")
        for file, size in host.sizes(folder, by_folder[folder]).items()
    }


def _read_list(host: Connection) -> dict[str, str]:
    """Others can write on the host, so a name that leads out of the site is passed over."""
    data = host.read(LIST_FILE) if host.sizes("", [LIST_FILE]) else b""
    lines = filter(None, map(_LISTED.fullmatch, data.decode(errors="replace").splitlines()))
    return {line[2]: line[1] for line in lines if {"", ".", ".."}.isdisjoint(line[2].split("/"))}


def _write_list(host: Connection, listed: Mapping[str, str]) -> None:
    host.write(LIST_FILE, "".join(f"{listed[name]} {name}\n" for name in sorted(listed)).encode())
