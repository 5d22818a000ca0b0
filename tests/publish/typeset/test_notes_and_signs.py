import re

import pytest

from zinepress.publish.typeset.paper_prose import for_paper
from zinepress.publish.typeset.prose import to_html
from zinepress.publish.typeset.text_prose import prose_lines

NOTES = "Won.[^7] Lost.[^9]\n\n[^7]: By *Italy*.\n[^x]: Never cited.\n\nThe end."


@pytest.mark.parametrize(
    ("typed", "html", "text"),
    [
        ("a ~~*true* ally~~", "a <s><em>true</em> ally</s>", "a ~~_true_ ally~~"),
        ("3^rd^, 10^6^", "3<sup>rd</sup>, 10<sup>6</sup>", "3rd, 10^6^"),
        ("un{}**believ**{}able", "un<strong>believ</strong>able", "un*believ*able"),
        (r"\~~a~~ 3\^rd^", "~~a~~ 3^rd^", "~~a~~ 3^rd^"),
        ("(www.example.org)", '(<a href="https://www.example.org">www.example.org</a>)', None),
        ("http://example.org/a.", '<a href="http://example.org/a">http://example.org/a</a>.', None),
        ("gm@example.org", '<a href="mailto:gm@example.org">gm@example.org</a>', None),
    ],
)
def test_a_sign_in_each_medium(typed, html, text):
    assert to_html(typed) == for_paper(to_html(typed), 60) == f"<p>{html}</p>"
    assert prose_lines(typed, "numbers", 60) == [text or typed]


@pytest.mark.parametrize(
    "typed",
    ["~5.36 to ~6", "~~ The End ~~", "~~~x~~~", "x^2+y^2", "^_^ 2^3^4", "[^1] {}", "Bul.to a@b"],
)
def test_what_is_not_plainly_a_sign_prints(typed):
    assert to_html(typed) == f"<p>{typed}</p>"


def test_notes_go_last_with_their_own_labels_and_none_is_lost():
    lines = ["Won.[7] Lost.[^9]", "", "The end.", "", "[7] By _Italy_.", "[x] Never cited."]
    assert prose_lines(NOTES, "numbers", 60) == lines
    (target,) = re.findall('href="#(.*?)"', to_html(NOTES))
    assert f'id="{target}"' in to_html(NOTES)
    assert target not in to_html(NOTES + " More.")
    assert for_paper(to_html(NOTES), 60) == to_html(NOTES)


@pytest.mark.parametrize("marks", [("#", "##", "###"), ("##", "####", "######")])
def test_headings_take_their_order_from_those_that_are_used(marks):
    typed = "{} One\n\n{} Two\n\n{} Three".format(*marks)
    assert to_html(typed) == "<h3>One</h3>\n<h4>Two</h4>\n<h5>Three</h5>"
    assert prose_lines(typed, "numbers", 60) == ["ONE", "", "*Two*", "", "_Three_"]
