"""A history read for one desk, with what the sheet leaves to be understood."""

import re
from collections.abc import Sequence

from zinepress.files.grids import Naming
from zinepress.importers.back_issues.log import LoggedHistory, PlacedEntry
from zinepress.importers.back_issues.pairing import game_id, pair_entries
from zinepress.importers.known import Progress
from zinepress.importers.matching import Matched, Reading
from zinepress.importers.records import FoundEntry, FoundInFile
from zinepress.model.entries import GAP
from zinepress.model.names import fold
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import Place, refusal
from zinepress.project.project import Project
from zinepress.register.catalogue import Catalogue


def read_back_issues(
    data: bytes, file: str, project: Project, naming: Naming, progress: Progress
) -> Matched:
    """Returns a history's entries, and refuses a file of any other kind."""
    matched = Reading(project, naming=naming, progress=progress).of(data, file)
    in_file = matched.in_file
    if not all(found.printing for found in in_file.entries):
        message = Phrase("This is a report, not a history. To add it to a draft, {}.").format(
            do("--into", "ZINE", "N")
        )
        raise refusal("not-a-history", message, Place(file))
    _drop_new_names(in_file, project.replayed.catalogue)
    _drop_short_names(in_file.entries, project.replayed.catalogue)
    return matched


def _drop_new_names(in_file: FoundInFile, catalogue: Catalogue) -> None:
    """Takes out of each game the name of a variant that the import adds to the catalogue."""
    for found in in_file.entries:
        is_new = found.designator not in catalogue.variants
        if is_new and found.variant == in_file.variants.get(found.designator):
            found.variant = ""


def _drop_short_names(entries: Sequence[FoundEntry], catalogue: Catalogue) -> None:
    """Takes out a name that the number gives more fully, as `Youngstown` for Youngstown XII."""
    said = set()
    for found in entries:
        variant, name = catalogue.variants.get(found.designator), str(found.variant)
        words = _words(name)
        is_short = variant and words and _words(variant.name)[: len(words)] == words
        if variant and is_short and not catalogue.meant(name):
            found.variant = ""
            if (name, variant) not in said:
                found.remark(f"{name} was taken for {variant.name}, as its games' numbers say.")
            said.add((name, variant))


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", fold(name))


def supply_reason(entries: Sequence[FoundEntry], reason: str) -> None:
    for found in entries:
        for position in found.listed_positions:
            position.players = position.players.replace(f"({GAP}", f"({reason}")


def last_import(
    name: str, entries: Sequence[PlacedEntry], histories: Sequence[LoggedHistory]
) -> LoggedHistory | None:
    """Returns the history that has this name, if any, or else most of whose games it holds."""
    for history in histories:
        if history.name == name:
            return history
    for history in histories:
        pairs = pair_entries(history.entries, entries, lambda *both: not all(map(game_id, both)))
        if 2 * len(pairs) > len(history.entries):
            return history
    return None
