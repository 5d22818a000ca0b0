"""Taking back a change in the desk's history, by `restore` or by Undo."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from zinepress.actions.desk.history import (
    EDITION,
    SENT_LOGS,
    Direction,
    altered,
    next_step,
    why_it_stands,
)
from zinepress.actions.desk.recovering import put_accounts_back
from zinepress.actions.editing.typed_over import Unanswered
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import Workspace
from zinepress.desk.change_log import LoggedChange, Mark, opened_log
from zinepress.desk.change_tracking import look_round
from zinepress.desk.folder import digest
from zinepress.desk.journal import FileChange, bytes_of
from zinepress.desk.merging import Merge
from zinepress.desk.spares import ACCOUNTS_FILE, with_lost_lines
from zinepress.files.encoding import decode
from zinepress.files.yaml_files import yaml_tree
from zinepress.model.desk import DESK_FILE
from zinepress.model.entries import Start
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, Refusal, refusal
from zinepress.model.registry import NUMBER_LOG_FILE
from zinepress.office.accounts.accounts_file import lost_entries, spare_text
from zinepress.project.project import Project

_OF_RELEASED_ISSUES = {"released-edited", "missing-manifest"}
_NOTHING_LEFT = "There is nothing of that change left to take back."
_LATER_WORDS_STAY = "The later words stay, so nothing was changed."


class Restored(NamedTuple):
    said: str
    problems: list[Problem]
    """Those that have come back with the words."""


def restore(
    workspace: Workspace, change_id: int, answers: Mapping[str, str] | None = None
) -> Restored:
    """Takes back one change, and keeps every later one.

    If they touch the same words it asks, or refuses where no `answers` can be had.
    """
    with workspace.editing("", may_add_errors=True) as edit:
        look_round(edit.root)
        with opened_log(edit.root) as log:
            change = log.change(change_id)
        if change.mark.kind != "rename":
            return _take_back(workspace, edit, change, Mark("edit", change_id), answers)
    from zinepress.actions.desk.renaming import names_to_restore, rename

    now, was = names_to_restore(edit.root, change)
    if now == was:
        return Restored(_NOTHING_LEFT, [])
    return Restored(f"{now} is {was} again.", rename(workspace, old=now, new=was).warnings)


def undo(workspace: Workspace, *, file: str, version: str, direction: Direction = "undo") -> str:
    """Takes back the last edit that zinepress made in a file, or the last Undo."""
    with workspace.editing("", may_add_errors=True) as edit:
        if digest(edit.read(file)) != version:
            message = f"{file} has changed since this page was opened, so it was left alone."
            raise refusal("changed", message)
        look_round(edit.root)
        change = next_step(workspace, file, direction)
        if change is None:
            raise refusal("no-undo", f"There is nothing to {direction} in {file}.")
        return _take_back(workspace, edit, change, Mark(direction, change.id), None).said


def _take_back(
    workspace: Workspace,
    edit: Edit,
    change: LoggedChange,
    mark: Mark,
    answers: Mapping[str, str] | None,
) -> Restored:
    if why := why_it_stands(edit.root, change):
        raise refusal("stands", why)
    with opened_log(edit.root) as log:
        versions = list(log.versions(change.id))
        later = (log.change(n) for n in log.ids(ACCOUNTS_FILE) if n > change.id)
        has_later_money = any(one.mark.kind != "outside" for one in later)
    verb = {"undo": "Undone", "redo": "Made again"}.get(mark.kind, "Taken back")
    what = change.summary.partition(": ")[2] if change.mark.kind in ("undo", "redo") else ""
    edit.summary, edit.mark = f"{verb}: {what or change.summary}", mark
    said, merge = [f"{edit.summary}."], Merge(answers)
    for version in versions:
        if version.file == ACCOUNTS_FILE:
            said.append(_mend_accounts(edit, version, has_later_money=has_later_money))
        elif version.file == NUMBER_LOG_FILE and change.mark.kind != "outside":
            said.append("The numbers that it gave stay given.")
        elif version.file.startswith((NUMBER_LOG_FILE, "private/sent/")):
            _mend_log(edit, version)
        else:
            asked = len(merge.asked)
            back = _merge_back(edit, version, change.id, merge)
            # A question shows the words, so none is put about a picture or a secret game.
            if merge.asked[asked:] and (answers is None or not _can_show(workspace, back)):
                raise _superseded(change.id, version.file)
    if merge.clashes:
        message = "A later change touches the same words, so nothing is changed until you choose."
        raise Unanswered(merge.asked, message)
    if not edit.changes:
        if mark.kind != "edit":
            raise _superseded(change.id, change.files[0])
        return Restored(_LATER_WORDS_STAY if merge.asked else _NOTHING_LEFT, [])
    _require_harmless(edit)
    return Restored(" ".join(said), edit.added_problems())


def _merge_back(edit: Edit, version: FileChange, change_id: int, merge: Merge) -> FileChange:
    """Returns the change that would be made if the earlier words won every clash."""
    file, before, after = version
    if before is None and (EDITION.fullmatch(file) or file.startswith((*SENT_LOGS, DESK_FILE))):
        raise refusal("stands", "The desk cannot do without this file, so it stays.", Place(file))
    now = bytes_of(edit.root, file)
    # An edition is sealed, and a file that was made anew has nothing to do with the old one.
    is_whole = after is None or (file.endswith(".json") and file != "imported.json")
    merged = before if is_whole else merge.data(file, after, before, now)
    was_readable = _is_readable(file, before) and _is_readable(file, now)
    is_garbled = was_readable and not _is_readable(file, merged)
    if is_garbled or (is_whole and now not in (before, after)):
        raise _superseded(change_id, file)
    edit.write(file, merged)
    return FileChange(file, now, Merge().data(file, after, before, now))


def _can_show(workspace: Workspace, change: FileChange) -> bool:
    return None not in change and bool(altered(workspace, change, private=False).passages)


def _is_readable(file: str, data: bytes | None) -> bool:
    try:
        if data and file.endswith(".yaml"):
            yaml_tree(data, file)
    except Refusal:
        return False
    return True


def _superseded(change_id: int, file: str) -> Refusal:
    message = Phrase(
        "A later change touches the same words of {}, so nothing was changed. Take that one back "
        "first; or, to copy the words, {}"
    ).format(file, do("history", "--show", change_id))
    return refusal("changed-since", message)


def _mend_accounts(edit: Edit, version: FileChange, *, has_later_money: bool) -> str:
    """Gives back the entries that an outside edit lost, and takes out none that it added."""
    before, after, now = map(_accounts_text, (*version[1:], bytes_of(edit.root, ACCOUNTS_FILE)))
    spare = spare_text(edit.root)
    if lost_entries(before, after):
        if lost_entries(spare, now):
            return put_accounts_back(edit, spare)
        if lost_entries(before, now) and not has_later_money:
            return put_accounts_back(edit, before)
    message = Phrase(
        "This change has no lost entries to give back, and money is never taken back. To undo an "
        "entry, {}"
    ).format(do("reverse", "ENTRY"))
    raise refusal("stands", message)


def _accounts_text(data: bytes | None) -> str:
    with suppress(Refusal):
        return f"{decode(data or b'', ACCOUNTS_FILE).text.rstrip()}\n"
    return ""


def _mend_log(edit: Edit, version: FileChange) -> None:
    """Gives back the lines that a log has lost, and keeps every whole line that it has gained."""
    had, has = version.before or b"", edit.read(version.file, b"")
    if set(had.splitlines()) <= set(has.splitlines()):
        message = "This log has lost nothing, and what is in it is never taken back."
        raise refusal("stands", message, Place(version.file))
    edit.write(version.file, with_lost_lines(had, has))


def _require_harmless(edit: Edit) -> None:
    """A file may have its own mistakes back, but must not break others or a released issue."""
    had, has = _numbers(edit.project), _numbers(edit.trial)
    if has.count(None) > had.count(None) and set(had) - {None, *has}:
        message = "This would take a game's number from it. A number that has been given stays so."
        raise refusal("stands", message)
    if any(change.before is not None for change in edit.changes):
        kept = {change.file for change in edit.changes if change.after is not None}
        own = {p.code for p in edit.added_errors() if p.file in kept} - _OF_RELEASED_ISSUES
        others = {p.code for p in edit.added_errors() if p.file not in kept}
        edit.may_add_errors = (own - others) | {"number-lost"}


def _numbers(project: Project) -> list[object]:
    """Returns the number of each start, or None for one that has none."""
    entries = (entry for issue in project.desk.issues for entry in issue.entries())
    return [entry.number for entry in entries if isinstance(entry, Start)]
