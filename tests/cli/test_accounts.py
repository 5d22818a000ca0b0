from pathlib import Path

import pytest

from tests.office.post.postroom import RATES, issue_of, mailed, on_5160, set_terms, subscribe

ACCOUNTS = "private/accounts.txt"
HEADS = "name,address,email,status,balance,last issue"
READERS = (
    "Ann,Box 10001,,,2.00,",
    "Bob,Box 10002,,,,",
    "Cy,Box 10003,,trade,,",
    "Di,Box 10004,,free,,",
    "Ed,Box 10005,,,,1",
    "Flo,,flo@example.org,,1.00,",
)


@pytest.fixture
def desk(desk):
    set_terms(desk, "{price: 0.50, email_price: 0.10, back_issue: 0.75}")
    subscribe(desk, *READERS, heads=HEADS)
    for number in (1, 2):
        issue_of(desk, 1, number)
        desk.run("release", "zed", number)
    return desk


def balances(desk):
    held = desk.json("balances")["readers"]
    return {row["reader"]: row["balance"] for row in held if row["balance"] != "0.00"}


def notes(desk, number):
    desk.run("mail", "zed", number)
    return [label[0] for label in on_5160(mailed(desk, "labels.pdf", f"zed-{number}")).values()]


def test_the_file_is_for_a_person_to_read_and_is_only_added_to(desk):
    desk.run("pay", "bob", "$0.10", "--on", "1 Aug 1989", "--note", "cheque | 12\nx")
    before = desk.read(ACCOUNTS)
    assert " ".join(before.split()).endswith(
        "3 | 1989-08-01 | payment | Bob | +0.10 | | cheque | 12 x"
    )
    desk.run("pay", "Bob", "0.20")
    desk.run("pay", "Ann", "0.25", "--refund")
    assert desk.read(ACCOUNTS).startswith(before)
    assert balances(desk) == {"Ann": "1.75", "Bob": "0.30", "Flo": "1.00"}
    assert [e["balance"] for e in desk.json("balances", "Ann")["entries"]] == ["2.00", "1.75"]
    assert "You hold $3.05, and are owed $0.00." in desk.run("balances").stdout


def test_charging_twice_charges_once_and_the_labels_do_not_change(desk):
    expected = [
        "Balance after #1: $1.50",
        "Balance after #1: -$0.50",
        "Trade",
        "Free copy",
        "Last issue: #1 (this one)",
    ]
    assert notes(desk, 1) == expected
    assert "Would charge 3 readers $1.10" in desk.run("charge", "zed", 1, "--dry-run").stdout
    assert not (desk.root / ACCOUNTS).exists()
    desk.run("charge", "zed", 1)
    assert "charged already" in desk.run("charge", "zed", 1).stdout
    assert balances(desk) == {"Ann": "1.50", "Bob": "-0.50", "Flo": "0.90"}
    assert notes(desk, 1) == expected


def test_a_crash_while_charging_charges_nobody(desk, monkeypatch):
    desk.run("pay", "Bob", "1")
    before = desk.read(ACCOUNTS)

    def fail(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail)
        desk.run("charge", "zed", 1, status=1)
    assert desk.read(ACCOUNTS) == before
    desk.write("private/.accounts.txt.tmp", "half of a fi")
    desk.run("charge", "zed", 1)
    assert balances(desk) == {"Ann": "1.50", "Bob": "0.50", "Flo": "0.90"}


def test_a_renamed_reader_is_not_charged_again_and_a_latecomer_is_named(desk):
    desk.run("charge", "zed", 1)
    subscribe(desk, READERS[0], "Robert,Box 10002", *READERS[2:], "Gus,Box 10007", heads=HEADS)
    answer = desk.json("charge", "zed", 1)
    assert not answer["entries"]
    assert [p["code"] for p in answer["problems"]] == ["no-reader", "not-charged", "not-charged"]
    for _ in range(2):
        desk.run("charge", "zed", 1, "--reader", "gus")
    assert balances(desk) == {"Ann": "1.50", "Bob": "-0.50", "Flo": "0.90", "Gus": "-0.50"}


def test_a_reader_past_his_last_issue_is_left_out_aloud_until_he_pays(desk):
    left_out = [{"name": "Ed", "line": 6, "reason": "last issue was #1"}]
    assert desk.json("mail", "zed", 2)["left_out"] == left_out
    desk.run("pay", "Ed", "0.50")
    desk.run("charge", "zed", 2)
    assert notes(desk, 2)[-1] == "Balance after #2: $0.00"


def test_mistakes_are_reversed_once(desk):
    (paid,) = desk.json("pay", "Bob", "50")["entries"]
    desk.run("reverse", paid["entry"])
    assert desk.told("reverse", paid["entry"], status=1) == [("reversed",)]
    assert desk.told("reverse", 99, status=1) == [("unknown-entry", "balances READER")]
    desk.run("charge", "zed", 1)
    desk.run("reverse", "--issue", "zed/1")
    assert balances(desk) == {"Ann": "2.00", "Flo": "1.00"}
    assert len(desk.json("charge", "zed", 1)["entries"]) == 3


def test_back_issues(desk):
    desk.run("sell", "zed", 1, "Ann")
    desk.run("sell", "zed", 1, "Ann", "--price", "1.10")
    assert "Did you mean Ann?" in desk.run("sell", "zed", 1, "Anne", status=1).stderr
    sold = desk.json("sell", "zed", 2, "A Stranger", "--cash")
    assert ([e["amount"] for e in sold["entries"]], sold["problems"]) == (["0.75", "-0.75"], [])
    desk.run("charge", "zed", 1)
    assert balances(desk)["Ann"] == "-0.35"


