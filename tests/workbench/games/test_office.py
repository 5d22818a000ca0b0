import pytest

from tests.desks import finish
from tests.workbench.visits import link, serious_findings, words
from zinepress.model.numbers import serial_to_letters

DAVID, DAVE = "David Placeholder", "Dave Placeholder"


def follow(page, text):
    return page.client.get(link(page, text))


def first_cells(page):
    return [words(cell) for cell in page.tree.findall(".//th[@scope='row']")]


@pytest.fixture
def games(desk):
    secret = {"number": "1989Crb32", "nickname": "Hush", "players": {"Aus": "Hidden One"}}
    desk.issue(1, {"finishes": [finish("89Ard10", Austria={"players": DAVID})]})
    desk.issue(
        2,
        {"finishes": [finish("89Brd10", Austria={"players": DAVE})]},
        {"starts": [secret | {"gm": "Zoë Master"}]},
    )
    return desk


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("", "Try a game's number"),
        ("lookup?q=nobody", "The desk knows no nobody."),
        ("games", "The register has no games yet."),
        ("overdue", "No game is still running after 3 years."),
        ("lists/vprs", "Nobody is rated yet."),
        ("lists/none", "There is no list none."),
        ("names", "No two names look alike."),
        ("names/settled", "You have settled no names yet."),
        ("orders", "The variant bank has no prices yet."),
    ],
)
def test_an_empty_desk(client, address, said):
    assert said in client.get(f"/office/{address}").text


def test_a_game_leads_to_its_correction_and_its_scoring(games, client):
    page = client.get("/office/lookup?q=89A")
    assert link(page, "Correct this game") == "/numbers/correct?game=1989A"
    assert DAVID in follow(page, "How it was scored").text


def test_private_names_are_shown_only_when_asked_for(games, client):
    assert "Hidden One" not in client.get("/office/lookup?q=hush").text
    assert "1989C" not in client.get("/office/lookup?q=hidden+one").text
    assert first_cells(client.get("/office/games?q=hidden")) == []
    assert first_cells(client.get("/office/games?person=Hidden+One")) == []
    assert "Hidden One" in client.get("/office/lookup?q=hush&private=yes").text


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("", ["1989Crb32", "1989Brd10", "1989Ard10"]),
        ("status=running", ["1989Crb32"]),
        ("q=ZOE", ["1989Crb32"]),
        ("q=stab+david", ["1989Ard10"]),
        ("variant=rd10&person=Dave+Placeholder", ["1989Brd10"]),
        ("year=1990", []),
        ("year=x&page=-4", ["1989Crb32", "1989Brd10", "1989Ard10"]),
    ],
)
def test_games_are_filtered(games, client, query, numbers):
    assert first_cells(client.get(f"/office/games?{query}")) == numbers


def test_games_are_paged_and_keep_their_filter(desk, client):
    starts = [{"number": f"1989{serial_to_letters(n)}rd10", "gm": "A GM"} for n in range(1, 103)]
    desk.issue(1, {"starts": [*starts, {"number": "1989CYrb32", "gm": "A GM"}]})
    page = client.get("/office/games?q=stab")
    assert "1 to 100 of 102 games." in page.text
    assert first_cells(follow(page, "Next")) == ["1989Brd10", "1989Ard10"]
    assert "101 to 103 of 103 games." in client.get("/office/overdue?page=9").text


def test_a_list_leads_to_workings_and_they_to_its_rules(games, client):
    page = client.get("/office/lists/vprs?q=david&through=zed/1")
    assert "As it stood after Zed #1" in page.text
    assert "1 player." in page.text
    workings = follow(page, DAVID)
    assert "1989A" in workings.text
    rules = [a.get("href") for a in workings.tree.iter("a") if "#rule-" in a.get("href")]
    assert rules
    for address in rules:
        assert page.tree.find(f".//dt[@id='{address.partition('#')[2]}']") is not None
    assert "Nobody on this list" in client.get("/office/lists/vprs?q=dave&through=zed/1").text


def test_a_list_has_the_unranked_too(games, client):
    games.write("ratings/vprs.yaml", "system: vprs\nmin_games: 2\n")
    assert "Too few games to be ranked" in client.get("/office/lists/vprs?q=david").text


def winners(desk):
    return {p["name"]: p["wins"] for p in desk.json("ratings", "vprs")["players"] if p["wins"]}


@pytest.mark.parametrize(
    ("button", "wins"),
    [
        (f"One person, printed as {DAVID}", {DAVID: 2}),
        (f"One person, printed as {DAVE}", {DAVE: 2}),
        ("Two people", {DAVID: 1, DAVE: 1}),
    ],
)
def test_one_click_settles_near_names(games, client, button, wins):
    assert "No two names look alike." in client.get("/office/names").press(button).text
    assert winners(games) == wins


def test_an_answer_can_be_changed(games, client):
    client.get("/office/names").press("Two people")
    client.get("/office/names/settled").press("One person after all")
    assert list(winners(games).values()) == [2]
    client.get("/office/names/settled").press("Two people after all")
    assert winners(games) == {DAVID: 1, DAVE: 1}


def test_an_unknown_name_is_refused_and_kept(games, client):
    page = client.get("/office/names/settled").press("One person", name=DAVID, other="Dave Placeh")
    assert f"Did you mean {DAVE}?" in page.refusal
    assert page.tree.find(".//input[@id='other']").get("value") == "Dave Placeh"


def test_a_waived_pair_is_not_asked_about(games, client):
    games.edit(
        "issues/zed/2.yaml", '"number": "89Brd10"', '"waive": "near-name", "number": "89Brd10"'
    )
    assert "No two names look alike." in client.get("/office/names").text


def test_the_office_in_a_browser(games, tab):
    tab.goto("/office/")
    tab.keyboard.type("89A\n")
    tab.get_by_role("link", name=DAVID).first.click()
    tab.get_by_role("link", name="Ratings and their workings").click()
    for address in ("lookup?q=89A", "games", "lists/vprs", "names"):
        tab.goto(f"/office/{address}")
        assert serious_findings(tab) == []
    tab.get_by_role("button", name=f"One person, printed as {DAVE}").dblclick()
    tab.get_by_text("No two names look alike.").wait_for()
    assert winners(games) == {DAVE: 2}


def test_a_list_is_taken_out_only_when_no_draft_prints_it(desk, client):
    settings, button = desk.read("ratings/vprs.yaml"), "Take the list out of the desk"
    desk.issue(1, {"finishes": [finish()]}, {"ratings": "vprs"})
    refusal = client.get("/office/lists/vprs").press(button).refusal
    assert "Zed #1" in refusal
    assert "This needs the list" in refusal

    desk.run("release", "zed", 1)
    assert "has been taken out" in client.get("/office/lists/vprs").press(button).text
    assert desk.read("private/set-aside/1/ratings/vprs.yaml") == settings
    assert desk.read_project().desk.lists == {}
    desk.run("build")


def test_a_year_of_unplaced_games_has_the_title_that_the_archive_gives_it(desk, client):
    desk.write("issues/back-history/zine.yaml", "title: Back history\n")
    desk.write("issues/back-history/1987.yaml", "date: 1987\n")
    for address in ("/issues/", "/issues/back-history/1987"):
        said = words(client.get(address).tree)
        assert "Records of 1987" in said
        assert "#1987" not in said
