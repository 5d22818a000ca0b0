import io
import re

import pypdf
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from tests.desks import finish
from tests.pdfs import column_lines, font_names, images, overflow, page_lines, pdf_text
from zinepress.files import fonts
from zinepress.issues.themes import BUILT_IN
from zinepress.publish.typeset.pdf_jobs import Job
from zinepress.publish.typeset.pdf_workers import PdfWorkers

OUR_FONTS = ("IBM-Plex", "Courier-Prime", "DejaVu")
SAMPLES = ("alpha-omega-19", "theme-and-variations-1", "theme-and-variations-2", "arda-4")


def printed(desk, number=1):
    desk.run("build", "--only", "pdf,text")
    return desk.root / f"out/print/zed-{number}.pdf"


def png():
    data = io.BytesIO()
    Image.new("RGB", (1500, 2000)).save(data, "PNG")
    return data.getvalue()


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_say_what_they_are_and_keep_within_the_page(built_sample, name):
    path = built_sample.root / f"out/print/{name}.pdf"
    assert re.search("A re-setting|A demonstration", pdf_text(path))
    assert overflow(path, margin=50) == []
    assert all(font.startswith(OUR_FONTS) for font in font_names(path))
    assert max(map(len, built_sample.read(f"out/text/{name}.txt").split("\n"))) <= 78


def test_alpha_and_omega(built_sample):
    path = built_sample.root / "out/print/alpha-omega-19.pdf"
    pages = page_lines(path)
    lines = [line for page in pages for line in page]
    assert "1989Irb32-Orb32 Round Robin Gunboat Lee Kendter Jr. Get Them Dots Now!" in lines
    assert "Ottoman 9 10 12 14 15 19 20 21 22 25 29 33 36 43 WINS" in lines
    assert [page[-1] for page in pages] == [str(n + 1) for n in range(len(pages))]
    assert {page[0] for page in pages[1:]} == {"Alpha & Omega #19 August 1989"}
    reader = pypdf.PdfReader(path)
    assert (reader.metadata.title, reader.metadata.author) == (
        "Alpha & Omega #19, August 1989",
        "Randy Grigsby",
    )
    assert "final stats" in [
        mark.title.lower() for mark in reader.outline[1] if hasattr(mark, "title")
    ]


def test_theme_and_variations(built_sample):
    path = built_sample.root / "out/print/theme-and-variations-1.pdf"
    rules = re.findall(r"(?<!rule) ([a-z])\. [A-Z]", pdf_text(path))
    text = " ".join(line for page in column_lines(path) for line in page)
    assert sorted(rules) == list("abcdefghijklmn")
    assert all(font.startswith("IBM-Plex-Serif") for font in font_names(path))
    assert "Board Six: The Mercator Board [#38-50]" in text
    assert "4.63 Lee Kendter Sr. (2W) 6+1 89" in text
    assert "A rating of 1.50 was needed" in text
    assert "#1: the Mondoj VPRS" in text, "the desk's own theme adds this"


def test_arda(built_sample):
    path = built_sample.root / "out/print/arda-4.pdf"
    pages = page_lines(path)
    lines = [line for page in pages for line in page]
    assert pages[1][0] == "ARDA 4 2"
    assert font_names(path) == {"Courier-Prime", "Courier-Prime-Bold"}
    recat = " ".join(line for page in column_lines(path) for line in page)
    assert "b *cc04 Superdip c *rf01" in recat
    assert "af ---- Parlement [not a Diplomacy variant]" in recat
    assert any(line.startswith("IX. To win") for line in lines)
    assert any(line.startswith("Ara Aragon") and line.count(" ") > 4 for line in lines)
    assert f"RUNS TO {len(pages)} PAGES" in " ".join(pages[-1])


@pytest.mark.parametrize(("style", "paper"), [*((s, "a4") for s in BUILT_IN), ("arda", "letter")])
def test_a_huge_chart_and_a_long_list_lose_no_cell(desk, style, paper):
    desk.write("desk.yaml", f"format: 1\npaper: {paper}")
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}")
    rows = {f"Power{chr(65 + p)}": [100 + 25 * p + year for year in range(25)] for p in range(12)}
    positions = {
        power: {"players": f"Player {n}", "centres": row}
        for n, (power, row) in enumerate(rows.items())
    }
    players = "".join(f"\n- {{name: Player {n}, rating: {1000 - n}.5}}" for n in range(200))
    desk.write("ratings/reprints/long.yaml", f"source: a test\nplayers:{players}")
    desk.issue(
        1, {"finishes": [{"result": {"win": "PowerL"}, "positions": positions}]}, "- reprint: long"
    )
    path = printed(desk)
    pages = column_lines(path)
    for lines in (
        [line for page in pages for line in page],
        desk.read("out/text/zed-1.txt").split("\n"),
    ):
        for power, row in rows.items():
            cells = [
                c for line in lines if line.startswith(power) for c in re.findall(r"\d{3}", line)
            ]
            assert list(map(int, cells)) == row
        listed = re.findall(r"(\d+)\.5 +Player (\d+)", "\n".join(lines))
        assert listed == [(str(1000 - n), str(n)) for n in range(200)]
    assert all(
        "Rank Rating Name Games Year" in page for page in pages if ".5 Player" in " ".join(page)
    )
    assert overflow(path, margin=50) == []
    assert (
        round(float(pypdf.PdfReader(path).pages[0].mediabox.width))
        == {"a4": 595, "letter": 612}[paper]
    )


def test_no_heading_is_left_at_a_foot_and_no_chart_is_split(desk):
    sections = [
        section
        for n in range(14)
        for section in (
            {"text": "A line.\n\n" * n},
            {"title": "Heading", "finishes": [finish(f"89{chr(65 + n)}rd10")]},
        )
    ]
    desk.issue(1, *sections)
    for page in page_lines(printed(desk)):
        starts = [line.split()[0] for line in page]
        assert starts.count("HEADING") == starts.count("Austria") == starts.count("Turkey")


