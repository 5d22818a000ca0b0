"""Starts, finishes, corrections and changes."""

import re
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from zinepress.desk import values
from zinepress.desk.values import FLAG, GAME_YEAR, LINE, LINES, NUMBER, NUMBERS, SEASON, WORD, YEAR
from zinepress.files.shapes import (
    WAIVE,
    Either,
    Key,
    Keyed,
    ListOf,
    Pairs,
    RecordShape,
    Then,
    Value,
)
from zinepress.files.typed_prose import PASSAGE, Passage
from zinepress.model.entries import (
    Change,
    Correction,
    Finish,
    Player,
    Position,
    Result,
    Start,
    Statement,
)
from zinepress.model.numbers import LONGEST_RANGE
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import Place
from zinepress.model.stints import parse_name, parse_stints

_ROW = re.compile(r"[0-9]{1,4}(?:[\s,]+[0-9]{1,4})*,?")
_COUNTS = {str(count): count for count in range(100)}


def _centres(text: str) -> tuple[int, ...]:
    with suppress(KeyError):  # The usual row needs no parsing.
        return tuple(map(_COUNTS.__getitem__, text.split(" ")))
    if not _ROW.fullmatch(text.strip()):
        raise ValueError(
            f"{text} is not a row of centres. Write a whole number for each year, "
            "with spaces between and 0 for none."
        )
    return tuple(map(int, text.replace(",", " ").split()))


def _final(text: str) -> int | str:
    if text.lower() in ("survived", "eliminated"):
        return text.lower()
    if not re.fullmatch("[0-9]{1,4}", text):
        raise ValueError(f"{text} is not a final count. Write a number, survived or eliminated.")
    return int(text)


def _abandoned(text: str) -> Result:
    if text.lower() != "abandoned":
        how = AsTyped(
            "Write {win: France}, {concession: France}, {draw: [England, France]} or abandoned.",
            "Choose a win, a concession, a draw or abandoned.",
        )
        raise ValueError(Phrase.of(text, " is not a result. ", how))
    return Result("abandoned")


def _result(place: Place, **named: tuple[str, ...]) -> Result:
    if len(named) != 1 or not all(named.values()):
        raise ValueError(
            Phrase("A result is one of {win}, {concession} or {draw}, with its powers.")
        )
    only: tuple[Any, tuple[str, ...]] = named.popitem()
    return Result(*only)


def _reason(text: str) -> str:
    """Reads why a game is unrated. `no` lets a correction put it back in the ratings."""
    return "" if text.lower() in ("no", "false") else values.line(text)


def _statements(pairs: list[tuple[str, Passage, Place]]) -> tuple[Statement, ...]:
    return tuple(
        Statement(author=author, text=text, place=Place(at.file, at.line, {"text": start.line}))
        for author, (text, start), at in pairs
        if text.strip()
    )


def _wanted_of_players(text: str) -> str:
    wanted = {
        r"(?:^|; ?)\?{3}": "the player's name",
        r"\(\?{3}": "why he left (dropped, resigned or, if nobody knows, left)",
        r"\(\w+ \?{3}": "the season",
    }
    return ", or ".join(words for gap, words in wanted.items() if re.search(gap, text))


_PERSON = partial(Value, free_text=True, wanted=lambda text: "a name")
NAME = _PERSON(lambda text: parse_name(values.line(text)) or "").naming("people")
_NAME_OR_BLANK = _PERSON(lambda text: text and NAME.parse(text)).naming("people")
_STINTS = Value(
    lambda text: parse_stints(values.line(text)),
    code="bad-player",
    free_text=True,
    wanted=_wanted_of_players,
)
_CENTRES = Either(
    Value(_centres, wanted=lambda text: "that year's count"),
    ListOf(values.whole(0, 9999), whole=True),
)

_POSITION = RecordShape(
    Position,
    {
        "players": Key(
            Either(_STINTS, Then(ListOf(_STINTS, whole=True), lambda lists: tuple(chain(*lists)))),
            "In order, with semicolons between: A (dropped F1903); B",
        ),
        "centres": Key(_CENTRES, "The count at the end of each year."),
        "centers": Key(_CENTRES, "The same as centres.", field="centres"),
        "final": Key(
            Value(_final), "Where only the end is known: a count, survived or eliminated."
        ),
        "waive": WAIVE,
    },
)
_RESULT = Either(
    text=Value(_abandoned, {"enum": ["abandoned"]}, wanted=lambda text: "how the game ended"),
    mapping=RecordShape(
        _result,
        {
            "win": Key(LINES, "The winning power, or the joint winners."),
            "concession": Key(LINES, "The power that the game was conceded to."),
            "draw": Key(LINES, "The powers that shared the draw."),
        },
    ),
)
_ROSTER = Either(
    mapping=Then(
        Pairs(LINE, _NAME_OR_BLANK),
        lambda pairs: tuple([Player(power=p, name=name, place=place) for p, name, place in pairs]),
    ),
    sequence=Then(ListOf(NAME), lambda names: tuple(Player(name=name) for name in names)),
)

