"""Reading a file against the register: which entries are new, and which games they are of."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from threading import Lock
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from zinepress.desk.named_columns import read_naming
from zinepress.files.grids import Naming
from zinepress.importers.formats import read_any
from zinepress.importers.known import Known, Progress, near_miss
from zinepress.importers.records import (
    FoundEntry,
    FoundInFile,
    gap,
    is_gap,
    keys_of,
    sure_stints,
)
from zinepress.importers.said_games import as_game, power_on
from zinepress.model.entries import GAP
from zinepress.model.names import fold, tidy
from zinepress.model.numbers import NumberRange
from zinepress.model.phrases import Phrase
from zinepress.project.project import Computed, Project
from zinepress.register.games import Game
from zinepress.register.matcher import Match, Matcher, Verdict, match_by_number
from zinepress.register.mismatches import contradiction, likeness
from zinepress.register.near_names import EarlierNames
from zinepress.register.near_names import Name as NameParts
from zinepress.register.people import People


def ready_correction(entry: FoundEntry, match: Match) -> FoundEntry:
    """Returns the erratum that says just what a second report says differently."""
    game = match.games[0]
    keys = keys_of(entry)
    mended: dict[str, Any] = {}
    for key, _, said, power in match.differences:
        if not power:
            mended[key] = keys.get(key, said)
        elif key == "statements":
            mended.setdefault(key, {})[power] = keys[key][power]
        elif entry.kind == "starts":
            mended.setdefault(key, {})[power] = said
        else:
            rows = {power_on(game.variant, name): row for name, row in keys["positions"].items()}
            value = rows.get(power, {}).get(key, said)
            mended.setdefault("positions", {}).setdefault(power, {})[key] = value
    if game.number:
        number = game.number._replace(designator="") if "variant" in mended else game.number
        return FoundEntry("corrections", entry.line, number=NumberRange(number), mended=mended)
    return FoundEntry("corrections", entry.line, game=game.key, mended=mended)


def query_zines(entries: Sequence[FoundEntry], zines: Mapping[str, str]) -> None:
    """Remarks, where it is first met, on each new zine that is nearly a known one."""
    first_met = {entry.zine: entry for entry in reversed(entries) if entry.zine}
    for zine, entry in first_met.items():
        near = near_miss(zine, zines)
        if near:
            entry.remark(f"The zine {zine} is new to the register. Is it {near}?")


class _Speller:
    """Gives known people the register's spelling, and notes each name that is only near one."""

    def __init__(self, people: People, names: EarlierNames) -> None:
        self.people, self.known_names = people, names
        self.newcomers: dict[str, str] = {}
        self.new_names = EarlierNames()

    def respell(self, entry: FoundEntry) -> None:
        entry.gm = self._names(entry.gm, entry)
        for players in (entry.players, entry.standbys):
            if isinstance(players, list):
                players[:] = [self._names(names, entry) for names in players]
            else:
                players |= {power: self._names(names, entry) for power, names in players.items()}
        for position in entry.listed_positions:
            position.players = self._names(position.players, entry)

    def _names(self, typed: str, entry: FoundEntry) -> str:
        if is_gap(typed) or not typed:
            return typed
        return "; ".join(self._person(each, entry) for each in re.split(r"; (?![^(]*\))", typed))

    def _person(self, typed: str, entry: FoundEntry) -> str:
        name, bracket, aside = typed.partition(" (")
        if GAP in name or name == "unknown":
            return typed
        person = self.people.find(name) or self.newcomers.get(fold(name))
        if person is None:
            person = self.newcomers[fold(name)] = tidy(name)
            parts = NameParts.of(person, person)
            near = {n.person for n in (*self.known_names.near(parts), *self.new_names.near(parts))}
            others = sorted(n for n in near if not self.people.are_distinct(n, person))
            if others:
                entry.near_names[person] = others
            self.new_names.add(parts)
        return person + bracket + aside


class Matched(NamedTuple):
    """All that a file holds, and those of its entries that the desk does not have yet."""

    in_file: FoundInFile
    new: list[FoundEntry]


class _Index:
    """What a register has to tell the readers. It is slow to make, and so is kept."""

    def __init__(self, project: Project) -> None:
        games, self.people = project.replayed.register.games(), project.replayed.people
        self.games = {game.id: game for game in games}
        self.known = Known(project.desk.registry, games)
        self.matcher, self.names = Matcher(games), EarlierNames()
        for person in self.people.names():
            for spelling in self.people.spellings(person):
                self.names.add(NameParts.of(person, spelling))


_INDEXES = WeakKeyDictionary[Computed, _Index]()
_INDEXING = Lock()


def _index(project: Project) -> _Index:
    with _INDEXING:
        if project.computed not in _INDEXES:
            _INDEXES[project.computed] = _Index(project)
        return _INDEXES[project.computed]


