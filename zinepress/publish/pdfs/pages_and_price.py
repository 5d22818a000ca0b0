"""Settling what an edition cannot know until it is laid out: its tightness, pages and price."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal

from zinepress.issues.edition.blocks import Edition, Prices
from zinepress.issues.edition.words import counted
from zinepress.issues.sections.kinds.subscription_terms import SubscriptionTerms
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase
from zinepress.model.post import CopyForm
from zinepress.model.problems import Place, warning
from zinepress.model.terms import Terms
from zinepress.publish.pdfs.copies import Copy
from zinepress.publish.pdfs.fitting import fitted, most_pages, on_stated_pages
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.pdfs.postage import Parcel, Tariff
from zinepress.publish.typeset.pdf_jobs import NoPango

_LIKELY_PAGES = 2


def settled_edition(pdf_maker: PdfMaker, issue: Issue) -> Edition:
    """Returns an issue's edition at full size, with its last line true of its PDF."""
    edition = pdf_maker.project.editions.of(issue)
    pdf_maker.check_style(edition.style)
    is_mailed_flat = pdf_maker.project.desk.post.form == "flat"
    if issue.released is None and edition.counts_itself:
        return _laid_out(pdf_maker, edition, "flat", is_fitted=is_mailed_flat, sets_price=True)
    with suppress(NoPango):
        if _states_pages(edition) and not issue.scan:
            return _true_to_its_count(pdf_maker, edition)
        if edition.fit and is_mailed_flat:
            return fitted(pdf_maker, edition, pdf_maker.page, edition.fit)
    return edition


def edition_to_release(pdf_maker: PdfMaker, issue: Issue) -> Edition:
    """Returns the edition to store, with the prices and the count that it is charged by."""
    edition = settled_edition(pdf_maker, issue)
    terms = pdf_maker.project.desk.zines[issue.ref.zine].terms or Terms()
    if any(part.kind == SubscriptionTerms.kind and part.blocks for part in edition.parts):
        prices = Prices(terms.per_page, terms.price, terms.email_price, terms.abroad)
        edition = edition._replace(prices=prices)
    if terms.per_page is not None and not edition.pages and not issue.scan:
        with suppress(NoPango):
            return edition._replace(pages=pdf_maker.page_count(edition, pdf_maker.page))
    return edition


def public_edition(pdf_maker: PdfMaker, issue: Issue) -> Edition:
    """Returns the edition for a PDF that lacks the paper address, and so may come out shorter."""
    edition = settled_edition(pdf_maker, issue)
    return recounted(pdf_maker, edition.public(), edition)


def recounted(pdf_maker: PdfMaker, shortened: Edition, settled: Edition) -> Edition:
    """Returns what is left of a settled edition, with its last line true of its own pages."""
    if shortened == settled or not _states_pages(shortened):
        return shortened
    with suppress(NoPango):
        if shortened.parts == settled.parts:
            return _true_to_its_count(pdf_maker, shortened)
        # It has lost a reprint, so the old count could be kept only by padding.
        return _laid_out(pdf_maker, shortened, "flat", is_fitted=False, sets_price=False)
    return shortened


def paper_copy(pdf_maker: PdfMaker, issue: Issue, form: CopyForm) -> Copy:
    return Copy(pdf_maker, issue, form, _paper_edition)


def public_copy(pdf_maker: PdfMaker, issue: Issue) -> Copy:
    """Returns the copy for e-mail: at full size, and without the address that is for paper only."""
    return Copy(pdf_maker, issue, "flat", lambda maker, one, _: public_edition(maker, one))


def start_likely_booklet(pdf_maker: PdfMaker, issue: Issue, form: CopyForm) -> None:
    """Has the workers begin on a weighed draft's booklet, while its price is being confirmed."""
    edition = pdf_maker.project.editions.of(issue)
    if form == "flat" or not edition.counts_itself or not _is_weighed_first(pdf_maker, edition):
        return
    priced = _priced(pdf_maker, edition, _likely_pages(pdf_maker, edition, "flat", sets_price=True))
    booklet = priced._replace(pages=_likely_pages(pdf_maker, edition, form, sets_price=False))
    pdf_maker.start(pdf_maker.job(booklet, pdf_maker.page_for(form)))


def _states_pages(edition: Edition) -> bool:
    return "{pages}" in edition.last_line


def _paper_edition(pdf_maker: PdfMaker, issue: Issue, form: CopyForm) -> Edition:
    """A booklet's last line counts the booklet's own pages, at the issue's one price."""
    edition = settled_edition(pdf_maker, issue)
    if form == "flat" and (
        not edition.fit or pdf_maker.page_count(edition, pdf_maker.page) <= edition.fit
    ):
        return edition
    return _laid_out(pdf_maker, edition, form, is_fitted=True, sets_price=False)


