import email
import io
import zipfile

import pytest
from weasyprint import HTML

from tests.desks import finish
from tests.office.post.postroom import at_home, mailed, set_terms, subscribe
from tests.pdfs import pdf_text
from tests.publish.archive.sites import Site
from zinepress.actions.desk.housekeeping import packed_files
from zinepress.actions.press.building import build_archive
from zinepress.actions.press.paper import mailing_pdf
from zinepress.actions.press.web import archive_file, archive_zip
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder
from zinepress.model.problems import Refusal
from zinepress.model.sections import IssueRef
from zinepress.register.masks import Mask

GUNBOAT = {"number": "1989Arb32", "nickname": "Night Watch", "players": {"Aus": "Quentin Xylo"}}
OPEN = {"number": "1989Brd10", "players": {"Eng": "Quentin Xylo"}}
PSEUDONYM = "René Müller: {pseudonym: The Sultan}\n"
SLIP = "- text: |\n    Quentin Xylo sends greetings.\n\n    In 1989A, Quentin Xylo is late.\n"


def reported(desk, status):
    problems = desk.json("check", status=status)["problems"]
    return [(p["code"], p["file"], p["line"]) for p in problems]


def pdf_saying(words):
    return HTML(string=f"<p>{words}</p>").write_pdf()


@pytest.mark.parametrize(
    "written",
    [
        *("Rene Muller", "RENÉ MÜLLER", "Rene\u0301 Mu\u0308ller", "Rene Mueller"),
        *("René J. Müller", "Rene J Muller", "René Jean Müller", 'René "Ren" Müller'),
        *("R. Müller", "Müller, René", "Ren&eacute;&nbsp;M&uuml;ller", "René\nMül\u00adler"),
    ],
)
def test_a_name_is_found_however_it_is_written(written):
    assert Mask({"René Müller": "X"})(f"Ask {written} now.") == "Ask X now."


@pytest.mark.parametrize(
    "other", ["René Müller Jr.", "Irené Müller", "René Müllerson", "René and Müller", "A. Müller"]
)
def test_other_names_are_left(other):
    assert Mask({"René Müller": "X"})(other) == other


def test_a_middle_name_may_be_dropped_but_not_changed():
    mask = Mask({"Ann B. Reader": "X"})
    assert mask("Ann Reader; Ann Beth Reader; Ann C. Reader") == "X; X; Ann C. Reader"


def test_a_real_name_reaches_no_file(desk):
    desk.write("registry/people.yaml", PSEUDONYM)
    drawing = '<title>By Rene Muller</title><text y="20">René J. Müller</text>'
    desk.write(
        "issues/zed/map.svg",
        f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40">{drawing}</svg>',
    )
    desk.write("templates/archive/site.css", "/* By René Müller */")
    positions = {
        "René Müller": {"players": "Rene J. Muller", "centres": "5 18"},
        "Atlantis": {"players": "Reader Two", "centres": "4 0"},
    }
    game = {"number": "1989Auu01", "result": {"win": "René Müller"}, "positions": positions}
    desk.issue(1, {"finishes": [game]}, {"text": "Thanks, Rene Muller. ![Map](map.svg)"})
    site = Site.built(desk, "--only", "pdf,html,text")
    desk.run("export")
    assert site.holding("Muller") + site.holding("Müller") + site.holding("Rene") == []
    assert "won by The Sultan" in site["games/1989A.html"].text
    made = [desk.read(f"out/{n}") for n in ("text/zed-1.txt", "export/register.csv")]
    for text in (*made, pdf_text(desk.root / "out/print/zed-1.pdf")):
        assert "Sultan" in text
        assert "Müller" not in text
        assert "Muller" not in text


@pytest.mark.parametrize("typed", ["Rene Muller", "René J. Müller", "René Jean Müller"])
def test_a_player_who_may_be_him_is_masked_and_the_editor_is_asked(desk, typed):
    desk.write("registry/people.yaml", PSEUDONYM)
    desk.issue(1, {"finishes": [finish(Austria={"players": typed})]})
    assert desk.codes() == ["near-name"]
    assert desk.read_project().view.register.games()[0].players[0] == "The Sultan"


def test_someone_marked_as_another_person_keeps_his_name(desk):
    desk.write("registry/people.yaml", PSEUDONYM + "Rene Muller: {distinct_from: [René Müller]}\n")
    game = finish(Austria={"players": "Rene Muller"}, Italy={"players": "René Müller"})
    desk.issue(1, {"finishes": [game]})
    assert {"players/rene-muller.html", "players/the-sultan.html"} <= set(Site.built(desk).files)


