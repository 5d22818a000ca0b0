"""Checks that what a desk names is there: lists, reprints, issues, and its theme's slots."""

from collections.abc import Iterator

from zinepress.desk.bank_files import missing_files
from zinepress.desk.folder import beside
from zinepress.issues.sections.kinds.contents import ContentsList
from zinepress.issues.sections.kinds.ratings import missing_list
from zinepress.issues.sections.section import sections_of
from zinepress.issues.themes import Themes
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue, Zine
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, Problem, error, suggest, warning
from zinepress.model.sections import zine_file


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


def reference_problems(desk: Desk) -> Iterator[Problem]:
    yield from missing_files(desk.registry, desk.files)
    for reprint in desk.reprints.values():
        if reprint.like:
            place = reprint.place.at("like")
            yield from missing_list(desk, "ratings", reprint.like, desk.lists, place)
    for name, zine in desk.zines.items():
        yield from _posted_enclosure_problems(desk, name, zine)
        for file in stray_pdfs(desk, name):
            message = Phrase(
                "No issue uses {}, so it is not on the archive. If it is a back issue, {}"
            ).format(file, do("import-scans", "--zine", name))
            yield warning("stray-pdf", Place(zine_file(name)), message, file)
    for issue in desk.issues:
        if issue.released is None:
            if issue.scan:
                yield from _scan_problems(issue)
            if issue.enclose:
                yield from enclosure_problems(desk, issue)
            for section in sections_of(issue):
                yield from section.problems(desk, issue)


def stray_pdfs(desk: Desk, zine: str) -> list[str]:
    pdfs = {file for file in desk.files if file.lower().endswith(".pdf")}
    pdfs = {file for file in pdfs if file.rpartition("/")[0] == f"issues/{zine}"}
    pdfs -= {beside(zine_file(zine), desk.zines[zine].logo), *desk.copies}
    for issue in desk.issues if pdfs else ():
        named = (beside(issue.ref.manifest, name) for name in (*issue.enclose, issue.cover))
        pdfs.difference_update(issue.sources, named, [issue.scan])
    # A file with a mistake in it may mean to use one.
    at_fault = {problem.file for problem in desk.problems if problem.is_error}
    faulty = "".join(desk.texts.get(file, "") for file in at_fault)
    return sorted(file for file in pdfs if file.rpartition("/")[2] not in faulty)


def _posted_enclosure_problems(desk: Desk, name: str, zine: Zine) -> Iterator[Problem]:
    enclosed = (one for issue in desk.issues if issue.ref.zine == name for one in issue.enclose)
    pdfs = [one for one in enclosed if one.lower().endswith(".pdf")]
    for typed in (one for one in zine.posted_enclosures if one not in pdfs):
        message = f"No issue of this zine encloses a PDF called {typed}, so it is not posted."
        place = zine.place.at("posted_enclosures")
        yield warning("not-enclosed", place, f"{message} {suggest(typed, pdfs)}")


def _scan_problems(issue: Issue) -> Iterator[Problem]:
    for key, value in {"cover": issue.cover, "fit": issue.fit}.items():
        if value:
            message = (
                f"A scan is printed as it is, so {key} can do nothing. Take out {key} or scan."
            )
            yield error("bad-value", issue.place.at(key), message)


def enclosure_problems(desk: Desk, issue: Issue) -> Iterator[Problem]:
    place = issue.place.at("enclose")
    others = [str(other.ref) for other in desk.issues if other.ref != issue.ref]
    for n, name in enumerate(issue.enclose):
        file = beside(issue.ref.manifest, name)
        if name in issue.enclose[:n]:
            yield error("bad-value", place, f"{name} is enclosed twice. Name it once.")
        elif not name.lower().endswith(".pdf"):
            if name not in others:
                remedy = suggest(name, others, taken=issue.enclose)
                message = f"{name} is neither another issue nor a PDF. {remedy}"
                yield error("unknown-issue", place, message)
        elif file not in desk.files:
            message = f"There is no file {file} to enclose. Put it there, or mend its name."
            yield error("missing-file", place, message)
