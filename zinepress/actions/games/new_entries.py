"""Trying entries from forms against the register, and adding them to a draft."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from zinepress.actions.editing.edited_file import EditedFile, editing
from zinepress.actions.editing.forms import FieldProblems, problems_by_field
from zinepress.actions.games.draft_entries import mend_entry
from zinepress.actions.games.people import keep_apart
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.definitions.entries import CHANGE, CORRECTION, FINISH, START
from zinepress.desk.entry_edits import EntryEdits
from zinepress.files.form_values import lines_at, shown
from zinepress.files.nodes import Node, compose, mappings_in, plain
from zinepress.files.shapes import Shape
from zinepress.files.yaml_files import parse, yaml_tree
from zinepress.files.yaml_text import dump
from zinepress.issues.sections.manifest import MANIFEST
from zinepress.model.fields import KeyPath, RecordField, Typed, keys_in, value_at
from zinepress.model.problems import Problem, Refusal, refusal
from zinepress.model.sections import IssueRef

_SHAPES: dict[str, Shape[Any]] = {
    "starts": START,
    "changes": CHANGE,
    "finishes": FINISH,
    "corrections": CORRECTION,
}
_REPEATS = ("started-twice", "finished-twice", "same-start", "same-finish")
_ANSWERED_BY_SAME_GAME = ("other-game", "running-game", "same-start", "same-finish")
_MOST_ISSUES_IN_A_HURRY = 15


class NewEntry(NamedTuple):
    kind: str
    """The section that it goes in: starts, changes, finishes or corrections."""
    keys: dict[str, Typed]
    may_mend: bool = False
    """Whether, as a correction of an entry in the same draft, it mends that and is not printed."""


def entry_field(kind: str) -> RecordField:
    _require_kind(kind)
    field = _SHAPES[kind].field()
    assert isinstance(field, RecordField)
    return field


def _require_kind(kind: str) -> None:
    if kind not in _SHAPES:
        raise BadRequest(f"An entry is one of: {', '.join(_SHAPES)}.")


def as_in_form(kind: str, keys: Mapping[str, object]) -> NewEntry:
    """Returns an entry as a form would show it, once it had been written to a manifest."""
    text = dump([keys])
    [node] = mappings_in(compose(text, ""))
    return NewEntry(kind, keys_in(shown(entry_field(kind), node, text)))


class EntryProblems(NamedTuple):
    by_entry: list[FieldProblems]
    elsewhere: list[Problem]
    """The errors that they would cause in the rest of the desk."""
    can_be_added: bool
    """Whether every value is readable or a gap, and no game would be in the register twice."""
    unrated: Sequence[str] = ()
    is_checked: bool = True
    """False if the entries were only read, and have yet to be tried against the register."""
    mending: Sequence[int] = ()
    """Which of the entries mend another where it stands."""

    @property
    def errors(self) -> list[Problem]:
        own = (problem for problems in self.by_entry for _, problem in problems)
        return [problem for problem in (*own, *self.elsewhere) if problem.is_error]


def try_entries(
    workspace: Workspace, issue: IssueRef, entries: Sequence[NewEntry], *, in_a_hurry: bool = False
) -> EntryProblems:
    """Returns what would be wrong if the entries were added, and writes nothing.

    A large desk is slow to replay, so `in_a_hurry` finds only the gaps and the unreadable values.
    """
    edited = EditedFile(workspace, issue.manifest)
    is_large = len(edited.project.desk.issues) > _MOST_ISSUES_IN_A_HURRY
    return _tried(workspace, edited, entries, check=not (in_a_hurry and is_large))[1]


def add_entries(
    workspace: Workspace,
    issue: IssueRef,
    entries: Sequence[NewEntry],
    *,
    with_errors: bool = False,
    different: Mapping[str, Sequence[str]] = {},
) -> Sequence[str]:
    """Adds the entries to the draft just as given, all or none, and says why any is unrated.

    `with_errors` lets gaps through. `different` has new names, with the people who they are not.
    """
    if not entries or not all(entry.keys for entry in entries):
        raise BadRequest("There is nothing to add. Fill a game in, or leave it out.")
    with editing(workspace, issue.manifest) as edited:
        data, problems = _tried(workspace, edited, entries)
        if problems.errors and not (with_errors and problems.can_be_added):
            raise Refusal(*problems.errors)
        added = [entry for n, entry in enumerate(entries) if n not in problems.mending]
        _require_new(edited, data, issue, added)
        edited.write(data)
        keep_apart(edited.edit, different)
    return problems.unrated


def why_unrated(edit: Edit) -> list[str]:
    """Returns a sentence for each finish that an edit adds and that a rating list passes over."""
    had = {game.key for game in edit.project.replayed.register.games() if game.ending}
    lists, said = edit.trial.computed_lists.values(), []
    for game in edit.trial.replayed.register.games() if lists else ():
        if not game.ending or game.key in had or any(game.key in each.held for each in lists):
            continue
        name = str(game.number or game.nickname or "The unnumbered game")
        reasons = {e.title: e.games[game.key].scoring.unrated for e in lists if game.key in e.games}
        if not reasons:
            said.append(f"{name} is not rated: no rating list takes games of its variant.")
        for reason in filter(None, dict.fromkeys(reasons.values())):
            titles = [title for title in reasons if reasons[title] == reason]
            where = f" in {' or '.join(titles)}" if len(titles) < len(reasons) else ""
            said.append(f"{name} is not rated{where}: {reason.removesuffix('.')}.")
    return said


def _tried(
    workspace: Workspace, edited: EditedFile, entries: Sequence[NewEntry], *, check: bool = True
) -> tuple[bytes, EntryProblems]:
    file = edited.file
    manifest = EntryEdits(edited.data, file)
    mended = {
        n: mend_entry(edited.project, manifest, file, entry.keys)
        for n, entry in enumerate(entries)
        if entry.may_mend
    }
    mending = {n: place for n, place in mended.items() if place is not None}
    added = [entry for n, entry in enumerate(entries) if n not in mending]
    for kind in dict.fromkeys(entry.kind for entry in added):
        _require_kind(kind)
        manifest.add(kind, [entry.keys for entry in added if entry.kind == kind])
    data = manifest.encode()
    root = yaml_tree(data, file)
    paths = _last_paths(root, added)
    for n, (kind, place) in mending.items():
        paths.insert(n, _paths_of_kind(plain(root), kind)[place])
    edit = workspace.trying()
    edit.write(file, data)
    unsound = parse(data, file, MANIFEST).problems
    in_file = [p for p in edit.trial.problems if p.file == file] if check else unsound
    own = [[p for p in in_file if p.line in lines_at(root, path)] for path in paths]
    all_own = {problem for problems in own for problem in problems}
    elsewhere = [p for p in edit.added_errors() if p not in all_own] if check else []
    unreadable = {p for p in unsound if p.code != "gap"}
    errors = [problem for problem in (*all_own, *elsewhere) if problem.is_error]
    can_be_added = not any(p in unreadable or p.code in _REPEATS for p in errors)
    # The lines that these problems name do not exist yet.
    by_entry = [
        [
            (("same_game",) if p.code in _ANSWERED_BY_SAME_GAME else at, p.without_place())
            for at, p in problems_by_field(root, path, problems)
        ]
        for path, problems in zip(paths, own, strict=True)
    ]
    unrated = why_unrated(edit) if check else []
    return data, EntryProblems(by_entry, elsewhere, can_be_added, unrated, check, list(mending))


def _paths_of_kind(whole: Typed, kind: str) -> list[KeyPath]:
    sections = value_at(whole, ("sections",))
    paths: list[KeyPath] = []
    for n, section in enumerate(sections if isinstance(sections, list) else []):
        items = value_at(section, (kind,))
        if isinstance(items, list):
            paths += (("sections", n, kind, place) for place in range(len(items)))
    return paths


def _last_paths(root: Node, entries: Sequence[NewEntry]) -> list[KeyPath]:
    """Returns where each of the entries is, given that they are the last of their kinds."""
    counts, whole = Counter(entry.kind for entry in entries), plain(root)
    paths = {kind: iter(_paths_of_kind(whole, kind)[-count:]) for kind, count in counts.items()}
    return [next(paths[entry.kind]) for entry in entries]


def _require_new(
    edited: EditedFile, data: bytes, issue: IssueRef, entries: Sequence[NewEntry]
) -> None:
    """Refuses an entry that the draft has word for word, as when a page is sent a second time."""
    before = plain(edited.root)
    root = yaml_tree(data, edited.file)
    after = plain(root)
    for entry, path in zip(entries, _last_paths(root, entries), strict=True):
        new = value_at(after, path)
        name = _game_named(keys_in(new))
        earlier = [value_at(before, old) for old in _paths_of_kind(before, entry.kind)]
        of_its_game = [one for one in earlier if _game_named(keys_in(one)) == name]
        # One that a later entry has overruled says something new.
        if new in (of_its_game[-1:] if name else earlier):
            title = edited.project.desk.issue_title(issue)
            raise refusal("exists", f"{title} has this already, so nothing was added.")


def _game_named(keys: Mapping[str, Typed]) -> Typed:
    return keys.get("number") or keys.get("game", "")
