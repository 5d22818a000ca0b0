"""A rating list as it stood after any issue, and how a rating or a game's points come about."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from zinepress.actions.json_answers import picked
from zinepress.actions.workspace import Workspace
from zinepress.issues.edition.blocks import Block, Heading, Note, plain
from zinepress.issues.edition.explanations import (
    HELD,
    carried_text,
    explain_career,
    explain_game,
    explain_uncounted,
    points_text,
)
from zinepress.issues.edition.finishes import headline
from zinepress.issues.edition.rating_tables import ListOptions, computed_blocks
from zinepress.model.problems import refusal, suggest
from zinepress.model.sections import IssueRef
from zinepress.rating.careers import Career, Scored
from zinepress.rating.computed_list import ComputedList
from zinepress.rating.figures import to_places
from zinepress.rating.standings import Standings
from zinepress.rating.system import Award, Scoring, System
from zinepress.register.games import Game
from zinepress.register.lookup import games_called

_OF_A_ROW = (
    *("rank", "name", "rating", "estimated", "wins", "games", "standbys"),
    *("last_year", "active", "board", "tied", "points"),
)


class RatingsResult(NamedTuple):
    standings: Standings
    zine_titles: Mapping[str, str]

    def blocks(self) -> list[Block]:
        """Returns the list as an issue would print it, but with every player."""
        everyone = ListOptions(top=len(self.standings.players))
        heading = Heading(self.standings.computed_list.title)
        return [heading, *computed_blocks(self.standings, everyone, self.zine_titles)]

    def as_json(self) -> object:
        standings = self.standings
        census = {key: count for key, count in asdict(standings.census).items() if key != "place"}
        return {
            "players": [picked(row, *_OF_A_ROW) for row in standings.players],
            "positions": [picked(row, *_OF_A_ROW) for row in standings.positions],
            "census": census | {"needed": standings.needed},
            "coverage": [
                {
                    "issue": step.ref,
                    "game": game.id,
                    "rated": scoring.extent,
                    "reason": scoring.unrated or None,
                }
                for step, games in standings.coverage()
                for game, scoring in games
            ],
        }


def ratings(workspace: Workspace, name: str, *, through: IssueRef | None = None) -> RatingsResult:
    """Returns a list's standings. Refuses while an error may make them wrong."""
    project = workspace.read()
    project.require_sound(through)
    standings = Standings(project.computed_list(name, through), through)
    return RatingsResult(standings, {key: zine.title for key, zine in project.desk.zines.items()})


class Explanation(NamedTuple):
    computed_list: ComputedList
    workings: Career | Scored


class ExplainResult(NamedTuple):
    subject: str
    explanations: list[Explanation]
    uncounted: Sequence[Block] = ()
    """The player's games that give him no result, under a heading for each list."""

    def blocks(self) -> Iterator[Block]:
        for computed_list, workings in self.explanations:
            yield Heading(f"{self.subject}: {computed_list.title}")
            if isinstance(workings, Career):
                yield from explain_career(workings)
            else:
                yield from explain_game(workings, computed_list.system)
        if not self.explanations:
            yield Note(f"{self.subject} has no result on any list asked for.")
        yield from self.uncounted

    def as_json(self) -> object:
        return {"subject": self.subject, "lists": list(map(_explanation_json, self.explanations))}


def explain(
    workspace: Workspace,
    text: str,
    *,
    list_name: str | None = None,
    through: IssueRef | None = None,
) -> ExplainResult:
    """Returns the workings of a rating or a game. Refuses unless the words name just one."""
    project = workspace.read()
    project.require_sound(through)
    lists = [each for each in project.computed_lists.values() if not each.why_not_begun(through)]
    if list_name:
        lists = [project.computed_list(list_name, through)]
    standings = [Standings(computed_list, through) for computed_list in lists]
    person = project.view.name(text)
    games = project.view.register.games(through)
    if person:
        rated = (s for s in standings if person in s.careers)
        careers = [Explanation(s.computed_list, s.careers[person]) for s in rated]
        return ExplainResult(person, careers, list(_uncounted(person, games, standings)))
    called = games_called(text, games)
    if len(called) != 1:
        names = {name for game in games for name in game.players}
        choices = [game.id for game in called] or names.union(*(each.opening for each in lists))
        message = f"{text} names no one player or game. {suggest(text, sorted(choices))}"
        raise refusal("not-found", message)
    key = called[0].key
    scorings = []
    for each in standings:
        if key in each.games:
            scorings.append(Explanation(each.computed_list, each.games[key]))
        elif key in each.computed_list.held and called[0].ending:
            held = Scoring(unrated=HELD)
            scorings.append(Explanation(each.computed_list, Scored(called[0], held)))
    return ExplainResult(plain(headline(called[0])), scorings)


def _uncounted(person: str, games: list[Game], lists: list[Standings]) -> Iterator[Block]:
    played = [game for game in games if game.ending and person in game.players]
    for standings in lists:
        for table in explain_uncounted(person, played, standings):
            yield Heading(f"Games that give no result: {standings.computed_list.title}")
            yield table


def _explanation_json(explanation: Explanation) -> dict[str, Any]:
    computed_list, workings = explanation
    system, name = computed_list.system, computed_list.settings.name
    if isinstance(workings, Scored):
        return {
            "list": name,
            "unrated": workings.scoring.unrated or None,
            "workings": workings.scoring.workings,
            "results": [_award_json(award, system) for award in workings.scoring.awards],
        }
    sums = [
        {
            "title": one.title,
            "value": to_places(one.value, system.places),
            "results": [
                _award_json(award, system) | {"weight": term.weight, "weight_rule": term.rule}
                for term in one.terms
                for award in term.awards
            ],
            "carried": [
                {"points": carried_text(each, system), "reason": each.reason, "weight": term.weight}
                for term in one.terms
                for each in term.carried
            ],
        }
        for one in workings.rating.sums
    ]
    return {
        "list": name,
        "rating": workings.figure,
        "estimated": workings.rating.estimated,
        "carried": _carried_json(workings),
        "sums": sums,
    }


def _carried_json(career: Career) -> dict[str, Any] | None:
    carried, row = career.system.carried, career.carried
    if carried is None or row is None:
        return None
    return {
        "source": carried.source,
        **picked(row, "rating", "points", "wins", "games", "standbys"),
    }


def _award_json(award: Award, system: System) -> dict[str, Any]:
    return {
        "game": award.game.id,
        "power": award.seat.power,
        "player": award.player,
        "points": None if award.points is None else points_text(award.points, system),
        **picked(award, "standby", "reason", "rule"),
    }
