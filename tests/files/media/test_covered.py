"""What is covered in a PDF is not in the copy that readers get."""

import io
from base64 import b64encode

import pdfplumber
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Rectangle
from pypdf.generic import NameObject, RectangleObject
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from weasyprint import HTML

from zinepress.files.media.public_pdfs import public_pdf
from zinepress.model.problems import NOWHERE

SIZE = (300, 200)
OPEN, SECRET = "Orders are due in May", "14 Secret Street"
OVER_SECRET = (15, 44, 130, 20)


def made(*pages):
    canvas = Canvas(stream := io.BytesIO(), SIZE)
    for steps in pages:
        for step in steps:
            canvas.saveState()
            step(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def words(text, x=20, y=50, mode=0, grey=0):
    def step(canvas):
        canvas.setFillGray(grey)
        canvas.drawString(x, y, text, mode=mode)

    return step


heading, address = words(OPEN, y=150), words(SECRET)


def box(grey):
    return lambda c: (c.setFillGray(grey), c.rect(*OVER_SECRET, stroke=0, fill=1))


def marker(canvas):
    canvas.setLineWidth(7)
    canvas.line(15, 54, 140, 54)


def patch(canvas):
    canvas.drawImage(ImageReader(Image.new("RGB", (4, 4), "white")), *OVER_SECRET)


def scan(canvas):
    """The address alone is in red."""
    picture = Image.new("RGB", (600, 400), "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(24)
    pen.text((40, 100), OPEN, "black", font, "ls")
    pen.text((40, 300), SECRET, "red", font, "ls")
    canvas.drawImage(ImageReader(picture), 0, 0, *SIZE)


def ocr(canvas):
    words(OPEN, y=150, mode=3)(canvas)
    words(SECRET, mode=3)(canvas)


def clipped(step):
    def clipping(canvas):
        path = canvas.beginPath()
        path.rect(0, 100, 300, 100)
        canvas.clipPath(path, stroke=0)
        step(canvas)

    return clipping


def in_form(*steps, bottom=0):
    def placing(canvas):
        canvas.beginForm(name := f"form{id(steps)}", lowery=bottom)
        for step in steps:
            step(canvas)
        canvas.endForm()
        canvas.translate(8, 12)
        canvas.doForm(name)

    return placing


def changed(pdf, change):
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    change(writer)
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def annotated(writer):
    writer.add_annotation(0, Rectangle((15, 44, 145, 64), interior_color="ffffff"))


def cropped(writer):
    writer.pages[0].cropbox = RectangleObject((0, 100, 300, 200))


def turned(degrees):
    return lambda writer: writer.pages[0].rotate(degrees)


def public(pdf):
    return public_pdf("old.pdf", pdf, NOWHERE)


def text_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def stored(pdf):
    """Every stream in the file, whether or not a page uses it."""
    reader = PdfReader(io.BytesIO(pdf))
    objects = (reader.get_object(n) for n in reader.xref[0])
    return [one for one in objects if hasattr(one, "get_data")]


def has_red(pdf):
    pictures = (one.decode_as_image() for one in stored(pdf) if one.get("/Subtype") == "/Image")
    channels = (picture.convert("RGB").split() for picture in pictures)
    return any(ImageChops.subtract(red, green).getextrema()[1] > 99 for red, green, _ in channels)


def look(pdf):
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        return document.pages[0].to_image(144, antialias=True).original.convert("L").reduce(8)


HIDING = {
    "white box": ([heading, address, box(1)], None),
    "black box": ([heading, address, box(0)], None),
    "black on black": ([heading, box(0), address], None),
    "white on white": ([heading, words(SECRET, grey=1)], None),
    "no ink": ([heading, words(SECRET, mode=3)], None),
    "marker": ([heading, address, marker], None),
    "picture over words": ([heading, address, patch], None),
    "annotation": ([heading, address], annotated),
    "crop box": ([heading, address], cropped),
    "clipping": ([heading, clipped(address)], None),
    "off the page": ([heading, words(SECRET, x=400)], None),
    "turned 90": ([heading, address, box(1)], turned(90)),
    "turned 180": ([heading, address, box(1)], turned(180)),
    "turned 270, cropped": ([heading, address], lambda w: (cropped(w), turned(270)(w))),
    "inside a form": ([in_form(heading, address, box(1))], None),
    "outside a form's edge": ([in_form(heading, address, bottom=100)], None),
    "box on a scan": ([scan, ocr, box(1)], None),
    "box beneath the OCR": ([scan, box(0), ocr], None),
    "annotation on a scan": ([scan, ocr], annotated),
    "patch on a scan": ([scan, ocr, patch], None),
    "cropped scan": ([scan, ocr], cropped),
    "clipped scan": ([clipped(scan), ocr], None),
    "scan cut by its form": ([in_form(scan, ocr, bottom=100)], None),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", HIDING)
def test_a_page_that_hides_something_looks_the_same_and_holds_only_what_shows(case):
    steps, change = HIDING[case]
    pdf = made(steps, [words("Second page")])
    pdf = changed(pdf, change) if change else pdf
    assert SECRET in text_of(pdf)[0]
    copy = public(pdf)
    assert text_of(copy) == [OPEN, "Second page"]
    assert not any(b"Secret" in one.get_data() for one in stored(copy))
    assert not has_red(copy)
    assert ImageChops.difference(look(pdf), look(copy)).getextrema()[1] < 40
    before, after = (PdfReader(io.BytesIO(one)).pages[1] for one in (pdf, copy))
    assert after.get_contents().get_data() == before.get_contents().get_data()


def test_a_box_over_a_scan_with_no_text_takes_its_pixels_though_pages_share_resources():
    def share(writer):
        writer.pages[1][NameObject("/Resources")] = writer.pages[0]["/Resources"]

    pdf = changed(made([scan, box(0)], [heading]), share)
    assert (has_red(pdf), has_red(public(pdf))) == (True, False)


def test_a_picture_that_is_never_shown_is_gone():
    assert not has_red(public(made([heading, lambda c: (c.setFillAlpha(0), scan(c))])))


def test_a_marker_on_a_scan_takes_the_words_that_ocr_found_there():
    assert text_of(public(made([scan, ocr, marker]))) == [OPEN]


def test_a_new_address_typed_over_the_old_is_kept():
    assert text_of(public(made([address, box(1), words("15 Public Avenue")]))) == [
        "15 Public Avenue"
    ]


@pytest.mark.parametrize("beneath", [[heading, address], [scan, ocr]])
def test_a_field_of_a_form_covers_too(beneath):
    def field(y):
        return lambda c: c.acroForm.textfield(value="Withheld", x=15, y=y, width=130, height=20)

    copy = public(made([*beneath, field(44)]))
    assert (text_of(copy), has_red(copy)) == ([f"{OPEN} Withheld"], False)
    assert PdfReader(io.BytesIO(public(made([address, field(4)])))).get_fields()


def test_a_word_broken_at_a_lines_end_stays_on_its_two_lines():
    pdf = made([words("some scis-", y=150), words("sors here", y=136), address, box(1)])
    assert text_of(public(pdf)) == ["some scis- sors here"]


def test_the_rest_of_a_line_is_kept():
    assert text_of(public(made([words(f"{SECRET}                is the place"), box(0)]))) == [
        "is the place"
    ]


def test_a_signature_beneath_a_box_is_gone():
    def signature(canvas):
        path = canvas.beginPath()
        path.moveTo(20, 50)
        for n in range(60):
            path.lineTo(21.125 + 2 * n, 48 + n % 2 * 12)
        canvas.drawPath(path)

    for steps, is_kept in ([signature], True), ([signature, box(1)], False):
        assert any(b"21.125" in one.get_data() for one in stored(public(made(steps)))) == is_kept


def test_bookmarks_and_links_do_not_repeat_what_is_covered():
    def references(canvas):
        canvas.bookmarkPage("home")
        canvas.addOutlineEntry(SECRET, "home")
        canvas.linkURL("mailto:Secret@example.org", (15, 44, 145, 64))

    pdf = made([address, references, box(1)], [lambda c: c.linkRect("", "home", (0, 0, 9, 9))])
    copy = public(pdf)
    assert b"Secret" in pdf
    assert b"Secret" not in copy + b"".join(one.get_data() for one in stored(copy))


def framed(canvas):
    canvas.drawImage(ImageReader(Image.new("RGB", (4, 4), "blue")), 180, 20, 80, 80)
    canvas.rect(180, 20, 80, 80)


PLAIN = {
    "words": [heading, address],
    "white on black": [box(0), words(SECRET, grey=1)],
    "underlined": [words("jiggy_pq, jumpy"), lambda c: c.line(15, 48.5, 140, 48.5)],
    "struck twice": [address, words(SECRET, x=20.3)],
    "ruled": [address, lambda c: c.grid([15, 150, 290], [44, 64, 84])],
    "framed picture": [address, framed],
    "scan": [scan],
    "scan with OCR": [scan, ocr],
    "OCR beneath its scan": [ocr, scan],
    "form": [in_form(heading, address)],
    "blank": [],
}


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("case", PLAIN)
def test_a_page_that_hides_nothing_stays_as_it_is(case, turn):
    pdf = changed(made(PLAIN[case]), turned(turn))
    before, after = (PdfReader(io.BytesIO(one)).pages[0] for one in (pdf, public(pdf)))
    assert after.get_contents().get_data() == before.get_contents().get_data()


def test_nothing_posted_or_mailed_has_the_address_and_the_old_waiver_is_harmless(desk):
    desk.write("issues/zed/old.pdf", made([heading, address, box(1)]))
    desk.write(
        "issues/zed/1.yaml",
        "date: May 1975\nscan: old.pdf\nenclose: [old.pdf]\nwaive: [not-hidden]\n",
    )
    desk.write("private/subscribers.csv", "name,address\nReader Two,2 High Street\n")
    assert desk.codes() == []
    for command in ("release", "zed", 1), ("build",), ("mail", "zed", 1):
        desk.run(*command)
    pdfs = {name: data for name, data in desk.snapshot("out").items() if name.endswith(".pdf")}
    texts = {name: " ".join(text_of(pdf)) for name, pdf in pdfs.items()}
    assert sum(OPEN in text for text in texts.values()) >= 3
    assert [name for name, text in texts.items() if "Secret" in text] == []


def rubbed_out(hidden):
    """The lower half is clear, and its pixels are of one colour but for a patch of `hidden`."""
    picture = Image.new("RGBA", (60, 40), "blue")
    picture.paste((0, 0, 0, 0), (0, 20, 60, 40))
    picture.paste((*hidden, 0), (10, 25, 50, 35))
    return lambda canvas: canvas.drawImage(ImageReader(picture), 20, 20, 120, 80, mask="auto")


@pytest.mark.parametrize("placed", [lambda step: step, in_form])
def test_the_clear_parts_of_a_picture_hold_nothing(placed):
    pdf = made([heading, placed(rubbed_out((255, 0, 0)))])
    assert has_red(pdf)
    assert not has_red(public(pdf))
    assert text_of(public(pdf)) == [OPEN]


def test_a_logo_on_a_clear_ground_stays_as_it_is():
    copy = public(made([heading, rubbed_out((0, 0, 0))]))
    assert [one.image.size for one in PdfReader(io.BytesIO(copy)).pages[0].images] == [(60, 40)]


def test_a_fading_ground_is_no_cover():
    pdf = HTML(string='<p style="opacity: .9; background: linear-gradient(red, transparent)">Hello')
    assert not PdfReader(io.BytesIO(public(pdf.write_pdf()))).pages[0].images


def test_a_picture_in_a_fill_pattern_holds_only_what_shows():
    picture = Image.new("RGB", (60, 40), "blue")
    picture.paste("red", (0, 30, 60, 40))
    picture.save(png := io.BytesIO(), "PNG")
    ground = f"url(data:image/png;base64,{b64encode(png.getvalue()).decode()})"
    page = f'<style>@page {{size: A7}}</style><p style="height: 20px; background: {ground}">'
    pdf = HTML(string=page).write_pdf()
    assert has_red(pdf)
    assert not has_red(public(pdf))


def test_a_picture_that_was_deleted_from_its_page_is_not_kept():
    def deleted(writer):
        contents = writer.pages[0].get_contents()
        contents.operations = [step for step in contents.operations if step[1] != b"Do"]
        writer.pages[0].replace_contents(contents)

    pdf = changed(made([heading, scan]), deleted)
    assert has_red(pdf)
    assert not has_red(public(pdf))
