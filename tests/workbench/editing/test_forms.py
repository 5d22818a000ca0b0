import pytest
import yaml
from playwright.sync_api import expect

from tests.desks import finish
from tests.workbench.visits import Client, opened
from zinepress.issues.sections.manifest import SECTION_SHAPES

FILE = "issues/zed/1.yaml"
MANIFEST = """\
date: August 1989  # or so
sections:
  # The editorial
  - title: Words
    text: One line,
      and another.
    colour: blue
  - starts:
      - number: 1989Ard10
        gm: Master One  # ask him
        players: {Aus: Player One, Eng: }
"""
START = '["sections",1,"starts",0]'


@pytest.fixture(autouse=True)
def manifest(desk):
    desk.write(FILE, MANIFEST)


def form(client, at, **more):
    query = "".join(f"&{name}={value}" for name, value in more.items())
    return client.get(f"/edit/{FILE}?at={at}{query}")


def test_a_save_changes_one_line(client, desk):
    assert "Saved" in form(client, START).press("Save", {"v.gm": "Master Two"}).text
    assert desk.read(FILE) == MANIFEST.replace("Master One", "Master Two")


@pytest.mark.parametrize("typed", ["no", "THO #30", "a: b", '"quoted"', "it's", "- [x]", "Ω"])
def test_whatever_is_typed_is_stored_as_that_text(client, desk, typed):
    form(client, START).press("Save", {"v.nickname": typed})
    assert yaml.safe_load(desk.read(FILE))["sections"][1]["starts"][0]["nickname"] == typed


def test_keys_and_prose_that_the_form_left_alone_stay_as_typed(client, desk):
    page = form(client, '["sections",0]')
    assert dict(page.form("Save")[1])["v.text"] == "One line,\r\nand another."
    assert "colour is not a key here" in page.text
    page.press("Save", {"v.by": "A Reader", "v.box": "true"})
    added = "    box: true\n    by: A Reader\n"
    assert desk.read(FILE) == MANIFEST.replace("    colour", f"{added}    colour")


def test_every_form_of_the_sample_desk_saved_as_it_opens_changes_nothing(sample):
    client, before = Client(opened(sample)), sample.snapshot()
    addresses = [f"/edit/{file}" for file in before if file.endswith(("zine.yaml", "post.yaml"))]
    addresses += ["/edit/desk.yaml", "/edit/ratings/vprs.yaml", "/edit/registry/people.yaml"]
    for file in ("issues/alpha-omega/19.yaml", "issues/arda/4.yaml"):
        addresses.append(f"/edit/{file}")
        for n, section in enumerate(yaml.safe_load(before[file])["sections"]):
            addresses.append(f'/edit/{file}?at=["sections",{n}]')
            kinds = {"starts", "finishes", "corrections"} & section.keys()
            addresses += [f'/edit/{file}?at=["sections",{n},"{kind}",0]' for kind in kinds]
    for address in addresses:
        assert "Saved." in client.get(address).press("Save and go on").text, address
        assert sample.snapshot() == before, address


@pytest.mark.parametrize("kind", SECTION_SHAPES)
def test_every_kind_of_section_has_a_form(client, kind):
    assert "v.title" in dict(form(client, '["sections",9]', new=1, kind=kind).form("Save")[1])


def test_a_new_section_goes_where_it_was_asked_for(client, desk):
    page = form(client, '["sections",1]', new=1, kind="text")
    page.press("Save", {"v.text": "# One\r\n\r\n  two: 2\r\n"})
    added = "  - text: |\n      # One\n\n        two: 2\n"
    assert desk.read(FILE) == MANIFEST.replace("  - starts:", f"{added}  - starts:")


def test_a_value_that_cannot_be_read_is_refused_beside_its_field(client, desk):
    page = form(client, START).press("Save", {"v.year": "soon", "v.note": "Kept"})
    assert "soon will not do" in "".join(page.tree.find(".//*[@id='v.year-notes']").itertext())
    assert dict(page.form("Save")[1])["v.note"] == "Kept"
    assert desk.read(FILE) == MANIFEST


def test_rows_are_added_and_a_power_may_have_only_one(client, desk):
    page = form(client, START).press("Add a row to players")
    page = page.press("Save", {"v.players.0.2.key": "Aus", "v.players.0.2.value": "Player Two"})
    assert "Aus has two rows" in page.text
    page.press("Save", {"v.players.0.2.key": "Fra"})
    assert 'players: {Aus: Player One, Eng: "", Fra: Player Two}\n' in desk.read(FILE)


def test_a_change_elsewhere_in_the_file_is_kept(client, desk):
    page = form(client, START)
    desk.edit(FILE, "Words", "Other words")
    page.press("Save", {"v.gm": "Master Two"})
    assert desk.read(FILE) == MANIFEST.replace("Words", "Other words").replace("r One ", "r Two ")


