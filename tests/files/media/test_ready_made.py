"""Scans and enclosures, and the release of what cannot be built."""

import io

import pdfplumber
import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Link, Polygon, Rectangle
from pypdf.generic import NameObject, TextStringObject

from tests.files.media.test_pictures import OWNER, photo
from zinepress.publish.typeset.pdf_jobs import Job

ADDRESS = "<p style='margin: 0'>1 Secret Street</p>"
BOX = "position: absolute; top: 0; width: 200pt; height: 100pt; background: black"


def page(shop, body=ADDRESS):
    style = "@page { size: letter; margin: 72pt } body { margin: 0; font-family: IBM Plex Mono }"
    return shop.submit(Job(f"<style>{style}</style>{body}", {"me.jpg": photo()})).result().data


def edited(pdf, *, mark=None, turn=0, passwords=()):
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    writer.add_metadata({"/Author": OWNER})
    writer.xmp_metadata = f"<creator>{OWNER}</creator>".encode()
    writer.pages[0].rotate(turn)
    if mark:
        mark[NameObject("/T")] = TextStringObject(OWNER)
        writer.add_annotation(0, mark)
    if passwords:
        writer.encrypt(*passwords)
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()


def black_box():
    return Rectangle((72, 620, 272, 720), interior_color="000000")


def black_area(path):
    """In square points, as drawn without annotations."""
    with pdfplumber.open(path) as pdf:
        assert not any(sheet.annots for sheet in pdf.pages)
        return sum(p.to_image().original.convert("L").histogram()[0] for p in pdf.pages)


@pytest.fixture
def desk(desk):
    desk.write("issues/zed/1.yaml", "date: May 1975\nscan: old.pdf\n")
    desk.write("private/subscribers.csv", "name,address\nReader Two,2 High Street\n")
    return desk


@pytest.mark.parametrize(
    ("form", "file", "turn", "scale"),
    [
        ("booklet", "booklet", 0, 5.5 / 8.5),
        ("booklet", "booklet", 90, 5.5 / 8.5),
        ("flat", "issue", 0, 1),
    ],
)
def test_a_black_box_is_printed(desk, form, file, turn, scale):
    desk.write("issues/zed/old.pdf", edited(page(desk.shop), mark=black_box(), turn=turn))
    desk.run("release", "zed", 1)
    desk.run("mail", "zed", 1, "--form", form)
    (printed,) = (desk.root / "out").rglob(f"{file}.pdf")
    assert black_area(printed) == pytest.approx(200 * 100 * scale**2, rel=0.05)


def test_a_mark_that_would_be_lost_in_print_is_an_error(desk):
    mark = Polygon([(72, 620), (272, 620), (272, 720), (72, 720)])
    desk.write("issues/zed/old.pdf", edited(page(desk.shop), mark=mark))
    assert "old.pdf has a mark that would not print" in desk.run("check", status=1).output


def test_links_and_white_on_black_are_not_marks(desk):
    pdf = page(desk.shop, f"<div style='{BOX}; color: white'>A heading</div>")
    link = Link(rect=(72, 620, 272, 720), url="https://example.org")
    desk.write("issues/zed/old.pdf", edited(pdf, mark=link))
    assert desk.codes() == []


@pytest.mark.parametrize("passwords", [(), ("", "only for editing")])
def test_a_posted_scan_has_its_pages_and_no_metadata(desk, passwords):
    pdf = page(desk.shop, f"{ADDRESS}<img src=me.jpg>")
    desk.write("issues/zed/old.pdf", edited(pdf, passwords=passwords))
    desk.run("build")
    copy = (desk.root / "out/site/zed/1/zed-1.pdf").read_bytes()
    reader = PdfReader(io.BytesIO(copy))
    assert (reader.metadata, reader.xmp_metadata, OWNER.encode() in copy) == (None, None, False)
    assert reader.pages[0].extract_text().strip() == "1 Secret Street"
    before, after = (PdfReader(io.BytesIO(one)).pages[0].images[0].image for one in (pdf, copy))
    assert before.tobytes() == after.tobytes()
    (desk.root / "out/site/zed/1/zed-1.pdf").unlink()
    desk.run("build")
    assert (desk.root / "out/site/zed/1/zed-1.pdf").read_bytes() == copy


@pytest.mark.parametrize("key", ["scan: old.pdf", "enclose: [old.pdf]"])
@pytest.mark.parametrize(
    "spoil", [lambda pdf: pdf[:-300], lambda pdf: edited(pdf, passwords=["x"])], ids=["cut", "lock"]
)
def test_a_pdf_that_cannot_be_read_is_not_released(desk, key, spoil):
    desk.write("issues/zed/old.pdf", spoil(edited(page(desk.shop))))
    desk.write("issues/zed/1.yaml", f"date: May 1975\n{key}\n")
    assert [(p.code, p.line) for p in desk.problems()] == [("unreadable", 2)]
    assert desk.told("release", "zed", 1, status=1) == [("unreadable", "issues/zed/1.yaml:2")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "fault",
    [
        '{% if medium == "web" %}{{ nothing }}{% endif %}',
        '{% if medium == "paper" and page.is_half %}{{ nothing }}{% endif %}',
        '<img src="gone.png">',
    ],
    ids=["web", "booklet", "PDF"],
)
def test_an_issue_is_not_released_if_its_theme_fails_in_any_form(desk, fault):
    template = f'{{% extends "base/issue.html" %}}{{% block notice %}}{fault}{{% endblock %}}'
    desk.write("templates/alpha-omega/issue.html", template)
    desk.write("post.yaml", "form: booklet")
    desk.issue(1, "- text: Words.")
    desk.run("release", "zed", 1, status=1)
    assert not (desk.root / "issues/zed/1.edition.json").exists()
    desk.edit("templates/alpha-omega/issue.html", fault, "")
    desk.run("release", "zed", 1)
