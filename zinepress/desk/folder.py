"""The editor's folder: finding it, and reading only what may be published."""

import hashlib
import json
import os
import posixpath
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from zinepress.files.spellings import composed, on_disk
from zinepress.model.desk import DESK_FILE
from zinepress.model.phrases import AsTyped, Phrase, do
from zinepress.model.problems import Place, Refusal, refusal

PUBLIC_FOLDERS = ("issues", "registry", "ratings", "templates", "pictures")
LARGEST_TEXT = 20_000_000
LARGEST_FILE = 200_000_000
KNOWN_PDFS = ".cache/pdfs.json"
"""In out/, where a build leaves what it has learnt of the desk's PDFs."""
_COARSEST_CLOCK_NS = 2_000_000_000

T = TypeVar("T")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def sealed(record: object) -> bytes:
    body = json.dumps(record, sort_keys=True).encode()
    return digest(body).encode() + b"\n" + body


def unsealed(data: bytes) -> dict[str, Any]:
    """Returns nothing of a damaged record."""
    stated, _, body = data.partition(b"\n")
    return dict(json.loads(body)) if digest(body).encode() == stated else {}


def stamp_of(found: os.stat_result) -> str:
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


def settled_stamp(found: os.stat_result) -> str:
    """A file saved just now has no stamp, for a second save might leave it the same one."""
    return stamp_of(found) if found.st_mtime_ns < time.time_ns() - _COARSEST_CLOCK_NS else ""


@cache
def known_pdfs(root: Path) -> dict[str, Any]:
    with suppress(OSError):
        return unsealed((root / "out" / KNOWN_PDFS).read_bytes())
    return {}


class Folder:
    """Files are named by their path within the desk, with forward slashes."""

    def __init__(self, root: Path, unsaved: Mapping[str, bytes | None] | None = None) -> None:
        """`unsaved` files stand in for those on disk, to try an edit. None is a removed file."""
        self.root = root.resolve()
        self._prefix = str(self.root).rstrip(os.sep) + os.sep
        self._unsaved = unsaved or {}

    @classmethod
    def find(cls, named: Path | None = None) -> "Folder":
        """Returns the desk named, or else the one that the current folder is in."""
        here = (named or Path.cwd()).resolve()
        for folder in [here] if named else [here, *here.parents]:
            if (folder / DESK_FILE).is_file():
                return cls(folder)
        raise refusal(
            "no-desk",
            Phrase("There is no desk.yaml in {}{}. {}To make one, {}").format(
                here,
                ("" if named else " or above it"),
                AsTyped("Name your desk with -C DIR. "),
                do("init", "DIR"),
            ),
        )

    def path(self, file: str) -> Path:
        return on_disk(self.root, file)

    def public_files(self) -> list[str]:
        found = [path.name for path in self.root.glob("*.yaml")]
        for folder in PUBLIC_FOLDERS:
            found += map(composed, self._walk(folder))
        return sorted(f for f in {*found, *self._unsaved} if self._unsaved.get(f, b"") is not None)

    def stamps(self) -> dict[str, str]:
        """Returns for each public file a text that any save of it changes."""
        stamps = dict.fromkeys(self.public_files(), "")
        for file in stamps:
            with suppress(OSError, Refusal):
                stamps[file] = settled_stamp(self.path(file).stat()) or self.digest(file)
        return stamps

    def _walk(self, folder: str) -> Iterator[str]:
        if not (self.root / folder).is_dir():
            return
        for entry in os.scandir(self.root / folder):
            # Editors and file managers leave such files about.
            if entry.name.startswith((".", "#", "~")) or entry.name.endswith("~"):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from self._walk(f"{folder}/{entry.name}")
            else:
                yield f"{folder}/{entry.name}"

    def read(self, file: str, asked_at: Place | None = None, limit: int = LARGEST_FILE) -> bytes:
        """Returns a public file's bytes, or refuses at the line that asked for it."""
        unsaved = self._unsaved.get(file)
        if unsaved is not None:
            return unsaved
        place = asked_at or Place(file)
        path = self.path(file)
        try:
            if not self._is_public(path):
                raise refusal(
                    "outside-desk",
                    f"{file} is, or links to, a file outside the desk's public folders. "
                    "Copy it in beside the manifest, or into pictures/.",
                    place,
                )
            if file in self._unsaved or not path.is_file():
                message = f"There is no file {file}. Put it there, or mend its name."
                raise refusal("missing-file", message, place)
            if path.stat().st_size > limit:
                message = f"{file} is over {limit // 1_000_000} MB. Split it, or make it smaller."
                raise refusal("too-large", message, place)
            return path.read_bytes()
        except (OSError, ValueError) as fault:
            reason = getattr(fault, "strerror", fault)
            message = f"{file} cannot be read ({reason}). Check its name and permissions."
            raise refusal("unreadable", message, place) from None

    def digest(self, file: str, asked_at: Place | None = None) -> str:
        return self.known(file, "digest", digest, asked_at)

    def known(
        self, file: str, fact: str, work: Callable[[bytes], T], asked_at: Place | None = None
    ) -> T:
        """Returns a fact about a file. Scans run to gigabytes, so a PDF is read once for each."""
        stamp = ""
        if file.lower().endswith((".pdf", ".words.txt")) and file not in self._unsaved:
            with suppress(OSError, ValueError):
                stamp = settled_stamp(self.path(file).stat())
        if not stamp:
            return work(self.read(file, asked_at))
        facts = known_pdfs(self.root).get(file, {})
        if facts.get("stamp") != stamp:
            facts = {"stamp": stamp}
        if fact not in facts:
            facts = known_pdfs(self.root)[file] = facts | {fact: work(self.read(file, asked_at))}
        return cast(T, facts[fact])

    def _is_public(self, path: Path) -> bool:
        real = os.path.realpath(path)
        file = real.removeprefix(self._prefix).replace(os.sep, "/")
        return real.startswith(self._prefix) and is_public_name(file)


def is_public_name(file: str) -> bool:
    top, _, below = file.partition("/")
    return top in PUBLIC_FOLDERS if below else top.endswith(".yaml")


def beside(file: str, name: str) -> str:
    name = composed(name).replace("\\", "/")
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), name))
