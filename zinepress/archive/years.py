"""The register, year by year."""

from collections.abc import Iterator

from zinepress.archive import addresses
from zinepress.archive.pages import FROM_DRAFTS, Page, Section
from zinepress.archive.pen import Pen
from zinepress.edition.blocks import Note, Row, Table, columns
from zinepress.edition.statistics import statistics_tables
from zinepress.edition.words import counted
from zinepress.register.statistics import Traffic, by_year
from zinepress.typeset.plot import years_plot
from zinepress.typeset.web import Html


def year_pages(pen: Pen) -> Iterator[Page]:
    holdings = pen.holdings
    years = year_links(pen)
    for year, games in holdings.years.items():
        title = f"Games of {year}" if year else "Undated games"
        said = f"{counted(len(games), 'game')} in the register, by number."
        if not year:
            said = f"{counted(len(games), 'game')} with no number, whose start is not on record."
        yield Page(
            addresses.year(year),
            title,
            f"{title}. {said}",
            [Section("", [years, pen.games(games)])],
            above=pen.to(addresses.REGISTER, "Games"),
            below=said,
            draft_notice=FROM_DRAFTS * holdings.rest_on_drafts(games),
        )
    said = f"{counted(len(holdings.games), 'game')}, by the year of their Miller numbers."
    files = (pen.to(addresses.REGISTER_CSV, "CSV"), pen.to(addresses.REGISTER_JSON, "JSON"))
    sections = [
        Section("", [years]),
        Section("Starts by year", _starts(pen)),
        Section("By zine", list(statistics_tables(holdings.games, ["zine"]))),
        Section(
            "To take away", [Note(pen.join(["The whole register, as", files[0], "or", files[1]]))]
        ),
    ]
    notice = FROM_DRAFTS * holdings.rest_on_drafts(holdings.games)
    yield Page(addresses.REGISTER, "The register", said, sections, below=said, draft_notice=notice)


def year_links(pen: Pen) -> Html:
    years = sorted(pen.holdings.years, key=lambda year: (year is None, year))
    return pen.choices("Years", (pen.to(addresses.year(y), str(y or "Undated")) for y in years))


def _starts(pen: Pen) -> list[Note | Html]:
    numbered = pen.holdings.years
    traffic = {year: Traffic() for year in numbered if year} | by_year(pen.holdings.games)
    if not traffic:
        return []
    rows = []
    for year, count in sorted(traffic.items()):
        label = pen.to(addresses.year(year), str(year)) if year in numbered else str(year)
        games = len(numbered.get(year, ()))
        rows.append(Row((label, str(games), str(count.starts), str(count.finishes))))
    table = Table("statistics", columns("Year", ">Games", ">Starts", ">Finishes"), tuple(rows))
    starts = {year: count.starts for year, count in traffic.items()}
    plot = years_plot(f"Starts in each year from {min(starts)} to {max(starts)}", starts)
    key = (
        "Starts and finishes are those printed in this archive's issues. A start counts in the "
        "year of its number, and a finish in the year that it was printed."
    )
    return [pen.beside(plot, table), Note(key, "key")]
