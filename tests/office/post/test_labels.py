import pdfplumber
import pytest
from pypdf import PdfReader

from tests.office.post.postroom import (
    MM,
    at_home,
    in_labels,
    issue_of,
    mailed,
    on_5160,
    set_terms,
    subscribe,
)
from zinepress.office.post.stationery import typescript
from zinepress.publish.typeset.page_sizes import PAPERS


@pytest.fixture
def desk(desk):
    issue_of(desk, 1)
    subscribe(desk, *at_home(4))
    return desk


def first_letter(path):
    with pdfplumber.open(path) as pdf:
        return next(char for char in pdf.pages[0].chars if char["text"] == "R")


def test_a_part_used_sheet_of_5160(desk):
    assert "4 labels on 2 sheets" in desk.run("mail", "zed", 1, "--start", 29).stdout
    labels = on_5160(mailed(desk, "labels.pdf"))
    assert list(labels) == [(1, 29), (1, 30), (2, 1), (2, 2)]
    assert labels[2, 1] == ["Free copy", "Reader 3", "3 Example St", "Exampletown NY 10003"]
    pdf = PdfReader(mailed(desk, "labels.pdf"))
    assert list(pdf.pages[0].mediabox) == pytest.approx([0, 0, 612, 792])
    assert pdf.viewer_preferences.print_scaling == "/None"
    assert "has 30 labels" in desk.run("mail", "zed", 1, "--start", 31, status=1).stderr


def test_a4_takes_l7160(desk):
    desk.edit("desk.yaml", "letter", "a4")
    subscribe(desk, *at_home(22))
    desk.run("mail", "zed", 1)
    measures = (length * MM for length in (7.21, 15.15, 63.5, 38.1, 66.04, 38.1))
    labels = in_labels(mailed(desk, "labels.pdf"), *measures, 3, 7)
    assert list(labels) == [*((1, n) for n in range(1, 22)), (2, 1)]
    assert [label[1] for label in labels.values()] == [f"Reader {n}" for n in range(1, 23)]


def test_a_sheet_described_in_the_settings(desk):
    sheet = "columns: 2, rows: 5, width: 4 in, height: 2in, left: 5/32 in, top: 12.7 mm"
    desk.write("post.yaml", f"labels: {{{sheet}, column_gap: 3/16 in}}")
    desk.run("mail", "zed", 1)
    labels = in_labels(mailed(desk, "labels.pdf"), 11.25, 36, 288, 144, 301.5, 144, 2, 5)
    assert [label[1] for label in labels.values()] == [f"Reader {n}" for n in (1, 2, 3, 4)]
    desk.edit("post.yaml", "rows: 5", "rows: 6")
    assert "more than their sheet" in desk.run("mail", "zed", 1, status=1).stderr


def test_a_nudge_moves_the_print_by_just_so_much(desk):
    desk.run("mail", "zed", 1)
    before = first_letter(mailed(desk, "labels.pdf"))
    desk.run("mail", "zed", 1, "--nudge", "2mm,-1/16in")
    after = first_letter(mailed(desk, "labels.pdf"))
    assert after["x0"] - before["x0"] == pytest.approx(2 * MM, abs=0.02)
    assert after["top"] - before["top"] == pytest.approx(-4.5, abs=0.02)
    assert "off the sheet" in desk.run("mail", "zed", 1, "--nudge", "-9mm,0", status=1).stderr


def test_the_calibration_sheet_outlines_every_label_as_nudged(desk):
    desk.write("post.yaml", "nudge: {right: 3 pt, down: 2 pt}")
    desk.run("calibrate")
    with pdfplumber.open(desk.root / "out/mail/calibration.pdf") as pdf:
        (page,) = pdf.pages
        drawn = {
            tuple(round(r[k], 1) for k in ("x0", "top", "width", "height")) for r in page.rects
        }
    assert {(16.5 + 198 * x, 38 + 72 * y, 189, 72) for x in range(3) for y in range(10)} <= drawn


