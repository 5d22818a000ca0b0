import pytest

from tests.desks import POWERS, finish

FIRST = finish(None, variant="Stab")


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (FIRST, ["error"]),
        (FIRST | {"note": "Again.", "nickname": "Duel"}, ["error"]),
        (finish(), ["error"]),
        (finish(None, variant="Stab", Turkey={"centres": "3 0"}), ["error"]),
        (finish(None, variant="Stab", Turkey={"players": "Somebody Else"}), ["error"]),
        (
            finish(
                None,
                variant="Stab",
                **{p: {"players": f"{p} Two", "centres": "4 4"} for p in POWERS},
            ),
            [],
        ),
    ],
)
def test_a_finish_printed_again_is_reported_at_its_second_printing(desk, second, expected):
    desk.issue(1, {"finishes": [FIRST]})
    desk.issue(2, {"finishes": [second]})
    found = [p for p in desk.problems() if p.code == "same-finish"]
    assert [p.severity for p in found] == expected
    assert all(p.file == "issues/zed/2.yaml" and "issues/zed/1.yaml:3" in p.message for p in found)


def test_numbers_or_the_editors_word_tell_two_games_apart(desk):
    desk.issue(1, {"finishes": [FIRST | {"nickname": "One"}, FIRST | {"nickname": "Two"}]})
    assert [(p.severity, p.code) for p in desk.problems()] == [("warning", "same-finish")]
    desk.issue(1, {"finishes": [FIRST, FIRST | {"same_game": False}]})
    assert desk.problems() == []
    desk.issue(1, {"finishes": [finish("1989Ard10"), finish("1989Brd10")]})
    assert desk.problems() == []


def test_a_released_repeat_is_mended_by_the_correction_that_its_warning_gives(desk):
    desk.issue(2, {"finishes": [FIRST]})
    desk.run("release", "zed", 2)
    desk.issue(1, {"finishes": [FIRST]})
    (problem,) = desk.problems()
    assert not problem.is_error
    correction = "{game: zed/2/1, unrated: printed twice}"
    assert correction in problem.message
    desk.issue(3, f"- corrections: [{correction}]")
    assert desk.problems() == []
    assert {player["games"] for player in desk.json("ratings", "vprs")["players"]} == {1}
