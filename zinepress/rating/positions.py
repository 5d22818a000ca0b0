"""The ranking of a variant's positions, with what a reprint carries forward for each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction

from zinepress.model.problems import Problem, suggest, warning
from zinepress.model.rating_lists import ReprintRow
from zinepress.rating.careers import Scored
from zinepress.rating.list_rows import Standing, averaged, ranked
from zinepress.rating.system import Carried
from zinepress.register.powers import find_power, own_name


def ranked_positions(
    games: Collection[Scored], carried: Carried | None, places: int
) -> list[Standing]:
    points: dict[str, Fraction] = defaultdict(Fraction)
    played: Counter[str] = Counter()
    for _, scoring in games:
        for power, earned in scoring.positions.items():
            points[power] += earned
            played[power] += 1
    powers = tuple(played)
    for row in carried.positions.values() if carried else ():
        power = _power_of(row, powers, games)
        points[power] += Fraction(row.points or 0)
        played[power] += row.games
    return ranked(averaged(power, points[power], played[power], places) for power in played)


def position_warnings(games: Collection[Scored], carried: Carried) -> Iterator[Problem]:
    powers = tuple(dict.fromkeys(power for _, scoring in games for power in scoring.positions))
    matched = {_power_of(row, powers, games) for row in carried.positions.values()}
    unmatched = [power for power in powers if power not in matched]
    for row in carried.positions.values():
        if unmatched and _power_of(row, powers, games) not in powers:
            message = (
                f"No game since has a position called {row.name}, so nothing is added to this row. "
                f"{suggest(row.name, unmatched)}"
            )
            yield warning("reprint-positions", row.place, message)


def _power_of(row: ReprintRow, powers: tuple[str, ...], games: Collection[Scored]) -> str:
    names = {own_name(game.variant, row.name) for game, _ in games}
    try:
        return find_power(names.pop() if len(names) == 1 else row.name, powers)
    except ValueError:
        return row.name
