"""A page for each player and GM, and the index of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from zinepress.issues.edition.blocks import Row, Table, columns
from zinepress.issues.edition.words import counted, listed, player
from zinepress.model.names import by_surname
from zinepress.model.stints import Stint
from zinepress.publish.archive import addresses
from zinepress.publish.archive.page_writer import PageWriter
from zinepress.publish.archive.pages import ROWS_A_PAGE, PageSection, SitePage
from zinepress.publish.archive.player_ratings import rating_sections
from zinepress.publish.archive.site_contents import Participant
from zinepress.register.games import Ending, Game, Seat

_BUSIEST = 50
_OTHER = "Other"
_PLAYED = columns("Number", "Variant", "Nickname", "Position", "Outcome")


def player_pages(writer: PageWriter) -> Iterator[SitePage]:
    people = writer.site_contents.people
    by_initial: dict[str, list[Participant]] = defaultdict(list)
    for person in people.values():
        by_initial[_initial(person.name)].append(person)
        yield _page(writer, person)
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
    printed_in = (row.printed_list.issue for row in person.printed)
    return SitePage(
        addresses.player(name),
        name,
        f"{name}. {summary}",
        [
            PageSection("Games played", [_played(writer, person)]),
            *rating_sections(writer, person),
            PageSection("Games run as GM", [writer.games(person.ran)] if person.ran else []),
        ],
        above=writer.join([writer.to(addresses.PLAYERS, "Players"), initial], " / "),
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
