"""The table of games that are waiting for players."""

from collections.abc import Sequence

from zinepress.issues.edition.blocks import Phrase, Row, Table, columns, joined
from zinepress.issues.edition.words import player
from zinepress.model.entries import Opening
from zinepress.model.registry import Variant
from zinepress.register.games import UNKNOWN_VARIANT, Game
from zinepress.register.gunboat import says_gunboat
from zinepress.register.public import PublicView


def openings_table(openings: Sequence[Opening], view: PublicView) -> Table:
    rows = [_row(opening, view) for opening in openings]
    heads = columns("Variant", "GM", "Zine", "Players")
    filled = [n for n in range(len(heads)) if any(row.cells[n] for row in rows)]
    rows = [row._replace(cells=tuple(row.cells[n] for n in filled)) for row in rows]
    return Table("openings", tuple(heads[n] for n in filled), tuple(rows))


def seat_count(opening: Opening, variant: Variant) -> int | None:
    return opening.players or variant.players or len(variant.powers) or None


def _row(opening: Opening, view: PublicView) -> Row:
    variant = view.catalogue.identify(opening, None, UNKNOWN_VARIANT, [])
    is_gunboat = variant.gunboat if opening.gunboat is None else opening.gunboat
    is_hinted = opening.gunboat is None and says_gunboat(opening.note)
    note = opening.note or ""
    waiting: Phrase = ""
    if is_gunboat or variant.gunboat or is_hinted:
        note = view.names_mask(filter(None, opening.waiting))(note)
    elif opening.waiting:
        waiting = joined(["Waiting: ", joined((_person(n, view) for n in opening.waiting), ", ")])
    cells = (
        Game("", variant=variant, gunboat=is_gunboat).variant_name,
        _person(opening.gm, view) if opening.gm else "",
        opening.zine or "",
        _wanted(len(opening.waiting), seat_count(opening, variant)),
    )
    return Row(cells, tuple(filter(None, (waiting, note))))


def _person(spelling: str, view: PublicView) -> Phrase:
    return player(view.name(spelling) or spelling)


def _wanted(waiting: int, seats: int | None) -> str:
    if seats is None:
        return f"{waiting} signed up" if waiting else ""
    if waiting < seats:
        return f"{seats - waiting} more wanted" if waiting else f"{seats} wanted"
    return "full" if waiting == seats else f"full, and {waiting - seats} over"
