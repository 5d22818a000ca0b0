"""An entry's keys as a game that holds only what they are sure of, which the matcher takes."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from zinepress.importers.known import Known
from zinepress.importers.records import Keys, Kind, likely_text, result_of_kind, sure_stints
from zinepress.model.dates import IssueDate
from zinepress.model.entries import GAP
from zinepress.model.numbers import MillerNumber, NumberRange
from zinepress.model.registry import Variant
from zinepress.model.seasons import Season
from zinepress.model.sections import IssueRef
from zinepress.model.stints import Stint
from zinepress.register.games import Ending, Game, Mention, Seat, Seated, SignedStatement
from zinepress.register.powers import power_in

T = TypeVar("T")
_UNPRINTED = IssueRef("", "")


def as_game(kind: Kind, keys: Keys, known: Known, bearer: Game | None = None) -> Game:
    """`bearer` is the game that has the entry's number. The keys may be as a manifest has them."""
    number, name = number_in(keys), _sure(keys.get("variant"))
    variant = known.variant(number.designator if number else "", name) or Variant(name=name)
    board = bearer.variant if bearer and not variant.designator else variant
    nickname, gm, zine = (_sure(keys.get(key)) for key in ("nickname", "gm", "zine"))
    if not nickname and "number" not in keys:
        nickname = known.nicknames.get(likely_text(keys.get("nickname", "")).lower(), "")
    gunboat = keys.get("gunboat") in (True, "true")
    game = Game(
        key="", number=number, variant=variant, gunboat=gunboat, nickname=nickname, gm=gm, zine=zine
    )
    if kind == "finishes":
        return game._replace(ending=_ending(keys, board))
    players = keys.get("players") or {}
    pairs = players.items() if isinstance(players, dict) else (("", each) for each in players)
    roster = tuple(Seated(power_on(board, p), _stints(s, 0)[0].name or "") for p, s in pairs)
    return game._replace(roster=roster, mentions=(Mention(_UNPRINTED, IssueDate(1, 1), "start"),))


def number_in(keys: Keys) -> MillerNumber | None:
    numbers = _parsed(NumberRange.parse, keys.get("number", ""))
    return numbers.first if numbers else None


def power_on(board: Variant, name: str) -> str:
    with suppress(ValueError):
        return power_in(board, name) if name else ""
    return name


def _ending(keys: Keys, board: Variant) -> Ending:
    year = _parsed(int, keys.get("first_year")) or board.first_year
    ended = _parsed(Season.parse, keys.get("ended", ""))
    result = result_of_kind("abandoned") if keys.get("result") == "abandoned" else None
    for kind, said in _mapping(keys.get("result")).items():
        powers = said if isinstance(said, list) else [said]
        if all(map(_sure, powers)):
            result = result_of_kind(kind, (power_on(board, power) for power in powers))
    positions, texts = (_mapping(keys.get(key)).items() for key in ("positions", "statements"))
    return Ending(
        *(_UNPRINTED, 0, "", (0, 0, 0)),
        ended=ended.in_game(year) if ended else None,
        result=result,
        vote=_sure(keys.get("vote")),
        unrated=_sure(keys.get("unrated")),
        seats=tuple(_seat(power_on(board, p), _mapping(row), year) for p, row in positions),
        statements=tuple(SignedStatement(by, "", str(text)) for by, text in texts),
    )


def _seat(power: str, row: Keys, year: int) -> Seat:
    typed = row.get("centres") or []
    centres = _parsed(lambda text: tuple(map(int, text.split())), _spaced(typed)) or ()
    final = _parsed(int, row.get("final"))
    final = centres[-1] if final is None and centres else final
    return Seat(power, _stints(row.get("players"), year), centres, final, None, False)


def _spaced(counts: object) -> object:
    return " ".join(map(str, counts)) if isinstance(counts, list) else counts


def _stints(players: object, year: int) -> tuple[Stint, ...]:
    stints = sure_stints(players) if isinstance(players, str) else ()
    if not (stints and all(stint.name for stint in stints)):
        return (Stint(None),)
    return tuple(s._replace(start=None, left=s.left and s.left.in_game(year)) for s in stints)


def _sure(name: object) -> str:
    return name if isinstance(name, str) and GAP not in name and name != "unknown" else ""


def _mapping(value: object) -> Keys:
    return value if isinstance(value, dict) else {}


def _parsed(parse: Callable[[str], T], value: object) -> T | None:
    with suppress(ValueError):
        return parse(str(value))
    return None
