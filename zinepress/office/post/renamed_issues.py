"""Issues' names in the accounts and the sent logs: changing them, and finding those left behind."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from zinepress.desk.renames import Rename
from zinepress.desk.spares import ACCOUNTS_FILE
from zinepress.files.encoding import decode
from zinepress.model.desk import Desk
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, error
from zinepress.model.sections import IssueRef
from zinepress.office.accounts.balances import Accounts
from zinepress.office.accounts.subjects import IssueNames
from zinepress.office.post.email_log import sent_log_file

_SUBJECT = re.compile(
    r"((?:^|(?<=[\r\n]))[ \t]*[0-9]+[ \t]*\|(?:[^|\r\n]*\|){4}[ \t]*)([^|\r\n]*[^|\s])"
)
"""An entry's first five cells, and then the one that says what it is for."""


def renamed_accounts(data: bytes, rename: Rename, issues: IssueNames) -> bytes:
    """Returns the accounts with the new name on each charge and sale, and nothing else changed."""
    length = len(rename.old)

    def renamed(cell: re.Match[str]) -> str:
        # Once the folder has moved, the old zed/1 may be spelt as the new issue, by its title Zed.
        for issue in (issues.spelling(cell[2]), cell[2]):
            name, rest = issue[:length], issue[length:]
            if name.casefold() == rename.old.casefold() and rest[:1] in ("", "/"):
                return cell[1] + rename.new + rest
        return cell[0]

    saved = decode(data, ACCOUNTS_FILE)
    return saved._replace(raw=_SUBJECT.sub(renamed, saved.raw)).encode()


def charges_under_old_names(ref: IssueRef, desk: Desk, accounts: Accounts) -> Iterator[Problem]:
    """Yields an error for each issue that stands charged, is gone, and may now be this one."""
    charges = (entry for entry in accounts.standing() if entry.kind == "charge")
    places = {e.subject: e.place for e in charges if re.fullmatch("[^/]+/[^/]+", e.subject)}
    for old in _old_names(ref, desk, map(IssueRef.parse, places)):
        # Otherwise it is as likely a slip in retyping, which the accounts themselves catch.
        if _was_reopened(desk, old, ref):
            yield error("renamed", places[str(old)], _advice("been charged for", old, ref, desk))


def logs_under_old_names(ref: IssueRef, desk: Desk, root: Path) -> Iterator[Problem]:
    """Yields an error for each issue that was sent, is gone, and may now be this one."""
    stems = {path.stem for path in (root / "private/sent").glob("*.txt")}
    sent = []
    for stem in sorted(stems - {issue.ref.stem for issue in desk.issues}):
        # Both a zine's name and a number may hold a dash, so the log's name splits several ways.
        if stem.endswith(f"-{ref.number}"):
            sent.append(IssueRef(stem.removesuffix(f"-{ref.number}"), ref.number))
        elif stem.startswith(f"{ref.zine}-"):
            sent.append(IssueRef(ref.zine, stem.removeprefix(f"{ref.zine}-")))
    for old in _old_names(ref, desk, sent):
        yield error("renamed", Place(sent_log_file(old)), _advice("been sent", old, ref, desk))


def _old_names(ref: IssueRef, desk: Desk, names: Iterable[IssueRef]) -> Iterator[IssueRef]:
    """A released issue knows its old name, so only one that was reopened can have lost it."""
    present = {str(issue.ref).casefold() for issue in desk.issues}
    for old in names:
        if str(old).casefold() in present:
            continue
        is_same_number = old.number.lstrip("0") == ref.number.lstrip("0")
        was_reopened = _was_reopened(desk, old, ref)
        if old.zine == ref.zine:
            if is_same_number or was_reopened:
                yield old
        elif is_same_number and (was_reopened or old.zine not in desk.zines):
            yield old


def _was_reopened(desk: Desk, *refs: IssueRef) -> bool:
    return any(f"issues/{ref}.reopened-1.json" in desk.files for ref in refs)


def _advice(done: str, old: IssueRef, ref: IssueRef, desk: Desk) -> str:
    is_of_a_zine = old.zine not in desk.zines and old.number == ref.number
    names = (old.zine, ref.zine) if is_of_a_zine else (old, ref)
    return Phrase(
        "Readers have {} {}, which the desk no longer has. If it was another issue, put {} back. "
        "If it is now {}, {}"
    ).format(done, old, old.manifest, ref, do("rename", *names))
