"""The rows of a list, computed or reprinted, and their order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, repeat
from typing import Any, NamedTuple

from zinepress.model.names import by_surname
from zinepress.model.rating_lists import Board, Reprint, ReprintRow
from zinepress.rating.figures import to_places
from zinepress.rating.system import AVERAGE_PLACES


class Standing(NamedTuple):
    name: str
    rating: Decimal
    wins: int = 0
    games: int = 0
    standbys: int = 0
    last_year: int | None = None
    points: Decimal | None = None
    """The total, where the rating is an average."""
    remainder: Fraction | int = 0
    """What rounding took off the rating, which still tells in the order."""
    active: bool = True
    rank: int | None = None
    """Equal ratings share the rank of the first of them."""
    tied: bool = False
    board: str | None = None
    estimated: bool = False
    """The rating rests on a guess at the results behind a reprinted one."""


def order(row: Standing) -> tuple[Any, ...]:
    """Returns a row's sort key: by rating, then more wins, more games started, and surname."""
    return -row.rating, -row.remainder, -row.wins, -row.games, by_surname(row.name)


def ranked(rows: Iterable[Standing], boards: Sequence[Board] = ()) -> list[Standing]:
    rows = sorted(rows, key=order)
    seats = chain(*(repeat(board.name, board.size) for board in boards), repeat(None))
    equals = Counter(row.rating for row in rows)
    ranks: dict[Decimal, int] = {}
    return [
        row._replace(
            rank=ranks.setdefault(row.rating, place), tied=equals[row.rating] > 1, board=seat
        )
        for place, (row, seat) in enumerate(zip(rows, seats, strict=False), 1)
    ]


def averaged(name: str, points: Fraction, games: int, places: int) -> Standing:
    average = points / games
    rating, shown = to_places(average, places), to_places(points, 2)
    return Standing(name, rating, games=games, points=shown, remainder=average - Fraction(rating))


def rating_needed(rows: Sequence[Standing], boards: Sequence[Board]) -> Decimal | None:
    """Returns the rating of the last player on the last board, once every seat is taken."""
    seated = [row for row in rows if row.board]
    full = seated and len(seated) == sum(board.size for board in boards)
    return seated[-1].rating if full else None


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
