"""The desk's history as it is shown: its changes, what each altered, and which may be undone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Literal, NamedTuple

from zinepress.actions.editing.secret_players import SecretPlayers
from zinepress.actions.paging import Page, page_of
from zinepress.actions.workspace import Workspace
from zinepress.desk.change_log import LoggedChange, opened_log
from zinepress.desk.change_tracking import TEXT_SUFFIXES, has_history, notice_outside_edits
from zinepress.desk.file_names import is_manifest
from zinepress.desk.journal import FileChange
from zinepress.desk.spares import ACCOUNTS_FILE
from zinepress.files.encoding import decode
from zinepress.files.spellings import composed, on_disk
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Refusal, refusal, suggest
from zinepress.model.registry import NUMBER_LOG_FILE
from zinepress.model.sections import IssueRef
from zinepress.project.project import Project

Direction = Literal["undo", "redo"]

EDITION = re.compile(r"issues/([^/]+)/([^/]+)\.(?:edition|reopened-[0-9]+)\.json")
SENT_LOGS = ("private/sent/", "private/printed/")
_LINES_AROUND = 2
_MOST_WORDS_COMPARED = 2000


def changes(workspace: Workspace, *, file: str = "", page: int | None = None) -> Page[LoggedChange]:
    """Returns the changes to a file, or to any, newest first: one page of them, or all."""
    root = workspace.folder.root
    notice_outside_edits(root)
    with opened_log(root) as log:
        file = file and _name_in_desk(root, file)
        ids = log.ids(file or None)
        if file and not ids and not on_disk(root, file).is_file():
            message = f"The history has no file {file}. {suggest(file, log.stamps())}"
            raise refusal("missing-file", message)
        shown: Page[Any] = page_of(ids, page) if page else page_of(ids, 1, len(ids) or 1)
        found = [log.change(change) for change in shown.items]
    return replace(shown, items=_unnamed(workspace, found))


def _name_in_desk(root: Path, typed: str) -> str:
    """A file may be named from the desk's folder, from the current one, or in full."""
    name = typed.replace("\\", "/")
    for path in (root / name, Path(name).resolve()):
        if path.exists() and path.resolve().is_relative_to(root):
            return composed(path.resolve().relative_to(root).as_posix())
    return name.removeprefix(f"{root.as_posix()}/").removeprefix("./")


def _unnamed(workspace: Workspace, found: list[LoggedChange]) -> list[LoggedChange]:
    """A summary may name a secret game's player beside it, or one known from nothing else."""
    project = workspace.read()
    mask = project.view.names_mask(SecretPlayers(project).names)
    withheld = project.view.secrets.withheld
    return [change._replace(summary=mask(withheld(change.summary))) for change in found]


def next_step(workspace: Workspace, file: str, direction: Direction) -> LoggedChange | None:
    """Returns the change that Undo or Redo would take back. Both pass over outside edits."""
    root, taken_back = workspace.folder.root, set()
    if not has_history(root):
        return None
    with suppress(OSError, Refusal), opened_log(root) as log:
        for change, (kind, of), made_the_file in log.marks(file):
            if made_the_file and kind != "outside" and not of:
                break
            if kind == direction or made_the_file:
                taken_back.add(of)
            elif kind in ("outside", "rename") or change in taken_back:
                continue
            elif direction == "undo" or kind == "undo":
                return log.change(change)
            else:
                break
    return None


def why_it_stands(root: Path, change: LoggedChange) -> str:
    """Returns why a change can never be taken back, if that is so."""
    if change.mark.kind in ("outside", "rename"):
        return ""
    if ACCOUNTS_FILE in change.files:
        return Phrase("Money is never taken back. To undo an entry, {}").format(
            do("reverse", "ENTRY")
        )
    if any(file.startswith(SENT_LOGS) for file in change.files):
        return "What has been sent cannot be taken back."
    if change.files == [NUMBER_LOG_FILE]:
        return "A number that has been given, or made void, stays so."
    for edition in filter(None, map(EDITION.fullmatch, change.files)):
        issue = edition[1], edition[2]
        if (root / IssueRef(*issue).edition_file).exists():
            return Phrase("An edition stands. To change the issue, {}").format(do("reopen", *issue))
        return Phrase("The issue was reopened. To undo that, {}").format(do("release", *issue))
    return ""


class Line(NamedTuple):
    sign: Literal["-", "+", " "]
    number: int
    """In the earlier text for a line that was taken out, and otherwise in the later."""
    pieces: list[tuple[str, bool]]
    """Its words, with whether each stretch of them is what was changed."""

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.pieces)


class AlteredFile(NamedTuple):
    file: str
    passages: list[list[Line]]
    note: str = ""
    """What is said in the place of passages."""
    is_secret: bool = False


