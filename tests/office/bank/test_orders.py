"""Orders for copies: their price, their PDF and their one sale."""

import pytest

from tests.pdfs import page_lines


def sales(desk):
    return [line for line in desk.read("private/accounts.txt").splitlines() if "| sale" in line]


def pages(desk, answer):
    return [" ".join(lines) for lines in page_lines(desk.root / answer["file"])]


@pytest.mark.slow
def test_an_order_is_one_pdf_and_one_sale(bank):
    answer = bank.json("order", "reader one", "hn03", "gp05", "--on", "1980-06-01")
    # A sheet of rules, a map and a PDF of three pages, at 10 cents; and 50 for handling.
    assert (answer["sheets"], answer["total"], answer["balance"]) == (5, "1.00", "-1.00")
    slip, rules, map_page, *scanned = pages(bank, answer)
    for words in ("Order 1 of 1 June 1980", "1 Example Street", "The Editor", "you owe $1.00"):
        assert words in slip
    assert "triple army" in rules and "Example Zine 3, 1969" in rules
    assert "Napoleonic (hn03): map" in map_page and len(scanned) == 3
    assert len(sales(bank)) == 1


def test_the_same_order_makes_the_pdf_again_and_charges_once(bank):
    first = bank.json("order", "Reader One", "gp05", "hn03", "--cash", "--on", "1980-06-01")
    accounts = bank.read("private/accounts.txt")
    (bank.root / first["file"]).unlink()
    second = bank.json("order", "Reader One", "hn03", "gp05", "--cash")
    assert second["repeat"] and "1 June 1980" in pages(bank, second)[0]
    assert bank.read("private/accounts.txt") == accounts
    assert bank.json("order", "Reader One", "hn03", "gp05", "--again")["balance"] == "-1.00"


@pytest.mark.parametrize("buyer", ["A Buyer", "Reader One"])
def test_a_repeat_goes_to_the_address_that_came_with_the_order(bank, buyer):
    lines = ("--address", "c/o Flat 2, 9 Other Road", "--address", "Othertown NJ 07002")
    first = pages(bank, bank.json("order", buyer, "gp05", *lines))
    assert "c/o Flat 2, 9 Other Road Othertown NJ 07002" in first[0]
    assert pages(bank, bank.json("order", buyer, "gp05")) == first
    # The subscriber list has the last word on a reader's new order.
    is_kept = "9 Other Road" in pages(bank, bank.json("order", buyer, "hn03"))[0]
    assert is_kept == (buyer == "A Buyer")


def test_cash_that_comes_with_a_repeat_is_not_dropped_silently(bank):
    bank.run("order", "Reader One", "gp05")
    answer = bank.json("order", "Reader One", "gp05", "--cash")
    assert [problem["code"] for problem in answer["problems"]] == ["cash-not-entered"]
    assert answer["balance"] == "-0.80"


def test_a_repeat_at_another_price_waits_for_a_reversal(bank):
    bank.run("order", "Reader One", "gp05")
    bank.edit("registry/bank.yaml", "0.10", "0.20")
    assert "now comes to $1.10" in bank.run("order", "Reader One", "gp05", status=1).output
    bank.run("reverse", 1)
    assert bank.json("order", "Reader One", "gp05")["balance"] == "-1.10"


def test_reversing_a_cash_order_says_that_its_payment_stands(bank):
    bank.run("order", "Reader One", "gp05", "--cash")
    [left] = bank.json("reverse", 2)["problems"]
    assert left["code"] == "cash-left" and left["message"].endswith("zinepress reverse 1")
    assert "0.80 that came with entry 2" in left["message"]
    assert bank.json("order", "Reader One", "gp05")["balance"] == "0.00"


@pytest.mark.parametrize(("sheets", "total"), [(20, "2.50"), (21, "3.10")])
def test_handling_goes_by_the_sheets_up_to_and_including(bank, sheets, total):
    bank.edit("registry/variants.yaml", "gp05.pdf", f"gp05.pdf, sheets: {sheets}")
    before = bank.snapshot()
    answer = bank.json("order", "Reader One", "gp05", "--dry-run")
    assert (answer["sheets"], answer["total"], answer["file"]) == (sheets, total, None)
    assert [problem["code"] for problem in answer["problems"]] == ["sheets-differ"]
    assert bank.snapshot() == before