def _unpriced_edition(pdf_maker: PdfMaker, issue: Issue, form: CopyForm) -> Edition:
    """To weigh before the price is known: its last line is merely of the right length."""
    edition = pdf_maker.project.editions.of(issue)
    terms = pdf_maker.project.desk.zines[issue.ref.zine].terms or Terms()
    price = edition.price or terms.money(Decimal(0))
    edition = edition._replace(pages=edition.pages or 10, price=price, tightness=0)
    if edition.fit:
        return fitted(pdf_maker, edition, pdf_maker.page_for(form), most_pages(edition.fit, form))
    return edition


def _laid_out(
    pdf_maker: PdfMaker, edition: Edition, form: CopyForm, *, is_fitted: bool, sets_price: bool
) -> Edition:
    """Returns the edition tightened as its `fit` needs, and then with its last line settled."""
    page = pdf_maker.page_for(form)
    is_counted = edition.counts_itself if sets_price else _states_pages(edition)
    edition = edition._replace(tightness=0, last_line_overleaf=False)

    def stating(pages: int) -> Edition:
        if not is_counted:
            return edition
        return _priced(pdf_maker, edition, pages) if sets_price else edition._replace(pages=pages)

    pages = 0
    if edition.fit and is_fitted:
        most = most_pages(edition.fit, form)
        pages = max(most, 1)
        edition = edition._replace(
            tightness=fitted(pdf_maker, stating(pages), page, most).tightness
        )
    if not is_counted:
        return edition
    pages = pages or _likely_pages(pdf_maker, edition, form, sets_price=sets_price)
    return _self_counting(stating, lambda stated: pdf_maker.page_count(stated, page), pages)


def _likely_pages(
    pdf_maker: PdfMaker, edition: Edition, form: CopyForm, *, sets_price: bool
) -> int:
    """Returns the count to state first. A wrong one costs only another setting of the issue.

    A draft that is weighed for its price is set at full size meanwhile, and both counts serve.
    """
    if not _is_weighed_first(pdf_maker, edition):
        return _LIKELY_PAGES
    desk = pdf_maker.project.desk
    issue = desk.issue(edition.ref)
    unpriced = _unpriced_edition(pdf_maker, issue, form)
    if sets_price:
        Copy(pdf_maker, issue, desk.post.form, _unpriced_edition).start()
    return pdf_maker.page_count(unpriced, pdf_maker.page_for(form))


def _is_weighed_first(pdf_maker: PdfMaker, edition: Edition) -> bool:
    """Returns whether this is a draft, with no `fit`, whose price goes by its booklet's weight."""
    desk = pdf_maker.project.desk
    terms = desk.zines[edition.zine].terms or Terms()
    if desk.issue(edition.ref).released is not None or edition.fit:
        return False
    return terms.per_page is not None and bool(desk.post.postage) and desk.post.form != "flat"


def _self_counting(
    stating: Callable[[int], Edition], pages_of: Callable[[Edition], int], pages: int
) -> Edition:
    """The last line can change the very count that it states, so we go on until they agree."""
    tried: list[int] = []
    while pages not in tried:
        tried.append(pages)
        pages = pages_of(stating(pages))
    if pages == tried[-1]:
        return stating(pages)
    # Stating more pages makes fewer, and the reverse. Give the line a page to itself.
    pages = max(tried[tried.index(pages) :])
    return stating(pages)._replace(last_line_overleaf=True)


def _true_to_its_count(pdf_maker: PdfMaker, edition: Edition) -> Edition:
    """A theme or the paper may change after the count is fixed. It gives way only if it must."""
    kept = on_stated_pages(pdf_maker, edition)
    if kept:
        return kept
    recounted = _laid_out(pdf_maker, edition, "flat", is_fitted=True, sets_price=False)
    message = Phrase(
        "{} was released with {}, and today's theme and paper cannot set it on so many. Its last "
        "line now says {}, at the same price."
    ).format(edition.ref, counted(edition.pages, "page"), recounted.pages)
    pdf_maker.warnings.append(warning("recounted", Place(edition.ref.manifest), message))
    return recounted


def _priced(pdf_maker: PdfMaker, edition: Edition, pages: int) -> Edition:
    tariff = _tariff_at(pdf_maker, edition, pages)
    return edition._replace(pages=pages, price=tariff.text(), price_amount=tariff.on_paper())


def _tariff_at(pdf_maker: PdfMaker, edition: Edition, pages: int) -> Tariff:
    desk = pdf_maker.project.desk
    terms = desk.zines[edition.zine].terms or Terms()
    if terms.per_page is None:
        return Tariff(terms)
    parcel = Parcel(desk.post, desk.settings.paper, pages)
    issue = desk.issue(edition.ref)
    if desk.post.postage and (issue.enclose or desk.post.form != "flat"):
        unpriced = Copy(pdf_maker, issue, desk.post.form, _unpriced_edition).parcel(desk.post)
        parcel = unpriced._replace(pages=pages) if desk.post.form == "flat" else unpriced
    return Tariff(terms, pages, parcel)
