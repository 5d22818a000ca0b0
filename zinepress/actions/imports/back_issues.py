"""A history as back issues: how a new custodian moves in, as many times as it takes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from zinepress.actions.desk.setting_up import is_example
from zinepress.actions.imports.importing import PASTE, ImportResult, ImportSource, import_result
from zinepress.actions.workspace import BadRequest, Progress, Workspace, plan_version
from zinepress.desk.file_names import name_from
from zinepress.desk.named_columns import read_naming, remembering
from zinepress.importers.back_issues import log, placing
from zinepress.importers.back_issues.differences import Difference
from zinepress.importers.back_issues.log import LoggedHistory, PlacedEntry
from zinepress.importers.back_issues.manifests import Manifests
from zinepress.importers.back_issues.merging import HandEdits
from zinepress.importers.back_issues.reading import last_import, read_back_issues, supply_reason
from zinepress.importers.back_issues.updating import Choices, Update
from zinepress.importers.matching import Matched
from zinepress.importers.records import FoundEntry
from zinepress.model.dates import IssueDate
from zinepress.model.desk import Desk
from zinepress.model.problems import Place, refusal, require_no_errors, suggest
from zinepress.model.sections import IssueRef
from zinepress.model.stints import Reason
from zinepress.project.project import Project

_EXAMPLE = "The example issue, with its made-up games"
Files = dict[str, bytes | None]
"""The new bytes of each file, or None for one that is to go."""


class ImportBackIssuesRequest(NamedTuple):
    source: ImportSource
    zine: str | None = None
    """Whose issues they are. It may be left out if the desk has one zine."""
    preview: bool = False
    """Only says what would be written and changed."""
    reason: Reason | None = None
    """Why a player left, wherever the history does not say. It is remembered, as `zine` is."""
    hand_edits: HandEdits = "ask"
    """Where the history contradicts an edit by hand: only list it, keep it, or overwrite it."""
    remove_missing: bool = False
    """Takes out of the drafts the games that the history no longer has."""
    games: Sequence[str] = ()
    """Limits `hand_edits` and `remove_missing` to these, each a difference's `game`."""
    previewed: str | None = None
    """The `version` of a preview. The import is refused unless it would do just the same."""
    columns: Mapping[str, str] = {}
    """The role of a column, by its head or its place."""


def import_back_issues(workspace: Workspace, request: ImportBackIssuesRequest) -> ImportResult:
    _check(request)
    summary = f"Import {request.source.file_name} as back issues"
    with workspace.editing(summary, may_add_errors=True, preview=request.preview) as edit:
        project = edit.project
        importing = _Import(request, project, workspace.progress)
        files = importing.files
        _check_names(files, project.desk, request.source.name)
        version = plan_version(sorted(files.items()))
        if request.previewed not in (None, version):
            message = "The desk or your choices have changed since this was shown. Look again."
            raise refusal("changed", message)
        edit.write_all(files | remembering(importing.naming))
    written = [name for name, content in files.items() if content is not None]
    return import_result(importing.matched, request.source, written)._replace(
        added_to=importing.added_to,
        differences=importing.update.differences,
        deleted=[name for name, content in files.items() if content is None],
        version=version,
    )


def zine_name(title: str) -> str:
    """Returns the name of the folder for a history's zine, from its title as typed."""
    return name_from(title, "zine")


def _check(request: ImportBackIssuesRequest) -> None:
    if request.reason not in (None, *get_args(Reason)):
        raise BadRequest(f"A reason for leaving is one of: {', '.join(get_args(Reason))}.")
    if request.hand_edits not in get_args(HandEdits):
        raise BadRequest(f"For edits by hand, choose one of: {', '.join(get_args(HandEdits))}.")
    if request.games and request.hand_edits == "ask" and not request.remove_missing:
        raise BadRequest("Say what to do with those games: keep, overwrite or remove them.")


