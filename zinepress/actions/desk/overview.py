"""Where the editor is in his month: the issue in hand, and the next thing to do."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from zinepress.actions.issues.checking import problems_of
from zinepress.actions.press.checklist import checklist
from zinepress.actions.problems import Folded, fold_warnings
from zinepress.actions.workspace import Workspace
from zinepress.issues.sections.kinds.text import UNWRITTEN
from zinepress.issues.sections.section import sections_of
from zinepress.model.desk import Desk
from zinepress.model.entries import Start
from zinepress.model.issues import Issue
from zinepress.model.problems import Problem
from zinepress.project.project import Project
from zinepress.publish.build.trial_build import setting_problems
from zinepress.publish.pdfs.pdf_maker import NotYetSet

_LATELY = timedelta(days=366)


class Overview(NamedTuple):
    desk: Desk
    issue: Issue | None
    """The issue in hand."""
    others: list[Issue]
    """The latest issue of each other zine that is still appearing."""
    step: str
    """What is next: add-zine, start-issue, mend, give-numbers, write, or a checklist's step."""
    entry_counts: Counter[str]
    """How many starts, finishes, changes and corrections the issue in hand has."""
    problems: list[Problem]
    """The whole desk's. Errors come first, and of each severity the issue's own."""
    is_checked: bool
    """Whether the pages have been set, which may show more problems."""

    @property
    def folded(self) -> Folded:
        return fold_warnings(self.problems)


def overview(workspace: Workspace, *, waits: bool = True) -> Overview:
    project = workspace.read()
    latest = _latest_issues(project.desk)
    issue = latest[0] if latest else None
    own_files = issue.sources if issue else {}
    when_set, is_checked = [], True
    for one in latest:
        try:
            if one is issue or one.released is None:
                when_set += setting_problems(project, workspace.workers, one, waits=waits)
        except NotYetSet:
            is_checked = False
    problems = list(dict.fromkeys([*problems_of(project), *when_set]))
    problems.sort(key=lambda p: (not p.is_error, p.file not in own_files))
    counts: Counter[str] = Counter()
    for section in sections_of(issue) if issue else ():
        if section.entries():
            counts[section.entries_field] += len(section.entries())
    has_errors = any(problem.is_error for problem in (*project.problems, *when_set))
    step = "mend" if has_errors else _next_step(workspace, project, issue)
    return Overview(project.desk, issue, latest[1:], step, counts, problems, is_checked)


def _latest_issues(desk: Desk) -> list[Issue]:
    """Returns the last issue of each zine that has appeared lately: drafts first, newest first."""
    latest: dict[str, Issue] = {}
    for issue in reversed(desk.issues):
        if not issue.is_imported:
            latest.setdefault(issue.ref.zine, issue)
    days = {zine: issue.date.as_date() for zine, issue in latest.items()}
    recent = [latest[zine] for zine, day in days.items() if max(days.values()) - day <= _LATELY]
    return sorted(recent, key=lambda issue: issue.released is not None)


def _next_step(workspace: Workspace, project: Project, issue: Issue | None) -> str:
    if issue is None:
        return "start-issue" if project.desk.zines else "add-zine"
    if issue.released is not None:
        return checklist(workspace, issue.ref, sets_pages=False).next_step or "start-issue"
    if any(isinstance(entry, Start) and entry.number is None for entry in issue.entries()):
        return "give-numbers"
    if UNWRITTEN in project.desk.texts[issue.ref.manifest] or not (issue.sections or issue.scan):
        return "write"
    return "release"
