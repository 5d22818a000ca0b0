"""The `statistics` section."""

from collections.abc import Iterator

from zinepress.files.shapes import Key, ListOf, choice
from zinepress.issues.edition.blocks import Block
from zinepress.issues.edition.statistics import GROUPINGS, statistics_blocks
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.sections import IssueRef


class Statistics(Section, frozen=True, kw_only=True):
    kind = "statistics"
    offers = (Offer("Statistics", "The register in figures."),)
    key_sets = (
        {"statistics": Key(ListOf(choice(*GROUPINGS)), "The tables; by default all four.")},
    )
    usual_title = "Statistics"

    statistics: tuple[str, ...] = ()

    def stands_by_default(self) -> bool:
        return True

    def blocks(self, context: Context) -> Iterator[Block]:
        return statistics_blocks(context.games_so_far(), self.statistics)

    def rests_on(self, context: Context) -> Iterator[IssueRef]:
        return context.issues_with_games()
