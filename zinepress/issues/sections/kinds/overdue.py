"""The `overdue` section."""

from collections.abc import Iterator

from zinepress.desk.values import whole
from zinepress.files.shapes import Key
from zinepress.issues.edition.blocks import Block
from zinepress.issues.edition.starts import overdue_blocks
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.sections import IssueRef


class Overdue(Section, frozen=True, kw_only=True):
    kind = "overdue"
    offers = (Offer("Overdue games", "Games still running after some years, by GM."),)
    key_sets = (
        {
            "overdue": Key(
                whole(0, 99), "Give the years after which to chase.", required=True, label="Years"
            )
        },
    )
    usual_title = "Overdue games"

    overdue: int

    def stands_by_default(self) -> bool:
        return True

    def blocks(self, context: Context) -> Iterator[Block]:
        return overdue_blocks(context.games_so_far(), self.overdue, context.issue.date)

    def rests_on(self, context: Context) -> Iterator[IssueRef]:
        return context.issues_with_games()
