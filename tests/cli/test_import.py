import json
import shutil

import pytest
import yaml
from click.testing import CliRunner

from tests.desks import POWERS, TestDesk, finish
from tests.importers.games import ROWS, joined, table
from tests.importers.test_history import BY_POSITION
from zinepress.actions.imports import importing
from zinepress.cli.main import program
from zinepress.importers import formats

REPORT = f"1990Ard10 Heron\nGM: Al One\n\n{joined(table())}\nSee you soon.\n"
UNNUMBERED = REPORT.replace("1990Ard10 Heron", "Game: Heron")
DRAFT = """\
# My own comment.
date: May 1991  # late again
sections:
  - finishes:
  # The letters come last.
  - text: Letters.
"""
START = """
    - starts:
        - {number: 1990Ard10, nickname: "ZZ #4 Heron", gm: Al One, players: {Aus: Player A}}
"""


def imported(desk, text, *flags, status=0):
    return desk.run("import", "-", *flags, stdin=text, status=status)


def test_it_prints_a_manifest_and_the_lines_that_it_did_not_use(desk):
    before = desk.snapshot()
    result = imported(desk, REPORT)
    assert "13  See you soon." in result.stderr
    assert desk.snapshot() == before
    desk.write("issues/zed/1.yaml", f"date: May 1991\n{result.stdout}")
    assert desk.problems() == []


def test_json(desk):
    answer = desk.json("import", desk.write("report.txt", REPORT))
    assert answer["starts"] == []
    assert answer["finishes"][0]["positions"]["England"]["centres"] == ROWS["England"]
    assert answer["unused"] == [{"line": 13, "text": "See you soon."}]


def test_it_needs_no_desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(program, ["import", "-"], input=REPORT)
    assert yaml.safe_load(result.stdout)["sections"][0]["finishes"][0]["gm"] == "Al One"


@pytest.mark.parametrize("report", [REPORT, UNNUMBERED, joined(table()).replace("\t8\t", "\t?\t")])
def test_into_keeps_every_line_and_a_second_time_adds_nothing(desk, report):
    desk.write("issues/zed/2.yaml", DRAFT)
    assert "Added 1 finish" in imported(desk, report, "--into", "zed", "2").stdout
    once = desk.read("issues/zed/2.yaml")
    kept = [line for line in once.splitlines() if line in DRAFT.splitlines()]
    assert kept == DRAFT.splitlines()
    assert "Nothing was added" in imported(desk, report, "--into", "zed", "2").stdout
    assert desk.read("issues/zed/2.yaml") == once


def test_check_refuses_each_gap_until_it_is_filled(desk):
    desk.write("issues/zed/2.yaml", DRAFT)
    report = REPORT.replace("draw", "").replace("Player I", "Player I SB Player Z F03")
    imported(desk, report, "--into", "zed", "2")
    assert [p.code for p in desk.problems() if p.is_error] == ["gap", "gap"]
    desk.edit("issues/zed/2.yaml", '"???"', "{draw: [England, France]}")
    desk.edit("issues/zed/2.yaml", "???", "dropped")
    desk.run("check")
    assert "Nothing was added" in imported(desk, report, "--into", "zed", "2").stdout


def test_a_report_of_other_players_is_not_taken_for_the_finish_in_print(desk):
    desk.issue(1, {"finishes": [finish("1990Ard10")]})
    assert 'number: "??? 1990Ard10"' in imported(desk, REPORT).stdout


def test_a_finish_finds_its_start(desk):
    desk.issue(1, START)

    def read(report):
        return json.loads(imported(desk, report, "--json").stdout)["finishes"][0]

    by_number = read(REPORT.replace("1990Ard10", "1990A").replace("Player A", ""))
    assert by_number["number"] == "1990Ard10"
    assert by_number["positions"]["Austria"]["players"] == "??? Player A"
    assert read(UNNUMBERED)["number"] == "??? 1990Ard10"
    assert "number" not in read(UNNUMBERED.replace("Al One", "Bo Two"))


def test_names_are_spelled_as_the_register_does_and_never_merged_unasked(desk):
    desk.write("registry/people.yaml", "Albert One: {aliases: [Al One]}\nRobin Placeholder:\n")
    result = imported(
        desk, REPORT.replace("Al One", "AL  ONE").replace("Player T", "Robin Placeholdr")
    )
    assert "Robin Placeholdr\n" in result.stdout
    assert "Is it Robin Placeholder?" in result.stderr
    assert "gm: Albert One" in imported(desk, REPORT.replace("Al One", "AL ONE")).stdout


