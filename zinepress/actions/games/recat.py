"""Giving a desk the Recat table of ARDA 4, which ships beside this file with one row to a line."""

from pathlib import Path
from typing import NamedTuple

from zinepress.actions.editing.edited_file import file_to_edit
from zinepress.actions.workspace import Workspace
from zinepress.desk.registry_edits import records_of
from zinepress.files.encoding import decode
from zinepress.model.problems import Problem
from zinepress.model.registry import RECAT_FILE

_TABLE = Path(__file__).with_suffix(".yaml")


class AddRecatResult(NamedTuple):
    added: list[str]
    differing: list[str]
    warnings: list[Problem]


def add_recat(workspace: Workspace) -> AddRecatResult:
    table = _TABLE.read_bytes()
    rows = records_of(table, RECAT_FILE)
    with workspace.editing("Add the Recat table") as edit:
        data = file_to_edit(edit, RECAT_FILE)
        own = {old.lower(): row for old, row in records_of(data, RECAT_FILE).items()}
        added = [old for old in rows if old not in own]
        differing = [old for old in rows if old in own and own[old] != rows[old]]
        if not added:
            return AddRecatResult(added, differing, [])
        lines = [line for line in table.decode().splitlines() if line.partition(":")[0] not in own]
        edit.write(RECAT_FILE, decode(data, RECAT_FILE).with_lines_added(lines).encode())
        warnings = edit.added_problems()
    return AddRecatResult(added, differing, warnings)
