"""What is typed is what prints, from the manifest to the PDF, the page and the text."""

import re

import html5lib
import pdfplumber
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.pdfs import overflow, pdf_text
from zinepress.files.prose.misprints import misprints
from zinepress.publish.typeset.prose import to_html
from zinepress.publish.typeset.text_prose import prose_lines

SIGNS = r"""
Turkey holds the centres 1989Frd10 A F Bul* Ser*, 3*3*3 *cc04 (*) * ** 5¢
$1.00 \$1 \o/ #700 # &c. & R&D <u>must</u> < > >17 a_b_c ____ 19__ `Stab' don`t
[sic] [Rewritten clarify:] [Austria](resigned) (a) II) 1989. + - -- = ... ~~~
“quoted” 'zine A/F Vie-Tri 50% {x} @ ! ? ; | https://a.example/b_c_d
"""
# What is typed, and what of it must print.
MARKED = [
    ("A/F Tun**", "A/F Tun**"),
    ("*stress*", "stress"),
    ("**two words**", "two words"),
    ("_Diplomacy_,", "Diplomacy,"),
    (r"\*kept\*", "*kept*"),
    ("[site](https://b.example “Its title”)", "site https://b.example Its title"),
    ("![The map](map.png)", "The map"),
]
pieces = st.sampled_from([(word, word) for word in SIGNS.split()] + MARKED)


def joined(parts, between):
    return between.join(typed for typed, _ in parts), " ".join(shown for _, shown in parts)


def after(marks, lines):
    return st.tuples(st.sampled_from(marks), lines).map(lambda p: (p[0] + p[1][0], p[1][1]))


def several(parts, between, most):
    return st.lists(parts, min_size=1, max_size=most).map(lambda found: joined(found, between))


# A line starts with a word or a footnote's mark; the marks of lists and the like are added below.
starts = st.sampled_from(["Now", "*cc04", "**Pirates", "#19", ">17", "1989.", "[Vienna]:", "II)"])
lines = st.tuples(starts, several(pieces, " ", 9)).map(
    lambda line: joined([(line[0], line[0]), line[1]], " ")
)
paragraphs = st.one_of(
    several(lines, "\n", 3),
    several(after(["- ", "  - ", " - ", "    - ", "1. ", "  1. "], lines), "\n", 4).map(
        lambda items: (f"- First\n{items[0]}", f"First {items[1]}")
    ),
    after(["> ", "## "], lines),
    lines.map(lambda line: (f"* {line[0]}\n\nEnd", f"* {line[1]} End")),
    lines.filter(lambda line: "|" not in line[0]).map(
        lambda line: (f"| Head |\n|---|\n| {line[0]} |", f"Head {line[1]}")
    ),
)
prose = several(paragraphs, "\n\n", 4)


def page_text(html):
    """The words of a page, with each link's address and title, which a browser shows on request."""

    def text(element):
        inner = "".join(text(child) + (child.tail or "") for child in element)
        notes = element.get("href", "") + element.get("title", "")
        return (element.text or "") + inner + notes

    return text(html5lib.parse(html))


def assert_printed(wanted, printed):
    """Every character, in order. A medium may add its own, such as a list's numbers."""
    rest = iter(printed.lower())
    lost = next((word for word in wanted.split() if not all(c in rest for c in word.lower())), None)
    assert lost is None


def built(desk, *sections, style="arda"):
    """The PDF's, the page's and the text's words."""
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}")
    Image.new("L", (60, 20)).save(desk.root / "issues/zed/map.png")
    desk.issue(1, *sections)
    desk.run("build")
    with pdfplumber.open(desk.root / "out/print/zed-1.pdf") as pdf:
        paper = "".join(char["text"] for page in pdf.pages for char in page.chars)
    return paper, page_text(desk.read("out/site/zed/1/index.html")), desk.read("out/text/zed-1.txt")


@settings(max_examples=200)
@given(prose)
def test_every_sign_reaches_the_page_and_the_text_or_draws_a_warning(sample):
    typed, wanted = sample
    if not misprints(typed):
        assert_printed(wanted, page_text(to_html(typed)))
        assert_printed(wanted, "".join(prose_lines(typed, "numbers", 78)))


