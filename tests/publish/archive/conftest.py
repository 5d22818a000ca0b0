import pytest

from tests.desks import SMALL_DESK, TestDesk, finish
from tests.publish.archive.sites import Site

MARKUP = "</script><img src=x onerror=alert(1)>&amp;\"'"
TWELVE = {
    f"Power {letter}": {"players": f"Player {letter}{letter}", "centres": [3] * 19 + [n + 1]}
    for n, letter in enumerate("ABCDEFGHIJKL")
}


def small_desk(root, shop):
    desk = TestDesk(root, shop)
    for file, content in SMALL_DESK.items():
        desk.write(file, content)
    return desk


@pytest.fixture(scope="session")
def sample_site(built_sample):
    return Site(built_sample)


@pytest.fixture(scope="session")
def site(tmp_path_factory, shop):
    """Three issues, of which the last is a draft, that take games through every turn."""
    desk = small_desk(tmp_path_factory.mktemp("story"), shop)
    desk.write("desk.yaml", "format: 1\nsite: {title: Annals, url: 'https://example.org/a&b'}\n")
    desk.write("registry/recat.yaml", "je: {new: rd10, name: Stab}\n")
    desk.write("registry/people.yaml", "Player Austria: {aliases: [Archduke Otto]}\n")
    starts = [
        {"number": "1980Aje", "gm": "Master One", "zine": "Elsewhere", "nickname": "Klinger"}
        | {"players": {"Aus": "Player Austria", "Eng": "Player England"}},
        {"number": "1980Brd10", "players": {"Aus": "Søren Müller-O'Hara"}, "gm": "Master One"},
        {"number": "1980Crb32", "players": {"Aus": "Hidden Fellow"}},
    ]
    desk.issue(1, {"starts": starts}, date="May 1980")
    desk.issue(
        2,
        {"text": "See 80A, 1980 Brd10 and 1985Z, in [80C](../1/index.html). A zeppelin flew."},
        {
            "finishes": [
                finish("1980Aje", vote="6 to 1"),
                finish(None, {"draw": ["Austria", "France"]}, variant="Stab"),
            ]
        },
        {"changes": [{"number": "1980B", "standbys": {"Aus": "Late Comer"}, "season": "F03"}]},
        date="June 1982",
    )
    desk.issue(
        3,
        {"corrections": [{"game": "zed/2/2", "number": "1979Qrd10", "note": "Found at last."}]},
        {
            "plot": True,
            "finishes": [
                {"number": "1983Auu01", "result": {"win": "Power L"}, "positions": TWELVE}
            ],
        },
        {"finishes": [finish("1983Brd10", {"win": "England"})]},
        {"overdue": 2},
        {"ratings": "vprs"},
        date="July 1983",
    )
    desk.run("release", "zed", 1)
    desk.run("release", "zed", 2)
    return Site.built(desk)


@pytest.fixture(scope="session")
def marked_up_site(tmp_path_factory, shop):
    """Markup in everything that an editor can type."""
    desk = small_desk(tmp_path_factory.mktemp("markup"), shop)
    quoted = "'" + MARKUP.replace("'", "''") + "'"
    name = MARKUP.replace(";", "").replace("(1)", "")
    desk.write("desk.yaml", f"format: 1\nsite: {{title: {quoted}, description: {quoted}}}\n")
    desk.write(
        "issues/zed/zine.yaml", "".join(f"{k}: {quoted}\n" for k in ("title", "editor", "masthead"))
    )
    desk.write(
        "ratings/vprs.yaml",
        f"system: vprs\ntitle: {quoted}\nboards: [{{name: {quoted}, size: 1}}]\n",
    )
    desk.write("registry/recat.yaml", f"je: {{new: uu01, name: {quoted}, note: {quoted}}}\n")
    desk.write(
        "registry/variants.yaml",
        f"uu01: {{name: {quoted}, designer: {quoted}, note: {quoted}, powers: any}}\n",
    )
    positions = {
        MARKUP: {"players": name, "centres": "4 9"},
        "B": {"players": "W" * 300, "centres": "4 0"},
    }
    words = dict.fromkeys(("nickname", "zine", "note", "vote"), MARKUP)
    game = {"number": "1989Auu01", "gm": name, "result": {"win": MARKUP}, "positions": positions}
    desk.issue(
        1,
        {"title": MARKUP, "text": f"Words: {MARKUP}"},
        {"plot": True, "finishes": [game | words]},
        {"corrections": [{"number": "1989A", "note": MARKUP}]},
        {"ratings": "vprs"},
        title=MARKUP,
    )
    return Site.built(desk)


@pytest.fixture
def tab(browser):
    """A telephone's page, which must end with no complaint and no request to any server."""
    page, complaints = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda fault: complaints.append(str(fault)))
    page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda r: r.url.startswith("file:") or complaints.append(r.url))
    yield page
    page.close()
    assert complaints == []
