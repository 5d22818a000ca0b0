"""The `changes` section."""

from collections.abc import Iterator

from zinepress.desk.definitions.entries import CHANGE
from zinepress.files.shapes import Key, ListOf
from zinepress.issues.edition.blocks import Block
from zinepress.issues.edition.starts import changes_table
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.entries import Change


class Changes(Section, frozen=True, kw_only=True):
    kind = "changes"
    offers = (Offer("Changes", "Standbys, a new GM or other news of running games."),)
    key_sets = ({"changes": Key(ListOf(CHANGE), "News of running games.")},)
    usual_title = "Changes"
    entries_field = "changes"
    entry_noun = "change"

    changes: tuple[Change, ...] = ()

    def blocks(self, context: Context) -> Iterator[Block]:
        if context.games:
            yield changes_table(game for (game,) in context.games)