class _Import:
    def __init__(
        self, request: ImportBackIssuesRequest, project: Project, progress: Progress
    ) -> None:
        self.naming, self.progress = read_naming(project.folder.root, request.columns), progress
        self.examples = _examples(project.desk)
        project = project.of_only(i for i in project.desk.issues if i.ref not in self.examples)
        self.request, self.project, self.source = request, project, request.source
        self.manifests = Manifests(project)
        self.histories = log.read_log(project.folder.root)
        matched = read_back_issues(*self.source, project, self.naming, progress)
        self.earlier = self._earlier(matched.in_file.entries)
        known_zine = self.earlier.zine if self.earlier.zine in project.desk.zines else ""
        self.zine, self.reason = request.zine or known_zine, request.reason or self.earlier.reason
        choices = Choices(request.hand_edits, request.remove_missing, request.games)
        self.update = Update(self.manifests, self.earlier, choices)
        if self.update.drafts:
            # The names that are being mended must not be taken for the register's spelling.
            others = (i for i in project.desk.issues if i.ref not in self.update.drafts)
            matched = read_back_issues(*self.source, project.of_only(others), self.naming, progress)
        self.matched = self._compare(matched)
        self.files = self._files()

    def _earlier(self, entries: Sequence[FoundEntry]) -> LoggedHistory:
        name = self.source.file_name
        known_as = "" if name == PASTE else name  # Every paste has that name.
        is_named = any(history.name == known_as for history in self.histories)
        unplaced = []
        if self.histories and not is_named:
            unplaced = [placing.placed(found, IssueRef("", "")) for found in entries]
        return last_import(known_as, unplaced, self.histories) or LoggedHistory(name)

    def _compare(self, matched: Matched) -> Matched:
        """Notes every change in `manifests`, and returns the entries that are added."""
        found, desk = matched.in_file.entries, self.project.desk
        if self.reason:
            supply_reason(found, self.reason)
        entries = [
            placing.placed(each, placing.issue_of(each, self.zine, desk, self.source.name))
            for each in self.progress(found, "Placing each in its issue")
        ]
        new = self.update.compare(matched, entries)
        self.dates = self._dates(found, entries)
        placed = {id(each): entry for each, entry in zip(found, entries, strict=True)}
        by_issue: dict[IssueRef, list[FoundEntry]] = defaultdict(list)
        for each in new:
            by_issue[placed[id(each)].issue].append(each)
        self.added_to = [ref.manifest for ref in by_issue]
        for of_issue in by_issue.values():
            for each in placing.in_their_places(of_issue):
                self.manifests.add(placed[id(each)])
        for game in self.request.games:
            if game not in self.update.games:
                remedy = suggest(game, sorted(self.update.games))
                raise refusal("unknown-game", f"{game} is not a game of this history. {remedy}")
        return Matched(matched.in_file, new)

    def _dates(
        self, found: Sequence[FoundEntry], entries: Sequence[PlacedEntry]
    ) -> dict[IssueRef, IssueDate | None]:
        by_issue: dict[IssueRef, list[FoundEntry]] = defaultdict(list)
        for each, entry in zip(found, entries, strict=True):
            if not each.why_not_new:
                by_issue[entry.issue].append(each)
        dates = {ref: placing.date_of(ref, of_issue) for ref, of_issue in by_issue.items()}
        accepted = {entry.issue for entry in self.earlier.entries}
        for ref, date in dates.items():
            if ref not in accepted:
                placing.require_same_issue(ref, date, self.project.desk)
            self.update.date(ref, date)
        return dates

    def _files(self) -> Files:
        files: Files = self.manifests.files(self.dates)
        if files:
            files = {**placing.new_variants(self.matched.in_file.variants, self.project), **files}
            for ref in self.examples:
                files.setdefault(ref.manifest, None)
                taken_out = Difference("removed", _EXAMPLE, ref.manifest, 1, "", "issue", "")
                self.update.differences.append(taken_out)
        dates = {ref: date for ref, date in self.update.logged_dates.items() if date}
        now = LoggedHistory(
            self.source.file_name, self.zine, self.reason, dates, self.update.logged
        )
        if now != self.earlier and (now.entries or self.earlier.entries):
            others = [history for history in self.histories if history is not self.earlier]
            files[log.FILE] = log.encode_log([*others, now])
        return files


def _examples(desk: Desk) -> list[IssueRef]:
    """Returns the starter's issue if it is untouched. Its made-up games must not join real ones."""
    drafts = (issue.ref for issue in desk.issues if issue.released is None)
    return [ref for ref in drafts if is_example(desk.texts.get(ref.manifest, ""))]


def _check_names(files: Mapping[str, object], desk: Desk, source: str) -> None:
    if len({name.casefold() for name in files}) < len(files):
        message = "Two issues differ only in capitals. Spell them alike."
        raise refusal("bad-name", message, Place(source))
    in_the_way = (p for p in desk.problems if p.code == "sync-copy" and p.file in files)
    require_no_errors(problem._replace(severity="error") for problem in in_the_way)
