"""Making a reprint from a pasted table or a spreadsheet, and starting a list from it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from zinepress.actions.imports.importing import LARGEST_IMPORT, ImportSource
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.file_names import is_fit_name
from zinepress.desk.named_columns import read_naming, remembering
from zinepress.files.amending import amended
from zinepress.files.yaml_files import yaml_value
from zinepress.importers.records import Remark
from zinepress.importers.reprint.tables import read_reprint
from zinepress.importers.reprint.writing import reprint_text
from zinepress.issues.edition.blocks import Block, Heading, Note
from zinepress.issues.edition.rating_tables import LIST_PARTS, reprinted_blocks
from zinepress.issues.edition.words import counted, listed
from zinepress.model.fields import Typed, keys_in
from zinepress.model.phrases import AsTyped, Phrase
from zinepress.model.problems import (
    NOWHERE,
    Place,
    Problem,
    error,
    refusal,
    require_no_errors,
    suggest,
    warning,
)
from zinepress.model.rating_lists import FOR_EVER, Board, RatingList, Reprint, Through
from zinepress.model.sections import IssueRef
from zinepress.project.computed_lists import games_in_doubt
from zinepress.project.project import Project
from zinepress.rating.standings import boards_of


class ImportReprintRequest(NamedTuple):
    table: ImportSource
    name: str
    source: str
    like: str | None = None
    """The list whose boards to seat its players on. By default the list that continues it."""
    continued_by: str | None = None
    """The list that is to start from it."""
    through: Through | None = None
    """The last issue whose games it already holds. He must say, if the desk has any that it may."""
    replace: bool = False
    """Lets it take the place of a different reprint of that name."""
    preview: bool = False
    """Only says what would be written."""
    columns: Mapping[str, str] = {}
    """The role of a column, by its head or its place."""


class ImportReprintResult(NamedTuple):
    reprint: Reprint
    boards: tuple[Board, ...]
    warnings: list[Problem]
    unused: list[Remark]
    """The table's lines that gave nothing."""
    written: list[str]
    """The desk's files that were written, or that would have been but for `preview`."""
    is_preview: bool

    def tables(self) -> Iterator[Block]:
        yield from reprinted_blocks(self.reprint, self.boards, LIST_PARTS)

    def blocks(self) -> Iterator[Block]:
        yield from self.tables()
        if self.unused:
            yield Heading("These lines were not used")
        for line, text in self.unused:
            yield Note(f"{line}: {''.join(filter(str.isprintable, text[:160]))}")
        players, positions = len(self.reprint.players), len(self.reprint.positions)
        outcome = "Nothing was written: the desk has it already."
        if self.written:
            outcome = f"{'Would write' if self.is_preview else 'Wrote'} {listed(self.written)}."
        yield Note(
            f"Read {counted(players, 'player')} and {counted(positions, 'position')}. {outcome}"
        )

    def as_json(self) -> object:
        return {
            "players": [row.name for row in self.reprint.players],
            "positions": [row.name for row in self.reprint.positions],
            "problems": self.warnings,
            "unused": self.unused,
            "written": [] if self.is_preview else self.written,
        }


def import_reprint(workspace: Workspace, request: ImportReprintRequest) -> ImportReprintResult:
    """Writes a printed table to ratings/reprints/. Refuses if it would add an error to the desk."""
    _require_sense(request)
    file = f"ratings/reprints/{request.name}.yaml"
    naming = read_naming(workspace.folder.root, request.columns)
    found = read_reprint(*request.table, naming)
    like = request.like or request.continued_by
    text, source_lines = reprint_text(found, request.source.strip(), like)

    def in_table(problem: Problem) -> Problem:
        """Returns a problem at the table's own line, since the desk's does not exist yet."""
        if problem.file == file and problem.line in source_lines:
            return problem._replace(file=request.table.name, line=source_lines[problem.line])
        return problem.without_place()

    summary = f"Import the reprint {request.name}"
    # Which games the table holds is asked below, and in a preview is only a question.
    with workspace.editing(
        summary, may_add_errors=["reprint-games"], preview=request.preview
    ) as edit:
        before = edit.project
        edits = _new_file(before, file, text, request)
        if request.continued_by:
            edits |= _started_list(before, _list_named(before, request.continued_by), request)
        edit.write_all(edits | remembering(naming))
        after = edit.trial
        added = [p for p in after.problems if p.file == file]
        added += (p for p in edit.added_problems() if p.file != file)
        if edits and request.continued_by in after.computed_lists and not request.through:
            asked = list(_question_of_games(after, request))
            added = [p for p in added if not (asked and p.code == "reprint-games")] + asked
        require_no_errors(map(in_table, added))
        boards = boards_of(_list_named(after, like)) if like else ()
    warnings = [*found.problems, *(map(in_table, added) if request.preview else added)]
    reprint = after.desk.reprints[request.name]
    return ImportReprintResult(reprint, boards, warnings, found.unused, [*edits], request.preview)


