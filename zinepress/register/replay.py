"""Replays the issues, in order, to make the register."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from zinepress.model.entries import Change, Correction, Entry, Finish, Start
from zinepress.model.issues import Issue
from zinepress.model.numbers import MillerNumber
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Place, Problem
from zinepress.model.rating_lists import Reprint
from zinepress.model.registry import Registry, Variant
from zinepress.register.catalogue import Catalogue
from zinepress.register.corrections import correct, corrected_spellings, misprinted_names
from zinepress.register.endings import EndingBuilder
from zinepress.register.games import UNKNOWN_VARIANT, Ending, Game, IssueGames, Register
from zinepress.register.gunboat import ReleasedAsGunboat
from zinepress.register.mismatches import as_typed, may_finish, mismatches
from zinepress.register.near_names import near_name_warnings
from zinepress.register.numbering import numbering_problems, voided_games
from zinepress.register.people import People
from zinepress.register.replay_state import ReplayState
from zinepress.register.statements import with_statements

_LONGEST_GAME = 40


class Replayed(NamedTuple):
    """The custodian's own view, with every real name. `PublicView` is the one to print."""

    register: Register
    catalogue: Catalogue
    people: People
    problems: tuple[Problem, ...]


def replay(
    issues: Sequence[Issue],
    registry: Registry,
    reprints: Iterable[Reprint] = (),
    released_as_gunboat: ReleasedAsGunboat = lambda _: (),
) -> Replayed:
    """Plays every entry of the issues in order, and returns the register with its problems.

    The players of `reprints` join its people, after those of the games.
    """
    state = ReplayState(
        Catalogue(registry),
        People(registry.people, corrected_spellings(issues)),
        released_as_gunboat,
    )
    errata = (e for issue in issues for e in issue.entries() if isinstance(e, Correction))
    state.confirmed = {
        erratum.number.id for erratum in errata if erratum.same_game and erratum.number
    }
    games_by_issue = tuple(_issue_games(state, issue, index) for index, issue in enumerate(issues))
    people = state.people
    aliases = {name: person.aliases for name, person in people.listed.items()}
    register = Register(games_by_issue, voided_games(registry, state), aliases)
    people.misprints = misprinted_names(register)
    for reprint in reprints:
        for row in reprint.players:
            people.meet(row.name, row.place.at("name"))
    games = register.games()
    problems = (
        *people.problems,
        *state.problems,
        *numbering_problems(registry, games, state),
        *mismatches(games, issues, registry.numbering, state),
        *near_name_warnings(people),
    )
    return Replayed(register, state.catalogue, people, problems)


def _issue_games(state: ReplayState, issue: Issue, index: int) -> IssueGames:
    state.begin_issue(issue, index)
    entries = list(issue.entries())
    printed: list[tuple[Game, ...]] = [()] * len(entries)
    for kind, play in _PLAYS.items():
        of_kind = [n for n, entry in enumerate(entries) if type(entry) is kind]
        for count, n in enumerate(of_kind, 1):
            printed[n] = tuple(map(state.keep, play(state, entries[n], count)))
    return IssueGames(issue.ref, issue.date, tuple(printed), state.changed)


def _start(state: ReplayState, start: Start, count: int) -> Iterator[Game]:
    variant = state.variant(start, start.number.first if start.number else None, UNKNOWN_VARIANT)
    _check_start(state, start, variant)
    roster = tuple(state.roster(start, start.players, variant))
    numbers = start.number.numbers() if start.number else [None] * start.game_count
    for n, (number, nickname) in enumerate(zip_longest(numbers, start.nicknames), 1):
        if n > start.game_count or (number and not state.claim("started", number, start)):
            continue
        known = state.find(number.id) if number else None
        if number and known:
            message = Phrase("{} already spoke of {}. Check the number.").format(
                known.mentions[0].issue, number.id
            )
            state.warn("finish-first", start.place.at("number"), message)
            game = state.with_entry(known, start, "start", known.number, known.variant)
        else:
            key = number.id if number else f"{state.issue.ref}/start-{count}-{n}"
            game = state.with_entry(Game(key=key), start, "start", number, variant)
        state.starts[game.key] = start
        yield game._replace(roster=roster, nickname=nickname or game.nickname)


