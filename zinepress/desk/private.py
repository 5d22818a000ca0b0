"""private/, which is never published."""

from contextlib import suppress
from pathlib import Path

from zinepress.desk.folder import LARGEST_TEXT
from zinepress.files.encoding import decode
from zinepress.files.writing import write_atomically
from zinepress.model.problems import Place, Problem, Refusal, refusal

LIST_FILES = [f"private/subscribers.{kind}" for kind in ("csv", "xlsx", "tsv")]
IGNORE_ALL = b"# Readers' names and addresses are here. Git must never take them.\n*\n"


def keep_from_git(root: Path) -> None:
    ignore = root / "private/.gitignore"
    if ignore.parent.is_dir() and not ignore.exists():
        write_atomically(ignore, IGNORE_ALL)


def read_private(root: Path, file: str) -> bytes:
    keep_from_git(root)
    path = root / file
    if path.stat().st_size > LARGEST_TEXT:
        message = f"This is over {LARGEST_TEXT // 1_000_000} MB. Check that it is the right file."
        raise refusal("too-large", message, Place(file))
    return path.read_bytes()


def encoding_warnings(root: Path) -> list[Problem]:
    """Tells of guessed encodings. The subscriber list's is told by whatever reads the list."""
    warnings: list[Problem] = []
    for pattern in ("*.yaml", "accounts.txt", "sent/*.txt"):
        for path in sorted(root.glob(f"private/{pattern}")):
            file = path.relative_to(root).as_posix()
            with suppress(OSError, Refusal):  # Whatever needs a damaged file says so.
                warnings += decode(read_private(root, file), file).warnings
    return warnings


def name_of(root: Path, path: Path) -> str:
    path = path.resolve()
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
