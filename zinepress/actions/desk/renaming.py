"""Renaming a zine or an issue, with all that is kept under its name.

The files move first, as in a rename by hand, so the same steps complete one that the editor began.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from zinepress.actions.press.paper import mailing_folder, recipe_file
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import Workspace
from zinepress.desk.change_log import LoggedChange, Mark, opened_log
from zinepress.desk.edition_files import Release
from zinepress.desk.folder import Folder, digest
from zinepress.desk.renames import Rename, renamed_release, renamed_yaml, why_unusable
from zinepress.desk.spares import ACCOUNTS_FILE, SPARES, spare_of
from zinepress.files.encoding import decode
from zinepress.files.spellings import composed, on_disk
from zinepress.files.writing import within
from zinepress.files.yaml_text import dump
from zinepress.model.desk import RENAMED_FILE, Desk
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import NOWHERE, Place, Problem, Refusal, refusal, warning
from zinepress.model.registry import BANK_FILE, NUMBER_LOG_FILE
from zinepress.model.sections import IssueRef
from zinepress.office.accounts.subjects import IssueNames
from zinepress.office.post.email_log import sending_lock, sent_log_file
from zinepress.office.post.paper_log import printed_file
from zinepress.office.post.renamed_issues import renamed_accounts
from zinepress.office.readers.edited_list import EditedList
from zinepress.office.readers.renamed_list import last_issues_left, renamed_list
from zinepress.office.readers.subscribers import load_subscribers
from zinepress.project.project import Project
from zinepress.publish.build.output_folder import open_output_folder

_SUMMARY = "Renamed {} to {}"
_OF_RENAMED = "# Former names, kept so that old web addresses lead to the new.\n"


class RenameResult(NamedTuple):
    names: Rename
    edited: list[str]
    """The files in which the name was changed."""
    warnings: list[Problem]


def rename(workspace: Workspace, *, old: str, new: str) -> RenameResult:
    """Renames a zine, or an issue given as ZINE/N. Nothing is changed if that adds a mistake."""
    folder, root = workspace.folder, workspace.folder.root
    names = _parsed(old, new)
    # An edit that a rename by hand has hidden was made before now.
    editing = workspace.editing(_SUMMARY.format(*names), may_add_errors=["released-edited"])
    with ExitStack() as locks, editing as edit:
        edit.mark = Mark("rename")
        if (root / "private/sent").is_dir():
            locks.enter_context(sending_lock(root))
        before = edit.project
        _require_free(before.desk, names)
        _require_no_copies(before.desk, names)
        _require_whole_records(before.desk, names)
        _move_files(edit, folder.public_files(), names)
        with _refusing_unsavable(names):
            edits = dict(_public_edits(edit, before.desk, names))
            edit.write_all(edits)
            edit.require_sound()
            after = edit.trial
            refs = _renamed_refs(after.desk, names)
            logs = _log_moves(root, refs)
            private = dict(_private_edits(edit, before.desk, logs, names))
            private |= _list_edit(edit, after.desk, names)
        for log, renamed in logs.items():
            edit.move(log, renamed)
        edit.write_all(private)
        if not edit.changes:
            message = f"Nothing in the desk is called {names.old}, so there is nothing to rename."
            raise refusal("unknown-issue", message)
        _move_spares(edit, after.desk, names)
        former = dict(sorted(_former_names(root, before.desk, refs, names).items()))
        edit.write(RENAMED_FILE, (_OF_RENAMED + dump(former)).encode() if former else None)
        _clear_made_files(root, refs, names)
    # A list that we could not change has rows that only the old name made right.
    rows = _bad_rows(folder, after.desk) - _bad_rows(folder, before.desk)
    message = f"Write {names.new} for {names.old} in this row."
    warnings = [*_order_warnings(before, after, names)]
    warnings += (warning("renamed", Place(*row), message) for row in sorted(rows))
    with suppress(Refusal):
        warnings += last_issues_left(EditedList.of(root, after.desk), names)
    return RenameResult(names, [f for f in private | edits if not f.startswith(SPARES)], warnings)


def names_to_restore(root: Path, change: LoggedChange) -> Rename:
    """Returns the rename that would take one back, by the names that later ones have left."""
    with opened_log(root) as log:
        later = [log.change(n) for n in reversed(log.ids()) if n > change.id]
    was, given = _logged_names(change)
    now = given
    for names in (_logged_names(one) for one in later if one.mark.kind == "rename"):
        now = names.name(now)
        if names.is_of_a_zine and "/" in was:
            was = names.name(was)
    if now != was and now.rpartition("/")[2] != given.rpartition("/")[2]:
        message = f"It has been renamed again since, to {now}. Take that change back first."
        raise refusal("changed-since", message)
    return Rename(now, was)


def _logged_names(change: LoggedChange) -> Rename:
    """The history keeps them only in the summary. An old name may have spaces, but no new one."""
    opening, between, _ = _SUMMARY.split("{}")
    return Rename(*change.summary.removeprefix(opening).rsplit(between, 1))


def _name_in(typed: str) -> str:
    """Returns the name in a path that a shell completed, such as issues/my-zine/1.yaml."""
    path = composed(typed).replace("\\", "/")
    return path.removeprefix("issues/").removesuffix(".yaml").strip("/")


def _parsed(old: str, new: str) -> Rename:
    old, new = _name_in(old), _name_in(new)
    if "/" in old and "/" not in new:
        new = f"{old.partition('/')[0]}/{new}"
    if old.count("/") != new.count("/") or old.count("/") > 1 or old == new:
        message = "Give a zine and its new name, or an issue and its new one, as in my-zine/1 2."
        raise refusal("bad-name", message)
    if why_unusable(new):
        raise refusal("bad-name", why_unusable(new))
    return Rename(old, new)


@contextmanager
def _refusing_unsavable(names: Rename) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        message = (
            f"A file that names {names.old} is saved in a way that lacks a letter of "
            f"{names.new}. Save it as UTF-8, or choose another name."
        )
        raise refusal("cannot-edit", message) from None


def _require_free(desk: Desk, names: Rename) -> None:
    present = {*desk.zines, *(str(issue.ref) for issue in desk.issues)}
    if names.old in present and names.new in present:
        raise refusal("exists", f"{names.new} is there already. Choose another name.")
    if names.is_of_a_zine and names.new not in present:
        desk.zine(names.old)
    elif names.new not in present:
        desk.issue(IssueRef.parse(names.old))
        desk.zine(IssueRef.parse(names.new).zine)


def _require_no_copies(desk: Desk, names: Rename) -> None:
    """Refuses if a sync tool's copy of a file would be left behind.

    A copy that is left behind would lose its likeness to the original, and be read.
    """
    for copy, original in desk.copies.items():
        if names.file(original) != original and names.file(copy) == copy:
            message = Phrase(
                "This looks like a copy of {}. Deal with it first. To see how, {}"
            ).format(original, do("check"))
            raise refusal("sync-copy", message, Place(copy))


def _require_whole_records(desk: Desk, names: Rename) -> None:
    """An edition that is only under its new name was moved by hand."""
    for problem in desk.problems:
        is_lost = problem.code == "lost-edition" and names.file(problem.file) not in desk.files
        if is_lost or (problem.file == RENAMED_FILE and problem.is_error):
            raise Refusal(problem)


def _move_files(edit: Edit, public: list[str], names: Rename) -> None:
    moves = {file: names.file(file) for file in public if names.file(file) != file}
    taken = sorted(set(moves.values()).intersection(public))
    if taken:
        raise refusal("exists", f"{taken[0]} is in the way. Move it out of the desk.")
    if names.is_of_a_zine:
        # What the desk does not read goes along too, such as a text editor's backups.
        for path in sorted(on_disk(edit.root, f"issues/{names.old}").rglob("*")):
            file = composed(path.relative_to(edit.root).as_posix())
            if path.is_file() and not edit.exists(names.file(file)):
                moves[file] = names.file(file)
    for old, new in moves.items():
        edit.move(old, new)


def _public_edits(moved: Edit, desk: Desk, names: Rename) -> Iterator[tuple[str, bytes]]:
    refs = [IssueRef.parse(names.name(str(issue.ref))) for issue in desk.issues]
    edited, digests = {}, {}
    lists = (settings.place.file for settings in desk.lists.values())
    for file in (NUMBER_LOG_FILE, BANK_FILE, *lists, *(ref.manifest for ref in refs)):
        if not moved.exists(file):
            continue
        data = moved.read(file)
        renamed = renamed_yaml(data, file, names)
        if renamed != data:
            edited[file] = renamed
            digests[_text_digest(data, file)] = _text_digest(renamed, file)
    for ref in refs:
        if moved.exists(ref.edition_file):
            release = Release.parse(moved.read(ref.edition_file), ref)
            renamed_edition = renamed_release(release, names, digests)
            if renamed_edition is not release:
                yield ref.edition_file, renamed_edition.encode()
    yield from edited.items()


def _text_digest(data: bytes, file: str) -> str:
    return digest(decode(data, file).text.encode())


def _renamed_refs(after: Desk, names: Rename) -> dict[IssueRef, IssueRef]:
    backwards = Rename(names.new, names.old)
    refs = {IssueRef.parse(backwards.name(str(issue.ref))): issue.ref for issue in after.issues}
    return {old: new for old, new in refs.items() if old != new}


def _log_moves(root: Path, refs: Mapping[IssueRef, IssueRef]) -> dict[str, str]:
    logs = {
        log(old): log(new) for log in (sent_log_file, printed_file) for old, new in refs.items()
    }
    logs |= {spare_of(old): spare_of(new) for old, new in logs.items()}
    return {old: new for old, new in logs.items() if old != new and (root / old).is_file()}


def _private_edits(
    edit: Edit, desk: Desk, logs: Mapping[str, str], names: Rename
) -> Iterator[tuple[str, bytes]]:
    root = edit.root
    for file in (ACCOUNTS_FILE, spare_of(ACCOUNTS_FILE)):
        if (root / file).is_file():
            accounts = edit.read(file)
            renamed = renamed_accounts(accounts, names, IssueNames(desk))
            if renamed != accounts:
                yield file, renamed
    for old, new in logs.items():
        text = decode(edit.read(old), old).text
        if (root / new).is_file() and not (root / new).samefile(root / old):
            later = decode(edit.read(new), new).text
            stands_alone = new.endswith(".json") or later.startswith(text)
            text = later if stands_alone else f"{text.rstrip()}\n{later}"
        yield new, text.encode()


def _list_edit(edit: Edit, after: Desk, names: Rename) -> dict[str, bytes]:
    """A list that is a workbook, a link or unreadable is left to the editor, with a warning."""
    with suppress(Refusal):
        listed = EditedList.of(edit.root, after, edit.read).editable()
        within(edit.root, listed.file)
        edited = renamed_list(listed, names, after)
        if edited is not listed:
            return {edited.file: edited.data}
    return {}


def _former_names(
    root: Path, before: Desk, refs: Mapping[IssueRef, IssueRef], names: Rename
) -> dict[str, str]:
    """Returns what the archive's old addresses are to lead to."""
    former = {old: names.name(now) for old, now in before.renamed.items()}
    # A name that is taken back before any page was built under it was never an address.
    if former.get(names.new) != names.new or (root / "out/site" / names.old).is_dir():
        former |= {names.old: names.new} | {str(old): str(new) for old, new in refs.items()}
    return {old: now for old, now in former.items() if old != now and not why_unusable(old)}


