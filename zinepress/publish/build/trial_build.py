"""Building an issue without writing it, so that nothing is released that cannot be built."""

from contextlib import suppress

from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue
from zinepress.model.post import CopyForm
from zinepress.model.problems import Problem, Refusal
from zinepress.project.project import Project
from zinepress.publish.pdfs.copies import Copy
from zinepress.publish.pdfs.fit_checks import require_fit
from zinepress.publish.pdfs.pages_and_price import paper_copy, public_copy, settled_edition
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.pdf_jobs import NoPango
from zinepress.publish.typeset.pdf_workers import PdfWorkers
from zinepress.publish.typeset.renderer import Surround


def setting_problems(
    project: Project, workers: PdfWorkers, issue: Issue, *, waits: bool = True
) -> list[Problem]:
    """Returns the mistakes that show only when an issue is set, as a release would meet them.

    Unless it `waits`, it raises NotYetSet for pages that have still to be set.
    """
    if project.errors_through(issue.ref):
        return []
    maker, form = PdfMaker(project, workers, waits=waits), project.desk.post.form
    try:
        return finish_trial(start_trial(maker, issue, settled_edition(maker, issue), form))
    except NoPango:
        return []
    except Refusal as refused:
        return list(refused.problems)


def start_trial(pdf_maker: PdfMaker, issue: Issue, edition: Edition, form: CopyForm) -> list[Copy]:
    """Sets the web page and the text, and hands the copies to the workers. The mailed is last."""
    forms: list[CopyForm] = ["flat"] if form == "flat" else ["flat", form]
    copies = [
        public_copy(pdf_maker, issue),
        *(paper_copy(pdf_maker, issue, one) for one in forms),
    ]
    pdf_maker.renderer.web(edition, Surround())
    pdf_maker.renderer.text(edition)
    # An editor without Pango can still publish on the web, and `check` has read his files.
    with suppress(NoPango):
        for copy in copies:
            copy.start()
    return copies


def finish_trial(copies: list[Copy]) -> list[Problem]:
    """Waits for the copies, and returns the warnings of the mailed one's `fit`."""
    with suppress(NoPango):
        for copy in copies:
            _ = copy.pieces
        return require_fit(copies[-1])
    return []
