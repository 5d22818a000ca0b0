import pytest

from tests.workbench.visits import words

FILE, ISSUE = "issues/zed/1.yaml", "/issues/zed/1"


def titles(desk):
    return "".join(section.title for section in desk.read_project().desk.issues[0].sections)


def test_undo_outlasts_moves_and_a_text_editors_save(client, desk):
    desk.issue(1, *(f"- title: {t}\n  text: About {t * 3}." for t in "ABC"))
    client.get(ISSUE).press("Remove A").press("Move C up").press("Move C down")
    desk.edit(FILE, "BBB", "bees")
    page, seen = client.get(ISSUE), []
    for button in ("Undo", "Undo", "Undo", "Redo", "Redo", "Undo", "Undo"):
        page = page.press(button)
        seen.append(titles(desk))
    assert seen == ["CB", "BC", "ABC", "BC", "CB", "BC", "ABC"]
    assert "bees" in desk.read(FILE)


def test_a_change_is_shown_and_taken_back(client, desk):
    desk.issue(1, "- text: We are <late> again.")
    client.get("/files/history")
    desk.edit(FILE, "late", "early")
    assert FILE in words(client.get(f"/files/history?file={FILE}").tree)
    page = client.get("/files/history/1")
    assert [mark.text for mark in page.tree.iter("mark")] == ["late", "early"]
    page.press("Take this change back")
    assert "<late>" in desk.read(FILE)


def test_a_discarded_draft_keeps_its_secrets_and_can_be_had_back(client, desk):
    desk.issue(1, {"starts": [{"number": "1989Arb32", "players": {"Austria": "Hidden One"}}]})
    desk.edit(FILE, "sections:\n", "sections:\n  - {title: A, text: Words.}\n")
    manifest = desk.read(FILE)
    page = client.get(ISSUE).press("Remove A").press("Discard this draft")
    assert not (desk.root / FILE).exists()
    assert "Hidden" not in words(page.tree)
    assert "Hidden One" in words(client.get("/files/history/2?private=yes").tree)
    page.press("Take this change back")
    client.get(ISSUE).press("Undo")
    assert desk.read(FILE) == manifest


@pytest.mark.parametrize(("answer", "word"), [("mine", "late"), ("theirs", "prompt")])
def test_taking_back_words_that_were_changed_again_asks(client, desk, answer, word):
    desk.issue(1, "- text: We are late.", "- text: Gone since.")
    for changes in ([], [("late", "early"), ("Gone since", "Here")], [("early", "prompt")]):
        for old, new in changes:
            desk.edit(FILE, old, new)
        client.get("/files/history")
    before = desk.read(FILE)
    page = client.get("/files/history/1").press("Take this change back")
    assert [shown.text for shown in page.tree.iter("pre")] == ["We are late.", "We are prompt."]
    assert desk.read(FILE) == before
    assert not page.choose(answer).refusal
    assert desk.read(FILE) == before.replace("prompt", word).replace("Here", "Gone since")


def test_no_question_names_a_secret_player(client, desk):
    desk.issue(1, {"starts": [{"number": "1989Arb32", "players": {"Austria": "Hidden One"}}]})
    for old, new in (("One", "One"), ("One", "Two"), ("Two", "Three")):
        desk.edit(FILE, f"Hidden {old}", f"Hidden {new}")
        client.get("/files/history")
    page = client.get("/files/history/1").press("Take this change back")
    assert page.refusal and "Hidden" not in page.text
    assert "Hidden Three" in desk.read(FILE)


def test_players_who_were_typed_before_their_game_was_gunboat_are_not_shown(client, desk):
    client.get("/files/history")
    desk.issue(1, {"starts": [{"number": "1989Ard10", "players": {"Austria": "Hidden One"}}]})
    client.get("/files/history")
    assert "Hidden One" in words(client.get("/files/history/1").tree)
    desk.edit(FILE, '"players"', '"gunboat": true, "players"')
    assert "Hidden" not in client.get("/files/history/1").text
    assert "Hidden" not in desk.run("history", "--show", 1).stdout


@pytest.mark.parametrize("file", ["issues/zed/2.yaml", "issues/zed/press.md"])
def test_prose_that_names_a_secret_player_is_not_shown(client, desk, file):
    desk.issue(1, {"starts": [{"number": "1989Arb32", "players": {"Austria": "Hidden One"}}]})
    client.get("/files/history")
    desk.write(file, "date: May 1990\nsections:\n  - text: Hidden One is late in 1989A.\n")
    client.get("/files/history")
    assert "Hidden" not in client.get("/files/history/1").text
    assert "Hidden One" in desk.run("history", "--show", 1, "--private").stdout
