"""A rating list, worked out in one pass over the issues.

Sorting everyone afresh for each issue would take time as the square of the archive's size.
"""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Problem, warning
from zinepress.model.rating_lists import RatingList
from zinepress.model.sections import IssueRef
from zinepress.rating.careers import Career, Scored, Step
from zinepress.rating.list_rows import Standing, order
from zinepress.rating.list_settings import GameFilter
from zinepress.rating.positions import position_warnings
from zinepress.rating.system import Award, Carried, Extent, Scoring, System, Unrated
from zinepress.rating.systems import SYSTEMS
from zinepress.register.catalogue import Catalogue
from zinepress.register.games import Game, IssueGames, Register

SortedRow = tuple[tuple[Any, ...], Standing]
"""A row, after the key that it sorts by."""


class ActivePlayers(NamedTuple):
    listed: list[SortedRow]
    too_few: list[SortedRow]
    """Those with too few games to be ranked."""
    recorded: int
    """How many players have a result, active or not."""


class Ranking:
    def __init__(self, min_games: int, opening: Mapping[str, Career]) -> None:
        """`opening` are the careers that the list starts with."""
        self._opening = opening
        self._min_games = min_games
        self._steps_applied = self._active_since = 0
        self._rows: dict[str, Standing] = {}
        self._listed: list[SortedRow] = []
        self._too_few: list[SortedRow] = []

    def after(self, steps: Sequence[Step], active_since: int) -> ActivePlayers:
        """Returns the active players after some steps.

        It is quick when asked for the steps of the last time and a few more.
        """
        if len(steps) < self._steps_applied:
            self._steps_applied, self._rows, self._listed, self._too_few = 0, {}, [], []
        if active_since != self._active_since:
            self._active_since = active_since
            for group in (self._listed, self._too_few):
                group[:] = [entry for entry in group if self._group_of(entry[1]) is group]
        changed: dict[str, Career | None] = {} if self._steps_applied else dict(self._opening)
        for step in steps[self._steps_applied :]:
            changed.update(step.careers)
        for name, career in changed.items():
            if name in self._rows:
                self._remove(self._rows.pop(name))
            if career:
                self._rows[name] = career.row
                self._insert(career.row)
        self._steps_applied = len(steps)
        return ActivePlayers(self._listed.copy(), self._too_few.copy(), len(self._rows))

    def _group_of(self, row: Standing) -> list[SortedRow] | None:
        if (row.last_year or 0) < self._active_since:
            return None
        return self._listed if row.games + row.standbys >= self._min_games else self._too_few

    def _remove(self, row: Standing) -> None:
        group = self._group_of(row)
        if group is not None:
            del group[bisect_left(group, (order(row), row))]

    def _insert(self, row: Standing) -> None:
        group = self._group_of(row)
        if group is not None:
            insort(group, (order(row), row))


