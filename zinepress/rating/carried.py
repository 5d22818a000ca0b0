"""What a list carries forward from the printed table that it continues."""

from collections.abc import Mapping
from typing import NamedTuple

from zinepress.model.lists import Census, ReprintRow
from zinepress.model.sections import IssueRef
from zinepress.register.games import Game


class Carried(NamedTuple):
    """A reprint's rows under the names that the register publishes, and the games behind them."""

    source: str
    players: Mapping[str, ReprintRow]
    positions: Mapping[str, ReprintRow]
    census: Census | None
    through: IssueRef | None
    """The last issue whose games the reprint holds."""
    earlier_issues: frozenset[IssueRef]
    """The issues before that one, at which the list had not begun."""
    numbers: frozenset[str]
    """The games that the reprint says it rated, by year and letters."""

    def holds(self, game: Game) -> bool:
        assert game.ending
        issue = game.ending.issue
        return issue == self.through or issue in self.earlier_issues or game.id in self.numbers
