"""A box of scans, from the files' names to what the gate makes of their words."""

import io
import os
import shutil
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from tests.desks import TestDesk, finish
from tests.publish.archive.sites import Site
from tests.scans import scan_of
from zinepress.desk.folder import known_pdfs
from zinepress.importers.scan_names import number_and_date

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="there is no Tesseract")
FILLER = "and so the armies marched on " * 5
PSEUDONYM = "Rene Muller: {pseudonym: The Fox}\n"


def with_text(*pages, covered=""):
    canvas = Canvas(stream := io.BytesIO(), (900, 500), invariant=1)
    for page in pages:
        for n, line in enumerate([*page.split("\n"), FILLER]):
            canvas.drawString(40, 450 - 20 * n, line)
        if covered:
            canvas.drawString(40, 100, covered)
            canvas.rect(30, 90, 400, 30, fill=1)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


@pytest.fixture
def box(tmp_path):
    return TestDesk(tmp_path / "box")


def bring(desk, box, *options, status=0):
    return desk.json("import-scans", box.root, "--zine", "zed", *options, status=status)


def codes(answer):
    return [problem["code"] for problem in answer["problems"]]


def searched(desk):
    return b"".join(desk.snapshot("out/site/search").values()).decode().lower()


@pytest.mark.parametrize(
    ("name", "number", "date"),
    [
        ("Zed 12 March 1987.pdf", "12", "March 1987"),
        ("Zed #12, 3 March 1987.pdf", "12", "3 March 1987"),
        ("zed_007_1987-03.tif", "7", "March 1987"),
        ("1987-03-15 zed 40.PDF", "40", "15 March 1987"),
        ("zed12_19870315.pdf", "12", "15 March 1987"),
        ("ZED05mar87.pdf", "5", "March 1987"),
        ("Zed 9 (Jul-Aug 1990).pdf", "9", "Jul/Aug 1990"),
        ("Zed 10 Winter 1990-91.pdf", "10", "Winter 1990/91"),
        ("zed-79.2-1988.pdf", "79.2", "1988"),
        ("zed-12-1988.pdf", "12", "1988"),
        ("1987/zed 00.pdf", "0", "1987"),
        ("Zed 12a.pdf", "12a", ""),
        ("Zed v2 n3 1988.pdf", "", "1988"),
        ("Zed 12 03-04-87.pdf", "", ""),
        ("May 1987.pdf", "", "May 1987"),
    ],
)
def test_a_name_gives_only_what_is_sure(name, number, date):
    assert number_and_date(name, "Zed") == (number, date)


def test_a_figure_in_the_title_is_no_number_or_year():
    assert number_and_date("1961_and_all_that_04.pdf", "1961 and All That") == ("4", "")


def test_a_box_is_confirmed_then_released_together_and_only_once(desk, box):
    box.write("Zed 1 1986.pdf", with_text("One", "Two"))
    box.write("copy of 1.pdf", with_text("One", "Two"))
    box.write("last.pdf", with_text("Three"))
    box.write("notes.doc", b"")
    before = desk.snapshot()
    assert [p["subject"] for p in bring(desk, box, status=1)["problems"]] == ["last.pdf"]
    assert codes(bring(desk, box, "--set", "last.pdf", "1", "1987", status=1)) == ["bad-scan"] * 2
    assert codes(bring(desk, box, "--set", "last.pdf", "../2", "1987", status=1)) == ["bad-scan"]
    mended = "--set", "last.pdf", "2", "May 1987"
    assert bring(desk, box, *mended, "--dry-run")["added"] == [] and desk.snapshot() == before
    assert bring(desk, box, *mended)["released"] == ["zed/1", "zed/2"]
    assert [str(issue.date) for issue in desk.read_project().desk.issues] == ["1986", "May 1987"]
    after = desk.snapshot()
    assert {scan["state"] for scan in bring(desk, box)["scans"]} == {"here"}
    assert desk.snapshot() == after and desk.codes() == []
    site = Site.built(desk, "--released")
    assert "2 pages" in site["zed/1/index.html"].text
    for page, cover in ("zed/1/index.html", "1/scan~cover.jpg"), ("zed/index.html", "2/scan~cover"):
        assert cover.encode() in site.files[page]
    assert site.files["zed/2/scan~cover.jpg"].startswith(b"\xff\xd8")