def test_nothing_runs_off_the_page(desk):
    long = "W" * 150
    wide = "|" + f"{long[:20]}|" * 9
    desk.write("issues/zed/zine.yaml", f"title: {long}")
    desk.issue(
        1,
        {"title": long, "text": f"{long}\n\n    {long}\n\n{wide}\n{'|-' * 9}|\n{wide}"},
        {"table": [[long] * 30]},
        {"columns": [long, "short"]},
        {"starts": [{"number": "89Brd10", "gm": long, "zine": long, "nickname": long}]},
        {
            "finishes": [
                {"result": {"win": long}, "positions": {long: {"players": long, "centres": "1 2"}}}
            ]
        },
    )
    assert overflow(printed(desk), margin=50) == []


def test_pictures(desk):
    desk.write("issues/zed/a map.png", png())
    desk.write("issues/zed/notes.md", "Words.\n\n![The map](a%20map.png)")
    desk.issue(1, "- file: notes.md", "- picture: a map.png")
    assert [image["bottom"] < 750 for image in images(printed(desk))] == [True, True]
    assert "[Picture: The map]" in desk.read("out/text/zed-1.txt")
    (desk.root / "issues/zed/a map.png").unlink()
    assert [(p.code, p.file, p.line) for p in desk.problems()] == [
        ("missing-file", "issues/zed/1.yaml", 4),
        ("missing-file", "issues/zed/notes.md", 3),
    ]


def test_a_picture_that_would_not_print_stops_the_pdf(desk):
    desk.write("issues/zed/map.png", png()[:20])
    desk.issue(1, "- picture: map.png")
    assert "bad-picture" in desk.run("build", "--only", "pdf", status=1).stderr
    assert desk.snapshot("out") == {}


@pytest.mark.parametrize(("text", "line"), [("Łódź, Ωmega → 中", 3), ("&#x4e2d;", 1)])
def test_a_missing_glyph_is_a_warning_and_comes_from_no_system_font(desk, text, line):
    desk.issue(1, f"- text: '{text}'")
    stderr = desk.run("build", "--only", "pdf").stderr
    assert f"1.yaml:{line}: warning [glyph]" in stderr
    assert "lack 中 (U+4E2D), which" in stderr
    assert all(n.startswith(OUR_FONTS) for n in font_names(desk.root / "out/print/zed-1.pdf"))


def test_a_pictures_font_is_not_lent_to_the_next_issue(tmp_path):
    svg = b"""<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
    <style>@font-face { font-family: Mine; src: url(mine.ttf) }</style></svg>"""
    font = (fonts.FOLDER / "CourierPrime-Regular.ttf").read_bytes()
    with PdfWorkers() as workers:
        workers.open(1)
        workers.submit(Job("<img src=m.svg>", {"m.svg": svg, "mine.ttf": font})).result()
        later = workers.submit(Job('<p style="font-family: Mine, IBM Plex Serif">Words')).result()
    (tmp_path / "later.pdf").write_bytes(later.data)
    assert set(font_names(tmp_path / "later.pdf")) == {"IBM-Plex-Serif"}


@pytest.mark.parametrize("style", fonts.STYLES)
def test_the_listed_characters_are_those_of_the_fonts(style):
    names = (*fonts.FAMILIES.values(), "DejaVuSansMono.ttf", "DejaVuSerif.ttf")
    files = (fonts.FOLDER / name.format(style) for name in names)
    have = {point for file in files for point in TTFont(file).getBestCmap()}
    listed = {point for point in range(0x20, 0x2000) if not fonts.lacking().match(chr(point))}
    assert listed == {point for point in have if 0x20 <= point < 0x2000}


def test_the_last_line_counts_the_page_that_it_adds(desk):
    for lines in range(33, 42):
        desk.issue(lines, {"text": "A line.\n\n" * (lines - 12)}, last_line="In {pages} pages.")
    desk.write("issues/zed/zine.yaml", "title: Zed\nstyle: arda")
    for lines in range(42, 50):
        desk.issue(lines, {"text": "A line.\n\n" * (lines - 12)}, last_line="In {pages} pages.")
    desk.run("build", "--only", "pdf")
    endings = [page_lines(path) for path in (desk.root / "out/print").iterdir()]
    assert all(pages[-1][-1] == ("IN 1 PAGE.", "IN 2 PAGES.")[len(pages) - 1] for pages in endings)
    assert {len(pages) for pages in endings} == {1, 2}
    assert all(len(pages[-1]) > 2 for pages in endings), "the last line is never alone"


def test_archival_pdfs(desk):
    desk.write("issues/zed/map.png", png())
    desk.issue(1, "- picture: map.png")
    desk.run("build", "--only", "pdf", "--archival")
    (picture,) = images(desk.root / "out/print/zed-1.pdf")
    assert not picture["stream"].get("Interpolate")
    reader = pypdf.PdfReader(desk.root / "out/print/zed-1.pdf")
    assert (reader.xmp_metadata.pdfaid_part, reader.xmp_metadata.pdfaid_conformance) == ("2", "B")


@pytest.mark.parametrize("style", ["alpha-omega", "theme-and-variations"])
def test_a_word_breaks_at_a_soft_hyphen_with_a_hyphen_that_the_font_has(desk, style):
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}")
    desk.issue(1, "- text: " + "Sup\xadport\xading " * 200)
    assert "lack" not in desk.run("build", "--only", "pdf").stderr
    assert any(line.endswith("-") for line in page_lines(desk.root / "out/print/zed-1.pdf")[0])
