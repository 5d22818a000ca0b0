"""A form or a file open in the workbench, while a text editor changes the same file."""

import pytest
import yaml
from playwright.sync_api import expect

from tests.workbench.visits import Client, opened

FILE = "issues/zed/1.yaml"
EDITORIAL = "  - title: Editorial\n    text: |\n      We are late.\n      Stamps are dear.\n"
NEWS = "  - title: News\n    text: A convention is planned.  # ask where\n"
LETTERS = """\
  - letters:
      - from: Reader One
        text: More maps, please.
      - from: Reader Two
        text: Fewer maps, please.
        reply: No.
"""


def manifest(*sections):
    return "date: August 1989\nsections:\n" + "".join(sections)


def address(place, file=FILE):
    return f'/edit/{file}?at=["sections",{place}]'


@pytest.fixture(autouse=True)
def issue(desk):
    desk.write(FILE, manifest(EDITORIAL, LETTERS))


def test_a_section_put_in_above_and_another_line_survive_a_restart_of_the_workbench(desk, client):
    _, fields = client.get(address(0)).form("Save and go on")
    theirs = manifest(NEWS, EDITORIAL.replace("dear", "cheap"), LETTERS)
    desk.write(FILE, theirs)
    typed = {"_base": dict(fields)["_base"], "v.title": "Editorial"}
    typed["v.text"] = "We are early.\r\nStamps are dear.\r\n"
    with opened(desk) as again:
        page = Client(again).get(address(0)).press("Save and go on", typed)
    assert desk.read(FILE) == theirs.replace("late", "early")
    assert dict(page.form("Save")[1])["v.title"] == "Editorial"


def test_a_letter_there_and_a_reply_here(desk, client):
    page = client.get(address(1))
    desk.edit(FILE, "More maps", "Larger maps")
    [reply] = [name for name, value in page.form("Save")[1] if value == "No."]
    page.press("Save", {reply: "Perhaps."})
    wanted = LETTERS.replace("More", "Larger").replace("No.", "Perhaps.")
    assert yaml.safe_load(desk.read(FILE)) == yaml.safe_load(manifest(EDITORIAL, wanted))


@pytest.mark.parametrize(
    ("answer", "lines"),
    [("theirs", "We are gone."), ("both", "We are gone.\n      We are early.")],
)
def test_only_the_same_words_are_asked_about(desk, client, answer, lines):
    page = client.get(address(0))
    desk.write(FILE, manifest(NEWS, EDITORIAL.replace("late", "gone"), LETTERS))
    page = page.press("Save", {"v.text": "We are early.\r\nStamps are free.\r\n"})
    assert [pre.text for pre in page.tree.iter("pre")] == ["We are early.", "We are gone."]
    assert "free" not in desk.read(FILE)
    page.choose(answer)
    wanted = EDITORIAL.replace("We are late.", lines).replace("dear", "free")
    assert desk.read(FILE) == manifest(NEWS, wanted, LETTERS)


def test_an_answer_does_not_hold_for_words_that_have_changed_again(desk, client):
    page = client.get(address(0))
    desk.edit(FILE, "Editorial", "Chat")
    page = page.press("Save", {"v.title": "Words"})
    desk.edit(FILE, "Chat", "Gossip")
    assert "Gossip" in page.choose("mine").text
    assert "Gossip" in desk.read(FILE)


def test_text_is_merged_into_a_file_that_was_renamed_and_reordered(desk, client):
    page = client.get(f"/files/{FILE}")
    desk.write(FILE, manifest(LETTERS, EDITORIAL))
    desk.run("rename", "zed/1", "zed/2")
    page.press("Save", {"text": manifest(EDITORIAL.replace("late", "early"), LETTERS)})
    assert desk.read("issues/zed/2.yaml") == manifest(LETTERS, EDITORIAL.replace("late", "early"))


def test_unsaved_typing_stays_with_its_section_in_a_browser(desk, tab):
    def visit(path):
        tab.goto(site + path)
        expect(tab.locator("form[inert]")).to_have_count(0)
        return tab.locator('[name="v.text"]')

    site, renamed = tab.evaluate("location.origin"), "issues/zed/2.yaml"
    visit(address(0)).fill("We are early.\nStamps are dear.\n")
    desk.write(FILE, manifest(NEWS, LETTERS, EDITORIAL.replace("Editorial", "Chat")))
    expect(visit(address(0))).to_have_value("A convention is planned.")
    desk.run("rename", "zed/1", "zed/2")
    expect(visit(address(2, renamed))).to_have_value("We are early.\nStamps are dear.\n")

    desk.write(renamed, manifest(NEWS, LETTERS) + "# We are late. Stamps are dear. Editorial\n")
    expect(visit(address(0, renamed))).to_have_value("A convention is planned.")
    tab.get_by_role("button", name="Show it").click()
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.get_by_label("Keep what I typed here").check()
    tab.get_by_role("button", name="Save as chosen").click()
    tab.get_by_text("Saved.").wait_for()
    assert desk.read(renamed).count("We are early.") == 1
    assert tab.evaluate("localStorage.length") == 0
