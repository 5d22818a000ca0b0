"""What is covered in an SVG is not in the copy that readers get."""

import io
from base64 import b64decode, b64encode
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from tests.files.media.test_pictures import posted, saved
from tests.pdfs import pdf_text
from zinepress.files.media import svg

OPEN = '<text x="20" y="50">Orders are due</text>'
SECRET = '<text x="20" y="150">14 Secret Street</text>'
BOX = '<rect x="15" y="132" width="130" height="24" fill="white"/>'
CLIP = '<clipPath id="c"><rect width="300" height="100"/></clipPath>'
SIGNATURE = (
    '<path fill="none" stroke="red" d="M20 140 '
    + "l3 9 l3 -9 " * 21
    + '" transform="scale(.95 1)"/>'
)


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr("zinepress.files.media.svg._PRINT_PIXELS", 600)


def picture(place='x="20" y="100" width="100" height="100"'):
    """Its red patch lies where the box goes."""
    image = Image.new("RGB", (100, 100), "blue")
    image.paste("red", (10, 38, 90, 50))
    return (
        f'<image {place} href="data:image/png;base64,{b64encode(saved(image, "PNG")).decode()}"/>'
    )


def drawing(body, size='width="300" height="200"'):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Arial">{body}</svg>'.encode()
    )


def words(copy):
    return " ".join("".join(ElementTree.fromstring(copy).itertext()).split())


def embedded(copy):
    (image,) = ElementTree.fromstring(copy).findall("{*}image")
    (address,) = (value for name, value in image.items() if name.endswith("href"))
    return Image.open(io.BytesIO(b64decode(address.partition(",")[2]))).convert("RGBA")


HIDING = {
    "white box": SECRET + BOX,
    "black on black": BOX.replace("white", "black") + SECRET,
    "marker": SECRET + '<path d="M15 145 H145" stroke="black" stroke-width="9"/>',
    "clipped": f'{CLIP}<g clip-path="url(#c)">{SECRET}</g>',
    "off the edge": SECRET.replace("150", "450"),
    "hidden layer": f'<g style="display:none">{SECRET}</g>',
    "by a style": f"<style>.gone {{ opacity: 0 }}</style><g class='gone'>{SECRET}</g>",
    "never used": f"<defs>{SECRET}</defs>",
    "turned": f'<g transform="rotate(10)">{SECRET}{BOX}</g>',
    "picture over words": SECRET
    + picture('x="10" y="130" width="140" height="30" preserveAspectRatio="none"')
    + BOX,
    "box on a picture": picture() + BOX,
    "clipped picture": CLIP
    + '<g clip-path="url(#c)">'
    + picture('x="150" y="70" width="100" height="100"')
    + "</g>",
    "picture off the edge": picture('x="20" y="170" width="100" height="100"'),
    "signature": SIGNATURE + BOX,
}


@pytest.mark.slow
@pytest.mark.parametrize("case", HIDING)
def test_a_drawing_that_hides_something_holds_only_what_shows(case):
    copy = svg.public_copy(drawing(OPEN + HIDING[case]))
    assert words(copy) == "Orders are due"
    assert b"<path" not in copy
    red, green, _, _ = (image := embedded(copy)).split()
    assert image.width / image.height == pytest.approx(1.5, 0.01)
    assert ImageChops.subtract(red, green).getextrema()[1] < 99


def test_html_in_a_drawing_is_left_out():
    html = '<p xmlns="http://www.w3.org/1999/xhtml">14 Secret Street</p>'
    copy = svg.public_copy(drawing(f"{OPEN}<foreignObject>{html}</foreignObject>{BOX}"))
    assert words(copy) == "Orders are due"


def test_a_box_over_the_end_of_a_line_in_arial_takes_just_those_words():
    # By Arial's widths, "Write to me at" ends at 119 and the address runs from 124 to 238.
    line = '<text x="20" y="150">Write to me at 14 Secret Street today</text>'
    box = '<rect x="122" y="132" width="118" height="24"/>'
    assert words(svg.public_copy(drawing(line + box))) == "Write to me at today"


def test_a_new_address_typed_over_the_old_is_kept():
    new = SECRET.replace("14 Secret Street", "15 Public Avenue")
    assert words(svg.public_copy(drawing(SECRET + BOX + new))) == "15 Public Avenue"


PLAIN = {
    "words": OPEN
    + '<text x="20" y="90" font-family="serif">first <tspan>office</tspan>, café</text>',
    "white on black": BOX.replace("white", "black") + f'<g fill="white">{SECRET}</g>',
    "halo": f'<g stroke="white" stroke-width="3">{SECRET}</g>{SECRET}',
    "picture": picture() + OPEN,
    "signature": BOX + SIGNATURE,
}


@pytest.mark.slow
@pytest.mark.parametrize("size", ['width="80mm" height="60mm"', 'viewBox="0 0 300 200"'])
@pytest.mark.parametrize("case", PLAIN)
def test_a_drawing_that_hides_nothing_stays_a_drawing(case, size):
    original = drawing(PLAIN[case], size)
    before, after = (
        [one.tag for one in ElementTree.fromstring(data).iter()]
        for data in (original, svg.public_copy(original))
    )
    assert after == before


def test_neither_the_site_nor_the_pdf_has_the_address(desk):
    assert words(posted(desk, "map.svg", drawing(OPEN + SECRET + BOX))) == "Orders are due"
    desk.run("build")
    assert "Secret" not in pdf_text(desk.root / "out/print/zed-1.pdf")


def test_what_was_rubbed_out_of_a_png_is_gone(desk):
    image = Image.new("RGBA", (20, 20), "blue")
    image.paste((255, 0, 0, 0), (0, 0, 10, 10))
    copy = Image.open(io.BytesIO(posted(desk, "map.png", saved(image, "PNG"))))
    assert (copy.getpixel((5, 5)), copy.getpixel((15, 15))) == (
        (255, 255, 255, 0),
        (0, 0, 255, 255),
    )
