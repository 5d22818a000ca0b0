import io

import pytest
from pypdf import PdfReader

from tests.desks import finish
from tests.publish.archive.sites import Site, text_of

GUNBOAT = {"number": "1989Arb32", "players": {"Aus": "Quentin Xylo", "Eng": "Player Italy"}}


def test_gunboat_players_are_nowhere_until_the_game_ends(desk):
    desk.write("registry/people.yaml", "Quentin Xylo: {aliases: [Quux]}\n")
    change = {"number": "1989A", "standbys": {"Aus": "Yorick Zed"}, "note": "Yorick Zed is in."}
    desk.issue(1, {"starts": [GUNBOAT]}, {"changes": [change]}, {"finishes": [finish("1989Brd10")]})
    site = Site.built(desk)
    assert [site.holding(name) for name in ("xylo", "quux", "yorick")] == [[], [], []]
    assert "not named until it ends" in site["games/1989A.html"].text
    desk.issue(2, {"finishes": [finish("1989Arb32", Austria={"players": "Quentin Xylo"})]})
    holding = Site.built(desk).holding("xylo")
    assert {"games/1989A.html", "register/register.csv", "search/register/words-0.js"} <= set(
        holding
    )


def test_the_site_is_the_same_whoever_plays_in_a_running_gunboat_game(desk):
    finishes = {"finishes": [finish("1989Brd10")]}
    desk.issue(1, {"starts": [GUNBOAT]}, finishes)
    with_players = Site.built(desk).files
    desk.issue(1, {"starts": [{"number": "1989Arb32"}]}, finishes)
    assert Site.built(desk).files == with_players


@pytest.mark.parametrize(
    "fault, options", [([{"starts": "?"}], ()), ([], ("--only", "text")), ([], ("--released",))]
)
def test_a_drafts_new_secret_leaves_out_whatever_is_built(desk, fault, options):
    desk.issue(1, {"text": "Words."})
    desk.run("release", "zed", 1)
    start = GUNBOAT | {"number": "1989Ard10"}
    desk.issue(2, {"starts": [start]})
    assert Site.built(desk, "--only", "html,text").holding("xylo")
    desk.issue(2, {"starts": [start | {"gunboat": True}]}, *fault)
    desk.run("build", *options, status=1 if fault else 0)
    assert [name for name, data in desk.snapshot("out").items() if b"Xylo" in data] == []


def test_a_pseudonym_takes_the_real_name_off_every_page_and_address(desk):
    name = "Quentin Xylo"
    desk.write("desk.yaml", f"format: 1\nsite: {{title: By {name}, description: Of {name}}}\n")
    desk.write("issues/zed/zine.yaml", f"title: {name} Weekly\neditor: {name}\nmasthead: {name}\n")
    desk.write(
        "ratings/vprs.yaml",
        f"system: vprs\ntitle: The {name} Cup\nboards: [{{name: {name}, size: 2}}]\n",
    )
    desk.write("registry/recat.yaml", f"je: {{new: rd11, name: {name} Dip, note: Ask {name}}}\n")
    game = finish(Austria={"players": name}, gm=name, note=f"Thanks, {name}.")
    desk.issue(1, {"finishes": [game]}, {"text": "Quux wrote."}, {"ratings": "vprs"})
    desk.run("release", "zed", 1)
    assert "players/quentin-xylo.html" in Site.built(desk).files
    desk.write("registry/people.yaml", f"{name}: {{pseudonym: Masked Man, aliases: [Quux]}}\n")
    site = Site.built(desk)
    assert site.holding("xylo") + site.holding("quux") == []
    assert site["zed/1/index.html"].links["Masked Man"] == "players/masked-man.html"


def test_the_address_for_paper_is_on_paper_only(desk):
    desk.write("issues/zed/zine.yaml", "title: Zed\npaper_address: 9 Hidden Lane\n")
    desk.issue(1, {"text": "Words."})
    site = Site.built(desk, "--only", "pdf,html")

    def words(pdf):
        return PdfReader(io.BytesIO(pdf)).pages[0].extract_text()

    assert "Hidden" in words((desk.root / "out/print/zed-1.pdf").read_bytes())
    assert "Hidden" not in words(site.files["zed/1/zed-1.pdf"])
    assert site.holding("Hidden Lane") == []


def test_drafts_and_what_rests_on_them_say_so(site):
    def says_so(address):
        return "not yet released" in text_of(site[address].tree.find("body"))

    drafts = [
        "zed/3/index.html",
        "games/1983B.html",
        "players/player-italy.html",
        "ratings/vprs.html",
    ]
    assert all(map(says_so, drafts))
    assert not any(
        map(says_so, ["zed/2/index.html", "games/1980A.html", "players/master-one.html"])
    )
    assert [row[0] for row in site["zed/index.html"].rows("issues")] == [
        "Zed #3 draft",
        "Zed #2",
        "Zed #1",
    ]
    assert site.files["zed/3/zed-3.txt"].startswith(b"[DRAFT.")
    assert b"DRAFT" not in site.files["zed/2/zed-2.txt"]


def test_building_the_released_issues_removes_the_drafts_and_nothing_of_the_editors(desk):
    desk.issue(1, {"finishes": [finish()]})
    desk.run("release", "zed", 1)
    desk.issue(2, {"finishes": [finish("1989Brd10", Italy={"players": "New Comer"})]})
    assert Site.built(desk).holding("comer")
    desk.write("out/site/games/mine.txt", "Mine.")
    site = Site.built(desk, "--only", "html", "--released")
    assert site.holding("comer") + site.holding("1989B") + site.holding("zed/2") == []
    assert site.files["games/mine.txt"] == b"Mine."
    assert site.broken_links() == []