def test_what_cannot_be_imported_leaves_the_desk_untouched(desk, monkeypatch):
    desk.write("issues/zed/2.yaml", DRAFT)
    before = desk.snapshot()
    assert "Looked for" in imported(desk, "Hello.", "--into", "zed", "2", status=1).stderr
    assert "no issue 3" in imported(desk, REPORT, "--into", "zed", "3", status=1).stderr
    assert "not a history" in imported(desk, REPORT, "--back-issues", status=1).stderr
    bad_issue = BY_POSITION.replace(",8,", ",../8,")
    assert "name an issue" in imported(desk, bad_issue, "--back-issues", status=1).stderr
    assert "missing.txt" in desk.run("import", "missing.txt", status=1).stderr
    for module in (formats, importing):
        monkeypatch.setattr(module, "LARGEST_IMPORT", 100)
    assert "Split it" in imported(desk, REPORT, "--into", "zed", "2", status=1).stderr
    assert desk.snapshot() == before


def test_a_released_issue_is_not_added_to(desk):
    desk.issue(1, START)
    desk.run("release", "zed", "1")
    assert "released" in imported(desk, REPORT, "--into", "zed", "1", status=1).stderr


def test_a_history_becomes_back_issues_once(desk):
    history = BY_POSITION.replace("Fra,,", "Fra,Player F,") + "1984Czz01,Moon,Cy,,,Ash,Di,9,win\n"
    imported(desk, history, "--back-issues")
    issues = {str(issue.ref): str(issue.date) for issue in desk.read_project().desk.issues}
    assert issues == {
        "back-history/1984": "December 1984",
        "zed/7": "May 1986",
        "zed/8": "1 July 1986",
    }
    assert [game["variant"] for game in desk.json("games")["games"]] == ["Moon", "Stab", "Stab"]
    before = desk.snapshot()
    assert "Nothing was added" in imported(desk, history, "--back-issues").stdout
    assert desk.snapshot() == before


LATER = """
    date: May 1990
    sections:
      - starts: [{number: 1989AZrd10, note: "=a formula, of sorts", players: [Player A, Player B]}]
      - changes:
          - {number: 1989F, standbys: {Aus: Player X}, season: F03, gm: Al One, note: A new GM.}
      - finishes:
          - number: 1989H
            result: abandoned
            unrated: nobody knows
            positions:
              Aus: {players: unknown, final: survived}
              Eng: {players: Player E, final: 0}
      - corrections:
          - {number: 1989R, void: true, note: Never began.}
          - {game: alpha-omega/19/3, gm: Bo Two}
"""


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_the_full_export_reads_back_to_the_same_register(sample, tmp_path, suffix):
    sample.write("issues/alpha-omega/20.yaml", LATER)
    heir = handed_over(sample, tmp_path, suffix)
    heir.run("import", sample.root / f"private/export/register.{suffix}", "--back-issues")
    heir.run("export", "--full")
    for file in ("private/export/register.csv", "private/export/register.json"):
        assert heir.read(file) == sample.read(file)


def handed_over(desk, tmp_path, suffix):
    desk.run("export", "--full")
    heir = TestDesk(tmp_path / "heir")
    shutil.copytree(desk.root / "registry", heir.root / "registry")
    heir.write("desk.yaml", "format: 1\n")
    heir.run("import", desk.root / f"private/export/register.{suffix}", "--back-issues")
    return heir


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_the_export_keeps_the_editors_word_on_which_game_it_is(desk, tmp_path, suffix):
    readers = {power: f"Reader {n}" for n, power in enumerate(POWERS)}
    twin = {"nickname": "Heron", "gm": "Host One", "players": {"Austria": "Al One"}}
    starts = [
        {"number": "1989Ard10", "players": readers},
        twin | {"number": "1989Brd10"},
        twin | {"number": "1989Crd10", "same_game": False},
    ]
    finishes = [finish(same_game=True), finish(None, variant="Stab", same_game=False)]
    desk.issue(1, {"starts": starts}, {"finishes": finishes})
    heir = handed_over(desk, tmp_path, suffix)
    assert heir.read_project().errors == []
    statuses = [game["status"] for game in heir.json("games")["games"]]
    assert statuses == ["finished", "running", "running", "finished"]
    assert heir.read("issues/zed/1.yaml").count("same_game: false") == 2


def test_a_game_that_only_its_heading_made_secret_stays_so_for_the_heir(desk, tmp_path):
    start = {"number": "1989Ard10", "players": {"Austria": "Hidden One"}}
    desk.issue(1, {"title": "Gunboat starts", "starts": [start]})
    heir = handed_over(desk, tmp_path, "csv")
    heir.run("export")
    assert "Hidden" not in heir.read("out/export/register.csv")


def test_an_export_with_no_same_game_column_is_still_read(desk):
    desk.issue(1, {"finishes": [finish()]})
    desk.run("export", "--full")
    rows = (row.rpartition(",")[0] for row in desk.read("private/export/register.csv").splitlines())
    (desk.root / "issues/zed/1.yaml").unlink()
    desk.run("import", desk.write("old.csv", "\n".join(rows)), "--back-issues")
    assert [game["status"] for game in desk.json("games")["games"]] == ["finished"]
