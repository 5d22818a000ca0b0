"""Every table says what it is, in words that a reader knows."""

import pytest

from tests.desks import finish
from tests.pdfs import overflow, page_lines
from zinepress.issues.edition.words import ordinal
from zinepress.issues.themes import BUILT_IN

REPRINT = """
    source: Example Zine 12
    players: [{name: Player 1, games: 2, points: 3, average: 1.7}]
    positions: [{name: Ottoman, games: 1, points: 3}]
    coverage: [{issue: 11, year: 1988, rated: 85A}]
"""


def lines(desk, number=1):
    desk.run("build", "--only", "text")
    return [" ".join(line.split()) for line in desk.read(f"out/text/zed-{number}.txt").splitlines()]


def in_order(printed, *starts):
    rest = iter(printed)
    return all(any(line.startswith(start) for line in rest) for start in starts)


@pytest.mark.parametrize(
    ("known", "heading"),
    [
        ({}, "Game won by Player Austria"),
        ({"variant": "Stab"}, "Stab game won by Player Austria"),
        ({"variant": "Stab", "nickname": "Klinger"}, '"Klinger", Stab'),
        ({"Austria": {"players": "unknown"}}, "Game won by Austria"),
        ({"Austria": {"players": "First (resigned S02); Second"}}, "Game won by Second"),
        ({"result": {"draw": ["Eng", "Fra"]}}, "Game drawn by Player England and Player France"),
        (
            {"result": {"draw": ["Aus", "Eng", "Fra", "Ger"]}}
            | {"Austria": {"centres": "5 10 14"}, "Germany": {"centres": "5 4 4"}},
            "Game drawn by Player Austria and 3 others",
        ),
        ({"result": "abandoned"}, "Game abandoned in Fall 1903"),
        ({"result": "abandoned", "gm": "Example GM"}, "Game run by Example GM, and abandoned"),
    ],
)
def test_an_unnumbered_finish_is_headed_by_what_is_known_of_it(desk, known, heading):
    desk.issue(1, {"finishes": [finish(None, **known)]})
    assert heading in lines(desk)


def test_no_reader_meets_the_key_of_an_unnumbered_game(desk):
    unnumbered = finish(None, {"win": "England"}, same_game=False)
    desk.issue(1, {"finishes": [finish(), unnumbered]}, {"ratings": "vprs"})
    desk.issue(2, {"corrections": [{"game": "zed/1/2", "gm": "Example GM"}]})
    assert "Zed #1 (1989) Player England's win, 89A" in lines(desk)
    assert in_order(lines(desk, 2), "Game won by Player Eng", "This is the 2nd finish in Zed #1.")
    desk.run("build", "--only", "html")
    pages = {name: data for name, data in desk.snapshot("out").items() if name.endswith(".html")}
    assert [name for name, data in pages.items() if b"zed/1/2" in data] == []
    assert "zed/1/2" in desk.run("lookup", "zed/1/2").stdout


def test_an_erratum_says_which_finish_has_been_given_its_number(desk):
    desk.issue(1, {"finishes": [finish(None)]})
    desk.issue(2, {"corrections": [{"game": "zed/1/1", "number": "1985Qrd10"}]})
    said = "The 1st finish in Zed #1 is that of 1985Qrd10."
    assert in_order(lines(desk, 2), "1985Qrd10, Stab", said)


def test_a_later_pseudonym_reaches_the_name_of_a_released_game(desk):
    desk.issue(1, {"finishes": [finish(None)]}, {"ratings": "vprs"})
    desk.run("release", "zed", 1)
    desk.write("registry/people.yaml", "Player Austria: {pseudonym: The Archduke}\n")
    printed = lines(desk)
    assert in_order(printed, "Game won by The Archduke", "Zed #1 (1989) The Archduke's win")
    assert "Player Austria" not in " ".join(printed)


