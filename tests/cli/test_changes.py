"""The desk's history, through `history`, `restore` and `discard`."""

import random
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from tests.desks import TestDesk, finish
from tests.office.post.postroom import set_terms, subscribe
from zinepress.actions.workspace import Workspace
from zinepress.desk.change_log import LOG_FILE
from zinepress.desk.journal import JOURNAL

FILE, ACCOUNTS, GIVEN = "issues/zed/1.yaml", "private/accounts.txt", "registry/given.yaml"
EDITION = "issues/zed/1.edition.json"
FIRST = "  # Ask about this.\n  - title: First\n    text: We are late again.\n"
SECOND = "  - title: Second\n    text: The post is dear.\n"
MANIFEST = f"date: August 1989\nsections:\n{FIRST}{SECOND}"


@pytest.fixture
def desk(desk):
    desk.write(FILE, MANIFEST)
    desk.run("check")
    return desk


def latest(desk, *file):
    return desk.json("history", *file)["changes"][0]["id"]


def refused(desk, *arguments):
    before = desk.snapshot()
    said = desk.run(*arguments, status=1).stderr
    assert desk.snapshot() == before
    return said


def test_a_removed_section_comes_back_beside_later_changes_and_a_rename(desk):
    assert desk.json("history") == {"changes": []}
    desk.edit(FILE, FIRST, "")
    (removal,) = desk.json("history")["changes"]
    assert removal["files"] == [FILE]
    desk.edit(FILE, "is dear", "is cheap")
    desk.run("rename", "zed/1", "2")
    desk.run("rename", "zed", "zee")
    assert latest(desk, "issues/zee/2.yaml") > removal["id"]
    assert "-     text: We are late again." in desk.run("history", "--show", removal["id"]).stdout
    desk.run("restore", removal["id"])
    assert desk.read("issues/zee/2.yaml") == MANIFEST.replace("dear", "cheap")
    restoring = latest(desk)
    desk.run("restore", removal["id"])
    assert (latest(desk), desk.read("issues/zee/2.yaml").count("late")) == (restoring, 1)
    desk.run("restore", restoring)
    assert "late" not in desk.read("issues/zee/2.yaml")


def test_a_rename_is_taken_back_and_one_by_hand_is_followed(desk):
    desk.edit(FILE, "late", "early")
    edit = latest(desk)
    desk.run("rename", "zed", "zee")
    desk.run("restore", latest(desk))
    (desk.root / FILE).rename(desk.root / "issues/zed/5.yaml")
    desk.run("restore", edit)
    assert desk.read("issues/zed/5.yaml") == MANIFEST


def test_later_changes_to_the_same_words_are_not_overwritten(desk):
    desk.edit(FILE, "late", "early")
    first = latest(desk)
    desk.edit(FILE, "early", "prompt")
    assert f"history --show {first}" in refused(desk, "restore", first)
    for unknown in (99, 10**30):
        assert "no change" in refused(desk, "restore", unknown)
    assert FILE in refused(desk, "history", "issues/zed/1.yml")


def test_a_discarded_draft_is_restored_under_its_zines_new_name(desk):
    desk.run("discard", "zed", 1)
    discarding = latest(desk, FILE)
    assert not (desk.root / FILE).exists()
    refused(desk, "discard", "zed", 1)
    desk.run("new", "zed", 1)
    refused(desk, "restore", discarding)
    desk.run("restore", latest(desk))
    desk.run("rename", "zed", "zee")
    desk.run("restore", discarding)
    assert desk.read("issues/zee/1.yaml") == MANIFEST


def test_a_released_issue_stays_as_released(desk):
    desk.edit(FILE, "late", "early")
    edit = latest(desk)
    desk.run("release", "zed", 1)
    for arguments in (("restore", latest(desk)), ("restore", edit), ("discard", "zed", 1)):
        assert "reopen zed 1" in refused(desk, *arguments)
    whole = desk.snapshot()
    desk.edit(FILE, "dear", "cheap")
    desk.run("restore", latest(desk))
    desk.write(EDITION, "{")
    assert ("bad-edition", f"{EDITION}:1", "history", "reopen zed 1") in desk.told(
        "check", status=1
    )
    desk.run("restore", latest(desk))
    (desk.root / EDITION).unlink()
    desk.run("restore", latest(desk))
    (desk.root / FILE).unlink()
    assert "history" in desk.told("check", status=1)[0]
    desk.run("restore", latest(desk))
    shutil.rmtree(desk.root / "issues/zed")
    desk.run("restore", latest(desk))
    assert desk.snapshot() == whole
    desk.run("reopen", "zed", 1)
    refused(desk, "discard", "zed", 1)


