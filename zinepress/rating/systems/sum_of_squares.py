"""Sum of squares: 100 points a game, shared by the squares of the final centres."""

from fractions import Fraction

from zinepress.model.entries import Result
from zinepress.rating.system import ZERO, PointsSystem, Unrated, final_centres
from zinepress.register.games import Ending, Seat


class SumOfSquares(PointsSystem):
    title = "Sum of Squares"
    rank_by = "average"
    own_settings = (*PointsSystem.own_settings, "count_concession_as_win")

    def points(self, seat: Seat, ending: Ending, result: Result) -> tuple[Fraction, str]:
        is_win = result.is_win if self.settings.count_concession_as_win else result.kind == "win"
        if is_win and len(result.powers) == 1:
            return (Fraction(100), "won alone") if seat.in_result else (ZERO, "another won alone")
        centres = final_centres(seat)
        squares = sum(final_centres(each) ** 2 for each in ending.seats)
        if not squares:
            raise Unrated("nobody holds a centre")
        return Fraction(100 * centres**2, squares), f"100 × {centres}² / {squares}"

    def rules(self) -> dict[str, str]:
        is_win = self.settings.count_concession_as_win
        return {
            "Points": "A position earns 100 times the square of its final centres, divided by the "
            "sum of every position's square. A sole winner takes all 100.",
            "Concession": f"A concession is scored {'as a win' if is_win else 'by the centres'}.",
        } | super().rules()
