import pytest
from hypothesis import given
from hypothesis import strategies as st

from zinepress.edition.blocks import Column, Row, Table
from zinepress.typeset.banner import banner
from zinepress.typeset.prose import to_html
from zinepress.typeset.text_prose import prose_lines
from zinepress.typeset.typewriter import table_lines


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("#19 is late.", "<p>#19 is late.</p>"),
        ("# Issue #19", "<h3>Issue #19</h3>"),
        ("1989. A good year.", "<p>1989. A good year.</p>"),
        ("<script>go()</script>", "<p>&lt;script&gt;go()&lt;/script&gt;</p>"),
        ("A <fleet> & more", "<p>A &lt;fleet&gt; &amp; more</p>"),
        ("[x](javascript:go())", "<p><a>x</a></p>"),
        ("5. Fifth", '<ol start="5">\n<li>Fifth</li>\n</ol>'),
    ],
)
def test_prose_is_as_typed(markdown, html):
    assert to_html(markdown) == html


@pytest.mark.parametrize(
    ("markdown", "line"),
    [
        ("1. One\n1. Tied\n3. Three", 2),
        ("1. One\n2. Two\n2. Tied", 3),
        ("1. One\n1. Two\n\nWords\n\n5. Five\n\n6. Six", None),
        ("| A | B |\n|---|---|\n| 1 | 2 | 1989 |", 3),
        ("It was\n[1989]: Three", 2),
        ("See [1989].\n\n[1989]: https://example.org", None),
    ],
)
def test_what_markdown_would_change_or_drop_is_pointed_out(desk, markdown, line):
    desk.write("issues/zed/notes.md", markdown)
    desk.issue(1, "- file: notes.md")
    assert [(p.code, p.line) for p in desk.problems()] == [("markdown", line)] * bool(line)


def test_plain_text():
    markdown = "A *b* [site](https://a.example)\n\n8. Eight and more\n9. Nine\n\n> Said"
    assert prose_lines(markdown, "roman", 20) == [
        *["A _b_ site", "<https://a.example>", ""],
        *[" VIII. Eight and", "       more", "   IX. Nine", "", "> Said"],
    ]


def test_a_banner_is_drawn_out_of_its_letters_and_fits():
    assert set(banner("Alpha & Omega", 78)) == set("ALPHNDOMEG \n")
    assert max(map(len, banner("The Quite Long Name of a Zine", 60).split("\n"))) <= 60
    assert banner("Дипломатия", 78) == ""


@given(
    rows=st.integers(1, 14).flatmap(
        lambda width: st.lists(
            st.tuples(*[st.text("ab ", max_size=60)] * width), min_size=1, max_size=4
        )
    ),
    width=st.integers(40, 90),
)
def test_any_table_fits_and_keeps_every_letter(rows, width):
    # The first column is repeated where a table is split, so it is told apart.
    table = Table(
        "grid", (Column(),) * (len(rows[0]) + 1), tuple(Row(("key", *row)) for row in rows)
    )
    lines = table_lines(table, width)
    assert max(map(len, lines)) <= width
    assert "".join(lines).count("a") == sum(cell.count("a") for row in rows for cell in row)


def test_a_narrow_table_keeps_its_numbers_whole():
    cells = ("1989AArb32-AGrb32", "Round Robin Gunboat", "The Game Master", "A Rather Long Zine")
    lines = table_lines(Table("starts", (Column(),) * 4, (Row(cells),)), 56)
    assert " ".join(lines).split()[0] == cells[0]
