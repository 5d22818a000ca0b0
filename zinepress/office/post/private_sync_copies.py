"""A sync tool's copies of the accounts, the subscriber list and the sent logs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from zinepress.desk.private import LIST_FILES, read_private
from zinepress.desk.spares import ACCOUNTS_FILE
from zinepress.files.encoding import decode
from zinepress.files.sync_copies import Namesake, are_alike, describe, lines_lacking, namesakes
from zinepress.model.desk import Desk
from zinepress.model.problems import Place, Problem, Refusal, error, warning
from zinepress.model.sections import IssueRef
from zinepress.office.post.email_log import sent_log_file


def copies_in_private(root: Path) -> Iterator[Problem]:
    """Yields a problem for each copy. Entries that only a copy of the accounts has are an error."""
    for namesake in namesakes(_files(root, "private")):
        if namesake.original in (ACCOUNTS_FILE, *LIST_FILES, "private/smtp.yaml"):
            yield from _copy_problem(root, namesake)


def copies_of_sent_logs(root: Path, desk: Desk, only: IssueRef | None = None) -> Iterator[Problem]:
    """Yields a problem for each copy: an error if it records messages that the log does not."""
    logs = {sent_log_file(issue.ref) for issue in desk.issues}
    for namesake in namesakes(_files(root, "private/sent")):
        if namesake.file in logs or namesake.is_part_number:
            continue
        if only is None or namesake.original == sent_log_file(only):
            yield from _copy_problem(root, namesake)


def warnings_or_refusal(problems: Iterable[Problem]) -> list[Problem]:
    problems = list(problems)
    errors = [problem for problem in problems if problem.is_error]
    if errors:
        raise Refusal(*errors)
    return problems


def _files(root: Path, folder: str) -> list[str]:
    return sorted(f"{folder}/{path.name}" for path in (root / folder).glob("*") if path.is_file())


def _copy_problem(root: Path, namesake: Namesake) -> Iterator[Problem]:
    copy, original = _text(root, namesake.file), _text(root, namesake.original)
    is_sent_log = namesake.original.startswith("private/sent/")
    # Two computers' logs of one issue may have no line in common.
    if not (is_sent_log or namesake.is_marked or are_alike(copy, original)):
        return
    lacking = lines_lacking(original, copy) if copy else None
    place, message = Place(namesake.file, lacking[0] if lacking else 1), describe(namesake, lacking)
    if lacking and namesake.original == ACCOUNTS_FILE:
        message += " Give each entry that you carry over the next free number."
        yield error("sync-copy", place, message)
    elif lacking and is_sent_log:
        message += " Whoever is missing from the original would be sent the issue again."
        yield error("sync-copy", place, message)
    else:
        yield warning("sync-copy", place, message)


def _text(root: Path, file: str) -> str:
    """The file's text; for a workbook, its cells with a row to a line."""
    with suppress(Refusal, OSError):
        data = read_private(root, file)
        if not file.endswith(".xlsx"):
            return decode(data, file).text
        from zinepress.files.sheets import read_sheets  # Few checks meet a workbook.

        rows = (row for sheet in read_sheets(data, file) for row in sheet.rows)
        return "\n".join(" ".join(" ".join(row.cells).split()) for row in rows)
    return ""