class ComputedList:
    def __init__(
        self,
        settings: RatingList,
        register: Register,
        catalogue: Catalogue,
        carried: Carried | None = None,
    ) -> None:
        self.settings = settings
        self.system = SYSTEMS[settings.system](settings)
        self.carried = self.system.carried = carried
        names = carried.players if carried else ()
        self.opening = {name: Career(name, (), self.system) for name in names}
        """The careers that the list starts with, which are those of its reprint."""
        self.held: dict[str, Game] = {}
        """The games that it leaves out because its reprint has counted them, by key."""
        self._held_corrections: list[Problem] = []
        self.title = settings.title or self.system.title
        self._filter = GameFilter(settings, catalogue)
        self.games: dict[str, Scored] = {}
        """Every game that the list covers now, by key."""
        self._results: dict[str, tuple[Award, ...]] = {}
        self._tally: Counter[Extent] = Counter()
        self.steps = [self._step(issue) for issue in register.issues]
        self._counts = {step.ref: count for count, step in enumerate(self.steps, 1)}
        self.ranking = Ranking(settings.min_games, self.opening)

    def through(self, ref: IssueRef | None) -> list[Step]:
        return self.steps[: self._counts[ref]] if ref else self.steps

    def why_not_begun(self, ref: IssueRef | None) -> str:
        if not self.carried or ref not in self.carried.earlier_issues:
            return ""
        return Phrase(
            "The list {} starts from a reprint that holds the games through {}, so it cannot be "
            "had as of {}. Name that or a later one."
        ).format(self.settings.name, self.carried.through, ref)

    def problems(self) -> Iterator[Problem]:
        for _, scoring in self.games.values():
            yield from scoring.warnings
        yield from self._held_corrections
        if self.carried and self.system.ranks_positions:
            yield from position_warnings(self.games.values(), self.carried)
        if self.system.ranks_positions and len({g.gunboat for g, _ in self.games.values()}) > 1:
            message = Phrase(
                "This list mixes regular and gunboat games. Under {games}, {}."
            ).format(do("set", "gunboat", "false"))
            yield warning("mixed-games", self.settings.place.at("system"), message)

    def _step(self, issue: IssueGames) -> Step:
        step = Step(issue.ref, issue.date, {}, {}, Counter())
        games = [game for game in issue.changed.values() if game and self._filter.covers(game)]
        if self.carried:
            games = self._not_held(games, issue, self.carried)
        stale = [key for key in issue.changed if key in self.games]
        corrected = [_order(g) for g in games if g.ending and g.ending.issue != issue.ref]
        corrected += (_order(self.games[key].game) for key in stale)
        if corrected and self.system.carries_state:
            since = min(corrected)
            later = [g for g, _ in self.games.values() if _order(g) >= since]
            games += (game for game in later if game.key not in issue.changed)
            stale = [game.key for game in later]
        touched: set[str] = set()
        for key in stale:
            touched |= self._withdraw(key)
            step.games[key] = None
        for game in sorted(games, key=_order):
            touched |= self._enter(game)
            step.games[game.key] = self.games[game.key]
        for name in sorted(touched):
            results = self._results[name]
            career = Career(name, results, self.system) if results else self.opening.get(name)
            step.careers[name] = career
        step.tally.update(self._tally)
        return step

    def _not_held(self, games: list[Game], issue: IssueGames, carried: Carried) -> list[Game]:
        """Sets aside an issue's games that the reprint has counted, and returns the rest."""
        held = {game.key: game for game in games if carried.holds(game)}
        is_news = issue.ref != carried.through and issue.ref not in carried.earlier_issues
        for key in issue.changed:
            before = self.held.pop(key, None)
            if before and is_news and self._outcome(before) != self._outcome(held.get(key)):
                message = Phrase(
                    "{} corrects {}, which the reprint has already counted, so this list does not "
                    "change. If you can, mend its players' rows there."
                ).format(issue.ref, before.label)
                place = self.settings.place.at("start_from")
                self._held_corrections.append(warning("reprint-games", place, message))
        self.held |= held
        return [game for game in games if game.key not in held]

    def _outcome(self, game: Game | None) -> set[tuple[str, Fraction | None]]:
        """Returns who would get what from a game, if it were the list's only one."""
        results = _score(self.system, game, {}).results if game else ()
        return {(name, award.points) for name, award in results}

    def _withdraw(self, key: str) -> set[str]:
        scoring = self.games.pop(key).scoring
        self._tally[scoring.extent] -= 1
        names = {name for name, _ in scoring.results}
        for name in names:
            self._results[name] = tuple(a for a in self._results[name] if a.game.key != key)
        return names

    def _enter(self, game: Game) -> set[str]:
        scoring = _score(self.system, game, self._results)
        self.games[game.key] = Scored(game, scoring)
        self._tally[scoring.extent] += 1
        order, names = _order(game), set()
        for name, award in scoring.results:
            names.add(name)
            before = self._results.get(name, ())
            self._results[name] = (*before, award)
            if before and _order(before[-1].game) > order:
                self._results[name] = tuple(sorted((*before, award), key=lambda a: _order(a.game)))
        return names


def _order(game: Game) -> tuple[int, int, int]:
    assert game.ending
    return game.ending.order


def _score(system: System, game: Game, careers: Mapping[str, tuple[Award, ...]]) -> Scoring:
    ending = game.ending
    assert ending
    if ending.unrated:
        return Scoring(unrated=ending.unrated)
    if ending.result is None:
        return Scoring(unrated="no result was reported")
    if ending.result.kind == "abandoned":
        return Scoring(unrated="abandoned")
    if not ending.winners:
        return Scoring(unrated="its positions were not reported")
    if not any(stint.name for seat in ending.seats for stint in seat.stints):
        return Scoring(unrated="its players are not known")
    try:
        return system.score(game, ending, ending.result, careers)
    except Unrated as reason:
        return Scoring(unrated=str(reason))
