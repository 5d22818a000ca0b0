import ast
from pathlib import Path

import pytest

import zinepress
from zinepress.actions.workspace import Workspace
from zinepress.model.problems import Refusal

MANIFEST = "issues/zed/1.yaml"
SLIP = b"date: May 1990\nsections:\n  - text: A.\n    titel: One\n"


def written(desk, files, **options):
    """The codes of the problems that refuse an edit."""
    try:
        with Workspace.find(desk.root).editing("Write", **options) as edit:
            edit.write_all(files)
    except Refusal as refused:
        return [problem.code for problem in refused.problems]
    return []


def test_an_added_error_stops_every_file_unless_it_is_allowed(desk):
    desk.issue(1)
    before, files = desk.snapshot(), {"pictures/note.md": b"Note", MANIFEST: SLIP}
    assert written(desk, files) == ["would-break", "unknown-key"]
    assert written(desk, files, may_add_errors=["gap"]) == ["would-break", "unknown-key"]
    assert written(desk, files, may_add_errors=True, preview=True) == []
    assert desk.snapshot() == before
    assert written(desk, files, may_add_errors=["unknown-key"]) == []
    assert desk.read("pictures/note.md") == "Note"


def test_an_old_error_may_shift_but_not_spread(desk):
    desk.write(MANIFEST, SLIP)
    assert written(desk, {MANIFEST: b"# A new first line\n" + SLIP}) == []
    assert written(desk, {MANIFEST: SLIP + b"    colour: red\n"}) == ["would-break", "unknown-key"]
    mended_here_but_made_there = {MANIFEST: b"date: May 1990\n", "issues/zed/2.yaml": SLIP}
    assert written(desk, mended_here_but_made_there) == ["would-break", "unknown-key"]
    with Workspace.find(desk.root).editing("Move") as edit:
        edit.move(MANIFEST, "issues/zed/2.yaml")
    assert not (desk.root / MANIFEST).exists()


def test_a_removal_is_tried_too(desk):
    desk.write("issues/zed/words.md", "Words.")
    desk.issue(1, {"file": "words.md"})
    assert written(desk, {"issues/zed/words.md": None}) == ["would-break", "missing-file"]


def test_a_save_from_a_text_editor_during_the_edit_is_not_overwritten(desk):
    desk.issue(1)

    def edit_slowly():
        with Workspace.find(desk.root).editing("Comment") as edit:
            data = edit.read(MANIFEST)
            desk.write(MANIFEST, "date: June 1990\n")
            edit.write(MANIFEST, data + b"# Ours\n")

    with pytest.raises(Refusal) as refused:
        edit_slowly()
    assert [(p.code, p.file) for p in refused.value.problems] == [("changed", MANIFEST)]
    assert desk.read(MANIFEST) == "date: June 1990\n"


def test_a_read_only_manifest_gets_no_start_and_uses_no_number(desk):
    desk.issue(1)
    before = desk.snapshot()
    (desk.root / MANIFEST).chmod(0o444)
    assert MANIFEST in desk.run("start", "Stab", "--year", 1989, status=1).output
    assert desk.snapshot() == before


WAYS_TO_WRITE = {"locked", "commit", "write_atomically", "replacing", "write_bytes", "write_text"}
WAYS_TO_WRITE |= {"unlink", "rmtree", "rmdir", "copyfile", "touch"}
WRITERS = {
    "actions/workspace.py": "the transaction",
    "actions/transaction.py": "the transaction",
    "desk/journal.py": "the transaction",
    "files/writing.py": "the transaction",
    "desk/change_log.py": "the history's own store",
    "desk/change_tracking.py": "the history's own store",
    "desk/spares.py": "first spares, made on reading",
    "desk/private.py": "private/.gitignore, made on reading",
    "office/post/email_log.py": "the sent log, which gains a line at each message",
    "actions/desk/housekeeping.py": "exports and backups",
    "actions/desk/launcher.py": "the launcher, which belongs to this computer",
    "publish/build/": "out/",
    "publish/hosts/": "the web host, when that is a folder",
    "actions/press/uploading.py": "the lock against two uploads at once",
}


def ways_to_write(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module == "zinepress.files.writing":
            yield from (name.name for name in node.names if name.name != "within")
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
            modes = {one.value for one in given if isinstance(one, ast.Constant)}
            opens = name == "open" and modes & {"w", "wb", "a", "ab", "x", "xb", "r+", "r+b"}
            renames = name == "rename" and len(given) == 1
            if name in WAYS_TO_WRITE or opens or renames:
                yield name


def test_nothing_else_writes_or_locks():
    package = Path(zinepress.__file__).parent
    files = {path.relative_to(package).as_posix(): path for path in package.rglob("*.py")}
    found = {file: sorted(set(ways_to_write(path))) for file, path in files.items()}
    assert "open" in found["office/post/email_log.py"]
    assert {f: ways for f, ways in found.items() if ways and not f.startswith((*WRITERS,))} == {}
