"""Bringing an edition to a number of pages, by tightening it or by spreading it out."""

from bisect import bisect_left
from math import ceil

from zinepress.issues.edition.blocks import Edition, Figure, Part
from zinepress.issues.edition.words import counted
from zinepress.model.phrases import Phrase, do
from zinepress.model.post import CopyForm
from zinepress.model.problems import Place, Problem, error
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.pdfs.postage import pages_with_address
from zinepress.publish.typeset.page_sizes import TIGHTEST, Page

_FITTING_STEPS = (0, TIGHTEST // 2, TIGHTEST)
"""Each costs a setting of the whole issue, so there are only three."""
_LOOSEST = -15
_ALLOWANCE = 1.2
"""For the space between the lines that are over, and because tightened lines hold more."""
_HEAD_AND_FOOT = 0.05
"""The share of a page's height, at each end, that holds only the running head or the number."""
_POINTS_PER_LINE = 11


def most_pages(fit: int, form: CopyForm) -> int:
    """Returns the pages that `fit` leaves for the issue, since an address page counts too."""
    return fit - pages_with_address(0, form)


def fitted(pdf_maker: PdfMaker, edition: Edition, page: Page, most: int) -> Edition:
    """Returns the edition tightened enough to take `most` pages, or untightened if none will do."""
    for tightness in _FITTING_STEPS:
        tightened = edition._replace(tightness=tightness)
        if pdf_maker.page_count(tightened, page) <= most:
            return tightened
    return edition._replace(tightness=0)


def on_stated_pages(pdf_maker: PdfMaker, edition: Edition) -> Edition | None:
    """Returns the edition set on just the pages that its last line states, if that can be done."""

    def pages_of(setting: Edition) -> int:
        return pdf_maker.page_count(setting, pdf_maker.page)

    if pages_of(edition) == edition.pages:
        return edition
    settings = [
        edition._replace(tightness=tightness, last_line_overleaf=False)
        for tightness in range(_LOOSEST, TIGHTEST + 1)
    ]
    # The loosest that is not too long has the fullest last page.
    n = bisect_left(settings, True, key=lambda setting: pages_of(setting) <= edition.pages)
    if n == len(settings):
        return None
    trials = settings[n], settings[n]._replace(last_line_overleaf=True)
    return next((trial for trial in trials if pages_of(trial) == edition.pages), None)


def too_long(pdf_maker: PdfMaker, edition: Edition, form: CopyForm, place: Place) -> Problem:
    # This loads PDFium, which most builds have no need of.
    from zinepress.files.media.pdfium import page_fillings

    most = most_pages(edition.fit, form)
    pdf = pdf_maker.pdf(edition._replace(tightness=TIGHTEST), pdf_maker.page_for(form))
    fillings = page_fillings(pdf.data, most, _HEAD_AND_FOOT)
    over = sum(typed + round(depth / _POINTS_PER_LINE) for typed, depth in fillings)
    lines = max(1, ceil(over * _ALLOWANCE))
    pages = pages_with_address(pdf.pages, form)
    copy = "issue" if form == "flat" else form
    has_breaks = any(map(_has_typed_break, edition.parts))
    message = Phrase("Even when tightened, the {} takes {}, not {}. Cut about {}{}, or {}.").format(
        copy,
        counted(pages, "page"),
        edition.fit,
        counted(lines, "line"),
        Phrase(", take out a {new_page}") if has_breaks else "",
        do("set", "fit", pages),
    )
    return error("does-not-fit", place, message)


def _has_typed_break(part: Part) -> bool:
    """Returns whether a section says `new_page`. A turned picture starts a page unasked."""
    is_turned = any(isinstance(block, Figure) and block.turn for block in part.blocks)
    return part.new_page and not is_turned
