"""The one way to change the desk: `with workspace.editing(summary) as edit:`."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from zinepress.desk.change_log import Mark
from zinepress.desk.change_tracking import log_edit, look_round
from zinepress.desk.folder import LARGEST_TEXT, Folder, is_public_name
from zinepress.desk.journal import FileChange, bytes_of, commit
from zinepress.desk.private import IGNORE_ALL, read_private
from zinepress.files.writing import within
from zinepress.model.desk import DESK_FILE
from zinepress.model.phrases import pieces_of
from zinepress.model.problems import NOWHERE, Problem, Refusal, error
from zinepress.model.sections import IssueRef

if TYPE_CHECKING:
    from zinepress.project.project import Project

_PRIVATE_IGNORE = "private/.gitignore"
Reader = Callable[[Mapping[str, bytes | None]], "Project"]


class Edit:
    """Changes to the desk's files, which stay in memory until the `with` block ends."""

    def __init__(
        self, folder: Folder, read: Reader, summary: str, may_add_errors: bool | Collection[str]
    ) -> None:
        self.summary = summary
        """What the history is to call this edit. It may be made more exact as the edit goes."""
        self.mark = Mark()
        self.may_add_errors = may_add_errors
        """True for any error, or else the codes of those that do not stop the edit."""
        self.root = folder.root
        self._folder, self._read = folder, read
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}
        self._moved: dict[str, str] = {}
        self._trial: Project | None = None

    @cached_property
    def project(self) -> "Project":
        """The desk as it was before the edit."""
        return self._read({})

    @property
    def trial(self) -> "Project":
        """The desk as the edit so far would leave it."""
        if self._trial is None:
            public = {c.file: c.after for c in self.changes if is_public_name(c.file)}
            self._trial = self._read(public) if public else self.project
        return self._trial

    @property
    def changes(self) -> list[FileChange]:
        changes = (FileChange(file, self._before[file], now) for file, now in self._after.items())
        return [change for change in changes if change.before != change.after]

    def exists(self, file: str) -> bool:
        if file in self._after:
            return self._after[file] is not None
        return self._folder.path(file).is_file()

    def read(self, file: str, missing: bytes | None = None) -> bytes:
        """Returns a file as the edit so far has it. One that is not there is `missing`, if given.

        If another program saves it between now and our own saving of it, the edit is refused.
        """
        if missing is not None and not self.exists(file):
            self._before.setdefault(file, None)
            return missing
        if file in self._after:
            return Folder(self.root, self._after).read(file)
        if is_public_name(file):
            data = self._folder.read(file, limit=LARGEST_TEXT)
        else:
            data = read_private(self.root, file)
        self._before.setdefault(file, data)
        return data

    def read_public(self, file: str) -> bytes:
        """Reads a file that an address or a manifest has named, and so refuses a private one."""
        return self.read(file) if is_public_name(file) else self._folder.read(file)

    def write(self, file: str, data: bytes | None) -> None:
        """Makes or replaces a file or, given None, removes it."""
        within(self.root, file)
        if file not in self._before:
            self._before[file] = bytes_of(self.root, file)
        self._after[file], self._trial = data, None

    def write_all(self, files: Mapping[str, bytes | None]) -> None:
        for file, data in files.items():
            self.write(file, data)

    def remove(self, file: str) -> None:
        self.write(file, None)

    def move(self, old: str, new: str) -> None:
        data = self._after[old] if old in self._after else bytes_of(self.root, old)
        with suppress(OSError):
            # Where case is ignored, the new name may seem to be taken by the file itself.
            if self._folder.path(old).samefile(self._folder.path(new)):
                self._before[new] = None
        self.remove(old)
        self.write(new, data)
        self._moved[old] = new

    def added_problems(self) -> list[Problem]:
        """Returns the problems of each kind that a file would have more of after the edit.

        Lines and wording are no guide, since an edit moves the one and messages quote it.
        """
        before, after = self.project.problems, self.trial.problems
        had = Counter((p.severity, p.code, self._moved.get(p.file, p.file)) for p in before)
        more = Counter((p.severity, p.code, p.file) for p in after) - had
        suspects = [p for p in after if (p.severity, p.code, p.file) in more]
        said = Counter((p.code, p.file, p.message) for p in before)
        fresh = Counter((p.code, p.file, p.message) for p in suspects) - said
        return [p for p in suspects if (p.code, p.file, p.message) in fresh]

    def added_errors(self) -> list[Problem]:
        return [problem for problem in self.added_problems() if problem.is_error]

    def require_sound(self) -> None:
        """Refuses if the edit so far adds an error that it may not."""
        changed = {change.file for change in self.changes if is_public_name(change.file)}
        if DESK_FILE in changed and self._before[DESK_FILE] is not None:
            # Reading refuses a newer format, which would shut the editor out of his desk.
            _ = self.trial
        if self.may_add_errors is True or not changed:
            return
        errors = [p for p in self.added_errors() if p.code not in (self.may_add_errors or ())]
        if errors:
            reason = "Nothing was changed, since the change would cause what follows."
            # The lines of the changed files do not exist yet.
            unplaced = (p.without_place() if p.file in changed else p for p in errors)
            raise Refusal(error("would-break", NOWHERE, reason), *unplaced)

    def save(self) -> None:
        """Only `Workspace.editing` calls this, as its block ends."""
        changes = self.changes
        if not changes:
            return
        files = {change.file for change in changes}
        is_private = any(file.startswith("private/") for file in files)
        if is_private and _PRIVATE_IGNORE not in files and not self.exists(_PRIVATE_IGNORE):
            changes.insert(0, FileChange(_PRIVATE_IGNORE, None, IGNORE_ALL))
        summary = "".join(
            self.project.desk.issue_title(piece) if isinstance(piece, IssueRef) else str(piece)
            for piece in pieces_of(self.summary)
        )
        look_round(self.root)
        commit(self.root, changes)
        log_edit(self.root, summary, self.mark, changes, self._moved)
