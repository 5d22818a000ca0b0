from datetime import date
from decimal import Decimal
from functools import partial

import pytest

from tests.office.post.postroom import issue_of, set_terms, subscribe
from zinepress.actions.press import paper
from zinepress.actions.readers import accounts, balances, reader_edits
from zinepress.actions.transaction import Edit
from zinepress.actions.workspace import Workspace
from zinepress.desk.folder import Folder
from zinepress.desk.spares import ACCOUNTS_FILE
from zinepress.model.problems import Refusal
from zinepress.model.sections import IssueRef
from zinepress.office.accounts.accounts_file import AccountEntry, with_entries

REF = IssueRef("zed", "1")


@pytest.fixture
def workspace(desk, shop):
    set_terms(desk, "{price: 0.50}")
    subscribe(desk, "Reader One,Box 10001", "Reader Two,Box 10002")
    issue_of(desk, 1)
    workspace = Workspace(Folder(desk.root), shop)
    accounts.pay(workspace, "Reader One", "2")
    return workspace


@pytest.mark.parametrize("amount", ["-5", "0", "0.005", "1E+12", "NaN", "Infinity"])
def test_an_impossible_amount_is_refused_and_nothing_is_written(desk, workspace, amount):
    before = desk.read(ACCOUNTS_FILE)
    for action in (
        partial(accounts.pay, reader="Reader One", amount=amount),
        partial(accounts.pay, reader="Reader One", amount=amount, refund=True),
        partial(accounts.sell, ref=REF, buyer="Reader One", price=amount),
    ):
        with pytest.raises(Refusal) as refused:
            action(workspace)
        assert refused.value.problems[0].code == "bad-amount"
    assert desk.read(ACCOUNTS_FILE) == before


@pytest.mark.parametrize(
    "change",
    [
        {"amount": Decimal(-5)},
        {"amount": Decimal("0.005")},
        {"account": "Reader | One"},
        {"account": "Reader\nOne"},
        {"account": ""},
        {"kind": "gift"},
        {"kind": "reversal", "subject": "9"},
        {"number": 1},
    ],
)
def test_no_entry_is_added_that_would_not_be_read_back(desk, workspace, change):
    entry = AccountEntry("payment", "Reader One", Decimal(5), number=2, day=date(1989, 8, 1))
    stored = desk.read(ACCOUNTS_FILE).encode()
    assert b"+5.00" in with_entries(stored, [entry])
    with pytest.raises(Refusal, match="Nothing was recorded"):
        with_entries(stored, [entry._replace(**change)])


@pytest.mark.slow
def test_results_carry_figures_and_a_dry_run_records_none(desk, workspace):
    desk.run("release", *REF)
    assert accounts.charge(workspace, REF, dry_run=True).total == 1
    assert balances.balances(workspace).summary == "You hold $2.00, and are owed $0.00."
    accounts.charge(workspace, REF)
    assert balances.balances(workspace).summary == "You hold $1.50, and are owed $0.50."
    readers = balances.expiring(workspace, "zed").rows
    left = [(one["reader"], one["issues_left"]) for one in readers]
    assert left == [("Reader Two", 0), ("Reader One", 3)]


@pytest.mark.parametrize(
    ("action", "asked", "said"),
    [
        (accounts.reverse, {}, "number of an entry"),
        (balances.expiring, {"zine": "zed", "within": -1}, "0 or more"),
        (paper.mail, {"request": paper.MailRequest(REF, start=0)}, "Start at one of them"),
    ],
)
def test_an_action_checks_its_own_request(workspace, action, asked, said):
    with pytest.raises(Refusal, match=said):
        action(workspace, **asked)


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize("file", [ACCOUNTS_FILE, "private/subscribers.csv"])
def test_an_outside_save_during_an_action_is_not_lost(desk, workspace, monkeypatch, file, is_new):
    theirs, write = desk.read(file) + "\n", Edit.write
    if is_new:
        (desk.root / file).unlink()
        (desk.root / "private/.spare/accounts.txt").unlink()

    def write_after_another_program(edit, *arguments):
        desk.write(file, theirs)
        write(edit, *arguments)

    monkeypatch.setattr(Edit, "write", write_after_another_program)
    with pytest.raises(Refusal) as refused:
        if file == ACCOUNTS_FILE:
            accounts.pay(workspace, "Reader One", "3")
        else:
            cells = {"name": "Reader Three", "email": "three@example.org"}
            reader_edits.save_reader(workspace, cells, line=0, opened={}, answers={})
    assert [(p.code, p.file) for p in refused.value.problems] == [("changed", file)]
    assert desk.read(file) == theirs
