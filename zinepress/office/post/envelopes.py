"""Envelopes, and the address page of a self-mailer, laid out as USPS Publication 28 asks."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from zinepress.model.issues import Zine
from zinepress.model.measures import INCH
from zinepress.model.post import LabelSheet, Size
from zinepress.office.post.stationery import (
    Addressee,
    Box,
    Mark,
    TextBlock,
    draw,
    fitted,
    require_printable,
)

_EDGE = Decimal(10)
_SIDES = INCH / 2
_LOWEST, _HIGHEST = INCH * 3 / 4, INCH * 11 / 4
"""The address lies between these heights, clear of the barcode's 5/8 in."""
_STAMP = Size(Decimal(22), Decimal(25))
_NOTE_HEIGHT = Decimal(5)


def envelopes(size: Size, sender: Addressee, readers: Sequence[Addressee]) -> bytes:
    corner, zone = _return_address(sender, size), _address_zone(size)
    below = zone._replace(top=zone.top + _NOTE_HEIGHT, height=zone.height - _NOTE_HEIGHT)
    sheets, unfit = [], []
    for one in readers:
        address = fitted(one.lines, below, 12, 8)
        if address:
            sheets.append(
                [*corner, *TextBlock([one.note], Decimal(7)).at(zone), *address.at(below)]
            )
        else:
            unfit.append(one)
    require_printable(unfit, readers, "an envelope")
    return draw(size, sheets)


def address_page(size: Size, sender: Addressee, labels: LabelSheet) -> bytes:
    """Returns a self-mailer's back as a PDF: a wide page, whose foot is the booklet's fold."""
    stamp = Box(size.width - _EDGE - _STAMP.width, _EDGE, *_STAMP)
    zone = _address_zone(size)
    label = Box(
        zone.left, zone.top + (zone.height - labels.height) / 2, labels.width, labels.height
    )
    page = [
        *_return_address(sender, size),
        *_space_for("stamp", stamp),
        *_space_for("label", label),
    ]
    return draw(size, [page])


def sender_of(zine: Zine, mask: Callable[[str], str]) -> Addressee:
    """Returns a zine's return address as its issues name people, with no line repeated."""
    address = zine.paper_address or zine.address
    typed = (mask(zine.title), mask(zine.editor), *mask(address).splitlines())
    lines = filter(None, (" ".join(line.split()) for line in typed))
    place = zine.place.at("paper_address" if zine.paper_address else "address")
    return Addressee(place, tuple(dict.fromkeys(lines)))


def _space_for(what: str, box: Box) -> Iterator[Mark]:
    """Drawn small, so that what is stuck on hides it."""
    yield box.inset(Decimal(2), Decimal(2))
    yield from TextBlock([what], Decimal(7)).midway_down(box, "centre")


def _address_zone(size: Size) -> Box:
    left = size.width * 2 / 5
    top = max(size.height - _HIGHEST, _EDGE + _STAMP.height)
    return Box(left, top, size.width - _SIDES - left, size.height - _LOWEST - top)


def _return_address(sender: Addressee, size: Size) -> list[Mark]:
    box = Box(_EDGE, _EDGE, size.width / 2, _address_zone(size).top - _EDGE)
    block = fitted(sender.lines, box, 9, 7)
    require_printable([] if block else [sender], [sender], "an envelope's corner")
    return list(block.at(box)) if block else []