def _require_sense(request: ImportReprintRequest) -> None:
    if not is_fit_name(request.name):
        raise BadRequest("Name the reprint with only letters, digits and dashes, as in top-fifty.")
    if not request.source.strip():
        raise BadRequest("Say where the table was first printed.")
    if request.through and not request.continued_by:
        raise BadRequest("To say which issues the table holds, name the list that continues it.")
    if len(request.table.data) > LARGEST_IMPORT:
        message = "This is too large to be a rating list. Save the table by itself."
        raise refusal("too-large", message, Place(request.table.name))


def _list_named(project: Project, name: str) -> RatingList:
    lists = project.desk.lists
    if name not in lists:
        raise refusal("unknown-list", f"There is no list {name}. {suggest(name, lists)}")
    return lists[name]


def _new_file(
    project: Project, file: str, text: str, request: ImportReprintRequest
) -> dict[str, bytes]:
    if project.desk.texts.get(file) == text:
        return {}
    if (project.folder.root / file).exists() and not request.replace:
        message = "A different reprint has this name. Choose another, or ask to replace it."
        raise refusal("exists", message, Place(file))
    return {file: text.encode()}


def _started_list(
    project: Project, settings: RatingList, request: ImportReprintRequest
) -> dict[str, bytes]:
    """Returns the list's file with its `start_from`, unless it says so already."""
    start, file = settings.start_from, settings.place.file
    is_same = start and start.reprint == request.name
    said = start and (start.through or ("none" if start.holds_no_games else None))
    if is_same and request.through in (None, said):
        return {}
    if "start_from" in settings.place.keys and (said or not is_same):
        message = "This list already says where it starts. Change this line, or take it out."
        raise refusal("exists", message, settings.place.at("start_from"))
    value: Typed = request.name
    if isinstance(request.through, IssueRef):
        value = {"reprint": request.name, "through": str(request.through)}
    elif request.through and any(game.ending for game in project.replayed.register.games()):
        # With no games yet, "none" says nothing of a history that he may bring in later.
        value = {"reprint": request.name, "holds_no_games": True}
    data = project.folder.read(file)
    return {file: amended(data, file, keys_in(yaml_value(data, file)) | {"start_from": value})}


def _question_of_games(project: Project, request: ImportReprintRequest) -> Iterator[Problem]:
    """Asks which games the table holds, unless all are the desk's own and of later years."""
    rows = project.desk.reprints[request.name].players
    last_year = max((row.last_year or FOR_EVER for row in rows), default=FOR_EVER)
    imported = {issue.ref for issue in project.desk.issues if issue.is_imported}
    games = games_in_doubt(project.computed_lists[request.continued_by or ""])
    endings = [game.ending for game in games if game.ending]
    endings = [each for each in endings if each.year <= last_year or each.issue in imported]
    if endings:
        latest = max(endings, key=lambda ending: ending.order).issue
        message = Phrase(
            "The table may already hold {} that the list would add, the latest in {}. Say which "
            "is the last issue whose games it holds{}."
        ).format(
            counted(len(endings), "game"),
            latest,
            AsTyped(", with --through ZINE/N or --through none", ", or that it holds none"),
        )
        yield (warning if request.preview else error)("reprint-games", NOWHERE, message)
