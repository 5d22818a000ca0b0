"""The catalogue of variants as it is printed, whole or as an update, and the recat."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from zinepress.issues.edition.blocks import (
    Block,
    Edition,
    Heading,
    Note,
    Row,
    Table,
    columns,
    plain,
)
from zinepress.issues.edition.words import listed, sentence
from zinepress.model.registry import CATEGORIES, OldDesignator, Variant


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


Listing = Mapping[str, str]
"""What the catalogue prints of one variant, by the head of each column that is not blank."""

_HEADS = ("No.", "Name", "Designer", "Year", "Pl.", "SC", "Sh.", "Copy")
_FIGURES = ("No.", "Year", "Pl.", "SC", "Sh.")
_MEANINGS = {"Pl.": "players", "SC": "supply centres", "Sh.": "sheets in a copy"}
_HEADS_OF_OLD_EDITIONS = {"Number": "No.", "Players": "Pl.", "Centres": "SC"}
_KIND, _WITHDRAWN_KIND = "catalogue", "withdrawn"


def listing(variant: Variant) -> Listing:
    """Returns what is known of a variant, and nothing that is only assumed."""
    facts = (
        f"*{variant.designator}" if variant.provisional else variant.designator,
        "" if variant.name == variant.designator else variant.name,
        variant.designer,
        variant.year,
        variant.known_players,
        variant.known_centres,
        variant.sheets,
        variant.copy,
    )
    return {head: str(fact) for head, fact in zip(_HEADS, facts, strict=True) if fact}


def catalogue_blocks(listings: Sequence[Listing], if_none: str) -> Iterator[Block]:
    if listings:
        yield _table(_KIND, listings)
        yield Note(_key(listings), "key")
    else:
        yield Note(if_none, "none")


def update_blocks(
    now: Sequence[Listing], before: Mapping[str, Listing], withdrawn: Sequence[Listing], since: str
) -> Iterator[Block]:
    """Yields the listings that are new or changed since an issue, and those that are gone."""
    new = [one for one in now if _designator(one) not in before]
    changed = [one for one in now if before.get(_designator(one), one) != one]
    gone = [{"No.": one["No."], "Name": one.get("Name", "")} for one in withdrawn]
    if not (new or changed or gone):
        yield Note(f"Nothing has changed since {since}.", "none")
        return
    groups = (
        ("New", _KIND, new),
        ("Changed", _KIND, changed),
        ("Withdrawn", _WITHDRAWN_KIND, gone),
    )
    for word, kind, listings in groups:
        if listings:
            yield Heading(f"{word} since {since}")
            yield _table(kind, listings)
    yield Note(_key([*new, *changed]), "key")


def as_printed(editions: Iterable[Edition]) -> dict[str, Listing]:
    """Returns, by designator, what a reader of all these editions was last told of each variant."""
    printed: dict[str, Listing] = {}
    for edition in editions:
        blocks = (block for part in edition.parts for block in part.blocks)
        for table in (block for block in blocks if isinstance(block, Table)):
            if table.kind == _KIND:
                printed |= {_designator(one): one for one in _listings_in(table)}
            elif table.kind == _WITHDRAWN_KIND:
                for one in _listings_in(table):
                    printed.pop(_designator(one), None)
    return printed


def _listings_in(table: Table) -> Iterator[Listing]:
    heads = [_HEADS_OF_OLD_EDITIONS.get(column.head, column.head) for column in table.columns]
    for row in table.rows:
        yield {head: plain(cell) for head, cell in zip(heads, row.cells, strict=True) if cell}


def _designator(one: Listing) -> str:
    return one["No."].removeprefix("*")


def _heads_in_use(listings: Sequence[Listing]) -> list[str]:
    return [head for head in _HEADS if any(head in one for one in listings)]


def _table(kind: str, listings: Sequence[Listing]) -> Table:
    heads, rows = _heads_in_use(listings), []
    for letter, category in groupby(listings, lambda one: _designator(one)[0]):
        first, *rest = (Row(tuple(one.get(head, "") for head in heads)) for one in category)
        words = CATEGORIES.get(letter, "other variants")
        rows += [first._replace(heading=f"{letter}: {words[0].upper()}{words[1:]}"), *rest]
    return Table(kind, columns(*(f">{h}" if h in _FIGURES else h for h in heads)), tuple(rows))


def _key(listings: Sequence[Listing]) -> str:
    heads = _heads_in_use(listings)
    said = [f"{head} = {_MEANINGS[head]}" for head in heads if head in _MEANINGS]
    if any(one["No."].startswith("*") for one in listings):
        said.append("* = a provisional number")
    if any(len(one) < len(heads) for one in listings):
        said.append("a blank = not on record")
    return "; ".join(said) + "." if said else ""