def test_a_change_to_the_same_part_is_overwritten_only_at_his_word(client, desk):
    page = form(client, START)
    desk.edit(FILE, "Master One", "Master Three")
    for _ in range(2):
        page = page.press("Save", {"v.gm": "Master Two"})
        assert "changed elsewhere" in page.refusal
        assert "Master Three" in page.text
    assert "Master Three" in desk.read(FILE)
    page.choose("mine")
    assert desk.read(FILE) == MANIFEST.replace("Master One", "Master Two")


def test_prose_whose_section_was_taken_out_can_be_added_again(client, desk):
    page = form(client, '["sections",0]')
    desk.issue(1, "- starts:")
    page.press("Save", {"v.text": "Mine"}).choose("mine")
    sections = yaml.safe_load(desk.read(FILE))["sections"]
    assert sections == [{"text": "Mine", "title": "Words", "colour": "blue"}, {"starts": None}]


def test_a_released_issue_and_the_log_of_numbers_are_read_only(client, desk):
    desk.issue(1, "- text: Words.")
    page = form(client, '["sections",0]')
    desk.run("release", "zed", 1)
    before = desk.snapshot()
    assert "has been released" in page.press("Save", {"v.text": "Other words."}).refusal
    assert "keeps this log" in client.get("/edit/registry/given.yaml").press("Save").refusal
    assert desk.snapshot() == before


@pytest.mark.parametrize(
    "file", ["private/accounts.yaml", "ratings/../x.yaml", "issues/zed/2.yaml", "other.yaml"]
)
def test_no_form_reaches_another_file(client, desk, file):
    desk.write("private/accounts.yaml", "secret: yes")
    page = client.get(f"/edit/{file}".replace("..", "%2e%2e"))
    assert page.refusal
    assert page.tree.find(".//form") is None


def test_a_file_that_is_not_there_yet_is_made(client, desk):
    client.get("/edit/post.yaml").press("Save", {"v.form": "flat"})
    assert yaml.safe_load(desk.read("post.yaml")) == {"form": "flat"}


@pytest.mark.parametrize("kind", ["contents", "terms", "starts", "letters", "statistics"])
def test_a_section_that_needs_no_typing_is_added_as_it_opens(client, desk, kind):
    form(client, '["sections",2]', new=1, kind=kind).press("Save")
    expected = {"contents": True, "terms": True}.get(kind)
    assert yaml.safe_load(desk.read(FILE))["sections"][2] == {kind: expected}


def test_a_tick_keeps_the_files_own_word_and_can_be_taken_off(client, desk):
    desk.issue(1, "- text: Words.\n  box: yes\n  keep_lines: no")
    page = form(client, '["sections",0]').press("Save and go on", {"v.title": "One"})
    assert "box: yes" in desk.read(FILE)
    page.press("Save", {"v.box": ""})
    assert "box" not in desk.read(FILE)
    assert "keep_lines: no" in desk.read(FILE)


def test_the_issues_own_form_leaves_out_its_sections_problems(client):
    assert "colour" not in form(client, "[]").text


def test_a_warning_is_passed_over_from_its_form(client, desk):
    desk.issue(1, "- finishes: [{number: 1989Ard10}]")
    page = form(client, '["sections",0,"finishes",0]')
    assert "A finish without a result" in page.text
    page.press("Save", {"v.waive": "no-result"})
    assert "no-result" not in desk.codes()


def test_a_problem_calls_a_key_what_its_form_calls_it(desk, client):
    page = form(client, '["sections",2]', new="yes", kind="ratings").press("Save")
    assert "“List” is missing." in page.refusal
    desk.issue(1, {"letters": [{"text": "Dear sir."}], "title": "Post"}, {"overdue": ""})
    assert "“Years” is missing." in client.get("/problems").text


def test_the_last_value_of_a_file_can_be_emptied(desk, client):
    desk.write("post.yaml", "# Ours\ncountry: USA\n")
    assert "Saved." in client.get("/edit/post.yaml").press("Save", {"v.country": ""}).text
    assert desk.read("post.yaml") == "# Ours\n"
    assert [
        problem for problem in desk.read_project().problems if problem.file == "post.yaml"
    ] == []


def test_a_file_that_has_been_broken_meanwhile_is_merged_by_its_lines(client, desk):
    page = form(client, START)
    desk.edit(FILE, "colour: blue", "colour: [")
    page.press("Save", {"v.gm": "Another"})
    assert desk.read(FILE) == MANIFEST.replace("blue", "[").replace("Master One", "Another")


def test_an_error_far_down_a_form_is_brought_into_view(desk, tab):
    desk.issue(1, {"finishes": [finish(result="???")]})
    tab.set_viewport_size({"width": 768, "height": 500})
    tab.goto("/")
    tab.get_by_role("link", name="Go to the first error").click()
    expect(tab.get_by_text("has a gap")).to_be_in_viewport()