class Alterations:
    def __init__(self, workspace: Workspace, change_id: int, *, private: bool = False) -> None:
        with opened_log(workspace.folder.root) as log:
            change, versions = log.change(change_id), list(log.versions(change_id))
        self.files = [altered(workspace, version, private=private) for version in versions]
        (self.change,) = _unnamed(workspace, [change])
        self.why_it_stands = why_it_stands(workspace.folder.root, change)


def change_that_lost(workspace: Workspace, number: str) -> LoggedChange | None:
    """Returns the change that took a given number's start out of its issue, if it is still out."""
    project = workspace.read()
    lines = {p.line for p in project.errors if p.code == "number-lost" and p.subject == number}
    given = next((g for g in project.desk.registry.given if g.place.line in lines), None)
    if given is None:
        return None
    # 1989A is not 1989AB.
    file, word = f"issues/{given.issue}.yaml", re.compile(f"{given.number.first.id}(?![A-Z])")
    notice_outside_edits(workspace.folder.root)
    with opened_log(workspace.folder.root) as log:
        for change in log.ids(file):
            for one in log.versions(change):
                texts = (data.decode(errors="replace") if data else "" for data in one[1:])
                had_it, has_it = map(word.search, texts)
                if one.file == file and had_it and not has_it:
                    return _unnamed(workspace, [log.change(change)])[0]
    return None


def altered(workspace: Workspace, version: FileChange, *, private: bool) -> AlteredFile:
    file, before, after = version
    verb = "made" if before is None else "removed" if after is None else "changed"
    if file.lower().endswith(TEXT_SUFFIXES) and not file.endswith(".json"):
        with suppress(Refusal):
            old, new = (decode(data or b"", file).text.splitlines() for data in (before, after))
            passages = list(_passages(old, new))
            if passages and not private and _gives_away(workspace, version, passages):
                note = "These lines may name the players of a secret game."
                return AlteredFile(file, [], note, is_secret=True)
            return AlteredFile(file, passages, "" if passages else "No words were changed.")
    return AlteredFile(file, [], f"This file was {verb}.")


def _passages(old: Sequence[str], new: Sequence[str]) -> Iterator[list[Line]]:
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(_LINES_AROUND):
        lines = []
        for tag, start, stop, first, last in group:
            if tag == "equal":
                lines += [Line(" ", n + 1, [(new[n], False)]) for n in range(first, last)]
                continue
            is_line_for_line = stop - start == last - first
            for n in range(start, stop):
                other = new[first + n - start] if is_line_for_line else ""
                lines.append(Line("-", n + 1, _pieces(old[n], other)))
            for n in range(first, last):
                other = old[start + n - first] if is_line_for_line else ""
                lines.append(Line("+", n + 1, _pieces(new[n], other)))
        yield lines


def _pieces(line: str, other: str) -> list[tuple[str, bool]]:
    words, others = (re.findall(r"\w+|\W", text) for text in (line, other))
    if not others or len(words) > _MOST_WORDS_COMPARED:
        return [(line, False)]
    steps = SequenceMatcher(None, words, others).get_opcodes()
    return [("".join(words[a:b]), tag != "equal") for tag, a, b, _, _ in steps if a < b]


def _gives_away(workspace: Workspace, version: FileChange, passages: list[list[Line]]) -> bool:
    file, lines = version.file, [line for passage in passages for line in passage]
    for data, signs in ((version.before, "-"), (version.after, "+ ")):
        shown = [line for line in lines if line.sign in signs]
        if data and shown:
            text = decode(data, file).text
            if _names_a_player(workspace.read(), file, text, shown):
                return True
            if is_manifest(file) and _were_secret(workspace.read({file: data}), file, text, shown):
                return True
    return False


def _names_a_player(today: Project, file: str, text: str, shown: list[Line]) -> bool:
    """Goes by today's secrets, since a game may have been typed before it was called gunboat."""
    players, secrets = SecretPlayers(today), today.view.secrets
    its_own = (game.key for games in players.entries_in(file).values() for game in games)
    masks = [secrets.mask(key, surnames=True) for key in {*its_own, *secrets.named_in(text)}]
    if file.startswith("registry/"):
        masks.append(today.view.names_mask(players.names))
    words = "\n".join(line.text for line in shown)
    return any(mask.found(words) for mask in masks)


def _were_secret(then: Project, file: str, text: str, shown: list[Line]) -> bool:
    """Goes by the desk with that version put back, since a start may have been taken out."""
    # An entry with a mistake is in no game, so nobody can say whether it is secret.
    is_in_doubt = any(problem.file == file for problem in then.errors)
    if is_in_doubt and re.search(r"\b(starts|changes|corrections)\b", text):
        return True
    players = SecretPlayers(then)
    return any(players.entries_in(file).values()) and any(
        players.games_at(Place(file, line.number)) for line in shown
    )
