"""A finish's chart and result, a start's players, and a typed table."""

import pytest
import yaml

from tests.workbench.visits import serious_findings

FILE = "issues/zed/1.yaml"
MANIFEST = """\
date: August 1989
sections:
  - starts:
      - {number: 1989Ard10, players: {Aus: Player One, Eng: Player Two}}
  - finishes:
      - variant: uu01
        result: {draw: [West, Ea]}
        positions:
          East: {players: [Player Three (dropped F1902), Player Four], centers: [4, 5]}
          West: {players: Player Five, centres: "3, 6", waive: chart}
  - heads: ["", Won, Lost]
    table:
      - [One, "", 2]
      - []
      - ["", 3, ""]
"""
FINISH, NEW_FINISH = '["sections",1,"finishes",0]', '["sections",1,"finishes",1]&new=yes'
TABLE = '["sections",2]'


@pytest.fixture(autouse=True)
def manifest(desk):
    desk.write(FILE, MANIFEST)


def address(at):
    return f"/edit/{FILE}?at={at}"


def stored(desk, section):
    return yaml.load(desk.read(FILE), yaml.BaseLoader)["sections"][section]


@pytest.mark.parametrize("at", [FINISH, TABLE])
def test_a_grid_saved_as_it_opens_changes_nothing(client, desk, at):
    assert "Saved" in client.get(address(at)).press("Save").text
    assert desk.read(FILE) == MANIFEST


def test_one_count_changes_only_its_own_row(client, desk):
    client.get(address(FINISH)).press("Save", {"v.positions.1.cell": ["3", "7", ""]})
    before = stored(desk, 1)["finishes"][0]["positions"]
    assert before["West"] == {"players": "Player Five", "centres": "3 7", "waive": "chart"}
    assert desk.read(FILE).partition("West:")[0] == MANIFEST.partition("West:")[0]


@pytest.mark.parametrize("cells", [["3", "", "6"], ["3", "4 5"], ["3", "x"]])
def test_no_count_slips_into_another_year(client, desk, cells):
    page = client.get(address(FINISH)).press("Save", {"v.positions.1.cell": cells})
    assert "in year 2 of this row" in page.refusal
    shown = [value for name, value in page.form("Save")[1] if name == "v.positions.1.cell"]
    assert shown[: len(cells)] == cells
    assert desk.read(FILE) == MANIFEST


def test_gaps_are_kept_until_they_are_filled(client, desk):
    desk.edit(FILE, '"3, 6"', '"??? 3 or 4"')
    desk.edit(FILE, "{draw: [West, Ea]}", '"??? a draw"')
    before = desk.read(FILE)
    page = client.get(address(FINISH)).press("Save")
    assert desk.read(FILE) == before
    page.press("Save", {"v.positions.1.unread": "4 6", "v.result": "abandoned"})
    finish = stored(desk, 1)["finishes"][0]
    assert (finish["positions"]["West"]["centres"], finish["result"]) == ("4 6", "abandoned")


@pytest.mark.parametrize("fields", [{"v.result": ""}, {"v.result.powers": []}])
def test_half_a_result_is_refused(client, desk, fields):
    assert "won or drew" in client.get(address(FINISH)).press("Save", fields).refusal
    assert desk.read(FILE) == MANIFEST


def test_powers_that_were_only_offered_are_not_saved(client, desk):
    page = client.get(address('["sections",0,"starts",1]&new=yes'))
    page = page.press("Save", {"v.variant": "Stab", "_show": "offers"})
    page.press("Save", {"v.players.0.2.value": "Player Six"})
    assert stored(desk, 0)["starts"][1] == {"variant": "Stab", "players": {"France": "Player Six"}}


def test_a_table_keeps_its_blank_cells(client, desk):
    page = client.get(address(TABLE)).press("Remove column 3").press("Add a column")
    page.press("Save", {"v.table.0.cell": ["", "", "no"]})
    assert stored(desk, 2) == {"heads": ["", "Won"], "table": [["", "", "no"], [], ["", "3"]]}


def test_a_finish_is_typed_into_a_chart_that_adds_up(desk, tab):
    tab.goto(address(NEW_FINISH))
    tab.get_by_label("Number", exact=True).fill("1989Ard10")
    tab.keyboard.press("Tab")
    tab.get_by_label("Turkey, 1901").wait_for()
    tab.get_by_role("button", name="Use the players on record").click()
    tab.get_by_label("Austria, 1901").click()
    tab.keyboard.type("5 6 7 8 9 10 11 12 13 18\n4 29")
    totals = tab.locator(".chart tfoot .cell")
    assert totals.all_inner_texts() == ["9", "35", "7", "8", "9", "10", "11", "12", "13", "18", ""]
    assert tab.get_by_text("The board has only 34 centres. Check 1902.").is_visible()
    tab.get_by_label("England, 1902").fill("0")
    tab.get_by_label("A win").check()
    tab.get_by_role("checkbox", name="Austria").check()

    tab.reload()
    tab.get_by_text("what you typed earlier").wait_for()
    assert totals.all_inner_texts()[:2] == ["9", "6"]
    assert serious_findings(tab) == []
    tab.get_by_role("button", name="Save and go on").click()
    tab.get_by_text("Saved").wait_for()
    assert stored(desk, 1)["finishes"][1] == {
        "number": "1989Ard10",
        "result": {"win": ["Austria"]},
        "positions": {
            "Austria": {"players": "Player One", "centres": "5 6 7 8 9 10 11 12 13 18"},
            "England": {"players": "Player Two", "centres": "4 0"},
        },
    }


def test_a_chart_of_unknown_powers_is_typed_by_keyboard_alone(desk, tab):
    tab.goto(address(NEW_FINISH))
    tab.get_by_label("Row 1, power").focus()
    tab.keyboard.type("North\nPlayer Six\n3 5\nSouth\nPlayer Seven\n3 1\n")
    tab.get_by_label("A concession").check()
    tab.get_by_role("checkbox", name="South").wait_for()
    tab.get_by_role("checkbox", name="North").check()
    tab.get_by_role("button", name="Save and go on").click()
    tab.get_by_text("Saved").wait_for()
    assert stored(desk, 1)["finishes"][1] == {
        "result": {"concession": ["North"]},
        "positions": {
            "North": {"players": "Player Six", "centres": "3 5"},
            "South": {"players": "Player Seven", "centres": "3 1"},
        },
    }


def test_a_table_grows_to_hold_what_is_pasted(desk, tab):
    tab.goto(address('["sections",3]&new=yes&kind=table'))
    tab.get_by_label("Row 2, column 2").evaluate(
        """(cell, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        "a\t\tb\r\nc\r\nd\r\ne: f\r\n",
    )
    tab.get_by_role("button", name="Save and go on").click()
    tab.get_by_text("Saved").wait_for()
    rows = [[], ["", "a", "", "b"], ["", "c"], ["", "d"], ["", "e: f"]]
    assert stored(desk, 3) == {"table": rows}
