"""Counts over the register, and the games whose results are overdue."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec import Struct

from zinepress.model.dates import IssueDate
from zinepress.model.names import by_surname, fold
from zinepress.register.games import Game

UNKNOWN = "(not known)"


class StartsAndFinishes(Struct):
    starts: int = 0
    finishes: int = 0


class PowerRecord(Struct):
    games: int = 0
    wins: int = 0
    draws: int = 0
    survivals: int = 0
    eliminations: int = 0


def by_year(games: Iterable[Game]) -> dict[int, StartsAndFinishes]:
    """Counts starts in the year of their number, and finishes in the year they were printed."""
    years: dict[int, StartsAndFinishes] = defaultdict(StartsAndFinishes)
    for game in _not_void(games):
        if game.start and game.start_year:
            years[game.start_year].starts += 1
        if game.ending:
            years[game.ending.year].finishes += 1
    return dict(sorted(years.items()))


def by_variant(games: Iterable[Game]) -> dict[str, StartsAndFinishes]:
    return _busiest_first(games, lambda game: game.variant.name)


def by_zine(games: Iterable[Game]) -> dict[str, StartsAndFinishes]:
    return _busiest_first(games, lambda game: game.zine)


def _busiest_first(
    games: Iterable[Game], name_of: Callable[[Game], str]
) -> dict[str, StartsAndFinishes]:
    spellings: dict[str, str] = {}
    counts: dict[str, StartsAndFinishes] = defaultdict(StartsAndFinishes)
    for game in _not_void(games):
        name = name_of(game) or UNKNOWN
        count = counts[spellings.setdefault(fold(name), name)]
        if game.start:
            count.starts += 1
        if game.ending:
            count.finishes += 1
    return dict(sorted(counts.items(), key=lambda c: (-c[1].starts - c[1].finishes, fold(c[0]))))


def by_power(games: Iterable[Game]) -> dict[str, PowerRecord]:
    records: dict[str, PowerRecord] = defaultdict(PowerRecord)
    for game in games:
        if game.status == "finished" and game.ending and game.ending.result:
            is_win = game.ending.result.is_win
            for seat in game.ending.seats:
                record = records[seat.power]
                record.games += 1
                if seat.in_result and is_win:
                    record.wins += 1
                elif seat.in_result:
                    record.draws += 1
                elif seat.survived:
                    record.survivals += 1
                if seat.survived is False:
                    record.eliminations += 1
    return dict(sorted(records.items()))


def overdue(games: Iterable[Game], years: int, today: IssueDate) -> dict[str, list[Game]]:
    by_gm: dict[str, list[Game]] = defaultdict(list)
    for game in games:
        if game.status == "running" and _began(game) <= (today.year - years, today.month):
            by_gm[game.gm or UNKNOWN].append(game)
    gms = sorted(by_gm, key=lambda gm: (gm == UNKNOWN, by_surname(gm)))
    return {gm: by_gm[gm] for gm in gms}


def _began(game: Game) -> tuple[int, int]:
    """Returns when a game was first printed or, if in a later year, the end of its number's."""
    printed = game.mentions[0].date
    return min((printed.year, printed.month), (game.start_year or printed.year, 12))


def _not_void(games: Iterable[Game]) -> Iterable[Game]:
    return (game for game in games if not game.void)
