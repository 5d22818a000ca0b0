"""An issue as a list of its sections and their entries, in plain words."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from zinepress.actions.editing.edited_file import EditedFile
from zinepress.actions.editing.secret_players import SecretPlayers
from zinepress.actions.editing.typed_over import Base, FilePart
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import beside
from zinepress.files.form_values import item_lines, node_at
from zinepress.files.nodes import Collection, Node, plain
from zinepress.issues.sections.form_fields import first_key
from zinepress.issues.sections.manifest import ENTRY_NOUNS, OFFERS
from zinepress.issues.sections.section import Offer
from zinepress.issues.sections.summaries import entry_name, entry_summary, section_summary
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


def section_offers() -> Mapping[str, Offer]:
    return OFFERS


class OutlineEntry(NamedTuple):
    name: str
    summary: str
    problems: list[Problem]


class OutlineSection(NamedTuple):
    kind: str
    kind_name: str
    title: str
    summary: str
    prose_file: str
    """The desk's path of the file that it prints, if it prints one."""
    entry_noun: str
    """Empty unless it is a list of entries, each with a form of its own."""
    entries: list[OutlineEntry]
    problems: list[Problem]


class Outline(NamedTuple):
    issue: Issue
    title: str
    version: str
    seen: Base
    sections: list[OutlineSection] | None
    """None if the manifest can only be mended as text."""
    problems: list[Problem]
    """Those of the issue that are in no section."""
    blockers: list[Problem]
    """Errors elsewhere in the desk that keep it from being set."""
    why_read_only: str


def outline(workspace: Workspace, ref: IssueRef) -> Outline:
    edited = EditedFile(workspace, ref.manifest)
    project = edited.project
    issue = project.desk.issue(ref)
    own = [problem for problem in project.problems_and_leaks if problem.file in issue.sources]
    try:
        sections = _sections(edited, own)
    except Refusal:
        sections = None
    placed: set[Problem] = set()
    for section in sections or ():
        placed.update(section.problems, *(entry.problems for entry in section.entries))
    return Outline(
        issue,
        project.desk.issue_title(ref),
        edited.version,
        Base.of(workspace, FilePart(ref.manifest), edited.data),
        sections,
        [problem for problem in own if problem not in placed],
        [problem for problem in project.errors_through(ref) if problem.file not in issue.sources],
        edited.why_read_only,
    )


def _sections(edited: EditedFile, problems: list[Problem]) -> list[OutlineSection] | None:
    root = edited.root
    listed = node_at(root, ("sections",))
    is_mapping = isinstance(root, Collection) and root.is_mapping
    is_list = isinstance(listed, Collection) and not listed.is_mapping
    if (not is_mapping and plain(root)) or (listed and not is_list and plain(listed)):
        return None
    return [_section(edited, node, lines, problems) for node, lines in item_lines(listed)]


def _section(edited: EditedFile, node: Node, lines: range, found: list[Problem]) -> OutlineSection:
    keys = keys_in(plain(node))
    kind = first_key(keys)
    own = _within(found, edited.file, lines)
    entries = []
    if kind in ENTRY_NOUNS:
        catalogue, secrets = edited.project.replayed.catalogue, SecretPlayers(edited.project)
        for item, entry_lines in item_lines(node_at(node, (kind,))):
            entry, problems = keys_in(plain(item)), _within(own, edited.file, entry_lines)
            if secrets.games_at(Place(edited.file, entry_lines.start)):
                entry = {key: value for key, value in entry.items() if key != "note"}
            entries.append(
                OutlineEntry(entry_name(entry), entry_summary(entry, catalogue), problems)
            )
    named = beside(edited.file, str(keys["file"])) if kind == "file" else ""
    prose_file = named if named in edited.project.desk.files else ""
    in_entries = {problem for entry in entries for problem in entry.problems}
    own = [problem for problem in own if problem not in in_entries]
    has_summary = kind not in ENTRY_NOUNS and all(p.code != SECRET_PLAYER for p in own)
    return OutlineSection(
        kind,
        OFFERS[kind].name,
        str(keys.get("title", "")),
        section_summary(keys.get(kind, "")) if has_summary else "",
        prose_file,
        ENTRY_NOUNS.get(kind, ""),
        entries,
        own + [problem for problem in found if problem.file == prose_file],
    )


def _within(problems: Iterable[Problem], file: str, lines: range) -> list[Problem]:
    return [problem for problem in problems if problem.file == file and problem.line in lines]
