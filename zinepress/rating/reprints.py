"""Tables from elsewhere: their figures are reprinted, their order and averages worked out."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from zinepress.model.lists import Board, Reprint, ReprintRow
from zinepress.rating.figures import to_places
from zinepress.rating.rows import Standing, averaged, ranked
from zinepress.rating.system import AVERAGE_PLACES


def reprinted(rows: Iterable[ReprintRow], boards: Sequence[Board] = ()) -> list[Standing]:
    return ranked(map(_standing, rows), boards)


def _standing(row: ReprintRow) -> Standing:
    if row.rating is None:
        return averaged(
            row.name, Fraction(row.points or 0), row.games + row.standbys, AVERAGE_PLACES
        )
    return Standing(row.name, row.rating, row.wins, row.games, row.standbys, row.last_year)


def wrong_average_notes(rows: Iterable[ReprintRow]) -> Iterator[str]:
    for row in rows:
        if row.average is not None and row.points is not None:
            places = max(0, -int(row.average.as_tuple().exponent))
            right = to_places(Fraction(row.points) / row.games, places)
            if right != row.average:
                yield (
                    f"The source gives {row.name} an average of {row.average}; "
                    f"{row.points} over {row.games} games is {right}."
                )


def wrong_count_notes(reprint: Reprint) -> Iterator[str]:
    listed = sum(len(c.rated + c.in_part + c.not_yet + c.unrated) for c in reprint.coverage)
    if reprint.games_claimed not in (None, listed):
        yield f"The source says that it covers {reprint.games_claimed} games, and lists {listed}."
