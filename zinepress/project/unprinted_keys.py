"""Keys that a desk's theme would pass over, because its template does not extend ours."""

from collections.abc import Iterator

from zinepress.issues.sections.kinds.contents import ContentsList
from zinepress.issues.themes import Themes
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue, Zine
from zinepress.model.problems import Place, Problem, error


def unprinted_key_problems(desk: Desk, themes: Themes) -> Iterator[Problem]:
    for issue in desk.issues:
        if issue.released is not None or issue.scan:
            continue
        zine = desk.zines[issue.ref.zine]
        style = issue.style or zine.style
        for key, place, needed in _needs(issue, zine):
            if not themes.templates_mention(style, needed):
                message = (
                    f"The theme {style} has no place for the {key}. Start its issue.html with "
                    f'{{% extends "builtin/base/issue.html" %}}, or take out {key}.'
                )
                yield error("theme", place, message)


def _needs(issue: Issue, zine: Zine) -> Iterator[tuple[str, Place, str]]:
    """Yields each such key that is given, its place, and the name that a template prints it by."""
    if issue.cover:
        yield "cover", issue.place.at("cover"), "issue.cover"
    if zine.logo:
        yield "logo", zine.place.at("logo"), "issue.logo"
    for section in issue.sections:
        if isinstance(section, ContentsList) and section.contents:
            yield "contents", section.place.at("contents"), "anchored"