@pytest.mark.parametrize("key", ["nickname", "zine"])
@pytest.mark.parametrize("words", ["Quentin Xylo's Revenge", "Xylo's Revenge"])
def test_a_secret_player_is_withheld_from_his_games_names(desk, key, words):
    desk.issue(1, {"starts": [GUNBOAT | {key: words}]})
    assert reported(desk, 0) == [("name-withheld", "issues/zed/1.yaml", 3)]
    assert Site.built(desk).holding("xylo") == []


@pytest.mark.parametrize(
    "section",
    [
        {"text": "Quentin Xylo is late in 89A."},
        {"text": "Xylo is late in Night Watch."},
        {"text": "## 1989A\n\nQ. Xylo is late."},
        {"text": "The players in 1989A\n- Austria: Quentin Xylo"},
        {"text": "Late in 1989A:\n\nQuentin Xylo"},
        {"text": "| 1989A | Player |\n|---|---|\n| Austria | Quentin Xylo |"},
        {"title": "News of 1989Arb32", "text": "Quentin Xylo is late."},
        {"corrections": [{"note": "In 1989A read Quentin Xylo."}]},
        {"letters": [{"from": "Reader One", "text": "Is Quentin Xylo in 1989A?"}]},
    ],
)
def test_naming_him_beside_his_game_is_an_error(desk, section):
    desk.issue(1, {"starts": [GUNBOAT]}, section)
    assert reported(desk, 1) == [("secret-player", "issues/zed/1.yaml", 4)]
    desk.run("build", "--only", "html,text", status=1)
    assert [name for name, data in desk.snapshot("out").items() if b"Xylo" in data] == []


def test_he_may_write_a_letter_and_play_an_open_game(desk):
    desk.write("desk.yaml", "format: 1\nsite: {title: The Quentin Xylo Register}\n")
    desk.edit("issues/zed/zine.yaml", "The Editor", "Quentin Xylo")
    letter = {"from": "Quentin Xylo", "text": "Who is winning 1989A?"}
    ended = finish("1989Crd10", Austria={"players": "Quentin Xylo"}, note="1989A follows it.")
    desk.issue(
        1,
        {"starts": [GUNBOAT, OPEN]},
        {
            "changes": [
                {"number": "1989A", "note": "Slow."},
                {"number": "1989B", "gm": "Quentin Xylo"},
            ]
        },
        {"finishes": [ended]},
        {"text": "- 1989A is slow.\n- Quentin Xylo is well."},
        {"title": "On 1989A", "letters": [letter]},
        {"text": "1989A is slow.\n\nQuentin Xylo won 1989C, and plays in 1989AB."},
    )
    assert reported(desk, 0) == []
    page = Site.built(desk, "--only", "pdf,html,text")["zed/1/index.html"].text
    assert "withheld" not in page
    desk.run("export")


def test_the_error_stops_a_release_and_a_waiver_covers_only_its_own_section(desk):
    desk.issue(1, {"starts": [GUNBOAT]}, SLIP)
    assert reported(desk, 1) == [("secret-player", "issues/zed/1.yaml", 7)]
    assert desk.told("release", "zed", 1, status=1) == [
        ("secret-player", "issues/zed/1.yaml:7", "set waive [secret-player]")
    ]
    waived = SLIP + "  waive: [secret-player]"
    desk.issue(1, {"starts": [GUNBOAT]}, waived, SLIP)
    assert reported(desk, 1) == [("secret-player", "issues/zed/1.yaml", 12)]
    desk.issue(1, {"starts": [GUNBOAT]}, waived)
    desk.run("release", "zed", 1)
    assert "In 1989A, Quentin Xylo is late." in Site.built(desk)["zed/1/index.html"].text


def test_a_covering_note_and_an_enclosure_are_read_too(desk):
    desk.write("issues/zed/flyer.pdf", pdf_saying("1989A: Austria is Quentin Xylo"))
    note = "Quentin Xylo leads in 1989A."
    desk.issue(1, {"starts": [GUNBOAT]}, covering_note=note, enclose=["flyer.pdf"])
    assert reported(desk, 1) == [("secret-player", "issues/zed/1.yaml", n) for n in (2, 3)]


