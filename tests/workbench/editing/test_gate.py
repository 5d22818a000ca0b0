from tests.workbench.editing.test_forms import form
from tests.workbench.visits import link

GUNBOAT = {"number": "1989Arb32", "players": {"Aus": "Quentin Xylo"}}


def test_a_secret_player_in_prose_is_told_of_before_release_and_waived_from_its_form(client, desk):
    desk.issue(1, {"starts": [GUNBOAT]}, "- text: Quentin Xylo asks after 1989A.")
    for address in ("/", "/problems", "/issues/zed/1", "/press/zed/1"):
        assert "names a secret player" in client.get(address).text
    page = client.get(link(form(client, '["sections",1]'), "Show the players"))
    assert "A player named beside his secret game" in page.text
    page.press("Save", {"v.waive": "secret-player"})
    assert "names a secret player" not in client.get("/problems").text
    desk.run("release", "zed", 1)
