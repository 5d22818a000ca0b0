import csv
import io
import json
import zipfile

import pytest

from tests.desks import TestDesk, finish, gist
from tests.office.post.postroom import subscribe


@pytest.fixture
def released(desk):
    desk.write("issues/zed/notes.md", "Words.")
    desk.issue(1, "- file: notes.md", {"finishes": [finish()]}, "- ratings: vprs")
    desk.run("release", "zed", 1)
    return desk


def printed(desk):
    desk.run("build", "zed", 1, "--only", "pdf,text")
    return desk.snapshot("out/print") | desk.snapshot("out/text")


def test_a_released_issue_rebuilds_as_printed(released):
    before = printed(released)
    released.write("registry/people.yaml", "Renamed: {aliases: [Player Austria]}")
    released.write("ratings/vprs.yaml", "system: calhamer")
    released.write("issues/zed/zine.yaml", "title: Retitled")
    released.issue(0, {"finishes": [finish("80Ard10")]}, date="May 1980")
    manifest = released.root / "issues/zed/1.yaml"
    manifest.write_bytes(manifest.read_bytes().replace(b"\n", b"\r\n"))
    assert printed(released) == before


def test_releasing_changes_no_sample(built_sample, sample):
    for issue in sample.read_project().desk.issues:
        sample.run("release", *issue.ref)
    sample.run("build", "--only", "pdf,text")
    for folder in ("out/print", "out/text"):
        assert sample.snapshot(folder) == built_sample.snapshot(folder)


@pytest.mark.parametrize("file", ["issues/zed/1.yaml", "issues/zed/notes.md"])
def test_editing_it_is_an_error_until_it_is_reopened(released, file):
    released.write(file, released.read(file) + "# more\n")
    (problem,) = released.problems()
    assert (problem.code, problem.file) == ("released-edited", file)
    assert "corrections:" in problem.message
    assert "reopen zed 1" in gist(problem)
    edition = released.read("issues/zed/1.edition.json")
    released.run("reopen", "zed", 1)
    assert released.problems() == []
    assert released.read("issues/zed/1.reopened-1.json") == edition


@pytest.mark.parametrize(
    ("section", "code"),
    [({"starts": [{"variant": "Stab"}]}, "unnumbered"), ("- ratings: none", "unknown-list")],
)
def test_what_release_refuses(desk, section, code):
    desk.issue(1, section)
    before = desk.snapshot()
    assert f"[{code}]" in desk.run("release", "zed", 1, status=1).stderr
    assert desk.snapshot() == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{", "["),
        ('"Part"', '"Prat"'),
        ('"number":"1"', '"number":"../1"'),
        ('"markdown":"Words."', '"markdown":7'),
    ],
)
def test_a_damaged_edition_is_an_error(released, old, new):
    released.edit("issues/zed/1.edition.json", old, new)
    assert "[bad-edition]" in released.run("build", "--only", "text", status=1).stderr


def test_nothing_is_added_to_a_released_issue(released):
    assert released.told("start", "Stab", status=1) == [("released", "new zed")]
    assert released.run("new", "zed", "--date", "Oct 1989").stdout == "issues/zed/2.yaml\n"
    released.run("new", "zed", "2", status=1)
    released.run("new", "zed", "../3", status=1)
    assert released.json("start", "Stab")["issue"] == "zed/2"


def test_export_is_public_unless_asked_and_its_cells_stay_text(desk):
    start = {"number": "89Arb32", "nickname": "=1+1", "zine": "@home", "players": {"Aus": "Hidden"}}
    desk.issue(1, {"starts": [start]})
    desk.run("export")
    desk.run("export", "--full")
    (row,) = csv.DictReader(io.StringIO(desk.read("out/export/register.csv")))
    assert (row["nickname"], row["zine"]) == ("'=1+1", "'@home")
    assert json.loads(desk.read("out/export/register.json"))["games"][0]["nickname"] == "=1+1"
    assert [file for file, data in sorted(desk.snapshot().items()) if b"Hidden" in data] == [
        "issues/zed/1.yaml",
        "private/export/register.csv",
        "private/export/register.json",
    ]


def test_a_backup_is_the_whole_desk(released, tmp_path):
    released.write("private/subscribers.csv", "name,address\n")
    whole = released.snapshot()
    released.run("build", "--only", "text")
    released.run("backup")
    released.run("backup", tmp_path / "desk.zip")
    zipfile.ZipFile(tmp_path / "desk.zip").extractall(tmp_path / "again")
    assert TestDesk(tmp_path / "again").snapshot() == whole
    released.run("backup", tmp_path / "desk.zip", status=1)
    released.run("backup", released.root / "out/site/desk.zip", status=1)


def test_init_makes_a_desk_that_builds_and_overwrites_nothing(tmp_path, shop):
    desk = TestDesk(tmp_path, shop)
    desk.write(".gitignore", "mine\n")
    desk.run("init", tmp_path)
    assert desk.problems() == []
    desk.run("build")
    assert {"out/print/my-zine-1.pdf", "out/site/my-zine/1/index.html"} <= set(desk.snapshot())
    assert {"mine", "/private/"} <= set(desk.read(".gitignore").split())
    desk.run("init", tmp_path, status=1)


@pytest.mark.parametrize(("wide", "status"), [(1, 0), (2, 1)])
def test_the_newest_booklet_is_tried_at_release_and_a_back_numbers_when_mailed(desk, wide, status):
    desk.write("templates/arda/paper.css", ".booklet strong { font-size: 150pt; white-space: pre }")
    desk.write("issues/zed/zine.yaml", "title: Zed\nstyle: arda")
    for number in (1, 2):
        desk.issue(number, {"text": "**Wide**" if number == wide else "Words."})
    subscribe(desk, "Reader One,Box 10001")
    said = desk.run("release", "zed", 2, "--with-earlier", status=status).stderr
    assert ("[overflow]" in said) == bool(status)
    assert "[overflow]" in desk.run("mail", "zed", wide, status=1).stderr


def test_a_back_number_that_does_not_fit_its_booklet_is_not_released(desk):
    desk.issue(1, {"text": "\n".join(["A line."] * 260), "keep_lines": True}, style="arda", fit=4)
    desk.issue(2, "- text: Words.")
    assert "[does-not-fit]" in desk.run("release", "zed", 2, "--with-earlier", status=1).stderr
