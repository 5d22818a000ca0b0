import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.desks import finish
from tests.publish.archive.sites import Site
from zinepress.model.names import fold
from zinepress.publish.archive import addresses


def test_a_game_keeps_its_address_when_its_designator_changes(desk):
    desk.issue(1, {"starts": [{"number": "1989Ard10"}]})
    assert Site.built(desk)["games/1989A.html"].tree.find(".//h1").text == "1989Ard10"
    desk.issue(2, {"corrections": [{"number": "1989Auu01"}]})
    assert Site.built(desk)["games/1989A.html"].tree.find(".//h1").text == "1989Auu01"


def test_the_old_address_of_a_game_that_was_given_its_number_leads_on(site):
    assert site["games/zed-2-2.html"].forwards_to == "games/1979Q.html"
    assert "games/1979Q.html" in site["zed/2/index.html"].links.values()


def test_a_name_that_becomes_an_alias_leads_on_even_from_a_released_issue(desk):
    desk.issue(1, {"finishes": [finish()]})
    desk.run("release", "zed", 1)
    desk.write("registry/people.yaml", "Full Name: {aliases: [Player Italy]}\n")
    site = Site.built(desk)
    assert site["players/player-italy.html"].forwards_to == "players/full-name.html"
    assert site["zed/1/index.html"].links["Player Italy"] == "players/full-name.html"


def test_a_variant_that_gains_a_number_leads_on(desk):
    desk.issue(1, {"finishes": [finish(None, variant="New Thing")]})
    assert Site.built(desk)["variants/named-new-thing.html"].rows("games")
    desk.write("registry/variants.yaml", "rd99: {name: New Thing}\n")
    assert Site.built(desk)["variants/named-new-thing.html"].forwards_to == "variants/rd99.html"


def test_the_addresses_of_players_are_fixed():
    assert addresses.player("Lee Kendter Jr.") == "players/lee-kendter-jr.html"
    assert addresses.player("Con") == "players/~con.html"
    assert addresses.player("Index") == "players/~index.html"
    # printf 'zoë' | sha256sum
    assert addresses.player("Zoë") == "players/zoe--2752b88686.html"


NAMES = st.text("aAéeß -.'/\\~:名", min_size=1, max_size=4) | st.text(min_size=1, max_size=300)


@pytest.mark.slow
@given(st.lists(NAMES, max_size=20))
def test_any_two_people_have_safe_and_different_addresses(names):
    found = {addresses.player(name) for name in names}
    assert len(found) == len(set(map(fold, names)))
    assert all(re.fullmatch(r"players/~?[a-z0-9-]{1,80}\.html", address) for address in found)


def test_odd_names_of_zines_issues_and_lists_make_sound_links(desk):
    desk.write("issues/_größe/zine.yaml", "title: Größe\n")
    desk.write("ratings/index.yaml", "system: calhamer\n")
    desk.issue("79.2", {"finishes": [finish(None)]}, zine="_größe")
    site = Site.built(desk)
    assert site.broken_links() == []
    assert site["ratings/~index.html"].rows("ratings")
    assert (site.root / ".nojekyll").exists()