def prepare_to_read(project: Project) -> None:
    """Does beforehand all the work of a reading that does not depend on the file."""
    _index(project).matcher.file_shelves()


class Reading:
    """Reads files with the desk's names and games in mind, and with those of the files before.

    `same_game` is the editor's word that each number is right, whatever speaks against it.
    """

    def __init__(
        self,
        project: Project,
        *,
        same_game: bool = False,
        naming: Naming | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.index, self.same_game = _index(project), same_game
        self.games, self.known = self.index.games, copy(self.index.known)
        self.known.naming = naming or read_naming(project.folder.root)
        self.known.progress = progress or self.known.progress
        self.speller = _Speller(self.index.people, self.index.names)
        self.files_matcher = Matcher()
        self.in_file: dict[tuple[str, str], Game] = {}
        self.accounted_for: set[tuple[str, str]] = set()

    def of(self, data: bytes, file: str) -> Matched:
        in_file = read_any(data, file, self.known)
        query_zines(in_file.entries, self.index.known.zines)
        for entry in in_file.entries:
            self.speller.respell(entry)
        entries = self.known.progress(in_file.entries, "Looking for each in the register")
        return Matched(in_file, [entry for entry in entries if self.is_new(entry)])

    def is_new(self, entry: FoundEntry) -> bool:
        ids = (
            [n.id for n in entry.number.numbers()] if isinstance(entry.number, NumberRange) else []
        )
        if entry.kind in ("changes", "corrections"):
            return (ids[0] if ids else entry.game) not in self.games
        bearer = self.games.get(ids[0]) if ids else None
        key = f"this file, on line {entry.line}"
        said = as_game(entry.kind, keys_of(entry), self.known, bearer)._replace(key=key)
        is_misnumbered = bearer and match_by_number(said, bearer).contradictions
        to_seek = said._replace(number=None) if is_misnumbered and said.ending else said
        repeat = self._by_number(entry, said, ids) or self._by_likeness(entry, to_seek)
        if repeat and not repeat.contradictions:
            self._note_repeat(entry, repeat)
            return False
        if repeat:
            entry.remark(f"{contradiction(repeat)} Check the number.")
            entry.number = gap(entry.label)
        else:
            self.in_file |= {(entry.kind, each): said for each in ids}
        if entry.kind == "finishes" and not repeat:
            self._find_start(entry, said, bearer)
        # Two games may be alike in a history, but a report that comes twice is one game.
        if not entry.printing:
            self.files_matcher.add(said)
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
        repeats = [*self.index.matcher.repeats(said), *self.files_matcher.repeats(said)]
        for match in sorted(repeats, key=lambda match: match.verdict.value):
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

    def _find_start(self, finish: FoundEntry, said: Game, game: Game | None) -> None:
        """Proposes a finish's number and its missing players, but only as gaps."""
        if game:
            match = match_by_number(said, game)
            if game.void:
                finish.remark(f"{game.label} is void. Check the number.")
                return
            if match.contradictions and not (self.same_game or finish.same_game):
                finish.remark(
                    f"{contradiction(match)} Check the number, or say that it is that game."
                )
                return
            finish.same_game = True if match.contradictions else finish.same_game
            if game.number and not finish.designator:
                finish.number = NumberRange(game.number)
        elif not is_gap(finish.number) and finish.same_game is not False:
            match = self.index.matcher.running_game(said, with_slips=not finish.printing)
            if match.verdict is Verdict.NEW:
                match = self.files_matcher.running_game(said, with_slips=not finish.printing)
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
                finish.number = gap(" or ".join(each.label for each in match.games[:5]))
            if others:
                return
        if game:
            _propose_players(finish, game)


def _propose_players(finish: FoundEntry, game: Game) -> None:
    for position in finish.listed_positions:
        names = [each.name or "unknown" for each in game.roster if each.power == position.power]
        said = {stint.name for stint in sure_stints(position.players)}
        lost = [name for name in names if name not in {*said, "unknown"}]
        if said and lost and not game.is_secret:
            finish.remark(
                f"{position.power} has {' and '.join(lost)} on record, whom this leaves out. "
                "Only those named here are rated."
            )
        if position.players == GAP and names:
            if game.is_secret:  # He has not said yet that the game is over, and may be playing.
                finish.remark(
                    f"The players of {game.label} are secret until it ends. To use those on "
                    "record, leave the players out."
                )
                return
            position.players = gap("; ".join(names))


def _where(match: Match, entry: FoundEntry) -> str:
    game = match.games[0]
    printed = game.ending if entry.kind == "finishes" else game.start
    return str(printed.issue) if printed and printed.issue.zine else game.key
