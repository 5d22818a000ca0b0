"""A scanner's TIFF, or a one-page PDF, as a picture."""

import pytest
from PIL import Image

from tests.files.media.test_pictures import OWNER, opened, posted, saved
from tests.pdfs import blank_pdf, images

BIG_ENDIAN_ROW = b"\x00\x7f" * 200 + b"\xff\xff" * 200


def left_half_black(mode="1"):
    image = Image.new("1", (400, 200), 1)
    image.paste(0, (0, 0, 200, 200))
    return image.convert(mode)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("fax.tif", saved(left_half_black(), "TIFF", compression="group4", artist=OWNER)),
        ("scan.TIFF", saved(left_half_black("RGB"), "TIFF", compression="tiff_lzw", artist=OWNER)),
        ("press.tif", saved(left_half_black("CMYK"), "TIFF")),
        ("deep.tif", saved(Image.frombytes("I;16B", (400, 200), BIG_ENDIAN_ROW * 200), "TIFF")),
        ("map.pdf", saved(left_half_black(), "PDF", author=OWNER)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_posted_as_a_picture_that_a_browser_shows_and_is_printed(desk, name, data):
    copy = posted(desk, name, data)
    picture = opened(copy)
    width, height = picture.size
    assert (picture.format, width / height) == ("PNG", pytest.approx(2, abs=0.01))
    grey = picture.convert("L")
    assert [grey.getpixel((width * n // 4, height // 2)) for n in (1, 3)] == [0, 255]
    assert OWNER.encode() not in copy
    desk.run("build", "--only", "pdf")
    assert len(images(desk.root / "out/print/zed-1.pdf")) == 1


TWO_PAGES = saved(left_half_black(), "TIFF", save_all=True, append_images=[left_half_black()])


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("two.pdf", blank_pdf(2), "has 2 pages"),
        ("two.tif", TWO_PAGES, "has 2 pages"),
        ("cut.pdf", blank_pdf(1)[:200], "cut short"),
        ("cut.tif", saved(left_half_black("L"), "TIFF")[:5000], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_second_page_or_a_lost_end_is_an_error_on_the_pictures_line(desk, name, data, said):
    desk.write(f"issues/zed/{name}", data)
    desk.issue(1, f"- picture: {name}")
    (problem,) = desk.problems()
    assert (problem.code, problem.line) == ("bad-picture", 3)
    assert said in problem.message