def test_a_scan_joins_its_imported_games_but_replaces_no_issue(desk, box):
    desk.issue(1, {"finishes": [finish()]}, imported=True)
    desk.issue(2, {"text": "Typed."})
    box.write("1.pdf", with_text("We report 89A."))
    box.write("2 1989.pdf", with_text("Another"))
    assert codes(bring(desk, box, status=1)) == ["bad-scan"]
    other_year = "--skip", "2 1989.pdf", "--set", "1.pdf", "1", "1975"
    assert codes(bring(desk, box, *other_year, status=1)) == ["bad-scan"]
    answer = bring(desk, box, "--skip", "2 1989.pdf")
    assert (answer["added"], answer["released"]) == (["zed/1"], [])
    first = desk.read_project().desk.issues[0]
    assert (first.scan, len(list(first.entries()))) == ("issues/zed/1.pdf", 1)


def test_a_damaged_file_is_named_and_the_rest_come_in(desk, box):
    box.write("1 1986.pdf", with_text("One")[:-200])
    whole = scan_of("A", "B", "C", kind="TIFF", compression="group4")
    box.write("2 1986.tif", whole[: len(whole) // 2])
    box.write("3 1986.pdf", with_text("Three"))
    answer = bring(desk, box, status=1)
    assert (codes(answer), answer["released"]) == (["unreadable"] * 2, ["zed/3"])


def test_a_pdf_left_in_the_zines_folder_is_told_of_and_taken_where_it_lies(desk):
    desk.write("issues/zed/Zed 4 (1986).pdf", with_text("Four"))
    assert desk.told("check") == [
        ("stray-pdf", "issues/zed/zine.yaml:1", "import-scans --zine zed")
    ]
    assert desk.json("import-scans", "--zine", "zed")["released"] == ["zed/4"]
    assert desk.codes() == [] and not (desk.root / "issues/zed/4.pdf").exists()


@needs_tesseract
def test_a_tiff_is_read_once_and_its_words_can_be_mended(desk, box, monkeypatch):
    pages = "A zeppelin flew over Trieste.", "The game 1989A has ended.\nBoardman number 1989B."
    box.write("zed 1 1986.tiff", scan_of(*pages, kind="TIFF", compression="group4", artist="Owner"))
    desk.issue(2, {"finishes": [finish(), finish("1989Brd10", {"win": "England"})]})
    with monkeypatch.context() as without:
        without.setenv("PATH", "")
        assert codes(bring(desk, box)) == ["unread-scan"]
    unread = ("unread-scan", "issues/zed/1.yaml:4", "import-scans --zine zed")
    assert unread in desk.told("build", "--only", "html")
    assert bring(desk, box)["read"] == ["zed/1"]
    pdf = (desk.root / "issues/zed/1.pdf").read_bytes()
    assert [tuple(page.mediabox)[2:] for page in PdfReader(io.BytesIO(pdf)).pages] == [
        (612, 396)
    ] * 2
    assert b"Owner" not in pdf
    desk.edit("issues/zed/1.words.txt", "zeppelin", "dirigible")
    assert bring(desk, box)["read"] == []
    monkeypatch.setenv("PATH", "")
    site = Site.built(desk, "--only", "html")
    assert "dirigible" in searched(desk) and "zeppelin" not in searched(desk)
    assert b'zed/1/zed-1.pdf#page=2">page 2' in site.files["games/1989A.html"]
    assert b"#page=" not in site.files["games/1989B.html"]


@needs_tesseract
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("real-name", "A letter from Rene Mul-\nler of Ohio."),
        ("real-name", "Muller, Rene\nOther, Fellow"),
        ("secret-player", "Number\n1989A\n1990B\n\nPlayer\nQuentin Xylo\nOther Fellow"),
    ],
)
def test_a_secret_in_a_picture_waits_for_the_editor(desk, box, code, words):
    desk.write("registry/people.yaml", PSEUDONYM)
    desk.issue(9, {"starts": [{"number": "1989Arb32", "players": {"Aus": "Quentin Xylo"}}]})
    box.write("1 1986.pdf", scan_of("Nothing is here.", words, mode="L"))
    answer = bring(desk, box, status=1)
    assert (codes(answer), answer["released"]) == (["not-released", code], [])
    assert "Page 2 of issues/zed/1.pdf" in answer["problems"][1]["message"]
    desk.run("build", "--only", "html", status=1)
    assert not list(desk.root.glob("out/site/zed/1/*.pdf")) and "#page=" not in searched(desk)
    desk.write("desk.yaml", "format: 1\npublish_anyway: [issues/zed/1.pdf]\n")
    assert bring(desk, box)["released"] == ["zed/1"]
    assert "zed/1/zed-1.pdf" in Site.built(desk, "--only", "html").files
    assert "muller" not in searched(desk) and "fox" not in searched(desk)


