"""Putting back lost entries and editions, or taking their loss as meant."""

from zinepress.actions.confirming import plan_version, require_confirmed
from zinepress.actions.press.releases import reopened_file
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.spares import ACCOUNTS_FILE, read_spare, spare_of
from zinepress.model.problems import Refusal, printable, suggest
from zinepress.office.accounts.accounts_file import spare_text
from zinepress.office.accounts.recovery import accept_as_edited, put_back
from zinepress.office.post.preconditions import accounts_damage


class Losses:
    """What is missing from the desk's records now."""

    def __init__(self, workspace: Workspace) -> None:
        root, project = workspace.folder.root, workspace.read()
        editions = (p for p in project.desk.problems if p.code == "lost-edition")
        self.by_file = {p.file: p for p in (*accounts_damage(project), *editions)}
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
        edit.write(file, read_spare(edit.root, file))
        return f"Put back {file}."
    return put_accounts_back(edit, spare_text(edit.root))


def put_accounts_back(edit: Edit, whole: str) -> str:
    """Gives the accounts the entries that they have lost since they were `whole`."""
    entry_count, taken_out, kept_in, files = put_back(edit.root, whole)
    edit.write_all(files)
    entries = "entry" if entry_count == 1 else "entries"
    said = f"Put back {entry_count} {entries} in {ACCOUNTS_FILE}."
    if kept_in:
        said += f" The file as it was found is in {kept_in}."
    if taken_out:
        said += " These lines were taken out, so enter again any that is other money:"
    return said + "".join(f"\n   {printable(line, 120)}" for line in taken_out)


def accept_loss(workspace: Workspace, file: str, *, confirmed: str | None = None) -> str:
    """Believes the accounts as they were edited, or lets an issue with no edition be a draft."""
    root = workspace.folder.root
    with workspace.editing(f"Accept the loss from {file}", may_add_errors=True) as edit:
        losses = Losses(workspace)
        require_confirmed(confirmed, losses.version)
        if file not in losses.by_file:
            advice = suggest(file, losses.by_file) if losses.by_file else ""
            raise BadRequest(f"Nothing has been lost from {file}. {advice}".strip())
        if file == ACCOUNTS_FILE:
            kept_in, files = accept_as_edited(root)
            edit.write_all(files)
            before = kept_in and f" What they held before is in {kept_in}."
            return f"The accounts stand as they are.{before}"
        (ref,) = (i.ref for i in workspace.read().desk.issues if i.ref.edition_file == file)
        kept_in = reopened_file(root, ref)
        edit.write(kept_in, read_spare(root, file) or b"{}\n")
        edit.remove(spare_of(file))
        return f"{ref} is a draft again. Its charges and e-mails stand."
