"""A start or a finish that is not printed yet needs no erratum: it is mended where it stands."""

from collections.abc import Mapping
from typing import Any

from zinepress.desk.definitions.entries import START
from zinepress.desk.entry_edits import EntryEdits
from zinepress.files.nodes import plain
from zinepress.files.yaml_text import as_typed
from zinepress.importers.said_games import number_in, power_on
from zinepress.model.fields import Typed, keys_in
from zinepress.model.numbers import NumberRange
from zinepress.model.registry import Variant
from zinepress.project.project import Project
from zinepress.register.games import Ending, Game

Keys = dict[str, Typed]
Mended = tuple[str, int]
"""A kind of entry, and a place among the manifest's entries of that kind."""
_OF_ERRATA_ALONE = {"void", "players", "standbys"}


def mend_entry(
    project: Project, manifest: EntryEdits, file: str, correction: Mapping[str, Any]
) -> Mended | None:
    """Returns which entry it mended, or None if the correction has to be printed."""
    keys = keys_in(as_typed(correction))
    number = number_in(keys)
    name = keys.pop("game", "") or (number and number.id)
    game = next((each for each in project.replayed.register.games() if each.id == name), None)
    # An erratum or a change that the game has already would prevail over the mend.
    if not (game and game.mentions) or game.mentions[-1].kind in ("correction", "change"):
        return None
    if game.number and "variant" not in keys:
        keys.pop("number", None)
    if not game.ending:
        return _mend_start(manifest, game, keys)
    is_here = game.ending.place.file == file
    return _mend_finish(manifest, game.ending, game.variant, keys) if is_here else None


def _mend_start(manifest: EntryEdits, game: Game, keys: Keys) -> Mended | None:
    if not keys.keys() <= START.keys.keys():
        return None
    for place, node in enumerate(manifest.entries("starts")):
        start = keys_in(plain(node))
        number = number_in(start)
        if not number or number.id != game.id:
            continue
        if NumberRange.parse(str(start["number"])).games > 1:
            return None  # A round robin's entry is that of its other games too.
        if isinstance(mends := keys.get("players"), dict):
            if isinstance(start.get("players"), list):
                return None  # Nothing says whom each of these replaces.
            players = keys_in(start.get("players"))
            keys["players"] = players | _spelt_as_in(players, mends, game.variant)
        manifest.replace(node, _overlaid(start, keys))
        return "starts", place
    return None


def _mend_finish(manifest: EntryEdits, ending: Ending, board: Variant, keys: Keys) -> Mended | None:
    place = int(ending.position.rpartition("/")[2]) - 1
    nodes = list(manifest.entries("finishes"))[place : place + 1]
    if _OF_ERRATA_ALONE & keys.keys() or not nodes or nodes[0].line != ending.place.line:
        return None
    finish = keys_in(plain(nodes[0]))
    if "positions" in keys:
        keys["positions"] = _positions(finish.get("positions"), keys["positions"], board)
    if "statements" in keys:
        keys["statements"] = keys_in(finish.get("statements")) | keys_in(keys["statements"])
    manifest.replace(nodes[0], _overlaid(finish, keys))
    return "finishes", place


def _overlaid(entry: Keys, keys: Keys) -> Keys:
    if "note" in keys:
        keys["note"] = f"{entry.get('note', '')} {keys['note']}".strip()
    return entry | keys


def _positions(typed: "Typed | None", mends: Typed, board: Variant) -> Keys:
    rows = dict(keys_in(typed))
    for name, mend in _spelt_as_in(rows, keys_in(mends), board).items():
        row = dict(keys_in(rows.get(name)))
        if "centres" in keys_in(mend):
            row.pop("final", None)  # A whole row outdates a final count that stood in for it.
        rows[name] = row | keys_in(mend)
    return rows


def _spelt_as_in(typed: Keys, mends: Keys, board: Variant) -> Keys:
    spellings = {power_on(board, name): name for name in typed}
    return {spellings.get(power_on(board, power), power): mend for power, mend in mends.items()}
