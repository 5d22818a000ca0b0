"""The members in a webDiplomacy `game.json`: who played each power, and how he fared."""

import re

from zinepress.importers.records import FoundResult, FoundStint, Gap, Name, Stints
from zinepress.importers.webdiplomacy.boards import Board, Json
from zinepress.importers.webdiplomacy.phases import season_of
from zinepress.model.names import tidy
from zinepress.model.seasons import Season

# A manifest would read these marks as a change of player.
_PLAIN_NAME = re.compile(r"[^();,]+")


def members_of(game: Json, board: Board) -> dict[Name, Json]:
    members = (each for each in game.get("members", ()) if int(each["countryID"]))
    return {board.power(int(each["countryID"])): each for each in members}


def name_of(user: Json | None) -> Name:
    """Returns a user's name, or a gap if it is hidden or would be misread."""
    name = tidy(str((user or {}).get("username") or ""))
    return name if _PLAIN_NAME.fullmatch(name) else Gap(re.sub(r"[();,]", "", name))


def players_of(member: Json, game: Json, board: Board, ended: Season | Gap) -> Stints:
    in_game = game.get("civilDisorders") or ()
    disorders = [each for each in in_game if each["countryID"] == member["countryID"]]
    stints = []
    for disorder in sorted(disorders, key=lambda each: int(each["turn"])):
        left = None
        if board.first_year is not None:
            left = season_of(int(disorder["turn"]), board.first_year)
        if left and isinstance(ended, Season) and left > ended:
            left = None
        stints.append(FoundStint(name_of(disorder), reason="dropped", left=left))
    last = name_of(member.get("user"))
    # The server calls a player Resigned if he had left and was not replaced by the end.
    has_left = member["status"] == "Resigned"
    is_listed = bool(stints) and stints[-1].name == last and (has_left or last != Gap())
    if not is_listed:
        stints.append(FoundStint(last, reason="dropped" if has_left else None))
    return tuple(stints)


def result_of(members: dict[Name, Json]) -> FoundResult | Gap:
    won, drawn = (
        tuple(sorted((power for power in members if members[power]["status"] == status), key=str))
        for status in ("Won", "Drawn")
    )
    if len(won) == 1 and not drawn:
        # Only a vote to concede leaves a power Defeated while it has centres.
        defeated = (each for each in members.values() if each["status"] == "Defeated")
        is_conceded = any(int(each["supplyCenterNo"]) for each in defeated)
        return FoundResult("concession" if is_conceded else "win", won)
    if len(drawn) > 1 and not won:
        return FoundResult("draw", drawn)
    return Gap(" ".join(map(str, won + drawn)))
