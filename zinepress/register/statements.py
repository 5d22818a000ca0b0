"""Whose end-game statement each one is."""

from collections.abc import Iterable

from zinepress.model.entries import Statement
from zinepress.model.names import fold
from zinepress.model.problems import Place, Problem, error
from zinepress.register.games import Ending, Game, SignedStatement
from zinepress.register.people import People
from zinepress.register.powers import find_seat, own_name

GM = "GM"
Author = tuple[str, str]
"""A power or GM, and a name if it is known."""


def with_statements(
    game: Game, typed: Iterable[Statement], people: People, problems: list[Problem]
) -> Game:
    ending = game.ending
    assert ending
    signed = {(old.power, old.name): old._replace(is_new=False) for old in ending.statements}
    places: dict[Author, Place] = {}
    for statement in typed:
        try:
            author = _author(statement.author, game, ending, people)
        except ValueError as fault:
            message = f"{fault} A statement goes under a power, one of its players, or {GM}."
            problems.append(error("not-in-game", statement.place, message))
            continue
        if author in places:
            message = f"{author[0]} already has a statement, on line {places[author].line}."
            problems.append(error("repeated-key", statement.place, f"{message} Join the two."))
        places[author] = statement.place
        signed[author] = SignedStatement(*author, statement.text)
    if not signed:
        return game
    return game._replace(ending=ending._replace(statements=tuple(signed.values())))


def _author(typed: str, game: Game, ending: Ending, people: People) -> Author:
    players = {seat.power: [stint.name for stint in seat.stints] for seat in ending.seats}
    name = people.find(typed)
    for power, names in players.items():
        if name and name in names:
            return power, name
    if fold(typed) == fold(GM) or name == game.gm:
        return GM, game.gm
    power = find_seat(own_name(game.variant, typed), tuple(players) or game.variant.powers)
    # A power that changed hands does not say which of its players wrote.
    only, *others = players.get(power, [None])
    if others or only is None:
        return power, ""
    return power, only
