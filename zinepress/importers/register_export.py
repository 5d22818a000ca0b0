"""The register's own export, CSV or JSON, back to the entries that would make it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from zinepress.files.sheets import Row
from zinepress.importers.cells import final_in
from zinepress.importers.dates import Dates
from zinepress.importers.known import Known
from zinepress.importers.records import (
    KINDS,
    FoundEntry,
    FoundInFile,
    FoundPosition,
    Players,
    Printing,
    seated,
)
from zinepress.model.entries import Result
from zinepress.model.numbers import MillerNumber, NumberRange
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.model.seasons import Season
from zinepress.model.stints import parse_stints
from zinepress.register.export import COLUMNS

Details = dict[str, Any]
"""A part of the export, as its JSON has it."""
_KINDS = dict(zip(("start", "change", "finish", "correction"), KINDS, strict=True))
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_NEWS = re.compile(r"(change|correction) in (\S+) \(([^()]*)\):? ?(.*)")
_SINCE = re.compile(r"(.*) \(from (\w+)\)")


def is_export_sheet(rows: Sequence[Row]) -> bool:
    return bool(rows) and set(COLUMNS) <= set(rows[0].cells)


def is_export(data: dict[str, Any]) -> bool:
    games = data.get("games")
    return isinstance(games, list) and all(isinstance(g, dict) and "issues" in g for g in games)


def read_export_sheet(rows: Sequence[Row], known: Known) -> FoundInFile:
    heads = rows[0].cells
    games: dict[str, tuple[int, list[dict[str, str]]]] = {}
    for row in rows[1:]:
        cells = dict(zip_longest(heads, row.cells[: len(heads)], fillvalue=""))
        games.setdefault(cells["game"] or cells["number"], (row.line, []))[1].append(cells)
    return read_export(((line, _details(own)) for line, own in games.values()), known)


def read_export(games: Iterable[tuple[int, Details]], known: Known) -> FoundInFile:
    in_file = FoundInFile()
    games = list(games)
    dates = Dates(mention["date"] for _, game in games for mention in game["issues"])
    for line, game in games:
        in_file.entries += _entries(game, line, known, dates)
        if game["designator"] and game["variant"]:
            in_file.variants[str(game["designator"])] = str(game["variant"])
    return in_file


def _details(rows: list[dict[str, str]]) -> Details:
    game: Details = dict(rows[0])
    game["gunboat"] = bool(_FLAGS.get(game["gunboat"].lower()))
    game["same_game"] = _FLAGS.get(game.get("same_game", "").lower())
    news = [match.groups() for match in map(_NEWS.match, game["news"].split("\n")) if match]
    mentions = [
        ("start", game["started_in"], game["start_date"], game["start_note"]),
        ("finish", game["finished_in"], game["finish_date"], game["note"]),
        *news,
    ]
    keys = ("kind", "issue", "date", "note")
    game["issues"] = [dict(zip(keys, mention, strict=True)) for mention in mentions if mention[1]]
    game["players"] = [each for row in rows for each in _seated(row)]
    game["finish"] = rows[0] | {
        "winners": [power for power in game["winners"].split("; ") if power],
        "positions": {
            row["power"]: {
                "players": [row["players"]],
                "centres": [final_in(count) for count in row["centres"].split()],
                "final": final_in(row["final"]) if row["final"] else None,
            }
            for row in rows
            if row["players"]
        },
    }
    return game


def _seated(row: dict[str, str]) -> Iterator[Details]:
    if row["starter"]:
        yield {"power": row["power"], "name": row["starter"], "standby": False}
    for standby in filter(None, row["standbys"].split("; ")):
        since = _SINCE.fullmatch(standby)
        name, season = since.groups() if since else (standby, None)
        yield {"power": row["power"], "name": name, "standby": True, "season": season}


def _entries(game: Details, line: int, known: Known, dates: Dates) -> list[FoundEntry]:
    mentions = game["issues"] or [{"kind": "start"}]
    if game["status"] == "void" and all(mention["kind"] != "correction" for mention in mentions):
        mentions = [*mentions, mentions[-1] | {"kind": "correction", "note": ""}]
    place = re.fullmatch(r".*/([0-9]{1,6})", game["game"] or "")
    standbys = _standbys([each for each in game["players"] if each["standby"]])
    number = NumberRange(MillerNumber.parse(game["number"])) if game["number"] else None
    has_ended = any(mention["kind"] == "finish" for mention in mentions)
    entries: list[FoundEntry] = []
    for mention in mentions:
        found = FoundEntry(_KINDS[mention["kind"]], line, number, note=mention.get("note") or "")
        date = dates.read(mention.get("date", ""))
        found.printing = Printing(
            str(mention.get("issue", "")), date, int(place[1]) if place else 0
        )
        if found.kind in ("starts", "finishes") or not entries:
            _read_identity(game, found, known)
        if found.kind == ("finishes" if has_ended else "starts"):
            found.same_game = game.get("same_game")
        if found.kind == "starts":
            found.players = _roster([s for s in game["players"] if not s["standby"]])
        elif found.kind == "finishes":
            _read_ending(game, found, known)
        elif found.kind == "corrections":
            found.game = "" if number else game["game"] or ""
            found.void = game["status"] == "void"
        entries.append(found)
    changes = [found for found in entries if found.kind == "changes"]
    if not changes:
        return entries
    # The export does not say which news told of which standby, so they are taken in order.
    for n, group in enumerate(standbys):
        if n == len(changes):
            changes.append(
                FoundEntry("changes", line, number=number, printing=changes[-1].printing)
            )
            entries.append(changes[n])
        changes[n].standbys = _roster(group)
        if group[0].get("season"):
            changes[n].season = Season.parse(group[0]["season"])
    return entries


def _read_identity(game: Details, found: FoundEntry, known: Known) -> None:
    designator, name = game["designator"] or "", game["variant"] or ""
    variant = known.variant(designator)
    if not designator or found.designator != designator:
        is_ambiguous = variant is not None and known.variant("", name) != variant
        found.variant = designator if is_ambiguous else name
    if game["gunboat"] != bool(variant and variant.gunboat):
        found.gunboat = game["gunboat"]
    found.nickname = str(game["nickname"] or "")
    found.gm = str(game["gm"] or "")
    found.zine = str(game["zine"] or "")


def _roster(players: list[Details]) -> Players:
    return seated([(each["power"], each["name"] or "unknown") for each in players])


def _standbys(players: list[Details]) -> list[list[Details]]:
    """Returns the standbys in groups, one for each change: those who came in the same season."""
    groups: list[list[Details]] = []
    for player in players:
        last = groups[-1] if groups else []
        is_new_power = all(other["power"] != player["power"] for other in last)
        if last and is_new_power and last[0].get("season") == player.get("season"):
            last.append(player)
        else:
            groups.append([player])
    return groups


def _read_ending(game: Details, found: FoundEntry, known: Known) -> None:
    finish = game["finish"]
    variant = known.variant(game["designator"] or "")
    usual = variant.first_year if variant else REGULAR_FIRST_YEAR
    first_year = int(finish["first_year"] or usual)
    if first_year != usual:
        found.first_year = first_year
    if finish["result"]:
        found.result = Result(finish["result"], tuple(finish["winners"] or ()))
    if finish["ended"]:
        found.ended = Season.parse(finish["ended"])
    found.vote = finish["vote"] or ""
    found.unrated = finish["unrated"] or ""
    found.positions = [_position(power, seat) for power, seat in finish["positions"].items()]


def _position(power: str, seat: Details) -> FoundPosition:
    stints = list(parse_stints("; ".join(seat["players"])))
    for n, before in enumerate(stints[:-1], 1):
        # A manifest need not say that a standby came in when the player before him left.
        if before.left and stints[n].start == before.left:
            stints[n] = stints[n]._replace(start=None)
    players = "; ".join(map(str, stints))
    centres, final = list(seat["centres"] or ()), seat["final"]
    return FoundPosition(power, players, centres, None if centres[-1:] == [final] else final)
