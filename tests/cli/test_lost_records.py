"""Records that are damaged are not believed, and what was lost can be had back."""

import shutil
import zipfile

import pytest

from tests.desks import REPOSITORY, TestDesk, commands_in
from tests.office.post.postroom import issue_of, set_terms, subscribe

ACCOUNTS, EDITION = "private/accounts.txt", "issues/zed/1.edition.json"
HELD = {"Ann": "27.00", "Bob": "20.00"}


@pytest.fixture
def desk(desk):
    set_terms(desk, "{price: 1.00}")
    subscribe(desk, "Ann,Box 10001,8.00", "Bob,Box 10002", heads="name,address,balance")
    issue_of(desk, 1)
    desk.run("release", "zed", 1)
    desk.run("pay", "Ann", 20)
    desk.run("charge", "zed", 1)
    desk.run("pay", "Bob", 21, "--note", "cheque 112")
    return desk


@pytest.fixture
def old(tmp_path, shop):
    return TestDesk(shutil.copytree(REPOSITORY / "tests/promises/format-1", tmp_path / "old"), shop)


def balances(desk):
    return {row["reader"]: row["balance"] for row in desk.json("balances")["readers"]}


def without(text, number):
    return "".join(line for line in text.splitlines(True) if not line.startswith(f"{number:>5} |"))


