"""A workspace reads a desk once, and yet never misses a change."""

import os
import weakref

from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder


def words(workspace):
    return workspace.read().desk.issues[0].sections[0].text.strip()


def codes(workspace):
    return [problem.code for problem in workspace.read().errors]


def test_an_unchanged_desk_is_loaded_once_and_a_trial_leaves_no_trace(desk):
    desk.issue(1, "- text: One")
    workspace = Workspace(Folder(desk.root))
    manifest = desk.root / "issues/zed/1.yaml"
    for path in desk.root.rglob("*.yaml"):
        os.utime(path, (1, 1))
    first = workspace.read()
    trial = workspace.read({"issues/zed/1.yaml": manifest.read_bytes().replace(b"One", b"Two")})
    assert trial.desk.issues[0].sections[0].text.strip() == "Two"
    assert workspace.read().desk is first.desk
    assert trial.computed is first.computed


def test_a_save_is_seen_though_the_files_size_and_time_are_the_same(desk):
    desk.issue(1, "- text: One")
    workspace, manifest = Workspace(Folder(desk.root)), desk.root / "issues/zed/1.yaml"
    before = manifest.stat()
    assert words(workspace) == "One"
    manifest.write_bytes(manifest.read_bytes().replace(b"One", b"Two"))
    os.utime(manifest, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert words(workspace) == "Two"


def test_a_file_that_is_named_like_litter_is_followed_too(desk):
    desk.issue(1, '- file: "#1.md"')
    workspace, article = Workspace(Folder(desk.root)), desk.root / "issues/zed/#1.md"
    assert codes(workspace) == ["missing-file"]
    for text in ("One", "Two"):
        article.write_text(text)
        assert workspace.read().desk.texts["issues/zed/#1.md"] == text


def test_a_spare_edition_that_comes_and_goes_is_noticed(desk):
    desk.issue(1, "- text: One")
    workspace = Workspace(Folder(desk.root))
    assert codes(workspace) == []
    spare = desk.root / "private/.spare/issues/zed/1.edition.json"
    spare.parent.mkdir(parents=True)
    spare.write_text("{}")
    assert codes(workspace) == ["lost-edition"]
    spare.unlink()
    assert codes(workspace) == []


def test_an_edit_of_the_games_is_replayed_once_though_a_page_looks_before_it_is_saved(desk):
    desk.issue(1, "- starts:\n  - {number: 1989A, variant: Stab, gm: One}")
    workspace, file = Workspace(Folder(desk.root)), "issues/zed/1.yaml"
    with workspace.editing("Change the GM") as edit:
        edit.write(file, edit.read(file).replace(b"One", b"Two"))
        tried = edit.trial.computed
        assert [game.gm for game in workspace.read().replayed.register.games()] == ["One"]
    assert workspace.read().computed is tried
    assert [game.gm for game in tried.replayed.register.games()] == ["Two"]


def test_an_issue_that_is_no_longer_called_imported_is_judged_afresh(desk):
    desk.issue(1, {"starts": [{"number": "1989Ard10"}]})
    desk.issue(2, {"finishes": [{"number": "1989HArd10", "result": "abandoned"}]}, imported=True)
    workspace = Workspace(Folder(desk.root))
    assert codes(workspace) == []
    desk.edit("issues/zed/2.yaml", "imported: true", "imported: false")
    assert codes(workspace) == ["letter-jump"]


def test_a_reading_that_outlives_a_collection_is_freed_by_a_later_one(desk):
    desk.issue(1, {"text": "Words."})
    workspace = Workspace.find(desk.root)
    project = workspace.read()
    assert project.problems_and_leaks == project.problems  # As a proof asks, which leaves cycles.
    workspace.collect_garbage()
    kept = weakref.ref(project)
    del project
    for _ in range(25):
        workspace.collect_garbage()
    assert kept() is None