def test_every_sign_reaches_a_built_issue_or_draws_a_warning(desk):
    samples = []

    @settings(max_examples=40, phases=[Phase.generate])
    @given(prose)
    def collect(sample):
        samples.append(sample)

    collect()
    for n, (typed, _) in enumerate(samples):
        desk.write(f"issues/zed/{n}.md", typed.encode())
    sections = [{"title": f"PART{n}X", "file": f"{n}.md"} for n in range(len(samples))]
    editions = built(desk, *sections)
    warned = {problem.file for problem in desk.problems()}
    assert len(warned) < len(samples) / 2
    for edition in editions:
        parts = re.split("PART[0-9]+X", edition)[-len(samples) :]
        for n, ((_, wanted), part) in enumerate(zip(samples, parts, strict=True)):
            if f"issues/zed/{n}.md" not in warned:
                assert_printed(wanted, part)


def test_captions_print_wherever_a_picture_stands(desk):
    text = (
        "![Alone](map.png)\n\nSee ![Inline][m] now.\n\n- ![Listed](map.png “Too”)\n\n[m]: map.png"
    )
    for edition in built(desk, {"text": text}):
        assert re.findall(r"Alone|Inline|Listed \(Too\)", edition) == [
            "Alone",
            "Inline",
            "Listed (Too)",
        ]


def test_a_list_on_paper_keeps_its_signs_and_its_depths(desk):
    built(desk, {"text": "1. Top\n  - Minus\n  + Plus\n    * Star"})
    path = desk.root / "out/print/zed-1.pdf"
    assert "1. Top - Minus + Plus * Star" in pdf_text(path)
    with pdfplumber.open(path) as pdf:
        left = {word["text"]: word["x0"] for word in pdf.pages[0].extract_words()}
    assert left["Top"] < left["Minus"] == left["Plus"] < left["Star"]


@pytest.mark.parametrize("style", ["arda", "alpha-omega", "theme-and-variations"])
def test_a_long_cell_leaves_the_other_columns_their_words(desk, style):
    table = f"| Power | Remarks | Left |\n|---|---|--:|\n| Austria | {'stab ' * 2500}| 18 |"
    paper, _, text = built(desk, {"text": table}, style=style)
    assert paper.count("stab") == text.count("stab") == 2500
    assert "Austria stab" in pdf_text(desk.root / "out/print/zed-1.pdf")
    assert overflow(desk.root / "out/print/zed-1.pdf") == []


@pytest.mark.parametrize("opening", ["", "\n    ", ">\n    ", ">-\n    ", '"', "'"])
def test_text_without_its_bar_keeps_its_paragraphs_and_lists(desk, opening):
    closing = opening if opening in "'\"" else ""
    typed = f"- text: {opening}One.\n\n    Two.\n\n    1. A\n      - B\n    2. C{closing}"
    desk.issue(1, typed, "- text: Next.")
    assert desk.codes() == []
    (issue,) = desk.read_project().desk.issues
    assert issue.sections[0].text.rstrip() == "One.\n\nTwo.\n\n1. A\n  - B\n2. C"


def test_quoted_text_over_several_lines_keeps_its_escapes(desk):
    desk.issue(1, "- text: 'It''s\n\n    so'", '- text: "A\\nB\n    C"')
    (issue,) = desk.read_project().desk.issues
    assert [section.text for section in issue.sections] == ["It's\n\nso", "A\nB C"]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("- text:\n    # News\n\n    Words.", [4]),
        ("- text: Words.\n\n    #19 is late.", [5]),
        ("- text: Words.\n  # A comment.\n# Another.\n- text: More.", []),
    ],
)
def test_a_line_of_text_that_yaml_takes_for_a_comment_is_pointed_out(desk, typed, lines):
    desk.issue(1, typed)
    assert [(p.code, p.line) for p in desk.problems()] == [("comment", line) for line in lines]
