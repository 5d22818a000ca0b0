"""A report beside what was read from it, for the editor to mend before he accepts it."""

from collections.abc import Sequence
from typing import NamedTuple

from zinepress.actions.games.new_entries import NewEntry, as_in_form
from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.issues.coming_issue import DraftChoices, draft_choices
from zinepress.actions.workspace import Workspace
from zinepress.importers.matching import read_and_match
from zinepress.importers.records import FoundEntry, FoundFinish, Gap, Remark
from zinepress.importers.source_lines import SourceLine, source_lines
from zinepress.importers.writing import keys_of
from zinepress.model.entries import Finish, Start

_MOST_GAMES = 20
_MOST_LINES = 1000
_LINES_ABOVE = 40
_NO_CHART = "The chart is missing. Type it in, and delete these words."


class ReadGame(NamedTuple):
    place: int
    """Among the report's games, from 0."""
    label: str
    line: int
    entry: NewEntry
    remarks: list[Remark]
    """What the importer had to assume, or could not settle."""
    is_offered: bool = False
    """It is a correction, made from what the report says differently from the register."""


class Excerpt(NamedTuple):
    """As many of a source's lines as a page can show."""

    lines: list[SourceLine]
    is_whole: bool


class Review(NamedTuple):
    """A report's games, as many at a time as a page can show."""

    new: list[ReadGame]
    repeats: list[Remark]
    """For each game that is not new, where the desk has it already."""
    rest: range
    """The places of the games that are still to come."""
    excerpt: Excerpt
    encoding_remark: Remark | None

    @property
    def remarked_lines(self) -> set[int]:
        return {remark.line for game in self.new for remark in game.remarks}


def review_report(workspace: Workspace, source: ImportSource, *, skip: int = 0) -> Review:
    project = workspace.read()
    in_file, new = read_and_match(*source, project)
    count = len(in_file.entries)
    places = range(count)[max(skip, 0) :]
    found = {place: in_file.entries[place] for place in places[:_MOST_GAMES]}
    new_ids = set(map(id, new))
    games = []
    for place, one in found.items():
        if one.correction:
            remarks = [Remark(one.line, one.why_not_new)]
            games.append(
                _read_game(place, one.correction)._replace(remarks=remarks, is_offered=True)
            )
        elif id(one) in new_ids:
            games.append(_read_game(place, one))
    repeats = [
        Remark(one.line, one.why_not_new or f"The register has {one.label} already.")
        for one in found.values()
        if id(one) not in new_ids and not one.correction
    ]
    first_line = min((one.line for one in found.values()), default=1)
    return Review(
        games,
        repeats,
        places[_MOST_GAMES:],
        excerpt(source, in_file.unused, first_line),
        in_file.encoding_remark,
    )


def report_drafts(workspace: Workspace, kinds: Sequence[str]) -> DraftChoices:
    return draft_choices(workspace.read().desk, Finish if "finishes" in kinds else Start)


def excerpt(source: ImportSource, unused: Sequence[Remark], line: int = 1) -> Excerpt:
    """Returns a source's lines or, if they are too many, those from a little above `line`."""
    lines = source_lines(*source, unused)
    if len(lines) <= _MOST_LINES:
        return Excerpt(lines, is_whole=True)
    from_there = [one for one in lines if one.number >= line - _LINES_ABOVE]
    return Excerpt(from_there[:_MOST_LINES], is_whole=False)


def _read_game(place: int, found: FoundEntry) -> ReadGame:
    keys = keys_of(found)
    if isinstance(found, FoundFinish) and isinstance(found.positions, Gap):
        # A chart's form has no room for a gap that stands for all of it.
        keys["note"] = f"{found.positions} {_NO_CHART} {keys.get('note', '')}".strip()
    entry = as_in_form(found.kind, keys)
    label = found.label if found.number or found.nickname else ""
    return ReadGame(place, label, found.line, entry, sorted(set(found.remarks)))
