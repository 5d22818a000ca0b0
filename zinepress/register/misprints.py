"""A name that a correction has mended is nobody's, and must not live on as a player."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from zinepress.model.entries import Correction
from zinepress.model.issues import Issue
from zinepress.register.games import Game, Register, Seated

Mends = dict[tuple[str, str | None], str | None]
"""The right name, by the power and the wrong one."""


def corrected_spellings(issues: Iterable[Issue]) -> Iterator[str]:
    """Yields the names in corrections, whose capitals prevail unless they are all of one case."""
    for entry in (entry for issue in issues for entry in issue.entries()):
        if isinstance(entry, Correction):
            stints = (stint for position in entry.positions for stint in position.players)
            names = (entry.gm, *(p.name for p in entry.players), *(stint.name for stint in stints))
            yield from (name for name in names if name and name.upper() != name != name.lower())


def roster_mends(before: Game, game: Game) -> Mends:
    # With no start on record, the finish alone says who began.
    was = before.roster or [Seated(seat.power, seat.stints[0].name) for seat in before.seats]
    return _mends(was, game.roster)


def with_mended_names(before: Game, game: Game) -> Game:
    """Carries the names that were mended in a finish to its roster and its statements."""
    assert game.ending
    mends = _mends(_in_seats(before), _in_seats(game))
    # A list of players with no powers loses only a name that has left every seat.
    seated = {one.name for one in _in_seats(game)}
    mends |= {("", gone): new for (_, gone), new in mends.items() if gone not in seated}
    roster = (one._replace(name=mends.get(one[:2], one.name)) for one in game.roster)
    kept = (new for new, old in zip(roster, game.roster, strict=True) if new.name or not old.name)
    signed = (one._replace(name=mends.get(one[:2], one.name) or "") for one in game.statements)
    return game._replace(roster=tuple(kept), ending=game.ending._replace(statements=tuple(signed)))


def _in_seats(game: Game) -> list[Seated]:
    return [Seated(seat.power, stint.name) for seat in game.seats for stint in seat.stints]


def _mends(before: Sequence[Seated], after: Sequence[Seated]) -> Mends:
    """Pairs each name that a power has lost with one that it has gained."""
    mends: Mends = {}
    for power in dict.fromkeys(one.power for one in after):
        was, now = ([one.name for one in some if one.power == power] for some in (before, after))
        gone = [name for name in was if name and name not in now]
        new = [name for name in now if name not in was]
        if power or len(gone) == len(new) == 1:  # The order of a bare list tells nothing.
            mends |= {(power, old): name for old, name in zip_longest(gone, new) if old}
    return mends


def misprinted_names(register: Register) -> set[str]:
    struck: set[str] = set()
    latest: dict[str, Game] = {}
    for issue in register.issues:
        printed = (game for games in issue.printed for game in games)
        # The entries were not played in the order in which they were written.
        for game in sorted(printed, key=lambda game: len(game.mentions)):
            if game.mentions[-1].kind == "correction" and game.key in latest:
                struck |= _names(latest[game.key]) - _names(game)
            latest[game.key] = game
    return struck.difference(*map(_names, register.games())) if struck else struck


def _names(game: Game) -> set[str]:
    return {game.gm, *game.players, *(statement.name for statement in game.statements)}
