"""Every problem leads to where it is mended."""

import pytest
from playwright.sync_api import expect

from tests.desks import POWERS, finish
from tests.workbench.visits import link

EXTENDS = '{% extends "builtin/arda/issue.html" %}\n'
BROKEN = EXTENDS + "\n" * 60 + "{% block masthead %}{{ issue.titel }}{% endblock %}\n"


@pytest.fixture
def themed(desk):
    desk.write("templates/own/issue.html", EXTENDS)
    desk.issue(1, {"text": "Words."}, style="own")
    return desk


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [
        ("own/issue.html", BROKEN, 62),
        ("own/issue.html", EXTENDS + "{% block mastheed %}{% endblock %}", 2),
        ("own/style.css", "p { margin: 0 }\nh1 { colour: red }", 2),
        ("own/web.css", "\n\np { margin: 0", 3),
        ("unused/issue.html", EXTENDS + "\n{% if %}", 3),
        ("archive/bottom.html", "<p>\n{{ sight.title }}", 2),
        ("archive/site.css", "p { margin: 0 }\n}", 2),
    ],
    ids=range(7),
)
def test_a_themes_mistake_is_shown_at_its_line_as_it_is_saved(themed, client, file, text, line):
    themed.write(f"templates/{file}", "")
    page = client.get(f"/files/templates/{file}").press("Save", text=text)
    assert "something to mend" in page.text
    assert page.address == link(page, f"Line {line}") == f"/files/templates/{file}?line={line}"
    page = page.press("Save", text=EXTENDS if file.endswith("issue.html") else "")
    assert "Saved." in page.text


def test_the_proof_leads_to_a_templates_line(themed, tab):
    themed.write("templates/own/issue.html", BROKEN)
    tab.goto("/issues/zed/1")
    place = tab.frame_locator("#proof > iframe").get_by_role("link", name="issue.html, line 62")
    expect(place).to_be_in_viewport()
    place.click()
    expect(tab.locator(".line-numbers mark")).to_have_text("62")
    expect(tab.locator(".line-numbers mark")).to_be_in_viewport()
    expect(tab.get_by_text("has no titel")).to_be_in_viewport()


def test_each_problem_of_a_form_leads_to_its_own_field(desk, tab):
    desk.issue(1, {"finishes": [finish(gm="???", vote="???", ended="Soon")]})
    for name in ("ended", "gm", "vote"):
        tab.goto("/problems")
        tab.locator(f".problems a.place[href*='key={name}']").click()
        expect(tab.locator(f"[name='v.{name}']")).to_be_focused()
        expect(tab.locator(f"[id='v.{name}-notes'] .error")).to_be_in_viewport()


def test_a_refusal_leads_to_its_field(desk, tab):
    desk.issue(1, {"finishes": [finish(ended="F03")]})
    tab.goto('/edit/issues/zed/1.yaml?at=["sections",0,"finishes",0]')
    ended = tab.locator("[name='v.ended']")
    ended.fill("Soon")
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.get_by_role("button", name="Go to it").click()
    expect(ended).to_be_focused()
    expect(ended).to_be_in_viewport()


def test_a_save_that_breaks_another_file_says_so(desk, client):
    desk.issue(1, {"finishes": [finish()]})
    page = client.get("/files/registry/variants.yaml").press("Save", text="rb32: {name: Gunboat}")
    assert "1989Ard10" in client.get(link(page, "something to mend elsewhere")).text


def test_a_mistake_in_a_sections_prose_file_leads_there_from_its_form(desk, client):
    desk.issue(1, {"file": "more.md"})
    desk.write("issues/zed/more.md", "Words.\n\n![A map](none.png)")
    page = client.get('/edit/issues/zed/1.yaml?at=["sections",0]')
    assert link(page, "more.md, line 3") == "/files/issues/zed/more.md?line=3"


def test_a_catalogues_mistake_names_its_variant(desk, client):
    desk.write("registry/variants.yaml", "rd10: {name: Stab}\nzz01: {name: Q, sheets: lots}")
    assert "key=sheets" in link(client.get("/problems"), "The catalogue, zz01, sheets")


