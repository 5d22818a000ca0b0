"""What a copy weighs, what stamp it takes, and what its reader pays."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from zinepress.issues.edition.words import listed
from zinepress.model.measures import OUNCE
from zinepress.model.post import ENVELOPES, HOME, CopyForm, Post, Size, Step
from zinepress.model.terms import Terms

_SHEET_GRAMS = {"letter": Decimal("4.54"), "a4": Decimal("4.99")}
"""Of 20 lb and of 80 gsm."""
_USUAL_ENVELOPES = {"letter": ("6x9", "no10"), "a4": ("c5", "dl")}
# Other envelopes are estimated by area from a small one and from a large, stouter one.
_SMALL, _LARGE = (ENVELOPES["no10"], Decimal("4.5")), (ENVELOPES["9x12"], Decimal(17))


def sheets_for(pages: int, form: CopyForm) -> int:
    return ceil(pages_with_address(pages, form) / pages_to_a_sheet(form))


def pages_with_address(pages: int, form: CopyForm) -> int:
    """Returns the pages that are printed, which for a self-mailer include its address page."""
    return pages + 1 if form == "self-mailer" else pages


def pages_to_a_sheet(form: CopyForm) -> int:
    return 2 if form == "flat" else 4


class Parcel(NamedTuple):
    post: Post
    paper: str
    pages: int
    enclosed_sheets: int = 0

    @property
    def sheets(self) -> int:
        return sheets_for(self.pages, self.post.form) + self.enclosed_sheets

    @property
    def envelope_size(self) -> Size:
        for_booklet, for_flat = _USUAL_ENVELOPES[self.paper]
        usual = for_flat if self.post.form == "flat" else for_booklet
        return self.post.envelope.size or ENVELOPES[usual]

    @property
    def has_envelope(self) -> bool:
        return self.post.form != "self-mailer"

    @property
    def grams(self) -> Decimal:
        """The weight with the envelope, estimated where the settings give none."""
        paper = self.sheets * (self.post.sheet_weight or _SHEET_GRAMS[self.paper])
        if not self.has_envelope:
            return paper
        given = self.post.envelope.weight
        return paper + (_estimate(self.envelope_size) if given is None else given)

    def step(self, destination: str) -> Step | None:
        return self.post.step(destination, self.grams)

    def carriage(self, destination: str) -> Decimal | None:
        step = self.step(destination)
        if not step:
            return None
        return step.stamp + self.post.envelope.cost if self.has_envelope else step.stamp


def _estimate(size: Size) -> Decimal:
    area = size.width * size.height
    known, grams = _SMALL if area <= _SMALL[0].width * _SMALL[0].height else _LARGE
    return (grams * area / (known.width * known.height)).quantize(Decimal("0.1"))


def weight_text(grams: Decimal) -> str:
    """Returns a weight in grams and ounces.

    Rounded up, so that a copy just over a limit never reads as within it.
    """
    ounces = (grams / OUNCE).quantize(Decimal("0.01"), "ROUND_UP")
    return f"{grams.quantize(Decimal('0.1'), 'ROUND_UP')} g ({ounces} oz)"


def step_warnings(parcel: Parcel, destinations: Iterable[str], terms: Terms) -> Iterator[str]:
    longer, shorter = (parcel._replace(pages=parcel.pages + n) for n in (1, -1))
    zones: dict[tuple[Step, ...], list[str]] = {}
    for destination in destinations:
        zones.setdefault(parcel.post.rates(destination), []).append(destination)
    for destination, *others in zones.values():
        where = (
            "at home"
            if destination == HOME and not others
            else f"to {listed([destination, *others])}"
        )
        step = parcel.step(destination)
        if not step:
            continue
        stamp, dearer = terms.money(step.stamp), longer.step(destination)
        if not dearer or dearer.stamp > step.stamp:
            then = f"to {terms.money(dearer.stamp)}" if dearer else "off the end of your table"
            yield (
                f"One more page would take a copy past {step.limit.typed}, "
                f"and its postage {where} from {stamp} {then}."
            )
        cheaper = shorter.step(destination) if shorter.pages else None
        if cheaper and cheaper.stamp < step.stamp:
            yield (
                f"The last page takes a copy past {cheaper.limit.typed}. With one page fewer, "
                f"its postage {where} would be {terms.money(cheaper.stamp)}, not {stamp}."
            )


class Tariff(NamedTuple):
    """An issue's price to each kind of reader. None is a price that waits on a postage rate."""

    terms: Terms
    pages: int = 0
    """At full size, whatever form it is posted in."""
    parcel: Parcel | None = None
    """Only where the reader pays for the carriage."""
    printed: Decimal | None = None
    """What the issue itself says that it costs, which holds if rates have changed since."""
    has_old_terms: bool = False
    """Whether these are the terms that the issue prints, and the zine's have changed since."""

    def on_paper(self, destination: str = HOME) -> Decimal | None:
        abroad = self.terms.price_abroad(destination)
        if abroad is not None:
            return abroad
        if self.printed is not None and (destination == HOME or not self.parcel):
            return self.printed
        if not self.parcel:
            return self.terms.for_pages(self.pages)
        carriage = self.parcel.carriage(destination)
        return None if carriage is None else self.terms.for_pages(self.pages) + carriage

    def by_email(self) -> Decimal | None:
        if self.terms.email_price is not None:
            return self.terms.email_price
        return self.terms.for_pages(self.pages) if self.parcel else self.on_paper()

    def text(self) -> str:
        price = self.on_paper()
        if price is None:
            return f"{self.terms.money(self.terms.for_pages(self.pages))} plus postage"
        return self.terms.money(price) if price else "nothing"

    def cautions(self) -> Iterator[str]:
        """Yields a warning wherever the issue is charged as it was printed, not as today."""
        if self.has_old_terms:
            yield "The issue is charged by the terms that it prints, though yours have changed."
        money, today = self.terms.money, self._replace(printed=None).on_paper()
        if self.printed is not None and today is not None and self.printed != today:
            yield (
                f"The issue says that it costs {money(self.printed)}, and that is charged, "
                f"though your terms and rates now make it {money(today)}."
            )
