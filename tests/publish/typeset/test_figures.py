"""A picture's width, side and turn, measured on real pages."""

import pdfplumber
import pytest
from PIL import Image

from tests.files.media.test_pictures import saved
from tests.office.post.postroom import mailed
from tests.pdfs import images, pdf_text
from tests.publish.typeset.test_front import booklet_pages, picture
from zinepress.issues.themes import BUILT_IN

WORDS = "The spring moves came late again. " * 40


@pytest.fixture
def printed(desk):
    desk.write("pictures/map.png", saved(Image.new("L", (1600, 1200)), "PNG"))

    def printed(*sections, style="arda"):
        desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}\n")
        desk.issue(1, *sections)
        desk.run("build", "--only", "pdf")
        return desk.root / "out/print/zed-1.pdf"

    return printed


def test_a_width_is_a_length_or_a_share_of_the_column(printed):
    pdf = printed(*({"picture": "map.png", "width": width} for width in ("2 in", "25%", "100%")))
    inches, quarter, whole = (image["width"] for image in images(pdf))
    assert (inches, quarter) == pytest.approx((144, whole / 4), abs=0.5)


@pytest.mark.parametrize("style", BUILT_IN)
@pytest.mark.parametrize("side", ["left", "right"])
def test_prose_runs_beside_a_floating_picture_and_never_over_it(printed, style, side):
    pdf = printed({"picture": "map.png", "float": side}, {"text": WORDS}, style=style)
    (image,) = images(pdf)
    with pdfplumber.open(pdf) as document:
        page = document.pages[0]
        beside = [c for c in page.chars if image["top"] < c["top"] < image["bottom"]]
    assert len(beside) > 200
    if side == "left":
        assert min(char["x0"] for char in beside) > image["x1"]
    else:
        assert max(char["x1"] for char in beside) < image["x0"]


def test_a_table_starts_beneath_a_floating_picture(printed):
    pdf = printed({"picture": "map.png", "float": "left"}, {"table": [["Austria", "Vienna"]]})
    with pdfplumber.open(pdf) as document:
        assert document.pages[0].search("Austria")[0]["top"] > images(pdf)[0]["bottom"]


def test_a_turned_map_fills_a_page_and_stays_upright_on_the_web(printed, desk):
    pdf = printed({"text": "First."}, {"title": "Map", "picture": "map.png", "turn": True})
    (image,) = images(pdf)
    assert image["page_number"] == 2
    assert image["height"] / image["width"] == pytest.approx(4 / 3, abs=0.01)
    assert image["height"] > 792 * 0.7
    desk.run("build", "--only", "html")
    assert "rotate(" not in desk.read("out/site/zed/1/index.html")


def test_a_picture_that_opens_an_indented_paragraph_keeps_within_the_margin(printed):
    pdf = printed({"text": "First.\n\n![](map.png) More.\n\n![A map](map.png) More."})
    assert [image["x0"] + image["x1"] for image in images(pdf)] == pytest.approx([612, 612], abs=1)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("turn: true", "float: left"),
        ("turn: true", "width: 50%"),
        ("float: left", "width: 90%"),
        ("float: left", "width: 6 in"),
        ("caption: A", "width: 120%"),
        ("caption: A", "width: 9 in"),
        ("caption: A", "width: 50"),
        ("caption: A", "float: top"),
    ],
)
def test_a_key_that_cannot_be_honoured_is_an_error_on_its_line(printed, desk, first, second):
    desk.issue(1, f"- picture: map.png\n  {first}\n  {second}")
    assert [(p.severity, p.line) for p in desk.problems()] == [("error", 5)]


@pytest.mark.parametrize(("paper", "depth"), [("letter", 612), ("a4", 595)])
def test_a_long_turned_map_fills_a_booklets_page_with_room_for_the_last_line(desk, paper, depth):
    desk.write("desk.yaml", f"format: 1\npaper: {paper}\n")
    desk.write("issues/zed/long.png", picture(800, 400))
    section = {"title": "Map", "picture": "long.png", "caption": "Words. " * 14, "turn": True}
    desk.issue(1, {"text": "First."}, section, last_line="That is {pages} pages.")
    desk.run("build", "--only", "pdf")
    assert "That is 2 pages." in pdf_text(desk.root / "out/print/zed-1.pdf")
    assert "That is 2 pages." in booklet_pages(desk)[1]
    (image,) = images(mailed(desk, "booklet.pdf"))
    assert image["height"] > depth * 2 / 3