def test_home_comes_first_and_then_each_country_by_postcode(desk):
    desk.write("post.yaml", "country: US")
    subscribe(
        desk,
        "F,Lane,Town,ZZ1 1AA,uk",
        "D,Road,Town,B1B 1B1,CA",
        "B,Street,Town,90001,United States of America",
        "E,Lane,Town,AB1 2CD,England",
        "C,Road,Town,A1A 1A1,canada",
        "A,Street,Town,07001,",
        heads="name,address,city,postcode,country",
    )
    desk.run("mail", "zed", 1)
    assert [(label[1], label[-1]) for label in on_5160(mailed(desk, "labels.pdf")).values()] == [
        ("A", "Town 07001"),
        ("B", "Town 90001"),
        ("C", "CANADA"),
        ("D", "CANADA"),
        ("E", "UNITED KINGDOM"),
        ("F", "UNITED KINGDOM"),
    ]


def test_long_addresses_are_set_smaller_or_wrapped_and_text_stays_text(desk):
    long = "The Department of Variant Studies, Example College"
    deep = "\n".join(f"Line {n}" for n in range(6))
    subscribe(desk, f'<b>Łukasz & Co</b>,"{long}\nTown 10001"', f'Deep,"{deep} 20002"')
    desk.run("mail", "zed", 1)
    wide, tall = on_5160(mailed(desk, "labels.pdf")).values()
    assert " ".join(wide[1:]) == f"<b>Łukasz & Co</b> {long} Town 10001"
    assert tall[1:] == ["Deep", *f"{deep} 20002".split("\n")]


def test_an_address_that_cannot_be_printed_whole_is_an_error(desk):
    deep = "\n".join(f"Line {n}" for n in range(7))
    subscribe(desk, f"Wide,{'W' * 60} 10001", "中村,Box 10002", f'Deep,"{deep}"', *at_home(1))
    problems = desk.json("mail", "zed", 1, status=1)["problems"]
    assert [(p["line"], p["code"]) for p in problems] == [
        (2, "address-too-long"),
        (3, "glyph"),
        (4, "address-too-long"),
    ]


@pytest.mark.parametrize(("size", "width", "height"), [("no10", 684, 297), ("9 x 6 in", 648, 432)])
def test_envelopes_keep_to_the_post_offices_zones(desk, size, width, height):
    set_terms(desk, "{}", paper_address="9 Editor St")
    desk.write("post.yaml", f"envelope: {{size: {size}}}")
    desk.run("mail", "zed", 1, "--envelopes")
    with pdfplumber.open(mailed(desk, "envelopes.pdf")) as pdf:
        assert len(pdf.pages) == 4
        page = pdf.pages[1]
        assert (page.width, page.height) == pytest.approx((width, height))
        # From 5/8 to 2 3/4 in above the foot, and 1/2 in from the sides.
        zone = page.within_bbox((36, height - 198, width - 36, height - 45))
        corner = page.within_bbox((0, 0, width / 2, 90))
        assert zone.extract_text().endswith("Reader 2\n2 Example St\nExampletown NY 10002")
        assert corner.extract_text() == "Zed\nThe Editor\n9 Editor St"
        assert len(zone.chars) + len(corner.chars) == len(page.chars)


@pytest.mark.parametrize("filler", range(54, 62))
def test_a_run_sheets_heading_stays_with_what_follows_it(tmp_path, filler):
    text = "Line\n" * filler + "\nTake care\n---------\n\nWeigh it.\n\n" + "Row\n" * 70
    (tmp_path / "sheet.pdf").write_bytes(typescript(PAPERS["letter"], text))
    pages = [page.extract_text().split() for page in PdfReader(tmp_path / "sheet.pdf").pages]
    assert [word for page in pages for word in page] == text.split()
    assert any("care" in page and "Weigh" in page for page in pages)
