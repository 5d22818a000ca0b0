"""Exact figures, rounded only where a rule says so or to print them."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def half_up(numerator: int, denominator: int) -> int:
    """Returns the whole number nearest to a fraction. A half goes away from zero."""
    rounded = (2 * abs(numerator) + denominator) // (2 * denominator)
    return rounded if numerator >= 0 else -rounded


def to_places(value: Fraction, places: int) -> Decimal:
    """Returns a value rounded to so many decimal places. A half goes away from zero."""
    return Decimal(half_up(value.numerator * 10**places, value.denominator)).scaleb(-places)


def total(values: Iterable[Fraction | int]) -> Fraction:
    return Fraction(sum(values))
