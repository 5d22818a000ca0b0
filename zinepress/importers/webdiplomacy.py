"""webDiplomacy's files: `game.json`, `history.json`, `variant.json` and `game/status`.

They know countries and territories by number. Turn 0 is the first Spring, and turn 1 its Fall.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from html import unescape
from typing import Any, NamedTuple

from zinepress.importers.known import Known
from zinepress.importers.records import FoundEntry, gap, is_gap
from zinepress.importers.report.headings import read_variant
from zinepress.importers.report.players import leaving
from zinepress.importers.servers import add_positions, leave_finals_open
from zinepress.model.entries import GAP, Result
from zinepress.model.names import tidy
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.model.seasons import FALL, Season

Json = dict[str, Any]

_CLASSIC_COUNTRIES = ("England", "France", "Italy", "Germany", "Austria", "Turkey", "Russia")
_CLASSIC_CENTRES = frozenset(
    {2, 3, 6, 7, 8, 10, 11, 12, 15, 17, 19, 20, 21, 22, 23, 24, 27}
    | {29, 31, 32, 34, 35, 36, 37, 38, 41, 43, 44, 46, 47, 49, 72, 73, 74}
)
_ON_THE_CLASSIC_MAP = {1: "", 3: "Fleet Rome", 4: "Custom Start", 5: "Build Anywhere"}


class Board(NamedTuple):
    variant: str
    """Empty for the regular game."""
    countries: Mapping[int, str] = {}
    centres: frozenset[int] = frozenset()
    """The territories that are supply centres. Empty if they are not known."""
    first_year: int | None = None

    def power(self, country: int) -> str:
        return unescape(self.countries.get(country, "")) or gap(f"country {country}")


def board_of(game: Json, variants: Mapping[int, Json]) -> Board:
    named = game.get("variant")
    if not isinstance(named, dict):
        named = {"id": game.get("variantID"), "name": named}
    if named["id"] is None:
        return Board(GAP)
    number = int(named["id"])
    if number in _ON_THE_CLASSIC_MAP:
        countries = dict(enumerate(_CLASSIC_COUNTRIES, 1))
        return Board(_ON_THE_CLASSIC_MAP[number], countries, _CLASSIC_CENTRES, REGULAR_FIRST_YEAR)
    variant = variants.get(number, {})
    countries = {int(each["countryID"]): str(each["name"]) for each in variant.get("countries", ())}
    countries |= {int(each["countryID"]): str(each["country"]) for each in game.get("members", ())}
    territories = variant.get("territories", ())
    centres = frozenset(int(each["id"]) for each in territories if each["supply"])
    name = variant.get("fullName") or named.get("name")
    variant_name = unescape(str(name)) if name else gap(f"webDiplomacy variant {number}")
    return Board(variant_name, countries, centres, _first_year(game))


def _first_year(game: Json) -> int | None:
    """Works back from any turn that is dated, as turn 7 may be `Autumn, 1904`."""
    for dated in (game, *game.get("phases", ())):
        year = str(dated.get("turnText")).rpartition(", ")[2]
        if year.isdecimal():
            return int(year) - int(dated["turn"]) // 2
    return None


def season_of(turn: int, first_year: int) -> Season:
    return Season(first_year + turn // 2, turn % 2)


def last_turn_played(phases: Sequence[Json]) -> int:
    """Returns the last turn with orders. A later one may be listed only for its press."""
    played = [phase for phase in phases if phase.get("orders")] or phases
    return max(int(phase["turn"]) for phase in played)


def counts_by_year(
    phases: Sequence[Json], board: Board, first_year: int
) -> dict[int, Counter[str]]:
    counts = {}
    for phase in phases:
        turn = int(phase["turn"])
        # Centres change hands after Fall's retreats, so Fall's own phases show last year's.
        year = first_year + turn // 2 - (0 if phase["phase"] == "Builds" else 1)
        centres = _centres(phase, board)
        if centres and year >= first_year and (turn % 2 == 0 or phase["phase"] == "Builds"):
            counts[year] = centres
    return counts


def _centres(phase: Json, board: Board) -> Counter[str]:
    """Counts each power's supply centres in a phase.

    Despite its name, `centers` has every territory that a power colours.
    """
    owners = (
        int(each["countryID"])
        for each in phase.get("centers", ())
        if "terrID" not in each or int(each["terrID"]) in board.centres
    )
    return Counter(board.power(owner) for owner in owners if owner)


# A manifest would read these marks as a change of player.
_PLAIN_NAME = re.compile(r"[^();,]+")


def members_of(game: Json, board: Board) -> dict[str, Json]:
    members = (each for each in game.get("members", ()) if int(each["countryID"]))
    return {board.power(int(each["countryID"])): each for each in members}


def name_of(user: Json | None) -> str:
    """Returns a user's name, or a gap if it is hidden or would be misread."""
    name = tidy(unescape(str((user or {}).get("username") or "")))
    return name if _PLAIN_NAME.fullmatch(name) else gap(re.sub(r"[();,]", "", name))


