from decimal import Decimal

import pytest

from tests.office.post.postroom import RATES, issue_of, mailed, set_terms, subscribe
from tests.pdfs import pdf_text
from zinepress.model.terms import amount_of

ABROAD = "{price: 75c, abroad: {'Canada, Mexico': 0.90, elsewhere: $1.50}}"


@pytest.fixture
def desk(desk):
    """A copy costs 0.35 to post at home, 0.40 to Canada and 1.00 elsewhere, with its envelope."""
    desk.write("post.yaml", RATES)
    subscribe(
        desk,
        "Near,Box 10001,USA,,,,3.00",
        "Ahead,Box 10002,,,,5,",
        "Trader,Box 10003,,,trade,,",
        "North,Box 10004,Canada,,,,3.00",
        "Far,Box 10005,UK,,,,3.00",
        "Wired,,UK,wired@example.org,,,3.00",
        heads="name,address,country,email,status,last issue,balance",
    )
    desk.issue(1, {"terms": True}, last_line="It costs {price}.")
    return desk


def warnings(answer):
    return [problem["message"] for problem in answer["problems"] if problem["code"] == "postage"]


def test_a_price_that_does_not_cover_the_stamp_is_told(desk):
    set_terms(desk, "{price: 0.75}")
    answer = desk.json("mail", "zed", 1)
    # Five pay 0.75. Three copies at 0.35, one at 0.40 and one at 1.00 cost 2.45.
    assert (answer["income"], answer["gain"]) == ("3.75", "1.30")
    (said,) = warnings(answer)
    assert "United Kingdom sells for $0.75 and costs $1.00 to post, so you lose $0.25" in said
    sheet = pdf_text(mailed(desk, "run-sheet.pdf"))
    assert "United States 3 2 $1.50 $1.05 $0.45" in sheet
    assert "United Kingdom 1 1 $0.75 $1.00 -$0.25" in sheet
    assert "The mailing gains $1.30." in sheet


def test_each_reader_pays_the_price_of_his_destination(desk):
    set_terms(desk, ABROAD)
    desk.run("release", "zed", 1)
    answer = desk.json("mail", "zed", 1, "--form", "flat")
    assert [to["price"] for to in answer["destinations"]] == ["0.75", "0.90", "1.50"]
    assert (answer["income"], answer["gain"], warnings(answer)) == ("4.65", "2.20", [])
    printed = " ".join(pdf_text(mailed(desk, "issue.pdf")).split())
    assert "Abroad it is $0.90 (Canada, Mexico) and $1.50 elsewhere." in printed
    assert "It costs $0.75." in printed
    desk.run("charge", "zed", 1)
    lines = (desk.root / "private/accounts.txt").read_text("utf-8").splitlines()
    charges = [line.replace("|", " ").split()[3:5] for line in lines if "| charge" in line]
    assert charges == [["Near", "-0.75"], ["North", "-0.90"], ["Far", "-1.50"], ["Wired", "-0.75"]]
    left = {one["reader"]: one["issues_left"] for one in desk.json("expiring", "zed")["readers"]}
    assert left == {"Far": 1, "North": 2, "Near": 3, "Wired": 3, "Ahead": 4}


def test_a_free_zine_loses_its_postage_and_a_self_mailer_needs_sealing(desk):
    set_terms(desk, "{trades: true}", address="9 Example St")
    issue_of(desk, 1)
    answer = desk.json("mail", "zed", 1, "--form", "self-mailer")
    sheet = " ".join(mailed(desk, "run-sheet.txt").read_text("utf-8").split())
    assert (answer["gain"], warnings(answer)) == ("-1.95", [])
    assert "The mailing loses $1.95." in sheet
    assert "A self-mailer needs sealing" in sheet


@pytest.mark.parametrize(
    ("settings", "said"), [("form: flat", "where you post from"), ("country: Canada", "not abroad")]
)
def test_nobody_at_home_is_taken_to_be_abroad(desk, settings, said):
    set_terms(desk, ABROAD)
    desk.write("post.yaml", settings)
    assert said in desk.run("expiring", "zed", status=1).stderr


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ("{price: £0.50}", "another currency"),
        ("{price: 75c, currency: £}", "another currency"),
        ("{price: 1, abroad: {France: 2 €}}", "another currency"),
        ("{price: 1, abroad: {Candada: 2}}", "Canada"),
        ("{price: 1, abroad: {home: 2}}", "home is not abroad"),
        ("{price: 1, abroad: {UK: 2, United Kingdom: 3}}", "twice"),
        ("{price: 1, abroad: {UK: -2}}", "less than nothing"),
        ("{price: 5 goats}", "not an amount"),
        ("{per_page: 0.05, abroad: {UK: 2}}", "his own postage"),
    ],
)
def test_mistakes_in_terms(desk, terms, said):
    set_terms(desk, terms)
    (problem,) = desk.problems()
    assert (problem.line, said in problem.message) == (3, True)


def test_a_page_may_cost_a_fraction_of_a_cent(desk):
    set_terms(desk, "{per_page: 2.5¢}")
    assert desk.read_project().desk.zines["zed"].terms.per_page == Decimal("0.025")


@pytest.mark.parametrize(
    ("typed", "currency", "amount"),
    [
        *[(typed, "$", "0.75") for typed in ("75c", "75¢", "75 cents", "75 C", "$.75")],
        ("-5¢", "$", "-0.05"),
        ("(150c)", "C$", "-1.50"),
        ("$5", "C$", "5"),
        ("75p", "£", "0.75"),
        ("5,50 EUR", "€", "5.50"),
        ("DM 5", "DM ", "5"),
        ("25c", "", "0.25"),
    ],
)
def test_cents_and_signs(typed, currency, amount):
    assert amount_of(typed, currency) == Decimal(amount)


@pytest.mark.parametrize("typed", ["£5", "-£5", "5,00 €", "75p", "C$5", "GBP 5", "5 euros"])
def test_another_currency_is_named_as_the_fault(typed):
    with pytest.raises(ValueError, match="another currency"):
        amount_of(typed, "$")


@pytest.mark.parametrize("typed", ["0.75c", ".75¢", "$75c", "7.5c", "c75", "1,000c"])
def test_cents_that_read_two_ways_are_refused(typed):
    with pytest.raises(ValueError, match="not an amount"):
        amount_of(typed, "$")