def test_a_number_is_never_given_again(desk):
    start = ("start", "Stab", "--year", 1989)
    desk.run(*start)
    assert "number-lost" in desk.run("restore", latest(desk)).stderr
    assert desk.read(FILE) == MANIFEST
    desk.run("void", "1989A", "never played")
    assert "1989B" in desk.run(*start).stdout
    desk.edit(FILE, "sections:\n", "sections:\n  - starts:\n      - variant: Stab\n")
    desk.run("assign")
    refused(desk, "restore", latest(desk))
    log = desk.read(GIVEN)
    desk.write(GIVEN, f"{log[:-20]}\n- {{number: 1989Zrd10, void: lost}}\n")
    desk.run("restore", latest(desk))
    assert desk.read(GIVEN) == f"{log}- {{number: 1989Zrd10, void: lost}}\n"
    desk.run("discard", "zed", 1)
    assert desk.read(GIVEN).startswith(log)


@pytest.mark.parametrize("has_spare", [True, False])
def test_money_is_given_back_but_never_taken_back(desk, has_spare):
    set_terms(desk, "{price: 1.00}")
    subscribe(desk, "Ann,Box 10001", heads="name,address")
    desk.run("pay", "Ann", 20)
    desk.run("pay", "Ann", 3)
    assert "reverse" in refused(desk, "restore", latest(desk))
    accounts = desk.read(ACCOUNTS)
    desk.write(ACCOUNTS, accounts[:-30])
    if not has_spare:
        shutil.rmtree(desk.root / "private/.spare")
    desk.run("restore", latest(desk, ACCOUNTS))
    assert desk.read(ACCOUNTS) == accounts
    desk.write(ACCOUNTS, f"{accounts}3 | 1989-08-01 | payment | Ann | 4.00\n")
    refused(desk, "restore", latest(desk, ACCOUNTS))


def test_a_sent_log_is_given_back_but_never_taken_back(desk):
    log, line = "private/sent/zed-1.txt", "1989-07-01T12:00:00 sent    one@example.org |\n"
    desk.write(log, line)
    assert "sent" in refused(desk, "restore", latest(desk))
    (desk.root / log).unlink()
    losing = latest(desk)
    desk.write(log, line.replace("one", "two"))
    desk.run("restore", losing)
    assert desk.read(log) == line + line.replace("one", "two")


def test_the_making_of_the_desk_is_not_taken_back(desk, tmp_path):
    desk.run("init", tmp_path / "new")
    assert "desk.yaml" in refused(TestDesk(tmp_path / "new"), "restore", 1)


def test_no_password_is_kept(desk):
    desk.write("private/smtp.yaml", "host: localhost\npassword: swordfish\n")
    desk.write("private/host.yaml", "to: ftps://me:swordfish@example.org\n")
    desk.write("post.yaml", "password: swordfish\n")
    desk.run("history")
    with Workspace.find(desk.root).editing("Mended", may_add_errors=True) as edit:
        edit.write("private/smtp.yaml", b"host: localhost\n")
        edit.write("post.yaml", b"form: flat\n")
    with closing(sqlite3.connect(desk.root / LOG_FILE)) as store:
        rows = store.execute("SELECT data FROM files UNION SELECT replaced FROM steps")
        kept = b"".join(zlib.decompress(data) for (data,) in rows if data)
    assert b"form: flat" in kept
    assert b"swordfish" not in kept


def test_secret_players_are_shown_only_when_asked_for(desk):
    start = "  - starts:\n      - {number: 1989Arb32, players: {Austria: Hidden One}}\n"
    desk.write(FILE, MANIFEST.replace(FIRST, start + FIRST))
    adding = latest(desk)
    desk.edit(FILE, "is dear", "is cheap")
    assert "is cheap" in desk.run("history", "--show", latest(desk)).stdout
    desk.run("discard", "zed", 1)
    for change in (adding, latest(desk)):
        assert "Hidden" not in desk.run("history", "--show", change).stdout
        assert "Hidden One" in desk.run("history", "--show", change, "--private").stdout


