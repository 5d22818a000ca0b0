import pytest

from tests.desks import finish
from tests.workbench.visits import link

WORDS = {"title": "Words", "text": "Some."}


def test_the_next_thing_to_do_follows_the_month(client, desk):
    assert "Next: start an issue" in client.get("/").text
    desk.run("new", "zed")
    assert "Next: write the issue" in client.get("/").text
    desk.issue(1, WORDS, {"starts": [{"variant": "Stab"}]}, date="soon")
    assert "Next: mend" in client.get("/").text
    desk.edit("issues/zed/1.yaml", "soon", "August 1989")
    assert "Next: give numbers" in client.get("/").text
    desk.run("assign")
    page = client.get("/")
    assert "Zed #1 August 1989 · draft · 1 start Next: finish it" in page.text
    assert link(page, "Go to press") == "/press/zed/1"
    desk.run("release", "zed", "1")
    assert "released · 1 start Next: upload the archive" in client.get("/").text
    desk.run("build", "--released")
    assert "Next: start the next issue" in client.get("/").text
    desk.write("private/subscribers.csv", "name,email\nReader One,one@example.org\n")
    assert "Next: send the e-mails" in client.get("/").text


def test_a_register_with_an_error_is_replayed_again_only_after_a_change(client, desk):
    workspace = client.open_desk.workspace
    desk.issue(1, {"starts": [{"number": "1989Azz99"}]})
    first = workspace.read()
    assert workspace.read().computed is first.computed
    desk.edit("issues/zed/1.yaml", "sections:", "\nsections:")
    assert [p.line for p in workspace.read().errors] == [p.line + 1 for p in first.errors] == [4]


def test_a_trial_counts_only_once_it_is_saved(client, desk):
    workspace, file = client.open_desk.workspace, "issues/zed/1.yaml"
    desk.issue(1, {"starts": [{"number": "1989Ard10"}]})
    edited = desk.read(file).replace("1989A", "1989B").encode()
    workspace.read({file: edited})
    assert [game.id for game in workspace.read().replayed.register.games()] == ["1989A"]
    trial = workspace.read({file: edited})
    desk.write(file, edited)
    assert workspace.read().computed is trial.computed


def test_a_desk_with_no_zine_is_told_to_add_one(client, desk):
    (desk.root / "issues/zed/zine.yaml").unlink()
    assert link(client.get("/"), "Add a zine") == "/files/new-zine"


def test_the_issue_in_hand_is_no_back_issue_and_no_draft_of_a_folded_zine(client, desk):
    for zine in ("old", "other"):
        desk.write(f"issues/{zine}/zine.yaml", f"title: {zine.title()}\n")
    desk.issue(5, WORDS, zine="old", date="May 1980")
    desk.issue(2, WORDS, zine="other", date="July 1989")
    desk.issue(1, WORDS)
    desk.issue(2, WORDS, date="May 1990", imported=True)
    text = client.get("/").text
    assert text.startswith("The issue in hand Zed #1")
    assert "Other #2" in text
    assert "Old #5" not in text


def test_a_problem_leads_to_the_form_of_its_entry(client, desk):
    desk.issue(1, WORDS, "- starts:\n  - {number: 1989Ard10}\n  - {number: 1989Brd10, year: soon}")
    form = client.get(link(client.get("/"), "Zed #1, starts, 1989Brd10"))
    assert dict(form.form("Save")[1])["v.number"] == "1989Brd10"
    assert "No mistakes found." in form.press("Save", {"v.year": ""}).text


@pytest.mark.parametrize("section", ["- title: [Words", "- colour: blue"])
def test_a_problem_that_no_form_can_mend_leads_to_its_line(client, desk, section):
    desk.issue(1, section)
    assert link(client.get("/"), "Zed #1, line").startswith("/files/issues/zed/1.yaml?line=")


def test_a_missing_settings_file_is_made_by_its_form(client, desk):
    desk.issue(1, WORDS)
    (desk.root / "issues/zed/zine.yaml").unlink()
    form = client.get(link(client.get("/"), "Go to the first error"))
    assert "No mistakes found." in form.press("Save", {"v.title": "Zed"}).text


def test_many_warnings_are_folded_and_listed_a_page_at_a_time(client, desk):
    numbers = [f"{year}Ard10" for year in range(1880, 1985)]
    desk.issue(1, {"finishes": [finish(number) | {"result": ""} for number in numbers]})
    desk.write("issues/zed/1.yaml", desk.read("issues/zed/1.yaml").replace('{"num', '\n     {"num'))
    home = client.get("/")
    assert home.text.count("This finish has no result") == 3
    first = client.get(link(home, "102 more"))
    assert first.text.count("This finish has no result") == 100
    assert client.get(link(first, "Next")).text.count("This finish has no result") == 5


def test_a_desk_of_a_newer_format_says_so(client, desk):
    desk.write("desk.yaml", "format: 2\n")
    assert "Upgrade zinepress" in client.get("/").refusal
