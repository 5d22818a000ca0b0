"""Starting an issue's draft."""

import re
from datetime import date
from itertools import chain, count
from pathlib import PurePosixPath

from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import Workspace
from zinepress.desk.change_log import LOG_FILE
from zinepress.desk.change_tracking import is_held
from zinepress.desk.file_names import is_fit_number
from zinepress.desk.folder import beside
from zinepress.files.amending import amended
from zinepress.files.nodes import compose, plain
from zinepress.issues.sections.next_issue import first_sections, next_sections, next_title
from zinepress.model.dates import IssueDate
from zinepress.model.desk import Desk
from zinepress.model.fields import keys_in
from zinepress.model.issues import Issue, natural_key
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, Refusal, refusal
from zinepress.model.sections import IssueRef
from zinepress.project.json_schemas import schema_files, schema_line


def new_draft(
    workspace: Workspace, zine: str, *, number: str | None = None, dated: IssueDate | None = None
) -> IssueRef:
    """Writes a new draft, which by default has the zine's next number and is dated this month."""
    with workspace.editing("", may_add_errors=True) as edit:
        desk = edit.project.desk
        desk.zine(zine)
        run = [issue for issue in desk.issues if issue.ref.zine == zine]
        ref = IssueRef(zine, number or _next_number(run))
        if not is_fit_number(ref.number):
            raise refusal("bad-name", f"{ref.number} will not do as a number. Try 20 or 79.2.")
        is_taken = any(issue.ref.number.casefold() == ref.number.casefold() for issue in run)
        if is_taken or ref.manifest in desk.copies:
            message = Phrase.of(ref, " is there already. Open it, or give a new number.")
            raise refusal("exists", message)
        today = date.today()
        months = [(today.year, today.month), *(issue.date[:2] for issue in run)]
        text = f"{schema_line(ref.manifest)}date: {dated or IssueDate(*max(months))}\n"
        last = _last_typed(run, ref)
        if last is None:
            text += first_sections()
        else:
            text += next_sections(last, edit.read(last.ref.manifest))
            text = _made_its_own(edit, text, run, last.ref, ref)
        edit.summary = Phrase.of("Begin a draft of ", ref)
        edit.write_all(schema_files())
        edit.write(ref.manifest, text.encode())
    return ref


def discard(workspace: Workspace, ref: IssueRef) -> list[Problem]:
    """Takes a draft's manifest out of the desk, and returns the problems that this causes."""
    summary = Phrase.of("Discard the draft ", ref)
    with workspace.editing(summary, may_add_errors=["number-lost"]) as edit:
        desk = edit.project.desk
        issue = desk.issue(ref)
        for problem in desk.problems:
            if problem.code == "lost-edition" and problem.file == ref.edition_file:
                raise Refusal(problem)
        if ref.edition_file in desk.files or issue.reopened:
            message = Phrase("{} has been released, so it stays in the desk.").format(ref)
            if not issue.reopened:
                message += Phrase(" To change it, {}").format(do("reopen", *ref))
            raise refusal("released", message)
        edit.remove(ref.manifest)
        edit.require_sound()
        if not is_held(edit.root, ref.manifest):
            message = "The history cannot be written, so the draft could not be had back. It stays."
            raise refusal("bad-history", message, Place(LOG_FILE))
        return edit.added_problems()


def _last_typed(run: list[Issue], ref: IssueRef) -> Issue | None:
    earlier = (issue for issue in run if natural_key(issue.ref.number) < natural_key(ref.number))
    typed = (issue for issue in earlier if not issue.scan)
    return max(typed, key=lambda issue: natural_key(issue.ref.number), default=None)


def _made_its_own(edit: Edit, text: str, run: list[Issue], last: IssueRef, ref: IssueRef) -> str:
    """Moves on the issue numbers in carried titles, and copies each carried file of prose."""
    before = _last_typed(run, last)
    moved_on = {last.number: ref.number}
    if before:
        moved_on[before.ref.number] = last.number
    if last.number.isdecimal():
        moved_on[str(int(last.number) - 1)] = last.number
    manifest = keys_in(plain(compose(text, ref.manifest)))
    sections = manifest["sections"]
    for section in map(keys_in, sections if isinstance(sections, list) else ()):
        if "title" in section:
            section["title"] = next_title(str(section["title"]), moved_on)
        if "file" in section:
            section["file"] = _copied(edit, str(section["file"]), last, ref)
    return amended(text.encode(), ref.manifest, manifest).decode()


def _copied(edit: Edit, name: str, last: IssueRef, ref: IssueRef) -> str:
    """Returns the name of a copy for the new issue, since releasing the last locks the original."""
    if beside(last.manifest, name) not in edit.project.desk.files:
        return name
    data, path = edit.read(beside(last.manifest, name)), PurePosixPath(name)
    stem = f"{path.stem.removesuffix(f'-{last.number}')}-{ref.number}"
    stems = chain([stem], (f"{stem}-{n}" for n in count(2)))
    names = (str(path.with_stem(one)) for one in stems)
    copy = next(one for one in names if not edit.exists(beside(ref.manifest, one)))
    edit.write(beside(ref.manifest, copy), data)
    return copy


def _next_number(run: list[Issue]) -> str:
    numbers = [issue.ref.number for issue in run if issue.ref.number[0].isdigit()]
    last = max(numbers, key=natural_key, default="0")
    if not re.fullmatch(r"([0-9]+\.)*[0-9]+", last):
        raise refusal("bad-name", f"The last issue was {last}. Give the next one's number.")
    return re.sub("[0-9]+$", lambda digits: str(int(digits[0]) + 1), last)


def draft(desk: Desk, ref: IssueRef) -> Issue:
    issue = desk.issue(ref)
    if issue.released is not None:
        message = Phrase("{} has been released. To start the next issue, {}").format(
            ref, do("new", ref.zine)
        )
        raise refusal("released", message)
    return issue