def test_a_summary_does_not_name_a_secret_player(desk):
    start = "  - starts:\n      - {number: 1989Arb32, players: {Austria: Hidden One}}\n"
    desk.write(FILE, MANIFEST + start + start.replace("Arb32", "Brd10").replace("Hidden", "Known"))
    desk.run("people", "Known One", "Hidden One", "--different")
    desk.write("registry/people.yaml", "")  # Whoever is listed there is known from elsewhere.
    listing = desk.run("history").stdout
    assert "Settle Known One and" in listing and "Hidden" not in listing


def test_a_restore_that_would_break_another_file_is_refused(desk):
    desk.write("registry/variants.yaml", desk.read("registry/variants.yaml") + "zz01: {name: Z}\n")
    adding = latest(desk)
    desk.issue(2, {"finishes": [finish("1989Azz01")]}, "- starts:\n    - variant: Z")
    refused(desk, "restore", adding)


@pytest.mark.parametrize("damage", ["deleted", "overwritten", "cut", "in the way"])
def test_a_damaged_history_blocks_nothing(desk, damage):
    path = desk.root / LOG_FILE
    if damage in ("deleted", "in the way"):
        shutil.rmtree(path.parent)
    else:
        path.write_bytes(b"junk" * 999 if damage == "overwritten" else path.read_bytes()[:5000])
    if damage == "in the way":
        path.parent.write_text("")
    desk.run("discard", "zed", 1, status=1 if damage == "in the way" else 0)
    desk.run("new", "zed", 2)
    desk.run("check")
    if damage != "in the way":
        desk.run("restore", latest(desk, FILE))
    assert desk.read(FILE) == MANIFEST


def test_the_oldest_changes_give_way_and_the_rest_are_whole(desk, monkeypatch):
    monkeypatch.setattr("zinepress.desk.change_log.MOST_BYTES", 8000)
    chance, file, texts = random.Random(1), "issues/zed/notes.md", [b""]
    for _ in range(40):
        cut = sorted(chance.randint(0, len(texts[-1])) for _ in range(2))
        texts.append(texts[-1][: cut[0]] + chance.randbytes(90) + texts[-1][cut[1] :])
        with Workspace.find(desk.root).editing("Saved", may_add_errors=True) as edit:
            edit.write(file, texts[-1])
    kept = desk.json("history")["changes"]
    assert 10 < len(kept) < 30
    monkeypatch.undo()
    for change, text in zip(kept, texts[-2::-1], strict=False):
        desk.run("restore", change["id"])
        assert (desk.root / file).read_bytes() == text


def test_an_outside_edit_is_noticed_after_a_command_was_killed_while_tidying_up(desk):
    desk.write(f"{JOURNAL}/0.old", MANIFEST)
    desk.edit(FILE, SECOND, "")
    desk.run("restore", latest(desk, FILE))
    assert desk.read(FILE) == MANIFEST


def test_taking_back_a_rename_spares_another_issue_that_has_since_taken_the_name(desk):
    desk.run("rename", "zed/1", "2")
    first = latest(desk)
    desk.run("rename", "zed/2", "3")
    desk.issue(2, {"text": "Another issue."}, date="July 1989")
    before = desk.snapshot("issues")
    assert "zed/3" in desk.run("restore", first, status=1).output
    assert desk.snapshot("issues") == before


def test_a_rename_is_taken_back_once_though_its_zine_has_been_renamed_since(desk):
    desk.run("rename", "zed/1", "2")
    first = latest(desk)
    desk.run("rename", "zed", "zee")
    desk.run("restore", first)
    assert desk.read("issues/zee/1.yaml") == MANIFEST
    desk.issue(2, {"text": "Another issue."}, zine="zee", date="September 1989")
    before = desk.snapshot("issues")
    assert "nothing of that change left" in desk.run("restore", first).output
    assert desk.snapshot("issues") == before


def test_an_old_release_or_reopening_is_answered_by_how_the_issue_stands_now(desk):
    changes = []
    for step in ("release", "reopen", "release"):
        desk.run(step, "zed", 1)
        changes.append(latest(desk))
    for change in changes:
        assert "zinepress reopen zed 1" in desk.run("restore", change, status=1).output
