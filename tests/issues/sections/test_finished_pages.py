import io
import re

import pdfplumber
import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Link
from reportlab.pdfgen.canvas import Canvas

from tests.desks import finish, gist
from tests.pdfs import images, page_lines, pdf_text
from zinepress.publish.pdfs.booklet import impose
from zinepress.publish.pdfs.pages_and_price import paper_copy, public_copy
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.page_sizes import PAPERS
from zinepress.publish.typeset.pdf_workers import PdfWorkers

pytestmark = pytest.mark.slow

FILE = "issues/zed/sub.pdf"
PRINTED = "out/print/zed-1.pdf"
SUB_ZINE = {"title": "The Lepanto Letter", "by": "Reader One", "pages": "sub.pdf"}
LETTER, A4, WIDE = (612, 792), (595, 842), (792, 612)


def pdf_of(*texts, size=LETTER, covered=""):
    canvas = Canvas(stream := io.BytesIO(), size, invariant=True)
    canvas.setAuthor("A Private Name")
    for text in texts:
        for n, line in enumerate(text.split("\n")):
            canvas.drawString(72, size[1] - 72 - 14 * n, line)
        if covered:
            canvas.drawString(72, 300, covered)
            canvas.rect(60, 290, 300, 30, fill=1)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def changed(pdf, change):
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    change(writer)
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def texts(path):
    """Returns each page's words, without the running head and number of a finished page."""
    pages = (" ".join(page.extract_text().split()) for page in PdfReader(path).pages)
    return [re.sub(r" ?(Zed|Wye) #1 \w+ [0-9]{4} ?[0-9]", "", page) for page in pages]


def test_they_are_real_pages_that_are_counted_listed_priced_and_searched(desk):
    desk.write("issues/zed/zine.yaml", "title: Zed\nterms: {per_page: 0.05}")
    desk.write(FILE, pdf_of("Galleys ahoy", "Second leaf"))
    after = {"title": "Afterwards", "text": "Our own words."}
    desk.issue(1, {"contents": True}, SUB_ZINE, after, last_line="{pages} pages, {price}")
    assert desk.told("build") == []
    first, second, third, fourth = texts(desk.root / PRINTED)
    assert re.search(r"The Lepanto Letter, by Reader One[ .]+2 Afterwards[ .]+4", first)
    assert (second, third) == ("Galleys ahoy", "Second leaf")
    assert "Our own words." in fourth and "4 pages, $0.20" in fourth
    assert images(desk.root / PRINTED) == []
    reader = PdfReader(desk.root / PRINTED)
    marks = {one.title: reader.get_destination_page_number(one) for one in reader.outline[1]}
    assert marks["The Lepanto Letter"] == 1
    assert "Galleys ahoy\n\nSecond leaf" in desk.read("out/text/zed-1.txt")
    page = desk.read("out/site/zed/1/index.html")
    assert "Galleys ahoy" in page and page.count("<img") == 2
    assert any(b"galleys" in data for data in desk.snapshot("out/site/search").values())
    built = desk.snapshot("out")
    assert not any(b"A Private Name" in data for data in built.values())


def linked(*addresses, turn=0):
    def change(writer):
        for address in addresses:
            writer.add_annotation(0, Link(rect=(70, 716, 120, 732), url=address))
        writer.pages[0].rotate(turn)

    return changed(pdf_of("Galleys"), change)


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_they_keep_their_links_to_the_web_and_have_our_head_and_number(desk, turn):
    desk.write(FILE, linked("https://example.org/a", "mailto:writer@example.org", turn=turn))
    desk.issue(1, SUB_ZINE)
    desk.run("build", "--only", "pdf")
    with pdfplumber.open(desk.root / PRINTED) as printed:
        page = printed.pages[1]
        (link,) = page.hyperlinks
        under = page.within_bbox([link[side] for side in ("x0", "top", "x1", "bottom")])
        assert link["uri"] == "https://example.org/a"
        assert "".join(char["text"] for char in under.chars) == "Galleys"
        assert page.extract_words()[0]["text"] == "Zed" and page.extract_words()[-1]["text"] == "2"