def test_a_cash_sale_opens_no_second_account_for_a_reader_who_has_changed_her_name(desk):
    subscribe(desk, "Ann Wed,Box 10001,Ann,2.00", heads="name,address,account,balance")
    desk.run("sell", "zed", 1, "Ann Wed", "--cash")
    desk.run("pay", "Ann Wed", "5")
    assert balances(desk) == {"Ann": "7.00"}


def test_a_cash_sale_that_is_entered_twice_is_undone_with_its_payment(desk):
    desk.run("sell", "zed", 1, "Bob", "--cash")
    assert desk.told("sell", "zed", 1, "Bob", "--cash") == [
        ("entered-twice", "private/accounts.txt:6", "reverse 5 6")
    ]
    assert desk.json("reverse", 5, 6)["problems"] == []
    assert "Bob" not in balances(desk)


def test_who_runs_out_next(desk):
    desk.edit("private/subscribers.csv", "10005,,,,1", "10005,,,,5")
    desk.run("charge", "zed", 2)
    readers = desk.json("expiring", "zed")["readers"]
    assert [(r["reader"], r["issues_left"]) for r in readers] == [
        ("Bob", 0),
        ("Ed", 3),
        ("Ann", 3),
        ("Flo", 9),
    ]
    assert "Ann" not in desk.run("expiring", "zed", "--within", 2).stdout


def test_by_the_page_each_reader_pays_his_own_postage(desk):
    set_terms(desk, "{per_page: 0.05}")
    subscribe(desk, READERS[1], 'Far,"Box 75001\nFrance"', READERS[5], heads=HEADS)
    assert desk.told("charge", "zed", 1, status=1) == [
        ("no-rate", "private/subscribers.csv:2"),
        ("no-rate", "private/subscribers.csv:3"),
    ]
    desk.write("post.yaml", f"{RATES}    example: true\n")
    assert desk.told("charge", "zed", 1, status=1) == [("example-rates", "post.yaml:8")]
    desk.write("post.yaml", RATES)
    desk.run("charge", "zed", 1)
    assert balances(desk) == {"Bob": "-0.40", "Far": "-1.05", "Flo": "0.95"}


def test_what_is_in_doubt_is_not_booked(desk):
    issue_of(desk, 1, 3)
    assert desk.told("charge", "zed", 3, status=1) == [("not-released", "release zed 3")]
    for amount in ("0", "1,000", "0.001", "£5"):
        desk.run("pay", "Ann", amount, status=2)
    subscribe(desk, *READERS, "ann,Box 20001", heads=HEADS)
    assert desk.told("charge", "zed", 1, status=1) == [("same-reader", "private/subscribers.csv:8")]
    assert not (desk.root / ACCOUNTS).exists()


def test_a_balance_in_the_list_is_carried_over_once(desk):
    desk.run("pay", "Ann", "1")
    desk.edit("private/subscribers.csv", "2.00", "3.00")
    assert balances(desk)["Ann"] == "3.00"
    assert [(p["code"], p["line"]) for p in desk.json("balances")["problems"]] == [
        ("old-balance", 2)
    ]


def test_a_balance_copied_into_the_list_later_is_not_counted_twice(desk):
    desk.run("pay", "Bob", "4")
    desk.edit("private/subscribers.csv", "10002,,,", "10002,,,4.00")
    assert balances(desk)["Bob"] == "4.00"
    assert desk.told("balances") == [("old-balance", "private/subscribers.csv:3", "pay")]


def test_a_wrong_opening_balance_is_mended_in_the_list_and_reversed(desk):
    desk.run("pay", "Ann", "1")
    desk.edit("private/subscribers.csv", "2.00", "7.00")
    desk.run("reverse", 1)
    desk.run("pay", "Ann", "1")
    assert balances(desk)["Ann"] == "9.00"


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_may_have_been_saved_by_another_editor(desk, encoding):
    typed = "# Café\r\n\r\n7|1989-08-01|Payment|Bob|5".encode(encoding)
    desk.write(ACCOUNTS, typed)
    desk.run("pay", "Bob", "1")
    assert (desk.root / ACCOUNTS).read_bytes().startswith(typed)
    assert balances(desk)["Bob"] == "6.00"


def test_damage_to_the_file_is_reported_by_line(desk):
    desk.write(
        ACCOUNTS,
        """
        1 | 1989-08-01 | payment | Bob | 5.00
        1 | 1989-08-01 | payment | Bob | 5.00
        2 | 1989-08-01 | charge | Bob | 0.50 | zed/1
        3 | 1989-08-01 | reversal | Bob | -4.00 | 1
        4 | 1989-08-32 | payment | Bob | 5.00
        5 | 1989-08-01 | paym
        """,
    )
    problems = desk.json("pay", "Bob", "1", status=1)["problems"]
    assert [problem["line"] for problem in problems] == [2, 3, 4, 5, 6]


def test_an_emptied_accounts_file_does_not_let_an_issue_be_charged_again(desk):
    desk.run("charge", "zed", 1)
    desk.write(ACCOUNTS, b"")
    (problem,) = desk.json("charge", "zed", 1, status=1)["problems"]
    assert (problem["code"], problem["file"]) == ("empty-accounts", ACCOUNTS)
    assert desk.read(ACCOUNTS) == ""
