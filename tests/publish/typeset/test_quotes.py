"""The quotes round a nickname follow the style."""

import pytest

from tests.desks import finish
from tests.pdfs import pdf_text


@pytest.mark.parametrize(
    ("style", "finished", "started"),
    [
        ("theme-and-variations", "“The “Big” One”", "“Night Watch”"),
        ("arda", '"The "Big" One"', '"Night Watch"'),
    ],
)
def test_nicknames_are_curled_in_the_serif_style_alone(desk, style, finished, started):
    starts = {"starts": [{"number": "1989Brd10", "nickname": "Night Watch"}]}
    finishes = {"finishes": [finish(nickname='The "Big" One')]}
    desk.issue(1, {"text": 'As "typed".'}, starts, finishes, style=style)
    desk.run("build")
    printed = pdf_text(desk.root / "out/print/zed-1.pdf")
    assert all(words in printed for words in (finished, started, 'As "typed".'))
    assert finished in desk.read("out/site/zed/1/index.html")
    assert '"The "Big" One"' in desk.read("out/text/zed-1.txt")
