"""Listing the register's games, and those that are overdue."""

from datetime import date
from typing import NamedTuple, get_args

from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.issues.edition.blocks import Block, Note
from zinepress.issues.edition.starts import games_table, overdue_blocks
from zinepress.issues.edition.words import counted
from zinepress.model.dates import IssueDate
from zinepress.model.sections import IssueRef
from zinepress.register import statistics
from zinepress.register.export import summary
from zinepress.register.games import Game, Status

STATUSES: tuple[Status, ...] = get_args(Status)
USUAL_YEARS = 3


class GamesResult(NamedTuple):
    games: list[Game]

    def blocks(self) -> list[Block]:
        return [games_table(self.games), Note(f"{counted(len(self.games), 'game')}.")]

    def as_json(self) -> object:
        return {"games": list(map(summary, self.games))}


def games(
    workspace: Workspace, *, status: str | None = None, through: IssueRef | None = None
) -> GamesResult:
    if status not in (None, *STATUSES):
        raise BadRequest(f"{status} is no status. Choose from {', '.join(STATUSES)}.")
    project = workspace.read()
    project.require_sound(through)
    known = project.view.register.games(through)
    return GamesResult([game for game in known if status in (None, game.status)])


class OverdueResult(NamedTuple):
    games: list[Game]
    years: int
    on: IssueDate

    def blocks(self) -> list[Block]:
        return list(overdue_blocks(self.games, self.years, self.on))

    def as_json(self) -> object:
        return {"games": list(map(summary, self.games))}


def overdue(
    workspace: Workspace, *, years: int = USUAL_YEARS, on: IssueDate | None = None
) -> OverdueResult:
    """Returns the games that are still running some years after their start, by default today."""
    if years < 0:
        raise BadRequest("Give a number of years that is 0 or more.")
    project = workspace.read()
    project.require_sound()
    on = on or IssueDate.of(date.today())
    by_gm = statistics.overdue(project.view.register.games(), years, on)
    return OverdueResult([game for theirs in by_gm.values() for game in theirs], years, on)
