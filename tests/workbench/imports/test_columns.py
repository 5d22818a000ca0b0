"""The choosers over a table's columns."""

import io

import pytest

from tests.workbench.visits import serious_findings

POINTS = """\
Number,GM,Result,Austria,England,France
1989Auu01,Player G,England wins,4,18,12
"""
NO_HEADS = "1\tPlayer One\t\t87.49\n2\tPlayer Two\t\t86.84\n"


@pytest.fixture(autouse=True)
def draft(desk):
    desk.issue(20)


def paste_list(client, text):
    return client.get("/numbers/reprint").press("Read it", text=text, name="old", source="Zed 1")


def kept(desk):
    return [(row.name, str(row.rating)) for row in desk.read_project().desk.reprints["old"].players]


def test_a_list_with_no_heads_is_named_in_a_browser(desk, tab):
    tab.goto("/numbers/reprint")
    tab.locator("textarea").fill(NO_HEADS)
    tab.locator("[name=source]").fill("Zed 1")
    tab.locator("[name=name]").fill("old")
    tab.get_by_role("button", name="Read it").click()
    tab.get_by_label("Column 2").select_option("Name")
    tab.get_by_label("Column 4").select_option("Rating")
    assert serious_findings(tab) == []
    tab.get_by_role("button", name="Use these columns").click()
    with tab.expect_navigation():
        tab.get_by_role("button", name="Accept").click()
    assert kept(desk) == [("Player One", "87.49"), ("Player Two", "86.84")]


def test_one_powers_choice_is_offered_for_the_others(tab):
    tab.goto("/numbers/import")
    tab.locator("textarea").fill(POINTS)
    tab.get_by_role("button", name="Read it").click()
    tab.get_by_label("Column 4").select_option("Austria Final")
    assert tab.get_by_label("Column 6").input_value() == "France Final"
    with tab.expect_navigation():
        tab.get_by_role("button", name="Use these columns").click()
    assert tab.get_by_label("France, final").input_value() == "12"


def test_a_wrong_choice_can_be_put_right_after_pasting_again(desk, client):
    table = "Who,Town,Mark\nPlayer One,Elm,4.5\nPlayer Two,Ash,3.5\n"
    page = paste_list(client, table)
    assert page.press("Use these columns", {"roles.0": ["Name", "Name", "Rating"]}).refusal
    assert page.press("Use these columns", {"roles.0": ["Name", "Rating", "ignore"]}).refusal
    again = paste_list(client, table)
    again.press("Use these columns", {"roles.0": ["Name", "ignore", "Rating"]}).press("Accept")
    assert kept(desk) == [("Player One", "4.5"), ("Player Two", "3.5")]
    assert "Players: 1." in paste_list(client, "Who,Town,Mark\nPlayer Six,Oak,1.5\n").text


def test_a_game_that_a_choice_has_spoilt_keeps_its_choosers(client):
    table = "Tag,Land,Who\n1989Auu01,Austria,Player A\n1989Auu01,England,Player E\n"

    def paste():
        return client.get("/numbers/import").press("Read it", text=table)

    assert paste().press("Use these columns", {"roles.0": ["Number", "Variant", "GM"]}).refusal
    page = paste().press("Use these columns", {"roles.0": ["Number", "Power", "Player"]})
    assert not page.refusal
    page.press("Accept")


def test_a_catalogue_is_pasted_and_named(desk, client):
    page = client.get("/office/catalogue/import")
    page = page.press("Show what it would add", text="Ref\tCalled\nhn05\tExample Wars\n")
    page = page.press("Use these columns", {"roles.0": ["Number", "Name"]})
    page.press("Add them to the catalogue")
    assert "Example Wars" in desk.read("registry/variants.yaml")


def test_a_list_of_readers_is_named_and_kept_as_it_came(desk, client):
    theirs = b"Who,Post to\nReader One,one@example.org\n"
    page = client.get("/readers/").press("Take it in", list=(io.BytesIO(theirs), "mine.csv"))
    page = page.press("Use these columns", {"roles.0": ["name", "email"]})
    assert "Reader One" in page.press("Take the list in").text
    assert (desk.root / "private/subscribers.csv").read_bytes() == theirs
