"""Giving, listing and voiding numbers in the workbench."""

from tests.workbench.visits import serious_findings

STAB = {"v.variant": "Stab", "v.year": "1989"}


def games(desk):
    return {game.label: game for game in desk.read_project().replayed.register.games()}


def test_a_number_is_given_with_its_reply(desk, client):
    desk.issue(1)
    form = client.get("/numbers/").press("", STAB)
    typed = {"v.gm": "Host: no #1", "v.nickname": "no", "v.players.0.4.value": "Player I"}
    page = form.press("Give the number", typed | {"v.zine": "Far Off", "v.gunboat": "true"})
    assert 'Dear Host: no #1, Your gunboat Stab game "no" in Far Off is 1989Ard10.' in page.text
    game = games(desk)["1989Ard10"]
    assert (game.gm, game.nickname, game.gunboat) == ("Host: no #1", "no", True)
    assert [(one.power, one.name) for one in game.roster] == [("Italy", "Player I")]
    assert "1989Ard10 no, Gunboat Stab Host: no #1 Zed #1" in client.get("/numbers/").text


def test_a_double_click_gives_one_number(desk, client):
    desk.issue(1)
    form = client.get("/numbers/")
    pages = [form.press("Give the number", STAB) for _ in range(2)]
    assert [page.address for page in pages] == ["/numbers/given/1989Ard10"] * 2
    assert list(games(desk)) == ["1989Ard10"]


def test_a_round_robin_has_a_range_and_a_plain_list_of_players(desk, client):
    desk.issue(1)
    typed = STAB | {"v.games": "3", "v.players.1": ["Al One", "Bo Two"]}
    page = client.get("/numbers/").press("Give the number", typed)
    assert "round robin of 3 games is 1989Ard10-Crd10." in page.text
    assert games(desk)["1989Crd10"].players == ["Al One", "Bo Two"]


def test_a_refusal_gives_no_number_and_keeps_the_typing(desk, client):
    desk.issue(1)
    before = desk.snapshot()
    for typed, said in [
        ({"v.variant": "Stabb"}, "Did you mean"),
        ({"v.variant": ""}, "Say which variant"),
        ({"v.games": "two"}, "Give it in figures"),
        ({"v.games": "0"}, "from 1 to"),
        ({"draft": ""}, "Choose the issue"),
        ({"draft": "zed/9"}, "no issue 9"),
    ]:
        page = client.get("/numbers/").press("Give the number", STAB | {"v.gm": "Host"} | typed)
        assert said in page.refusal
        assert ("v.gm", "Host") in page.form("Give the number")[1]
    assert desk.snapshot() == before


def test_with_no_draft_it_offers_to_start_one(desk, client):
    desk.issue(1, "- text: Hello.")
    desk.run("release", "zed", 1)
    page = client.get("/numbers/").press("Start the next Zed")
    assert "Its start is in Zed #2" in page.press("Give the number", STAB).text


def test_the_zine_that_prints_starts_is_chosen_and_never_another(desk, client):
    desk.write("issues/yon/zine.yaml", "title: Yon\n")
    desk.issue(1, {"starts": [{"number": "1989Ard10"}]})
    desk.issue(1, zine="yon", date="September 1989")
    assert ("draft", "zed/1") in client.get("/numbers/").form("Give the number")[1]
    desk.run("release", "zed", 1)
    page = client.get("/numbers/")
    assert ("draft", "") in page.form("Give the number")[1]
    assert "Start the next Zed" in page.text


def test_starts_without_numbers_get_them(desk, client):
    desk.issue(1, {"starts": [{"variant": "Stab", "gm": "Host"}, {"variant": "Nonesuch"}]})
    page = client.get("/numbers/").press("Give them their numbers")
    assert "1989Ard10, Stab" in page.text
    assert "until the variant Nonesuch is known" in page.text
    assert "Dear Host" in client.get("/numbers/given/1989Ard10").text


def test_a_number_is_voided_once_its_start_is_out(desk, client):
    desk.issue(1)
    client.get("/numbers/").press("Give the number", STAB)
    assert (
        "take the entry out first"
        in client.get("/numbers/void?void=1989A").press("Void it").refusal
    )
    desk.issue(1)
    assert "Its start has been taken out" in client.get("/numbers/").text
    page = client.get("/numbers/void?void=1989A").press("Void it", reason="No players")
    assert page.text.count("1989Ard10") == 1
    assert "Void: No players" in page.text
    assert "1989Brd10" in page.press("Give the number", STAB).text


def test_giving_a_number_in_a_browser(desk, tab):
    desk.issue(1)
    tab.goto("/numbers/")
    tab.fill("[name='v.variant']", "Stab")
    tab.get_by_label("GM", exact=True).fill("Host")
    tab.get_by_label("Player of Turkey").fill("Player T")
    assert serious_findings(tab) == []
    tab.get_by_role("button", name="Give the number").dblclick()
    assert "Dear Host" in tab.get_by_label("A reply to the GM").input_value()
    assert [game.players for game in games(desk).values()] == [["Player T"]]


def test_an_earlier_years_last_number_is_asked_for_once(desk, client):
    desk.write("registry/numbers.yaml", "issued_before: {1990: K}")
    desk.issue(1)
    asked = client.get("/numbers/").press("Give the number", STAB)
    assert "1989" in asked.refusal and games(desk) == {}
    assert ("last", "") in asked.form("Give the number")[1]
    assert "is 1989Grd10." in asked.press("Give the number", {"last": "1989F"}).text
    assert "is 1989Hrd10." in client.get("/numbers/").press("Give the number", STAB).text


def test_the_reply_and_the_list_follow_a_mended_start(desk, client):
    desk.issue(1)
    address = client.get("/numbers/").press("Give the number", STAB).address
    desk.edit("issues/zed/1.yaml", "1989Ard10", "1989Arb32")
    assert "Your Gunboat game is 1989Arb32." in client.get(address).text
    assert "1989Ard10" not in client.get(address).text + client.get("/numbers/").text


def test_voiding_one_game_leaves_the_rest_of_its_round_robin(desk, client):
    desk.issue(1)
    client.get("/numbers/").press("Give the number", STAB | {"v.games": "4"})
    desk.issue(2, {"corrections": [{"number": "1989A", "void": True}]})
    assert (
        "1989Ard10 Stab (void) Zed #1 1989Brd10-Drd10 Stab Zed #1" in client.get("/numbers/").text
    )
    assert "of 3 games is 1989Brd10-Drd10." in client.get("/numbers/given/1989C").text
    desk.run("reply", "1989A", status=1)
    desk.issue(2)
    desk.edit("issues/zed/1.yaml", "1989Ard10-Drd10", "1989Brd10-Drd10")
    page = client.get("/numbers/void?void=1989A").press("Void it", reason="No players")
    assert "1989Ard10 Void: No players 1989Brd10-Drd10 Stab Zed #1" in page.text


def test_the_last_custodians_zine_is_not_taken_for_the_one_that_prints(desk, client):
    desk.write("issues/old/zine.yaml", "title: Old\nstyle: arda\n")
    desk.issue(7, "- starts: [{number: 1989Ard10}]", zine="old", date="May 1989", imported=True)
    desk.issue(1)
    page = client.get("/numbers/")
    assert ("draft", "zed/1") in page.form("Give the number")[1]
    assert "Start the next Old" not in page.text
    assert desk.json("start", "Stab", "--year", 1989)["issue"] == "zed/1"
