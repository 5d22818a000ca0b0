"""Whether a mailed copy keeps to its `fit`, and what a small fit would save."""

from collections.abc import Iterator

from zinepress.issues.edition.blocks import Edition
from zinepress.issues.edition.words import counted
from zinepress.model.phrases import Phrase, do
from zinepress.model.post import HOME, Post
from zinepress.model.problems import Problem, Refusal
from zinepress.model.terms import Terms
from zinepress.publish.pdfs.copies import Copy
from zinepress.publish.pdfs.fitting import most_pages, too_long
from zinepress.publish.pdfs.postage import pages_to_a_sheet, sheets_for
from zinepress.publish.typeset.page_sizes import TIGHTEST

_MOST_GAINED = 1.3
"""No tightening puts more than this on a page, so a longer issue is not worth setting again."""


def fit_problems(copy: Copy) -> Iterator[Problem]:
    """Yields a problem if the copy has more pages than its `fit`. Once released, it only warns."""
    edition, issue = copy.edition, copy.issue
    if edition is None or not edition.fit:
        return
    pages = copy.pdf_maker.page_count(edition, copy.pdf_maker.page_for(copy.form))
    if pages <= most_pages(edition.fit, copy.form):
        return
    problem = too_long(copy.pdf_maker, edition, copy.form, issue.place.at("fit"))
    if issue.released is None:
        yield problem
    else:
        message = Phrase("{} no longer fits {}, so it has more.").format(
            issue.ref, counted(edition.fit, "page")
        )
        yield problem._replace(severity="warning", message=message)


def require_fit(copy: Copy) -> list[Problem]:
    problems = list(fit_problems(copy))
    if any(problem.is_error for problem in problems):
        raise Refusal(*problems)
    return problems


def _tightest(copy: Copy) -> Edition | None:
    """Returns a draft at its tightest, if that might save a sheet."""
    edition, form = copy.edition, copy.form
    if edition is None or edition.fit or copy.issue.released is not None:
        return None
    pages = copy.pieces[0].pages
    fewer = sheets_for(pages, form) - 1
    if not fewer or pages - 1 > most_pages(fewer * pages_to_a_sheet(form), form) * _MOST_GAINED:
        return None
    return edition._replace(tightness=TIGHTEST)


def start_fit_hint(copy: Copy) -> None:
    edition, pdf_maker = _tightest(copy), copy.pdf_maker
    if edition:
        pdf_maker.start(pdf_maker.job(edition, pdf_maker.page_for(copy.form)))


def fit_hint(copy: Copy, post: Post) -> str:
    edition, form = _tightest(copy), copy.form
    if edition is None:
        return ""
    parcel, per_sheet = copy.parcel(post), pages_to_a_sheet(form)
    sheets = sheets_for(parcel.pages, form)
    pages = copy.pdf_maker.page_count(edition, copy.pdf_maker.page_for(form))
    fewer = sheets_for(pages, form)
    if fewer >= sheets:
        return ""
    hint = Phrase(
        "If you {} for the issue, slightly tighter type would make a copy {}, not {}"
    ).format(
        do("set", "fit", fewer * per_sheet),
        counted(parcel.sheets - sheets + fewer, "sheet"),
        parcel.sheets,
    )
    now, then = parcel.step(HOME), parcel._replace(pages=pages).step(HOME)
    if now and then and then.stamp < now.stamp:
        terms = copy.desk.zines[edition.zine].terms or Terms()
        hint += f", and its stamp at home {terms.money(then.stamp)}, not {terms.money(now.stamp)}"
    return hint + "."
