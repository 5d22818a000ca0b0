import pytest

from tests.importers.games import joined, table
from tests.importers.test_history import BY_POSITION
from zinepress.actions.imports.back_issues import ImportBackIssuesRequest, import_back_issues
from zinepress.actions.imports.importing import (
    ImportSource,
    import_into_draft,
    preview_import,
)
from zinepress.actions.workspace import Workspace
from zinepress.model.numbers import NumberRange
from zinepress.model.sections import IssueRef

CHART = joined(table()).replace("\t8\t", "\t?\t").replace("Player A", "Al One; Bo Two (from F02)")
REPORT = ImportSource(f"1990Ard10 Heron\n\n{CHART}\nSee you soon.\n".encode(), "report.txt")
HISTORY = ImportSource(BY_POSITION.encode(), "history.csv")


def test_a_preview_gives_records_with_their_gaps_and_the_unused_lines(desk):
    before = desk.snapshot()
    result = preview_import(Workspace.find(desk.root), REPORT)
    (finish,) = result.entries
    austria, england, *_ = finish.positions
    assert finish.number == NumberRange.parse("1990Ard10")
    assert finish.result == ("draw", ("England", "France"))
    assert austria.players == "Al One (??? F1902); Bo Two"
    assert england.centres == [4, 6, "???", 10, 12]
    assert (result.gaps, result.unused) == (2, [(12, "See you soon.")])
    assert (result.written, desk.snapshot()) == ([], before)


def test_a_player_on_record_whom_a_finish_leaves_out_is_named(desk):
    start = {"number": "1990Ard10", "players": {"Austria": "Cy Three", "Italy": "Player I"}}
    desk.issue(1, {"starts": [start]})
    warnings = preview_import(Workspace.find(desk.root), REPORT).warnings
    [about] = [each.message for each in warnings if "on record" in each.message]
    assert "Cy Three" in about


def into_draft(workspace, preview):
    return import_into_draft(workspace, REPORT, IssueRef("zed", "1"), preview=preview)


def as_back_issues(workspace, preview):
    return import_back_issues(workspace, ImportBackIssuesRequest(HISTORY, preview=preview))


@pytest.mark.parametrize("action", [into_draft, as_back_issues])
def test_a_preview_of_a_write_names_its_files_and_changes_nothing(desk, action):
    desk.write("issues/zed/1.yaml", "date: May 1991\nsections:\n  - text: Letters.\n")
    workspace, before = Workspace.find(desk.root), desk.snapshot()
    previewed = action(workspace, preview=True)
    assert desk.snapshot() == before
    assert action(workspace, preview=False) == previewed
    changed = {name for name, content in desk.snapshot().items() if content != before.get(name)}
    assert changed == set(previewed.written) != set()
