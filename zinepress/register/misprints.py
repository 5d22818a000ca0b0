"""A name that a correction has mended is nobody's, and must not live on as a player."""

from collections.abc import Iterable, Iterator

from zinepress.model.entries import Correction
from zinepress.model.issues import Issue
from zinepress.register.games import Game, Register, Seated


def corrected_spellings(issues: Iterable[Issue]) -> Iterator[str]:
    """Yields the names in corrections, whose capitals prevail unless they are all of one case."""
    for entry in (entry for issue in issues for entry in issue.entries()):
        if isinstance(entry, Correction):
            stints = (stint for position in entry.positions for stint in position.players)
            names = (entry.gm, *(p.name for p in entry.players), *(stint.name for stint in stints))
            yield from (name for name in names if name and name.upper() != name != name.lower())


def mended_roster(before: Game, game: Game) -> tuple[Seated, ...]:
    """Returns the starters and standbys, with the names that were mended in the finish."""
    now = {seat.power: [stint.name for stint in seat.stints] for seat in game.seats}
    mends: dict[tuple[str, str | None], str | None] = {}
    for seat in before.seats:
        was = [stint.name for stint in seat.stints]
        names = now.get(seat.power, was)
        new = (name for name in names if name not in was)
        for gone in (name for name in was if name and name not in names):
            mends[seat.power, gone] = next(new, None)
    # A list of players with no powers loses only a name that has left every seat.
    seated = {name for names in now.values() for name in names}
    mends |= {("", gone): new for (_, gone), new in mends.items() if gone not in seated}
    roster = (one._replace(name=mends.get(one[:2], one.name)) for one in game.roster)
    return tuple(
        new for new, old in zip(roster, game.roster, strict=True) if new.name or not old.name
    )


def misprinted_names(register: Register) -> set[str]:
    """Returns the names that a correction took out of a game, and that no game has now."""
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
