"""The register, year by year."""

from collections.abc import Iterator

from zinepress.issues.edition.blocks import Note, Row, Table, columns
from zinepress.issues.edition.statistics import zine_table
from zinepress.issues.edition.words import counted
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.site_pages import PageSection, SitePage
from zinepress.publish.typeset.plot import years_plot
from zinepress.publish.typeset.web import Html
from zinepress.register.statistics import StartsAndFinishes, by_year


def year_pages(writer: PageWriter) -> Iterator[SitePage]:
    site_contents = writer.site_contents
    years = year_links(writer)
    for year, games in site_contents.years.items():
        title = f"Games of {year}" if year else "Undated games"
        said = f"{counted(len(games), 'game')} in the register, by number."
        if not year:
            said = f"{counted(len(games), 'game')} with no number, whose start is not on record."
        yield SitePage(
            addresses.year(year),
            title,
            f"{title}. {said}",
            [PageSection("", [years, writer.games(games)])],
            above=writer.to(addresses.REGISTER, "Games"),
            below=said,
            draft_notice=site_contents.draft_notice(games),
        )
    said = f"{counted(len(site_contents.games), 'game')}, by the year of their Miller numbers."
    files = (writer.to(addresses.REGISTER_CSV, "CSV"), writer.to(addresses.REGISTER_JSON, "JSON"))
    sections = [
        PageSection("", [years]),
        PageSection("Starts by year", _starts(writer)),
        PageSection("By zine", [zine_table(site_contents.games)]),
        PageSection(
            "To take away",
            [Note(writer.join(["The whole register, as", files[0], "or", files[1]]))],
        ),
    ]
    notice = site_contents.draft_notice(site_contents.games)
    yield SitePage(
        addresses.REGISTER, "The register", said, sections, below=said, draft_notice=notice
    )


def year_links(writer: PageWriter) -> Html:
    years = sorted(writer.site_contents.years, key=lambda year: (year is None, year))
    return writer.choices(
        "Years", (writer.to(addresses.year(y), str(y or "Undated")) for y in years)
    )


def _starts(writer: PageWriter) -> list[Note | Html]:
    numbered = writer.site_contents.years
    counts = {year: StartsAndFinishes() for year in numbered if year} | by_year(
        writer.site_contents.games
    )
    if not counts:
        return []
    rows = []
    for year, count in sorted(counts.items()):
        label = writer.to(addresses.year(year), str(year)) if year in numbered else str(year)
        games = len(numbered.get(year, ()))
        rows.append(Row((label, str(games), str(count.starts), str(count.finishes))))
    table = Table("statistics", columns("Year", ">Games", ">Starts", ">Finishes"), tuple(rows))
    starts = {year: count.starts for year, count in counts.items()}
    plot = years_plot(f"Starts in each year from {min(starts)} to {max(starts)}", starts)
    key = (
        "Starts and finishes are those printed in this archive's issues. A start counts in the "
        "year of its number, and a finish in the year that it was printed."
    )
    return [writer.beside(plot, table), Note(key, "key")]
