"""What the manual has shown keeps working. Something new needs no change here."""

import json
import shutil
from importlib import import_module
from pathlib import Path

import click
import pytest

import zinepress
from tests.desks import TestDesk
from zinepress.cli.main import program

HERE = Path(__file__).parent
USAGES = (HERE / "commands.txt").read_text("utf-8").splitlines()[1:]
IMPORTS = {
    "zinepress.model.entries": "Result",
    "zinepress.rating.system": "PointsSystem System Unrated final_centres",
    "zinepress.rating.systems": "SYSTEMS",
    "zinepress.register.games": "Ending Seat",
}
HISTORY = """
    Number,Issue,Date,Power,Player,Final,Result
    1986Auu01,4,May 1990,East,Player A,5,win
    ,,,West,Player B,4,survived
"""
FILES = {
    "report.txt": "1988Crb32\n\n  01 02\nAustria Player A 9 18 wins\nEngland Player B 5 4\n\nBye",
    "variants.csv": "number,name\nts01,Example Realm",
    "list.txt": "A title\n11.20  Veteran One (2W)  2  1988",
    "history.csv": HISTORY,
    "mended.csv": HISTORY.replace("B,4,", "B,3,"),
    "registry/bank.yaml": "per_sheet: 0.10",
}
GAMES = {"games": "number game designator variant gunboat nickname gm zine status"}
VARIANTS = {"variants": "designator name is_new keys"}
# Each command in its turn, with the keys of its answer ("") and of the items of its lists.
ANSWERS = {
    "games": GAMES,
    "overdue 0": GAMES,
    "ratings vprs": {
        "": "positions census coverage",
        "players": "rank tied name rating estimated points wins games standbys last_year active"
        " board",
    },
    "explain Player_A": {"": "subject", "lists": "rating estimated carried sums"},
    "explain 89B": {"": "subject", "lists": "results"},
    "lookup 89B": {"": "games variants old_designators people"},
    "start Pairs": {"": "number issue reply"},
    "import report.txt": {"": "starts finishes problems written offered", "unused": "line text"},
    "send old 2 --dry-run": {"": "outdated"},
    "receive hn Waterloo --rules report.txt": VARIANTS,
    "order Reader_One hn01": {
        "": "buyer items sheets handling total free entry repeat balance file"
    },
    "import-catalogue variants.csv": VARIANTS,
    "import-reprint list.txt top --source Old": {"": "players positions problems unused written"},
    "import history.csv --back-issues --zine old": {"": "differences deleted"},
    "import mended.csv --back-issues --zine old": {
        "differences": "outcome game file line key on_desk in_history"
    },
    "history": {"changes": "id time summary files"},
}


@pytest.fixture
def frozen(tmp_path, shop):
    return TestDesk(shutil.copytree(HERE / "format-1", tmp_path / "desk"), shop)


@pytest.mark.parametrize("usage", USAGES, ids=lambda usage: usage.split()[0])
def test_a_command_keeps_its_arguments_and_flags(usage):
    name, *words = usage.split()
    command = program if name == "zinepress" else program.get_command(None, name)
    flags = [word for word in words if word.startswith("-")]
    assert set(flags) <= {flag for option in command.params for flag in option.opts}
    assert sum(isinstance(p, click.Argument) for p in command.params) >= len(words) - len(flags)


def test_the_json_keeps_its_keys(frozen, monkeypatch):
    monkeypatch.chdir(frozen.root)
    for file, text in FILES.items():
        frozen.write(file, text)
    for typed, shown in ANSWERS.items():
        answer = frozen.json(*(word.replace("_", " ") for word in typed.split()))
        for under, keys in shown.items():
            items = answer[under] if under else [answer]
            assert set(keys.split()) <= {key for item in items for key in item}, typed


@pytest.mark.parametrize("command", ["check", "games"])
def test_a_command_that_fails_answers_as_check_does(frozen, command):
    frozen.write("issues/old/4.yaml", "date: [")
    problem = frozen.json(command, status=1)["problems"][0]
    assert problem.keys() >= {"severity", "code", "file", "line", "message", "text"}


def test_the_imports_keep_their_names():
    for module, names in IMPORTS.items():
        assert set(names.split()) <= set(dir(import_module(module)))


def test_main_runs_a_command(frozen, capsys):
    with pytest.raises(SystemExit) as stopped:
        zinepress.main(["-C", str(frozen.root), "check", "--json"])
    assert (stopped.value.code, json.loads(capsys.readouterr().out)) == (0, {"problems": []})
