"""Glenn Overby's Variant Player Rating System. The letters are those of his rules."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from zinepress.model.entries import Result
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem, error, warning
from zinepress.model.rating_lists import Board, ReprintRow
from zinepress.rating.figures import half_up, to_places
from zinepress.rating.system import (
    ZERO,
    Award,
    Careers,
    CarriedPoints,
    Rating,
    Scoring,
    Sum,
    System,
    Term,
    Unrated,
    lacking,
)
from zinepress.register.games import Ending, Game, Seat

_TOTAL_WEIGHTS = {1: 2, 2: 4, 3: 6, 4: 7, 5: 8, 6: 9}
"""What the weights of so many results add up to. From seven on it is 10."""
_DOUBLED = 3


def career_rating(results: Sequence[Award], older: Sequence[CarriedPoints] = ()) -> Rating:
    started = [award for award in results if not award.standby]
    older_started = [each for each in older if not each.standby]
    if len(started) == len(results) and len(older_started) == len(older):
        only = _weigh("All games", results, older)
        return Rating(only.value, (only,))
    sums = (
        _weigh("Without standby games", started, older_started),
        _weigh("With standby games", results, older),
    )
    without, with_standbys = sums[0].value, sums[1].value
    if with_standbys <= without:
        return Rating(without, sums, "Rule n: standby games do not raise it, so the first stands.")
    mean = Fraction((without + with_standbys) * 100 // 2, 100)
    return Rating(mean, sums, "Rule n: standby games raise it, so the mean, rounded down.")


def printed_results(row: ReprintRow) -> list[CarriedPoints]:
    return [
        CarriedPoints(Fraction(points), "standby result" if standby else "result", standby)
        for points, standby in row.results
    ]


def continued_rating(row: ReprintRow, results: Sequence[Award]) -> Rating:
    if row.results:
        return career_rating(results, printed_results(row))
    count = row.games or row.standbys
    weights = _TOTAL_WEIGHTS.get(count, 10)
    size = 10 * Fraction(row.rating or 0) / weights
    equal = CarriedPoints(size, f"10 × {row.rating} / {weights}", is_derived=True)
    rating = career_rating(results, [equal] * count)
    has_standbys = row.standbys or any(award.standby for award in results)
    is_exact = not has_standbys and (count == 1 or count + len(results) <= _DOUBLED)
    # Like every VPRS rating it is in whole hundredths, so that wins tell between equal ones.
    return rating._replace(value=Fraction(to_places(rating.value, 2)), estimated=not is_exact)


def _weigh(title: str, results: Sequence[Award], older: Sequence[CarriedPoints]) -> Sum:
    """Rules e to h, in tenths."""
    newest_first, older = results[::-1], older[::-1]
    tenths: list[Fraction | int] = [
        a.points.numerator * 10 // a.points.denominator if a.points else 0 for a in newest_first
    ]
    tenths += [10 * each.points for each in older]
    rest = tenths[6:]
    mean: Fraction | int = 0
    if rest and not results and older[0].is_derived:
        mean = rest[0]  # Rounding would move a printed rating that nothing has been added to.
    elif rest:
        mean = half_up(*Fraction(sum(rest), len(rest)).as_integer_ratio())
    groups = (
        (0, 3, "2", "e", 2 * sum(tenths[:3])),
        (3, 6, "1", "f", sum(tenths[3:6])),
        (6, len(tenths), f"1/{len(rest)}", "g", mean),
    )
    new = len(results)
    terms = tuple(
        Term(
            newest_first[first:end],
            weight,
            rule,
            Fraction(value, 10),
            older[max(0, first - new) : max(0, end - new)],
        )
        for first, end, weight, rule, value in groups
        if first < len(tenths)
    )
    added = sum(value for *_, value in groups)
    return Sum(title, terms, Fraction(added, 100), "divided by 10 (rule h)")


STAKE = 3
STANDBY_MOVES = 4
_BOARDS = {"Youngstown": 10, "Woolworth": 5, "Abstraction": 7}
_BOARDS |= {"Atlantica": 7, "Downfall": 8, "Mercator": 13}
_RULES = {
    "a": f"Each position brings {STAKE} points to a game. It keeps one of them if it survives.",
    "b": "It keeps another if nobody wins, even if it was eliminated.",
    "c": "All the points that are not kept make up the pool.",
    "d": "The winners or drawers take equal shares of the pool, each rounded to a tenth.",
    "e": "A player's three newest results count twice.",
    "f": "The three before those count once.",
    "g": "The mean of all his older results, rounded to a tenth, counts once.",
    "h": "These are added up and divided by 10, however few results he has.",
    "i": "Results are in order of the issue that printed them, and then of Miller number.",
    "j": "A position's points go to the player who started it.",
    "k": "If he dropped out he gets 0, which counts as a game.",
    "l": "If he resigned he gets 1, or 0 if the position earned nothing.",
    "m": f"A standby who played the last {STANDBY_MOVES} moves or more, and won or drew, gets the "
    "position's points less 1. No other standby has a result.",
    "n": "A rating is worked out both with and without standby results. If they raise it, the "
    "player gets the mean of the two, rounded down to a hundredth. Otherwise they are left out.",
    "Readings": "Where Glenn Overby's rules are silent, we read them so. Halves round up. A "
    "concession and a joint win are wins. A position in civil disorder that holds a centre has "
    "survived. A move is a Spring or a Fall. Unnumbered games come first in their issue.",
}
_ESTIMATES = (
    "Where the results behind a printed rating are not known, it stands for equal ones, one for "
    "each game started. Each is 10 × the rating / w, where w is 2, 4, 6, 7, 8 or 9 for one to six "
    "games, and 10 for more."
)


class Vprs(System):
    title = "Variant Player Rating System"
    point_decimals = 1
    boards = tuple(Board(name=name, size=size) for name, size in _BOARDS.items())
    active_years = 5
    own_settings = ("count_left_as_dropped",)
    can_continue = True

    def score(self, game: Game, ending: Ending, result: Result, careers: Careers) -> Scoring:
        seats, winners = ending.seats, len(ending.winners)
        for seat in seats:
            if seat.survived is None:
                raise Unrated(f"it is not known whether {seat.power} survived")
        survivors = sum(seat.survived is True for seat in seats)  # a
        unbeaten = 0 if result.is_win else len(seats)  # b
        pool = STAKE * len(seats) - survivors - unbeaten  # c
        share = half_up(10 * pool, winners)  # d
        awards: list[Award] = []
        positions = {}
        for seat in seats:
            tenths = 0
            if seat.survived:
                tenths += 10  # a
            if not result.is_win:
                tenths += 10  # b
            if seat.in_result:
                tenths += share  # d
            positions[seat.power] = points = _from_tenths(tenths)
            awards.append(self._starter(game, seat, points, result))
            if len(seat.stints) > 1:
                awards += _standbys(game, ending, seat, points, result)
        workings = (
            f"{len(seats)} positions bring {STAKE * len(seats)} points.",
            f"Rule a: the survivors keep {survivors}.",
            f"Rule b: {'nobody' if unbeaten else 'somebody'} won, so {unbeaten} more are kept.",
            f"Rules c and d: the pool is {pool}; shared by {winners}, {share // 10}.{share % 10}.",
        )
        # A last season that is at fault has its own error.
        is_mistyped = ending.ended is None and "ended" in ending.place.keys
        warnings = () if is_mistyped else tuple(_warnings(awards))
        return Scoring(tuple(awards), positions, workings, warnings)

    def _starter(self, game: Game, seat: Seat, points: Fraction, result: Result) -> Award:
        name, _, reason, _ = seat.stints[0]
        if reason is None:
            fate, rule = _fate(seat, result)
            return Award(game, seat, name, points, fate, rule, win=seat.in_result and result.is_win)
        if reason == "dropped":
            return Award(game, seat, name, ZERO, "dropped", "k")
        if not points:
            return Award(game, seat, name, ZERO, f"{reason}; the position earned nothing", "k, l")
        if reason == "resigned":
            return Award(game, seat, name, Fraction(1), "resigned", "l")
        if self.settings.count_left_as_dropped:
            return Award(game, seat, name, ZERO, "left, which this list counts as a drop", "k")
        return Award(game, seat, name, None, "left for an unknown reason", "k, l", in_doubt=True)

    def rules(self) -> dict[str, str]:
        gets = "counts as having dropped out"
        if not self.settings.count_left_as_dropped:
            gets = "gets 0 if the position earned nothing, and otherwise has no result"
        rules = _RULES | {"Leaving": f"A starter who left for an unknown reason {gets}."}
        return rules | {"Estimates": _ESTIMATES} if self.carried else rules

    def rate(self, results: Sequence[Award]) -> Rating:
        return career_rating(results)

    def row_problems(self, row: ReprintRow) -> Iterator[Problem]:
        yield from lacking(row, self.settings, "rating")
        if not row.games + row.standbys and "results" not in row.place.keys:
            message = Phrase(
                "{} has no games, so the list {} cannot weigh his rating against new results. "
                "Give {games} or {standbys} as printed."
            ).format(row.name, self.settings.name)
            yield error("missing-key", row.place, message)
        if row.results and row.rating is not None:
            rating = career_rating((), printed_results(row))
            worked_out = to_places(rating.value, self.places)
            if worked_out != row.rating:
                message = (
                    f"These results give {row.name} {worked_out}, not {row.rating}. Mend whichever "
                    "is wrong, and see that the oldest is first. His next rating rests on them."
                )
                yield warning("reprint-results", row.place.at("results"), message)

    def rate_on(self, row: ReprintRow, results: Sequence[Award]) -> Rating:
        if not results:
            return Rating(Fraction(row.rating or 0), ())
        return continued_rating(row, results)


@cache
def _from_tenths(tenths: int) -> Fraction:
    return Fraction(tenths, 10)


def _fate(seat: Seat, result: Result) -> tuple[str, str]:
    if seat.in_result:
        return ("won", "a, d") if result.is_win else ("drew", "a, b, d")
    if result.is_win:
        return ("survived a win", "a") if seat.survived else ("eliminated in a win", "a, b")
    return ("survived a draw", "a, b") if seat.survived else ("eliminated; nobody won", "b")


def _standbys(
    game: Game, ending: Ending, seat: Seat, points: Fraction, result: Result
) -> Iterator[Award]:
    """Yields the awards of a position's standbys.

    Rule m: a standby is rated only if he finishes, wins or draws, and played long enough.
    """
    for stint in seat.stints[1:]:
        award = Award(game, seat, stint.name, None, "", "j", standby=True)
        if stint.reason:
            yield award._replace(reason="standby who did not finish")
        elif not seat.in_result:
            yield award._replace(reason="standby who neither won nor drew")
        elif stint.start is None or ending.ended is None:
            yield award._replace(reason="standby for an unknown time", rule="m", in_doubt=True)
        else:
            moves = stint.start.moves_through(ending.ended)
            reason = f"standby for {moves} of the {STANDBY_MOVES} moves needed"
            if moves >= STANDBY_MOVES:
                reason = f"{_fate(seat, result)[0]} after {moves} moves as standby, less 1"
                award = award._replace(points=points - 1, win=result.is_win)
            yield award._replace(reason=reason, rule="m")


def _warnings(awards: list[Award]) -> Iterator[Problem]:
    for award in awards:
        if award.in_doubt and award.player:
            doubt = "played for an unknown time" if award.standby else "left for an unknown reason"
            remedy = (
                "Give (from S) and ended:" if award.standby else "Write (dropped S) or (resigned S)"
            )
            message = f"{award.player} {doubt}, so the game is rated in part. {remedy} if you know."
            yield warning("rated-in-part", award.seat.place.at("players"), message)
