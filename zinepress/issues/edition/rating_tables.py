"""Rating lists, computed or reprinted: boards, movement, key, census and coverage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from zinepress.issues.edition.blocks import (
    Block,
    Heading,
    Note,
    Phrase,
    Placing,
    Row,
    Table,
    columns,
    joined,
)
from zinepress.issues.edition.carried_notes import (
    ESTIMATE_MARK,
    estimate_key,
    rating_text,
    source_note,
)
from zinepress.issues.edition.words import (
    NO_BREAK,
    counted,
    game_link,
    player,
    sentence,
    short_name,
)
from zinepress.model.rating_lists import Board, Census, Reprint, ReprintedCoverage
from zinepress.model.sections import IssueRef
from zinepress.rating import list_rows
from zinepress.rating.careers import Scored
from zinepress.rating.list_rows import Standing, ranked, rating_needed
from zinepress.rating.standings import Standings


class LastList(NamedTuple):
    printed: Mapping[str, Placing]
    unprinted: Mapping[str, Placing]
    """Those who stood below the last row printed, and so are not new."""

    def placing_of(self, name: str) -> Placing | None:
        return self.printed.get(name) or self.unprinted.get(name)


def placing(row: Standing) -> Placing:
    return Placing(row.name, row.rank or 0, row.board or "")


def opening_list(standings: Standings) -> LastList:
    rows = ranked((c.row for c in standings.computed_list.opening.values()), standings.boards)
    return LastList({row.name: placing(row) for row in rows}, {})


def row_limit(standings: Standings, top: int | None) -> int | None:
    """Returns the most rows that a list prints, or None if it prints everyone ranked."""
    if top is None:
        return standings.seats or None
    return top


def movement_of(row: Standing, last: LastList) -> str:
    before = last.placing_of(row.name)
    if before is None or row.rank is None:
        return "new"
    gain = before.rank - row.rank
    if gain == 0:
        return "same"
    return f"up {gain}" if gain > 0 else f"down {-gain}"


def board_changes(rows: Sequence[Standing], last: LastList, in_full: bool) -> Iterator[Note]:
    leavers: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        before = last.placing_of(row.name)
        if before and before.board not in ("", row.board):
            leavers[before.board].append(row.name)
    groups = [joined([_linked(names), f" from {board}"]) for board, names in leavers.items()]
    if groups:
        yield Note(
            joined(["Changed boards: ", joined(groups, "; ")]), "key", None if in_full else ""
        )


def departures(
    standings: Standings, rows: Sequence[Standing], top: int | None, last: LastList
) -> Iterator[Note]:
    """Yields the notes on those who were printed last time and are not among `rows`.

    A player whom a shorter list merely has no room for has not moved, and is not mentioned.
    """
    shown = {row.name for row in rows}
    missing = [name for name in last.printed if name not in shown]
    if not missing:
        return
    on_list = {row.name for row in standings.top(None)}
    had_room = set(list(last.printed)[: row_limit(standings, top)])
    overtaken = [name for name in missing if name in on_list and name in had_room]
    if top is None:
        gone = [name for name in missing if name in had_room or name not in on_list]
    else:
        gone = [name for name in missing if name not in on_list]
        if overtaken:
            yield _naming(f"Out of the top {top}: ", overtaken)
    if gone:
        yield _naming("Gone since last time: ", gone)


def _naming(opening: str, names: Sequence[str]) -> Note:
    return Note(joined([opening, _linked(names)]), "key")


def _linked(names: Sequence[str]) -> Phrase:
    return joined(map(player, names), ", ")


LIST_PARTS = ("players", "positions", "census", "coverage")
COVERAGE_TITLE = "The games covered"
_ORDINALS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


class ListOptions(NamedTuple):
    show: Sequence[str] = LIST_PARTS
    top: int | None = None
    before: LastList | None = None
    """The list as last printed, if movement is wanted."""
    covered: IssueRef | None = None
    """The last issue whose games need not be listed again."""
    notes: bool = False
    """Whether paper has all the notes, and not just a short key."""


def printed_rows(standings: Standings, top: int | None) -> list[Standing]:
    return standings.top(row_limit(standings, top))


def computed_blocks(
    standings: Standings, options: ListOptions, zine_titles: Mapping[str, str]
) -> Iterator[Block]:
    rows = printed_rows(standings, options.top)
    if "players" in options.show:
        if standings.steps:
            ref = standings.steps[-1].ref
            yield Note(f"Games through {ref.title(zine_titles[ref.zine])}.")
        if rows:
            if "positions" in options.show and standings.positions:
                yield Heading("The players")
            yield players_table(rows, standings.boards, options.before)
            if options.before is not None:
                yield from board_changes(rows, options.before, options.notes)
                yield from departures(standings, rows, options.top, options.before)
            yield from rows_key(rows, options.before is not None, options.notes)
        else:
            yield Note("Nobody is ranked yet.")
    if "positions" in options.show and standings.positions:
        yield Heading("The positions")
        yield positions_table(standings.positions)
    if "census" in options.show:
        is_asked_for = options.notes or set(options.show) != set(LIST_PARTS)
        yield _census(standings, is_asked_for)
    yield from source_note(standings.computed_list, options.show, options.notes)
    if "coverage" in options.show and standings.tally.total():
        yield from _coverage(standings, options.covered, zine_titles)


def reprinted_blocks(
    reprint: Reprint, boards: Sequence[Board], show: Sequence[str]
) -> Iterator[Block]:
    rows = list_rows.reprinted(reprint.players, boards)
    faults: list[str] = []
    yield Note(sentence(f"Reprinted from {reprint.source}"), "source opening")
    if "players" in show and rows:
        if "positions" in show and reprint.positions:
            yield Heading("The players")
        yield players_table(rows, boards)
        yield from rows_key(rows)
        faults += list_rows.wrong_average_notes(reprint.players)
    if "positions" in show and reprint.positions:
        yield Heading("The positions")
        yield positions_table(list_rows.reprinted(reprint.positions))
        faults += list_rows.wrong_average_notes(reprint.positions)
    if "census" in show and reprint.census:
        yield Note(" ".join(_counts(reprint.census, rating_needed(rows, boards), boards)), "census")
    if "coverage" in show and reprint.coverage:
        if set(show) != {"coverage"}:
            yield Heading(COVERAGE_TITLE)
        lines = (Row((f"#{c.issue} ({c.year})", _reprinted_games(c))) for c in reprint.coverage)
        yield Table("coverage", columns("Issue", "Games"), tuple(lines))
        faults += list_rows.wrong_count_notes(reprint)
    if faults:
        yield Note(" ".join(faults), "source")


def players_table(
    rows: Sequence[Standing], boards: Sequence[Board], before: LastList | None = None
) -> Table:
    headings = dict(_board_headings(boards, len(rows)))
    averaged = any(row.points is not None for row in rows)
    heads = columns(">Rank", "Name", ">Games", ">Points", ">Average")
    if not averaged:
        heads = columns(">Rank", ">Rating", "Name", ">Games", ">Year")
    if before is not None:
        heads += columns("Move")
    lines = []
    for n, row in enumerate(rows):
        cells = _average_cells(row, player(row.name)) if averaged else _rating_cells(row)
        moved = () if before is None else (movement_of(row, before),)
        lines.append(Row((*cells, *moved), heading=headings.get(n, "")))
    has_signs = before is not None or any(row.estimated for row in rows)
    return Table("ratings", heads, tuple(lines), has_signs)


def positions_table(rows: Iterable[Standing]) -> Table:
    heads = columns(">Rank", "Position", ">Games", ">Points", ">Average")
    return Table("ratings", heads, tuple(Row(_average_cells(row, row.name)) for row in rows))


def _rank(row: Standing) -> str:
    """Returns a rank, with = if it is tied, or else a space to keep the digits in line."""
    return f"{row.rank}{'=' if row.tied else NO_BREAK}" if row.rank else ""


def _rating_cells(row: Standing) -> tuple[Phrase, ...]:
    name = joined([player(row.name), f"({row.wins}W)" if row.wins else ""], " ")
    games = f"{row.games}+{row.standbys}" if row.standbys else str(row.games or "")
    return _rank(row), rating_text(row), name, games, str(row.last_year or "")[2:]


def _average_cells(row: Standing, name: Phrase) -> tuple[Phrase, ...]:
    points = "" if row.points is None else str(row.points)
    return _rank(row), name, str(row.games + row.standbys), points, rating_text(row)


def _board_headings(boards: Sequence[Board], rows: int) -> Iterator[tuple[int, str]]:
    seat = 0
    for n, board in enumerate(boards):
        ordinal = _ORDINALS[n] if n < len(_ORDINALS) else n + 1
        span = f"{seat + 1}-{seat + board.size}" if board.size > 1 else seat + 1
        yield seat, f"Board {ordinal}: The {board.name} Board [#{span}]"
        seat += board.size
    if boards and rows > seat:
        yield seat, "Off the boards"


def rows_key(
    rows: Sequence[Standing], has_moves: bool = False, in_full: bool = False
) -> Iterator[Note]:
    key = []
    if any(row.points is None and (row.wins or row.games or row.standbys) for row in rows):
        key.append(
            "(2W) is two wins, 6+1 is six games started and one as standby, and the year is that "
            "of the last result."
        )
    if any(row.tied for row in rows):
        key.append("An = marks equal ratings.")
    key += estimate_key(rows)
    if in_full:
        brief = " ".join([*key, *["↑ and ↓ are places gained and lost."] * has_moves])
        brief = brief.replace(f"A {ESTIMATE_MARK} ", "A * ")
    else:
        brief = _short_key(rows, has_moves)
    if key or brief:
        yield Note(" ".join(key), "key", brief)


def _short_key(rows: Sequence[Standing], has_moves: bool) -> str:
    """Returns a few words on each sign that the printed rows have."""
    rated = [row for row in rows if row.points is None]
    signs = {
        "(2W) two wins": any(row.wins for row in rated),
        "6+1 six games from the start and one as standby": any(row.standbys for row in rated),
        "the year is of the last result": any(row.last_year for row in rated),
        "= marks a tie": any(row.tied for row in rows),
        "* estimated": any(row.estimated for row in rows),
        "↑↓ places gained or lost": has_moves,
    }
    used = [words.replace(" ", NO_BREAK, 1) for words, is_used in signs.items() if is_used]
    return f"Key: {'; '.join(used)}." if used else ""


def _census(standings: Standings, is_on_paper: bool) -> Note:
    needed = None if standings.needed is None else rating_text(standings.top(standings.seats)[-1])
    said = list(_counts(standings.census, needed, standings.boards))
    if standings.active_since:
        said.append(f"It takes a result printed in {standings.active_since} or later to be active.")
    if standings.too_few:
        least = counted(standings.computed_list.settings.min_games, "result")
        said.append(f"It takes {least} to be ranked, which leaves out {standings.too_few}.")
    words = " ".join(said)
    return Note(words, "census", words.replace(ESTIMATE_MARK, "about ") if is_on_paper else "")


def _counts(census: Census, needed: Decimal | str | None, boards: Sequence[Board]) -> Iterator[str]:
    yield (
        f"{counted(census.recorded, 'player')} recorded: "
        f"{census.active} active, {census.inactive} inactive."
    )
    if needed is not None:
        yield f"A rating of {needed} was needed for the last board."
    if boards and census.one_or_higher + census.fractional + census.zero:
        yield (
            f"Off the boards: {census.one_or_higher} rated 1.00 or higher, "
            f"{census.fractional} fractional, {census.zero} at zero."
        )


def _coverage(
    standings: Standings, since: IssueRef | None, zine_titles: Mapping[str, str]
) -> Iterator[Block]:
    tally = standings.tally
    earlier = since and f" Those through {since.title(zine_titles[since.zine])} were listed before."
    yield Heading(COVERAGE_TITLE)
    yield Note(
        f"{counted(tally.total(), 'game')}: {tally['in full']} rated in full, "
        f"{tally['in part']} in part, {tally['no']} not rated.{earlier or ''}"
    )
    rows = tuple(
        Row((f"{s.ref.title(zine_titles[s.ref.zine])} ({s.date.year})", _games(games)))
        for s, games in standings.coverage(since)
    )
    if rows:
        yield Table("coverage", columns("Issue", "Games"), rows)


def _games(games: Iterable[Scored]) -> Phrase:
    rated, unrated = [], []
    for game, scoring in games:
        name = game_link(game, game.number.short if game.number else short_name(game))
        if scoring.unrated:
            unrated.append(joined(["[", name, f" not rated: {scoring.unrated}]"]))
        elif scoring.extent == "in part":
            rated.append(joined([name, "/part"]))
        else:
            rated.append(name)
    return joined([joined(rated, ", "), *unrated], " ")


def _reprinted_games(issue: ReprintedCoverage) -> str:
    marked = dict.fromkeys(issue.rated, "") | dict.fromkeys(issue.in_part, "/part")
    asides = {"not rated": issue.unrated, "temporarily unrated": issue.not_yet}
    return " ".join(
        [
            ", ".join(number.short + marked[number] for number in sorted(marked)),
            *(f"[{', '.join(n.short for n in ns)} {why}]" for why, ns in asides.items() if ns),
        ]
    )
