"""A rating list, now or as it stood after any issue."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict

from zinepress.actions.workspace import Workspace
from zinepress.issues.edition.blocks import Block, Heading
from zinepress.issues.edition.rating_tables import ListOptions, computed_blocks
from zinepress.model.sections import IssueRef
from zinepress.rating.rows import Standing
from zinepress.rating.standings import Standings


class RatingsRequest(NamedTuple):
    """A list's name, and the last issue to count, which is by default the latest."""

    name: str
    through: IssueRef | None = None


class RatingsResult(NamedTuple):
    """A list's standings, with the titles of the zines that printed its games."""

    standings: Standings
    zine_titles: Mapping[str, str]

    def blocks(self) -> list[Block]:
        """Returns the list as an issue would print it, but with every player."""
        everyone = ListOptions(top=len(self.standings.players))
        heading = Heading(self.standings.computed_list.title)
        return [heading, *computed_blocks(self.standings, everyone, self.zine_titles)]

    def as_json(self) -> dict[str, Any]:
        """Returns the list in its published JSON form."""
        standings, needed = self.standings, self.standings.needed
        census = {key: count for key, count in asdict(standings.census).items() if key != "place"}
        return {
            "players": list(map(_row_json, standings.players)),
            "positions": list(map(_row_json, standings.positions)),
            "census": census | {"needed": None if needed is None else str(needed)},
            "coverage": [
                {
                    "issue": str(step.ref),
                    "game": game.id,
                    "rated": scoring.extent,
                    "reason": scoring.unrated or None,
                }
                for step, games in standings.coverage()
                for game, scoring in games
            ],
        }


def ratings(workspace: Workspace, request: RatingsRequest) -> RatingsResult:
    """Returns a list's standings. Refuses while an error may make them wrong."""
    project = workspace.read()
    project.require_sound(request.through)
    standings = Standings(project.computed_list(request.name, request.through), request.through)
    return RatingsResult(standings, {key: zine.title for key, zine in project.desk.zines.items()})


def _row_json(row: Standing) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "name": row.name,
        "rating": str(row.rating),
        "estimated": row.estimated,
        "wins": row.wins,
        "games": row.games,
        "standbys": row.standbys,
        "last_year": row.last_year,
        "active": row.active,
        "board": row.board,
        "tied": row.tied,
        "points": None if row.points is None else str(row.points),
    }
