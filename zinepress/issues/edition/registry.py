"""The recat and the catalogue of variants, as tables."""

from collections.abc import Iterable

from zinepress.issues.edition.blocks import Row, Table, columns
from zinepress.issues.edition.words import listed, sentence
from zinepress.model.registry import OldDesignator, Variant


def recat_table(rows: Iterable[OldDesignator]) -> Table:
    return Table("recat", columns("Old", ">New", "Name"), tuple(map(_recat_row, rows)))


def _recat_row(row: OldDesignator) -> Row:
    new = " ".join(_starred(designator, row.provisional) for designator in row.new)
    notes = [row.note] if row.note else []
    if row.copy == "wanted":
        notes.append("copy wanted")
    if row.doubt:
        notes.append(f"? {row.doubt}")
    aside = "; ".join(notes)
    name = row.name or listed(row.covers)
    return Row((row.old, new or "----", f"{name} [{aside}]".strip() if aside else name))


def _starred(designator: str, is_provisional: bool) -> str:
    return f"*{designator}" if is_provisional else designator


def credit(variant: Variant) -> str:
    said = [f"Variant {variant.designator}"]
    if variant.designer:
        said.append(f"Designed by {variant.designer}")
    published = ", ".join(str(fact) for fact in (variant.source, variant.year) if fact)
    if published:
        said.append(f"Published in {published}")
    return " ".join(map(sentence, said))


def catalogue_table(variants: Iterable[Variant]) -> Table:
    heads = columns(">Number", "Name", ">Players", ">Centres", "Designer", "Copy")
    rows = (
        Row(
            (
                _starred(v.designator, v.provisional),
                v.name,
                str(v.known_players or ""),
                str(v.known_centres or ""),
                v.designer,
                v.copy or "",
            )
        )
        for v in variants
    )
    return Table("catalogue", heads, tuple(rows))
