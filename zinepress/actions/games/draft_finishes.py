"""A finish that is not printed yet needs no erratum: it is mended where it stands."""

from collections.abc import Mapping
from typing import Any

from zinepress.desk.entry_edits import EntryEdits
from zinepress.files.nodes import plain
from zinepress.files.yaml_text import as_typed
from zinepress.importers.said_games import number_in, power_on
from zinepress.model.fields import Typed, keys_in
from zinepress.model.registry import Variant
from zinepress.project.project import Project

_OF_ERRATA_ALONE = {"void", "players", "standbys"}


def mend_finish(
    project: Project, manifest: EntryEdits, file: str, correction: Mapping[str, Any]
) -> int | None:
    """Returns the place among a manifest's finishes of the one that it mended, if it is there."""
    keys = keys_in(as_typed(correction))
    number = number_in(keys)
    name = keys.pop("game", "") or (number and number.id)
    game = next((each for each in project.replayed.register.games() if each.id == name), None)
    if not (game and game.ending) or game.ending.place.file != file:
        return None
    # An erratum that the game has already would prevail over the mend.
    if game.mentions[-1].kind == "correction" or _OF_ERRATA_ALONE & keys.keys():
        return None
    place = int(game.ending.position.rpartition("/")[2]) - 1
    nodes = list(manifest.entries("finishes"))[place : place + 1]
    if not nodes or nodes[0].line != game.ending.place.line:
        return None
    finish = keys_in(plain(nodes[0]))
    if game.number and "variant" not in keys:
        keys.pop("number", None)
    if "positions" in keys:
        keys["positions"] = _positions(finish.get("positions"), keys["positions"], game.variant)
    if "statements" in keys:
        keys["statements"] = keys_in(finish.get("statements")) | keys_in(keys["statements"])
    if "note" in keys:
        keys["note"] = f"{finish.get('note', '')} {keys['note']}".strip()
    manifest.replace(nodes[0], finish | keys)
    return place


def _positions(typed: "Typed | None", mends: Typed, board: Variant) -> dict[str, Typed]:
    rows = dict(keys_in(typed))
    spellings = {power_on(board, name): name for name in rows}
    for power, mend in keys_in(mends).items():
        name = spellings.get(power_on(board, power), power)
        row = dict(keys_in(rows.get(name)))
        if "centres" in keys_in(mend):
            row.pop("final", None)  # A whole row outdates a final count that stood in for it.
        rows[name] = row | keys_in(mend)
    return rows
