"""The files of ratings/."""

import re
from decimal import Decimal
from typing import Any

from zinepress.desk import values
from zinepress.desk.definitions.entries import NAME
from zinepress.desk.values import COUNT, DECIMAL, FLAG, ISSUE, LINE, LINES, WORD, YEAR
from zinepress.files.shapes import (
    WAIVE,
    Either,
    Key,
    ListOf,
    MapOf,
    RecordShape,
    Then,
    Value,
    choice,
)
from zinepress.model.numbers import MillerNumber
from zinepress.model.phrases import Phrase
from zinepress.model.rating_lists import (
    FOR_EVER,
    Board,
    Census,
    GameChoice,
    PrintedResult,
    RatingList,
    Reprint,
    ReprintedCoverage,
    ReprintRow,
    StartFrom,
)


def _years(text: str) -> range:
    match = re.fullmatch(r"([0-9]{4})?( ?[-–] ?([0-9]{4})?)?", text)
    if match:
        last = (match[3] or FOR_EVER) if match[2] else match[1]
        years = range(int(match[1] or 0), int(last or 0) + 1)
        if years:
            return years
    raise ValueError(f"{text} is not a span of years. Write 1988, 1985-1989 or 1985-.")


def _active_years(text: str) -> int:
    return FOR_EVER if text.lower() == "all" else values.whole(1, FOR_EVER).parse(text)


def _result(text: str) -> PrintedResult:
    match = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]0*)?)([sS]?)", text)
    if not match:
        raise ValueError(
            f"{text} is not a result. Write the points to a tenth, with s after a standby's: "
            "3 0 7.5 6s."
        )
    return PrintedResult(Decimal(match[1]), bool(match[2]))


def _row(**given: Any) -> ReprintRow:
    results = given.get("results")
    if results:
        standbys = sum(result.standby for result in results)
        counts = {"games": len(results) - standbys, "standbys": standbys}
        if any(given.setdefault(key, count) != count for key, count in counts.items()):
            raise ValueError(
                Phrase(
                    "{results} holds {} started and {} as standby, but {games} and {standbys} say "
                    "otherwise. Give every result, with s after a standby's."
                ).format(counts["games"], standbys)
            )
    row = ReprintRow(**given)
    if (row.rating is None) == (row.points is None) or (row.points is not None and not row.games):
        raise ValueError(Phrase("Give each row either a {rating}, or {points} and {games}."))
    return row


_BOARD = {
    "name": Key(LINE, "Give the board's name.", required=True),
    "size": Key(values.whole(1, 9999), "Give the number of seats.", required=True),
}
_GAMES = {
    "variants": Key(ListOf(values.VARIANT), "Only these variants, by designator or name."),
    "categories": Key(LINES, "Only these categories, by letter or name."),
    "gunboat": Key(FLAG, "Only gunboat games, or only the others."),
    "years": Key(Value(_years), "Only finishes printed in these years: 1985-1989."),
}
_START_FROM = Either(
    Value(lambda text: StartFrom(reprint=values.line(text))),
    mapping=RecordShape(
        StartFrom,
        {
            "reprint": Key(
                WORD.naming("reprints"), "Name one of the reprinted tables.", required=True
            ),
            "through": Key(ISSUE, "The last issue whose games it already holds."),
            "holds_no_games": Key(FLAG, "It has counted none of this desk's games."),
        },
    ),
)
RATING_LIST = RecordShape(
    RatingList,
    {
        "system": Key(WORD, "Name the rating system, such as vprs.", required=True),
        "title": Key(LINE, "The list's heading."),
        "start_from": Key(_START_FROM, "The reprinted table that this list continues."),
        "boards": Key(
            ListOf(RecordShape(Board, _BOARD)), "The boards, from the top.", heads=("Board",)
        ),
        "games": Key(RecordShape(GameChoice, _GAMES), "Which games count; by default all."),
        "active_years": Key(Value(_active_years), "How many years a result keeps one active."),
        "min_games": Key(COUNT, "How many results it takes to be ranked.", label="Fewest games"),
        "decimals": Key(
            values.whole(0, 6), "The decimal places of a rating. Not for vprs or jdpr.", rare=True
        ),
        "count_left_as_dropped": Key(
            FLAG, "vprs: leaving for an unknown reason is a drop.", rare=True
        ),
        "count_concession_as_win": Key(
            FLAG,
            "sum-of-squares: no scores a concession by the centres, as a draw is.",
            rare=True,
        ),
        "rank_by": Key(
            choice("total", "average"), "calhamer, colonia and sum-of-squares.", rare=True
        ),
        "variant_weights": Key(
            MapOf(LINE, DECIMAL),
            "jdpr: each variant's weight; by default 1.",
            rare=True,
            heads=("Variant", "Weight"),
        ),
        "gunboat_weight": Key(
            DECIMAL, "jdpr: the weight of a game without press; by default 1.", rare=True
        ),
        "waive": WAIVE,
    },
)

_RESULTS = Either(
    Value(lambda text: tuple(map(_result, text.replace(", ", " ").split()))),
    ListOf(Value(_result), whole=True),
)
_SIGNED = Value(lambda text: DECIMAL.parse(text.removeprefix("-")) * (-1 if text[:1] == "-" else 1))
_ROW = {
    "name": Key(NAME, "Give the player or position.", required=True),
    "rating": Key(_SIGNED, "The rating as printed."),
    "points": Key(_SIGNED, "The points as printed."),
    "average": Key(_SIGNED, "The average as printed, which is checked."),
    "wins": Key(COUNT, "Games won."),
    "games": Key(COUNT, "Games started."),
    "standbys": Key(COUNT, "Standby results."),
    "last_year": Key(YEAR, "The year of the last result."),
    "results": Key(_RESULTS, "vprs: every result, oldest first, with s after a standby's: 3 0 6s."),
}
_CENSUS = {
    "recorded": Key(COUNT, "Players on record."),
    "active": Key(COUNT, "Active players."),
    "one_or_higher": Key(COUNT, "Active players on no board, at 1.00 or higher."),
    "fractional": Key(COUNT, "Active players on no board, between 0 and 1."),
    "zero": Key(COUNT, "Active players on no board, at 0."),
    "inactive": Key(COUNT, "Inactive players."),
}
_NUMBERS = Either(
    Value(lambda text: tuple(map(MillerNumber.parse, text.replace(",", " ").split()))),
    Then(ListOf(values.NUMBER), tuple),
)
_COVERAGE = {
    "issue": Key(LINE, "Give the issue's number.", required=True),
    "year": Key(YEAR, "Give the issue's year.", required=True),
    "rated": Key(_NUMBERS, "Games rated in full."),
    "in_part": Key(_NUMBERS, "Games rated in part."),
    "not_yet": Key(_NUMBERS, "Games that could not be rated yet."),
    "unrated": Key(_NUMBERS, "Games not rated."),
}
REPRINT = RecordShape(
    Reprint,
    {
        "source": Key(LINE, "Say where the table was first printed.", required=True),
        "like": Key(WORD.naming("lists"), "The list whose boards to seat the players on."),
        "players": Key(ListOf(RecordShape(_row, _ROW)), "The players, in any order."),
        "positions": Key(ListOf(RecordShape(_row, _ROW)), "The positions, in any order."),
        "census": Key(RecordShape(Census, _CENSUS), "The counts beneath the list."),
        "coverage": Key(
            ListOf(RecordShape(ReprintedCoverage, _COVERAGE)), "The games, issue by issue."
        ),
        "games_claimed": Key(COUNT, "How many games the source says that it covers."),
        "waive": WAIVE,
    },
)
