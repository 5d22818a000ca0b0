"""What an order of copies comes to, and the packing slip that says so."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from zinepress.issues.edition.blocks import Row, Table, columns
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.post import Size
from zinepress.model.problems import NOWHERE, refusal, suggest
from zinepress.model.registry import BankTerms
from zinepress.model.terms import money
from zinepress.office.bank.variant_copies import Copy
from zinepress.office.post.envelopes import sender_of
from zinepress.office.post.stationery import (
    Addressee,
    Box,
    Mark,
    TextBlock,
    draw,
    fitted,
    require_printable,
)
from zinepress.project.project import Project
from zinepress.publish.typeset.page_sizes import Page
from zinepress.publish.typeset.typewriter import table_lines, wrap

_NOTHING = Decimal("0.00")


class Item(NamedTuple):
    designator: str
    name: str
    sheets: int
    price: Decimal


class Bill(NamedTuple):
    items: list[Item]
    handling: Decimal
    is_free: bool

    @property
    def sheets(self) -> int:
        """The sheets of all the copies, not counting the packing slip."""
        return sum(item.sheets for item in self.items)

    @property
    def total(self) -> Decimal:
        return sum((item.price for item in self.items), self.handling)


def bill(terms: BankTerms, copies: Sequence[Copy], *, is_free: bool) -> Bill:
    per_sheet = _NOTHING if is_free else terms.per_sheet
    sized = ((copy.variant, copy.variant.sheets or copy.sheets) for copy in copies)
    items = [Item(one.designator, one.name, sheets, per_sheet * sheets) for one, sheets in sized]
    handling = _NOTHING if is_free else _handling(terms, sum(item.sheets for item in items))
    return Bill(items, handling, is_free)


def _handling(terms: BankTerms, sheets: int) -> Decimal:
    if not terms.handling:
        return _NOTHING
    most = min((most for most in terms.handling if most and sheets <= most), default=None)
    if most not in terms.handling:
        message = Phrase("No handling charge covers {} sheets. Add one{}.").format(
            sheets, AsTyped(", as in more: 1.00", " for more")
        )
        raise refusal("no-price", message, terms.place.at("handling"))
    return terms.handling[most]


_MARGIN, _SIZE, _COLUMNS = Decimal(20), Decimal(10), 78
_LABEL = Size(Decimal(127), Decimal(70))
_PADDING, _SENDER_HEIGHT, _INDENT = Decimal(5), Decimal(20), Decimal(28)


class Slip(NamedTuple):
    sender: Addressee
    buyer: Addressee
    heading: str
    bill: Bill
    currency: str
    balance: Decimal
    """The buyer's, with this order."""


def bank_sender(project: Project, terms: BankTerms) -> Addressee:
    """Returns the bank's return address, which is empty if it names none of several zines."""
    zines = project.desk.zines
    if terms.zine and terms.zine not in zines:
        message = f"There is no zine {terms.zine}. {suggest(terms.zine, zines)}"
        raise refusal("unknown-zine", message, terms.place.at("zine"))
    if not terms.zine and len(zines) != 1:
        return Addressee(NOWHERE, ())
    return sender_of(zines[terms.zine or next(iter(zines))], project.view.mask)


def bill_table(bill: Bill, currency: str) -> Table:
    rows = [(i.designator, i.name, str(i.sheets), money(i.price, currency)) for i in bill.items]
    rows.append(("", "Handling", "", money(bill.handling, currency)))
    rows.append(("", "Total", str(bill.sheets), money(bill.total, currency)))
    return Table("grid", columns("No.", "Variant", ">Sheets", ">Price"), tuple(map(Row, rows)))


def slip_pdf(slip: Slip, page: Page) -> bytes:
    size = Size(page.width, page.height)
    whole = Box(Decimal(0), Decimal(0), *size).inset(_MARGIN, _MARGIN)
    label = Box(whole.left, whole.top, *_LABEL)
    taken = label.height + _MARGIN
    box = whole._replace(top=whole.top + taken, height=whole.height - taken)
    lines: Sequence[str] = list(_lines(slip))
    sheets: list[list[Mark]] = []
    while lines:
        depth = int(box.height / TextBlock([""], _SIZE).height)
        sheets.append(list(TextBlock(lines[:depth], _SIZE).at(box)))
        lines, box = lines[depth:], whole
    sheets[0] += _label(slip, label)
    return draw(size, sheets)


def _lines(slip: Slip) -> Iterator[str]:
    yield from ("PACKING SLIP", "")
    yield from wrap(slip.heading, _COLUMNS)
    yield ""
    *items, total = table_lines(bill_table(slip.bill, slip.currency), _COLUMNS)
    yield from (*items, "-" * len(total), total, "")
    yield from wrap(_closing(slip), _COLUMNS)


def _closing(slip: Slip) -> str:
    if slip.bill.is_free:
        return "There is no charge for these copies."
    if slip.balance < 0:
        return f"With this order, you owe {money(-slip.balance, slip.currency)}."
    if slip.balance > 0:
        return f"Paid, with thanks. You have {money(slip.balance, slip.currency)} left."
    return "Paid, with thanks."


def _label(slip: Slip, outline: Box) -> Iterator[Mark]:
    inside = outline.inset(_PADDING, _PADDING)
    corner = inside._replace(height=_SENDER_HEIGHT)
    middle = Box(
        inside.left + _INDENT,
        inside.top + _SENDER_HEIGHT + _PADDING,
        inside.width - _INDENT,
        inside.height - _SENDER_HEIGHT - _PADDING,
    )
    sender, buyer = fitted(slip.sender.lines, corner, 9, 6), fitted(slip.buyer.lines, middle, 13, 8)
    unfit = [one for one, block in ((slip.sender, sender), (slip.buyer, buyer)) if not block]
    require_printable(unfit, (slip.sender, slip.buyer), "a label")
    assert sender and buyer
    beneath = outline._replace(top=outline.top + outline.height + 1)
    yield outline
    yield from sender.at(corner)
    yield from buyer.at(middle)
    yield from TextBlock(["Cut out this label for the envelope."], Decimal(7)).at(beneath)
