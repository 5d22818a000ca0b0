import pytest
from pypdf import PdfWriter

from tests.desks import finish
from tests.pdfs import pdf_text
from tests.publish.archive.sites import Site

START = {
    "number": "1989Ard10",
    "players": {"Aus": "Quentin Xylo", "Eng": "Wrong Wombat"},
    "note": "Quentin Xylo organised it.",
}
CHANGE = {
    "number": "1989A",
    "gm": "Second GM",
    "standbys": {"Aus": "Yorick Zed"},
    "note": "Yorick Zed is in.",
}
ERRATUM = {"number": "1989A", "players": {"Eng": "Vera Umbel"}, "note": "Not Wrong Wombat."}
OPEN_GAME = {"number": "1989Brd10", "players": {"Aus": "Open Player"}}
NAMES = ("xylo", "wombat", "yorick", "umbel")
TO_GUNBOAT = {"corrections": [{"number": "1989A", "gunboat": True}]}
ENDING = {"finishes": [finish("1989A", same_game=True)]}


@pytest.fixture
def named(desk):
    """A released issue that names the players of 1989A in a start, a change and an erratum."""
    desk.issue(1, {"starts": [START, OPEN_GAME]}, {"changes": [CHANGE]}, {"corrections": [ERRATUM]})
    desk.run("release", "zed", 1)
    return desk


def leaks(site):
    return [file for name in NAMES for file in site.holding(name)]


def released_site(desk):
    return Site.built(desk, "--only", "html", "--released")


def test_a_game_corrected_to_gunboat_loses_its_players_in_the_old_issue(named):
    stored = named.read("issues/zed/1.edition.json")
    assert "zed/1/zed-1.txt" in leaks(Site.built(named, "zed", 1))
    named.issue(2, TO_GUNBOAT)
    site = Site.built(named, "zed", 1)
    assert leaks(site) == []
    page = site["zed/1/index.html"].text
    for words in (
        "[players withheld]",
        "[name withheld] organised it.",
        "[name withheld] takes over Austria",
        "New GM: Second GM",
        "Aus-Open Player",
    ):
        assert words in page
    for pdf in ("out/site/zed/1/zed-1.pdf", "out/print/zed-1.pdf"):
        text = pdf_text(named.root / pdf).lower()
        assert [name for name in (*NAMES, "open player") if name in text] == ["open player"]
    assert named.read("issues/zed/1.edition.json") == stored


def test_so_does_one_whose_variant_is_marked_gunboat(named):
    named.edit("registry/variants.yaml", "name: Stab", "name: Stab, gunboat: true")
    assert leaks(Site.built(named)) == []


def test_a_pseudonym_is_withheld_too(named):
    named.write("registry/people.yaml", "Quentin Xylo: {pseudonym: Masked Man}")
    named.issue(2, TO_GUNBOAT, {"changes": [{"number": "1989A", "note": "Masked Man is away."}]})
    assert Site.built(named).holding("masked") == []


def test_a_correction_hides_them_while_in_draft_and_a_finish_frees_them_once_released(named):
    named.issue(2, TO_GUNBOAT)
    assert leaks(released_site(named)) == []
    named.run("release", "zed", 2)
    named.issue(3, ENDING)
    assert leaks(released_site(named)) == []
    named.run("release", "zed", 3)
    page = released_site(named)["zed/1/index.html"].text
    assert "Aus-Quentin Xylo" in page
    assert "withheld" not in page


def test_a_round_robins_start_is_withheld_if_any_of_its_games_is_gunboat(desk):
    desk.issue(1, {"starts": [{"number": "1989A-Crd10", "players": ["Quentin Xylo"]}]})
    desk.issue(2, {"corrections": [{"number": "1989B", "gunboat": True}]})
    assert "[players withheld]" in Site.built(desk)["zed/1/index.html"].text


@pytest.mark.parametrize(
    "freed", [ENDING, {"corrections": [{"number": "1989A", "gunboat": False}]}]
)
def test_the_games_page_has_its_notes_whole_once_it_is_no_secret(desk, freed):
    start = START | {"gunboat": True}
    desk.issue(1, {"starts": [start]}, {"changes": [CHANGE]}, {"corrections": [ERRATUM]})
    desk.issue(2, freed)
    site = Site.built(desk)
    page = site["games/1989A.html"].text
    assert "withheld" not in page
    for words in ("Yorick Zed is in.", "Yorick Zed takes over Austria", "read: Eng-Vera Umbel"):
        assert words in page
    # Issue 1 may yet be mailed before issue 2.
    assert [file for file in leaks(site) if file.startswith("zed/1/")] == []


def test_the_issue_that_ends_a_game_withholds_nothing(desk):
    desk.issue(1, {"starts": [START | {"gunboat": True}]})
    desk.issue(2, {"changes": [CHANGE]}, ENDING)
    assert "Yorick Zed is in." in Site.built(desk)["zed/2/index.html"].text


def test_a_scan_that_may_name_them_draws_a_warning(desk):
    scan = PdfWriter()
    scan.add_blank_page(612, 792)
    scan.write(desk.root / "issues/zed/scan.pdf")
    desk.issue(1, {"starts": [START]}, scan="scan.pdf")
    assert [told[0] for told in desk.told("build", "--only", "html")] == ["unread-scan"]
    desk.issue(2, TO_GUNBOAT)
    said = desk.run("build", "--only", "html").stderr
    assert "issues/zed/scan.pdf may name the players of 1989A" in said


