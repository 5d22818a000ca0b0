"""Each command that writes is killed once, and denied room. `desk/test_journal.py` is thorough."""

import os
import shutil
import sys

import pytest

from tests.desks import TestDesk, finish
from zinepress.cli.main import program

if sys.platform != "linux":
    pytest.skip("forks, and drops capabilities", allow_module_level=True)

from tests.faults import KILLED, full_disk, in_child, stopped_at, without_privilege

REPORT = """\
1988Crd10
                  01 02
Austria Player 1   9 18 wins
England Player 2   5  4
"""
HISTORY = """\
Number,Issue,Date,Power,Player,Final,Result
1985Auu01,old/1,May 1986,North,Player 1,18,win
,,,South,Player 2,9,survived
1985Buu01,old/2,June 1986,East,Player 3,20,win
,,,West,Player 4,7,survived
"""
COMMANDS = {
    "init": ["init", "ROOT/new"],
    "new": ["new", "zed", "3", "--date", "May 1990"],
    "assign": ["assign"],
    "start": ["start", "Stab", "--year", "1989"],
    "void": ["void", "1985Z"],
    "import": ["import", "ROOT/report.txt", "--into", "zed", "2"],
    "release": ["release", "zed", "0"],
    "reopen": ["reopen", "zed", "1"],
    "export": ["export", "--full"],
    "backup": ["backup", "ROOT/private/desk.zip"],
    "pay": ["pay", "Reader One", "5", "--on", "1 May 1990"],
    "charge": ["charge", "zed", "1", "--on", "1 May 1990"],
    "sell": ["sell", "zed", "1", "Reader One", "--on", "1 May 1990"],
    "reverse": ["reverse", "1", "--on", "1 May 1990"],
    "build": ["build", "--only", "html,text"],
    "mail": ["mail", "zed", "1"],
    "calibrate": ["calibrate"],
    "release-earlier": ["release", "zed", "0.5", "--with-earlier"],
    "history": ["import", "ROOT/history.csv", "--back-issues"],
    "history-again": ["import", "ROOT/history.csv", "--back-issues"],
    "import-reprint": ["import-reprint", "ROOT/list.txt", "top", "--source=Old", "--continue=vprs"],
    "people": ["people", "Player Austria", "Player England", "--different"],
    "add-recat": ["add-recat"],
    "receive": ["receive", "hn", "Waterloo", "--rules", "ROOT/report.txt"],
    "import-catalogue": ["import-catalogue", "ROOT/variants.csv"],
    "order": ["order", "Reader One", "hn01", "--cash", "--on", "1 May 1990"],
    "rename-zine": ["rename", "zed", "zee"],
    "rename-issue": ["rename", "zed/1", "1a"],
}


@pytest.fixture
def desk(desk, monkeypatch):
    # Runs of init are compared, so each must give its new desk the same id.
    monkeypatch.setattr("zinepress.actions.desk.setting_up.uuid4", lambda: "an-id")
    desk.write("issues/zed/zine.yaml", "title: Zed\nterms: {price: 0.50, back_issue: 1}")
    desk.write("private/subscribers.csv", "name,address\nReader One,1 Example Street\n")
    desk.write("report.txt", REPORT)
    desk.write("history.csv", HISTORY)
    desk.write("list.txt", "11.20  Veteran One (2W)  2  1988")
    desk.write("variants.csv", "number,name\nts01,Example Realm")
    desk.issue(0, date="May 1989")
    desk.issue(1, {"finishes": [finish()]}, date="June 1989")
    desk.issue(2, "- starts:\n    - variant: Stab\n    - variant: Gunboat")
    desk.run("release", "zed", 1)
    desk.run("pay", "Reader One", 1, "--on", "1 May 1989")
    return desk


