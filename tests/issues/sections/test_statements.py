"""End-game statements."""

import pytest

from tests.desks import finish


def text(desk, number=1):
    desk.run("build", "--only", "text")
    return " ".join(desk.read(f"out/text/zed-{number}.txt").split())


def test_statements_stand_beneath_their_own_finish_under_their_authors(desk):
    said = {"Tur": "I was *robbed*.", "Player Italy": "So was I.", "gm": "A fine game."}
    games = [finish(gm="Example GM", statements=said), finish("1989Brd10")]
    desk.issue(1, {"finishes": games})
    first, _, second = text(desk).partition("1989Brd10")
    assert first.strip().endswith(
        "End-game statement: Turkey (Player Turkey) I was _robbed_. "
        "End-game statement: Italy (Player Italy) So was I. "
        "End-game statement: GM (Example GM) A fine game."
    )
    assert "statement" not in second


def test_a_power_that_changed_hands_does_not_say_who_wrote(desk):
    changed = {"players": "Reader One (dropped F1902); Reader Two"}
    said = {"France": "We tried.", "Reader One": "Sorry."}
    desk.issue(1, {"finishes": [finish(France=changed, statements=said)]})
    assert "France We tried. End-game statement: France (Reader One) Sorry." in text(desk)


@pytest.mark.parametrize(("author", "code"), [("Spain", "not-in-game"), ("Tur", "repeated-key")])
def test_a_statement_by_nobody_or_by_someone_twice_is_an_error_on_its_line(desk, author, code):
    desk.issue(
        1,
        f"""
        - finishes:
            - number: 1989Ard10
              result: {{win: Turkey}}
              statements:
                Turkey: One.
                {author}: Two.
        """,
    )
    assert [(p.code, p.line) for p in desk.problems()] == [(code, 8)]


def test_a_late_statement_comes_as_a_correction_and_prints_alone(desk):
    desk.issue(1, {"finishes": [finish(statements={"Turkey": "Early."})]})
    desk.issue(2, {"corrections": [{"number": "1989A", "statements": {"Italy": "Late."}}]})
    assert "Late." not in text(desk, 1)
    assert "Italy (Player Italy) Late." in text(desk, 2)
    assert "Early." not in text(desk, 2)


def test_a_running_game_takes_no_statement(desk):
    desk.issue(1, "- starts: [{number: 1989Arb32, players: {Italy: Reader One}}]")
    desk.issue(2, {"corrections": [{"number": "1989A", "statements": {"Reader One": "Me."}}]})
    assert desk.codes() == ["not-finished"]