def test_screens_call_an_issue_by_its_title(desk, client):
    desk.issue(1, {"finishes": [finish()]})
    desk.issue(2, {"starts": [{"number": "1989Ard10"}]}, date="September 1989")
    desk.run("start", "Stab", "--year", 1989, "--in", "zed/2")
    for address, words in (
        ("/problems", "Zed #1 already spoke"),
        ("/files/history", "in Zed #2"),
        ("/office/lookup?q=1989A", "Zed #1 (finish)"),
    ):
        assert words in client.get(address).text


def test_a_readers_form_says_what_is_wrong_with_his_row(desk, client):
    desk.write("private/subscribers.csv", "name,email,balance\nBad One,one@example.org,lots\n")
    assert "lots" in client.get(link(client.get("/readers/"), "Bad One")).refusal
    assert client.get("/readers/new").refusal == ""


def test_a_gap_is_told_once_for_each_game_and_each_thing_wanted(desk):
    nameless = {power: {"players": "???"} for power in POWERS}
    left = {"players": "Player Italy (??? F1903); Standby"}
    games = finish(result={"win": "???"}, **nameless), finish("1989Brd10", Italy=left)
    desk.issue(1, {"finishes": games})
    result, names, reason = desk.json("check", status=1)["problems"]
    assert [(p["code"], p["subject"], p["key"]) for p in (result, names, reason)] == [
        ("gap", "1989Ard10", "result"),
        ("gap", "1989Ard10", "players"),
        ("gap", "1989Brd10", "players"),
    ]
    assert all(word in names["message"] for word in ("1989Ard10", "name", *POWERS))
    assert all(word in reason["message"] for word in ("1989Brd10", "Italy", "resigned"))


def test_prose_that_names_a_secret_player_is_shown_only_when_asked(desk, client):
    start = {"number": "1989Arb32", "players": {"Austria": "Quentin Xylo"}}
    desk.issue(1, {"starts": [start]}, {"text": "Quentin Xylo leads in 1989A."})
    problems = client.get("/problems")
    asking = client.get(link(problems, "Zed"))
    client.http.get("/proofs/zed/1/state.json")
    client.open_desk.proofs.wait()
    proof = client.http.get("/proofs/zed/1/state.json")
    assert proof.json["problems"]
    others = (client.http.get(one) for one in ("/", "/issues/zed/1", "/proofs/zed/1/proof.pdf"))
    for response in (problems.response, asking.response, proof, *others):
        assert b"Xylo" not in response.data, response.request.path
    assert "names Quentin Xylo" in client.get(link(asking, "Show the players")).text
    assert "names Quentin Xylo" in client.get(link(problems, "Show them")).text


@pytest.mark.parametrize("way_out", ["Void it", "Put its start back"])
@pytest.mark.parametrize("loss", ["restore", "discard"])
def test_a_lost_number_has_two_ways_out(desk, client, loss, way_out):
    desk.issue(1, {"text": "Words."})
    desk.issue(2, {"text": "Words."}, date="September 1989")
    desk.run("start", "Stab", "--year", 1989, "--in", "zed/2")
    if loss == "discard":
        page = client.get("/issues/zed/2").press("Discard this draft")
    else:
        page = client.get(link(client.get("/files/history"), "Start 1989A"))
        page = client.post(page.address, dict(page.form("Take this change back")[1]))
    assert desk.codes() == ["number-lost"]
    client.get(link(page, "1989Ard10")).press(way_out)
    assert desk.codes() == []
    games = desk.read_project().replayed.register.games()
    assert [game.void for game in games] == [way_out == "Void it"]


def test_a_lost_number_is_not_taken_for_a_longer_one_that_begins_alike(desk, client):
    desk.issue(1, {"text": "Words."})
    desk.run("start", "Stab", "--year", 1989)
    longer = {"starts": [{"number": "1989ABrd10", "gm": "Another Master"}]}
    desk.issue(1, longer)
    assert client.get("/numbers/void?void=1989Ard10").form("Put its start back")


def test_an_edit_of_a_released_issue_leads_to_where_it_is_taken_back(desk, client):
    desk.issue(1, {"text": "Words."})
    desk.run("release", "zed", 1)
    desk.edit("issues/zed/1.yaml", "Words.", "Others.")
    changes = client.get(link(client.get("/problems"), "Zed #1"))
    client.get(link(changes, "outside")).press("Take this change back")
    assert desk.codes() == []
