"""An edit writes all its files or none, at whichever step it is stopped."""

import errno
import shutil
import sys
from contextlib import nullcontext
from itertools import count
from pathlib import Path

import pytest

from tests.desks import TestDesk
from zinepress.actions.workspace import Workspace
from zinepress.desk.journal import JOURNAL
from zinepress.files.writing import write_atomically
from zinepress.model.problems import Refusal

if sys.platform != "linux":
    pytest.skip("forks, and drops capabilities", allow_module_level=True)

from tests.faults import KILLED, in_child, stopped_at, without_privilege

BEFORE = {"pictures/kept.md": b"old", "pictures/gone.md": b"gone", "pictures/a/one.md": b"moved"}
AFTER = {"pictures/kept.md": b"new", "pictures/made.md": b"made", "pictures/b/one.md": b"moved"}


@pytest.fixture
def desk(desk):
    for file, data in BEFORE.items():
        desk.write(file, data)
    return desk


def change(desk):
    with Workspace.find(desk.root).editing("Change", may_add_errors=True) as edit:
        edit.write("pictures/kept.md", b"new")
        edit.write("pictures/made.md", b"made")
        edit.remove("pictures/gone.md")
        edit.move("pictures/a/one.md", "pictures/b/one.md")


def seen(desk):
    """The files as the next command finds them, with no empty folder left."""
    Workspace.find(desk.root)
    files = desk.snapshot("pictures")
    assert (desk.root / "pictures/a").exists() != (desk.root / "pictures/b").exists()
    return files


def copy(desk, root):
    return TestDesk(shutil.copytree(desk.root, root))


def test_killed_at_each_step(desk, tmp_path):
    outcomes = []
    for step in count():
        victim = copy(desk, tmp_path / str(step))
        status, said = in_child(lambda v=victim: change(v), stopped_at(step, victim.root))
        if status != KILLED:
            break
        outcomes.append(seen(victim))
        if outcomes[-1] == BEFORE:
            change(victim)
            assert not (victim.root / JOURNAL).exists()
        assert seen(victim) == AFTER
    assert status == 0, said
    undone = outcomes.count(BEFORE)
    assert outcomes == [BEFORE] * undone + [AFTER] * (len(outcomes) - undone)
    assert 10 < undone < len(outcomes)


def killed_before_the_last_file(desk):
    assert in_child(lambda: change(desk), stopped_at(5, desk.root, only="os.rename"))[0] == KILLED
    assert desk.snapshot("pictures") == {"pictures/kept.md": b"new", "pictures/made.md": b"made"}


def test_killed_at_each_step_of_taking_an_edit_back(desk, tmp_path):
    killed_before_the_last_file(desk)
    for step in count():
        victim = copy(desk, tmp_path / str(step))
        status, _ = in_child(lambda v=victim: Workspace.find(v.root), stopped_at(step, victim.root))
        assert seen(victim) == BEFORE
        if status != KILLED:
            break
    assert (status, step > 8) == (0, True)


def test_what_is_typed_after_a_kill_is_not_taken_back(desk):
    killed_before_the_last_file(desk)
    typed = {"pictures/kept.md": b"new, and his", "pictures/gone.md": b"his"}
    for file, data in typed.items():
        desk.write(file, data)
    assert seen(desk) == BEFORE | typed


def test_a_journal_in_somebody_elses_desk_reaches_no_file_outside_it(desk, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "file"
    desk.write(f"{JOURNAL}/steps.json", f'[["{outside}", null]]')
    desk.write(f"{JOURNAL}/0.old", "Planted")
    with pytest.raises(Refusal):
        Workspace.find(desk.root)
    assert not outside.exists()


def no_room():
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_failure_at_each_step_is_reported_only_if_nothing_changed(desk, tmp_path):
    failures = 0
    for step in range(50):
        victim = copy(desk, tmp_path / str(step))
        status, said = in_child(lambda v=victim: change(v), stopped_at(step, victim.root, no_room))
        assert victim.snapshot("pictures") == (BEFORE if status else AFTER), said
        failures += bool(status)
    assert (status, failures > 10) == (0, True)


def test_a_folder_that_cannot_be_written_to_undoes_the_rest(desk):
    (desk.root / "pictures/b").mkdir(0o555)
    status, said = in_child(lambda: change(desk), without_privilege)
    assert status
    assert said.rstrip().endswith("pictures/b/one.md'")
    assert desk.snapshot("pictures") == BEFORE


@pytest.mark.parametrize("file", BEFORE)
def test_a_read_only_file_is_neither_replaced_removed_nor_moved(desk, file):
    (desk.root / file).chmod(0o444)
    with pytest.raises(Refusal) as refused:
        change(desk)
    assert [(p.code, p.file) for p in refused.value.problems] == [("read-only", file)]
    assert seen(desk) == BEFORE


def test_a_replaced_file_keeps_its_mode(desk):
    (desk.root / "pictures/kept.md").chmod(0o640)
    change(desk)
    assert (desk.root / "pictures/kept.md").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(("refusals", "outcome"), [(3, AFTER), (99, BEFORE)])
def test_a_file_that_is_held_open_is_waited_for(desk, monkeypatch, refusals, outcome):
    replace, tries = Path.replace, count()

    def as_on_windows(source, target):
        if target.name == "kept.md" and next(tries) < refusals:
            raise PermissionError(errno.EACCES, "The file is in use")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(PermissionError) if outcome == BEFORE else nullcontext():
        change(desk)
    assert seen(desk) == outcome


def test_read_only_leavings_block_no_later_save(desk, monkeypatch):
    unlink = Path.unlink

    def as_on_windows(path, missing_ok=False):
        if path.exists() and not path.stat().st_mode & 0o200:
            raise PermissionError(errno.EACCES, "Access is denied")
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    for file in (f"{JOURNAL}/2.new", f"{JOURNAL}/.steps.json.tmp", "out/.page.html.tmp"):
        desk.write(file, b"half").chmod(0o444)
    change(desk)
    write_atomically(desk.root / "out/page.html", b"whole")
    assert (seen(desk), desk.read("out/page.html")) == (AFTER, "whole")
