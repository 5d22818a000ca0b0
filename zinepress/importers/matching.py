"""Reading a file against the register: which entries are new, and which games they are of."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from zinepress.importers.formats import read_any
from zinepress.importers.found_games import as_game, ready_correction
from zinepress.importers.known import Known
from zinepress.importers.records import (
    UNNAMED,
    FoundCorrection,
    FoundEntry,
    FoundFinish,
    FoundInFile,
    FoundStart,
    FoundStint,
    Gap,
)
from zinepress.importers.spelling import query_zines, respell_people
from zinepress.model.entries import GAP
from zinepress.model.numbers import NumberRange
from zinepress.model.phrases import Phrase
from zinepress.project.project import Project
from zinepress.register.games import Game
from zinepress.register.matcher import Match, Matcher, Verdict, match_by_number
from zinepress.register.mismatches import contradiction, likeness


class Matched(NamedTuple):
    in_file: FoundInFile
    new: list[FoundEntry]


def read_and_match(data: bytes, file: str, project: Project, *, same_game: bool = False) -> Matched:
    """Reads a file with the desk's names and games in mind. The project is left as it was.

    `same_game` is the editor's word that each number is right, whatever speaks against it.
    """
    games = project.replayed.register.games()
    known = Known(project.desk.registry, games)
    zines = dict(known.zines)  # Reading teaches it the file's own.
    in_file = read_any(data, file, known)
    query_zines(in_file.entries, zines)
    respell_people(in_file.entries, deepcopy(project.replayed.people))
    sorter = _Sorter(games, known, same_game)
    return Matched(in_file, [entry for entry in in_file.entries if sorter.is_new(entry)])


class _Sorter:
    """Asks the matcher about each entry of a file, and notes its answer on the entry."""

    def __init__(self, games: Sequence[Game], known: Known, same_game: bool) -> None:
        self.known, self.same_game = known, same_game
        self.games = {game.id: game for game in games}
        self.matcher = Matcher(games)
        self.in_file: dict[tuple[str, str], Game] = {}
        self.accounted_for: set[tuple[str, str]] = set()

    def is_new(self, entry: FoundEntry) -> bool:
        ids = (
            [n.id for n in entry.number.numbers()] if isinstance(entry.number, NumberRange) else []
        )
        if not isinstance(entry, FoundStart | FoundFinish):
            unnumbered = entry.game if isinstance(entry, FoundCorrection) else ""
            return (ids[0] if ids else unnumbered) not in self.games
        bearer = self.games.get(ids[0]) if ids else None
        said = as_game(entry, self.known, bearer)
        is_misnumbered = bearer and match_by_number(said, bearer).contradictions
        to_seek = said._replace(number=None) if is_misnumbered and said.ending else said
        repeat = self._by_number(entry, said, ids) or self._by_likeness(entry, to_seek)
        if repeat and not repeat.contradictions:
            self._note_repeat(entry, repeat)
            return False
        if repeat:
            entry.remark(f"{contradiction(repeat)} Check the number.")
            entry.number = Gap(entry.label)
        else:
            self.in_file |= {(entry.kind, each): said for each in ids}
        if isinstance(entry, FoundFinish) and not repeat:
            self._find_start(entry, said, bearer)
        # Two games may be alike in a history, but a report that comes twice is one game.
        if not entry.printing:
            self.matcher.add(said)
        return True

    def _by_number(self, entry: FoundEntry, said: Game, ids: list[str]) -> Match | None:
        for each in ids:
            game = self.in_file.get((entry.kind, each)) or self.games.get(each)
            if game and (game.ending if said.ending else game.start):
                # A history's own mends are merged by its log.
                is_sure = self.same_game or bool(entry.printing)
                match = match_by_number(said, game, is_confirmed=is_sure)
                if match.contradictions:
                    return self._by_likeness(entry, said._replace(number=None)) or match
                return match
        return None

    def _by_likeness(self, entry: FoundEntry, said: Game) -> Match | None:
        if said.number and not said.ending:
            return None
        for match in self.matcher.repeats(said):
            mark = entry.kind, match.games[0].key
            if match.verdict is Verdict.PERHAPS:
                entry.remark(f"{likeness(match)}, which is in {_where(match, entry)}.")
                break
            if not entry.printing or mark not in self.accounted_for:
                self.accounted_for.add(mark)
                return match
        return None

    def _note_repeat(self, entry: FoundEntry, match: Match) -> None:
        game = match.games[0]
        entry.why_not_new = f"{entry.label} is already in {_where(match, entry)}."
        if match.differences and not entry.printing:
            each = (
                f"{f'{power} {key}'.strip()} is {said} here, and {was or 'nothing'} there"
                for key, was, said, power in match.differences
            )
            entry.why_not_new += f" This report differs: {'. '.join(each)}."
            if self.games.get(game.id) and (game.number or game.ending):
                entry.correction = ready_correction(entry, match)

    def _find_start(self, finish: FoundFinish, said: Game, game: Game | None) -> None:
        """Proposes a finish's number and its missing players, but only as gaps."""
        if game:
            match = match_by_number(said, game)
            if game.void:
                finish.remark(f"{game.label} is void. Check the number.")
                return
            if match.contradictions and not self.same_game:
                finish.remark(
                    f"{contradiction(match)} Check the number, or say that it is that game."
                )
                return
            finish.same_game = bool(match.contradictions)
            if game.number and not finish.designator:
                finish.number = NumberRange(game.number)
        elif not isinstance(finish.number, Gap):
            match = self.matcher.running_game(said, with_slips=not finish.printing)
            if match.verdict is Verdict.NEW:
                return
            if finish.number:
                finish.remark(f"{likeness(match)}, which is still running. Check the number.")
                return
            game, *others = match.games
            if self.same_game and game.number and not others:
                finish.number, finish.same_game = NumberRange(game.number), True
            else:
                finish.remark(
                    Phrase("{}. If so, take the {} off {number}.").format(likeness(match), GAP)
                )
                finish.number = Gap(" or ".join(each.label for each in match.games[:5]))
            if others:
                return
        if game:
            _propose_players(finish, game)


def _propose_players(finish: FoundFinish, game: Game) -> None:
    for position in finish.listed_positions:
        names = [each.name or "unknown" for each in game.roster if each.power == position.power]
        if position.players == UNNAMED and names:
            if game.is_secret:  # He has not said yet that the game is over, and may be playing.
                finish.remark(
                    f"The players of {game.label} are secret until it ends. To use those on "
                    "record, leave the players out."
                )
                return
            position.players = (FoundStint(Gap("; ".join(names))),)


def _where(match: Match, entry: FoundEntry) -> str:
    game = match.games[0]
    printed = game.ending if isinstance(entry, FoundFinish) else game.start
    return str(printed.issue) if printed and printed.issue.zine else game.key
