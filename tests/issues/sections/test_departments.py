"""Bylines, letters, openings, boxes and errata about no game, in every style and medium."""

import re
from html import unescape

import pdfplumber
import pytest

from tests.desks import finish
from tests.issues.sections.test_statements import text
from tests.pdfs import overflow, pdf_text
from zinepress.issues.themes import BUILT_IN

DEPARTMENTS = (
    {"title": "Editorial", "by": "Reader <Two>", "text": "Good evening."},
    {"text": "Orders are due.", "box": True},
    {"letters": [{"from": "Reader One", "text": "Dear Sir.", "reply": "Dear Reader."}]},
    {"openings": [{"variant": "Stab", "gm": "Example GM", "waiting": ["Player 1", "Player 2"]}]},
    {"finishes": [finish(statements={"Turkey": "I was robbed."})]},
    {"corrections": [{"note": "The price was wrong."}]},
)
IN_ORDER = (
    "by Reader <Two>.*Good evening.*Orders are due.*From Reader One.*Dear Sir.*Dear Reader"
    ".*Stab Example GM 5 more wanted Waiting: Player 1, Player 2"
    ".*1989Ard10.*I was robbed.*The price was wrong"
)


def words_of(page):
    body = page.read_text("utf-8").partition("<main")[2]
    words = unescape(re.sub("<[^>]*>", " ", re.sub("</?a\\b[^>]*>", "", body)))
    return " ".join(words.split())


def files_that_say(desk, words):
    desk.run("build", "--only", "html", "--only", "text")
    return [name for name, data in desk.snapshot("out").items() if words.encode() in data]


@pytest.mark.slow
@pytest.mark.parametrize("style", BUILT_IN)
def test_a_released_issue_has_each_department_in_every_medium(desk, style):
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}\n")
    desk.issue(1, *DEPARTMENTS)
    assert desk.problems() == []
    desk.run("release", "zed", 1)
    desk.run("build")
    pdf = desk.root / "out/print/zed-1.pdf"
    for printed in (pdf_text(pdf), words_of(desk.root / "out/site/zed/1/index.html"), text(desk)):
        assert re.search(IN_ORDER, printed)
    assert overflow(pdf) == []
    with pdfplumber.open(pdf) as document:
        page = document.pages[0]
        (due,) = page.search("Orders are due")
        edges = [edge["top"] - due["top"] for edge in page.horizontal_edges]
    assert any(-20 < edge < 0 for edge in edges)
    assert any(5 < edge < 30 for edge in edges)


def test_text_draws_the_box_and_sets_off_the_reply(desk):
    desk.issue(1, *DEPARTMENTS[1:3])
    text(desk)
    lines = desk.read("out/text/zed-1.txt").split("\n")
    edge = f"+{'-' * 76}+"
    assert [line for line in lines if line.startswith(("+", "|"))] == [
        *(edge, f"| {'Orders are due.':74} |", edge)
    ]
    assert "  Editor: Dear Reader." in lines


@pytest.mark.parametrize(
    ("waiting", "keys", "wanted"),
    [
        (0, {}, "7 wanted"),
        (6, {}, "1 more wanted"),
        (7, {}, "full Waiting"),
        (9, {}, "full, and 2 over"),
        (2, {"players": 5}, "3 more wanted"),
        (2, {"variant": "Anything", "waive": "variant-unknown"}, "2 signed up"),
    ],
)
def test_how_many_are_wanted_is_worked_out(desk, waiting, keys, wanted):
    names = [f"Player {n}" for n in range(waiting)]
    desk.issue(1, {"openings": [{"variant": "rd10", "waiting": names, **keys}]})
    assert desk.problems() == []
    assert wanted in text(desk)


@pytest.mark.parametrize(
    ("section", "code"),
    [
        ("- openings:\n  - variant: Stab\n    waiting: [Player 1, player 1]", "bad-value"),
        ("- openings:\n  - gm: Example GM\n    variant: Stba", "variant-unknown"),
        ("- openings:\n  - gm: Example GM\n    variant: Anything", "variant-unknown"),
        ("- letters:\n  - {from: A, text: B}\n  - {from: Reader One}", "missing-key"),
        ("- letters:\n  - from: A\n    text: '![](lost.png)'", "missing-file"),
        ("- text: A\n  keep_lines: true\n  numbering: roman", "bad-value"),
        ("- table: [[A]]\n  title: B\n  box: true", "unknown-key"),
        ("- corrections:\n  - note: A\n  - {note: B, gm: Example GM}", "unknown-game"),
        ("- finishes:\n  - unrated: A\n    statements: {GM: '![](map.png)'}", "bad-picture"),
    ],
)
def test_what_cannot_be_honoured_is_reported_on_its_line(desk, section, code):
    desk.issue(1, section)
    assert [(problem.code, problem.line) for problem in desk.problems()] == [(code, 5)]


@pytest.mark.parametrize("game", [{"variant": "rb32"}, {"variant": "Stab", "gunboat": True}])
def test_those_who_wait_for_a_gunboat_game_are_counted_and_never_named(desk, game):
    desk.write("registry/people.yaml", "Reader One: {aliases: [R. Uno]}")
    opening = {**game, "waiting": ["R. Uno", "Reader Two"], "note": "Reader One has paid."}
    desk.issue(1, {"openings": [opening]})
    desk.run("release", "zed", 1)
    assert "5 more wanted [name withheld] has paid." in text(desk)
    assert files_that_say(desk, "Reader ") == files_that_say(desk, "Uno") == []
    assert "Reader " not in desk.read("issues/zed/1.edition.json")


def test_a_pseudonym_holds_in_every_department_even_after_release(desk):
    desk.issue(
        1,
        {"by": "Player Turkey", "letters": [{"from": "Player Turkey", "text": "Hello."}]},
        {"openings": [{"variant": "Stab", "gm": "Player Turkey", "waiting": ["player turkey"]}]},
        {"finishes": [finish(statements={"Turkey": "I, Player Turkey, was robbed."})]},
    )
    desk.run("release", "zed", 1)
    desk.write("registry/people.yaml", "Player Turkey: {pseudonym: The Sultan}")
    assert files_that_say(desk, "Player Turkey") == files_that_say(desk, "player-turkey") == []
    assert "Turkey (The Sultan) I, The Sultan, was robbed." in text(desk)


def test_a_games_page_has_its_statements_as_last_corrected(desk):
    desk.issue(1, {"finishes": [finish(statements={"Turkey": "Robbed.", "Italy": "Frist."})]})
    desk.issue(2, {"corrections": [{"number": "1989A", "statements": {"Italy": "First."}}]})
    desk.run("build", "--only", "html")
    (page,) = (desk.root / "out/site").rglob("1989A.html")
    assert (
        "End-game statements Turkey (Player Turkey) Robbed. Italy (Player Italy) First."
        in words_of(page)
    )


def test_errata_about_games_and_about_none_keep_their_order(desk):
    desk.issue(1, {"finishes": [finish()]})
    errata = [{"note": "Before."}, {"number": "1989A", "zine": "Other"}, {"note": "After."}]
    desk.issue(2, {"corrections": errata})
    assert re.search(r"Before\. 1989Ard10.*should read: Other After\.", text(desk, 2))
