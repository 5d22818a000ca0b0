import shutil

import pytest
from openpyxl import Workbook

from tests.desks import finish
from tests.office.post.postroom import at_home, set_terms, subscribe

ADDITIONS = [
    "-DESKTOP-AB12CD",
    "-study",
    " (Example GM's conflicted copy 1989-08-01)",
    " 2",
    " (1)",
    " - Copy",
    ".sync-conflict-19890801-120000-ABCDEFG",
]
EDITORIAL = {"text": "Welcome to the summer issue, which is late again."}


def copy(desk, file, addition, added=""):
    stem, _, extension = file.rpartition(".")
    name = f"{stem}{addition}.{extension}"
    desk.write(name, (desk.read(file) + added).encode())
    return name


def reported(desk, status=0):
    problems = desk.json("check", status=status)["problems"]
    return [(p["severity"], p["code"], p["file"]) for p in problems]


@pytest.mark.parametrize("addition", ADDITIONS)
def test_a_copy_of_a_draft_is_named_and_its_game_is_rated_once(desk, addition):
    desk.issue(1, EDITORIAL, {"finishes": [finish(None, variant="Stab")]})
    name = copy(desk, "issues/zed/1.yaml", addition)
    assert reported(desk) == [("warning", "sync-copy", name)]
    assert "a copy of issues/zed/1.yaml" in desk.problems()[0].message
    assert {player["games"] for player in desk.json("ratings", "vprs")["players"]} == {1}


def test_words_that_only_the_copy_has_block_its_issue_and_no_earlier_one(desk):
    desk.issue(1, {"text": "First."})
    desk.issue(2, EDITORIAL)
    name = copy(desk, "issues/zed/2.yaml", "-STUDY", "  - text: Typed on the train.\n")
    assert [(p.severity, p.file, p.line) for p in desk.problems()] == [("error", name, 4)]
    desk.run("release", "zed", 1)
    for command in (("release", "zed", 2), ("start", "Stab"), ("rename", "zed/2", 3)):
        assert "[sync-copy]" in desk.run(*command, status=1).stderr


def test_the_editor_is_not_sent_to_edit_a_released_original(desk):
    desk.issue(1, EDITORIAL)
    desk.run("release", "zed", 1)
    copy(desk, "issues/zed/1.yaml", " 2", "  - text: Typed on the train.\n")
    assert "carry it into the next issue" in desk.run("check", status=1).stdout


@pytest.mark.slow
@pytest.mark.parametrize("addition", ["-DESKTOP-AB12CD", " 2", "-STUDY"])
@pytest.mark.parametrize(
    "file",
    [
        *("desk.yaml", "issues/zed/zine.yaml", "issues/zed/notes.md", "issues/zed/1.yaml"),
        *("issues/zed/1.edition.json", "registry/variants.yaml", "ratings/vprs.yaml"),
    ],
)
def test_a_copy_of_any_public_file_is_named(desk, file, addition):
    desk.write("issues/zed/notes.md", "Some notes on the rules.")
    desk.issue(1, {"file": "notes.md"})
    desk.run("release", "zed", 1)
    name = copy(desk, file, addition)
    assert reported(desk) == [("warning", "sync-copy", name)]


def test_a_copy_of_a_whole_folder_is_named_once(desk):
    desk.issue(1, EDITORIAL, {"finishes": [finish()]})
    desk.issue(2, {"text": "Second."})
    desk.run("release", "zed", 1)
    shutil.copytree(desk.root / "issues/zed", desk.root / "issues/zed 2")
    assert reported(desk) == [("warning", "sync-copy", "issues/zed 2/1.yaml")]
    desk.edit("issues/zed 2/2.yaml", "Second.", "Second thoughts.")
    assert reported(desk, 1) == [("error", "sync-copy", "issues/zed 2/2.yaml")]


def test_no_number_is_given_beside_a_copy_of_the_number_log(desk):
    desk.issue(1)
    desk.run("start", "Stab")
    copy(desk, "registry/given.yaml", " 2", "- {number: 1989Brd10, issue: zed/1}\n")
    assert "[sync-copy]" in desk.run("start", "Stab", status=1).stderr


def test_files_that_are_named_alike_on_purpose_are_read(desk):
    desk.issue(79, EDITORIAL)
    desk.issue("79.2", EDITORIAL)
    desk.issue("79-extra", {"title": "A map", "file": "rules 2.md"})
    desk.issue("79-again", EDITORIAL, waive=["sync-copy"])
    desk.write("issues/zed/rules.md", "The same rules as ever.")
    copy(desk, "issues/zed/rules.md", " 2")
    copy(desk, "ratings/vprs.yaml", "-gunboat")
    assert desk.problems() == []
    assert len(desk.read_project().desk.issues) == 4


def test_new_does_not_write_over_a_file_that_was_taken_for_a_copy(desk):
    desk.issue(1, EDITORIAL)
    copy(desk, "issues/zed/1.yaml", "-extra")
    assert desk.told("new", "zed", "1-extra", status=1) == [("exists",)]


@pytest.fixture
def paid(desk):
    set_terms(desk, "{price: 0.50}")
    desk.issue(1, EDITORIAL)
    subscribe(desk, *at_home(3))
    desk.run("pay", "Reader 1", "5")
    return desk


@pytest.mark.parametrize("addition", ADDITIONS)
def test_entries_that_only_a_copy_of_the_accounts_has_stop_the_bookkeeping(paid, addition):
    name = copy(paid, "private/accounts.txt", addition)
    assert "[sync-copy]" in paid.run("balances").stderr
    copy(paid, "private/accounts.txt", addition, "2 | 1989-08-01 | payment | Reader 2 | 3.00\n")
    assert reported(paid, 1) == [("error", "sync-copy", name)]
    assert "[sync-copy]" in paid.run("pay", "Reader 3", "1", status=1).stderr


def test_a_copy_of_the_subscriber_list_is_named_with_the_row_that_only_it_has(paid):
    name = copy(paid, "private/subscribers.csv", "-STUDY", "Reader 4,Box 4\n")
    assert f"{name}:8" in paid.run("balances").stderr
    assert reported(paid) == [("warning", "sync-copy", name)]


def test_a_copy_of_a_workbook_is_known_by_its_cells(desk):
    (desk.root / "private").mkdir()
    book = Workbook()
    for row in (("name", "address"), ("Reader One", "1 Example Street")):
        book.active.append(row)
    book.save(desk.root / "private/subscribers.xlsx")
    book.active.append(("Reader Two", "Box 2"))
    book.save(desk.root / "private/subscribers 2.xlsx")
    assert reported(desk) == [("warning", "sync-copy", "private/subscribers 2.xlsx")]


def test_a_copy_of_a_sent_log_stops_the_sending(paid):
    paid.run("release", "zed", 1)
    paid.write("private/smtp.yaml", "host: 127.0.0.1\nfrom: editor@example.org\n")
    paid.write("private/sent/zed-1.txt", "1989-08-01T10:00:00 sent one@example.org |\n")
    paid.write("private/sent/zed-1 2.txt", "1989-08-02T11:00:00 sent two@example.org |\n")
    assert "[sync-copy]" in paid.run("send", "zed", 1, "--dry-run", status=1).stderr
