"""What the accounts and the sent logs have lost."""

from collections.abc import Iterator
from contextlib import suppress

from zinepress.model.problems import Problem, Refusal
from zinepress.model.sections import IssueRef
from zinepress.office.accounts.accounts_file import damage_to_accounts
from zinepress.office.post.email_log import SentLog, damage_to_logs
from zinepress.project.project import Project


def lost_records(project: Project) -> list[Problem]:
    refs = (issue.ref for issue in project.desk.issues)
    return [*accounts_damage(project), *damage_to_logs(project.folder.root, refs)]


def accounts_damage(project: Project) -> list[Problem]:
    """Returns what the accounts have lost, going by their spare or else by the sent logs."""
    return damage_to_accounts(project.folder.root, _sent_before_spares(project))


def _sent_before_spares(project: Project) -> Iterator[tuple[IssueRef, str]]:
    root, desk = project.folder.root, project.desk
    logs = {path.stem for path in root.glob("private/sent/*.txt")}
    for ref in (issue.ref for issue in desk.issues if issue.ref.stem in logs):
        terms = desk.zines[ref.zine].terms
        if terms and not terms.is_free:
            with suppress(Refusal):
                older = [line for line in SentLog(root, ref).lines if not line.account]
                yield from ((ref, line.time.partition("T")[0]) for line in older[:1])
