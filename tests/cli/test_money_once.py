"""No money appears, or moves twice, without the editor's word."""

import pytest

from tests.office.post.postroom import issue_of, set_terms, subscribe

ACCOUNTS = "private/accounts.txt"


@pytest.fixture
def desk(desk):
    set_terms(desk, "{price: 0.50}")
    readers(desk, "Ann Lee,2.00")
    for number in (1, 2):
        issue_of(desk, 1, number)
        desk.run("release", "zed", number)
    return desk


def readers(desk, *rows):
    """Bob, and rows of name, balance, account, status and zine."""
    rows = (f"Box {10001 + n},{row}" for n, row in enumerate([*rows, "Bob"]))
    subscribe(desk, *rows, heads="address,name,balance,account,status,zine")


def balances(desk):
    held = desk.json("balances")["readers"]
    return {row["reader"]: row["balance"] for row in held if row["balance"] != "0.00"}


def codes(desk, *command, status=0):
    return [problem["code"] for problem in desk.json(*command, status=status)["problems"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rest"),
    [
        *(("Nan Poe", "2.00"), ("Nan Poe", "1.50"), ("Nan Poe", "9.00"), ("Ann Poe", "7.00")),
        ("Ann Lee", "2.00,Lee (NY)"),
    ],
)
def test_a_renamed_readers_balance_is_not_carried_over_again(desk, name, rest):
    desk.run("charge", "zed", 1)
    readers(desk, f"{name},{rest}")
    assert balances(desk) == {"Ann Lee": "1.50", "Bob": "-0.50"}
    before = desk.read(ACCOUNTS)
    for command in (("charge", "zed", 2), ("mail", "zed", 2), ("pay", name, 1)):
        if command[0] == "pay" and name == "Ann Lee":
            continue
        (problem,) = desk.json(*command, status=1)["problems"]
        assert (problem["code"], problem["line"]) == ("renamed-reader", 2)
        assert "put Ann Lee in a column headed account" in problem["message"]
    assert desk.read(ACCOUNTS) == before
    assert "renamed-reader" in codes(desk, "pay", "Bob", 1)
    readers(desk, f"{name},2.00,Ann Lee")
    assert codes(desk, "charge", "zed", 2) == []
    assert balances(desk) == {"Ann Lee": "1.00"}


def test_a_newcomer_with_the_same_balance_needs_only_a_word(desk):
    desk.run("pay", "Bob", 1)
    readers(desk, "Ann Lee,2.00,,stopped", "Nan Poe,2.00")
    assert balances(desk)["Nan Poe"] == "2.00"
    readers(desk, "Nan Poe,2.00")
    assert ("renamed-reader", "private/subscribers.csv:2", 'pay "Nan Poe" 2.00') in desk.told(
        "balances"
    )
    readers(desk, "Nan Poe")
    desk.run("pay", "Nan Poe", "2.00")
    assert balances(desk) == {"Ann Lee": "2.00", "Nan Poe": "2.00", "Bob": "1.00"}


def test_a_newcomer_unlike_the_reader_who_left_is_credited(desk):
    desk.run("pay", "Bob", 1)
    subscribe(desk, "Nan Poe,Box 10009,3.00", "Bob,Box 10002", heads="name,address,balance")
    desk.run("charge", "zed", 1)
    assert balances(desk) == {"Ann Lee": "2.00", "Nan Poe": "2.50", "Bob": "0.50"}


def test_a_new_row_at_a_stopped_readers_address_is_not_credited(desk):
    desk.run("pay", "Bob", 1)
    rows, heads = ("Nan Poe,box 10001,7.00,", "Bob,Box 10002"), "name,address,balance,status"
    subscribe(desk, "Ann Lee,Box 10001,2.00,stopped", *rows, heads=heads)
    assert codes(desk, "charge", "zed", 1, status=1) == ["renamed-reader"]
    subscribe(desk, "Ann Lee,Box 10001,2.00,pays", *rows, heads=heads)
    assert balances(desk)["Nan Poe"] == "7.00"


def test_a_balance_that_is_only_in_the_list_is_counted_once_after_a_change_of_name(desk):
    heads = "name,address,balance,status"
    subscribe(desk, "Ann Lee,Box 10001,2.00,stopped", "Nan Poe,Box 10001,2.00,", heads=heads)
    assert balances(desk) == {"Ann Lee": "2.00"}
    assert codes(desk, "charge", "zed", 1, status=1) == ["renamed-reader"]
    subscribe(desk, "Nan Poe,Box 10001,2.00,", heads=heads)
    desk.run("charge", "zed", 1)
    assert balances(desk) == {"Nan Poe": "1.50"}


def test_a_reader_renamed_before_homes_were_remembered_is_not_credited_again(desk):
    desk.write(ACCOUNTS, "1 | 1989-07-01 | opening | Old Name | +8.00\n")
    readers(desk, "Nan Poe,7.00")
    assert codes(desk, "charge", "zed", 1, status=1) == ["renamed-reader"]


def test_two_rows_told_apart_later_do_not_open_twice(desk):
    readers(desk, "Ann Lee,2.00", "Ann Lee,3.00")
    assert "two-balances" in codes(desk, "balances")
    desk.run("pay", "Bob", 1)
    readers(desk, "Ann Lee,2.00", "Ann Lee,3.00,Other Ann")
    assert balances(desk) == {"Ann Lee": "3.00", "Bob": "1.00"}


def test_a_row_copied_for_a_second_zine_says_that_it_doubles_the_balance(desk):
    desk.write("issues/zoo/zine.yaml", "title: Zoo\n")
    readers(desk, "Ann Lee,2.00,,,zed", "Ann Lee,2.00,,,zoo")
    assert "the account opens with 4.00" in desk.run("balances").stderr
    assert "two-balances" in codes(desk, "pay", "Bob", 1)


def test_a_reversed_opening_does_not_come_back_by_itself(desk):
    desk.run("pay", "Bob", 1)
    desk.run("reverse", 1)
    assert balances(desk) == {"Bob": "1.00"}
    readers(desk, "Ann Lee,2.50")
    assert balances(desk)["Ann Lee"] == "2.50"


def test_the_remedy_for_a_latecomer_names_who_has_left(desk):
    desk.run("charge", "zed", 1)
    readers(desk, "Nan Poe")
    assert (
        "not-charged",
        "private/subscribers.csv:2",
        'charge zed 1 --reader "Nan Poe"',
    ) in desk.told("charge", "zed", 1)


def test_a_retyped_charge_still_counts(desk):
    desk.write("issues/zed/zine.yaml", "title: My Zine\nterms: {price: 0.50}\n")
    desk.run("charge", "zed", 1)
    written = desk.read(ACCOUNTS)
    for typed in ("Zed/1", "ZED / 01", "zed 1", "zed-1", "zed\\1", "My-Zine/1", "My Zine no. 1"):
        desk.write(ACCOUNTS, written.replace("zed/1", typed))
        assert desk.json("charge", "zed", 1, "--reader", "Bob") == {"entries": [], "problems": []}
    desk.run("reverse", "--issue", "Zed/1")
    assert balances(desk) == {"Ann Lee": "2.00"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "stops_the_next"), [("zde/1", False), ("#1", False), ("zed", True), ("", True)]
)
def test_a_charge_that_may_be_for_this_issue_stops_another(desk, typed, stops_the_next):
    desk.write(ACCOUNTS, f"# Mine\n1 | 1989-08-01 | charge | Bob | -0.50 | {typed}\n")
    for command in ("charge", "mail"):
        (problem,) = desk.json(command, "zed", 1, status=1)["problems"]
        assert (problem["code"], problem["file"], problem["line"]) == ("stray-charge", ACCOUNTS, 2)
    assert codes(desk, "charge", "zed", 2, "--dry-run", status=int(stops_the_next)) == [
        "stray-charge"
    ]
    desk.edit(ACCOUNTS, "charge", "sale")
    assert len(desk.json("charge", "zed", 1)["entries"]) == 2


def test_a_line_copied_by_hand_is_pointed_out(desk):
    desk.run("charge", "zed", 1)
    copies = "4|1989-08-01|charge|bob|-0.50|Zed/1\n5|1989-08-01|opening|Ann Lee|2\n"
    desk.write(ACCOUNTS, desk.read(ACCOUNTS) + copies)
    twice = [p for p in desk.json("balances")["problems"] if p["code"] == "entered-twice"]
    assert [problem["line"] for problem in twice] == [6, 7]
    desk.run("reverse", 4, 5)
    assert codes(desk, "balances") == []


def test_a_payment_made_twice_in_a_day_is_pointed_out(desk):
    assert codes(desk, "pay", "Bob", 5, "--on", "1989-08-01") == []
    assert codes(desk, "pay", "Bob", 5, "--on", "1989-08-02") == []
    assert desk.told("pay", "bob", 5, "--on", "1989-08-02") == [
        ("entered-twice", "private/accounts.txt:5", "reverse 4")
    ]
