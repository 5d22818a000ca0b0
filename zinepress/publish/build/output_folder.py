"""out/, and the record of what we put there."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from zinepress.desk.folder import KNOWN_PDFS, digest, known_pdfs, sealed, stamp_of, unsealed
from zinepress.files.writing import locked, within, write_atomically

_OUR_PAGE = re.compile(r'assets/site\.css"|content="The page for .* has moved\."')
_LINK = re.compile(r'(?:href|src|data)="([^"#?:]{1,200})"')
_OUR_NAMES = (
    *("index.html", "sitemap*.xml", "variants/files/*"),
    *("search/words-*.js", "search/entries-*.js", "search/text-*.js", "search/*/*.js"),
)


def seemingly_ours(site: Path) -> Iterator[Path]:
    """Yields the pages that look like the archive's, and the copies and pictures of its issues."""
    for name in _OUR_NAMES:
        yield from site.glob(name)
    for page in site.glob("*/**/*.html"):
        html = page.read_text("utf-8", errors="replace") if page.is_file() else ""
        if _OUR_PAGE.search(html):
            yield page
            linked = (Path(normpath(page.parent / unquote(link))) for link in _LINK.findall(html))
            yield from (f for f in linked if f.suffix != ".html" and f.is_relative_to(page.parent))


_CACHE = ".cache/memory.json"
_WRITTEN = ".written.txt"
"""Not in the cache, for without it we could not tell an old page from a file of the editor's."""
_WRITTEN_BEFORE = ".cache/written.txt"
_IN_DOUBT = "?"
SET_ASIDE = "set-aside/"


@contextmanager
def open_output_folder(root: Path) -> Iterator["OutputFolder"]:
    within(root, "out/.cache").mkdir(parents=True, exist_ok=True)
    with locked(root, "out/.cache/lock"):
        output = OutputFolder(root)
        output.require_log()
        yield output
        output.save()


