"""How paper copies are printed, wrapped and stamped. Lengths are in mm and weights in grams."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from zinepress.model.countries import is_inland
from zinepress.model.entries import Record
from zinepress.model.measures import INCH
from zinepress.model.phrases import FileName, Phrase

POST_FILE = "post.yaml"
HOME, ELSEWHERE = "home", "elsewhere"
CopyForm = Literal["booklet", "self-mailer", "flat"]


class Size(NamedTuple):
    width: Decimal
    height: Decimal


class Nudge(Record, frozen=True, kw_only=True):
    right: Decimal = Decimal(0)
    down: Decimal = Decimal(0)


class LabelSheet(Record, frozen=True, kw_only=True):
    name: str = "your own sheet"
    paper: str = ""
    """By default the desk's."""
    columns: int
    rows: int
    width: Decimal
    height: Decimal
    left: Decimal
    top: Decimal
    column_gap: Decimal = Decimal(0)
    row_gap: Decimal = Decimal(0)

    @property
    def count(self) -> int:
        return self.columns * self.rows

    def corner(self, label: int) -> tuple[Decimal, Decimal]:
        """Returns the top left of a label, counting from 0 along the rows."""
        row, column = divmod(label, self.columns)
        return (
            self.left + column * (self.width + self.column_gap),
            self.top + row * (self.height + self.row_gap),
        )


LABEL_SHEETS = {
    "5160": LabelSheet(
        name="Avery 5160",
        paper="letter",
        columns=3,
        rows=10,
        width=Decimal("2.625") * INCH,
        height=INCH,
        left=Decimal("0.1875") * INCH,
        top=INCH / 2,
        column_gap=INCH / 8,
    ),
    "L7160": LabelSheet(
        name="Avery L7160",
        paper="a4",
        columns=3,
        rows=7,
        width=Decimal("63.5"),
        height=Decimal("38.1"),
        left=Decimal("7.21"),
        top=Decimal("15.15"),
        column_gap=Decimal("2.54"),
    ),
}
ENVELOPES = {
    "no10": Size(Decimal("9.5") * INCH, Decimal("4.125") * INCH),
    "6x9": Size(9 * INCH, 6 * INCH),
    "9x12": Size(12 * INCH, 9 * INCH),
    "dl": Size(Decimal(220), Decimal(110)),
    "c5": Size(Decimal(229), Decimal(162)),
    "c4": Size(Decimal(324), Decimal(229)),
}


class Envelope(Record, frozen=True, kw_only=True):
    size: Size | None = None
    weight: Decimal | None = None
    cost: Decimal = Decimal(0)


class Limit(NamedTuple):
    """The most that may be sent for a stamp, in grams and as it was typed."""

    grams: Decimal
    typed: str


class Step(NamedTuple):
    limit: Limit
    stamp: Decimal


class Post(Record, frozen=True, kw_only=True):
    form: CopyForm = "booklet"
    labels: LabelSheet | None = None
    nudge: Nudge = Nudge()
    envelope: Envelope = Envelope()
    sheet_weight: Decimal | None = None
    country: str = ""
    postage: Mapping[str, tuple[Step, ...]] = {}
    """By country, `home` or `elsewhere`, lightest first."""
    example: bool = False

    def label_sheet(self, paper: str) -> LabelSheet:
        return self.labels or LABEL_SHEETS["L7160" if paper == "a4" else "5160"]

    def destination(self, country: str) -> str:
        """Returns `home` wherever inland rates apply or no country is given, or the country."""
        is_home = not country or is_inland(country, self.country)
        return HOME if is_home and country not in self.postage else country

    def rates(self, destination: str) -> tuple[Step, ...]:
        """Returns a destination's steps of postage, or else those for `elsewhere`."""
        return self.postage.get(destination) or self.postage.get(ELSEWHERE, ())

    def step(self, destination: str, grams: Decimal) -> Step | None:
        return next((step for step in self.rates(destination) if grams <= step.limit.grams), None)


def label_sheet_named(name: str) -> LabelSheet:
    code = name.upper().removeprefix("AVERY").strip()
    if code not in LABEL_SHEETS:
        raise ValueError(
            Phrase(
                "{} is not a sheet that is built in. Choose {}, or give its measurements under "
                "{labels} in {}."
            ).format(name, " or ".join(LABEL_SHEETS), FileName(POST_FILE))
        )
    return LABEL_SHEETS[code]
