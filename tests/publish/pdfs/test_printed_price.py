import json
from decimal import Decimal

import pytest

from tests.office.post.postroom import issue_of, set_terms, subscribe
from zinepress.desk.edition_files import Release
from zinepress.desk.folder import Folder
from zinepress.model.sections import IssueRef
from zinepress.project.project import read_project

REF = IssueRef("zed", "1")


def release(desk, terms):
    set_terms(desk, terms)
    subscribe(desk, "Reader One,Box 10001")
    issue_of(desk, 1, last_line="It costs {price}.")
    desk.run("release", *REF)


def drop_the_stored_amount(desk):
    """Leaves the edition as earlier versions stored it, with the price only in words."""
    stored = Release.parse((desk.root / REF.edition_file).read_bytes(), REF)
    edition = json.loads(bytes(stored.edition))
    edition.pop("price_amount", None)
    desk.write(REF.edition_file, Release.of(stored.sources, json.dumps(edition).encode()).encode())


def price(desk):
    project = read_project(Folder(desk.root))
    edition = project.editions.of(project.desk.issue(REF))
    return edition.price, edition.price_amount


@pytest.mark.parametrize(
    ("terms", "words", "amount"),
    [
        ("{price: 0.50}", "$0.50", Decimal("0.50")),
        ("{price: 12, currency: Rs.}", "Rs.12.00", Decimal(12)),
        ("{price: 0}", "nothing", Decimal(0)),
        ("{per_page: 0.05}", "$0.05 plus postage", None),
    ],
)
def test_an_edition_has_its_amount_whenever_it_was_released(desk, terms, words, amount):
    release(desk, terms)
    assert ('"price_amount"' in desk.read(REF.edition_file)) == (amount is not None)
    assert price(desk) == (words, amount)
    drop_the_stored_amount(desk)
    assert price(desk) == (words, amount)


def test_an_earlier_edition_is_charged_at_the_price_that_it_printed(desk):
    release(desk, "{price: 0.50}")
    drop_the_stored_amount(desk)
    set_terms(desk, "{price: 0.90}")
    assert [entry["amount"] for entry in desk.json("charge", *REF)["entries"]] == ["-0.50"]


def charged(desk):
    answer = desk.json("charge", *REF)
    return [entry["amount"] for entry in answer["entries"]], answer["problems"]


@pytest.mark.parametrize("later", ["{price: 0.90, abroad: {elsewhere: 2.50}}", "{per_page: 0.05}"])
def test_an_issue_is_charged_by_the_terms_that_it_prints(desk, later):
    desk.write("post.yaml", "country: USA\n")
    set_terms(desk, "{price: 0.50, email_price: 0.10, abroad: {elsewhere: 1.50}}")
    rows = "Ann,Box 10001,", 'Bob,"1 Weg, 01006 Ort, Germany",', "Cy,,cy@example.org"
    subscribe(desk, *rows, heads="name,address,email")
    desk.issue(1, {"terms": True})
    desk.run("release", *REF)
    assert desk.json("charge", *REF, "--dry-run")["problems"] == []
    set_terms(desk, later)
    amounts, [caution] = charged(desk)
    assert amounts == ["-0.50", "-1.50", "-0.10"]
    assert "by the terms that it prints" in caution["message"]


def test_an_issue_that_prints_no_price_is_charged_by_the_terms_of_the_day(desk):
    subscribe(desk, "Reader One,Box 10001")
    issue_of(desk, 1)
    desk.run("release", *REF)
    set_terms(desk, "{price: 0.90}")
    assert charged(desk) == (["-0.90"], [])


def test_a_reopened_issue_says_what_was_charged_and_sent_at_its_old_price(desk):
    release(desk, "{price: 0.50}")
    desk.run("charge", *REF)
    desk.write("private/sent/zed-1.txt", "1989-08-01T10:00:00 sent    one@example.org |\n")
    said = desk.run("reopen", *REF).stderr
    assert "stays charged to 1 reader" in said and "e-mailed to 1 reader" in said
    set_terms(desk, "{price: 0.80}")
    desk.run("release", *REF)
    for command in ("charge", "mail"):
        assert "paid $0.50, and would now pay $0.80" in desk.run(command, *REF).stderr
    desk.run("reverse", "--issue", REF)
    assert charged(desk) == (["-0.80"], [])