class OutputFolder:
    """Reads and writes out/, naming files by their path in it and judging them by content.

    A recipe is a digest of all that a file was made from.

    A name is logged before its file is first written. So even after a crash we know every file
    that is ours, and delete no other.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._folders: dict[str, Path] = {}
        self.memory: dict[str, Any] = unsealed(self.read(_CACHE) or b"")
        """What is worth keeping between runs. It may be lost at any time."""
        self._made: dict[str, list[str]] = self.memory.setdefault("made", {})
        self._log = within(root, f"out/{_WRITTEN}")
        self._logged = (self.read(_WRITTEN) or b"").decode(errors="replace")
        logged = set(filter(None, self._logged.split("\n")))
        self._written = {name.removeprefix(_IN_DOUBT) for name in logged}
        self._in_doubt = self._written - logged
        self._used: set[str] = set()
        self.set_aside: list[str] = []
        """The files that only seemed to be ours, and so were moved instead of deleted."""

    def require_log(self) -> None:
        """Makes the list of our files anew if it is lost, or is still where the cache is."""
        if self._logged:
            return
        out = self._folder("")
        known = set((self.read(_WRITTEN_BEFORE) or b"").decode(errors="replace").split("\n"))
        found = (path for path in seemingly_ours(self._folder("site")) if path.is_file())
        self._in_doubt = {path.relative_to(out).as_posix() for path in found} - known
        self._written = (known | self._in_doubt) - {""}
        if self._in_doubt:
            self.forget()
        self._save_log()
        self.path(_WRITTEN_BEFORE).unlink(missing_ok=True)

    def forget(self) -> None:
        """Drops all that is remembered of earlier builds, except which files are ours."""
        self._made = {}
        self.memory = {"made": self._made}

    def path(self, name: str) -> Path:
        """Returns where a file lies, refusing a folder that leads out of the desk."""
        folder, _, file = name.rpartition("/")
        return self._folder(folder) / file

    def _folder(self, name: str) -> Path:
        if name not in self._folders:
            self._folders[name] = within(self._root, f"out/{name}")
        return self._folders[name]

    def read(self, name: str) -> bytes | None:
        folder, _, file = name.rpartition("/")
        try:
            # A build with nothing to do reads thousands, and a Path would double its time.
            with FileIO(f"{self._folder(folder)}/{file}") as stream:
                return stream.readall()
        except OSError:
            return None

    def made_from(self, name: str, recipe: str) -> bytes | None:
        """Returns a file's bytes, if it was made from this recipe and is still whole."""
        self._used.add(name)
        made = self._made.get(name)
        data = self.read(name) if made and made[0] == recipe else None
        return data if made and data is not None and digest(data) == made[1] else None

    def made_under(self, prefix: str) -> dict[str, str]:
        return {name: made[0] for name, made in self._made.items() if name.startswith(prefix)}

    def recipe_of(self, name: str) -> str | None:
        return self._made[name][0] if name in self._written and self.whole_digest(name) else None

    def holds(self, name: str, content: str) -> bool:
        return name in self._written and self.whole_digest(name) == content

    def whole_digest(self, name: str) -> str | None:
        """Returns None unless the file is as we made it.

        Scans run to gigabytes, so a PDF is not read while it has the stamp that it last had.
        """
        made = self._made.get(name)
        with suppress(OSError):
            stamp = [stamp_of(self.path(name).stat())] if name.endswith(".pdf") else []
            if made and stamp and made[2:] == stamp:
                return made[1]
            if made and (data := self.read(name)) is not None and digest(data) == made[1]:
                made[2:] = stamp
                return made[1]
        return None

    def is_whole(self, prefixes: tuple[str, ...]) -> bool:
        return all(self.whole_digest(name) for name in self._made if name.startswith(prefixes))

    def log(self, names: Iterable[str]) -> None:
        """Notes files as ours. It is quicker to do so for many before they are put."""
        if new := [name for name in names if name not in self._written]:
            with self._log.open("ab") as log:
                log.write("".join(f"\n{name}" for name in new).encode())
            self._written.update(new)

    def put(self, name: str, data: bytes | Path, recipe: str = "") -> str:
        """Writes a file, unless it has these bytes, and records its recipe. Returns its digest.

        A path is that of a file in out/ which was made from the same recipe.
        """
        if isinstance(data, Path):
            if self.recipe_of(name) == recipe:
                return self._made[name][1]
            data = data.read_bytes()
        self.log([name])
        self._in_doubt.discard(name)
        self._used.add(name)
        if self.read(name) != data:
            try:
                write_atomically(self.path(name), data, durable=False)
            except FileNotFoundError:
                self.path(name).parent.mkdir(parents=True)
                write_atomically(self.path(name), data, durable=False)
        self._made[name] = [recipe, digest(data)]
        if name.endswith(".pdf"):
            self._made[name].append(stamp_of(self.path(name).stat()))
        return self._made[name][1]

    def prune(self, prefix: str, keep: Iterable[str]) -> None:
        keep = set(keep)
        # Where names ignore case, a renamed page may be the very file that was just written.
        by_case = {name.casefold(): name for name in keep}
        for name in [n for n in self._written if n.startswith(prefix) and n not in keep]:
            self._written.discard(name)
            self._made.pop(name, None)
            if ".." in name.split("/") or "\\" in name:
                continue
            with suppress(OSError, ValueError):
                path, twin = self.path(name), by_case.get(name.casefold())
                if not (twin and path.samefile(self.path(twin))):
                    if name in self._in_doubt:
                        self._put_aside(name)
                    self._remove(path)

    def prune_unused(self, prefix: str, keep: Iterable[str]) -> None:
        """Deletes what is cached under a prefix, unless this run has made it or asked for it."""
        self.prune(prefix, self._used.union(keep))

    def _put_aside(self, name: str) -> None:
        places = (self.path(f"{SET_ASIDE}{n}/{name}") for n in count(1))
        free = next(place for place in places if not place.exists())
        free.parent.mkdir(parents=True, exist_ok=True)
        self.path(name).rename(free)
        self.set_aside.append(name)

    def _remove(self, path: Path) -> None:
        path.with_name(f".{path.name}.tmp").unlink(missing_ok=True)
        path.unlink(missing_ok=True)
        for folder in path.parents:
            folder.rmdir()  # Fails, and so stops, at the first that holds anything.

    def save(self) -> None:
        self._save_log()
        records = {_CACHE: self.memory, KNOWN_PDFS: dict(known_pdfs(self._root))}
        for name, record in records.items():
            if sealed(record) != self.read(name):
                write_atomically(self.path(name), sealed(record), durable=False)

    def _save_log(self) -> None:
        marked = (_IN_DOUBT + name if name in self._in_doubt else name for name in self._written)
        written = "".join(f"\n{name}" for name in sorted(marked))
        if written != self._logged:
            write_atomically(self._log, written.encode(), durable=False)
            self._logged = written