def players_of(member: Json, game: Json, board: Board, ended: Season | str) -> str:
    in_game = game.get("civilDisorders") or ()
    disorders = [each for each in in_game if each["countryID"] == member["countryID"]]
    stints = []
    for disorder in sorted(disorders, key=lambda each: int(each["turn"])):
        left = None
        if board.first_year is not None:
            left = season_of(int(disorder["turn"]), board.first_year)
        if left and isinstance(ended, Season) and left > ended:
            left = None
        stints.append(name_of(disorder) + leaving("dropped", left))
    last = name_of(member.get("user"))
    # The server calls a player Resigned if he had left and was not replaced by the end.
    has_left = member["status"] == "Resigned"
    is_listed = stints and stints[-1].startswith(f"{last} (") and (has_left or last != GAP)
    if not is_listed:
        stints.append(last + leaving("dropped") if has_left else last)
    return "; ".join(stints)


def result_of(members: dict[str, Json]) -> Result | str:
    won, drawn = (
        tuple(sorted(power for power in members if members[power]["status"] == status))
        for status in ("Won", "Drawn")
    )
    if len(won) == 1 and not drawn:
        # Only a vote to concede leaves a power Defeated while it has centres.
        defeated = (each for each in members.values() if each["status"] == "Defeated")
        is_conceded = any(int(each["supplyCenterNo"]) for each in defeated)
        return Result("concession" if is_conceded else "win", won)
    if len(drawn) > 1 and not won:
        return Result("draw", drawn)
    return gap(" ".join(won + drawn))


class WebDiplomacyFiles:
    def __init__(self) -> None:
        self.games: dict[int, tuple[int, Json]] = {}
        self.variants: dict[int, Json] = {}

    def take(self, value: Json, line: int) -> bool:
        """Keeps an object if it is one of these files, and returns whether it is."""
        if {"variantID", "countries", "territories"} <= value.keys():
            self.variants[int(value["variantID"])] = value
            return True
        is_game = value.get("file") == "game" or isinstance(value.get("phases"), list)
        if "gameID" not in value or not is_game:
            return False
        self.games.setdefault(int(value["gameID"]), (line, {}))[1].update(value)
        return True


def read_game(game: Json, variants: Mapping[int, Json], line: int, known: Known) -> FoundEntry:
    board = board_of(game, variants)
    is_running = "members" in game and game["gameOver"] == "No"
    found = _start(game, board, line) if is_running else _Ending(game, board, line).finish()
    found.nickname = unescape(str(game.get("name") or f"webDiplomacy {game['gameID']}"))
    if game.get("anon") is True:
        found.gunboat = True
    if is_gap(board.variant):
        found.variant = board.variant
    elif board.variant or found.gunboat:
        read_variant(board.variant or "Gunboat", found, known)
    return found


def _start(game: Json, board: Board, line: int) -> FoundEntry:
    start = FoundEntry("starts", line)
    start.remark("This game is not over, so it was read as a start.")
    members = members_of(game, board)
    if members and not game.get("anon"):
        start.players = {power: name_of(members[power].get("user")) for power in sorted(members)}
        start.remark("These are today's players. The file does not say if any is a standby.")
    return start


