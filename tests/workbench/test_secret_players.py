"""The custodian may be playing in a gunboat game, so no screen names its players unasked."""

import json
from urllib.parse import urljoin, urlsplit

import pytest

from tests.desks import finish
from tests.workbench.test_links import SLOW
from tests.workbench.visits import link

GAME = "/numbers/correct?game=1989A"


@pytest.fixture
def desk(desk):
    """Player Italy is in an open game too, and so is someone with a name like Quentin Xylo."""
    desk.issue(
        1,
        """
        - starts:
            - number: 1989Arb32
              gm: Host One
              players: {Aus: Quentin Xylo, Eng: Player Italy}
            - number: 1989Brd10
              players: {Aus: Quentin Xyla}
        - changes:
            - number: 1989A
              standbys: {Aus: Yorick Zed}
              note: Yorick Zed is in.
        """,
        {"finishes": [finish("1989Crd10")]},
    )
    return desk


def test_no_screen_names_them_unasked(client):
    waiting = ["/", GAME, "/office/lookup?q=Quentin", "/office/lookup?q=Yorik+Zed"]
    seen, asks = set(), set()
    while waiting:
        address = waiting.pop()
        endpoint = client.app.url_map.bind("").match(urlsplit(address).path, "GET")[0]
        key = address.partition("back=")[0]
        if "private=" in address:
            asks.add(endpoint)
        if key in seen or endpoint in SLOW or "private=" in address or "new=yes&kind" in address:
            continue
        seen.add(key)
        page = client.get(address)
        assert [name for name in ("Xylo", "Yorick") if name in page.response.text] == [], address
        links = [urljoin(page.address, one.get("href")) for one in page.tree.iter("a")]
        waiting += [one.partition("#")[0] for one in links if one.startswith("/")]
    assert asks >= {"corrections.show", "forms.show", "files.show", "names.near"}


def test_a_search_by_player_finds_only_his_open_games(client):
    assert "1989A" not in client.get("/numbers/correct?game=Player+Italy").text
    assert "1989Arb32" in client.get("/numbers/correct?game=Host+One").text


@pytest.mark.parametrize(
    "address",
    [
        f"{GAME}&kind=finishes",
        "/files/issues/zed/1.yaml",
        f"/edit/issues/zed/1.yaml?at={json.dumps(['sections', 0, 'starts', 0])}",
    ],
)
def test_they_are_shown_when_asked_for(client, address):
    shown = client.get(link(client.get(address), "Show the players"))
    assert "Quentin Xylo" in shown.response.text


def test_an_open_games_form_asks_nothing(client):
    address = f"/edit/issues/zed/1.yaml?at={json.dumps(['sections', 0, 'starts', 1])}"
    assert "Quentin Xyla" in client.get(address).text + str(client.get(address).form("Save"))


def test_a_game_is_corrected_unseen_and_keeps_its_players(desk, client):
    page = client.get(GAME).press("Add the correction", {"v.gm": "Host Two"})
    assert "Xylo" not in page.response.text
    game = desk.read_project().replayed.register.games()[0]
    assert (game.gm, game.is_secret) == ("Host Two", True)
    assert game.players == ["Quentin Xylo", "Player Italy", "Yorick Zed"]
