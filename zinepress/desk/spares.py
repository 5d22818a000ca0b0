"""Second copies of the records that cannot be made again, by which their loss is noticed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from zinepress.desk.edition_files import Release
from zinepress.desk.journal import bytes_of
from zinepress.desk.private import keep_from_git
from zinepress.files.writing import locked, within, write_atomically
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, Refusal, error
from zinepress.model.sections import IssueRef

SPARES = "private/.spare"
ACCOUNTS_FILE = "private/accounts.txt"


def spare_of(file: str) -> str:
    return f"{SPARES}/{file.removeprefix('private/')}"


def read_spare(root: Path, file: str) -> bytes:
    """Returns no bytes if there is no spare."""
    return bytes_of(root, spare_of(file)) or b""


def keep_spare(root: Path, file: str, data: bytes, *, only_the_first: bool = False) -> None:
    """Never fails, since the record itself is safe by now, and a desk may be only for reading."""
    with suppress(OSError, Refusal):
        if read_spare(root, file) == data:
            return
        path = within(root, spare_of(file))
        path.parent.mkdir(parents=True, exist_ok=True)
        keep_from_git(root)
        with locked(root, f"{SPARES}/.lock"):
            if not (only_the_first and path.exists()):
                write_atomically(path, data)


def with_lost_lines(whole: bytes, now: bytes) -> bytes:
    """Returns a log as it was when whole, and then every whole line that it has gained."""
    had = whole.splitlines()
    known = set(had)
    new = (line for line in now.splitlines() if line not in known and b"\0" not in line)
    gained = [line for line in new if not any(old.startswith(line) for old in had)]
    return b"\n".join([*had, *gained, b""])


def keep_spare_editions(root: Path, *, only_the_first: bool = False) -> None:
    for path in root.glob("issues/*/*.edition.json"):
        file = path.relative_to(root).as_posix()
        if not (only_the_first and (root / spare_of(file)).exists()):
            with suppress(OSError, Refusal):
                data = path.read_bytes()
                ref = IssueRef(path.parent.name, path.name.removesuffix(".edition.json"))
                # Neither a damaged edition nor a copy of another issue's is worth putting back.
                if Release.parse(data, ref).released_as == ref:
                    keep_spare(root, file, data)


def lost_editions(root: Path, issues: Sequence[Issue], files: frozenset[str]) -> Iterator[Problem]:
    drafts = [issue for issue in issues if issue.ref.edition_file not in files]
    accounts, has_spares = b"", False
    with suppress(OSError):
        has_spares = (root / spare_of("issues")).is_dir()
        # An issue that was released before spares were kept has only its charges to tell of it.
        accounts = (root / ACCOUNTS_FILE).read_bytes() if drafts else b""
    for issue in drafts:
        ref = issue.ref
        if has_spares and (root / spare_of(ref.edition_file)).is_file():
            remedy = Phrase("To put it back, {}").format(do("recover"))
        elif (
            not issue.is_imported
            and f"issues/{ref}.reopened-1.json" not in files
            and f"| {ref} |".encode() in accounts
        ):
            remedy = Phrase(
                "Copy it back from a backup. If you have none, or want a draft, {}"
            ).format(do("recover", "--accept", ref.edition_file))
        else:
            continue
        message = Phrase(
            "{} has been released, and this file, which holds it as printed, is gone."
        ).format(ref)
        yield error("lost-edition", Place(ref.edition_file), message + " " + remedy)
