"""Pictures as editors really have them: from a phone, a scanner or a drawing program."""

import io
import random
from base64 import b64decode, b64encode
from functools import cache
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw, PngImagePlugin

from tests.pdfs import images

OWNER = "Reader One"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90" {}>{}</svg>'


def saved(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def exif(orientation=1):
    tags = Image.Exif()
    tags[0x013B], tags[0x0112] = OWNER, orientation
    tags[0x8825] = {1: "N", 2: (51.0, 30.0, 0.0)}
    return tags


def grain(width, height):
    pixels = random.Random(1).randbytes(width // 8 * (height // 8) * 3)
    return Image.frombytes("RGB", (width // 8, height // 8), pixels).resize((width, height))


@cache
def photo(kind="JPEG"):
    return saved(grain(320, 240), kind, exif=exif())


def posted(desk, name, data):
    """The bytes of the one picture that the site has for an issue with that file in it."""
    desk.write(f"issues/zed/{name}", data)
    desk.issue(1, f"- picture: {name}")
    desk.run("build", "--only", "html")
    (copy,) = (desk.root / "out/site/zed/1").glob("picture-*")
    return copy.read_bytes()


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.slow
def test_a_phone_photo_is_upright_smaller_and_nameless_in_every_copy(desk):
    original = saved(grain(4032, 3024), "JPEG", quality=95, exif=exif(6), comment=OWNER)
    copy = opened(posted(desk, "me.jpg", original))
    assert (copy.size, dict(copy.getexif())) == (pytest.approx((1687.5, 2250), abs=0.5), {})
    desk.run("build")
    assert [n for n, data in desk.snapshot("out").items() if OWNER.encode() in data] == []
    pdf = desk.root / "out/print/zed-1.pdf"
    assert [image["srcsize"] for image in images(pdf)] == [copy.size]
    assert pdf.stat().st_size < len(original) / 3
    assert (desk.root / "issues/zed/me.jpg").read_bytes() == original


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_no_format_keeps_its_metadata(desk, kind):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", OWNER)
    original = saved(grain(80, 80), kind, exif=exif(), pnginfo=notes, comment=OWNER)
    assert OWNER.encode() in original
    assert OWNER.encode() not in posted(desk, f"a.{kind.lower()}", original)


def test_a_line_map_keeps_every_pixel(desk):
    chart = Image.new("RGB", (3000, 2400), "white")
    for x in range(0, 3000, 50):
        ImageDraw.Draw(chart).line((x, 0, 3000 - x, 2400), "red")
    assert opened(posted(desk, "map.png", saved(chart, "PNG"))).tobytes() == chart.tobytes()


def test_a_photo_saved_as_png_is_posted_as_a_photo(desk):
    copy = opened(posted(desk, "me.png", saved(grain(2000, 400), "PNG")))
    assert (copy.format, copy.size) == ("JPEG", (1800, 360))


@pytest.mark.parametrize(
    ("image", "kind", "pixel"),
    [
        (Image.new("I;16", (9, 9), 100 * 257), "PNG", (100, 100, 100, 255)),
        (Image.new("LA", (9, 9), (7, 99)), "PNG", (7, 7, 7, 99)),
        (Image.new("1", (9, 9), 1), "PNG", (255, 255, 255, 255)),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", (255, 0, 0, 255)),
    ],
    ids=["16 bits", "see-through", "1 bit", "CMYK"],
)
def test_colours_are_kept(desk, image, kind, pixel):
    copy = opened(posted(desk, f"a.{kind.lower()}", saved(image, kind)))
    assert copy.convert("RGBA").getpixel((4, 4)) == pytest.approx(pixel, abs=1)


def test_an_animation_still_moves(desk):
    red, blue = (Image.new("RGB", (9, 9), colour) for colour in ("red", "blue"))
    original = saved(red, "GIF", save_all=True, append_images=[blue], duration=700, comment=OWNER)
    copy = posted(desk, "moves.gif", original)
    assert (opened(copy).n_frames, opened(copy).info["duration"]) == (2, 700)
    assert OWNER.encode() not in copy


@pytest.mark.slow
def test_a_drawing_loses_its_author_and_that_of_the_photo_in_it(desk):
    drawing = SVG.format(
        f'xmlns:app="urn:app" app:export-filename="C:/Users/{OWNER}/map.png"',
        f"<!-- {OWNER} --><metadata>{OWNER}</metadata>"
        '<text y="12" font-size="9">Serbia &amp; Greece</text>'
        '<image y="20" width="80" height="60" '
        f'href="data:image/jpeg;base64,{b64encode(photo()).decode()}"/>',
    )
    copy = posted(desk, "map.svg", drawing)
    text, image = ElementTree.fromstring(copy)
    assert text.text == "Serbia & Greece"
    assert OWNER.encode() not in copy + b64decode(image.get("href").partition(",")[2])


def test_a_themes_pictures_are_treated_alike(desk):
    desk.write("templates/alpha-omega/logo.jpg", photo())
    desk.write("templates/alpha-omega/unused.jpg", photo()[:900])
    desk.write("templates/alpha-omega/style.css", "header { background: url(logo.jpg) }")
    desk.issue(1, "- text: Words.")
    desk.run("build")
    assert opened(desk.snapshot("out")["out/site/zed/1/logo.jpg"]).size == (320, 240)
    assert not any(OWNER.encode() in data for data in desk.snapshot("out").values())
    desk.write("templates/alpha-omega/logo.jpg", photo()[:900])
    assert desk.told("release", "zed", 1, status=1) == [
        ("bad-picture", "templates/alpha-omega/logo.jpg:1")
    ]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "SVG"])
def test_a_picture_that_is_cut_short_is_an_error_under_its_own_name(desk, kind):
    whole = SVG.format("", "<g/>" * 99).encode() if kind == "SVG" else photo(kind)
    desk.write(f"issues/zed/map.{kind.lower()}", whole[: len(whole) * 9 // 10])
    desk.issue(1, f"- picture: map.{kind.lower()}")
    (problem,) = desk.problems()
    assert (problem.code, problem.file, problem.line) == ("bad-picture", "issues/zed/1.yaml", 3)
    assert problem.message.startswith(f"issues/zed/map.{kind.lower()} is cut short")
    desk.run("release", "zed", 1, status=1)


def test_a_picture_of_200_megapixels_is_told_the_limit(desk):
    desk.write("issues/zed/map.png", saved(Image.new("1", (20_000, 10_000)), "PNG"))
    desk.issue(1, "- picture: map.png")
    said = desk.run("release", "zed", 1, status=1).stderr
    assert "map.png is 20,000 by 10,000 pixels, and a picture may have 180,000,000" in said


@pytest.mark.parametrize("name", ["map.jpg", "pictures/map.jpg", "../../pictures/map.jpg"])
def test_a_shared_picture_is_found_by_its_plain_name(desk, name):
    desk.write("pictures/map.jpg", photo())
    desk.write("issues/zed/zine.yaml", f"title: Zed\nmasthead: '![]({name})'")
    desk.issue(1, f"- picture: {name}", f"- text: '![]({name})'")
    desk.run("build", "--only", "pdf")
    assert len(images(desk.root / "out/print/zed-1.pdf")) == 3


def test_a_picture_beside_the_manifest_comes_before_a_shared_one(desk):
    desk.write("pictures/map.png", photo("PNG"))
    assert opened(posted(desk, "map.png", saved(grain(16, 16), "PNG"))).size == (16, 16)


def test_a_photo_that_a_failed_copy_filled_with_zeros_is_an_error(desk):
    desk.write("issues/zed/me.jpg", photo()[:5000] + bytes(90_000))
    desk.issue(1, "- picture: me.jpg")
    assert desk.codes() == ["bad-picture"]


def test_damaged_metadata_does_no_harm(desk):
    original = saved(grain(16, 16), "PNG", exif=b"Exif\0\0rubbish!")
    assert opened(posted(desk, "map.png", original)).tobytes() == grain(16, 16).tobytes()


def test_a_copy_is_kept_between_builds_only_while_its_picture_is_used(desk):
    for name, data in (("me.jpg", photo()), ("map.png", photo("PNG"))):
        copy = posted(desk, name, data)
        assert [kept.read_bytes() for kept in (desk.root / "out/.cache").glob("picture-*")] == [
            copy
        ]


def test_a_photo_that_windows_saved_as_jfif_is_a_jpeg(desk):
    assert opened(posted(desk, "photo.jfif", photo())).format == "JPEG"


def nested(levels, repeat):
    """Each level draws the one below it ten times."""
    parts = "".join(repeat(f"p{n}", f"p{n - 1}") for n in range(1, levels + 1))
    shown = f'<use href="#p{levels}"/>'
    return SVG.format("", f'<defs><rect id="p0" width="9" height="9"/>{parts}</defs>{shown}')


def by_use(name, below):
    return f'<g id="{name}">' + f'<use href="#{below}"/>' * 10 + "</g>"


def by_pattern(name, below):
    return f'<pattern id="{name}">' + f'<rect style="fill: url(#{below})"/>' * 10 + "</pattern>"


@pytest.mark.parametrize("repeat", [by_use, by_pattern])
def test_a_drawing_that_repeats_its_parts_without_measure_is_told_the_limit(desk, repeat):
    desk.issue(1, "- picture: map.svg")
    desk.write("issues/zed/map.svg", nested(3, repeat))
    assert desk.codes() == []
    desk.write("issues/zed/map.svg", nested(12, repeat))
    (problem,) = desk.problems()
    assert (problem.code, problem.line) == ("bad-picture", 3)
    assert "map.svg repeats its parts more than 20,000 times" in problem.message
