"""The drafts that released figures rest on, which a site of released issues would leave out."""

from collections.abc import Iterable, Sequence

from zinepress.issues.sections.kinds.ratings import list_sources
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import NOWHERE, Problem, warning
from zinepress.model.sections import IssueRef
from zinepress.project.project import Project


def drafts_before(project: Project, ref: IssueRef) -> list[Issue]:
    return [issue for issue in _issues_before(project, ref) if issue.released is None]


def release_warnings(project: Project, issue: Issue) -> list[Problem]:
    drafts = drafts_before(project, issue.ref)
    if not drafts:
        return []
    opening = Phrase.of(issue.ref, " rests on")
    return _warnings(opening, drafts, project.editions.rests_on(issue.ref), issue.ref)


def site_warnings(project: Project) -> list[Problem]:
    released = [issue for issue in project.desk.issues if issue.released is not None]
    drafts = drafts_before(project, released[-1].ref) if released else []
    if not drafts:
        return []
    last = released[-1].ref
    sources = {ref for issue in released for ref in project.editions.rests_on(issue.ref)}
    for computed_list in project.computed_lists.values():
        sources.update(list_sources(computed_list, last))
    return _warnings(
        Phrase("The lists and games through {} rest on").format(last), drafts, sources, last
    )


def _warnings(
    opening: str, drafts: Sequence[Issue], sources: Iterable[IssueRef], last: IssueRef
) -> list[Problem]:
    wanted = set(sources)
    named = [draft.ref for draft in drafts if draft.ref in wanted]
    if not named:
        return []
    message = Phrase(
        "{} the {} {}. A site of released issues alone will not agree with the paper. To release "
        "every issue up to {}, {}"
    ).format(
        opening,
        ("draft" if len(named) == 1 else "drafts"),
        _listed(named),
        last,
        do("release", *last, "--with-earlier"),
    )
    others = [draft.ref for draft in drafts if draft.ref not in wanted]
    if others:
        message += Phrase("\nThat would release {} too.").format(_listed(others))
    return [warning("rests-on-drafts", NOWHERE, message)]


def _listed(refs: Sequence[IssueRef]) -> str:
    *others, last = refs
    pieces = [piece for ref in others for piece in (", ", ref)]
    return Phrase.of(*pieces[1:], " and " if others else "", last)


def _issues_before(project: Project, ref: IssueRef) -> tuple[Issue, ...]:
    issues = project.desk.issues
    return issues[: [issue.ref for issue in issues].index(ref)]
