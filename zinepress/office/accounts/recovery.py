"""Ending a difference between the accounts file and its spare, in favour of one or the other."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from zinepress.desk.spares import ACCOUNTS_FILE, spare_of
from zinepress.office.accounts.accounts_file import (
    HEADER,
    encoded,
    entry_on,
    lost_entries,
    parse_entries,
    saved_or_nothing,
    with_spare,
)


class PutBack(NamedTuple):
    entry_count: int
    taken_out: list[str]
    """The lines that stood in those entries' places, or could not be read."""
    kept_in: str
    """Where the file is kept as it was found, if there was one."""
    files: dict[str, bytes]


def put_back(root: Path, spare: str) -> PutBack:
    """Returns the accounts with the lost entries, and what else was added or retyped by hand."""
    saved = saved_or_nothing(root)
    lost = {entry.number for entry, _ in lost_entries(spare, saved.text)}
    spare_lines = spare.split("\n")[:-1]
    present: dict[int, str] = {}
    added, taken_out, known = [], [], set(spare_lines)
    for line in filter(str.strip, saved.text.split("\n")):
        entry = entry_on(line)
        if entry and entry.number not in lost and entry.number not in present:
            present[entry.number] = line
        elif line in known or any(whole.startswith(line) for whole in known):
            continue
        elif line.lstrip().startswith("#"):
            added.append(line)
        else:
            taken_out.append(line.strip())
    lines = [present.pop(e.number, line) if (e := entry_on(line)) else line for line in spare_lines]
    raw = "".join(line + saved.newline for line in (*lines, *present.values(), *added))
    kept_in, files = _set_aside(root, ACCOUNTS_FILE)
    files |= with_spare(encoded(saved._replace(raw=raw)))
    return PutBack(len(lost), taken_out, kept_in, files)


def accept_as_edited(root: Path) -> tuple[str, dict[str, bytes]]:
    """Returns where the entries are kept as they were, and the files that believe the edit."""
    path = root / ACCOUNTS_FILE
    data = path.read_bytes() if path.exists() else b""
    parse_entries(data)
    kept_in, files = _set_aside(root, spare_of(ACCOUNTS_FILE))
    is_blank = not saved_or_nothing(root).text.strip()
    return kept_in, files | with_spare(HEADER.encode() if is_blank else data)


def _set_aside(root: Path, file: str) -> tuple[str, dict[str, bytes]]:
    if not (root / file).is_file():
        return "", {}
    names = (f"private/set-aside/accounts-{n}.txt" for n in count(1))
    kept_in = next(name for name in names if not (root / name).exists())
    return kept_in, {kept_in: (root / file).read_bytes()}
