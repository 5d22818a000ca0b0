"""A webDiplomacy game, from whichever of its files were given."""

from collections import Counter

from zinepress.importers.known import Known
from zinepress.importers.records import (
    FoundEntry,
    FoundFinish,
    FoundPlayer,
    FoundResult,
    FoundStart,
    Gap,
    Name,
)
from zinepress.importers.report.headings import read_variant
from zinepress.importers.servers import add_positions, leave_finals_open
from zinepress.importers.webdiplomacy.boards import Board, Json, board_of
from zinepress.importers.webdiplomacy.members import members_of, name_of, players_of, result_of
from zinepress.importers.webdiplomacy.phases import (
    counts_by_year,
    last_turn_played,
    powers_in,
    season_of,
)
from zinepress.model.registry import REGULAR_FIRST_YEAR
from zinepress.model.seasons import FALL, Season


class WebDiplomacyFiles:
    def __init__(self) -> None:
        self._games: dict[int, tuple[int, Json]] = {}
        self._variants: dict[int, Json] = {}

    def take(self, value: Json, line: int) -> bool:
        """Keeps an object if it is one of these files, and returns whether it is."""
        if {"variantID", "countries", "territories"} <= value.keys():
            self._variants[int(value["variantID"])] = value
            return True
        is_game = value.get("file") == "game" or isinstance(value.get("phases"), list)
        if "gameID" not in value or not is_game:
            return False
        self._games.setdefault(int(value["gameID"]), (line, {}))[1].update(value)
        return True

    def games(self) -> list[tuple[int, Json]]:
        return list(self._games.values())

    def entry(self, game: Json, line: int, known: Known) -> FoundEntry:
        return _entry(game, board_of(game, self._variants), line, known)


def _entry(game: Json, board: Board, line: int, known: Known) -> FoundEntry:
    is_running = "members" in game and game["gameOver"] == "No"
    found = _start(game, board, line) if is_running else _Ending(game, board, line).finish()
    found.nickname = str(game.get("name") or f"webDiplomacy {game['gameID']}")
    if game.get("anon") is True:
        found.gunboat = True
    if isinstance(board.variant, Gap):
        found.variant = board.variant
    elif board.variant or found.gunboat:
        read_variant(board.variant or "Gunboat", found, known)
    return found


def _start(game: Json, board: Board, line: int) -> FoundStart:
    start = FoundStart(line=line)
    start.remark("This game is not over, so it was read as a start.")
    members = members_of(game, board)
    if members and not game.get("anon"):
        names = {str(power): name_of(each.get("user")) for power, each in members.items()}
        start.players = [FoundPlayer.named(names[power], power) for power in sorted(names)]
        start.remark("These are today's players. The file does not say if any is a standby.")
    return start


class _Ending:
    """A finished game. Its phases give the chart, and its members all the rest."""

    def __init__(self, game: Json, board: Board, line: int) -> None:
        self.game, self.board = game, board
        self.found = FoundFinish(line=line)
        self.phases: list[Json] = game.get("phases", [])
        self.members = members_of(game, board)
        self.first_year = REGULAR_FIRST_YEAR if board.first_year is None else board.first_year
        self.last_turn = last_turn_played(self.phases) if self.phases else int(game["turn"])
        self.last_season = season_of(self.last_turn, self.first_year)
        self.counts: dict[int, Counter[Name]] = {}
        if board.centres:
            self.counts = counts_by_year(self.phases, board, self.first_year)
        self.is_stale = self.last_season.phase == FALL and self.last_season.year not in self.counts

    def finish(self) -> FoundFinish:
        self._ask_for_missing_files()
        if self.members:
            self._read_members()
        elif self.board.centres:
            self._read_phases_alone()
        else:
            self.found.positions, self.found.result, self.found.ended = Gap(), Gap(), Gap()
        return self.found

    def _ask_for_missing_files(self) -> None:
        if not self.phases:
            self.found.remark("For the chart, import the game's history.json together with this.")
        elif self.board.variant == Gap():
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
        add_positions(found, sorted(members, key=str), self.first_year, self.counts)
        for position in found.listed_positions:
            position.players = players_of(members[position.power], self.game, self.board, ended)
            if not position.centres:
                position.final = finals[position.power]
        # A Spring that was drawn unplayed is one turn on. More means that the history is old.
        is_behind = int(self.game["turn"]) > self.last_turn + 1
        if self.counts and (is_behind or self.counts[max(self.counts)] != finals):
            found.doubt("The history does not end where the game did. Fetch both files again.")
        found.remark("The players are named as on the server. Check who they are.")

    def _ended(self) -> Season | Gap:
        if self.board.first_year is None:
            return Gap()
        is_won = isinstance(self.found.result, FoundResult) and self.found.result.kind == "win"
        if self.phases or is_won or not self.last_turn:
            return self.last_season
        # A vote may have ended the game before that turn's moves, or after them.
        return Gap(f"{season_of(self.last_turn - 1, self.first_year)} or {self.last_season}")

    def _read_phases_alone(self) -> None:
        found = self.found
        powers = sorted(powers_in(self.phases, self.board), key=str)
        add_positions(found, powers, self.first_year, self.counts)
        found.ended = self.last_season
        if self.is_stale:
            leave_finals_open(found, self.last_season)
        found.result = self._result_by_counts()

    def _result_by_counts(self) -> FoundResult | Gap:
        over = self.game.get("gameOver")
        if over not in ("Won", "Drawn") or not self.counts:
            self.found.remark("The file gives no result.")
            return Gap()
        latest = self.counts[max(self.counts)]
        if over == "Drawn":
            living = tuple(sorted(latest, key=str))
            if self.is_stale:
                return Gap(f"draw {' '.join(map(str, living))}")
            self.found.remark(
                "Every survivor was put in the draw. The server leaves out any who was in civil "
                "disorder, and only the game's game.json says who was."
            )
            return FoundResult("draw", living)
        leader, count = latest.most_common(1)[0]
        if count * 2 > len(self.board.centres):
            return FoundResult("win", (leader,))
        self.found.remark(
            f"The game was won, but the file does not say by whom. {leader} led on {count}."
        )
        return Gap(f"won; {leader} led")
