"""What was released keeps working. The frozen desk never changes, and the pins only grow."""

import json
import shutil
from pathlib import Path

import pytest

import zinepress
from tests.desks import TestDesk
from tests.pdfs import pdf_text
from zinepress.cli.main import program

HERE = Path(__file__).parent


@pytest.fixture
def frozen(tmp_path, shop):
    return TestDesk(shutil.copytree(HERE / "format-1", tmp_path / "desk"), shop)


def test_the_register_of_a_format_1_desk(frozen):
    assert frozen.problems() == []
    assert [
        (g["number"], g["variant"], g["gm"], g["status"]) for g in frozen.json("games")["games"]
    ] == [
        ("1980Aje", "Dual Space", None, "finished"),
        ("1985Auu01", "Pairs", None, "finished"),
        ("1989Brb32", "Gunboat", "Host One", "finished"),
        ("1989Crb32", "Gunboat", "Host Two", "running"),
        ("1989Duu01", "Pairs", None, "running"),
        ("1989Erb32", "Gunboat", None, "void"),
    ]
    assert frozen.json("start", "Pairs", "--year", 1989)["number"] == "1989Fuu01"


def test_its_ratings(frozen):
    def rated(name):
        return [(p["name"], p["rating"]) for p in frozen.json("ratings", name)["players"]]

    # A has 6 and 3, C has 3 and 1, D has 4 as a standby, and B has 0 twice.
    assert rated("vprs") == [
        ("Player A", "1.80"),
        ("The Sultan", "0.80"),
        ("Player D", "0.40"),
        ("Player B", "0.00"),
    ]
    assert rated("calhamer") == [
        ("Player A", "1.500"),
        ("The Sultan", "0.500"),
        ("Player B", "0.000"),
    ]


def test_its_issues_and_its_post_room(frozen):
    before = frozen.snapshot()
    frozen.run("build")
    released = pdf_text(frozen.root / "out/print/old-2.pdf")
    for words in (
        "II. Another",
        "North Player A 5 18 WINS",
        "0.60 The Sultan",
        "Nor North",
        "COSTS $0.50",
        "Own theme of Old Zine #2.",
    ):
        assert words in released
    assert "is that of 1985Auu01" in frozen.read("out/text/old-3.txt")
    frozen.run("mail", "old", 3)
    frozen.run("charge", "old", 2)
    assert "two@example.org" not in frozen.run("send", "old", 2, "--dry-run").stdout
    assert all(f in frozen.run("balances").stdout for f in ("$1.50", "$4.50"))
    assert {file: frozen.snapshot()[file] for file in before} == before


def key_paths(value, path=""):
    if isinstance(value, list):
        yield from (found for item in value for found in key_paths(item, f"{path}[]"))
    elif isinstance(value, dict):
        for key, item in value.items():
            # A finish's positions go by the names of its powers.
            inner = f"{path}.{key if key[0].islower() else '*'}"
            yield inner
            yield from key_paths(item, inner)


REPORT = "1988Crb32\n\n  01 02\nAustria Player A 9 18 wins\nEngland Player B 5 4\n\nBye"
HISTORY = """
    Number,Issue,Date,Power,Player,Final,Result
    1986Auu01,4,May 1990,East,Player A,5,win
    ,,,West,Player B,4,survived
"""
ASKED = """
    games | overdue 0 | ratings vprs | ratings calhamer | explain Player_A | explain 89B
    | lookup 89B
    | lookup 89C --private | lookup je | lookup Player_A | start Pairs | import ROOT/report.txt
    | mail old 2 | pay Reader_One 1 | sell old 2 Reader_One | reverse 1 | charge old 2 | balances
    | balances Reader_One | expiring old | send old 2 --dry-run
    | receive hn Waterloo --rules ROOT/report.txt | order Reader_One hn01
    | import-catalogue ROOT/variants.csv | import-reprint ROOT/list.txt top --source Old_1
    | import ROOT/history.csv --back-issues --zine old
    | import ROOT/mended.csv --back-issues --zine old
    | check | history
"""


def interface(desk):
    commands = {name: program.get_command(None, name) for name in program.list_commands(None)}
    pins = {f"zinepress.{name}" for name in zinepress.__all__}
    for name, command in {"zinepress": program, **commands}.items():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        pins |= {
            name,
            *(f"{name} {flag}" for p in command.params if p not in arguments for flag in p.opts),
        }
        pins |= {f"{name} argument {n}: {p.name}" for n, p in enumerate(arguments, 1)}
    desk.write(
        "report.txt",
        REPORT,
    )
    desk.write("variants.csv", "number,name\nts01,Example Realm")
    desk.write("list.txt", "A title\n11.20  Veteran One (2W)  2  1988")
    desk.write("history.csv", HISTORY)
    desk.write("mended.csv", HISTORY.replace("B,4,", "B,3,"))
    desk.write("registry/bank.yaml", "per_sheet: 0.10")
    for line in ASKED.split("|"):
        words = [word.replace("_", " ").replace("ROOT", str(desk.root)) for word in line.split()]
        if words[0] == "check":
            desk.write("ratings/colonia.yaml", "system: colonia")
        pins |= {f"{words[0]} JSON {path}" for path in key_paths(desk.json(*words))}
    return pins


def test_the_interface_is_pinned(frozen):
    pinned = set(json.loads((HERE / "interface.json").read_text("utf-8")))
    offered = interface(frozen)
    assert sorted(pinned - offered) == [], "these were released, and must keep working"
    assert sorted(offered - pinned) == [], "add these to interface.json"


def test_main_runs_a_command(frozen, capsys):
    with pytest.raises(SystemExit) as stopped:
        zinepress.main(["-C", str(frozen.root), "check", "--json"])
    assert (stopped.value.code, json.loads(capsys.readouterr().out)) == (0, {"problems": []})
