"""The Judge Diplomacy Player Ratings, which weigh the opposition.

A game changes a rating by E * V * (S - X): the player's inexperience, the game's value, and his
points less those that his strength led one to expect. Ratings are whole numbers.
"""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from zinepress.model.entries import Result
from zinepress.model.names import fold
from zinepress.model.problems import Problem, error
from zinepress.model.rating_lists import ReprintRow
from zinepress.model.seasons import SPRING, Season
from zinepress.rating.figures import half_up
from zinepress.rating.system import (
    Award,
    Careers,
    Rating,
    Scoring,
    Sum,
    System,
    Term,
    Unrated,
    lacking,
)
from zinepress.register.games import Ending, Game, Seat

FIRST_RATING = 1000
SEASONED = 7
_ARITHMETIC = Context(prec=28)
_UNROUNDED = "Each change is made from the unrounded terms, and is then rounded."


class Entrant(NamedTuple):
    rating: int
    games: int
    played: Decimal
    """The part of the game that he played."""
    stake: Decimal
    """The part of the position's outcome that he answers for."""
    in_result: bool


class Change(NamedTuple):
    points: int
    experience: Decimal
    scored: Decimal
    expected: Decimal


@cache
def _strength(rating: int) -> Decimal:
    return (Decimal(rating) / 500).exp()


def _field(entrants: Sequence[Entrant]) -> Decimal:
    return sum((e.played * _strength(e.rating) for e in entrants), Decimal(0))


def _seasoned_share(entrants: Sequence[Entrant]) -> Decimal:
    seasoned = sum((e.played for e in entrants if e.games >= SEASONED), Decimal(0))
    return seasoned / sum(e.played for e in entrants)


def changes(
    entrants: Sequence[Entrant], positions: int, winners: int, weight: Decimal
) -> tuple[Decimal, list[Change]]:
    field = _field(entrants)
    value = Decimal("7.5") * weight * (1 + _seasoned_share(entrants))
    result = []
    for entrant in entrants:
        experience = 1 + Decimal(40) / (10 + entrant.games)
        scored = entrant.stake * positions / winners if entrant.in_result else Decimal(0)
        expected = entrant.stake * positions * _strength(entrant.rating) / field
        points = half_up(*(experience * value * (scored - expected)).as_integer_ratio())
        result.append(Change(points, experience, scored, expected))
    return value, result


