"""post.yaml."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from typing import Any, get_args

from zinepress.desk import values
from zinepress.desk.definitions.terms import COUNTRY, PRICE, ZONE, Zone
from zinepress.desk.values import FLAG
from zinepress.files.shapes import Either, Key, MapOf, RecordShape, Value, choice
from zinepress.model import measures
from zinepress.model.phrases import Phrase
from zinepress.model.post import (
    ENVELOPES,
    HOME,
    CopyForm,
    Envelope,
    LabelSheet,
    Limit,
    Nudge,
    Post,
    Size,
    Step,
    label_sheet_named,
)

_LENGTH, _OFFSET, _WEIGHT = map(Value, (measures.length, measures.offset, measures.weight))
_SMALLEST_ENVELOPE = Size(Decimal(140), Decimal(88))


def _envelope_size(text: str) -> Size:
    name = re.sub(r"[\s.]", "", text.lower().replace("#", "no"))
    if name in ENVELOPES:
        return ENVELOPES[name]
    sides = re.fullmatch(r"([0-9./ ]+)[x×]([0-9./ ]+)([a-z]+)", text.lower())
    if sides:
        size = Size(*sorted((measures.length(sides[n] + sides[3]) for n in (1, 2)), reverse=True))
        if size.width >= _SMALLEST_ENVELOPE.width and size.height >= _SMALLEST_ENVELOPE.height:
            return size
    raise ValueError(
        f"{text} is not an envelope's size. Choose from {', '.join(ENVELOPES)}, "
        "or give its sides, as in 229 x 162 mm. The least is 140 x 88 mm."
    )


def _steps(to: str, stamps: Mapping[Limit, Decimal]) -> tuple[Step, ...]:
    steps = sorted(Step(*step) for step in stamps.items())
    for lighter, heavier in pairwise(steps):
        if heavier.limit.grams == lighter.limit.grams:
            raise ValueError(f"The postage for {to} has {heavier.limit.typed} twice. Keep one.")
        if heavier.stamp < lighter.stamp:
            raise ValueError(
                f"In the postage for {to}, {heavier.limit.typed} costs less than "
                f"{lighter.limit.typed}. Give the whole postage for each weight, not the extra."
            )
    return tuple(steps)


def _post(table: Mapping[Zone, Mapping[Limit, Decimal]] = {}, **settings: Any) -> Post:
    """Returns the post's settings, with the rates of the editor's own country under `home`."""
    home = settings.get("country")
    postage: dict[str, tuple[Step, ...]] = {}
    for zone, stamps in table.items():
        for name in dict.fromkeys(HOME if name == home else name for name in zone.destinations):
            if name in postage:
                raise ValueError(f"The postage table has {name} twice. Keep one of the two.")
            postage[name] = _steps(zone.typed, stamps)
    if postage and "country" not in settings["place"].keys:
        raise ValueError(
            Phrase("Postage depends on where you post from. Give {country}, such as USA.")
        )
    if home and postage and HOME not in postage:
        raise ValueError(
            Phrase("The postage table has no rates for {}. Add them under {home}.").format(home)
        )
    return Post(postage=postage, **settings)


_OWN_SHEET = RecordShape(
    LabelSheet,
    {
        "paper": Key(choice("letter", "a4"), "The sheet's size; by default the desk's paper."),
        "columns": Key(values.whole(1, 10), "Give the labels across a sheet.", required=True),
        "rows": Key(values.whole(1, 30), "Give the labels down a sheet.", required=True),
        "width": Key(_LENGTH, "Give a label's width, as in 63.5 mm.", required=True),
        "height": Key(_LENGTH, "Give a label's height, as in 1 in.", required=True),
        "left": Key(_LENGTH, "Give the margin left of the first label.", required=True),
        "top": Key(_LENGTH, "Give the margin above the first label.", required=True),
        "column_gap": Key(_LENGTH, "The space between two labels side by side."),
        "row_gap": Key(_LENGTH, "The space between a label and the one below."),
    },
)
_NUDGE = RecordShape(
    Nudge,
    {
        "right": Key(_OFFSET, "How far to the right, as in 1 mm. For left, -1 mm."),
        "down": Key(_OFFSET, "How far down, as in 1 mm. For up, -1 mm."),
    },
)
_ENVELOPE = RecordShape(
    Envelope,
    {
        "size": Key(Value(_envelope_size), f"{', '.join(ENVELOPES)}, or as 229 x 162 mm."),
        "weight": Key(_WEIGHT, "What one weighs; by default an estimate from its size."),
        "cost": Key(PRICE, "What one costs, which a price per page passes on."),
    },
)
_STAMPS = MapOf(Value(lambda text: Limit(measures.weight(text), text)), PRICE)
POST = RecordShape(
    _post,
    {
        "form": Key(choice(*get_args(CopyForm)), "How a copy is printed; by default booklet."),
        "labels": Key(
            Either(text=Value(label_sheet_named), mapping=_OWN_SHEET),
            "5160, L7160, or the measurements of another sheet.",
        ),
        "nudge": Key(_NUDGE, "Moves the labels' printing, to suit your printer."),
        "envelope": Key(_ENVELOPE, "The envelope."),
        "sheet_weight": Key(_WEIGHT, "What a sheet of your paper weighs, as in 4.5 g."),
        "country": Key(COUNTRY, "The country that you post from."),
        "postage": Key(
            MapOf(ZONE, _STAMPS),
            "For home, other countries and elsewhere: the postage up to each weight.",
            field="table",
            heads=("To", "Rates", "Up to this weight", "Postage"),
        ),
        "example": Key(FLAG, "Marks the rates as made up, so that nobody is charged by them."),
    },
)
