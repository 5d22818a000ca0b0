"""`fit`, the hint that it would help, and released issues whose layout has changed."""

import re

import pdfplumber
import pytest

from tests.office.post.postroom import RATES, halves, mailed, set_terms, subscribe
from tests.pdfs import page_lines, pdf_text
from tests.publish.typeset.test_front import picture

PDF = "out/print/zed-1.pdf"
LAST_LINE = "That is {pages} pages at {price}."
# In the arda style, this many lines run a little over four pages of a booklet, or two at full size.
JUST_OVER = {"booklet": 204, "flat": 107}


def write_issue(desk, lines, **keys):
    text = "\n".join(f"Line {n} of the issue." for n in range(lines))
    desk.issue(1, {"text": text, "keep_lines": True}, style="arda", **keys)


def mail(desk, *options, status=0):
    subscribe(desk, "Reader One,Box 10001")
    return desk.run("mail", "zed", "1", *options, status=status).stderr


def sheets(desk):
    return len(halves(mailed(desk, "booklet.pdf"))) // 2


def test_mail_names_the_fit_that_saves_a_sheet_and_a_stamp_and_it_does(desk):
    desk.write("post.yaml", RATES.replace("home: {20 g", "home: {15 g"))
    write_issue(desk, JUST_OVER["booklet"])
    said = mail(desk)
    assert sheets(desk) == 2
    assert "write fit: 4" in said
    assert "1 sheet, not 2, and its stamp at home $0.25, not $0.45" in said

    write_issue(desk, JUST_OVER["booklet"], fit=4)
    assert "fit:" not in mail(desk)
    assert sheets(desk) == 1
    text = pdf_text(mailed(desk, "booklet.pdf"))
    assert sorted(map(int, re.findall(r"Line (\d+)", text))) == list(range(JUST_OVER["booklet"]))
    with pdfplumber.open(mailed(desk, "booklet.pdf")) as pdf:
        assert min(char["size"] for page in pdf.pages for char in page.chars) > 7.99


def test_there_is_no_hint_where_tightening_would_not_do(desk):
    write_issue(desk, 280)
    assert "fit:" not in mail(desk)


def test_an_issue_that_fits_already_is_left_as_it_is(desk):
    write_issue(desk, 60)
    mail(desk)
    plain = mailed(desk, "booklet.pdf").read_bytes()
    write_issue(desk, 60, fit=4)
    mail(desk)
    assert mailed(desk, "booklet.pdf").read_bytes() == plain


def test_a_self_mailers_address_page_is_one_of_the_pages(desk):
    desk.write("post.yaml", "form: self-mailer")
    write_issue(desk, JUST_OVER["booklet"], fit=4)
    assert "the self-mailer takes 5 pages, not 4" in mail(desk, status=1)


def test_a_flat_issue_is_fitted_when_built_and_priced_by_its_fitted_pages(desk):
    desk.write("post.yaml", "form: flat")
    set_terms(desk, "{per_page: 0.05}")
    for keys, pages, price in (({}, 3, "0.15"), ({"fit": 2}, 2, "0.10")):
        write_issue(desk, JUST_OVER["flat"], last_line=LAST_LINE, **keys)
        desk.run("build", "--only", "pdf")
        assert len(page_lines(desk.root / PDF)) == pages
        assert f"THAT IS {pages} PAGES AT ${price}" in pdf_text(desk.root / PDF)


def test_an_issue_too_long_to_fit_is_told_a_cut_that_is_enough_where_half_is_not(desk):
    write_issue(desk, 260, fit=4)
    said = desk.run("build", "--only", "pdf", status=1).stderr
    assert "[does-not-fit]\n  | fit: 4\n" in said
    assert (desk.root / PDF).exists()
    desk.run("release", "zed", "1", status=1)
    cut = int(re.search(r"Cut about (\d+) lines", said)[1])
    assert f"Cut about {cut} lines" in mail(desk, status=1)
    write_issue(desk, 260 - cut, fit=4)
    mail(desk)
    assert sheets(desk) == 1
    write_issue(desk, 260 - cut // 2, fit=4)
    mail(desk, status=1)


@pytest.mark.parametrize(("key", "is_advised"), [("new_page", True), ("turn", False)])
def test_only_a_page_break_that_was_typed_can_be_taken_out(desk, key, is_advised):
    desk.write("post.yaml", "form: flat")
    desk.write("pictures/map.png", picture())
    desk.issue(1, "- text: Words.", {"picture": "map.png", key: True}, fit=1)
    said = desk.run("build", "--only", "pdf", status=1).stderr
    assert "write fit: 2" in said
    assert ("new_page" in said) == is_advised


def release_and_restyle(desk, leading, **keys):
    set_terms(desk, "{per_page: 0.05}")
    write_issue(desk, JUST_OVER["flat"], **keys)
    desk.run("release", "zed", "1")
    css = f"html {{ line-height: calc({leading} * var(--leading)); }}"
    desk.write("templates/arda/paper.css", css)
    return desk.run("build").stderr


@pytest.mark.parametrize("leading", [0.95, 1.85])
def test_a_released_issue_keeps_the_pages_that_it_states(desk, leading):
    assert release_and_restyle(desk, leading, last_line=LAST_LINE) == ""
    assert len(page_lines(desk.root / PDF)) == 3
    assert "THAT IS 3 PAGES AT $0.15 PLUS POSTAGE" in pdf_text(desk.root / PDF)


def test_a_count_that_cannot_be_kept_gives_way_everywhere_but_the_price_stays(desk):
    assert "was released with 3 pages" in release_and_restyle(desk, 3, last_line=LAST_LINE)
    pages = len(page_lines(desk.root / PDF))
    line = f"That is {pages} pages at $0.15 plus postage."
    assert pages > 3
    assert line.upper() in pdf_text(desk.root / PDF)
    assert line in desk.read("out/text/zed-1.txt")


@pytest.mark.parametrize("keys", [{}, {"last_line": LAST_LINE}])
def test_a_released_issue_is_charged_by_the_pages_that_it_had(desk, keys):
    release_and_restyle(desk, 3, **keys)
    subscribe(desk, "Reader One,one@example.org,1.00", heads="name,email,balance")
    assert "$0.85" in desk.run("charge", "zed", "1").stdout + desk.run("balances").stdout
