"""The `finishes` section."""

from collections.abc import Iterable, Iterator
from typing import Self

from zinepress.desk.definitions.entries import FINISH
from zinepress.desk.picture_lookup import pictures_in
from zinepress.desk.prose_warnings import markdown_warnings
from zinepress.desk.values import FLAG
from zinepress.files.shapes import Key, ListOf
from zinepress.issues.edition.blocks import Block
from zinepress.issues.edition.finishes import finish_block, new_statements
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Attachments, Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.entries import Finish
from zinepress.model.issues import Issue
from zinepress.model.phrases import Phrase
from zinepress.model.problems import Problem, error


def statement_problems(finishes: Iterable[Finish]) -> Iterator[Problem]:
    for statement in (statement for finish in finishes for statement in finish.statements):
        first_line = statement.place.at("text")
        yield from markdown_warnings(statement.text, first_line)
        for _, place in pictures_in(statement.text, first_line):
            message = Phrase(
                "A statement cannot hold a picture. Give it as the finish's {picture} instead."
            )
            yield error("bad-picture", place, message)


class Finishes(Section, frozen=True, kw_only=True):
    kind = "finishes"
    offers = (Offer("Finished games", "Results, with their supply-centre charts."),)
    key_sets = (
        {
            "finishes": Key(ListOf(FINISH), "Finished games."),
            "plot": Key(FLAG, "Adds a plot of the centres to each chart."),
        },
    )
    usual_title = "Final stats"
    entries_field = "finishes"
    entry_noun = "finished game"

    finishes: tuple[Finish, ...] = ()
    plot: bool = False

    def attach(self, attachments: Attachments) -> Self:
        for finish in self.finishes:
            if finish.picture:
                attachments.add_picture(finish.picture, finish.place.at("picture"))
        return self

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        return statement_problems(self.finishes)

    def blocks(self, context: Context) -> Iterator[Block]:
        for (game,) in context.games:
            yield finish_block(game, with_plot=self.plot)
            yield from new_statements(game)