def test_a_name_in_a_links_address_does_not_pass_the_gate(desk):
    desk.write("registry/people.yaml", "Real Name: {pseudonym: The Mask}")
    desk.write(FILE, linked("https://example.org/Real-Name"))
    desk.issue(1, SUB_ZINE)
    assert desk.told("build", status=1)[0][0] == "real-name"


def test_the_same_desk_gives_the_same_bytes(desk):
    desk.write(FILE, pdf_of("One", "Two"))
    desk.issue(1, SUB_ZINE)
    made = []
    for _ in range(2):
        with PdfWorkers() as workers:
            workers.open(1)
            project = desk.read_project()
            made.append(PdfMaker(project, workers).pdf(project.editions.of(project.desk.issues[0])))
    assert made[0].data == made[1].data


def test_the_last_line_takes_no_page_after_them(desk):
    desk.write(FILE, pdf_of("One", "Two"))
    desk.issue(1, {"text": "Ours."}, SUB_ZINE, last_line="That is {pages} pages.", page_columns=2)
    desk.run("build", "--only", "pdf")
    first, *rest = texts(desk.root / PRINTED)
    assert "That is 3 pages." in first and rest == ["One", "Two"]


@pytest.mark.parametrize(
    ("pdf", "is_upright"),
    [
        (pdf_of("Galleys", size=A4), True),
        (pdf_of("Galleys", size=WIDE), False),
        (changed(pdf_of("Galleys"), lambda writer: writer.pages[0].rotate(90)), True),
        (changed(pdf_of("Galleys"), lambda writer: writer.encrypt("", "owner")), True),
    ],
    ids=["A4", "landscape", "shown on its side", "locked against changes"],
)
def test_any_page_is_fitted_to_our_paper(desk, pdf, is_upright):
    desk.write(FILE, pdf)
    desk.issue(1, SUB_ZINE)
    desk.run("build")
    with pdfplumber.open(desk.root / PRINTED) as printed:
        page = printed.pages[1]
        assert (round(page.width), round(page.height)) == LETTER
        assert "".join(char["text"] for char in page.chars) == "GalleysZed #1August 19892"
        assert all(0 < char["x0"] < 612 and 0 < char["top"] < 792 for char in page.chars)
        assert (page.chars[0]["matrix"][0] > 0.8) == is_upright


def test_a_booklet_folds_them_in_and_fit_counts_them(desk):
    desk.write(FILE, pdf_of("One", "Two", "Three"))
    desk.issue(1, {"text": "Ours."}, SUB_ZINE, fit=4)
    project = desk.read_project()
    copy = paper_copy(PdfMaker(project, desk.shop), project.desk.issues[0], "booklet")
    outside, inside = texts(io.BytesIO(impose(copy.pieces[0].pdf, PAPERS["letter"], "Zed")))
    assert outside.startswith("Three") and "Ours." in outside and inside == "One Two"
    desk.edit("issues/zed/1.yaml", "fit: 4", "fit: 3")
    assert desk.told("build", status=1)[0][0] == "does-not-fit"


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("sub.pdf", pdf_of("One")[:-200], "unreadable"),
        ("sub.pdf", changed(pdf_of("One"), lambda writer: writer.encrypt("secret")), "unreadable"),
        ("sub.pdf", b"Only text", "unreadable"),
        ("sub.docx", b"PK", "bad-value"),
        ("other.pdf", None, "missing-file"),
    ],
    ids=["cut short", "password", "no PDF", "Word", "missing"],
)
def test_a_bad_file_is_an_error_at_its_line(desk, name, data, code):
    if data:
        desk.write(f"issues/zed/{name}", data)
    desk.issue(1, {"pages": name})
    assert list(map(gist, desk.problems())) == [(code, "issues/zed/1.yaml:3")]


