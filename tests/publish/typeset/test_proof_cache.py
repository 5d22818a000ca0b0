"""The proof cache must change nothing but the time taken. Plain WeasyPrint is the reference."""

import io
import random

import pytest
from PIL import Image

from tests.pdfs import marks, pixels
from zinepress.desk.folder import Folder
from zinepress.files import fonts
from zinepress.project.project import read_project
from zinepress.publish.pdfs.pages_and_price import settled_edition
from zinepress.publish.pdfs.pdf_maker import PdfMaker
from zinepress.publish.typeset.pdf_jobs import Job
from zinepress.publish.typeset.pdf_workers import PdfWorkers

WORDS = "Austria waffles to Trieste; the fleet is dislodged, and (naïvely) supports Россия"
BODY = """
<h1>Head <em>line</em></h1><p class=a>{0}</p>
<p class=b>One <u>two <b>three</b></u> {0}<br>after <span>{0}</span></p>
<ul><li>{0}<li class=a>Short</ul><ol><li><p>{0}</ol>
<p>See <a href="https://example.org/">this</a> and <a href="#end" class=on>the end</a>. {0}</p>
<pre class=b>a\tb   c\n\n  d </pre><p class=a> <span> </span></p>
<table><thead><tr><th>Head<th class=a>Two<tbody><tr><td>{0}<td class=b>x<tr><td>y<td>{0}</table>
<div><p class=a>{0} {0} {0}</p><p class=b>{0}</p></div><p id=end>{0}</p>
"""
PAGE = """
@page { size: 90mm 110mm; margin: 12mm; @top-right { content: counter(page) "/" counter(pages) } }
html { font: 9pt "IBM Plex Serif" } pre { font-family: "Courier Prime" }
"""
THEMES = [
    "",
    "p { text-align: justify; text-indent: 2em; hyphens: auto } .b { text-align: right }",
    ".a { direction: rtl } td { vertical-align: middle; text-align: center }",
    "h1 { float: right; width: 30mm } span { float: left; width: 20mm }",
    ".a::first-letter { font-size: 2em; padding: 0.2em } .b::first-letter { color: red }",
    ".b::first-line { font-size: 2em } u { padding: 1em; line-height: 2em }",
    "u { text-decoration: underline wavy red } span { color: rgb(0 0 255 / 50%) }",
    "span { background: yellow; border: 1px solid } u { position: relative; top: 2px }",
    "div { columns: 2 } ul { display: flex } ol { display: grid }",
    ".a { white-space: nowrap; overflow: hidden; text-overflow: ellipsis } .b { line-clamp: 1 }",
    ".on::after { content: leader('.') target-counter(attr(href), page) }",
    "u::after { content: counter(page) } em::after { content: leader('.') 'x' }",
    ".a { transform: rotate(2deg); letter-spacing: 1px } .b { opacity: 0.5; word-spacing: 3px }",
    "html { --big: 1.3em } .a { font-size: var(--big); margin: calc(var(--big) + 1%) }",
    "body { overflow: hidden } table { border-collapse: collapse } td { border: 1px solid }",
    "h1 { position: running(h) } @page { @top-left { content: element(h) } } .b { page: b }",
    "u { float: footnote } .a { text-transform: uppercase }",
    ".a { margin-left: 10vw } u { visibility: hidden } b { display: inline-block }",
    "li { list-style: inside square } .a { font-size: 0 } .b { color: device-cmyk(1 0 0 0) }",
]


def screen_job(html, files=None):
    return Job(html, files or {}, for_screen=True)


def job(css="", words=WORDS):
    return screen_job(f"<html lang=en><style>{PAGE}{css}</style>{BODY.format(words)}")


def plainly(job):
    return job._replace(for_screen=False)


def assert_alike(ours, plain):
    (things, places), (plain_things, plain_places) = marks(ours.data), marks(plain.data)
    assert things == plain_things
    assert places == pytest.approx(plain_places, abs=0.001)
    assert ours[1:] == plain[1:]


@pytest.fixture(scope="module")
def workers():
    """With one worker, so that each job finds the lines of those before it."""
    with PdfWorkers() as pool:
        pool.open(1)
        yield pool


def afresh(workers, job):
    workers.open().submit(empty_the_cache).result()
    return workers.print(job)


def empty_the_cache():
    from zinepress.publish.typeset.proof_cache.store import STORE

    STORE.clear()


def lines_drawn(job):
    from unittest.mock import patch

    from zinepress.publish.typeset import pdf
    from zinepress.publish.typeset.proof_cache import lines

    with patch.object(lines, "draw_once", wraps=lines.draw_once) as drawn:
        pdf.make(job)
    boxes = (call.args[0].descendants() for call in drawn.call_args_list)
    return ["".join(getattr(box, "text", "") for box in line) for line in boxes]


@pytest.mark.parametrize("css", THEMES)
def test_any_theme_prints_as_weasyprint_alone_would(workers, css):
    first = afresh(workers, job(css))
    assert_alike(first, workers.print(plainly(job(css))))
    assert workers.print(job(css)) == first


def test_the_sample_issues_print_as_weasyprint_alone_would(workers, sample):
    project = read_project(Folder(sample.root))
    pdf_maker = PdfMaker(project, workers)
    for issue in {issue.ref.zine: issue for issue in project.desk.issues}.values():
        real = pdf_maker.job(settled_edition(pdf_maker, issue))._replace(for_screen=True)
        ours, plain = workers.print(real), workers.print(plainly(real))
        assert ours.data != plain.data
        assert_alike(ours, plain)


