"""A page for each variant, with its rules and map if they are public, and the catalogue."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from zinepress.issues.edition.blocks import Column, Note, Phrase, Prose, Row, Table, plain
from zinepress.issues.edition.catalogue import catalogue_table, recat_table
from zinepress.issues.edition.statistics import power_table
from zinepress.issues.edition.words import counted, listed
from zinepress.model.registry import OldDesignator, Variant
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import ArchiveWeb, PageWriter
from zinepress.publish.archive.site_pages import PageSection, SitePage
from zinepress.publish.typeset.web import Html
from zinepress.register.games import Game


class PostedFile(NamedTuple):
    name: str
    suffix: str = ""
    data: bytes = b""
    markdown: str = ""
    pictures: Mapping[str, "PostedFile"] = {}
    """By their addresses in the Markdown."""

    def address(self, designator: str) -> str:
        return f"variants/files/{designator}-{self.name}{self.suffix}"


Posted = Mapping[str, Sequence[PostedFile]]
"""The files of each public variant, by its designator."""


def holding_files(posted: Posted) -> Iterator[tuple[str, bytes]]:
    for designator, files in posted.items():
        every = (each for one in files for each in (one, *one.pictures.values()))
        yield from {one.address(designator): one.data for one in every if one.data}.items()


def holding_sections(writer: PageWriter, variant: Variant, posted: Posted) -> Iterator[PageSection]:
    for one in posted.get(variant.designator, ()):
        yield PageSection(one.name.capitalize(), [_shown(writer, variant, one)])


def _shown(writer: PageWriter, variant: Variant, one: PostedFile) -> Html:
    def source_of(address: str) -> str:
        return writer.url(one.pictures[address].address(variant.designator))

    if one.markdown:
        return Html(ArchiveWeb(writer.phrases, source_of).block(Prose(one.markdown)))
    address, words = one.address(variant.designator), f"The {one.name} of {variant.name}"
    if one.suffix == ".pdf":
        return writer.tag("p", "download", writer.to(address, f"{words} (PDF)"))
    url = writer.url(address)
    picture = f'<img src="{url}" alt="{escape(words)}">'
    return Html(f'<p><a href="{url}">{picture}</a></p>')


_PROVISIONAL = "A * marks a number that is provisional."


def variant_pages(writer: PageWriter, posted: Posted) -> Iterator[SitePage]:
    variants = writer.site_contents.variants
    for address, (variant, games) in variants.items():
        yield _page(writer, address, variant, games, posted)
    played = sorted((each for each in variants.values() if each[1]), key=lambda e: -len(e[1]))
    said = f"{counted(len(variants), 'variant')}, of which {len(played)} have games on record."
    recat = _recat(writer, list(writer.site_contents.view.catalogue.recat.values()))
    rest = [each for each in variants.values() if not each[1]]
    is_marked = any(variant.provisional for variant, _ in variants.values())
    sections = [
        PageSection("", [Note(_PROVISIONAL if is_marked else "", "key")]),
        PageSection("Played", [_catalogue(writer, played)]),
        PageSection("With no game on record", [_catalogue(writer, rest)]),
        PageSection("Old designators", [recat]),
    ]
    yield SitePage(addresses.VARIANTS, "Variants", said, sections, below=said)


def variant_title(variant: Variant) -> str:
    return f"{variant.name} ({variant.designator})" if variant.designator else variant.name


def variant_summary(variant: Variant, games: list[Game]) -> str:
    designer = f" by {variant.designer}" if variant.designer else ""
    return f"A variant{designer}, with {counted(len(games), 'game')} on record."


def _catalogue(writer: PageWriter, entries: list[tuple[Variant, list[Game]]]) -> Table:
    table = catalogue_table(variant for variant, _ in entries)
    rows = []
    for (variant, games), row in zip(entries, table.rows, strict=True):
        name = writer.to(addresses.variant(variant), variant.name)
        rows.append(Row((row.cells[0], name, str(len(games) or ""), *row.cells[2:])))
    heads = (*table.columns[:2], Column("Games", "figure"), *table.columns[2:])
    return Table(table.kind, heads, tuple(rows))


def _recat(writer: PageWriter, olds: list[OldDesignator]) -> Table:
    view, table = writer.site_contents.view, recat_table(olds)
    rows = []
    for old, row in zip(olds, table.rows, strict=True):
        mark = "*" if old.provisional else ""
        links = (writer.to(addresses.variant(view.variants[new]), mark + new) for new in old.new)
        rows.append(Row((old.old, writer.join(links) or row.cells[1], plain(row.cells[2]))))
    return table._replace(rows=tuple(rows))


def _page(
    writer: PageWriter, address: str, variant: Variant, games: list[Game], posted: Posted
) -> SitePage:
    site_contents, summary = writer.site_contents, variant_summary(variant, games)
    lists = writer.join(_rating_lists(writer, variant, games), ", ")
    return SitePage(
        address,
        variant_title(variant),
        f"{variant.name}. {summary}",
        [
            PageSection("", [writer.facts(_entry(writer, variant) | {"Rated in": lists})]),
            *holding_sections(writer, variant, posted),
            PageSection(
                "Old designators",
                [_recat(writer, site_contents.old_designators[variant.designator])],
            ),
            *_results(variant, games),
            PageSection("Games", [writer.games(games)]),
        ],
        above=writer.to(addresses.VARIANTS, "Variants"),
        heading=variant.name,
        below=summary,
        draft_notice=site_contents.draft_notice(games),
    )


def _results(variant: Variant, games: list[Game]) -> Iterator[PageSection]:
    """Gunboat is another game on the same board, so its results are never added to the rest."""
    yield PageSection("Results by power", [power_table([g for g in games if not g.gunboat])])
    is_all_gunboat = variant.gunboat and all(game.gunboat for game in games)
    title = "Results by power" if is_all_gunboat else "Gunboat results by power"
    yield PageSection(title, [power_table([g for g in games if g.gunboat])])


def _rating_lists(writer: PageWriter, variant: Variant, games: list[Game]) -> Iterator[Phrase]:
    """Yields a link to each list that covers a game of the variant, or that asks for it by name."""
    catalogue = writer.site_contents.view.catalogue
    for name, standings in writer.site_contents.lists.items():
        computed_list = standings.computed_list
        asked = (v for text in computed_list.settings.games.variants for v in catalogue.named(text))
        is_covered = any(g.key in computed_list.games or g.key in computed_list.held for g in games)
        if is_covered or variant.designator in (each.designator for each in asked):
            yield writer.to(addresses.rating_list(name), computed_list.title)


def _entry(writer: PageWriter, variant: Variant) -> dict[str, Phrase | None]:
    known, designator = writer.site_contents.view.variants, variant.designator
    whole = known.get(designator.rpartition("-")[0])
    subgames = (known[f"{designator}-{letter.lstrip('-')}"] for letter in variant.subgames)
    number = f"{designator} (provisional)" if variant.provisional else designator
    return {
        "Number": number or "not in the catalogue",
        "Category": variant.category,
        "Designer": variant.designer,
        "Published": str(variant.year or ""),
        "Source": variant.source,
        "Players": str(variant.known_players or ""),
        "Powers": listed(variant.known_powers),
        "Also called": "; ".join(
            f"{power}: {', '.join(names)}" for power, names in variant.other_names.items()
        ),
        "Centres": str(variant.known_centres or ""),
        "First year": str(variant.known_first_year or ""),
        "Gunboat": "yes" if variant.gunboat else "",
        "Subgame of": writer.to(addresses.variant(whole), whole.name) if whole else "",
        "Subgames": writer.join((writer.to(addresses.variant(s), s.name) for s in subgames), ", "),
        "Copy": variant.copy,
        "Sheets": str(variant.sheets or ""),
        "Note": variant.note,
    }
