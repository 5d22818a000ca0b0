from tests.desks import POWERS
from tests.workbench.imports.test_reports import MENDED, REPORT, games, read


def test_the_form_asks_whether_it_is_the_same_game(desk, client):
    start = {"number": "1989Ard10", "players": {power: f"Reader {power}" for power in POWERS}}
    desk.issue(1, {"starts": [start]}, date="January 1989")
    page = read(client, REPORT).press("Accept", MENDED | {"draft": "zed/1"})
    assert "other players" in page.refusal
    assert page.tree.find(".//*[@id='g0.same_game']").get("aria-invalid") == "true"
    assert not page.press("Accept", {"g0.same_game": "true"}).refusal
    assert games(desk)["1989A"].status == "finished"
