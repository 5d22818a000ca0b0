"""Trying one of a desk's templates or style sheets, so that its mistakes show as it is saved."""

from contextlib import suppress

import jinja2

from zinepress.issues.themes.checks import unmatched_braces
from zinepress.model.problems import Place, Problem, Refusal, refusal
from zinepress.project.project import Project
from zinepress.publish.archive.site_contents import SiteContents
from zinepress.publish.archive.site_pages import Frame, SitePage
from zinepress.publish.archive.templates import Templates
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.pdf_jobs import NoPango
from zinepress.publish.typeset.pdf_workers import PdfWorkers
from zinepress.publish.typeset.renderer import Surround
from zinepress.publish.typeset.sandbox import explain
from zinepress.publish.typeset.web import Html


def theme_problems(project: Project, workers: PdfWorkers, file: str) -> list[Problem]:
    """Returns those of a file's mistakes that show only when pages are made with it."""
    maker = PdfMaker(project, workers)
    try:
        maker.warnings += _as_typed(project, file)
        if file.startswith("templates/archive/"):
            _try_archive(project)
        else:
            _try_issue(maker, file)
    except Refusal as refused:
        maker.warnings += refused.problems
    return [problem for problem in dict.fromkeys(maker.warnings) if problem.file == file]


def _as_typed(project: Project, file: str) -> list[Problem]:
    """Finds what it can without a page, for the desk may have no sound issue to set."""
    name = file.removeprefix("templates/")
    text = project.themes.source(name) or ""
    if file.endswith(".css"):
        return list(unmatched_braces(file, text))
    try:
        jinja2.Environment().parse(text if file.endswith(".html") else "")
    except jinja2.TemplateSyntaxError as fault:
        raise refusal("template", explain(fault, name, ()), Place(file, fault.lineno)) from None
    return []


def _try_issue(maker: PdfMaker, file: str) -> None:
    """Sets the newest issue whose style has the file, or else the newest in the file's style."""
    project = maker.project
    issues = [one for one in project.sound_issues[::-1] if not (one.is_imported or one.scan)]
    if not issues:
        return
    styles = {one.style or project.desk.zines[one.ref.zine].style: one for one in issues[::-1]}
    using = [style for style in styles if file in project.themes.own_sources(style)]
    style = using[-1] if using else file.split("/")[1]
    if file in project.themes.own_sources(style):
        edition = project.editions.of(styles.get(style, issues[0]))._replace(style=style)
        maker.check_style(style)
        maker.renderer.web(edition, Surround())
        with suppress(NoPango):
            maker.pdf(edition)


def _try_archive(project: Project) -> None:
    contents = SiteContents(project.desk.settings.site, (), project.view, {})
    frame, page = Frame(contents, Templates(project.themes)), "index.html"
    list(frame.files(SitePage(page, "A page", "", (), draft_notice="A draft")))
    frame.surround(page, "", Html(), Html())
    frame.forward(page, page, "A page")
