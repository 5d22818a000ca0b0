"""The demonstration issue, which has a desk of its own."""

import shutil

from tests.desks import REPOSITORY, TestDesk
from tests.office.post.postroom import halves, subscribe
from tests.pdfs import overflow, page_lines, pdf_text


def test_the_demonstration_is_set_without_a_warning_and_mails_as_one_sheet(tmp_path, shop):
    ignored = shutil.ignore_patterns("out", "private")
    shutil.copytree(REPOSITORY / "examples/demonstration", tmp_path / "desk", ignore=ignored)
    desk = TestDesk(tmp_path / "desk", shop)
    assert desk.run("build").stderr == ""
    pdf = desk.root / "out/print/specimen-1.pdf"
    assert f"These {len(page_lines(pdf))} pages cost $0.50" in pdf_text(pdf)
    assert "A demonstration." in pdf_text(pdf)
    assert overflow(pdf) == []

    subscribe(desk, "Reader One,Box 10001")
    desk.run("mail", "specimen", "1")
    (back, cover), (second, _) = halves(desk.root / "out/mail/specimen-1/booklet.pdf")
    assert cover == ""
    assert "Contents" in second
    assert "These 4 pages" in back
