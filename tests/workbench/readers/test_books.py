import pytest

from tests.office.post.postroom import issue_of, set_terms, subscribe

ACCOUNTS = "private/accounts.txt"


@pytest.fixture
def paid(desk):
    subscribe(desk, "Ann,Box 10001,8.00", heads="name,address,balance")
    desk.run("pay", "Ann", 20)
    return desk


@pytest.mark.parametrize(
    ("button", "held"),
    [("Put back what was lost", "$28.00"), ("I meant this edit: keep it", "$10.00")],
)
def test_a_changed_amount_is_put_back_or_kept(paid, client, button, held):
    paid.edit(ACCOUNTS, "+20.00", "+2.00")
    page = client.get("/readers/")
    assert "You hold" not in page.text
    assert "/files/recover" in [link.get("href") for link in page.tree.iter("a")]
    client.get("/files/recover").press(button)
    assert f"You hold {held}" in client.get("/readers/").text


def test_a_reversals_preview_counts_the_balance_that_is_carried_over_instead(paid, client):
    subscribe(paid, "Ann,Box 10001,3.00", heads="name,address,balance")
    page = client.get("/readers/reverse/1?reader=Ann")
    assert "from $28.00 to $23.00" in page.text
    assert "Has $23.00 in hand" in page.press("Reverse it").text


def test_a_cash_sale_needs_no_list(desk, client):
    set_terms(desk, "{price: 0.50, back_issue: 2.00}")
    issue_of(desk, 1)
    desk.run("release", "zed", 1)
    desk.run("sell", "zed", 1, "Reader One", "--cash")
    page = client.get("/readers/sale").press("Record the sale", reader="Reader Two", cash="on")
    assert "as entry 4" in page.text
    assert "Reader One" in client.get("/readers/").text
