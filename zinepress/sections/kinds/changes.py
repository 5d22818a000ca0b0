"""The `changes` section."""

from collections.abc import Iterator

from zinepress.desk.definitions.entries import CHANGE
from zinepress.edition.blocks import Block
from zinepress.edition.starts import changes_table
from zinepress.files.shapes import Key, ListOf
from zinepress.model.entries import Change
from zinepress.sections.context import Context
from zinepress.sections.section import Offer, Section


class Changes(Section, frozen=True, kw_only=True):
    """News of running games."""

    kind = "changes"
    offers = (Offer("Changes", "Standbys, a new GM or other news of running games."),)
    key_sets = ({"changes": Key(ListOf(CHANGE), "News of running games.")},)
    usual_title = "Changes"
    entries_field = "changes"
    entry_noun = "change"

    changes: tuple[Change, ...] = ()

    def blocks(self, context: Context) -> Iterator[Block]:
        """Yields a table with a row for each change."""
        if context.games:
            yield changes_table(game for (game,) in context.games)