SEATED = {"number": "1989Ard10", "players": {"Aus": "Quentin Xylo"}}
UNDECIDED = finish(Austria={"players": "Quentin Xylo"}, unrated="orphaned")
del UNDECIDED["result"]


def public_players(desk):
    desk.run("export")
    return [file for file, data in desk.snapshot("out").items() if b"Xylo" in data]


@pytest.mark.parametrize(
    "said",
    [
        {"variant": "Stab (gunboat)"},
        {"variant": "Gun-boat Stab"},
        {"variant": "Stab, anonymous"},
        {"variant": "rb32"},
        {"number": "1989Arb40"},
        {"number": "1989Arb41-a"},
        {"number": "1989Arb42"},
    ],
)
def test_a_game_is_gunboat_if_any_name_of_its_variant_says_so(desk, said):
    more = "rb40: {name: Gunboat II}\nrb41: {name: Fog, subgames: {a: Gunboat}}\nrb42: {name: Mute}"
    desk.edit("registry/variants.yaml", "rd10:", f"{more}\nrd10:")
    desk.write("registry/recat.yaml", "zz: {new: rb42, name: Gunboat III}")
    desk.issue(1, {"starts": [SEATED | said]})
    assert desk.json("games")["games"][0]["gunboat"]
    assert leaks(Site.built(desk, "--only", "html")) == public_players(desk) == []


@pytest.mark.parametrize(
    "section",
    [
        {"starts": [SEATED | {"nickname": "Gunboat 3"}]},
        {"starts": [SEATED | {"note": "To be played gunboat."}]},
        {"starts": [SEATED], "title": "New gunboat games"},
        {"starts": [SEATED | {"number": "1989Arb32", "gunboat": False}]},
    ],
)
def test_in_doubt_the_players_are_withheld_until_an_erratum_says(desk, section):
    desk.issue(1, section)
    assert desk.codes() == ["maybe-gunboat"]
    assert public_players(desk) == []
    desk.issue(2, {"corrections": [{"number": "1989A", "gunboat": False}]})
    assert public_players(desk)


@pytest.mark.parametrize(
    "said",
    [
        {"note": "Not a gunboat game, but it has anonymous press."},
        {"zine": "The Gunboat Gazette"},
        {"nickname": "Gunboat Diplomacy", "gunboat": False},
    ],
)
def test_an_open_game_stays_open(desk, said):
    desk.issue(1, {"starts": [SEATED | said]})
    assert desk.codes() == []
    assert public_players(desk)


@pytest.mark.parametrize(
    "first",
    [
        {"starts": [SEATED | {"number": "1989A-Crd10"}]},
        {"changes": [{"number": "1989Ard10", "standbys": {"Aus": "Quentin Xylo"}}]},
        {"finishes": [UNDECIDED]},
    ],
)
def test_one_released_as_secret_stays_so_when_the_flag_is_lost(desk, first):
    desk.edit("registry/variants.yaml", "name: Stab", "name: Stab, gunboat: true")
    desk.issue(1, first)
    desk.run("release", "zed", 1)
    desk.edit("registry/variants.yaml", "name: Stab, gunboat: true", "name: Stab")
    assert leaks(released_site(desk)) == public_players(desk) == []


@pytest.mark.parametrize(
    "later",
    [
        {"corrections": [{"number": "1989A", "variant": "Stab"}]},
        {"changes": [{"number": "1989A", "note": "Late."}]},
        {
            "finishes": [
                UNDECIDED
                | {"number": "1989A", "statements": {"Aus": "Bye"}, "note": "Quentin Xylo led."}
            ]
        },
    ],
)
def test_only_a_result_ends_the_secret(desk, later):
    desk.issue(1, {"starts": [SEATED | {"number": "1989Arb32"}]})
    desk.issue(2, later)
    assert leaks(Site.built(desk, "--only", "html")) == public_players(desk) == []
    kind = "corrections" if "finishes" in later else "finishes"
    desk.issue(3, {kind: [{"number": "1989A", "result": "abandoned"}]})
    assert public_players(desk)


def test_a_released_finish_with_no_result_loses_its_players_too(desk):
    ended = UNDECIDED | {"gm": "First GM", "statements": {"Aus": "Farewell from Xylo."}}
    desk.issue(1, {"finishes": [ended]})
    desk.run("release", "zed", 1)
    desk.issue(2, TO_GUNBOAT)
    site = released_site(desk)
    assert leaks(site) == []
    assert "GM: First GM" in site["zed/1/index.html"].text
    assert site.holding("farewell") == []
    desk.issue(3, {"corrections": [{"number": "1989A", "result": "abandoned"}]})
    assert "games/1989A.html" in Site.built(desk, "--only", "html").holding("farewell")


def test_reopening_its_issue_does_not_free_them(desk):
    desk.issue(1, {"starts": [SEATED | {"gunboat": True}]})
    desk.run("release", "zed", 1)
    desk.run("reopen", "zed", 1)
    desk.issue(1, {"starts": [SEATED]})
    assert (desk.codes(), public_players(desk)) == (["maybe-gunboat"], [])
    desk.issue(1, {"starts": [SEATED | {"gunboat": False}]})
    assert desk.codes() == []
    assert public_players(desk)