def test_covered_words_are_never_found_even_if_they_were_read_before(desk, box):
    box.write("1 1986.pdf", with_text("Write to Acacia Avenue", covered="Laburnum Lane"))
    bring(desk, box, "--drafts")
    desk.run("build", "--only", "html")
    assert "acacia" in searched(desk) and "laburnum" not in searched(desk)
    desk.write("issues/zed/1.pdf", with_text("Write to us", covered="Acacia Avenue"))
    desk.run("build", "--only", "html")
    assert "acacia" not in searched(desk)
    answer = bring(desk, box)
    assert (answer["added"], answer["read"], answer["released"]) == ([], ["zed/1"], ["zed/1"])


@needs_tesseract
def test_a_scan_that_was_replaced_is_read_before_it_is_released(desk, box):
    desk.write("registry/people.yaml", PSEUDONYM)
    box.write("1 1986.pdf", scan_of("Nothing is here.", mode="L"))
    bring(desk, box, "--drafts")
    desk.write("issues/zed/1.pdf", scan_of("A letter from Rene Muller", mode="L"))
    assert [told[0] for told in desk.told("release", "zed", 1, status=1)] == ["real-name"]
    desk.write("issues/zed/1.pdf", scan_of("A letter from a zeppelin", mode="L"))
    desk.run("release", "zed", 1)
    desk.issue(2, {"text": "The current issue."})
    index = Site.built(desk, "--only", "html")["zed/index.html"].text
    assert "zeppelin" in searched(desk) and index.index("The issues") < index.index("The covers")


def test_a_name_taken_out_of_the_kept_words_is_still_found_in_the_scans_own_text(desk, box):
    box.write("1 1986.pdf", with_text("One", "A letter from Rene Muller"))
    bring(desk, box, "--drafts")
    assert {scan["state"] for scan in bring(desk, box, "--dry-run")["scans"]} == {"draft"}
    desk.write("registry/people.yaml", PSEUDONYM)
    assert "Page 2 of issues/zed/1.pdf" in desk.json("check", status=1)["problems"][0]["message"]
    desk.edit("issues/zed/1.words.txt", "Rene Muller", "a reader")
    assert codes(desk.json("check", status=1)) == ["real-name"]


def test_building_again_reads_no_scan_but_notices_a_changed_one(desk, box):
    desk.write("registry/people.yaml", PSEUDONYM)
    box.write("1 1986.pdf", with_text("Ruled by Queen Mab"))
    bring(desk, box)
    scan, opened = desk.root / "issues/zed/1.pdf", []
    os.utime(scan, (1e9, 1e9))
    desk.run("build")
    index = desk.snapshot("out/site/search/scans")
    known_pdfs.cache_clear()  # As in a new process.
    sys.addaudithook(
        lambda event, said: event == "open" and opened is not None and opened.append(said[0])
    )
    desk.run("build")
    desk.issue(2, {"finishes": [finish()]})
    desk.run("build")
    desk.issue(3, {"starts": [{"number": "1990Arb32", "players": {"Aus": "Quentin Xylo"}}]})
    desk.run("build", "--only", "html")
    names, opened = {Path(str(file)).name for file in opened}, None
    assert "2.yaml" in names and names.isdisjoint({"1.pdf", "zed-1.pdf"})
    assert desk.snapshot("out/site/search/scans") == index
    desk.write("registry/people.yaml", "Queen Mab: {pseudonym: The Fairy}\n")
    assert ("real-name", "issues/zed/1.yaml:4") in desk.told("build", status=1)
    scan.write_bytes(scan.read_bytes().replace(b"ReportLab", b"ReportLib"))
    os.utime(scan, (1e9, 1e9))
    assert "released-edited" in desk.codes()
