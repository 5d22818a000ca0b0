"""The `reprint` section."""

from collections.abc import Iterator, Sequence

from zinepress.desk.values import WORD
from zinepress.files.shapes import Key
from zinepress.issues.edition.blocks import Block
from zinepress.issues.edition.rating_tables import COVERAGE_TITLE, LIST_PARTS, reprinted_blocks
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.kinds.heading import follows_heading
from zinepress.issues.sections.kinds.ratings import SHOW, missing_list
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.issues import Issue
from zinepress.model.problems import Problem
from zinepress.rating.standings import boards_of


class Reprinted(Section, frozen=True, kw_only=True):
    kind = "reprinted"
    offers = (Offer("Reprinted list", "A rating list copied from another source."),)
    key_sets = (
        {
            "reprint": Key(
                WORD.naming("reprints"), "Name one of the reprinted tables.", required=True
            ),
            "show": SHOW,
        },
    )

    reprint: str
    show: tuple[str, ...] = LIST_PARTS

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        place = self.place.at("reprint")
        return missing_list(desk, "ratings/reprints", self.reprint, desk.reprints, place)

    def default_title(self, context: Context, blocks: Sequence[Block]) -> str:
        """Returns the title of the list that it is like, or else says what it holds."""
        if follows_heading(self, context.issue):
            return ""
        if set(self.show) == {"coverage"}:
            return COVERAGE_TITLE
        like = context.desk.computed_lists.get(context.desk.reprints[self.reprint].like)
        return f"{like.title}, reprinted" if like else "Reprinted ratings"

    def blocks(self, context: Context) -> Iterator[Block]:
        reprint = context.desk.reprints[self.reprint]
        boards = boards_of(context.desk.lists[reprint.like]) if reprint.like else ()
        return reprinted_blocks(reprint, boards, self.show)