def test_the_bytes_never_depend_on_what_went_before(workers):
    pick = random.Random(1989)
    themes = pick.sample(THEMES, 3) * 4
    jobs = [job(css, " ".join(WORDS.split()[: pick.randint(9, 12)])) for css in themes]
    in_turn = [workers.print(job) for job in jobs]
    assert in_turn == [afresh(workers, job) for job in jobs]


@pytest.mark.parametrize(
    "change",
    [
        "html { font-size: 10pt }",
        "b { font-weight: normal }",
        "body { margin-right: 2em }",
        "body { margin: 0 0 0 16px }",
    ],
)
def test_a_change_of_theme_reaches_lines_that_were_kept(workers, change):
    workers.print(job())
    assert_alike(workers.print(job(change)), workers.print(plainly(job(change))))


@pytest.mark.parametrize(
    ("css", "body"),
    [
        ("p { max-lines: 1 }", "<p>a<br>中"),
        ("p { font-variant: small-caps }", "<p>Kiev Vienna"),
        ("div { float: right; width: 40mm }", "<div></div><p>A Vienna to Budapest, Trieste holds"),
        ("b { float: /* below */ footnote }", "<p>Rule j<b>As amended</b>"),
    ],
    ids=["line left out", "two sizes of a glyph", "empty float", "footnote"],
)
def test_odd_corners_print_as_weasyprint_alone_would(workers, css, body):
    odd = screen_job(f"<style>{PAGE}{css}</style>{body}")
    assert_alike(workers.print(odd), workers.print(plainly(odd)))


def test_pale_text_does_not_fade_a_later_picture(workers):
    css = "a { color: rgb(0 0 0 / 40%) } div { position: relative; background: url(red.png) }"
    html = f"<style>{PAGE}{css}</style><p><a href=//example.org>Pale</a><p>Dark<div>Red</div>"
    red = io.BytesIO()
    Image.new("RGB", (9, 9), "red").save(red, "PNG")
    pale = screen_job(html, {"red.png": red.getvalue()})
    assert pixels(workers.print(pale).data) == pixels(workers.print(plainly(pale)).data)


def test_a_gradient_is_measured_anew(workers):
    css = "h2, p { background: linear-gradient(to right, red 2em, white 2em) }"
    heading, text = (screen_job(f"<style>{PAGE}{css}</style><{tag}>A") for tag in ("h2", "p"))
    afresh(workers, heading)
    assert workers.print(text) == afresh(workers, text)


def test_a_pictures_font_is_not_lent_to_the_next_issue(workers):
    svg = b"""<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
    <style>@font-face { font-family: Mine; src: url(mine.ttf) }</style></svg>"""
    font = next(fonts.FOLDER.glob("Courier*.ttf")).read_bytes()
    later = screen_job('<p style="font-family: Mine, IBM Plex Serif">Words')
    workers.print(screen_job("<img src=m.svg>", {"m.svg": svg, "mine.ttf": font}))
    things, _ = marks(afresh(workers, later).data)
    assert {font.partition("+")[2] for _, _, _, font, *_ in things} == {"IBM-Plex-Serif"}


def test_a_length_that_depends_on_the_page_follows_it(workers):
    workers.print(job("p { padding-left: 9vw }"))
    wider = job("p { padding-left: 9vw } @page { size: 120mm 110mm }")
    assert_alike(workers.print(wider), workers.print(plainly(wider)))


def test_only_an_edited_paragraph_is_drawn_again(workers):
    afresh(workers, job())
    edited = screen_job(job().html.replace("Short", "Brief").replace("<h1>", "<br><h1>"))
    drawn = workers.open().submit(lines_drawn, edited).result()
    # The taller head moves every line, and adds a page to the count in the margins.
    assert [line for line in drawn if line and "/" not in line] == ["Brief"]


@pytest.mark.parametrize(
    ("faulty", "said"),
    [
        (job(words=f"{WORDS} 中 {WORDS}"), "U+4E2D"),
        (job("p { colour: red }"), "colour"),
        (job("p { letter-spacing: calc(1px * 1px) }"), "calc"),
    ],
    ids=["glyph", "rule", "value"],
)
def test_a_warning_is_given_every_time(workers, faulty, said):
    first, second = workers.print(faulty), workers.print(faulty)
    assert said in first.warnings[0]
    assert second == first
    assert_alike(first, workers.print(plainly(faulty)))


def drawn_with_version(job, version):
    from unittest.mock import patch

    with patch("weasyprint.__version__", version):
        return lines_drawn(job)


def test_only_a_proof_uses_the_cache_and_only_with_the_tested_weasyprint(workers):
    pool = workers.open()
    pool.submit(empty_the_cache).result()
    assert pool.submit(lines_drawn, plainly(job())).result() == []
    assert pool.submit(drawn_with_version, job(), "70.1").result() == []
    assert "Short" in pool.submit(lines_drawn, job()).result()
    assert job().digest() != plainly(job()).digest()


@pytest.mark.parametrize("words", ["my note(s)", "a footnote; 5vw", "@import @font-face", "中"])
def test_no_prose_switches_the_cache_off(workers, words):
    page = job()._replace(html=f"{job().html}<p>{words}")
    afresh(workers, page)
    edited = page._replace(html=page.html.replace("Short", "Brief"))
    drawn = workers.open().submit(lines_drawn, edited).result()
    assert [line for line in drawn if line and line != "中"] == ["Brief"]
