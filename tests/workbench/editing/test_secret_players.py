"""The custodian may be playing in a gunboat game, so no screen names its players unasked."""

import json
from urllib.parse import urljoin, urlsplit

import pytest

from tests.desks import finish
from tests.importers.games import joined, table
from tests.workbench.imports.test_reports import read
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


def test_a_reports_preview_does_not_fill_them_in(client):
    chart = joined([row[:1] + row[2:] for row in table()])
    page = read(client, f"1989Arb32\nGM: Host One\n\n{chart}")
    assert "Xylo" not in page.response.text
    assert "those on record" in page.text


def test_a_slip_in_a_markdown_file_is_waived_in_its_section(desk, client):
    desk.write("issues/zed/news.md", "Hello.\n\nQuentin Xylo asks after 1989A.\n")
    desk.issue(2, "- file: news.md")
    [problem] = [one for one in desk.json("check", status=1)["problems"] if "news" in one["file"]]
    assert (problem["code"], problem["line"]) == ("secret-player", 3)
    form = client.get(link(client.get("/problems"), "Zed #2, line"))
    [box] = form.tree.findall(".//input[@value='secret-player']")
    form.press("Save", {box.get("name"): "secret-player"})
    desk.run("build", "zed", 2, "--only", "text")
    assert "Quentin Xylo asks" in desk.read("out/text/zed-2.txt")
