"""Which draft the news of a game is recorded in."""

from datetime import timedelta
from typing import NamedTuple

from zinepress.actions.issues.drafts import draft
from zinepress.model.desk import Desk
from zinepress.model.entries import Entry, Start
from zinepress.model.issues import Issue
from zinepress.model.phrases import AsTyped, Phrase, do
from zinepress.model.problems import refusal
from zinepress.model.sections import UNPLACED, IssueRef

_LATELY = timedelta(days=366)


class DraftChoices(NamedTuple):
    titles: dict[IssueRef, str]
    """The latest first."""
    usual: IssueRef | None
    """The coming issue of the zine that has lately printed such entries, if there is just one."""
    zines_without: dict[str, str]
    """The title of each such zine whose next issue has yet to be started."""


def draft_choices(desk: Desk, kind: type[Entry], earliest: IssueRef | None = None) -> DraftChoices:
    """Returns the drafts for an entry of a kind, but for a history's and any before `earliest`."""
    first = next((n for n, issue in enumerate(desk.issues) if issue.ref == earliest), 0)
    latest = {issue.ref.zine: issue.ref for issue in desk.issues}
    drafts = [i.ref for i in desk.issues[first:] if i.released is None and not i.is_imported]
    coming = [ref for ref in drafts if ref == latest[ref.zine]]
    usual = _zines_that_print(desk, kind)
    if earliest and earliest.zine in usual:
        usual = {earliest.zine}
    likely = [ref for ref in coming if ref.zine in usual]
    return DraftChoices(
        titles={ref: desk.issue_title(ref) for ref in reversed(drafts)},
        usual=likely[0] if len(likely) == 1 and len(usual) == 1 else None,
        zines_without={
            name: zine.title
            for name, zine in desk.zines.items()
            if name in usual and latest.get(name) not in coming
        },
    )


def coming_issue(desk: Desk, zine: str | None, number: str | None) -> Issue:
    """Returns the draft named, or else the latest issue of the zine that prints the starts."""
    if zine and number:
        return draft(desk, IssueRef(zine, number))
    zine = zine or _zine_of_starts(desk)
    desk.zine(zine)
    run = [issue for issue in desk.issues if issue.ref.zine == zine]
    if not run:
        message = Phrase("{} has no issue yet. To start one, {}").format(zine, do("new", zine))
        raise refusal("unknown-issue", message)
    return draft(desk, run[-1].ref)


def _zine_of_starts(desk: Desk) -> str:
    zines = _zines_that_print(desk, Start)
    if len(zines) != 1:
        how = AsTyped(f"with --in {' or --in '.join(sorted(zines)) or 'ZINE'}", "and which issue")
        message = Phrase("Say which zine is to print this start, {}.").format(how)
        raise refusal("unknown-zine", message)
    return zines.pop()


def _zines_that_print(desk: Desk, kind: type[Entry]) -> set[str]:
    """Returns the zines with such an entry in the year up to the latest one, or else them all.

    Every new draft has empty sections, so only the games in one count. A zine that has nothing
    but imported issues is the last custodian's, and prints no more.
    """
    own = {issue.ref.zine for issue in desk.issues if not issue.is_imported}
    past = {issue.ref.zine for issue in desk.issues} - own if own else set()
    past.add(UNPLACED)
    dated = [
        (issue.date.as_date(), issue.ref.zine)
        for issue in desk.issues
        if issue.ref.zine not in past and any(type(entry) is kind for entry in issue.entries())
    ]
    if not dated:
        return set(desk.zines) - past
    latest = max(day for day, _ in dated)
    return {zine for day, zine in dated if latest - day <= _LATELY}