def _clear_made_files(root: Path, refs: Mapping[IssueRef, IssueRef], names: Rename) -> None:
    """The site stays whole until the next build, which puts forwards in its old pages' places."""
    if (root / "out").is_dir():
        with open_output_folder(root) as output:
            output.memory.pop("last", None)
            if names.old.casefold() == names.new.casefold():
                # A disk that ignores case would keep the folder's old name, which links have not.
                output.prune(f"site/{names.old}/", ())
            for old in refs:
                copies = f"print/{old.stem}.pdf", f"text/{old.stem}.txt"
                for name in (*copies, mailing_folder(old), recipe_file(old)):
                    output.prune(name, ())


def _move_spares(edit: Edit, after: Desk, names: Rename) -> None:
    for spare in (edit.root / SPARES).glob("issues/*/*.edition.json"):
        file = spare.relative_to(edit.root / SPARES).as_posix()
        if names.file(file) != file:
            edit.move(spare_of(file), spare_of(names.file(file)))
    for change in edit.changes:
        if change.file.endswith(".edition.json") and change.file in after.files:
            edit.write(spare_of(change.file), change.after)


def _order_warnings(before: Project, after: Project, names: Rename) -> Iterator[Problem]:
    for was, now in zip(before.desk.issues, after.desk.issues, strict=False):
        if names.name(str(was.ref)) != str(now.ref):
            message = Phrase(
                "{} now counts before {}, which may change the rating lists in drafts. If it "
                "should not, give both dates a day."
            ).format(now.ref, IssueRef.parse(names.name(str(was.ref))))
            yield warning("issue-order", NOWHERE, message)
            return


def _bad_rows(folder: Folder, desk: Desk) -> set[tuple[str, int]]:
    try:
        load_subscribers(folder.root, desk)
    except Refusal as refused:
        return {(p.file, p.line) for p in refused.problems if p.code == "bad-row"}
    return set()