def test_an_attachment_is_not_named_for_a_secret(desk):
    desk.write("registry/people.yaml", PSEUDONYM)
    names = ["rene-muller.pdf", "Xylo in 1989A.pdf", "house-rules.pdf"]
    for name in names:
        desk.write(f"issues/zed/{name}", pdf_saying("Words."))
    set_terms(desk, "{price: 0.50}", email="editor@example.org")
    subscribe(desk, "Reader One,,one@example.org", heads="name,address,email")
    desk.issue(1, {"starts": [GUNBOAT]}, enclose=names)
    desk.run("release", "zed", 1)
    desk.run("mail", "zed", 1)
    [sent] = mailed(desk, "email").iterdir()
    parts = email.message_from_bytes(sent.read_bytes()).walk()
    assert list(filter(None, (part.get_filename() for part in parts))) == [
        *("zed-1.pdf", "The Sultan.pdf", "[name withheld] in 1989A.pdf", "house-rules.pdf")
    ]


def test_a_real_name_in_a_zines_address_is_an_error(desk):
    desk.write("registry/people.yaml", PSEUDONYM)
    desk.write("issues/rene-muller/zine.yaml", "title: Weekly")
    desk.issue(1, {"text": "Words."}, zine="rene-muller")
    assert reported(desk, 1) == [("real-name", "issues/rene-muller/zine.yaml", 1)]


def test_a_booklet_made_before_a_pseudonym_is_withdrawn(desk):
    set_terms(desk, "{price: 0.50}")
    subscribe(desk, *at_home(1))
    desk.write("post.yaml", "form: booklet")
    desk.issue(1, {"text": "Thanks to René Müller."})
    desk.run("release", "zed", 1)
    desk.run("mail", "zed", 1)
    workspace, ref = Workspace(Folder(desk.root), desk.shop), IssueRef("zed", "1")
    assert mailing_pdf(workspace, ref, "booklet.pdf")
    desk.write("registry/people.yaml", PSEUDONYM)
    assert mailing_pdf(workspace, ref, "booklet.pdf") is None
    desk.run("build", "--only", "text")
    assert not mailed(desk, "booklet.pdf").exists()


def test_released_prose_loses_a_name_that_has_since_become_secret(desk):
    desk.issue(1, {"starts": [GUNBOAT | {"number": "1989Ard10"}]}, SLIP)
    desk.run("release", "zed", 1)
    Site.built(desk)
    desk.issue(2, {"corrections": [{"number": "1989A", "gunboat": True}]})
    page = Site.built(desk)["zed/1/index.html"].text
    assert "Quentin Xylo sends greetings." in page
    assert "In 1989A, [name withheld] is late." in page


def test_a_template_cannot_go_round_the_gate(desk):
    desk.issue(1, {"starts": [GUNBOAT]})
    desk.write("templates/archive/bottom.html", "<hr>\n<p>1989A: Quentin Xylo</p>")
    for _ in range(2):
        said = desk.run("build", "--only", "html", status=1).stderr
        assert said.count("templates/archive/bottom.html:2") == 1
        assert not any(b"Xylo" in data for data in desk.snapshot("out/site").values())


@pytest.mark.parametrize(
    "link",
    [
        '<a href="mailto:rene.muller@example.org">Write</a>',
        '<a href="https://example.org/Ren%C3%A9-M%C3%BCller/">Home</a>',
        '<img src="rene_muller.png" alt="">',
        '<a href="players/quentin-xylo.html">1989A</a>',
        '<a title="Quentin Xylo" href="games/1989A.html">Our game</a>',
    ],
)
def test_a_templates_links_are_read_too(desk, link):
    desk.write("registry/people.yaml", PSEUDONYM)
    desk.issue(1, {"starts": [GUNBOAT]})
    desk.write("templates/archive/bottom.html", f"<hr>\n{link}")
    said = desk.run("build", "--only", "html", status=1).stderr
    assert "templates/archive/bottom.html:2" in said
    assert not any(link.encode() in data for data in desk.snapshot("out/site").values())


def test_a_released_scan_with_a_real_name_is_kept_out_until_it_is_listed(desk):
    desk.write("issues/zed/old.pdf", pdf_saying("Edited by Rene Muller"))
    desk.issue(1, scan="old.pdf")
    desk.run("release", "zed", 1)
    assert "zed/1/zed-1.pdf" in Site.built(desk, "--only", "pdf,html").files
    desk.write("registry/people.yaml", PSEUDONYM)
    assert reported(desk, 1) == [("real-name", "issues/zed/1.yaml", 2)]
    assert "list issues/zed/old.pdf under publish_anyway" in desk.run("build", status=1).stderr
    assert [name for name in desk.snapshot("out") if name.endswith(".pdf")] == []
    desk.write("desk.yaml", "format: 1\npublish_anyway: [issues/zed/old.pdf]\n")
    assert "zed/1/zed-1.pdf" in Site.built(desk).files


