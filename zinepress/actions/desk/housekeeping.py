"""Handing a desk over: the export of its register, and backups."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder
from zinepress.files.writing import replacing, within, write_atomically
from zinepress.model.problems import Place, Problem, Refusal, refusal, warning
from zinepress.project.project import Project
from zinepress.register.export import as_csv, as_json
from zinepress.register.games import Game

_PACKED = ("private/backups/*.zip", "private/export/register.*", "out/export/register.*")
_NOT_KEPT = ("out", ".git", ".venv", ".zinepress.lock")


def export(workspace: Workspace, *, full: bool = False) -> list[str]:
    """Writes the register as CSV and JSON: the public view to out/, or the whole to private/."""
    folder = workspace.folder
    with workspace.editing("Export the register") as edit:
        project = edit.project
        project.require_sound()
        files = _exported(project, is_full=full)
        for file, text in files.items():
            write_atomically(within(folder.root, file), text.encode())
    return list(files)


def _exported(project: Project, *, is_full: bool) -> dict[str, str]:
    if is_full:
        # The heading that made a game secret does not go with it to the next desk.
        games = project.replayed.register.games()
        return _files("private", [g._replace(gunboat=g.gunboat or g.is_secret) for g in games])
    files = _files("out", project.view.register.games())
    return {file: project.gate.passed_text(text, name=file) for file, text in files.items()}


def _files(folder: str, games: list[Game]) -> dict[str, str]:
    stem = f"{folder}/export/register"
    return {f"{stem}.csv": as_csv(games), f"{stem}.json": as_json(games)}


class BackupResult(NamedTuple):
    target: Path
    file_count: int
    warnings: list[Problem]
    """One for each link that was left out."""


def backup(workspace: Workspace, *, target: Path | None = None) -> BackupResult:
    """Packs the desk as it is, mistakes and all, into a zip file: by default a new, private one."""
    folder = workspace.folder
    # Nothing is edited, but the desk must hold still.
    with workspace.editing("Back up"):
        target = (target or _backup_name(folder)).resolve()
        if target.exists():
            raise refusal("exists", f"{target} is there already. Give the backup a new name.")
        is_private = target.is_relative_to(folder.root / "private")
        if target.is_relative_to(folder.root) and not is_private:
            message = "A backup holds private/, so keep it there or outside the desk."
            raise refusal("not-private", message)
        found = list(_kept_files(folder.root, folder.root, {folder.root}))
        files = [path for path in found if isinstance(path, Path)]
        with (
            replacing(target) as stream,
            zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as pack,
        ):
            for path in files:
                pack.write(path, path.relative_to(folder.root).as_posix())
    return BackupResult(target, len(files), [p for p in found if isinstance(p, Problem)])


def packed_files(workspace: Workspace) -> dict[str, Path]:
    """Returns the backups and exports that the desk holds, newest first, by their path in it.

    A public export is left out once the register has changed, for it may have a new secret.
    """
    root = workspace.folder.root
    found = (path for pattern in _PACKED for path in root.glob(pattern) if path.is_file())
    own = (path for path in found if path.resolve() == path)
    newest_first = sorted(own, key=lambda path: -path.stat().st_mtime_ns)
    files = {path.relative_to(root).as_posix(): path for path in newest_first}
    public, current = [name for name in files if name.startswith("out/")], {}
    with suppress(Refusal):
        current = _exported(workspace.read(), is_full=False) if public else {}
    for name in public:
        if name not in current or files[name].read_bytes() != current[name].encode():
            del files[name]
    return files


def _backup_name(folder: Folder) -> Path:
    backups = within(folder.root, "private/backups")
    stem = f"desk-{date.today()}"
    names = chain([f"{stem}.zip"], (f"{stem}-{n}.zip" for n in count(2)))
    return next(backups / name for name in names if not (backups / name).exists())


def _kept_files(root: Path, folder: Path, above: set[Path]) -> Iterator[Path | Problem]:
    """Yields all files but what is built, tools' own and older backups.

    A link is packed as what it leads to wherever the desk would read it, and else is warned of.
    """
    for path in sorted(folder.iterdir()):
        name = path.relative_to(root).as_posix()
        is_cache = path.name == "__pycache__" or path.name.endswith(("_cache", ".tmp"))
        if name in (*_NOT_KEPT, "private/backups") or is_cache:
            continue
        real, is_private = Path(os.path.realpath(path)), name.partition("/")[0] == "private"
        if is_private and not real.exists():
            message = f"This is a link to {real}, which is not there. Mend it, or take it out."
            raise refusal("broken-link", f"No backup was made. {message}", Place(name))
        if real in above or not real.exists() or not (is_private or real.is_relative_to(root)):
            message = f"This link to {real} is not in the backup. Put the real thing here."
            yield warning("left-out", Place(name), message)
        elif real.is_dir():
            yield from _kept_files(root, path, above | {real})
        elif real.is_file():
            yield path
