"""Calhamer points: one point a game, shared by those who win or draw."""

from fractions import Fraction

from zinepress.model.entries import Result
from zinepress.rating.system import ZERO, PointsSystem
from zinepress.register.games import Ending, Seat


class Calhamer(PointsSystem):
    title = "Calhamer Points"
    decimals = 3
    point_decimals = 3
    rank_by = "total"

    def points(self, seat: Seat, ending: Ending, result: Result) -> tuple[Fraction, str]:
        if not seat.in_result:
            return ZERO, "neither won nor drew"
        winners = len(ending.winners)
        return Fraction(1, winners), f"{'won' if result.is_win else 'drew'}: 1 / {winners}"

    def rules(self) -> dict[str, str]:
        earns = "A game is worth 1 point, shared equally by the positions that won or drew."
        return {"Points": earns} | super().rules()
