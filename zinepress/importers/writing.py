"""Found entries in a manifest's own keys. All YAML and JSON of an import is made from these."""

from collections.abc import Sequence

from zinepress.importers.records import (
    KINDS,
    FoundChange,
    FoundCorrection,
    FoundEntry,
    FoundFinish,
    FoundPlayer,
    FoundPosition,
    FoundResult,
    FoundStart,
    FoundStint,
    Gap,
    Stints,
)

Keys = dict[str, object]


def sections_of(entries: Sequence[FoundEntry]) -> dict[str, list[Keys]]:
    sections: dict[str, list[Keys]] = {kind: [] for kind in KINDS}
    for entry in entries:
        sections[entry.kind].append(keys_of(entry))
    return {kind: of_kind for kind, of_kind in sections.items() if of_kind}


def keys_of(entry: FoundEntry) -> Keys:
    keys: Keys = {"number": _text(entry.number)}
    if isinstance(entry, FoundCorrection):
        keys["game"] = entry.game
    keys["variant"] = _text(entry.variant)
    keys["gunboat"] = entry.gunboat
    keys["nickname"] = _text(entry.nickname)
    keys["gm"] = _text(entry.gm)
    keys["zine"] = entry.zine
    keys["same_game"] = entry.same_game or None
    keys |= _keys_of_its_kind(entry)
    keys.setdefault("unrated", entry.unrated)
    keys["note"] = f"{entry.first_doubt} {entry.note}".strip() if entry.first_doubt else entry.note
    if isinstance(entry, FoundFinish):
        keys["positions"] = _positions(entry.positions)
        keys["statements"] = entry.statements
    return {key: value for key, value in keys.items() if value not in (None, "", [], {})}


def stints_text(stints: Stints) -> str:
    return "; ".join(map(_stint, stints))


def _keys_of_its_kind(entry: FoundEntry) -> Keys:
    match entry:
        case FoundStart():
            return {"nicknames": list(entry.nicknames), "players": _players(entry.players)}
        case FoundChange():
            return {"standbys": _players(entry.standbys), "season": _text(entry.season)}
        case FoundCorrection():
            return {"void": True} if entry.void else entry.mended
        case FoundFinish():
            return {
                "first_year": entry.first_year and _figure(entry.first_year),
                "ended": _text(entry.ended),
                "result": _result(entry.result),
                "vote": entry.vote,
            }
    raise TypeError(f"A {type(entry).__name__} has no place in a manifest.")


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _stint(stint: FoundStint) -> str:
    text = str(stint.name)
    if stint.as_typed:
        return text + stint.as_typed
    if stint.start:
        text += f" (from {stint.start})"
    if stint.reason:
        text += f" ({stint.reason} {stint.left})" if stint.left else f" ({stint.reason})"
    return text


def _players(players: Sequence[FoundPlayer]) -> object:
    if all(player.power for player in players):
        return {player.power: stints_text(player.stints) for player in players}
    return [stints_text(player.stints) for player in players]


def _result(result: FoundResult | Gap | None) -> object:
    if not isinstance(result, FoundResult):
        return _text(result)
    if result.kind == "abandoned":
        return result.kind
    powers = [str(power) for power in result.powers]
    if len(powers) == 1 and result.kind != "draw":
        return {result.kind: powers[0]}
    return {result.kind: powers}


def _positions(positions: Sequence[FoundPosition] | Gap) -> object:
    if isinstance(positions, Gap):
        return str(positions)
    return {str(position.power): _position(position) for position in positions}


def _position(position: FoundPosition) -> Keys:
    keys: Keys = {"players": stints_text(position.players)}
    if position.centres:
        keys["centres"] = [_figure(count) for count in position.centres]
    if position.final is not None:
        keys["final"] = _figure(position.final)
    return keys


def _figure(figure: int | str | Gap) -> int | str:
    return figure if isinstance(figure, int) else str(figure)
