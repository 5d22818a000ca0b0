"""Errata: laying a correction over what was printed, so that no mended name lives on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import TypeVar

from msgspec.structs import replace

from zinepress.model.entries import Correction, Finish, Position
from zinepress.model.issues import Issue
from zinepress.model.numbers import MillerNumber
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem
from zinepress.model.registry import Variant
from zinepress.register.endings import EndingBuilder, name_positions
from zinepress.register.games import Game, Register, Seated
from zinepress.register.mismatches import may_finish
from zinepress.register.near_names import Name, are_near
from zinepress.register.replay_state import ReplayState
from zinepress.register.statements import with_statements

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


R = TypeVar("R", Finish, Position)
_OF_A_FINISH = ("positions", "result", "ended", "vote", "unrated", "first_year", "statements")


def correct(state: ReplayState, correction: Correction) -> Iterator[Game]:
    before = _game_named(state, correction)
    game = before and _with_number(state, before, correction)
    if before is None or game is None:
        return
    number, variant = _identity(state, game, correction)
    players = state.roster(correction, correction.players, variant)
    standbys = state.roster(correction, correction.standbys, variant)
    positions = name_positions(correction.positions, _with_powers(game, variant), state.problems)
    powers = (*(seated.power for seated in (*players, *standbys)), *positions)
    game = state.with_entry(game, correction, "correction", number, variant, powers)
    void = game.void if correction.void is None else correction.void
    printed = game
    game = game._replace(roster=_corrected_roster(game.roster, players), void=void)
    for standby in standbys:
        game = _with_standby(state, game, correction, standby)
    if game.ending:
        mends = roster_mends(printed, game)
        game = _with_corrected_ending(state, before, game, correction, positions, mends)
        game = with_mended_names(before, game)
        _check_starters(state, game, correction, players)
        yield with_statements(game, correction.statements, state.people, state.problems)
    elif any(getattr(correction, key) for key in _OF_A_FINISH):
        message = Phrase("{} has not finished. Report its end under {finishes}.").format(game.id)
        state.error("not-finished", correction.place, message)
    else:
        yield game


def _check_starters(
    state: ReplayState, game: Game, correction: Correction, players: list[Seated]
) -> None:
    assert game.ending
    rated = {seat.power: seat.stints[0].name for seat in game.ending.seats}
    for power, name, *_ in players:
        if rated.get(power, name) != name:
            message = Phrase(
                "The finish has {} as the first to play {}. If that is wrong too, mend it under "
                "{positions}."
            ).format(rated[power] or "nobody", power)
            state.warn("players", correction.place.at("players"), message)


def _game_named(state: ReplayState, correction: Correction) -> Game | None:
    place = correction.place
    name = correction.game or (correction.number.id if correction.number else "")
    with suppress(ValueError):
        name = MillerNumber.parse(name).id
    game = state.find(name)
    if game is None and (name or not {"game", "number"} & set(place.keys)):
        fault = f"The register has no game {name} so far" if name else "This names no game"
        message = Phrase(
            "{}. Give its {number}, or an unnumbered finish's place as {game} zine/19/3. Report a "
            "game that is older than the desk under {finishes}. An erratum about no game has only "
            "a {note}."
        ).format(fault)
        state.error("unknown-game", place.at("game" if correction.game else "number"), message)
    return game


def _with_number(state: ReplayState, game: Game, correction: Correction) -> Game | None:
    """Gives an unnumbered finish the number supplied, and joins it to the start that bears it."""
    number = correction.number
    if number is None or number.id == game.id:
        return game
    if game.number:
        message = f"This game is already {game.number}. Void it, and report it anew as {number}."
        state.error("bad-number", correction.place.at("number"), message)
        return None
    start = state.find(number.id)
    if start and not start.ending and not may_finish(state, correction, game, start):
        return game
    if not state.claim("finished", number, correction):
        return None
    if start is None:
        return game._replace(number=number._replace(designator=""))
    state.changed[start.key] = None
    return game._replace(
        number=start.number,
        variant=game.variant if game.variant.designator else start.variant,
        gunboat=game.gunboat or start.gunboat,
        hides_players=game.hides_players or start.hides_players,
        nickname=game.nickname or start.nickname,
        gm=game.gm or start.gm,
        zine=game.zine or start.zine,
        roster=start.roster,
        mentions=(*start.mentions, *game.mentions),
    )


def _identity(
    state: ReplayState, game: Game, correction: Correction
) -> tuple[MillerNumber | None, Variant]:
    """Returns the corrected number and variant. A name or a designator may change the variant."""
    typed, number = correction.number, game.number
    if typed and typed.designator and typed != number:
        return typed, state.variant(correction, typed, game.variant)
    variant = state.variant(correction, None, game.variant)
    if number and variant != game.variant and not variant.designator.startswith(number.designator):
        number = number._replace(designator=variant.designator)
    return number, variant


def _with_powers(game: Game, variant: Variant) -> Variant:
    """Returns the variant, with the powers of the game's finish if it lists none."""
    if variant.powers or not game.ending:
        return variant
    return replace(variant, powers=tuple(seat.power for seat in game.ending.seats))


