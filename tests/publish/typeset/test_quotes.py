"""Quotes and dashes follow the style."""

import re
from html import unescape

import pytest

from tests.desks import finish
from tests.pdfs import pdf_text
from zinepress.publish.typeset.prose import to_html
from zinepress.publish.typeset.quotes import curled

TYPED = 'As "typed" -- in F\'03.'
CURLED = "As “typed” — in F\u201903."


@pytest.mark.parametrize(
    ("style", "finished", "started", "prose"),
    [
        ("theme-and-variations", "“The “Big” One”", "“Night Watch”", CURLED),
        ("arda", '"The "Big" One"', '"Night Watch"', TYPED),
        ("alpha-omega", '"The "Big" One"', '"Night Watch"', TYPED),
    ],
)
def test_only_the_serif_style_curls(desk, style, finished, started, prose):
    starts = {"starts": [{"number": "1989Brd10", "nickname": "Night Watch"}]}
    finishes = {"finishes": [finish(nickname='The "Big" One')]}
    desk.issue(1, {"text": TYPED}, starts, finishes, style=style)
    desk.run("build")
    printed = pdf_text(desk.root / "out/print/zed-1.pdf")
    assert all(words in printed for words in (finished, started, prose))
    web = unescape(desk.read("out/site/zed/1/index.html"))
    assert all(words in web for words in (finished, prose))
    text = desk.read("out/text/zed-1.txt")
    assert all(words in text for words in ('"The "Big" One"', TYPED))


# Below, < and > stand for single curled quotes, and ~ for an en dash.
@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("In F'03, S '04 and '89, the '80s", "In F>03, S >04 and >89, the >80s"),
        ("'Tis Italy's turn, rock 'n' roll", ">Tis Italy>s turn, rock >n> roll"),
        ('"He said \'no,\'" ("twice")', "“He said <no,>” (“twice”)"),
        ("\"'Stab' is a word\"", "“<Stab> is a word”"),
        ("the players' '18' rule", "the players> <18> rule"),
        ("the '18 centres' rule", "the <18 centres> rule"),
        (
            "In '89 the players' vote, and '90 wasn't 'it'",
            "In >89 the players> vote, and >90 wasn>t <it>",
        ),
        ('"*Never*" and *Zed*\'s "end"', "“Never” and Zed>s “end”"),
        ('"But--" he said--"no"', "“But—” he said—“no”"),
        ('"...and so" in "1989"', "“...and so” in “1989”"),
        ("A Par--Bur, F Bre -- Mid, A Mun-Ruh", "A Par~Bur, F Bre ~ Mid, A Mun-Ruh"),
        ("F StP(sc)--Bot and Vie--Gal", "F StP(sc)~Bot and Vie~Gal"),
        ("1901--05 --- or so", "1901~05 — or so"),
        ('a 5.25" disk, 6\'2" tall', None),
        ("A Par --> Bur, ---- and --json", None),
        ("http://example.org/a--b", None),
        ("“Already” curled — so", None),
    ],
)
def test_each_mark_is_set_as_a_printer_would(typed, printed):
    html = curled(to_html(typed))
    words = unescape(re.sub("<[^>]*>", "", html))
    assert words == (
        printed.translate(str.maketrans("<>~", "\u2018\u2019\u2013")) if printed else typed
    )


@pytest.mark.parametrize("typed", ['`"a" -- b`', '    F\'03 -- "a"', "[a](http://a.org/b--c'd)"])
def test_listings_and_addresses_stay_as_typed(typed):
    assert curled(to_html(typed)) == to_html(typed)
