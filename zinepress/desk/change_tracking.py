"""What goes into the desk's history: our own edits, and those that other programs have made.

Nothing here ever fails. What could not be logged is found by the next look, as an outside edit.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from zinepress.desk.change_log import LOG_FILE, ChangeLog, Mark, opened_log
from zinepress.desk.folder import LARGEST_TEXT, Folder, is_public_name, settled_stamp
from zinepress.desk.journal import FileChange, bytes_of, roll_back
from zinepress.files.spellings import on_disk
from zinepress.files.writing import locked
from zinepress.model.problems import Refusal

TEXT_SUFFIXES = (".yaml", ".md", ".markdown", ".txt", ".html", ".css", ".json", ".csv", ".tsv")
# Only these, since the settings of servers are where a password might be typed.
_OF_PRIVATE = ("accounts.txt", "columns.json", "subscribers.*", "sent/*.txt", "printed/*.json")
_NOT_PUBLIC = ("imported.json", *(f"private/{name}" for name in _OF_PRIVATE))
_PASSWORD = re.compile(rb"pass(word|wd|phrase)['\"]?\s*:|://[^/\s:]+:[^/\s]+@", re.IGNORECASE)
_OUTSIDE = Mark("outside")


def notice_outside_edits(root: Path) -> None:
    """Logs them, unless another command is at work, which will."""
    # Taking the lock loads a library, which costs a quick command more than all the looking.
    with suppress(OSError, Refusal), opened_log(root) as log:
        stamps = dict(_stamps(root))
        known = {file: stamp for file, stamp in log.stamps().items() if _is_watched(file)}
        if stamps == known and all(stamps.values()):
            return
    with suppress(OSError, Refusal), locked(root, seconds=0):
        roll_back(root)
        look_round(root)


def look_round(root: Path) -> None:
    """The caller holds the desk's lock."""
    for _ in range(2):  # The first try may find the store damaged, and set it aside.
        with suppress(OSError, Refusal):
            with opened_log(root) as log:
                _log_outside_edits(root, log)
            return


def is_held(root: Path, file: str) -> bool:
    """Returns whether a file could be had back as it is now. The caller holds the desk's lock."""
    look_round(root)
    with suppress(OSError, Refusal), opened_log(root) as log:
        return log.last_seen(file) == bytes_of(root, file)
    return False


def has_history(root: Path) -> bool:
    return (root / LOG_FILE).parent.is_dir()


def log_edit(
    root: Path, summary: str, mark: Mark, changes: Sequence[FileChange], moves: Mapping[str, str]
) -> None:
    """Logs an edit that has just been saved. The caller holds the desk's lock."""
    moves = {old: new for old, new in moves.items() if is_public_name(new) or _is_watched(new)}
    befores = {moves.get(file, file): before for file, before, _ in changes if before is not None}
    with suppress(OSError, Refusal), opened_log(root) as log:
        log.move(moves)
        kept = []
        for file, _, after in changes:
            before, seen = befores.get(file), log.last_seen(file)
            # A picture is worth its room only once it is replaced or removed.
            is_wanted = _is_watched(file) or (is_public_name(file) and before not in (None, after))
            if file in moves or not (is_wanted and _may_be_kept(file, after)):
                continue
            if before != seen and _may_be_kept(file, before):
                if _is_watched(file) or seen is not None:
                    log.add(
                        f"Changed {file} outside zinepress",
                        _OUTSIDE,
                        [FileChange(file, seen, before)],
                    )
                seen = before
            kept.append(FileChange(file, seen, after))
        if kept:
            log.add(summary, mark, kept)


def _is_watched(file: str) -> bool:
    if is_public_name(file):
        return file.lower().endswith(TEXT_SUFFIXES)
    return any(fnmatchcase(file, pattern) for pattern in _NOT_PUBLIC)


def _may_be_kept(file: str, data: bytes | None) -> bool:
    """The desk's own settings are left out for as long as a password is astray in them."""
    data = data or b""
    has_password = (
        "/" not in file and file.endswith(".yaml") and _PASSWORD.search(data.replace(b"\0", b""))
    )
    return len(data) <= LARGEST_TEXT and not has_password


def _log_outside_edits(root: Path, log: ChangeLog) -> None:
    known = log.stamps()
    stamps = dict(_stamps(root))
    found = []
    for file in sorted(known.keys() | stamps.keys()):
        if _is_watched(file) and not (stamps.get(file) and stamps[file] == known.get(file)):
            with suppress(OSError):
                if file not in stamps and on_disk(root, file).exists():
                    continue
                data, seen = bytes_of(root, file), log.last_seen(file)
                if data != seen and _may_be_kept(file, data):
                    found.append(FileChange(file, seen, data))
    if known:
        _log_found(log, found)
    else:
        for file, _, data in found:
            log.see(file, data)
    for file, stamp in stamps.items():
        if stamp != known.get(file):
            log.stamp(file, stamp)


def _stamps(root: Path) -> Iterator[tuple[str, str]]:
    others = (path for pattern in _NOT_PUBLIC for path in root.glob(pattern))
    files = [*Folder(root).public_files(), *(path.relative_to(root).as_posix() for path in others)]
    for file in filter(_is_watched, files):
        with suppress(OSError):
            found = on_disk(root, file).lstat()
            # A link might lead to the settings of a server.
            if not on_disk(root, file).is_symlink() and found.st_size <= LARGEST_TEXT:
                yield file, settled_stamp(found)


def _log_found(log: ChangeLog, found: Sequence[FileChange]) -> None:
    """Each edit is a change of its own. Files that came to a folder or left it together are one."""
    gone = {change.before: change.file for change in found if change.after is None}
    moves = {gone.pop(c.after): c.file for c in found if c.before is None and c.after in gone}
    log.move(moves)
    together: dict[tuple[str, str], list[FileChange]] = defaultdict(list)
    for change in found:
        file, before, after = change
        if file in moves or file in moves.values():
            continue
        if file.startswith("private/sent/") and after and after.startswith(before or b""):
            # `send` adds to its log as it goes, and not in one edit.
            log.add(f"Send the messages of {Path(file).stem}", Mark(), [change])
        else:
            verb = "Added" if before is None else "Removed" if after is None else "Changed"
            is_alone = verb == "Changed" or not file.startswith("issues/")
            together[verb, file if is_alone else file.rpartition("/")[0]].append(change)
    for (verb, folder), changes in together.items():
        what = f"{len(changes)} files of {folder}" if changes[1:] else changes[0].file
        log.add(f"{verb} {what} outside zinepress", _OUTSIDE, changes)