def _corrected_roster(roster: tuple[Seated, ...], players: list[Seated]) -> tuple[Seated, ...]:
    if players and not players[0].power:
        return (*players, *(seated for seated in roster if seated.standby))
    right = {seated.power: seated for seated in players}
    kept = [seated if seated.standby else right.pop(seated.power, seated) for seated in roster]
    return (*right.values(), *kept)


def _with_standby(state: ReplayState, game: Game, correction: Correction, right: Seated) -> Game:
    """Renames the standby of a power who has a like name, or else its latest."""
    roster, name = list(game.roster), right.name or ""
    held = [n for n, one in enumerate(roster) if one.standby and one.power == right.power]
    if not held:
        message = Phrase(
            "No standby was announced for {}. Put a new one under {changes}, or mend a finish "
            "under {positions}."
        ).format(right.power or "this game")
        state.error("not-in-game", correction.place.at("standbys"), message)
        return game
    was = {n: roster[n].name or "" for n in held}
    alike = [
        n
        for n, old in was.items()
        if old and name and (old == name or are_near(Name.of(old, old), Name.of(name, name)))
    ]
    n = (alike or held)[-1]
    roster[n] = roster[n]._replace(name=right.name)
    return game._replace(roster=tuple(roster))


def _with_corrected_ending(
    state: ReplayState,
    before: Game,
    game: Game,
    correction: Correction,
    mended: dict[str, Position],
    mends: Mends,
) -> Game:
    assert game.ending
    report = state.reports[game.key]
    old: list[Problem] = []
    EndingBuilder(report, before, state.people, old).build(game.ending)
    positions = name_positions(report.positions, game.variant, [])
    for power, position in positions.items():
        stints = []
        for stint in position.players:
            name = stint.name and state.people.find(stint.name)
            right = mends.get((power, name)) or mends.get(("", name))
            stints.append(stint._replace(name=right) if right else stint)
        positions[power] = replace(position, players=tuple(stints))
    for power, position in mended.items():
        printed = positions.get(power, position)
        # A whole row outdates a final count that stood in for it.
        printed = replace(printed, final=None) if position.centres else printed
        positions[power] = replace(_overlaid(printed, position), power=power)
    report = replace(_overlaid(report, correction), positions=tuple(positions.values()))
    state.reports[game.key] = report
    new: list[Problem] = []
    ending = EndingBuilder(report, game, state.people, new).build(game.ending)
    # What is new is the correction's doing, and must not block the issue that it corrects.
    place, known = correction.place, {problem.message for problem in old}
    for problem in new:
        if problem.message not in known:
            line = problem.line if problem.file == place.file else place.line
            state.problems.append(problem._replace(file=place.file, line=line))
    return game._replace(ending=ending)


def _overlaid(record: R, correction: R) -> R:
    given = {key: getattr(correction, key) for key in record.__struct_fields__}
    return replace(record, **{key: v for key, v in given.items() if v is not None and v != ()})
