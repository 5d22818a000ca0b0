"""The ratings on a player's page: as they were printed, and as they are worked out now."""

from collections.abc import Iterator

from zinepress.issues.edition.blocks import Block, Heading, Note, Row, Table, columns
from zinepress.issues.edition.carried_notes import ESTIMATE_MARK, rating_text
from zinepress.issues.edition.explanations import explain_career, explain_uncounted
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.pages import PageSection
from zinepress.publish.archive.site_contents import Participant, Rated
from zinepress.publish.typeset.plot import line_plot
from zinepress.publish.typeset.web import Html

_PRINTED = columns("Issue", "List", ">Rank", ">Rating", ">Games")
_PROGRESS = columns("After", "Year", ">Results", ">Rating")
_AS_PRINTED = "These figures are as they were printed."
_MAY_DIFFER = "A rating below may differ, since it takes in every later game and correction."
_FROM_ELSEWHERE = (
    "A reprinted list was worked out by its own custodian, from games that need not be in this "
    "register."
)
_COUNTS_OWN_GAMES = "A rating below counts those games only if it says that it is carried forward."


def rating_sections(writer: PageWriter, person: Participant) -> Iterator[PageSection]:
    if person.printed:
        yield PageSection("In printed lists", list(_printed(writer, person)))
    ratings = {rated.standings: rated for rated in person.ratings}
    for name, standings in writer.site_contents.lists.items():
        uncounted = list(explain_uncounted(person.name, person.played, standings))
        if standings in ratings:
            blocks = list(_worked_out(writer, name, ratings[standings]))
        elif uncounted:
            blocks = [Note("No game counts towards a rating on this list."), writer.rules(name)]
        else:
            continue
        title = writer.to(addresses.rating_list(name), standings.computed_list.title)
        yield PageSection(title, [*blocks, *uncounted])


def _printed(writer: PageWriter, person: Participant) -> Iterator[Block]:
    rows = []
    for (issue, title, source), _, *figures in reversed(person.printed):
        needs_mark = source and "reprinted" not in title.casefold()
        words = f"{title} (reprinted)".strip() if needs_mark else title
        rows.append(Row((writer.issue(issue), words, *figures)))
    yield Table("printed", _PRINTED, tuple(rows))
    sources = dict.fromkeys(filter(None, (row.printed_list.source for row in person.printed)))
    said = [_AS_PRINTED]
    if any(row.rank.endswith("=") for row in person.printed):
        said.append("An = marks equal ratings.")
    if any(row.rating.startswith(ESTIMATE_MARK) for row in person.printed):
        said.append(f"A {ESTIMATE_MARK} marks an estimate.")
    if person.ratings:
        said.append(_MAY_DIFFER)
    if sources:
        said.append(f"{_FROM_ELSEWHERE} {_COUNTS_OWN_GAMES}" if person.ratings else _FROM_ELSEWHERE)
    yield Note(" ".join(said), "key")
    yield from (Note(source, "key") for source in sources)


def _worked_out(writer: PageWriter, list_name: str, rated: Rated) -> Iterator[Block | Html]:
    row = rated.row
    rank = str(row.rank or "too few games")
    if row.tied:
        rank += " (tied)"
    facts = {
        "Rating": Html(f"<b>{rating_text(row)}</b>{' (estimated)' if row.estimated else ''}"),
        "Rank": rank if row.active else "inactive",
        "Board": row.board,
        "Wins": str(row.wins or ""),
    }
    yield writer.facts(facts)
    if rated.careers:
        yield Heading("Issue by issue")
        yield _progress(writer, rated)
    yield Heading("How it is worked out")
    yield writer.rules(list_name)
    yield from explain_career(rated.standings.careers[row.name])


def _progress(writer: PageWriter, rated: Rated) -> Html:
    days = [writer.site_contents.issues[ref].edition.day for ref, _ in rated.careers]
    figures = [career.figure for _, career in rated.careers]
    rows = (
        Row((writer.issue(ref), day[:4], str(c.row.games + c.row.standbys), rating_text(c.row)))
        for (ref, c), day in zip(rated.careers, days, strict=True)
    )
    first, last = (rating_text(rated.careers[n][1].row) for n in (0, -1))
    said = f"The rating after each issue that changed it, from {first} to {last}"
    table = Table("progress", _PROGRESS, tuple(rows))
    return writer.beside(line_plot(said, [day[:4] for day in days], figures), table)
