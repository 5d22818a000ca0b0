"""Where the editor is in his month: the issue in hand, and the next thing to do."""

from collections import Counter
from datetime import timedelta

from zinepress.actions.games.numbers import unnumbered
from zinepress.actions.issues.checking import problems_of
from zinepress.actions.press.checklist import Checklist
from zinepress.actions.problems import fold_warnings
from zinepress.actions.workspace import Workspace
from zinepress.issues.sections.kinds.text import UNWRITTEN
from zinepress.issues.sections.section import sections_of
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.project.project import Project
from zinepress.publish.build.trial_build import setting_problems
from zinepress.publish.pdfs.pdf_maker import NotYetSet

_LATELY = timedelta(days=366)


class Overview:
    def __init__(self, workspace: Workspace, *, waits: bool = True) -> None:
        project = workspace.read()
        latest = _latest_issues(project.desk)
        self.desk, self.others = project.desk, latest[1:]
        self.issue = issue = latest[0] if latest else None
        self.is_checked = True
        """Whether the pages have been set, which may show more problems."""
        when_set = []
        for one in latest:
            try:
                if one is issue or one.released is None:
                    when_set += setting_problems(project, workspace.workers, one, waits=waits)
            except NotYetSet:
                self.is_checked = False
        own_files = issue.sources if issue else {}
        self.problems = list(dict.fromkeys([*problems_of(project), *when_set]))
        self.problems.sort(key=lambda p: (not p.is_error, p.file not in own_files))
        self.folded = fold_warnings(self.problems)
        sections = sections_of(issue) if issue else ()
        self.entry_counts = Counter(one.entries_field for one in sections for _ in one.entries())
        has_errors = any(problem.is_error for problem in (*project.problems, *when_set))
        self.step = "mend" if has_errors else _next_step(workspace, project, issue)
        """Or add-zine, start-issue, give-numbers, write, or a checklist's step."""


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
        return Checklist(workspace, issue.ref, sets_pages=False).next_step or "start-issue"
    if unnumbered(issue):
        return "give-numbers"
    if UNWRITTEN in project.desk.texts[issue.ref.manifest] or not (issue.sections or issue.scan):
        return "write"
    return "release"