def prepare(desk, name):
    """Adds to the desk what only this command needs."""
    match name:
        case "void":
            desk.write("registry/given.yaml", "- {number: 1985Zrd10, issue: zed/2}\n")
        case "release-earlier":
            desk.issue("0.5", date="May 1989")
        case "history-again":
            desk.run("import", desk.root / "history.csv", "--back-issues")
            # One game moves to the other's issue, which leaves its own empty, and one is mended.
            desk.edit("history.csv", "old/2,June", "old/1,May")
            desk.edit("history.csv", "Player 2,9", "Player 2,8")
        case "order":
            desk.write("registry/bank.yaml", "per_sheet: 0.10")
            desk.run("receive", "hn", "Waterloo", "--rules", desk.root / "report.txt")
        case "rename-zine" | "rename-issue":
            desk.run("charge", "zed", 1, "--on", "1 May 1989")
            desk.write("private/sent/zed-1.txt", "1989-07-01T12:00:00 sent    one@example.org |\n")
            desk.edit("issues/zed/2.yaml", "sections:", "enclose: [zed/1]\nsections:")


def copied(desk, name, root):
    shutil.copytree(desk.root, root)
    return TestDesk(root, desk.shop), [word.replace("ROOT", str(root)) for word in COMMANDS[name]]


def run_in_child(desk, arguments, fault):
    return in_child(lambda: program(["-C", str(desk.root), *arguments]), fault)


def own_files(desk):
    """The editor's files, less the bytes of a zip, which holds times."""
    files = desk.snapshot()
    own = (name for name in files if not name.startswith("out/"))
    return {name: b"" if name.endswith(".zip") else files[name] for name in own}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk_and_then_a_kill_change_nothing(desk, tmp_path, name):
    prepare(desk, name)
    clean, arguments = copied(desk, name, tmp_path / "clean")
    before = own_files(clean)
    clean.run(*arguments)
    victim, arguments = copied(desk, name, tmp_path / "victim")
    status, said = run_in_child(victim, arguments, full_disk)
    assert (status, "try again" in said, own_files(victim)) == (1, True, before), said

    # An edit's first renaming opens its journal, and its second has changed a file.
    is_edit = name not in ("export", "backup", "build", "mail", "calibrate")
    changed = [file for file, _ in own_files(clean).items() - before.items()]
    step = min(2, len(changed)) if is_edit else 0
    status, said = run_in_child(victim, arguments, stopped_at(step, victim.root, only="os.rename"))
    assert status == KILLED, said
    victim.run(*arguments)
    assert own_files(victim) == own_files(clean)
    assert victim.snapshot("out") == clean.snapshot("out")


@pytest.mark.parametrize("name", ["build", "mail"])
def test_read_only_output(desk, name):
    desk.run(*COMMANDS[name])
    before = desk.snapshot()
    folders = [path for path in [desk.root / "out", *desk.root.glob("out/**/*")] if path.is_dir()]
    desk.edit("issues/zed/2.yaml", "August", "October")
    desk.edit("private/subscribers.csv", "1 Example", "2 Example")
    for folder in folders:
        folder.chmod(0o555)
    status, said = run_in_child(desk, COMMANDS[name], without_privilege)
    for folder in folders:
        folder.chmod(0o755)
    assert (status, "permissions" in said) == (1, True), said
    assert desk.snapshot("out").items() <= before.items()
    desk.run(*COMMANDS[name])
    assert not desk.snapshot("out").items() <= before.items()


def test_every_command_at_once(desk):
    names = ["assign", "import", "release", "pay", "charge", "sell", "build", "charge", "build"]
    children = []
    for name in names:
        if (child := os.fork()) == 0:
            arguments = [word.replace("ROOT", str(desk.root)) for word in COMMANDS[name]]
            os._exit(run_in_child(desk, arguments, lambda: None)[0])
        children.append(child)
    assert [os.waitpid(child, 0)[1] for child in children] == [0] * len(names)
    assert len(desk.json("games")["games"]) == 4
    assert "4.50" in desk.run("balances").stdout
    desk.run("build", "--only", "html,text")
    built = desk.snapshot("out")
    shutil.rmtree(desk.root / "out")
    desk.run("build", "--only", "html,text")
    assert desk.snapshot("out") == built
