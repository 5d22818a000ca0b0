"""Sections drawn from the registry and the zine's settings."""

from collections.abc import Iterable, Iterator

from zinepress.edition.blocks import Block, Items, Note, Row, Table, columns
from zinepress.edition.words import listed
from zinepress.model.registry import OldDesignator, Registry, Variant
from zinepress.model.terms import Terms


def recat_table(rows: Iterable[OldDesignator]) -> Table:
    return Table("recat", columns("Old", ">New", "Name"), tuple(map(_recat_row, rows)))


def _recat_row(row: OldDesignator) -> Row:
    new = " ".join(f"{'*' * row.provisional}{designator}" for designator in row.new)
    notes = (row.note, "copy wanted" * (row.copy == "wanted"), row.doubt and f"? {row.doubt}")
    aside = "; ".join(filter(None, notes))
    name = row.name or listed(row.covers)
    return Row((row.old, new or "----", f"{name} [{aside}]".strip() if aside else name))


def want_list(registry: Registry) -> Items:
    rows: list[Variant | OldDesignator] = [*registry.variants, *registry.recat]
    names = [row.name for row in rows if row.copy == "wanted"]
    return Items(tuple(dict.fromkeys([*names, *registry.wanted])))


def catalogue_table(variants: Iterable[Variant]) -> Table:
    heads = columns(">Number", "Name", ">Players", ">Centres", "Designer", "Copy")
    rows = (
        Row(
            (
                f"{'*' * v.provisional}{v.designator}",
                v.name,
                str(v.players or len(v.powers) or ""),
                str(v.centres or ""),
                v.designer,
                v.copy or "",
            )
        )
        for v in variants
    )
    return Table("catalogue", heads, tuple(rows))


def terms_blocks(terms: Terms) -> Iterator[Block]:
    if terms.per_page is not None:
        said = [f"An issue costs {terms.money(terms.per_page)} a page, plus postage and envelope."]
    elif terms.price:
        said = [f"An issue costs {terms.money(terms.price)}, postpaid."]
    else:
        said = ["It is free."]
    if terms.email_price is not None:
        price = terms.money(terms.email_price) if terms.email_price else "free"
        said.append(f"By e-mail it is {price}.")
    if terms.back_issue is not None:
        said.append(f"Back issues are {terms.money(terms.back_issue)} each.")
    if terms.trades:
        said.append("Trades with other zines are welcome.")
    if terms.free_to:
        said.append(f"It goes free to {listed(terms.free_to)}.")
    yield Note(" ".join(said), "terms")