def test_what_was_made_before_a_pseudonym_is_not_offered(desk):
    desk.issue(1, {"finishes": [finish(Austria={"players": "Rene Muller"})]})
    desk.run("release", "zed", 1)
    desk.run("export")
    desk.run("build", "--only", "pdf,text")
    workspace = Workspace(Folder(desk.root), desk.shop)
    build_archive(workspace)
    assert "out/export/register.csv" in packed_files(workspace)
    assert (
        "players/rene-muller.html" in zipfile.ZipFile(io.BytesIO(archive_zip(workspace))).namelist()
    )
    desk.write("registry/people.yaml", PSEUDONYM)
    assert packed_files(workspace) == {}
    assert archive_file(workspace, "players/rene-muller.html") is None
    with pytest.raises(Refusal):
        archive_zip(workspace)
    desk.run("build", "--only", "text")
    assert list(desk.snapshot("out")) == ["out/text/zed-1.txt"]
    build_archive(workspace)
    assert (
        "players/the-sultan.html" in zipfile.ZipFile(io.BytesIO(archive_zip(workspace))).namelist()
    )


def test_a_build_deletes_an_export_of_a_drafts_game_that_has_become_gunboat(desk):
    desk.issue(1, "- starts: [{number: 1989Ard10, players: {Austria: Rene Muller}}]")
    desk.run("export")
    desk.run("build", "--only", "text")
    assert any(b"Muller" in data for data in desk.snapshot("out/export").values())
    desk.edit("issues/zed/1.yaml", "players:", "gunboat: true, players:")
    desk.run("build", "--only", "text")
    assert not any(b"Muller" in data for data in desk.snapshot("out/export").values())


@pytest.mark.parametrize(
    ("drawing", "codes"),
    [
        ('<g id="rene-muller"/>', ["real-name"]),
        ("<g id='Rene_x20_Muller'/>", ["real-name"]),
        ('<g id="mapByReneMuller"/>', ["real-name"]),
        ("<!-- By Rene Muller, and never published -->", []),
        ('<g id="1989A-Quentin-Xylo"/>', ["secret-player"]),
        ('<text>1989A</text><g id="Quentin_Xylo"/>', ["secret-player"]),
        ("<text>1989A</text><text>Quentin Xylo</text>", ["secret-player"]),
        ('<text>1989A</text><g id="Austria"/>', []),
        ('<g id="Quentin_Xylo"/>', []),
    ],
)
def test_a_drawing_is_read_whole_with_its_tags(desk, drawing, codes):
    desk.write("registry/people.yaml", PSEUDONYM)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40">{drawing}</svg>'
    desk.write("issues/zed/map.svg", svg)
    start = {"number": "1989Arb32", "players": {"Austria": "Quentin Xylo"}}
    desk.issue(1, {"starts": [start]}, {"text": "![Map](map.svg)"})
    assert [p.code for p in desk.read_project().problems_and_leaks if p.is_error] == codes


def test_two_secret_games_of_one_nickname_are_both_guarded(desk):
    twin = GUNBOAT | {"number": "1989Brb32", "players": {"Aus": "Reader Two"}, "same_game": False}
    desk.issue(1, {"starts": [GUNBOAT, twin]}, {"text": "Xylo is late in Night Watch."})
    assert reported(desk, 1) == [("secret-player", "issues/zed/1.yaml", 4)]


def test_a_file_that_may_name_a_player_excuses_no_other_file(desk):
    other = {"number": "1989Brb32", "players": {"Aus": "Reader Two"}}
    desk.issue(1, {"starts": [GUNBOAT, other]})
    desk.write("desk.yaml", "format: 1\npublish_anyway: [templates/archive/top.html]\n")
    desk.write("templates/archive/top.html", "<p>1989A: Quentin Xylo</p>")
    desk.write("templates/archive/bottom.html", "<p>1989B: Reader Two</p>")
    said = desk.run("build", "--only", "html", status=1).stderr
    assert "templates/archive/bottom.html:1" in said
    assert not any(b"Reader Two" in data for data in desk.snapshot("out/site").values())
