"""The tables in a source, for the editor to say what their columns hold."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from zinepress.actions.imports.importing import ImportSource
from zinepress.actions.workspace import BadRequest, Workspace
from zinepress.desk.named_columns import read_naming, remembering
from zinepress.desk.private import read_private
from zinepress.files.grids import IGNORE, ROWS_JUDGED
from zinepress.files.grids import Grid as Grid
from zinepress.files.sheets import read_sheets
from zinepress.importers.formats import read_any
from zinepress.importers.known import Known
from zinepress.importers.reprint.tables import read_reprint
from zinepress.importers.tables import table_sheets
from zinepress.model.problems import Refusal
from zinepress.office.bank.accessions import read_catalogue
from zinepress.office.readers.header import find_listing
from zinepress.office.readers.subscribers import list_file


def grids_in(workspace: Workspace, source: ImportSource, *, kind: str) -> list[Grid]:
    """Returns the top of each table of `games`, `ratings`, `catalogue` or `readers`."""
    naming = read_naming(workspace.folder.root)
    naming.most_rows = ROWS_JUDGED
    data, file = source.data, source.name
    with suppress(Refusal):  # The import itself says what is wrong.
        if kind == "games":
            read_any(data, file, Known(workspace.read().desk.registry, naming=naming))
        elif kind == "ratings":
            read_reprint(data, file, naming)
        elif kind == "catalogue":
            read_catalogue(table_sheets(data, file), file, naming)
        else:
            find_listing(read_sheets(data, file), file, naming)
    return list(naming.grids.values())


def name_columns(
    workspace: Workspace, source: ImportSource, *, kind: str, roles: Mapping[int, Sequence[str]]
) -> None:
    """Remembers the roles for each of `grids_in`, by its place. An empty one is asked again."""
    answers = []
    for place, grid in enumerate(grids_in(workspace, source, kind=kind)):
        chosen = roles.get(place, ())
        if len(chosen) != len(grid.roles) or not {*chosen} <= {"", IGNORE, *grid.offered}:
            raise BadRequest("The table has changed since it was shown. Choose again.")
        for role in set(chosen) - {"", *grid.kind.may_repeat}:
            if chosen.count(role) > 1:
                raise BadRequest(f"Only one column can hold {role}. Ignore the others.")
        said = {
            n: role
            for n, (role, before) in enumerate(zip(chosen, grid.roles, strict=True), 1)
            if role and (role != before or n in grid.answer.roles)
        }
        if said != grid.answer.roles:
            answers.append(grid.answer._replace(roles=said))
    with workspace.editing(f"Name the columns of {source.file_name}") as edit:
        edit.write_all(remembering(read_naming(edit.root), answers))


def list_of_readers(workspace: Workspace) -> ImportSource:
    file = list_file(workspace.folder.root)
    return ImportSource(read_private(workspace.folder.root, file), file)
