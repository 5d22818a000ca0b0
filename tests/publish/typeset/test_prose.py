from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zinepress.issues.edition.blocks import Column, Row, Table
from zinepress.publish.typeset.prose import to_html
from zinepress.publish.typeset.text import banner
from zinepress.publish.typeset.text_prose import prose_lines
from zinepress.publish.typeset.typewriter import table_lines


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("#19 is late.", "<p>#19 is late.</p>"),
        ("# Issue #19", "<h3>Issue #19</h3>"),
        ("1989. A good year.", "<p>1989. A good year.</p>"),
        ("<script>go()</script>", "<p>&lt;script&gt;go()&lt;/script&gt;</p>"),
        ("A <fleet> & more", "<p>A &lt;fleet&gt; &amp; more</p>"),
        ("[x](javascript:go())", "<p>[x](javascript:go())</p>"),
        ("5. Fifth", '<ol start="5">\n<li>Fifth</li>\n</ol>'),
    ],
)
def test_prose_is_as_typed(markdown, html):
    assert to_html(markdown) == html


@pytest.mark.parametrize(
    ("markdown", "line"),
    [
        ("1. One\n1. Tied\n3. Three", None),
        ("1. One\n1. Two\n\nWords\n\n5. Five\n\n6. Six", None),
        ("| A | B |\n|---|---|\n| 1 | 2 | 1989 |", 3),
        ("It was\n[1989]: three.example", 2),
        ("[a]\n\n[a]: https://a.example\n[a]: https://b.example", 4),
        ("Set-up\n\n*Garrison needed: A Bul*, A Ser*", 3),
        ("**Pirates hold Bul* and Ser*", 1),
        ("**Pirates hold A/F Tun**", 1),
        ("A Bul*, A Ser* and *one* more", None),
        ("See [1989].\n\n[1989]: https://example.org", None),
    ],
)
def test_what_markdown_would_change_or_drop_is_pointed_out(desk, markdown, line):
    desk.write("issues/zed/notes.md", markdown)
    desk.issue(1, "- file: notes.md")
    expected = [("markdown", line)] if line else []
    assert [(p.code, p.line) for p in desk.problems()] == expected


@pytest.mark.parametrize(
    "typed",
    [
        "A Bul*, A Ser*, A Rum*, A/F Tun**.",
        "3*3*3 and 2**3**4",
        "*cc04 is new, and so is *rf01 but not A War* or Tun**",
        "* Garrison must be kept",
        "+ 3 centres",
        "Both (*) and (*), a_b_c, and ____ or ____",
        "`Stab' and `Fog', don`t and won`t",
        "\\$1.00 \\o/ C:\\zines \\\\host",
        "[Austria](resigned) and [sic][1]",
        "[Vienna]: Surrender!",
        "# of centres",
        ">17 centres",
        "~~~ The End ~~~",
        "007. Bond",
    ],
)
def test_signs_that_are_not_markup_print(typed):
    assert unescape(to_html(typed)) == f"<p>{typed}</p>"
    assert prose_lines(typed, "numbers", 78) == [typed]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("*A* (**b c**) _d_", "<p><em>A</em> (<strong>b c</strong>) <em>d</em></p>"),
        ("*un*likely *rb32* \\*x\\*", "<p><em>un</em>likely <em>rb32</em> *x*</p>"),
        ("- A\n  - B\n- C", "<ul><li>A<ul><li>B</li></ul></li><li>C</li></ul>"),
        ("- A\n - B", "<ul><li>A<ul><li>B</li></ul></li></ul>"),
        ("- A\n\t- B", "<ul><li>A<ul><li>B</li></ul></li></ul>"),
        ("1. A\n  - B\n2. C", "<ol><li>A<ul><li>B</li></ul></li><li>C</li></ol>"),
        ("1. A\n  1. B", "<ol><li>A<ol><li>B</li></ol></li></ol>"),
        ("9. A\n10. B\n - C", '<ol start="9"><li>A</li><li>B<ul><li>C</li></ul></li></ol>'),
        ("  9. A\n 10. B", '<ol start="9"><li>A</li><li>B</li></ol>'),
        ("Notes:\n- A", "<p>Notes:</p><ul><li>A</li></ul>"),
        ("Bourse\nFistel Variant", "<p>Bourse<br>Fistel Variant</p>"),
        ("    One *line*\nmore", "<p>One <em>line</em><br>more</p>"),
        ("[A](https://a.example “B c”)", '<p><a href="https://a.example" title="B c">A</a></p>'),
        ("[A](www.a.example ‘B’)", '<p><a href="https://www.a.example" title="B">A</a></p>'),
        ("[A]\n[a]: ../1/ “B”", '<p><a href="../1/" title="B">A</a></p>'),
        ('[A](/"onclick="x)', '<p><a href="/&quot;onclick=&quot;x">A</a></p>'),
        (
            "![A <b>](my map.png “C”)",
            '<figure><img alt="A &lt;b&gt;" src="my map.png">'
            "<figcaption>A &lt;b&gt; (C)</figcaption></figure>",
        ),
    ],
)
def test_markup_is_read_as_a_typist_means_it(markdown, html):
    assert to_html(markdown).replace("\n", "") == html


@pytest.mark.parametrize("mark", ["- ", "> "])
def test_no_depth_loses_the_words(mark):
    assert "Deep" in to_html(mark * 300 + "Deep")


def test_a_table_of_heads_alone_prints_them():
    assert prose_lines("| A | B |\n|---|---|", "numbers", 40)[0].split() == ["A", "B"]


def test_a_masthead_is_checked_too(desk):
    desk.write("issues/zed/zine.yaml", "title: Zed\nmasthead: |\n  [Rules](#rules)")
    desk.issue(1, "- text: Words.")
    assert [(p.code, p.line) for p in desk.problems()] == [("markdown", 2)]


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
