"""The `picture` and `room` sections."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Self

from zinepress.desk.values import FLAG, PICTURE, SENTENCE, whole
from zinepress.files.shapes import Key, Value, choice
from zinepress.issues.edition.blocks import Block, Figure, Part
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Attachments, Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.measures import length
from zinepress.model.phrases import KeyName, Phrase
from zinepress.model.problems import Problem, error

_NARROWEST, _WIDEST = 5, 180
_FLOATING_WIDTH = "40%"
# Beside anything wider there is no room for words. The style sheet has the same share.
_WIDEST_FLOAT = {"%": 60, "mm": 108}


def _width(text: str) -> str:
    """Reads a share of the column or a length, and returns it as CSS writes it."""
    share = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?) ?%", text)
    if share and _NARROWEST <= Decimal(share[1]) <= 100:
        return f"{share[1]}%"
    remedy = (
        f"Write {_NARROWEST}% to 100%, or a length from {_NARROWEST} mm to {_WIDEST} mm (7 in)."
    )
    try:
        millimetres = length(text)
    except ValueError:
        raise ValueError(f"{text} is not a picture's width. {remedy}") from None
    if not _NARROWEST <= millimetres <= _WIDEST:
        raise ValueError(f"{text} does not suit a page. {remedy}")
    return f"{millimetres:.1f}mm"


WIDTH = Value(_width)
_SHARED_KEYS = {
    "caption": Key(SENTENCE, "Printed beneath."),
    "width": Key(WIDTH, "A share of the column, as in 50%, or a length, as in 3 in."),
    "float": Key(
        choice("left", "right"),
        "Sets it at one side, with the next prose round it.",
        label="At one side",
    ),
}


class Picture(Section, frozen=True, kw_only=True):
    kind = "picture"
    offers = (
        Offer("Picture", "A map, a drawing or a photograph."),
        Offer("Room for a picture", "A space for one that you paste in by hand."),
    )
    key_sets = (
        {
            "picture": Key(PICTURE, "A picture's file."),
            **_SHARED_KEYS,
            "turn": Key(FLAG, "On paper, turns it on its side to fill a page."),
        },
        {
            "room": Key(whole(5, 160), "Millimetres to leave for a picture pasted in by hand."),
            **_SHARED_KEYS,
        },
    )

    picture: str = ""
    room: int = 0
    caption: str = ""
    width: str = ""
    float: str = ""
    turn: bool = False

    def attach(self, attachments: Attachments) -> Self:
        if self.picture:
            attachments.add_picture(self.picture, self.place.at("picture"))
        return self

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        if self.turn:
            for key in ("width", "float", "page_columns"):
                if getattr(self, key) not in ("", 0, 1):
                    message = Phrase(
                        "A turned picture fills its page. Take out {} or {turn}."
                    ).format(KeyName(key))
                    yield error("bad-value", self.place.at(key), message)
        elif self.float and self.width:
            figure = self.width.rstrip("%m")
            if Decimal(figure) > _WIDEST_FLOAT[self.width.removeprefix(figure)]:
                message = Phrase(
                    "No words would fit beside this. Write 60% or less, or take out {float}."
                )
                yield error("bad-value", self.place.at("width"), message)

    def blocks(self, context: Context) -> Iterator[Block]:
        width = self.width or (_FLOATING_WIDTH if self.float else "")
        yield Figure(self.picture, self.caption, self.room, width, self.float, self.turn)

    def part(self, context: Context) -> Part:
        """Returns the section as printed. A turned picture has a whole page."""
        part = super().part(context)
        return part._replace(new_page=True, page_columns=1) if self.turn else part
