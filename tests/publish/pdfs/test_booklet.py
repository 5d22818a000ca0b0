import io
import re

import pdfplumber
import pytest
from pypdf import PdfReader, PdfWriter

from tests.office.post.postroom import MM, at_home, halves, issue_of, mailed, set_terms, subscribe
from tests.pdfs import pixels
from zinepress.publish.pdfs.booklet import saddle_order


@pytest.fixture
def desk(desk):
    subscribe(desk, *at_home(1))
    return desk


def leaves(path):
    return [tuple("".join(re.findall(r"Leaf(\d+)", h)) for h in side) for side in halves(path)]


def test_saddle_order():
    assert list(saddle_order(8)) == [(8, 1), (2, 7), (6, 3), (4, 5)]


@pytest.mark.parametrize(("paper", "size"), [("letter", (792, 612)), ("a4", (297 * MM, 210 * MM))])
def test_five_pages_are_padded_to_two_sheets_in_readable_type(desk, paper, size):
    desk.edit("desk.yaml", "letter", paper)
    issue_of(desk, 5)
    assert "Padding adds 3 blank pages" in desk.run("mail", "zed", 1).stdout
    booklet = mailed(desk, "booklet.pdf")
    assert leaves(booklet) == [("", "1"), ("2", ""), ("", "3"), ("4", "5")]
    assert PdfReader(booklet).viewer_preferences.duplex == "/DuplexFlipShortEdge"
    with pdfplumber.open(booklet) as pdf:
        assert (pdf.pages[3].width, pdf.pages[3].height) == pytest.approx(size, abs=0.01)
        assert min(char["size"] for char in pdf.pages[3].chars if char["text"] == "L") > 8


@pytest.mark.parametrize(("pages", "sheets", "blank"), [(3, 1, 0), (4, 2, 3)])
def test_a_self_mailers_address_page_is_last_with_its_foot_at_the_fold(desk, pages, sheets, blank):
    set_terms(desk, "{}", paper_address="9 Editor St")
    issue_of(desk, pages)
    (booklet,) = desk.json("mail", "zed", 1, "--form", "self-mailer")["prints"]
    assert (booklet["sheets"], booklet["blank_pages"]) == (sheets, blank)
    with pdfplumber.open(mailed(desk, "booklet.pdf")) as pdf:
        assert len(pdf.pages) == 2 * sheets
        back = [char for char in pdf.pages[0].chars if char["x1"] < 396]
    assert "9 Editor St" in "".join(char["text"] for char in back)
    # Every line runs up the sheet, so the letters' feet point right, to the fold.
    assert all(char["matrix"][1] > 0 and abs(char["matrix"][0]) < 1e-4 for char in back)


def test_a_scan_is_shrunk_with_a_warning_or_posted_flat(desk):
    issue_of(desk, 3, number=9)
    desk.run("build", "zed", 9, "--only", "pdf")
    scan = PdfWriter(clone_from=desk.root / "out/print/zed-9.pdf")
    scan.pages[1].rotate(90)
    stream = io.BytesIO()
    scan.write(stream)
    desk.write("issues/zed/scan.pdf", stream.getvalue())
    desk.issue(1, scan="scan.pdf")
    assert [p["code"] for p in desk.json("mail", "zed", 1)["problems"]] == ["shrunk"]
    assert leaves(mailed(desk, "booklet.pdf")) == [("", "1"), ("2", "3")]
    assert desk.json("mail", "zed", 1, "--form", "flat")["sheets"] == 2
    assert pixels(mailed(desk, "issue.pdf").read_bytes()) == pixels(stream.getvalue())


def test_a_wide_chart_is_split_by_years_and_stays_off_the_fold(desk):
    row = " ".join(map(str, range(10, 40)))
    positions = {power: {"players": "Player A", "centres": row} for power in ("North", "South")}
    desk.issue(1, {"finishes": [{"positions": positions, "result": "abandoned"}]})
    desk.run("mail", "zed", 1)
    text = "\n".join(half for side in halves(mailed(desk, "booklet.pdf")) for half in side)
    runs = re.findall(r"North ([0-9][0-9 ]+[0-9])", text)
    assert len(runs) > 1
    assert " ".join(runs) == row
    with pdfplumber.open(mailed(desk, "booklet.pdf")) as pdf:
        assert not [c for page in pdf.pages for c in page.chars if abs(c["x0"] - 396) < 25]