def test_a_real_name_is_the_editors_decision_and_a_covered_one_never_goes_out(desk):
    desk.write("registry/people.yaml", "Real Name: {pseudonym: The Mask}")
    desk.write(FILE, pdf_of("By Real Name"))
    desk.issue(1, SUB_ZINE)
    assert desk.told("build", status=1)[0][:2] == ("real-name", "issues/zed/1.yaml:3")
    assert not (desk.root / PRINTED).exists()
    desk.issue(1, SUB_ZINE | {"waive": ["real-name"]})
    desk.run("build")
    assert "By Real Name" in pdf_text(desk.root / PRINTED)
    desk.write(FILE, pdf_of("Galleys", covered="Real Name, 1 Covered Street"))
    desk.issue(1, SUB_ZINE)
    desk.run("build")
    assert "Covered" not in pdf_text(desk.root / PRINTED)
    assert not any(b"Covered" in data for data in desk.snapshot("out").values())


def test_no_edition_has_the_words_of_a_pdf_that_the_gate_refuses(desk):
    desk.write(FILE, pdf_of("The leader in 1989A is\nHidden Player."))
    gunboat = {"starts": [{"number": "1989Arb32", "players": {"Austria": "Hidden Player"}}]}
    desk.issue(1, SUB_ZINE, gunboat)
    assert {told[0] for told in desk.told("build", status=1)} == {"secret-player"}
    assert not any(b"Hidden" in data for data in desk.snapshot("out").values())


def test_an_issue_with_them_does_not_claim_to_be_archival(desk):
    desk.write(FILE, pdf_of("One"))
    desk.issue(1, SUB_ZINE)
    desk.issue(2, {"text": "Ours."}, date="May 1990")
    desk.run("build", "--only", "pdf", "--archival")
    claims = [PdfReader(desk.root / f"out/print/zed-{n}.pdf").xmp_metadata for n in (1, 2)]
    assert [claim is not None for claim in claims] == [False, True]


def test_a_release_seals_the_pdf_and_outlasts_a_renaming(desk):
    desk.write(FILE, pdf_of("One"))
    desk.issue(1, SUB_ZINE)
    desk.run("release", "zed", 1)
    desk.write(FILE, pdf_of("Another"))
    assert desk.codes() == ["released-edited"]
    desk.write(FILE, pdf_of("One"))
    project = desk.read_project()
    (mailed,) = public_copy(PdfMaker(project, desk.shop), project.desk.issues[0]).pieces
    assert texts(io.BytesIO(mailed.pdf))[1] == "One"
    desk.run("rename", "zed", "wye")
    desk.run("build")
    assert texts(desk.root / "out/print/wye-1.pdf")[1] == "One"


def test_a_finishs_picture_stays_with_its_chart_and_is_on_the_games_page(desk):
    Image.new("L", (900, 1200), 128).save(desk.write("pictures/map.png", b""))
    lines = "\n\n".join(f"Paragraph {n}." for n in range(12))
    desk.issue(1, {"text": lines}, {"finishes": [finish(picture="map.png")]})
    desk.issue(2, {"corrections": [{"number": "1989Ard10", "vote": "None"}]}, date="May 1990")
    desk.run("build")
    (picture,) = images(desk.root / PRINTED)
    beside = " ".join(page_lines(desk.root / PRINTED)[picture["page_number"] - 1])
    assert "1989Ard10" in beside and "Player Austria" in beside and "Player Turkey" in beside
    (address,) = re.findall('<img src="(.*?)"', desk.read("out/site/games/1989A.html"))
    assert Image.open(desk.root / "out/site/games" / address).size == (900, 1200)
    desk.edit("issues/zed/1.yaml", "map.png", "gone.png")
    assert desk.codes() == ["missing-file"]
