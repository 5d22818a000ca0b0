"""The `corrections` section."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from zinepress.desk.definitions.entries import CORRECTION
from zinepress.files.nodes import Collection
from zinepress.files.shapes import Key, ListOf
from zinepress.issues.edition.blocks import Block, Note
from zinepress.issues.edition.finishes import erratum, new_statements
from zinepress.issues.sections.context import Context
from zinepress.issues.sections.kinds.finishes import statement_problems
from zinepress.issues.sections.section import Offer, Section
from zinepress.model.desk import Desk
from zinepress.model.entries import Correction
from zinepress.model.issues import Issue
from zinepress.model.problems import Problem


class Corrections(Section, frozen=True, kw_only=True):
    kind = "corrections"
    offers = (Offer("Corrections", "Errata, which also mend the register and the ratings."),)
    key_sets = ({"corrections": Key(ListOf(CORRECTION), "Errata.")},)
    usual_title = "Errata"
    entries_field = "corrections"
    entry_noun = "correction"

    corrections: tuple[Correction, ...] = ()
    notes: tuple[str, ...] = ()
    """For each erratum as typed: its words if it is about no game, or else nothing."""

    def located(self, node: Collection, file: str) -> Self:
        """Returns the section with the errata that are about no game kept from the register."""
        notes = tuple(map(_note_alone, self.corrections))
        of_games = (entry for entry, note in zip(self.corrections, notes, strict=True) if not note)
        return replace(self, corrections=tuple(of_games), notes=notes)

    def problems(self, desk: Desk, issue: Issue) -> Iterator[Problem]:
        return statement_problems(self.corrections)

    def stands_by_default(self) -> bool:
        return False

    def blocks(self, context: Context) -> Iterator[Block]:
        games = (game for (game,) in context.games)
        titles = {name: zine.title for name, zine in context.desk.zines.items()}
        for note in self.notes:
            if note:
                yield Note(note, "erratum")
            else:
                game = next(games)
                yield erratum(game, titles)
                yield from new_statements(game)


def _note_alone(correction: Correction) -> str:
    return (correction.note or "") if correction.place.keys.keys() == {"note"} else ""