def test_ordinals():
    numbers = (1, 2, 3, 4, 11, 12, 13, 21, 111, 122)
    assert " ".join(map(ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 111th 122nd"


def test_a_reprint_has_its_source_at_its_head_and_a_heading_over_each_table(desk):
    desk.write("ratings/reprints/old.yaml", REPRINT)
    desk.issue(1, {"reprint": "old"})
    assert in_order(
        lines(desk),
        *("REPRINTED RATINGS", "Reprinted from Example Zine 12.", "The players", "1 Player 1"),
        *("The positions", "1 Ottoman", "The games covered", "#11", "The source gives Player 1"),
    )


def test_the_registrys_lists_have_titles_unless_the_editor_gives_his_own(desk):
    desk.write("registry/recat.yaml", "je: {new: rd10, name: Stab}\n")
    lists = ({"registry": name} for name in ("recat", "wanted", "catalogue"))
    desk.issue(1, *lists, {"registry": "recat", "title": "Mine"})
    printed = lines(desk)
    assert in_order(printed, "RECAT: OLD", "VARIANTS WANTED", "None", "CATALOGUE OF VAR", "MINE")
    assert sum(line.startswith("RECAT") for line in printed) == 1


def test_statistics_run_on_their_single_games_and_lose_none(desk):
    starts = [{"number": f"1988{letter}rd10", "zine": f"Zine {letter}"} for letter in "ABCDEFGH"]
    starts += [{"number": f"1989{letter}rd10", "zine": "Busy"} for letter in "AB"]
    ended = [finish("1988Ard10"), finish("1989Ard10", {"win": "England"}), finish("1987Arb32")]
    desk.issue(1, {"starts": starts}, {"finishes": ended}, "- statistics:")
    printed = lines(desk)
    assert in_order(
        printed,
        *("Games by year", "1988 8 0", "1989 2 3", "Total 10 3"),
        *("Games by variant", "Stab 10 2", "Gunboat 0 1"),
        *("Games by zine", "Busy 2 1", "(not known) 0 1"),
        "Zines with one start and one finish: Zine A. With one start: Zine B; Zine C;",
        "Zine D; Zine E; Zine F; Zine G; Zine H.",
        *("Results by power", "Stab", "Austria 2 1 0 1 0", "Turkey 2 0 0 0 2"),
        "Variants with one result: Gunboat, won by Austria.",
    )


@pytest.mark.slow
@pytest.mark.parametrize("style", BUILT_IN)
def test_a_player_and_his_movement_take_one_line_of_a_booklet(desk, style):
    desk.write("issues/zed/zine.yaml", f"title: Zed\nstyle: {style}\n")
    boards = "[{name: Youngstown, size: 1}, {name: Abstraction, size: 6}]"
    desk.write("ratings/vprs.yaml", f"system: vprs\nboards: {boards}\n")
    france = {"players": "Katherine Byrne-Placeholder"}
    desk.issue(1, {"finishes": [finish(France=france)]}, {"ratings": "vprs"})
    won = finish("89Brd10", {"concession": "France"}, France=france, Austria={"players": "Other"})
    desk.issue(2, {"finishes": [won]})
    desk.issue(3, {"ratings": "vprs", "movement": True})
    desk.write("post.yaml", "form: booklet\n")
    desk.write("private/subscribers.csv", 'name,address\nReader One,"1 Example St\nTown"\n')
    desk.run("mail", "zed", 3)
    (booklet,) = desk.root.rglob("*booklet*.pdf")
    assert any("Byrne-Placeholder (1W) 2 89 ↑" in line for p in page_lines(booklet) for line in p)
    assert overflow(booklet, margin=20) == []


def test_a_reprint_or_registry_table_beneath_the_editors_heading_adds_none(desk):
    desk.write("ratings/reprints/old.yaml", "source: Old 1\nplayers: [{name: Player 1, rating: 4}]")
    tables = [{"reprint": "old"}, {"registry": "wanted"}]
    desk.issue(1, {"title": "Top Ten"}, tables[0], {"title": "Help!"}, tables[1], *tables)
    project = desk.read_project()
    titles = [part.title for part in project.editions.of(project.desk.issues[0]).parts]
    assert titles == ["Top Ten", "", "Help!", "", "Reprinted ratings", "Variants wanted"]
