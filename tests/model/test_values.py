import pytest
from hypothesis import given
from hypothesis import strategies as st

from zinepress.model.dates import IssueDate
from zinepress.model.issues import natural_key
from zinepress.model.names import by_surname, fold, tidy
from zinepress.model.numbers import MillerNumber, NumberRange, letters_to_serial, serial_to_letters
from zinepress.model.seasons import Season
from zinepress.model.stints import parse_stints


@pytest.mark.parametrize(
    ("typed", "game", "designator"),
    [
        ("1989Frd10", "1989F", "rd10"),
        ("89F", "1989F", ""),
        ("1989 F", "1989F", ""),
        ("1988 HKrb32", "1988HK", "rb32"),
        ("1980Aje", "1980A", "je"),
        ("04Bts19-a", "2004B", "ts19-a"),
    ],
)
def test_miller_numbers(typed, game, designator):
    number = MillerNumber.parse(typed)
    assert (number.id, number.designator) == (game, designator)


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [("1989Ahrb32", "1989AHrb32?"), ("1989Aibrb32", "1989AIrb32?"), ("1989frd10", "1989Frd10?")],
)
def test_a_malformed_number_is_refused_with_the_likely_one(typed, remedy):
    with pytest.raises(ValueError, match="not a Miller number") as fault:
        MillerNumber.parse(typed)
    assert remedy in str(fault.value)


def test_numbers_sort_by_year_then_length_then_alphabet():
    ordered = ["1988HK", "1989B", "1989Z", "1989AA", "1989AB", "1989BA"]
    assert sorted([*ordered[3:], *ordered[:3]], key=MillerNumber.parse) == ordered


@given(st.integers(1, 400_000))
def test_letters_and_serials_agree(serial):
    assert letters_to_serial(serial_to_letters(serial)) == serial


@pytest.mark.parametrize("typed", ["1989Yrb32-ABrb32", "1989Y-ABrb32", "1989Yrb32 – 1989AB"])
def test_a_range_runs_past_z(typed):
    numbers = NumberRange.parse(typed).numbers()
    assert list(map(str, numbers)) == ["1989Yrb32", "1989Zrb32", "1989AArb32", "1989ABrb32"]


@pytest.mark.parametrize("typed", ["1989O-I", "1989Irb32-Ord10", "1989Z-1990A", "1989A-ZZZ"])
def test_senseless_ranges(typed):
    with pytest.raises(ValueError, match="not a range"):
        NumberRange.parse(typed)


@pytest.mark.parametrize("typed", ["F1903", "F03", "F'03", "F ’03", "Fall 1903", "fall 03"])
def test_seasons(typed):
    assert str(Season.parse(typed).in_game(1901)) == "F1903"


def test_a_short_year_may_cross_a_century():
    assert Season.parse("S02").in_game(1795).year == 1802


@pytest.mark.parametrize(
    ("first", "last", "moves"),
    [("W1906", "F1908", 4), ("S1907", "S1908", 3), ("F1907", "W1908", 3), ("F1908", "F1908", 1)],
)
def test_moves_played(first, last, moves):
    assert Season.parse(first).moves_through(Season.parse(last)) == moves


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("August 1989", "1989-08-31"),
        ("1989-08", "1989-08-31"),
        ("1989-08-01", "1989-08-01"),
        ("1 Aug 1989", "1989-08-01"),
        ("Sept. 2nd, 1989", "1989-09-02"),
        ("Feb 1988", "1988-02-29"),
    ],
)
def test_dates(typed, day):
    assert IssueDate.parse(typed).as_date().isoformat() == day


@pytest.mark.parametrize("typed", ["01/02/1989", "1989", "30 Feb 1989", "Summer 1989", "1989-13"])
def test_unsure_dates_are_refused(typed):
    with pytest.raises(ValueError, match="August 1989"):
        IssueDate.parse(typed)


def test_issue_numbers_sort_naturally():
    ordered = ["00", "9", "10", "79.2", "79.10"]
    assert sorted(["79.10", "10", "00", "79.2", "9"], key=natural_key) == ordered


def test_one_name_in_many_spellings():
    assert fold("Lee  Kendter, JR") == fold("lee kendter Jr.") != fold("Lee Kendter Sr.")
    assert fold("Zoe\u0308 A") == fold("ZOË A")
    assert tidy("Lee Kendter, JR") == "Lee Kendter Jr."
    assert by_surname("Lee Kendter Jr.") < by_surname("David Lang")


def test_players_in_order():
    stints = parse_stints("A (Al) One (resigned S52); B (from F52, dropped F1756); unknown")
    assert list(map(str, stints)) == [
        "A (Al) One (resigned S52)",
        "B (from F52) (dropped F1756)",
        "unknown",
    ]


@pytest.mark.parametrize(
    "typed", ["A (droped F03)", "A (dropped F03", "Player A, Player B", "A; civil disorder", "Jr."]
)
def test_a_slip_is_never_taken_for_a_name(typed):
    with pytest.raises(ValueError, match=r"Write|Put|Add|Leave"):
        parse_stints(typed)