def _check_start(state: ReplayState, start: Start, variant: Variant) -> None:
    place, number = start.place, start.number
    counts = sorted({start.game_count, start.games or 0, len(start.nicknames)} - {0})
    if len(counts) > 1:
        message = Phrase("The number, {games} and {nicknames} count {} and {} games.").format(
            counts[0], counts[-1]
        )
        state.warn("nicknames", place.at("nicknames"), f"{message} Make them agree.")
    _check_year(state, number.first if number else None, place)
    tried = bool(number.first.designator) if number else "number" in place.keys
    if not (variant.name or tried or "variant" in place.keys):
        state.warn("variant-unknown", place, Phrase("This start names no variant. Add {variant}."))


def _check_year(state: ReplayState, number: MillerNumber | None, place: Place) -> None:
    if number and number.year > state.issue.date.year + 1:
        message = f"This issue is of {state.issue.date.year}. Check the number's year."
        state.warn("number-year", place.at("number"), message)


def _change(state: ReplayState, change: Change, _: int) -> Iterator[Game]:
    game = state.find(change.number.id)
    if game is None or game.status != "running":
        status = f"is {game.status}" if game else "has no start in this desk"
        message = f"{change.number.id} {status}. Check the number."
        state.warn("not-running", change.place.at("number"), message)
    game = game or Game(key=change.number.id)
    variant = game.variant if game.number else state.variant(change, change.number, game.variant)
    season = change.season and change.season.in_game(variant.first_year)
    roster = state.roster(change, change.standbys, variant)
    standbys = [seated._replace(standby=True, season=season) for seated in roster]
    game = game._replace(roster=(*game.roster, *standbys))
    powers = (seated.power for seated in standbys)
    yield state.with_entry(game, change, "change", game.number or change.number, variant, powers)


def _finish(state: ReplayState, finish: Finish, count: int) -> Iterator[Game]:
    issue, number = state.issue, finish.number
    position = f"{issue.ref}/{count}"
    start = state.find(number.id) if number else None
    if start and not start.ending:
        said = as_typed(
            state, finish, state.catalogue.identify(finish, number, start.variant, []), start
        )
        if not may_finish(state, finish, said, start):
            state.set_apart.add(position)
            number = None
    is_first = number is None or state.claim("finished", number, finish)
    game = (number and state.find(number.id)) or Game(key=number.id if number else position)
    so_far = len(state.problems)
    variant = state.variant(finish, finish.number, game.variant)
    is_misnamed = any(problem.is_error for problem in state.problems[so_far:])
    _check_year(state, number, finish.place)
    is_changed = game.variant.designator and variant.name and variant != game.variant
    if game.number and game.number.designator and not is_changed:
        number = game.number
    game = state.with_entry(game, finish, "finish", number, variant)
    order = (state.index, number.year, number.serial) if number else (state.index, 0, count)
    blank = Ending(issue.ref, issue.date.year, position, order)
    problems: list[Problem] = []
    ending = EndingBuilder(finish, game, state.people, problems).build(blank)
    if problems and _first_year_is_lost(finish, variant, is_misnamed):
        problems = [problem for problem in problems if problem.code != "season-outside"]
    state.problems += problems
    if is_first:
        state.reports[game.key] = state.finishes[game.key] = finish
        finished = game._replace(ending=ending)
        yield with_statements(finished, finish.statements, state.people, state.problems)


def _first_year_is_lost(finish: Finish, variant: Variant, is_misnamed: bool) -> bool:
    """Whether another error hides the year that the seasons would be checked against."""
    unread = {key for key in finish.place.keys if getattr(finish, key, "") is None}
    if finish.first_year is not None or "first_year" in unread:
        return finish.first_year is None
    stints = (stint for position in finish.positions for stint in position.players)
    seasons = (finish.ended, *(season for s in stints for season in (s.start, s.left)))
    years = (season.in_game(variant.first_year).year for season in seasons if season)
    is_out_of_range = any(not 0 <= year - variant.first_year < _LONGEST_GAME for year in years)
    return (
        is_out_of_range and not variant.name and bool(is_misnamed or unread & {"number", "variant"})
    )


# Entries are played in this order, so the order of an issue's sections changes nothing.
_PLAYS: dict[type[Entry], Callable[[ReplayState, Any, int], Iterator[Game]]] = {
    Start: _start,
    Change: _change,
    Finish: _finish,
    Correction: lambda state, correction, _: correct(state, correction),
}