DAMAGE = {
    "deleted": lambda text: None,
    "emptied": lambda text: "",
    "zeroed": lambda text: "\0" * len(text),
    "cut in the amount": lambda text: text[: text.index("+21") + 2],
    "cut in the date": lambda text: text[: text.index("    5 |") + 12],
    "cut in the note": lambda text: text[:-3],
    "cut before the issue": lambda text: text[: text.rindex("zed/1")],
    "last entry lost": lambda text: without(text, 5),
    "middle entry lost": lambda text: without(text, 2),
    "digit lost": lambda text: text.replace("+20.00", "+2.00"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_stops_work_until_the_entries_are_put_back(desk, damage):
    whole = desk.read(ACCOUNTS)
    left = DAMAGE[damage](whole)
    (desk.root / ACCOUNTS).unlink()
    if left is not None:
        desk.write(ACCOUNTS, left.encode())
    for command in ("check", "balances", "charge zed 1", "pay Bob 1", "mail zed 1"):
        (problem,) = desk.json(*command.split(), status=1)["problems"]
        assert problem["file"] == ACCOUNTS
    desk.run(*commands_in(problem["message"])[0])
    assert desk.read(ACCOUNTS) == whole
    assert balances(desk) == HELD
    assert desk.json("charge", "zed", 1)["entries"] == []
    assert "Nothing has been lost" in desk.run("recover").stdout


def test_putting_back_keeps_what_was_typed_by_hand(desk):
    typed = without(desk.read(ACCOUNTS), 2).replace("cheque 112", "money order")
    typed += "# Café\n6|1989-08-01|payment|Bob|3\n2|1989-08-01|payment|Bob|4\n"
    desk.write(ACCOUNTS, typed.replace("\n", "\r\n").encode("utf-16"))
    assert "2|1989-08-01|payment|Bob|4" in desk.run("recover").stdout
    assert balances(desk) == {"Ann": "27.00", "Bob": "23.00"}
    now = (desk.root / ACCOUNTS).read_text("utf-16")
    assert ("# Café" in now, "money order" in now) == (True, True)
    assert (desk.root / "private/set-aside/accounts-1.txt").read_text("utf-16") == typed


def test_an_edit_that_was_meant_stands_and_is_guarded_in_its_turn(desk):
    whole = desk.read(ACCOUNTS)
    desk.write(ACCOUNTS, without(whole, 2).replace("+21.00", "twelve"))
    desk.run("recover", "--accept", ACCOUNTS, status=1)
    desk.edit(ACCOUNTS, "twelve", "+12.00")
    desk.run("recover", "--accept", ACCOUNTS)
    assert desk.read("private/set-aside/accounts-1.txt") == whole
    desk.run("recover", "--accept", ACCOUNTS, status=2)
    (desk.root / ACCOUNTS).unlink()
    desk.run("recover")
    assert balances(desk) == {"Ann": "7.00", "Bob": "11.00"}


def test_the_accounts_may_be_begun_afresh(desk):
    (desk.root / ACCOUNTS).unlink()
    desk.run("recover", "--accept", ACCOUNTS)
    assert balances(desk) == {"Ann": "8.00", "Bob": "0.00"}


def test_an_older_desk_is_guarded_from_its_first_check(old):
    whole = old.read(ACCOUNTS)
    for left in (without(whole, 1), without(whole, 2), whole[: whole.rindex("-0.50") + 2]):
        old.write(ACCOUNTS, left.encode())
        assert [p["code"] for p in old.json("balances", status=1)["problems"]] == ["missing-entry"]
    old.write(ACCOUNTS, whole.encode())
    old.run("check")
    (old.root / ACCOUNTS).unlink()
    (old.root / "issues/old/2.edition.json").unlink()
    old.run("balances", status=1)
    old.run("recover")
    assert old.codes() == []
    assert old.read(ACCOUNTS) == whole


@pytest.mark.parametrize("lines_left", [0, 4])
def test_an_older_desks_lost_charges_are_known_by_its_sent_log(old, lines_left):
    left = "".join(old.read(ACCOUNTS).splitlines(True)[:lines_left])
    (old.root / ACCOUNTS).unlink()
    if left:
        old.write(ACCOUNTS, left.encode())
    for command in ("check", "balances"):
        assert "missing-entry" in [problem["code"] for problem in old.json(command)["problems"]]
    (problem,) = old.json("charge", "old", 2, status=1)["problems"]
    old.run(*commands_in(problem["message"])[0])
    assert len(old.json("charge", "old", 2)["entries"]) == 2


def test_a_lost_edition_leaves_the_site_as_it_was_until_it_is_put_back(desk):
    build = ("build", "--released", "--only", "html")
    desk.run(*build)
    site, edition = desk.snapshot("out/site"), desk.read(EDITION)
    (desk.root / EDITION).unlink()
    (problem,) = desk.json("check", status=1)["problems"]
    assert (problem["code"], problem["file"]) == ("lost-edition", EDITION)
    desk.run(*build, status=1)
    desk.run("release", "zed", 1, status=1)
    assert desk.snapshot("out/site") == site
    desk.run(*commands_in(problem["message"])[0])
    assert desk.read(EDITION) == edition


def test_a_reopened_issue_is_no_loss_but_its_next_edition_would_be(desk):
    desk.run("reopen", "zed", 1)
    assert desk.codes() == []
    desk.run("release", "zed", 1)
    (desk.root / EDITION).unlink()
    assert desk.codes() == ["lost-edition"]
    desk.run("recover", "--accept", EDITION)
    assert desk.codes() == []


def test_an_edition_copied_by_mistake_may_be_taken_out_again(desk):
    issue_of(desk, 1, 2)
    copy = desk.write("issues/zed/2.edition.json", (desk.root / EDITION).read_bytes())
    desk.run("check", status=1)
    copy.unlink()
    assert desk.codes() == []


def test_an_older_desks_lost_edition_is_known_by_its_charges(old):
    (old.root / "issues/old/2.edition.json").unlink()
    (problem,) = old.problems()
    old.run("recover", status=1)
    old.run(*commands_in(problem.message)[0])
    old.run("release", "old", 2)


def test_a_backup_has_what_a_private_link_leads_to(desk, tmp_path_factory):
    away, listed = tmp_path_factory.mktemp("away"), desk.root / "private/subscribers.csv"
    readers = listed.read_bytes()
    listed.symlink_to(listed.rename(away / "readers.csv"))
    (desk.root / "private/round").symlink_to(desk.root / "private")
    (desk.root / "pictures").symlink_to(away)
    assert "pictures" in desk.run("backup", away / "desk.zip").stderr
    with zipfile.ZipFile(away / "desk.zip") as pack:
        assert pack.read("private/subscribers.csv") == readers
        assert not [name for name in pack.namelist() if name.startswith("pictures")]
    (away / "readers.csv").unlink()
    assert "private/subscribers.csv" in desk.run("backup", status=1).stderr
