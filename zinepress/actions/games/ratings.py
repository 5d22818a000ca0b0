"""A rating list, now or as it stood after any issue."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import asdict

from zinepress.actions.json_answers import picked
from zinepress.actions.workspace import Workspace
from zinepress.issues.edition.blocks import Block, Heading
from zinepress.issues.edition.rating_tables import ListOptions, computed_blocks
from zinepress.model.sections import IssueRef
from zinepress.rating.standings import Standings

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
