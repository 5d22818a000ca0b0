import pytest

from zinepress.actions.desk.restoring import undo
from zinepress.actions.editing.edited_file import EditedFile
from zinepress.actions.editing.forms import move_item, remove_item
from zinepress.actions.editing.typed_over import Base, FilePart
from zinepress.actions.workspace import Workspace
from zinepress.model.problems import Refusal

FILE = "issues/zed/1.yaml"


@pytest.fixture
def workspace(desk):
    desk.issue(1, "- title: A", "- title: B", "- title: C")
    return Workspace.find(desk.root)


def version(workspace):
    return EditedFile(workspace, FILE).version


def shown(workspace):
    return Base.of(workspace, FilePart(FILE), EditedFile(workspace, FILE).data)


def titles(desk):
    return "".join(section.title for section in desk.read_project().desk.issues[0].sections)


def test_edits_are_undone_and_made_again_in_order(workspace, desk):
    move_item(workspace, shown(workspace), path=("sections", 2), by=-2)
    remove_item(workspace, shown(workspace), path=("sections", 1))
    seen = [titles(desk)]
    for direction in ("undo", "undo", "redo", "redo"):
        undo(workspace, file=FILE, version=version(workspace), direction=direction)
        seen.append(titles(desk))
    assert seen == ["CB", "CAB", "ABC", "CAB", "CB"]


def test_nothing_overwrites_a_change_made_by_hand(workspace, desk):
    remove_item(workspace, shown(workspace), path=("sections", 0))
    seen, page = version(workspace), shown(workspace)
    desk.edit(FILE, "title: B", "title: D")
    with pytest.raises(Refusal, match="this page"):
        remove_item(workspace, page, path=("sections", 0))
    with pytest.raises(Refusal, match="has changed since"):
        undo(workspace, file=FILE, version=seen)
    assert titles(desk) == "DC"
    undo(workspace, file=FILE, version=version(workspace))
    assert titles(desk) == "ADC"
