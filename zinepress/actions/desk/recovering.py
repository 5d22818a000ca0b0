"""Putting back lost entries, messages and editions, or taking their loss as meant."""

from itertools import count
from pathlib import PurePath

from zinepress.actions.press.releases import reopened_file
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace, plan_version, require_confirmed
from zinepress.desk.spares import ACCOUNTS_FILE, read_spare, spare_of, with_lost_lines
from zinepress.files.encoding import decode
from zinepress.model.problems import Refusal, printable, suggest
from zinepress.office.accounts.accounts_file import (
    HEADER,
    parse_entries,
    put_back,
    spare_text,
    with_spare,
)
from zinepress.office.post.email_log import LOST_MESSAGES
from zinepress.office.post.lost_records import lost_records


class Losses:
    def __init__(self, workspace: Workspace) -> None:
        root, project = workspace.folder.root, workspace.read()
        editions = (p for p in project.desk.problems if p.code == "lost-edition")
        self.by_file = {p.file: p for p in (*lost_records(project), *editions)}
        self.spared = [file for file in self.by_file if read_spare(root, file)]
        """The files that can be put back."""
        self.version = plan_version(self.by_file)


def recover(workspace: Workspace, *, confirmed: str | None = None) -> list[str]:
    """Puts back all that has a spare, and returns what was done."""
    with workspace.editing("Put back what was lost", may_add_errors=True) as edit:
        losses = Losses(workspace)
        require_confirmed(confirmed, losses.version)
        if losses.by_file and not losses.spared:
            raise Refusal(*losses.by_file.values())
        done = [_put_back(edit, file) for file in losses.spared]
    left = (file for file in losses.by_file if file not in losses.spared)
    done += (f"{file} is still missing. Copy it back from a backup." for file in left)
    return done or ["Nothing has been lost."]


def _put_back(edit: Edit, file: str) -> str:
    if file != ACCOUNTS_FILE:
        spare = read_spare(edit.root, file)
        is_a_log = file.startswith("private/sent/")
        edit.write(file, with_lost_lines(spare, edit.read(file, b"")) if is_a_log else spare)
        return f"Put back {file}."
    return put_accounts_back(edit, spare_text(edit.root))


def put_accounts_back(edit: Edit, whole: str) -> str:
    """Gives the accounts the entries that they have lost since they were `whole`."""
    data, entry_count, taken_out = put_back(edit.read(ACCOUNTS_FILE, b""), whole)
    kept_in = _set_aside(edit, ACCOUNTS_FILE)
    edit.write_all(with_spare(data))
    entries = "entry" if entry_count == 1 else "entries"
    said = f"Put back {entry_count} {entries} in {ACCOUNTS_FILE}."
    if kept_in:
        said += f" The file as it was found is in {kept_in}."
    if taken_out:
        said += " These lines were taken out, so enter again any that is other money:"
    return said + "".join(f"\n   {printable(line, 120)}" for line in taken_out)


def accept_loss(workspace: Workspace, file: str, *, confirmed: str | None = None) -> str:
    """Believes the accounts or a log as edited, or lets an issue with no edition be a draft."""
    root = workspace.folder.root
    with workspace.editing(f"Accept the loss from {file}", may_add_errors=True) as edit:
        losses = Losses(workspace)
        require_confirmed(confirmed, losses.version)
        if file not in losses.by_file:
            advice = suggest(file, losses.by_file) if losses.by_file else ""
            raise BadRequest(f"Nothing has been lost from {file}. {advice}".strip())
        if file == ACCOUNTS_FILE:
            data = edit.read(file, b"")
            parse_entries(data)
            kept_in = _set_aside(edit, spare_of(file))
            edit.write_all(with_spare(data if decode(data, file).text.strip() else HEADER.encode()))
            before = kept_in and f" What they held before is in {kept_in}."
            return f"The accounts stand as they are.{before}"
        if losses.by_file[file].code == LOST_MESSAGES:
            kept_in = _set_aside(edit, spare_of(file))
            edit.write(spare_of(file), edit.read(file, b"") or None)
            return f"Whoever is not in {file} can be sent it again. What it held is in {kept_in}."
        desk = workspace.read().desk
        (ref,) = (i.ref for i in desk.issues if i.ref.edition_file == file)
        kept_in = reopened_file(root, ref)
        edit.write(kept_in, read_spare(root, file) or b"{}\n")
        edit.remove(spare_of(file))
        return f"{desk.issue_title(ref)} is a draft again. Its charges and e-mails stand."


def _set_aside(edit: Edit, file: str) -> str:
    """Returns where a copy of the file is kept, or nothing if there is no such file."""
    if not edit.exists(file):
        return ""
    names = (f"private/set-aside/{PurePath(file).stem}-{n}.txt" for n in count(1))
    kept_in = next(name for name in names if not edit.exists(name))
    edit.write(kept_in, edit.read(file))
    return kept_in
