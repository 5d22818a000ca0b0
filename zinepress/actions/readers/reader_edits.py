"""Adding, changing and stopping a reader in a list that is kept as CSV or TSV."""

import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from zinepress.actions.editing.typed_over import merged_fields
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import LARGEST_TEXT
from zinepress.desk.named_columns import read_naming
from zinepress.files.workbooks import is_workbook
from zinepress.model.names import fold
from zinepress.model.problems import Refusal, refusal
from zinepress.office.accounts.accounts_file import read_entries
from zinepress.office.readers.edited_list import EditedList
from zinepress.office.readers.readers import Reader, share_a_zine
from zinepress.office.readers.subscribers import has_subscribers

_NAMING_COLUMNS = ("name", "first name", "last name", "account", "zine")


def save_reader(
    workspace: Workspace,
    cells: Mapping[str, str],
    *,
    line: int,
    opened: Mapping[str, str],
    answers: Mapping[str, str],
) -> Reader:
    """Writes one row of the list, and starts the list if there is none.

    `opened` is what it had by head, which for a new one is nothing. A reader whose name is
    changed keeps his account.
    """
    cells = _tidied(cells)
    with workspace.editing("Save a reader") as edit:
        before = EditedList.of(edit.root, edit.project.desk, edit.read).editable()
        _require_heads(before, cells)
        if not any(cells.values()):
            raise refusal("bad-row", "Nothing has been filled in.")
        is_new = not any(opened.values())
        if not is_new:
            line = _line_of_reader(before, line, opened)
            now = _tidied(before.cells(line))
            merged = merged_fields(_tidied(opened), cells, now, answers)
            cells = {head: text for head, text in merged.items() if text != now.get(head, "")}
            after = _keeping_account(edit.root, before, before.with_cells(line, cells), line)
        else:
            after, line = before.with_new_row(cells)
        saved = _checked(after, line)
        if is_new or fold(saved.account) != fold(_account(before, line)):
            _require_own_account(after, saved)
        edit.write(after.file, after.data)
    return saved


def stop_reader(workspace: Workspace, line: int, version: str) -> Reader:
    """Marks a reader as stopped. His row and his account are kept."""
    with workspace.editing("Stop a reader") as edit:
        before = EditedList.of(edit.root, edit.project.desk, edit.read).editable()
        line = _line_now(before, line, version)
        after = before.with_cells(line, {before.head_of("status"): "stopped"})
        saved = _checked(after, line)
        edit.write(after.file, after.data)
    return saved


def take_in_list(workspace: Workspace, data: bytes) -> None:
    """Keeps a spreadsheet's file, just as it is, as the list of a desk that has none."""
    root = workspace.folder.root
    if len(data) > LARGEST_TEXT:
        message = f"This is over {LARGEST_TEXT // 1_000_000} MB. Check that it is the right file."
        raise refusal("too-large", message)
    with workspace.editing("Take in the list of readers") as edit:
        file = f"private/subscribers.{'xlsx' if is_workbook(data) else 'csv'}"
        if edit.read(file, b"") or has_subscribers(root):
            raise refusal("exists", "The desk has a list already, so this one was not taken in.")
        try:
            edited = EditedList(data, file, edit.project.desk, read_naming(root))
        except Refusal as refused:  # The file that they name is not there.
            raise Refusal(*(problem._replace(file="") for problem in refused.problems)) from None
        edit.write(edited.file, edited.data)


def _tidy(text: str) -> str:
    return "\n".join(unicodedata.normalize("NFC", text).splitlines()).strip()


def _tidied(cells: Mapping[str, str]) -> dict[str, str]:
    return {head: _tidy(text) for head, text in cells.items()}


def _require_heads(edited: EditedList, cells: Mapping[str, str]) -> None:
    names = {head.name for head in edited.heads()}
    for head, text in cells.items():
        if text and head not in names:
            message = f'The list no longer has the column {head}, where you typed "{text}".'
            raise refusal("changed", f"{message} Nothing was saved.")


def _line_of_reader(edited: EditedList, last_seen: int, opened: Mapping[str, str]) -> int:
    """Returns the row that is as it was or, failing that, the only one for the same reader."""
    heads = edited.heads()
    naming = [head.name for head in heads if head.column in _NAMING_COLUMNS]
    for names in ([head.name for head in heads], naming):
        was = [_tidy(opened.get(name, "")) for name in names]
        rows = ((line, edited.cells(line)) for line in edited.rows)
        lines = [line for line, cells in rows if [_tidy(cells[name]) for name in names] == was]
        if len(lines) == 1 or (lines and names is not naming):
            return min(lines, key=lambda line: abs(line - last_seen))
    message = (
        "This reader has been renamed or taken out since you opened the page. Nothing was saved."
    )
    raise refusal("reader-gone", message)


def _line_now(edited: EditedList, line: int, version: str) -> int:
    now = edited.line_of(version, line)
    if now is None:
        message = (
            "This reader has been changed elsewhere since you opened the page. Nothing was saved."
        )
        raise refusal("changed", message)
    return now


def _account(edited: EditedList, line: int) -> str:
    """Returns a row's account, or nothing if it has no name."""
    try:
        return edited.row(line).account()
    except ValueError:
        return ""


def _keeping_account(root: Path, before: EditedList, after: EditedList, line: int) -> EditedList:
    """Returns the list with a renamed reader's old name as his account, if money is under it."""
    old, new = _account(before, line), _account(after, line)
    is_named = before.row(line).cell("account") or after.row(line).cell("account")
    if is_named or fold(old) == fold(new):
        return after
    if fold(old) not in {fold(entry.account) for entry in read_entries(root)}:
        return after
    return after.with_cells(line, {after.head_of("account"): old})


def _checked(edited: EditedList, line: int) -> Reader:
    try:
        reader = edited.row(line).reader()
    except ValueError as fault:
        raise refusal("bad-row", str(fault)) from None
    if line not in edited.rows:
        raise refusal("bad-row", "This would be taken for a row of totals. Give the whole name.")
    return reader


def _require_own_account(edited: EditedList, reader: Reader) -> None:
    """Refuses a row that shares its account with another for the same zine."""
    for line, row in edited.rows.items():
        if line == reader.place.line or fold(_account(edited, line)) != fold(reader.account):
            continue
        with suppress(ValueError):
            if share_a_zine(reader, row.reader()):
                message = (
                    f"{reader.account} is in the list already. If this is he, change him there. "
                    "If it is another of the same name, give this one an account of another name."
                )
                raise refusal("same-reader", message)
