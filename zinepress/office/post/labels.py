"""Sheets of address labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from zinepress.model.post import LabelSheet, Post, Size
from zinepress.model.problems import refusal
from zinepress.office.post.stationery import (
    Addressee,
    Box,
    Mark,
    TextBlock,
    draw,
    fitted,
    require_printable,
)
from zinepress.publish.typeset.page_sizes import PAPERS

# Printers feed a little askew, so nothing is set near a label's edge.
_SIDE_MARGIN, _END_MARGIN = Decimal("2.5"), Decimal("1.3")
_NOTE_HEIGHT = Decimal("2.8")
_SLACK = Decimal("0.5")
"""Makers round their measurements, so a sheet may add up to a little more than its paper."""


class Labels(NamedTuple):
    sheet: LabelSheet
    paper: Size
    right: Decimal
    down: Decimal

    @classmethod
    def of(cls, post: Post, desks_paper: str) -> "Labels":
        sheet = post.label_sheet(desks_paper)
        page = PAPERS[sheet.paper or desks_paper]
        labels = cls(sheet, Size(page.width, page.height), post.nudge.right, post.nudge.down)
        if not labels._replace(right=Decimal(0), down=Decimal(0))._on_paper(_SLACK):
            message = "These labels add up to more than their sheet. Measure them again."
            raise refusal("bad-value", message, sheet.place)
        if not labels._on_paper(_END_MARGIN):
            message = "This nudge would move the labels off the sheet. Make it smaller."
            raise refusal("bad-value", message, post.nudge.place)
        return labels

    def _on_paper(self, overhang: Decimal) -> bool:
        first, last = self._box(0), self._box(self.sheet.count - 1)
        return (
            min(first.left, first.top) >= -overhang
            and last.left + last.width <= self.paper.width + overhang
            and last.top + last.height <= self.paper.height + overhang
        )

    def _box(self, label: int) -> Box:
        left, top = self.sheet.corner(label)
        return Box(left + self.right, top + self.down, self.sheet.width, self.sheet.height)

    def sheets_for(self, count: int, start: int) -> int:
        return ceil((start - 1 + count) / self.sheet.count) if count else 0

    def pdf(self, addressees: Sequence[Addressee], start: int = 1) -> bytes:
        """Returns the labels. `start` is the first unused one, counting from 1 along the rows."""
        if not 1 <= start <= self.sheet.count:
            message = f"A sheet has {self.sheet.count} labels. Start at one of them, not {start}."
            raise refusal("bad-value", message)
        sheets: dict[int, list[Mark]] = defaultdict(list)
        unfit = []
        for n, one in enumerate(addressees, start - 1):
            sheet, label = divmod(n, self.sheet.count)
            marks = _label(one, self._box(label).inset(_SIDE_MARGIN, _END_MARGIN))
            if marks:
                sheets[sheet] += marks
            else:
                unfit.append(one)
        require_printable(unfit, addressees, "a label")
        return draw(self.paper, sheets.values())

    def calibration(self) -> bytes:
        return draw(self.paper, [self._outlines()])

    def _outlines(self) -> Iterator[Mark]:
        for label in range(self.sheet.count):
            box = self._box(label)
            yield box
            if label:
                yield from TextBlock([str(label + 1)], Decimal(14)).midway_down(box, "centre")
                yield from _scales(box)
        first = self._box(0).inset(_SIDE_MARGIN, _END_MARGIN)
        legend = (
            f"1: {self.sheet.name}",
            f"Nudged {self.right:.1f} mm right, {self.down:.1f} mm down.",
            "Hold this behind a sheet of labels,",
            "up to the light. A tick is 1 mm.",
        )
        block = fitted(legend, first, 8, 5) or TextBlock(["1"], Decimal(14))
        yield from block.midway_down(first, "centre")


def _label(one: Addressee, box: Box) -> list[Mark] | None:
    """The note goes above the address, where a sorting machine does not read."""
    above = _NOTE_HEIGHT if one.note else 0
    below = box._replace(top=box.top + above, height=box.height - above)
    note = fitted([one.note], box._replace(height=_NOTE_HEIGHT), 6, 5)
    address = fitted(one.lines, below, 10, 7)
    if not (note and address):
        return None
    return [*note.at(box, "right"), *address.midway_down(below)]


def _scales(box: Box) -> Iterator[Box]:
    """Millimetre ticks across the left and top edges, to read an error off."""
    hair, long = Decimal(0), Decimal(3)
    for n in (-3, -2, -1, 1, 2, 3):
        yield Box(box.left + n, box.top + (box.height - long) / 2, hair, long)
        yield Box(box.left + box.width / 4, box.top + n, long, hair)
