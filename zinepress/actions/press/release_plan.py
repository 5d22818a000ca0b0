"""What releasing or reopening an issue would do."""

from typing import NamedTuple

from zinepress.actions.press.checklist import Checklist, checklist
from zinepress.actions.workspace import Workspace
from zinepress.model.sections import IssueRef
from zinepress.project.earlier_drafts import drafts_before
from zinepress.publish.build.digests import desk_digest


class ReleasePlan(NamedTuple):
    checklist: Checklist
    rests_on: dict[IssueRef, str]
    """The drafts whose games are in its lists and charts."""
    other_drafts: dict[IssueRef, str]
    version: str

    @property
    def earlier_drafts(self) -> dict[IssueRef, str]:
        """All the drafts that come before it."""
        return self.rests_on | self.other_drafts


def plan_release(workspace: Workspace, ref: IssueRef) -> ReleasePlan:
    version = desk_digest(workspace.folder)  # First, so that a save meanwhile is not confirmed.
    steps, project = checklist(workspace, ref), workspace.read()
    drafts = [] if steps.has_errors else drafts_before(project, ref)
    sources = set(project.editions.rests_on(ref)) if drafts else set()
    plan = ReleasePlan(steps, {}, {}, version)
    for draft in drafts:
        titles = plan.rests_on if draft.ref in sources else plan.other_drafts
        titles[draft.ref] = project.desk.issue_title(draft.ref)
    return plan
