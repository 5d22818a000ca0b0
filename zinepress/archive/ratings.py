"""A page for each rating list, and the index of them."""

from collections.abc import Iterator

from zinepress.archive import addresses
from zinepress.archive.pages import FROM_DRAFTS, Page, Section
from zinepress.archive.pen import Pen
from zinepress.edition.blocks import Block, Heading, Note, Row, Table, columns
from zinepress.edition.lists import Printing, computed_blocks, players_table
from zinepress.edition.words import counted
from zinepress.rating.standings import Standings

_LEADERS = 5


def rating_pages(pen: Pen) -> Iterator[Page]:
    lists = pen.holdings.lists
    for name, standings in lists.items():
        yield _page(pen, name, standings)
    sections = [
        Section(pen.to(addresses.rating_list(name), standings.history.title), _leaders(standings))
        for name, standings in lists.items()
    ]
    sections.append(Section("Lists as they were printed", [_printings(pen)]))
    said = f"{counted(len(lists), 'list')}, worked out from the finished games in the register."
    is_draft = any(_rests_on_drafts(pen, standings) for standings in lists.values())
    yield Page(
        addresses.RATINGS,
        "Ratings",
        said,
        sections,
        below=said,
        draft_notice=FROM_DRAFTS * is_draft,
    )


def list_summary(standings: Standings) -> str:
    players, games = len(standings.players), len(standings.history.games)
    return f"A rating list of {counted(players, 'player')}, covering {counted(games, 'game')}."


def _leaders(standings: Standings) -> list[Block]:
    leaders = [row for row in standings.players[:_LEADERS] if row.rank]
    return [Note(list_summary(standings)), players_table(leaders, ())]


def _printings(pen: Pen) -> Table:
    rows = (
        Row((pen.issue(ref), issue.edition.date, part.title))
        for ref, issue in reversed(pen.holdings.issues.items())
        for part in issue.edition.parts
        if part.kind in ("ratings", "reprinted")
    )
    return Table("flowing mentions", columns("Issue", "Date", "List"), tuple(rows))


def _rests_on_drafts(pen: Pen, standings: Standings) -> bool:
    return any(step.games and step.ref in pen.holdings.drafts for step in standings.steps)


def _page(pen: Pen, name: str, standings: Standings) -> Page:
    def blocks(*show: str) -> list[Block]:
        everyone = Printing(show, top=len(standings.players))
        return list(computed_blocks(standings, everyone, pen.holdings.zine_titles))

    title, summary = standings.history.title, list_summary(standings)
    unranked = [row for row in standings.players if not row.rank]
    covered = (b for b in blocks("coverage") if not isinstance(b, Heading))
    return Page(
        addresses.rating_list(name),
        f"Ratings: {title}",
        f"{title}. {summary}",
        [
            Section("", blocks("players", "census")),
            Section("By position", blocks("positions")),
            Section("Too few games", [players_table([r for r in unranked if r.active], ())]),
            Section("Inactive", [players_table([r for r in unranked if not r.active], ())]),
            Section("The games covered", [_linked(pen, block, standings) for block in covered]),
        ],
        above=pen.to(addresses.RATINGS, "Ratings"),
        heading=title,
        below=summary,
        draft_notice=FROM_DRAFTS * _rests_on_drafts(pen, standings),
    )


def _linked(pen: Pen, block: Block, standings: Standings) -> Block:
    """The table of coverage, with links to its issues."""
    if not isinstance(block, Table):
        return block
    rows = (
        Row((pen.join([pen.issue(step.ref), f"({step.date.year})"]), *row.cells[1:]))
        for (step, _), row in zip(standings.coverage(), block.rows, strict=True)
    )
    return block._replace(rows=tuple(rows))
