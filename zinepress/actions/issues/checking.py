"""Finding every mistake in a desk."""

from typing import NamedTuple

from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.change_tracking import notice_outside_edits
from zinepress.desk.spares import keep_spare_editions
from zinepress.model.problems import WARNINGS, Problem, suggest
from zinepress.office.post.preconditions import lost_records
from zinepress.office.post.sync_copy_checks import copies_in_private, copies_of_sent_logs
from zinepress.project.project import Project


class CheckResult(NamedTuple):
    """The desk's mistakes, and then those of private/, which block no build."""

    problems: list[Problem]

    @property
    def has_errors(self) -> bool:
        """Whether any problem is an error."""
        return any(problem.is_error for problem in self.problems)

    @property
    def has_warnings(self) -> bool:
        """Whether any problem is a warning."""
        return not all(problem.is_error for problem in self.problems)

    def with_only(self, code: str) -> list[Problem]:
        """Returns the warnings that have this code, and every error."""
        if code not in WARNINGS:
            raise BadRequest(f"No warning has the code {code}. {suggest(code, WARNINGS)}")
        return [problem for problem in self.problems if problem.is_error or problem.code == code]


def check(workspace: Workspace) -> CheckResult:
    """Returns every mistake in the desk."""
    return CheckResult(problems_of(workspace.read()))


def problems_of(project: Project) -> list[Problem]:
    """Returns a project's problems, and then those of private/."""
    root = project.folder.root
    notice_outside_edits(root)
    keep_spare_editions(root, only_the_first=True)
    private = (*copies_in_private(root), *copies_of_sent_logs(root, project.desk))
    return [*project.problems_and_leaks, *private, *lost_records(project)]