class Jdpr(System):
    title = "Judge Diplomacy Player Ratings"
    decimals = 0
    point_decimals = 0
    own_settings = ("variant_weights", "gunboat_weight")
    carries_state = True
    can_continue = True

    def score(self, game: Game, ending: Ending, result: Result, careers: Careers) -> Scoring:
        with localcontext(_ARITHMETIC):
            awards, entrants = zip(*self._entrants(game, ending, result, careers), strict=True)
            seats, winners = len(ending.seats), len(ending.winners)
            weight = self._weight(game)
            value, moved = changes(entrants, seats, winners, weight)
            workings = (
                f"The game's value V is 7.5 × {weight} × (1 + {_seasoned_share(entrants):.3f}) "
                f"= {value:.3f}.",
                f"There are {seats} positions, and the strengths add up to {_field(entrants):.3f}.",
                f"A rating moves by E × V × (S − X). {_UNROUNDED}",
            )
        scored = tuple(map(partial(_with_change, value), awards, entrants, moved))
        return Scoring(scored, {}, workings)

    def _entrants(
        self, game: Game, ending: Ending, result: Result, careers: Careers
    ) -> Iterator[tuple[Award, Entrant]]:
        for seat in ending.seats:
            for n, (stint, played) in enumerate(
                zip(seat.stints, _parts(seat, ending), strict=True)
            ):
                past, row = careers.get(stint.name or "", ()), self.carried_row(stint.name)
                games = len(past) + (row.games + row.standbys if row else 0)
                # A loss falls on the starter alone, while a result is shared by time played.
                share_of_loss = Decimal(1) if n == 0 else Decimal(0)
                stake = played if seat.in_result else share_of_loss
                won = seat.in_result and result.is_win and stint.reason is None
                yield (
                    Award(game, seat, stint.name, None, "", standby=n > 0, win=won),
                    Entrant(
                        _first_rating(row) + _gained(past), games, played, stake, seat.in_result
                    ),
                )

    def _weight(self, game: Game) -> Decimal:
        weights = {fold(name): weight for name, weight in self.settings.variant_weights.items()}
        variant = game.variant
        weight = weights.get(variant.designator, weights.get(fold(variant.name), Decimal(1)))
        return weight * self.settings.gunboat_weight if game.gunboat else weight

    def rate(self, results: Sequence[Award]) -> Rating:
        return _rating(FIRST_RATING, results, "All games")

    def rules(self) -> dict[str, str]:
        weights = [f"{name} {weight}" for name, weight in self.settings.variant_weights.items()]
        variants = f"{', '.join(weights)}, and 1 for other variants" if weights else "1"
        return {
            "Rating": f"A newcomer is rated {FIRST_RATING}. Each game moves a rating by "
            "E × V × (S − X), rounded to a whole number.",
            "E": "This is 1 + 40 / (10 + the player's games so far).",
            "V": "This is 7.5 × the game's weight × (1 + the share of its players who have had "
            f"{SEASONED} games or more).",
            "S": "For a winner or drawer, this is the number of positions divided by the number "
            "that won or drew. For anyone else it is 0.",
            "X": "This is the number of positions × his strength / the sum of every player's "
            "strength. A strength is e to the power of (the rating before the game / 500).",
            "Weight": f"A game's weight is {variants}. That of a gunboat game is multiplied by "
            f"{self.settings.gunboat_weight}.",
            "Standbys": "Where a position changed hands, each player counts in the sums by his "
            "part of its moves. In a win or a draw his S and X are multiplied by that part. A loss "
            "falls on the starter alone. An unknown player counts as a newcomer.",
        }

    def row_problems(self, row: ReprintRow) -> Iterator[Problem]:
        yield from lacking(row, self.settings, "rating", "games")
        if row.rating and row.rating % 1:
            message = f"{row.rating} is not a whole number, as a JDPR rating is. Mend it."
            yield error("bad-value", row.place.at("rating"), message)

    def rate_on(self, row: ReprintRow, results: Sequence[Award]) -> Rating:
        return _rating(_first_rating(row), results, "Games since")


def _first_rating(row: ReprintRow | None) -> int:
    return int(row.rating or 0) if row else FIRST_RATING


def _rating(first: int, results: Sequence[Award], title: str) -> Rating:
    term = Term(results[::-1], "1", "", Fraction(_gained(results)))
    rating, verdict = first + term.value, _UNROUNDED if results else ""
    return Rating(rating, (Sum(title, (term,), rating, f"added to {first}"),), verdict)


def _gained(results: Sequence[Award]) -> int:
    return sum(award.points.numerator for award in results if award.points)


def _parts(seat: Seat, ending: Ending) -> list[Decimal]:
    """Returns each player's part of the moves that anyone played for a position."""
    if len(seat.stints) == 1:
        return [Decimal(1)]
    starts = [Season(ending.first_year, SPRING), *(stint.start for stint in seat.stints[1:])]
    moves = []
    for start, stint in zip(starts, seat.stints, strict=True):
        if start is None or ending.ended is None:
            raise Unrated(f"it is not known how long each player of {seat.power} played")
        missed = stint.left.moves_through(ending.ended) if stint.left else 0
        moves.append(max(0, start.moves_through(ending.ended) - missed))
    if not any(moves):
        raise Unrated(f"nobody played a move for {seat.power}")
    return [Decimal(count) / sum(moves) for count in moves]


def _with_change(value: Decimal, award: Award, entrant: Entrant, change: Change) -> Award:
    if not entrant.stake:
        return award._replace(reason="answers for no part of the outcome")
    games = "1 game" if entrant.games == 1 else f"{entrant.games} games"
    part = "" if entrant.played == 1 else f", for {entrant.played:.3f} of the moves"
    reason = (
        f"from {entrant.rating} after {games}{part}: E {change.experience:.3f} × V {value:.3f} "
        f"× (S {change.scored:.3f} − X {change.expected:.3f})"
    )
    return award._replace(points=Fraction(change.points), reason=reason)
