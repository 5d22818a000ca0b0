"""A page for each rating list, and the index of them."""

from collections.abc import Iterator
from html import escape

from zinepress.issues.edition.blocks import Block, Heading, Note, Row, Table, columns
from zinepress.issues.edition.carried_notes import estimate_key
from zinepress.issues.edition.explanations import list_rules
from zinepress.issues.edition.rating_tables import ListOptions, computed_blocks, players_table
from zinepress.issues.edition.words import counted
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.published import LIST_KINDS
from zinepress.publish.archive.site_contents import FROM_DRAFTS
from zinepress.publish.archive.site_pages import PageSection, SitePage
from zinepress.publish.typeset.web import Html
from zinepress.rating.list_rows import Standing
from zinepress.rating.standings import Standings

_LEADERS = 5


def rating_pages(writer: PageWriter) -> Iterator[SitePage]:
    lists = writer.site_contents.lists
    for name, standings in lists.items():
        yield _page(writer, name, standings)
    sections = [
        PageSection(
            writer.to(addresses.rating_list(name), standings.computed_list.title),
            _leaders(standings),
        )
        for name, standings in lists.items()
    ]
    sections.append(PageSection("Lists as they were printed", [_printings(writer)]))
    said = f"{counted(len(lists), 'list')}, worked out from the finished games in the register."
    is_draft = any(_rests_on_drafts(writer, standings) for standings in lists.values())
    yield SitePage(
        addresses.RATINGS,
        "Ratings",
        said,
        sections,
        below=said,
        draft_notice=FROM_DRAFTS if is_draft else "",
    )


def list_summary(standings: Standings) -> str:
    players, games = len(standings.players), len(standings.computed_list.games)
    since = " since the printed list that it continues" if standings.computed_list.carried else ""
    return (
        f"A rating list of {counted(players, 'player')}, covering {counted(games, 'game')}{since}."
    )


def _leaders(standings: Standings) -> list[Block]:
    leaders = [row for row in standings.players[:_LEADERS] if row.rank]
    return [Note(list_summary(standings)), *_keyed(leaders)]


def _keyed(rows: list[Standing]) -> list[Block]:
    return [players_table(rows, ()), *(Note(said, "key") for said in estimate_key(rows))]


def _printings(writer: PageWriter) -> Table:
    rows = (
        Row((writer.issue(ref), issue.edition.date, part.title))
        for ref, issue in reversed(writer.site_contents.issues.items())
        for part in issue.edition.parts
        if part.kind in LIST_KINDS
    )
    return Table("flowing mentions", columns("Issue", "Date", "List"), tuple(rows))


def _rests_on_drafts(writer: PageWriter, standings: Standings) -> bool:
    return any(step.games and step.ref in writer.site_contents.drafts for step in standings.steps)


def _page(writer: PageWriter, name: str, standings: Standings) -> SitePage:
    def blocks(*show: str) -> list[Block]:
        everyone = ListOptions(show, top=len(standings.players))
        printed = computed_blocks(standings, everyone, writer.site_contents.zine_titles)
        return [block for block in printed if not isinstance(block, Heading)]

    title, summary = standings.computed_list.title, list_summary(standings)
    unranked = [row for row in standings.players if not row.rank]
    return SitePage(
        addresses.rating_list(name),
        f"Ratings: {title}",
        f"{title}. {summary}",
        [
            PageSection("", [writer.rules(name), *blocks("players", "census")]),
            PageSection("By position", blocks("positions")),
            PageSection("Too few games", _keyed([row for row in unranked if row.active])),
            PageSection("Inactive", _keyed([row for row in unranked if not row.active])),
            PageSection("The rules", [_rules(writer, standings)]),
            PageSection(
                "The games covered",
                [_linked(writer, block, standings) for block in blocks("coverage")],
            ),
        ],
        above=writer.to(addresses.RATINGS, "Ratings"),
        heading=title,
        below=summary,
        draft_notice=FROM_DRAFTS if _rests_on_drafts(writer, standings) else "",
    )


def _rules(writer: PageWriter, standings: Standings) -> Html:
    """Returns a list's rules, each with the anchor that its letter in the workings leads to."""
    view = writer.site_contents.view
    rules = standings.computed_list.system.rules() | list_rules(standings, view.catalogue)
    items = (
        f'<dt id="rule-{escape(label.replace(" ", "-"))}">{escape(label)}</dt>'
        f"<dd>{writer.phrase(words)}</dd>"
        for label, words in rules.items()
    )
    return Html(f'<dl class="list-rules" id="rules">{"".join(items)}</dl>')


def _linked(writer: PageWriter, block: Block, standings: Standings) -> Block:
    """Returns the table of coverage with links to its issues, and any other block as it is."""
    if not isinstance(block, Table):
        return block
    rows = (
        Row((writer.join([writer.issue(step.ref), f"({step.date.year})"]), *row.cells[1:]))
        for (step, _), row in zip(standings.coverage(), block.rows, strict=True)
    )
    return block._replace(rows=tuple(rows))
