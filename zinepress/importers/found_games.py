"""A found entry as the matcher takes it, and the correction that comes of its differences."""

from contextlib import suppress
from typing import Any

from zinepress.importers.known import Known
from zinepress.importers.records import (
    FoundCorrection,
    FoundEntry,
    FoundFinish,
    FoundPosition,
    FoundResult,
    FoundStart,
    Name,
    likely_text,
)
from zinepress.importers.writing import keys_of
from zinepress.model.dates import IssueDate
from zinepress.model.entries import GAP, Result
from zinepress.model.numbers import NumberRange
from zinepress.model.registry import Variant
from zinepress.model.seasons import Season
from zinepress.model.sections import IssueRef
from zinepress.model.stints import Stint
from zinepress.register.games import Ending, Game, Mention, Seat, Seated, SignedStatement
from zinepress.register.matcher import Match
from zinepress.register.powers import power_in

_UNPRINTED = IssueRef("", "")


def as_game(entry: FoundStart | FoundFinish, known: Known, bearer: Game | None) -> Game:
    name = _certain(entry.variant)
    variant = known.variant(entry.designator, name) or Variant(name=name)
    board = bearer.variant if bearer and not variant.designator else variant
    game = Game(
        key=f"this file, on line {entry.line}",
        number=entry.number.first if isinstance(entry.number, NumberRange) else None,
        variant=variant,
        gunboat=bool(entry.gunboat),
        nickname=_certain(entry.nickname),
        gm=_certain(entry.gm),
        zine=entry.zine,
    )
    if not game.nickname and bearer is None and entry.number is None:
        game = game._replace(nickname=known.nicknames.get(likely_text(entry.nickname).lower(), ""))
    if isinstance(entry, FoundStart):
        roster = (Seated(_power(p, board), _certain(s[0].name)) for p, s in entry.players if s)
        started = Mention(_UNPRINTED, IssueDate(1, 1), "start")
        return game._replace(roster=tuple(roster), mentions=(started,))
    year, result = entry.first_year or board.first_year, None
    if isinstance(entry.result, FoundResult) and all(map(_certain, entry.result.powers)):
        kind: Any = entry.result.kind
        result = Result(kind, tuple(_power(power, board) for power in entry.result.powers))
    ending = Ending(
        *(_UNPRINTED, 0, "", (0, 0, 0)),
        ended=_season(entry.ended, year),
        result=result,
        vote=entry.vote,
        unrated=entry.unrated,
        seats=tuple(_seat(position, board, year) for position in entry.listed_positions),
        statements=tuple(SignedStatement(by, "", text) for by, text in entry.statements.items()),
    )
    return game._replace(ending=ending)


def _certain(name: Name) -> str:
    return name if isinstance(name, str) and GAP not in name and name != "unknown" else ""


def _power(name: Name, variant: Variant) -> str:
    with suppress(ValueError):
        return power_in(variant, str(name)) if name else ""
    return str(name)


def _season(season: object, first_year: int) -> Season | None:
    return season.in_game(first_year) if isinstance(season, Season) else None


def _seat(position: FoundPosition, variant: Variant, first_year: int) -> Seat:
    stints = []
    for found in position.players:
        reason: Any = found.reason if isinstance(found.reason, str) else None
        left = _season(found.left, first_year)
        stints.append(Stint(_certain(found.name) or None, None, reason, left))
    if not (stints and all(stint.name for stint in stints)):
        stints = [Stint(None)]
    centres = tuple(count for count in position.centres if isinstance(count, int))
    if len(centres) < len(position.centres):
        centres = ()
    final = position.final if isinstance(position.final, int) else None
    if final is None and centres:
        final = centres[-1]
    return Seat(_power(position.power, variant), tuple(stints), centres, final, None, False)


def ready_correction(entry: FoundEntry, match: Match) -> FoundCorrection:
    """Returns the erratum that says just what a second report says differently."""
    game = match.games[0]
    keys: dict[str, Any] = keys_of(entry)
    mended: dict[str, Any] = {}
    for key, _, said, power in match.differences:
        if not power:
            mended[key] = keys.get(key, said)
        elif key == "statements":
            mended.setdefault(key, {})[power] = keys[key][power]
        elif isinstance(entry, FoundStart):
            mended.setdefault(key, {})[power] = said
        else:
            rows = {_power(name, game.variant): row for name, row in keys["positions"].items()}
            value = rows.get(power, {}).get(key, said)
            mended.setdefault("positions", {}).setdefault(power, {})[key] = value
    if game.number:
        number = game.number._replace(designator="") if "variant" in mended else game.number
        return FoundCorrection(line=entry.line, number=NumberRange(number), mended=mended)
    return FoundCorrection(line=entry.line, game=game.key, mended=mended)
