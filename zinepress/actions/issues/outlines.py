"""An issue as a list of its sections and their entries, in plain words."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from zinepress.actions.editing.edited_file import EditedFile
from zinepress.actions.editing.secret_players import SecretPlayers
from zinepress.actions.editing.typed_over import Base, FilePart
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import beside
from zinepress.files.form_values import item_lines, node_at
from zinepress.files.nodes import Collection, Node, plain
from zinepress.issues.sections.form_fields import first_key
from zinepress.issues.sections.manifest import ENTRY_NOUNS
from zinepress.issues.sections.manifest import OFFERS as OFFERS
from zinepress.issues.sections.summaries import (
    entry_name,
    entry_summary,
    prose_summary,
    section_summary,
)
from zinepress.model.fields import keys_in
from zinepress.model.issues import Issue, natural_key
from zinepress.model.problems import SECRET_PLAYER, Place, Problem, Refusal
from zinepress.model.sections import IssueRef


class ListedIssue(NamedTuple):
    issue: Issue
    problems: list[Problem]


class ListedZine(NamedTuple):
    name: str
    title: str
    issues: list[ListedIssue]


def list_issues(workspace: Workspace) -> list[ListedZine]:
    """Returns the zines, that of the latest issue first, with each issue's own problems."""
    project = workspace.read()
    by_file: dict[str, list[Problem]] = {}
    for problem in project.problems_and_leaks:
        by_file.setdefault(problem.file, []).append(problem)
    runs: dict[str, list[ListedIssue]] = {}
    for issue in reversed(project.desk.issues):
        problems = [problem for file in issue.sources for problem in by_file.get(file, ())]
        runs.setdefault(issue.ref.zine, []).append(ListedIssue(issue, problems))
    for run in runs.values():
        run.sort(key=lambda listed: natural_key(listed.issue.ref.number), reverse=True)
    zines = project.desk.zines
    return [ListedZine(name, zines[name].title, runs.get(name, [])) for name in {**runs, **zines}]


class OutlineEntry(NamedTuple):
    name: str
    summary: str
    problems: list[Problem]


class OutlineSection:
    def __init__(self, edited: EditedFile, node: Node, lines: range, found: list[Problem]) -> None:
        file, project, keys = edited.file, edited.project, keys_in(plain(node))
        self.kind = kind = first_key(keys)
        self.kind_name, self.title = OFFERS[kind].name, str(keys.get("title", ""))
        self.entry_noun = ENTRY_NOUNS.get(kind, "")
        """Empty unless it is a list of entries, each with a form of its own."""
        self.entries = []
        for item, at in item_lines(node_at(node, (kind,))) if self.entry_noun else ():
            entry = keys_in(plain(item))
            if SecretPlayers(project).games_at(Place(file, at.start)):
                entry = {key: value for key, value in entry.items() if key != "note"}
            summary = entry_summary(entry, project.replayed.catalogue)
            self.entries.append(OutlineEntry(entry_name(entry), summary, _within(found, file, at)))
        in_entries = {problem for entry in self.entries for problem in entry.problems}
        own = [problem for problem in _within(found, file, lines) if problem not in in_entries]
        has_summary = not self.entry_noun and all(p.code != SECRET_PLAYER for p in own)
        summary_of = prose_summary if kind == "text" else section_summary
        self.summary = summary_of(keys.get(kind, "")) if has_summary else ""
        named = beside(file, str(keys["file"])) if kind == "file" else ""
        self.prose_file = named if named in project.desk.files else ""
        self.problems = own + [problem for problem in found if problem.file == self.prose_file]


class Outline(EditedFile):
    def __init__(self, workspace: Workspace, ref: IssueRef) -> None:
        super().__init__(workspace, ref.manifest)
        project = self.project
        self.issue, self.title = project.desk.issue(ref), project.desk.issue_title(ref)
        self.seen = Base.of(workspace, FilePart(ref.manifest), self.data)
        own = [p for p in project.problems_and_leaks if p.file in self.issue.sources]
        self.sections: list[OutlineSection] | None = None
        """None if the manifest can only be mended as text."""
        with suppress(Refusal):
            self.sections = self._sections(own)
        placed: set[Problem] = set()
        for section in self.sections or ():
            placed.update(section.problems, *(entry.problems for entry in section.entries))
        self.problems = [problem for problem in own if problem not in placed]
        self.blockers = [p for p in project.errors_through(ref) if p.file not in self.issue.sources]
        """Errors elsewhere in the desk that keep it from being set."""

    def _sections(self, problems: list[Problem]) -> list[OutlineSection] | None:
        listed = node_at(self.root, ("sections",))
        is_mapping = isinstance(self.root, Collection) and self.root.is_mapping
        is_list = isinstance(listed, Collection) and not listed.is_mapping
        if (not is_mapping and plain(self.root)) or (listed and not is_list and plain(listed)):
            return None
        return [OutlineSection(self, node, lines, problems) for node, lines in item_lines(listed)]


def _within(problems: Iterable[Problem], file: str, lines: range) -> list[Problem]:
    return [problem for problem in problems if problem.file == file and problem.line in lines]