class _Ending:
    """A finished game. Its phases give the chart, and its members all the rest."""

    def __init__(self, game: Json, board: Board, line: int) -> None:
        self.game, self.board = game, board
        self.found = FoundEntry("finishes", line)
        self.phases: list[Json] = game.get("phases", [])
        self.members = members_of(game, board)
        self.first_year = REGULAR_FIRST_YEAR if board.first_year is None else board.first_year
        self.last_turn = last_turn_played(self.phases) if self.phases else int(game["turn"])
        self.last_season = season_of(self.last_turn, self.first_year)
        self.counts: dict[int, Counter[str]] = {}
        if board.centres:
            self.counts = counts_by_year(self.phases, board, self.first_year)
        self.is_stale = self.last_season.phase == FALL and self.last_season.year not in self.counts

    def finish(self) -> FoundEntry:
        self._ask_for_missing_files()
        if self.members:
            self._read_members()
        elif self.board.centres:
            self._read_phases_alone()
        else:
            self.found.positions, self.found.result, self.found.ended = GAP, GAP, GAP
        return self.found

    def _ask_for_missing_files(self) -> None:
        if not self.phases:
            self.found.remark("For the chart, import the game's history.json together with this.")
        elif self.board.variant == GAP:
            self.found.remark("This names no map. Import the game's game.json together with it.")
        elif not self.board.centres:
            self.found.remark(
                "This is not the classic map, and the file does not say which territories are "
                "centres. For the chart, import the map's variant.json together with it."
            )
        elif self.board.first_year is None:
            self.found.doubt(f"No year is given, so the first was taken as {self.first_year}.")

    def _read_members(self) -> None:
        found, members = self.found, self.members
        finals = Counter({power: int(each["supplyCenterNo"]) for power, each in members.items()})
        found.result = result_of(members)
        found.ended = ended = self._ended()
        if self.phases and self.board.centres and self.is_stale:
            self.counts[self.last_season.year] = finals
        add_positions(found, sorted(members), self.first_year, self.counts)
        for position in found.listed_positions:
            position.players = players_of(members[position.power], self.game, self.board, ended)
            if not position.centres:
                position.final = finals[position.power]
        # A Spring that was drawn unplayed is one turn on. More means that the history is old.
        is_behind = int(self.game["turn"]) > self.last_turn + 1
        if self.counts and (is_behind or self.counts[max(self.counts)] != finals):
            found.doubt("The history does not end where the game did. Fetch both files again.")
        found.remark("The players are named as on the server. Check who they are.")

    def _ended(self) -> Season | str:
        if self.board.first_year is None:
            return GAP
        is_won = isinstance(self.found.result, Result) and self.found.result.kind == "win"
        if self.phases or is_won or not self.last_turn:
            return self.last_season
        # A vote may have ended the game before that turn's moves, or after them.
        return gap(f"{season_of(self.last_turn - 1, self.first_year)} or {self.last_season}")

    def _read_phases_alone(self) -> None:
        found = self.found
        powers = sorted({power for phase in self.phases for power in _centres(phase, self.board)})
        add_positions(found, powers, self.first_year, self.counts)
        found.ended = self.last_season
        if self.is_stale:
            leave_finals_open(found, self.last_season)
        found.result = self._result_by_counts()

    def _result_by_counts(self) -> Result | str:
        over = self.game.get("gameOver")
        if over not in ("Won", "Drawn") or not self.counts:
            self.found.remark("The file gives no result.")
            return GAP
        latest = self.counts[max(self.counts)]
        if over == "Drawn":
            # The server leaves any power that was in civil disorder out of a draw.
            return gap(f"draw {' '.join(sorted(latest))}")
        leader, count = latest.most_common(1)[0]
        if count * 2 > len(self.board.centres):
            return Result("win", (leader,))
        return gap(f"won; {leader} led")
