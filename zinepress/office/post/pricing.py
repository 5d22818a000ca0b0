"""What an issue costs: by the zine's terms, its pages at full size, and the weight of a copy."""

from decimal import Decimal

from msgspec.structs import asdict, replace

from zinepress.issues.edition.blocks import Edition
from zinepress.model.issues import Issue, Zine
from zinepress.model.post import HOME
from zinepress.model.terms import Terms
from zinepress.publish.pdfs.pages_and_price import paper_copy, settled_edition
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.pdfs.postage import Parcel, Tariff, weight_text


def tariff_of(pdf_maker: PdfMaker, issue: Issue) -> Tariff:
    """Returns an issue's prices: by the terms that it prints, or else by today's.

    It is laid out only if they depend on how it comes out.
    """
    desk, edition = pdf_maker.project.desk, pdf_maker.project.editions.of(issue)
    todays = desk.zines[issue.ref.zine].terms or Terms()
    terms = replace(todays, **asdict(edition.prices)) if edition.prices else todays
    if terms.per_page is None:
        return Tariff(terms, printed=_printed(edition), has_old_terms=terms != todays)
    settled = settled_edition(pdf_maker, issue)
    parcel = paper_copy(pdf_maker, issue, desk.post.form).parcel(desk.post)
    # A released issue keeps the count that it was priced by, however it is set today.
    pages = edition.pages or settled.pages or paper_copy(pdf_maker, issue, "flat").pieces[0].pages
    return Tariff(terms, pages, parcel, _printed(settled), has_old_terms=terms != todays)


def _printed(edition: Edition) -> Decimal | None:
    return edition.price_amount if "{price}" in edition.last_line else None


def postage_line(parcel: Parcel, zine: Zine) -> str:
    if not parcel.post.postage:
        return ""
    step, terms = parcel.step(HOME), zine.terms or Terms()
    stamp = f"{terms.money(step.stamp)} postage" if step else "no postage rate"
    return f"{weight_text(parcel.grams)}, {stamp}"