def test_on_both_sides_each_variant_starts_a_sheet(bank):
    bank.edit("registry/bank.yaml", "free_to", "sides: 2\nfree_to")
    answer = bank.json("order", "Reader One", "gp05", "hn03")
    assert answer["sheets"] == 3
    assert "triple army" in pages(bank, answer)[2 + 4]


@pytest.mark.parametrize("words", [["Reader Two"], ["Reader One", "--free"]])
def test_another_bank_pays_nothing(bank, words):
    answer = bank.json("order", *words, "gp05")
    assert (answer["total"], answer["balance"]) == ("0.00", "0.00")
    assert "no charge" in pages(bank, answer)[0]


def test_a_buyer_need_not_be_a_reader(bank):
    answer = bank.json("order", "A Buyer", "gp05", "--address", "9 Rue Exemple, Paris, France")
    assert "FRANCE" in pages(bank, answer)[0]
    assert [problem["code"] for problem in answer["problems"]] == ["order-abroad"]
    assert bank.json("pay", "A Buyer", "0.80")["entries"][0]["balance"] == "0.00"
    assert bank.json("order", "Stranger", "gp05")["problems"][0]["code"] == "no-address"


def test_a_bank_needs_no_subscriber_list(bank):
    (bank.root / "private/subscribers.csv").unlink()
    answer = bank.json("order", "A Buyer", "gp05", "--address", "9 Other Road, Othertown NJ 07002")
    assert [problem["code"] for problem in answer["problems"]] == ["no-subscribers"]
    bank.run("pay", "A Buyer", "0.50")
    assert bank.json("balances")["readers"] == [{"reader": "A Buyer", "balance": "-0.30"}]


@pytest.mark.parametrize(
    ("words", "file", "content", "said"),
    [
        (["Reader One", "gp05", "ts19"], None, None, "ts19, Unseen, is not held"),
        (["Reader One", "gp06"], None, None, "Did you mean gp05?"),
        (["Reader Onne", "gp05"], None, None, "Did you mean Reader One?"),
        (["Reader One", "hn03"], "bank/hn03.png", None, "no file registry/bank/hn03.png"),
        (["Reader One", "gp05"], "bank/gp05.pdf", b"%PDF-1.4 cut", "cut short"),
        (["Reader One", "gp05"], "bank.yaml", None, "no prices"),
        (["Reader One", "gp05"], "bank.yaml", "per_sheet: 0.1\nhandlng: 1", "handling?"),
        (["Reader One", "gp05"], "bank.yaml", "per_sheet: 0.1\nhandling: {2: 1}", "covers 3"),
    ],
)
def test_a_fault_stops_the_order_before_anything_is_written(bank, words, file, content, said):
    if content:
        bank.write(f"registry/{file}", content)
    elif file:
        (bank.root / "registry" / file).unlink()
    before = bank.snapshot()
    assert said in " ".join(bank.run("order", *words, status=1).output.split())
    assert bank.snapshot() == before


def test_a_return_address_has_the_editors_pseudonym(bank):
    bank.write("registry/people.yaml", "The Editor: {pseudonym: The Sultan}\n")
    bank.issue(1, {"text": "Words."})
    slip = pages(bank, bank.json("order", "Reader One", "gp05"))[0]
    bank.run("mail", "zed", 1, "--envelopes")
    envelope = " ".join(page_lines(bank.root / "out/mail/zed-1/envelopes.pdf")[0])
    for text in (slip, envelope):
        assert "The Sultan" in text and "The Editor" not in text


def test_a_slip_made_again_tells_of_its_own_order(bank):
    def slip(*words):
        return pages(bank, bank.json("order", "Reader One", *words))[0]

    assert "Paid, with thanks." in slip("gp05", "--cash")
    assert "you owe $1.10" in slip("gp05", "gp05")
    assert "Paid, with thanks." in slip("gp05")
    bank.run("pay", "Reader One", "1.10")
    assert "you owe" in slip("hn03")
    assert "Paid, with thanks." in slip("gp05", "gp05")


def test_the_terms_take_the_desks_sign_and_no_other(bank):
    bank.write("registry/bank.yaml", "per_sheet: 10c\nhandling: $1\n")
    assert bank.json("order", "Reader One", "gp05", "--dry-run")["total"] == "1.30"
    bank.edit("registry/bank.yaml", "$1", "{more: £1}")
    [problem] = bank.json("order", "Reader One", "gp05", status=1)["problems"]
    assert (problem["code"], problem["line"]) == ("bad-value", 2)
