"""Found entries in a manifest's own keys. All YAML and JSON of an import is made from these."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from zinepress.importers.records import KINDS, FoundEntry, FoundPosition
from zinepress.model.entries import Result
from zinepress.model.numbers import NumberRange
from zinepress.model.seasons import Season

Keys = dict[str, Any]
_ORDER = (
    *("number", "game", "variant", "gunboat", "nickname", "gm", "zine", "same_game", "nicknames"),
    *("players", "standbys", "season", "first_year", "ended", "result", "vote", "void", "mended"),
    *("unrated", "note", "positions", "statements"),
)


def sections_of(entries: Sequence[FoundEntry]) -> dict[str, list[Keys]]:
    sections: dict[str, list[Keys]] = {kind: [] for kind in KINDS}
    for entry in entries:
        sections[entry.kind].append(keys_of(entry))
    return {kind: of_kind for kind, of_kind in sections.items() if of_kind}


def keys_of(entry: FoundEntry) -> Keys:
    keys: Keys = {}
    for key in _ORDER:
        value = getattr(entry, key, None)
        if key == "note":
            value = f"{entry.first_doubt} {value}".strip()
        if value or (key == "gunboat" and value is not None):
            keys |= value if key == "mended" else {key: _written(value)}
    return keys


def _written(value: Any) -> object:
    match value:
        case NumberRange() | Season():
            return str(value)
        case Result("abandoned"):
            return "abandoned"
        case Result(kind, powers):
            return {kind: powers[0] if len(powers) == 1 and kind != "draw" else list(powers)}
        case [FoundPosition(), *_]:
            rows = map(asdict, value)
            return {
                r.pop("power"): {k: v for k, v in r.items() if v not in (None, [])} for r in rows
            }
    return list(value) if isinstance(value, tuple) else value
