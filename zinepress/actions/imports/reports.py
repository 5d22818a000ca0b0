"""A report beside what was read from it, for the editor to mend before he accepts it."""

from collections.abc import Sequence
from typing import NamedTuple

from zinepress.actions.games.new_entries import as_in_form
from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.issues.coming_issue import DraftChoices, draft_choices
from zinepress.actions.workspace import Workspace
from zinepress.importers.matching import Matched, Reading, prepare_to_read
from zinepress.importers.records import (
    FoundEntry,
    FoundInFile,
    FoundPosition,
    Remark,
    keys_of,
)
from zinepress.importers.source_lines import SourceLine, source_lines
from zinepress.model.entries import GAP, Finish, Start
from zinepress.model.problems import Refusal
from zinepress.model.registry import REGULAR_POWERS

_MOST_GAMES = 20
_MOST_LINES = 1000
_LINES_ABOVE = 40
_NO_CHART = "The chart is missing. Type it in, and delete these words."


class ReadGame:
    def __init__(self, place: int, found: FoundEntry, offered_for: Remark | None = None) -> None:
        """A correction is `offered_for` what the report says differently from the register."""
        keys = keys_of(found)
        if isinstance(found.positions, str):
            # A chart's form has no room for a gap that stands for all of it.
            keys["note"] = f"{found.positions} {_NO_CHART} {keys.get('note', '')}".strip()
        self.place, self.found, self.entry = place, found, as_in_form(found.kind, keys)
        self.label = found.label if found.number or found.nickname else ""
        self.is_offered = offered_for is not None
        self.remarks = [offered_for] if offered_for else sorted(set(found.remarks))


class Excerpt(NamedTuple):
    """As many of a source's lines as a page can show."""

    lines: list[SourceLine]
    is_whole: bool


class ReadReport(NamedTuple):
    source: ImportSource
    new: list[ReadGame]
    repeats: list[Remark]
    """For each game that is not new, where the desk has it already."""
    excerpt: Excerpt
    encoding_remark: Remark | None

    @property
    def remarked_lines(self) -> set[int]:
        remarks = {remark.line for game in self.new for remark in game.remarks}
        return remarks | {offer.line for game in self.new for offer in game.found.offers}


class Review(NamedTuple):
    """Some reports' games, as many at a time as a page can show."""

    reports: list[ReadReport]
    rest: range
    """The places of the games that are still to come."""

    @property
    def new(self) -> dict[int, ReadGame]:
        return {game.place: game for report in self.reports for game in report.new}


def prepare_review(workspace: Workspace) -> None:
    """Makes the next review quick. Call it while the editor is finding his report."""
    prepare_to_read(workspace.read())


def review_reports(workspace: Workspace, *sources: ImportSource, skip: int = 0) -> Review:
    """Reads reports against the register, but for the games to `skip`, and writes nothing."""
    reading, reports, count = Reading(workspace.read()), [], 0
    shown = range(max(skip, 0), max(skip, 0) + _MOST_GAMES)
    for source in sources:
        in_file, new = _read(reading, source)
        found = {n: one for n, one in enumerate(in_file.entries, count) if n in shown}
        count += len(in_file.entries)
        games, repeats, new_ids = [], [], set(map(id, new))
        for place, one in found.items():
            why = Remark(one.line, one.why_not_new or f"The register has {one.label} already.")
            if one.correction:
                games.append(ReadGame(place, one.correction, why))
            elif id(one) in new_ids:
                games.append(ReadGame(place, one))
            else:
                repeats.append(why)
        if found:
            lines = excerpt(source, in_file.unused, min(one.line for one in found.values()))
            reports.append(ReadReport(source, games, repeats, lines, in_file.encoding_remark))
    return Review(reports, range(shown.stop, count))


def _read(reading: Reading, source: ImportSource) -> Matched:
    """A letter that names every power and gives no game has an empty finish, for its words."""
    try:
        return reading.of(*source)
    except Refusal as refused:
        if refused.problems[0].code != "nothing-found":
            raise
        unused = [Remark(n, text) for n, text, _ in source_lines(*source, ()) if text.strip()]
        text = " ".join(line.text for line in unused).title()
        if not all(power in text for power in REGULAR_POWERS):
            raise
    blank = FoundEntry(
        "finishes", 1, result=GAP, positions=list(map(FoundPosition, REGULAR_POWERS))
    )
    blank.remark("Nothing could be read from this. Select its words, and send them to the fields.")
    return Matched(FoundInFile([blank], unused), [blank])


def report_drafts(workspace: Workspace, kinds: Sequence[str]) -> DraftChoices:
    return draft_choices(workspace.read().desk, Finish if "finishes" in kinds else Start)


def excerpt(source: ImportSource, unused: Sequence[Remark], line: int = 1) -> Excerpt:
    """Returns a source's lines or, if they are too many, those from a little above `line`."""
    lines = source_lines(*source, unused)
    if len(lines) <= _MOST_LINES:
        return Excerpt(lines, is_whole=True)
    from_there = [one for one in lines if one.number >= line - _LINES_ABOVE]
    return Excerpt(from_there[:_MOST_LINES], is_whole=False)
