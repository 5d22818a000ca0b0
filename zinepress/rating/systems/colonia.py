"""Fred Hyatt's Colonia rankings, reconstructed from his printed tables."""

from collections.abc import Iterator
from fractions import Fraction

from zinepress.model.entries import Result
from zinepress.rating.system import Award, PointsSystem, final_centres
from zinepress.register.games import Ending, Seat

PRIZE = 9


class Colonia(PointsSystem):
    title = "Colonia Rankings"
    rank_by = "average"
    ranks_positions = True

    def points(self, seat: Seat, ending: Ending, result: Result) -> tuple[Fraction, str]:
        centres = final_centres(seat)
        points, reason = Fraction(centres, 100), f"{centres} centres / 100"
        if not seat.in_result:
            return points, reason
        winners = len(ending.winners)
        return points + Fraction(PRIZE, winners), f"{reason} + {PRIZE} / {winners}"

    def share(self, earned: Award) -> Iterator[Award]:
        before = None
        for stint in earned.seat.stints:
            award = earned._replace(player=stint.name, standby=before is not None)
            nothing = award._replace(points=None, win=False)
            if stint.reason:
                yield nothing._replace(reason="did not finish")
            elif before is None or before.reason == "resigned":
                yield award
            elif before.reason == "dropped":
                yield nothing._replace(reason="took over from a drop")
            else:
                yield nothing._replace(reason="took over for an unknown reason", in_doubt=True)
            before = stint

    def rules(self) -> dict[str, str]:
        return {
            "Source": "Fred Hyatt printed tables and no formula. These rules are a reconstruction.",
            "Points": "A position earns its final centres divided by 100. Those that won or drew "
            f"also share {PRIZE} points equally.",
            "Players": "Whoever finished a position gets its points, if he started it or took it "
            "over directly from a resignation. Nobody else has a result.",
            "Rating": super().rules()["Rating"],
            "Positions": "Positions are ranked by the average that they earned, whoever got it.",
        }
