"""A page for each player, GM and author, with his ratings, and the index of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from zinepress.issues.edition.blocks import Block, Heading, Note, Row, Table, columns
from zinepress.issues.edition.carried_notes import ESTIMATE_MARK, rating_text
from zinepress.issues.edition.explanations import explain_career, explain_uncounted
from zinepress.issues.edition.words import counted, listed, player
from zinepress.model.names import by_surname
from zinepress.model.stints import Stint
from zinepress.publish.archive import addresses
from zinepress.publish.archive.articles import writings
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.site_contents import Participant, Rated
from zinepress.publish.archive.site_pages import ROWS_A_PAGE, PageSection, SitePage
from zinepress.publish.typeset.plot import line_plot
from zinepress.publish.typeset.web import Html
from zinepress.register.games import Ending, Game, Seat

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


_BUSIEST = 50
_OTHER = "Other"
_PLAYED = columns("Number", "Variant", "Nickname", "Position", "Outcome")


def player_pages(writer: PageWriter) -> Iterator[SitePage]:
    for person in writer.site_contents.people.values():
        yield _page(writer, person)
    people = writer.site_contents.players
    by_initial: dict[str, list[Participant]] = defaultdict(list)
    for person in people.values():
        by_initial[_initial(person.name)].append(person)
    letters = writer.choices("Surnames", (writer.to(addresses.initial(i), i) for i in by_initial))
    for initial, theirs in by_initial.items():
        yield SitePage(
            addresses.initial(initial),
            f"Players: {initial}",
            f"The players and GMs whose surnames come under {initial}.",
            [PageSection("", [letters, _directory(theirs)])],
            above=writer.to(addresses.PLAYERS, "Players"),
        )
    everyone = PageSection("", [_directory(people.values())])
    if len(people) > ROWS_A_PAGE:
        busiest = sorted(people.values(), key=lambda person: -len(person.played))[:_BUSIEST]
        everyone = PageSection("Those with the most games", [_directory(busiest)])
    said = f"{counted(len(people), 'name')} in the register and the rating lists, by surname."
    yield SitePage(
        addresses.PLAYERS, "Players", said, [PageSection("", [letters]), everyone], below=said
    )


def person_summary(person: Participant) -> str:
    said = []
    if person.played:
        said.append(f"Played in {counted(len(person.played), 'game')}.")
    if person.ran:
        said.append(f"GM of {counted(len(person.ran), 'game')}.")
    if person.printed and not person.played:
        lists = {row.printed_list for row in person.printed}
        said.append(f"Ranked in {counted(len(lists), 'printed list')}.")
    elif person.ratings and not person.played:
        said.append("Rated in a list carried forward from print.")
    if person.articles:
        said.append(f"Wrote {counted(len(person.articles), 'article')}.")
    if person.aliases:
        said.append(f"Also known as {listed(person.aliases)}.")
    return " ".join(said)


def _initial(name: str) -> str:
    letter = by_surname(name)[0][:1].upper()
    return letter if letter in tuple(ascii_uppercase) else _OTHER


def _directory(people: Iterable[Participant]) -> Table:
    rows = (
        Row((player(p.name), str(len(p.played) or ""), str(len(p.ran) or ""), _span(p)))
        for p in people
    )
    return Table("people", columns("Name", ">Played", ">As GM", "Games of"), tuple(rows))


def _span(person: Participant) -> str:
    years = sorted({game.start_year or 0 for game in (*person.played, *person.ran)} - {0})
    return "-".join(map(str, dict.fromkeys(years[:1] + years[-1:])))


def _page(writer: PageWriter, person: Participant) -> SitePage:
    name, summary = person.name, person_summary(person)
    initial = writer.to(addresses.initial(_initial(name)), _initial(name))
    above = writer.join([writer.to(addresses.PLAYERS, "Players"), initial], " / ")
    if name not in writer.site_contents.players:
        above = writer.to(addresses.ARTICLES, "Articles")
    printed_in = [row.printed_list.issue for row in person.printed]
    printed_in += (section.issue for section in (*person.articles, *person.letters))
    return SitePage(
        addresses.player(name),
        name,
        f"{name}. {summary}",
        [
            PageSection("Games played", [_played(writer, person)]),
            *rating_sections(writer, person),
            PageSection("Games run as GM", [writer.games(person.ran)] if person.ran else []),
            PageSection("Articles", [writings(writer, person.articles)]),
            PageSection("Letters", [writings(writer, person.letters, has_authors=False)]),
        ],
        above=above,
        below=summary,
        draft_notice=writer.site_contents.draft_notice((*person.played, *person.ran), printed_in),
    )


def _played(writer: PageWriter, person: Participant) -> Table:
    rows = [
        Row(writer.game_rows[game.key].cells[:3] + part)
        for game in person.played
        for part in _finished(game, person.name) or _started(game, person.name)
    ]
    return Table("flowing played", _PLAYED, tuple(rows))


def _finished(game: Game, name: str) -> list[tuple[str, str]]:
    ending = game.ending
    if ending is None:
        return []
    return [
        (_position(seat.power, stint is not seat.stints[0]), _fate(game, ending, seat, stint))
        for seat in ending.seats
        for stint in seat.stints
        if stint.name == name
    ]


def _started(game: Game, name: str) -> list[tuple[str, str]]:
    is_reported = game.status == "finished" and game.seats
    fate = "not in the final report" if is_reported else game.status
    return [(_position(s.power, s.standby), fate) for s in game.roster if s.name == name]


def _position(power: str, is_standby: bool) -> str:
    return f"{power} (standby)".strip() if is_standby else power


def _fate(game: Game, ending: Ending, seat: Seat, stint: Stint) -> str:
    if game.status != "finished":
        return game.status
    if stint.reason:
        return stint.reason
    if ending.result and seat.in_result:
        return "won" if ending.result.is_win else f"{len(ending.winners)}-way draw"
    return {True: "survived", False: "eliminated", None: "finished"}[seat.survived]