_BY_POWER: dict[str, Any] = {"control": "by-power", "heads": ("Power", "Player")}

_NEWS = {
    "nickname": Key(LINE, "The game's name in its zine."),
    "gm": Key(NAME, "The gamesmaster.", label="GM"),
    "zine": Key(LINE.naming("game-zines"), "The zine that runs the game."),
    "note": Key(values.SENTENCE, "A remark to print with the entry."),
    "waive": WAIVE,
}
_GAME = {
    "variant": Key(
        values.VARIANT, "The variant's name or designator, where the number does not say."
    ),
    "gunboat": Key(
        FLAG, "Whether the players are anonymous, if the variant does not say.", rare=True
    ),
    **_NEWS,
    "same_game": Key(
        FLAG,
        "Yes: it is the game of its number, though it differs. No: it only looks like another.",
        label="It is the same game",
        rare=True,
    ),
}
_ENDING = {
    "first_year": Key(GAME_YEAR, "The game's first year, if not the variant's.", rare=True),
    "ended": Key(
        SEASON, "The last season played, as S1908; by default Fall of the chart's last year."
    ),
    "result": Key(
        _RESULT, "A win, a concession or a draw, with its powers; or abandoned.", control="result"
    ),
    "vote": Key(LINE, "The vote that ended the game."),
    "unrated": Key(
        Value(_reason, free_text=True),
        "The reason to keep it out of the ratings.",
        label="Why it is not rated",
        rare=True,
    ),
    "positions": Key(
        Keyed("power", LINE, _POSITION),
        "Each power's players and centres.",
        label="The chart",
        control="chart",
    ),
    "statements": Key(
        Then(Pairs(LINE, PASSAGE), _statements),
        "Each goes under its power, its player's name or GM.",
        label="End-game statements",
        rare=True,
        heads=("From", "Statement"),
    ),
}

START = RecordShape(
    Start,
    {
        "number": Key(NUMBERS, "The Miller number, or a round robin's range."),
        "year": Key(YEAR, "The year to number the game in, if not the issue's.", rare=True),
        "games": Key(
            values.whole(1, LONGEST_RANGE), "How many games a round robin has.", rare=True
        ),
        "nicknames": Key(
            ListOf(LINE, whole=True), "A round robin's nicknames, in order.", rare=True
        ),
        "players": Key(_ROSTER, "Each power's player, or just a list of players.", **_BY_POWER),
        **_GAME,
    },
)
FINISH = RecordShape(
    Finish,
    {
        "number": Key(
            NUMBER.naming("running-games"), "The Miller number; left out where nobody knows it."
        ),
        **_GAME,
        **_ENDING,
        "picture": Key(values.PICTURE, "Such as the last map. It stays with the chart.", rare=True),
    },
)
CORRECTION = RecordShape(
    Correction,
    {
        "number": Key(
            NUMBER.naming("games"),
            "The game to correct, or the number that an unnumbered game lacked.",
        ),
        "game": Key(
            WORD,
            "An unnumbered finish, by its place: alpha-omega/19/3.",
            label="Unnumbered game",
            rare=True,
        ),
        "void": Key(
            FLAG, "Strikes the game from the register. Its number is never used again.", rare=True
        ),
        "players": Key(
            _ROSTER,
            "The right players at the start, by power.",
            label="Players at the start",
            rare=True,
            **_BY_POWER,
        ),
        "standbys": Key(
            _ROSTER, "The right name of a standby who was announced.", rare=True, **_BY_POWER
        ),
        **_GAME,
        **_ENDING,
    },
)
CHANGE = RecordShape(
    Change,
    {
        "number": Key(
            NUMBER.naming("running-games"), "The running game's Miller number.", required=True
        ),
        "standbys": Key(_ROSTER, "The new player of each power that changed hands.", **_BY_POWER),
        "season": Key(SEASON, "When the change took effect, as F1903."),
        **_NEWS,
    },
)
