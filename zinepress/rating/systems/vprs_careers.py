"""How the VPRS turns a player's results into a rating: rules e to h, and n."""

from collections.abc import Sequence
from fractions import Fraction

from zinepress.model.lists import ReprintRow
from zinepress.rating.figures import half_up, to_places
from zinepress.rating.system import Award, CarriedPoints, Rating, Sum, Term

_TOTAL_WEIGHTS = {1: 2, 2: 4, 3: 6, 4: 7, 5: 8, 6: 9}
"""What the weights of so many results add up to. From seven on it is 10."""
_DOUBLED = 3


def rate(results: Sequence[Award], older: Sequence[CarriedPoints] = ()) -> Rating:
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


def rate_on(row: ReprintRow, results: Sequence[Award]) -> Rating:
    if row.results:
        return rate(results, printed_results(row))
    count = row.games or row.standbys
    weights = _TOTAL_WEIGHTS.get(count, 10)
    size = 10 * Fraction(row.rating or 0) / weights
    equal = CarriedPoints(size, f"10 × {row.rating} / {weights}", is_derived=True)
    rating = rate(results, [equal] * count)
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
