"""Finding every mistake in a desk."""

from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.change_tracking import notice_outside_edits
from zinepress.desk.private import encoding_warnings
from zinepress.desk.spares import keep_spare_editions
from zinepress.model.problems import WARNINGS, Problem, suggest
from zinepress.office.post.lost_records import lost_records
from zinepress.office.post.private_sync_copies import copies_in_private, copies_of_sent_logs
from zinepress.project.project import Project


def check(workspace: Workspace) -> list[Problem]:
    return problems_of(workspace.read())


def of_code(problems: list[Problem], code: str) -> list[Problem]:
    if code not in WARNINGS:
        raise BadRequest(f"No warning has the code {code}. {suggest(code, WARNINGS)}")
    return [problem for problem in problems if problem.is_error or problem.code == code]


def problems_of(project: Project) -> list[Problem]:
    """Returns a project's problems, and then those of private/, which block no build."""
    root = project.folder.root
    notice_outside_edits(root)
    keep_spare_editions(root, only_the_first=True)
    private = (*copies_in_private(root), *copies_of_sent_logs(root, project.desk))
    return [*project.problems_and_leaks, *private, *encoding_warnings(root), *lost_records(project)]
