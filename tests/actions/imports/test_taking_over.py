"""A predecessor's history, printed list and catalogue, on a desk that is already in use."""

import pytest

from tests.desks import finish
from tests.workbench.visits import Client, opened

HISTORY = """\
Number,Issue,Date,Power,Player,Final,Result
1985Auu01,1,May 1986,North,Veteran One,18,win
,,,South,Veteran Two,9,survived
"""
TABLE = "11.20  Veteran One (2W)  2  1986\n"
CONTINUE = ("import-reprint", "-", "top", "--source", "Old 1", "--continue", "vprs")


@pytest.fixture
def client(desk):
    return Client(opened(desk))


def bring_in(desk, sheet=HISTORY, *options, status=0):
    path = desk.write("history.csv", sheet)
    return desk.json("import", path, "--back-issues", *options, status=status)


def places(answer):
    return [(p["code"], p["file"]) for p in answer["problems"] if p["severity"] == "error"]


def errors(desk):
    return [(problem.code, problem.file) for problem in desk.read_project().errors]


def veterans_games(desk):
    players = desk.json("ratings", "vprs")["players"]
    return next(player["games"] for player in players if player["name"] == "Veteran One")


@pytest.mark.parametrize("date", ["May 1986", "", "03/05/1989", "1989"])
def test_a_historys_issue_is_not_the_draft_that_he_is_writing(desk, date):
    mine = desk.issue(1, "- text: My first words.").read_bytes()
    sheet = HISTORY.replace("May 1986", date)
    assert places(bring_in(desk, sheet, status=1)) == [("other-issue", "issues/zed/1.yaml")]
    bring_in(desk, sheet, "--zine", "old")
    assert desk.snapshot()["issues/zed/1.yaml"] == mine
    assert "1985Auu01" in desk.read("issues/old/1.yaml")


def test_a_mend_does_not_move_a_game_into_his_draft(desk):
    desk.issue(8)
    bring_in(desk)
    moved = HISTORY.replace(",1,May", ",8,May")
    assert places(bring_in(desk, moved, status=1)) == [("other-issue", "issues/zed/8.yaml")]


def test_an_issue_of_the_same_number_and_date_is_the_historys(desk):
    desk.issue(1, "- text: Typed from the scan.", date="3 May 1986")
    bring_in(desk)
    assert "1985Auu01" in desk.read("issues/zed/1.yaml")


def test_the_workbench_adds_the_predecessors_zine(desk, client):
    desk.issue(1)
    page = client.get("/numbers/history").press("Read it", text=HISTORY)
    assert "your own" in page.refusal and "--zine" not in page.refusal
    page.press("Show what these would do", other_zine="Old Ledger").press("Accept")
    assert "1985Auu01" in desk.read("issues/old-ledger/1.yaml")
    assert "Old Ledger" in desk.read("issues/old-ledger/zine.yaml")


@pytest.mark.parametrize("unclear", ["03/05/1986", "03/05/86", "Easter 1986", ""])
@pytest.mark.parametrize("issue", ["1", "2"])
def test_an_unclear_date_is_a_gap_that_a_mended_sheet_fills(desk, unclear, issue):
    bring_in(desk, HISTORY.replace("May 1986", unclear))
    assert errors(desk) == [("gap", "issues/zed/1.yaml")]
    bring_in(desk, HISTORY.replace(",1,May", f",{issue},3 May"))
    assert [(i.ref.number, str(i.date)) for i in desk.read_project().desk.issues] == [
        (issue, "3 May 1986")
    ]
    assert errors(desk) == []


@pytest.mark.parametrize("date", ["Summer 1986", "July/August 1986", "1986"])
def test_a_historys_cover_date_is_kept_as_typed(desk, date):
    bring_in(desk, HISTORY.replace("May 1986", date))
    assert [str(issue.date) for issue in desk.read_project().desk.issues] == [date]
    assert errors(desk) == []


def test_a_date_filled_in_by_hand_outlasts_the_same_sheet(desk):
    sheet = HISTORY.replace("May 1986", "03/05/1986")
    bring_in(desk, sheet)
    desk.edit("issues/zed/1.yaml", "??? 03/05/1986", "5 March 1986")
    assert bring_in(desk, sheet)["written"] == []
    bring_in(desk, sheet.replace(",1,03/05/1986", ",2,5 March 1986"))
    assert [issue.ref.number for issue in desk.read_project().desk.issues] == ["2"]


def test_an_undated_game_that_is_given_its_issue_leaves_nothing_behind(desk):
    sheet = HISTORY.replace("Number", "Nickname").replace("1985Auu01", "Heron")
    bring_in(desk, sheet.replace(",1,May 1986", ",,"))
    bring_in(desk, sheet)
    assert [str(issue.ref) for issue in desk.read_project().desk.issues] == ["zed/1"]


@pytest.mark.parametrize(("through", "games"), [("zed/1", 2), ("none", 3)])
def test_he_must_say_whether_the_table_holds_the_historys_games(desk, through, games):
    bring_in(desk)
    before = desk.snapshot()
    assert "--through" in desk.run(*CONTINUE, stdin=TABLE, status=1).stderr
    assert desk.snapshot() == before
    for _ in range(2):
        desk.run(*CONTINUE, "--through", through, stdin=TABLE)
        assert (errors(desk), veterans_games(desk)) == ([], games)


@pytest.mark.parametrize(("date", "status"), [("May 1986", 1), ("May 1987", 0)])
def test_his_own_games_are_in_doubt_unless_later_than_the_table(desk, date, status):
    desk.issue(1, {"finishes": [finish("1985Ard10")]}, date=date)
    desk.run(*CONTINUE, stdin=TABLE, status=status)


def test_a_history_that_follows_the_table_stops_only_what_is_unreleased(desk):
    desk.issue(5, "- text: Hello.")
    desk.run(*CONTINUE, "--through", "none", stdin=TABLE)
    desk.run("release", "zed", 5)
    desk.issue(6, {"ratings": "vprs"}, date="May 1990")
    bring_in(desk)
    assert errors(desk) == [("reprint-games", "ratings/vprs.yaml")]
    desk.run("build", "zed", 5, "--only", "text")
    desk.run("build", "zed", 6, "--only", "text", status=1)
    desk.run(*CONTINUE, "--through", "zed/1", stdin=TABLE)
    assert (errors(desk), veterans_games(desk)) == ([], 2)


@pytest.mark.parametrize(("through", "games"), [("zed/1", 2), ("none", 3)])
def test_the_workbench_chooses_nothing_for_him(desk, client, through, games):
    bring_in(desk)
    page = client.get("/numbers/reprint").press("Read it", text=TABLE, name="top", source="Old 1")
    asked = page.press("Accept", continued_by="vprs")
    assert "last issue" in asked.refusal and "--through" not in asked.text
    assert not asked.press("Accept", through=through).refusal
    assert veterans_games(desk) == games


@pytest.mark.parametrize(
    "start",
    [{"number": "1989Auu02"}, {"number": "89A-Cuu02"}, {"variant": "uu02"}, {"numbr": "1989Auu02"}],
)
def test_a_variants_number_stays_taken_while_a_game_uses_it(desk, start):
    desk.issue(1, {"starts": [start]})
    assert desk.json("receive", "uu", "Newer")["variants"][0]["designator"] == "uu03"
    desk.edit("registry/variants.yaml", "uu03", "rd11")
    sheet = desk.write("more.csv", "number,name\nuu,Newest\n")
    assert desk.json("import-catalogue", sheet)["variants"][0]["designator"] == "uu03"
    desk.run("receive", "uu02", "Put Back")
